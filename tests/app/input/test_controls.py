from blockdrop.app.input.labels import Labels
from tests.support.pads import Pad
from tests.support.visit import Visit, playing


def thumb(visit, action, finger=1):
    visit.send("thumb", finger, action, visit.now)


def test_labels_follow_the_layout_and_ignore_shifted_signs():
    labels = Labels()
    for code, key in (("KeyZ", "y"), ("Comma", ","), ("Comma", "<"), ("KeyX", "Process"), ("Digit1", "&")):
        labels.learn(code, key)
    assert [str(labels[code]) for code in ("KeyZ", "Comma", "KeyX", "Digit1", "button9")] == [
        "Y",
        ",",
        "X",
        "1",
        "Start",
    ]


def test_a_key_with_no_code_acts_by_its_name():
    by_code, by_name = playing(), playing()
    for code, key in (("ArrowLeft", "ArrowLeft"), ("KeyX", "x"), ("ShiftLeft", "Shift"), ("Space", " ")):
        before = by_name.state
        assert by_name.down("", key)
        by_name.send("key_up", "", by_name.now, key.upper() if key == "x" else key)
        assert by_name.state == by_code.tap(code).state != before
    assert by_name.app.devices.actions_down() == []


def test_a_key_with_no_code_is_the_one_that_the_help_shows():
    labels = Labels()
    labels.learn("KeyZ", "w")
    assert [labels.code_of(key) for key in ("w", "c", "7", ",", "я")] == [
        "KeyZ",
        "KeyC",
        "Digit7",
        "Comma",
        "Я",
    ]


def test_a_repeating_key_acts_once_and_never_scrolls():
    visit = playing()
    visit.down("Space")
    assert visit.down("Space", repeat=True)
    assert visit.state["pieces"] == 1


def test_an_unbound_key_is_left_to_the_browser():
    assert not playing().down("F5")


def test_the_menus_keys_win_over_any_binding():
    visit = playing()
    visit.app.settings.set_bindings("keys", {"pause": [], "mute": ["Enter"], "restart": ["ArrowDown"]})
    visit.tap("Escape")
    assert not visit.down("Enter")
    assert not visit.down("ArrowDown")
    assert (visit.screen, visit.app.settings["muted"]) == ("paused", False)


def test_a_stick_near_its_threshold_does_not_chatter():
    visit = playing()
    start = visit.column
    pad = Pad(visit).lean(0, -0.6, -0.5, -0.6, -0.5, -0.7)
    assert visit.column == start - 1
    pad.lean(0, 1)
    assert visit.wait(400).state["cells"][-1][0] == 9


def test_a_pad_moves_through_a_menu_and_repeats_while_held():
    visit = Visit()
    pad = Pad(visit)
    assert pad.hold(13)
    assert visit.send("pad_repeat")
    pad.hold()
    assert not visit.send("pad_repeat")
    pad.tap(0)
    assert visit.sent("navigate") == [["down"], ["down"], ["confirm"]]


def test_unplugging_a_pad_pauses_and_lets_go():
    visit = playing()
    Pad(visit).hold(14)
    visit.send("pad_unplugged", 0)
    column = visit.column
    assert visit.screen == "paused"
    assert visit.tap("Escape").wait(500).column == column


def test_a_thumb_rolls_between_directions_but_never_onto_a_hard_drop():
    visit = playing(touch=True)
    start = visit.column
    for action in ("left", "right", "hard_drop"):
        thumb(visit, action)
    assert (visit.column, visit.state["pieces"], visit.kept["pressed"]) == (start, 0, [[0, "right"]])


def test_buttons_slide_at_their_own_pace_until_the_player_sets_one():
    def cells_moved(own):
        visit = playing("rules=guideline&seed=7", touch=True)
        visit.app.settings.set_handling("guideline", own)
        start = visit.column
        thumb(visit, "left")
        return start - visit.wait(200).column

    assert (cells_moved({}), cells_moved({"das": 250})) == (3, 1)


def test_a_drag_goes_row_by_row_even_with_an_instant_soft_drop():
    visit = playing(touch=True)
    visit.app.settings.set_handling("modern", {"soft_drop": 0})
    visit.send("measured", 0, 0, 600, 30, False)
    for step, phase in enumerate(["down", *["move"] * 30, "up"]):
        visit.wait(20).send("pointer", phase, 1, False, 100, 100 + 3 * step, visit.now)
    assert (visit.state["score"], visit.app.screen.recording.gestures) == (3, True)


def test_the_half_turn_has_a_button_only_where_it_works():
    def actions(rules):
        return {
            each.get("data-action") for each in playing(f"rules={rules}", touch=True).attributes("thumbs")
        }

    assert actions("modern") - actions("guideline") == {"rotate_180"}
    assert playing().attributes("thumbs") == []


def test_the_first_game_shows_its_controls_once():
    first = playing(touch=True)
    assert "Flick down" in first.text("guide")
    assert first.wait(7000).text("guide") == ""
    assert playing(store=first.store, touch=True).text("guide") == ""
    assert "Space" in playing(store=first.store).text("guide")


def test_a_sign_is_shown_as_itself_in_a_browser_that_does_not_tell_the_layout():
    labels = Labels()
    assert [str(labels[code]) for code in ("Comma", "Slash", "Space")] == [",", "/", "Space"]
    labels.learn("Slash", "-")
    assert labels["Slash"] == "-"
