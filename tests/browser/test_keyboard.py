"""Playing by keyboard: timing, layouts, shortcuts, pausing, handling and rebinding."""

import pytest
from playwright.sync_api import expect

from blockdrop import Game
from tests.browser.driving import (
    COUNTDOWN_MS,
    KEYS,
    chosen_mode,
    click,
    column,
    filled,
    follow_link,
    press,
    run,
    screen_of,
    skip,
    start,
    state,
    store_settings,
    wait_for,
)
from tools.instruments import HELD_CLOCK

MODERN_DAS_MS = 133


def send_key(page, code, key, **extras):
    """Press and release a key as a layout other than the test machine's would report it."""
    session = page.context.new_cdp_session(page)
    for kind in ("rawKeyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "code": code, "key": key, **extras})
    session.detach()
    return state(page)


def after(*actions):
    """What the engine alone makes of these taps, in the game that `start` opens."""
    game = Game("modern", "endless", seed=1)
    for action in actions:
        game.press(action)
        game.release(action)
    return game.state() | {"screen": "playing"}


def test_every_default_key_does_what_the_help_says(page):
    keys = {key: action for action, key in KEYS.items()}
    for key, action in (keys | {"KeyX": "rotate_cw", "ShiftLeft": "hold", "ShiftRight": "hold"}).items():
        start(page)
        assert press(page, key) == after(action) != after(), key


def test_keys_within_one_frame_act_at_their_own_times(open_game):
    page = open_game(init_script=HELD_CLOCK)
    page.evaluate("clock.now = Date.now() - performance.timeOrigin")
    ghost = start(page)["ghost"]
    page.evaluate("clock.useRealStamps()")
    began = page.evaluate("performance.timeOrigin + clock.now")
    session = page.context.new_cdp_session(page)
    times = []
    for code, ms in (("Space", 101), ("ArrowLeft", 105), ("KeyX", 400)):
        for kind in ("rawKeyDown", "keyUp"):
            event = {"type": kind, "code": code, "timestamp": (began + ms) / 1000}
            session.send("Input.dispatchKeyEvent", event)
        times.append(state(page)["time_ms"])
    game = state(page)
    assert filled(game) == ghost
    assert game["cells"] == after("hard_drop", "left", "rotate_cw")["cells"]
    # The browser converts each stamp between two of its clocks, which a busy machine can blur.
    assert times == pytest.approx([101, 105, 400], abs=50)


def test_the_frame_rate_changes_nothing(page):
    endings = []
    for hertz in (30, 60, 120, 144):
        start(page, "rules=guideline&mode=endless&seed=3&level=9")
        for key, ms in (("ArrowLeft", 371), ("KeyX", 13), ("Space", 129), ("ArrowDown", 217)):
            page.keyboard.down(key)
            run(page, ms, 1000 / hertz)
            page.keyboard.up(key)
        endings.append(state(page))
    assert (endings[0]["time_ms"], endings[0]["pieces"]) == (730, 1)
    assert endings == [endings[0]] * 4


def test_a_direction_held_through_the_countdown_starts_charged(page):
    follow_link(page, "rules=modern&mode=endless&seed=1")
    page.keyboard.down("ArrowLeft")
    assert press(page, "hard_drop")["pieces"] == 0
    expect(page.locator("#well-note .count")).to_have_text("3")
    assert column(run(page, COUNTDOWN_MS + MODERN_DAS_MS // 2)) == 0


HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    clock.now += 30000;
    delete document.hidden;
}"""


@pytest.mark.parametrize(
    "absence",
    [HIDE, "dispatchEvent(new Event('blur'))", "clock.now += 2000; clock.frame()"],
    ids=["hidden", "blurred", "frozen"],
)
def test_an_absence_pauses_with_nothing_lost_and_no_key_stuck(page, absence):
    start(page)
    page.keyboard.down("ArrowDown")
    before = run(page, 120)
    page.evaluate(absence)
    assert run(page, 500) == before | {"screen": "paused"}
    press(page, "Enter")
    wait_for(page, "playing")
    assert run(page, 400)["score"] == before["score"]


def test_pause_hides_the_board_and_its_menu_works_by_arrows(page):
    start(page)
    before = press(page, "hard_drop")
    for key in ("KeyP", "Escape"):
        assert press(page, key)["screen"] == "paused"
        expect(page.locator("#well")).to_be_hidden()
        run(page, 3000, 500)
        assert press(page, key) == before
    assert press(page, "KeyP", "Space") == before, "the Space that resumes drops nothing"
    assert press(page, "KeyP", "ArrowDown", "Enter") == before | {"screen": "paused"}
    restarted = press(page, "ArrowDown", "ArrowDown", "Enter")
    assert (restarted["screen"], restarted["pieces"]) == ("countdown", 0)
    assert press(page, "KeyP", "ArrowDown", "ArrowDown", "Enter")["screen"] == "menu"


def test_a_fast_game_resumes_after_a_countdown(page):
    before = start(page, "rules=modern&mode=endless&seed=1&level=12")
    assert press(page, "KeyP", "KeyP")["screen"] == "countdown"
    assert run(page, COUNTDOWN_MS) == before


def test_restart_is_at_once_in_a_sprint(page):
    start(page, "rules=modern&mode=sprint&seed=1")
    game = press(page, "hard_drop", "KeyR")
    assert (game["screen"], game["pieces"], game["next"]) == ("countdown", 0, after()["next"])


@pytest.mark.parametrize("game", ["mode=marathon", "mode=dig&dig_rows=100"])
def test_restart_asks_first_in_a_long_game(page, game):
    start(page, f"rules=modern&{game}")
    press(page, "hard_drop")
    for _ in range(3):  # the key repeats
        page.keyboard.down("KeyR")
    page.keyboard.up("KeyR")
    assert (screen_of(page), press(page, "Escape")["pieces"]) == ("paused", 1)
    assert press(page, "KeyR", "KeyR")["pieces"] == 0


def test_a_hurried_drop_after_a_slipped_restart_does_not_confirm_it(page):
    start(page)
    assert press(page, "hard_drop", "KeyR", "hard_drop")["pieces"] == 1


def test_keys_go_by_position_and_the_help_shows_their_labels(open_game):
    azerty = 'if (navigator.keyboard) navigator.keyboard.getLayoutMap = async () => new Map([["KeyZ", "w"]]);'
    page = open_game(init_script=HELD_CLOCK + azerty)
    click(page, "#how-to-play")
    expect(page.locator("tr:has-text('counterclockwise') kbd").first).to_have_text("W")
    expect(page.locator("tr:has-text('Turn clockwise') kbd").nth(1)).to_have_text("X")
    for letter in "wyя":
        start(page)
        assert send_key(page, "KeyZ", letter) == after("rotate_ccw")


def test_a_key_turns_with_an_input_method_on(page):
    start(page)
    assert send_key(page, "KeyX", "Process", windowsVirtualKeyCode=229) == after("rotate_cw")


def test_keys_with_no_code_work_the_menu_and_the_game(page):
    send_key(page, "", "ArrowRight")
    expect(chosen_mode(page)).to_have_text("Sprint")
    for key, number in (("ArrowLeft", 0), ("Left", 0), ("UIKeyInputLeftArrow", 0), ("Unidentified", 37)):
        start(page)
        init = {"code": "", "key": key, "keyCode": number}
        for kind in ("keydown", "keyup"):
            page.evaluate("(both) => dispatchEvent(new KeyboardEvent(...both))", [kind, init])
        assert run(page, 400)["cells"] == after("left")["cells"], key


@pytest.mark.parametrize("stamp", [0, 1.8e12])
def test_a_key_with_a_wrong_time_acts_now(page, stamp):
    start(page)
    page.evaluate(
        """(value) => {
            for (const code of ["KeyP", "KeyP", "ArrowLeft"]) {
                for (const kind of ["keydown", "keyup"]) {
                    const event = new KeyboardEvent(kind, { code });
                    dispatchEvent(Object.defineProperty(event, "timeStamp", { value }));
                }
            }
        }""",
        stamp,
    )
    game = run(page, 100)
    assert (game["screen"], game["time_ms"], game["cells"]) == ("playing", 100, after("left")["cells"])


def test_shift_neither_sticks_nor_blocks_other_keys(page):
    store_settings(page, keys={"hold": ["KeyC"], "left": ["KeyJ"]})
    start(page)
    page.keyboard.down("KeyJ")
    page.keyboard.down("Shift")
    page.keyboard.up("KeyJ")
    press(page, "KeyX")
    assert run(page, 500)["cells"] == after("left", "rotate_cw")["cells"]


def test_shortcuts_stay_the_browsers(page):
    before = start(page)
    page.evaluate("addEventListener('keydown', (event) => (window.prevented = event.defaultPrevented))")
    for chord in ("Control+KeyR", "Meta+KeyL", "Control+KeyZ", "Control+KeyC", "Alt+KeyX", "F5"):
        assert press(page, chord) == before, chord
        assert not page.evaluate("prevented"), chord


def test_an_action_stays_down_until_both_its_keys_are_up(page):
    store_settings(page, keys={"left": ["ArrowLeft", "KeyJ"]})
    start(page)
    page.keyboard.down("ArrowLeft")
    assert column(press(page, "KeyJ")) == column(after("left"))
    assert column(run(page, 300)) == 0


def test_a_held_drop_key_drops_one_piece(page):
    start(page)
    for _ in range(4):
        page.keyboard.down("Space")
    assert run(page, 500)["pieces"] == 1


def test_keys_still_play_after_a_click_on_mute(page):
    start(page)
    click(page, "#mute")
    assert press(page, "left", "hard_drop") == after("left", "hard_drop")
    expect(page.locator("#mute")).to_have_accessible_name("Unmute")
    press(page, "KeyM")
    expect(page.locator("#mute")).to_have_accessible_name("Mute")


def test_the_drop_guard_takes_a_second_drop_for_a_slip(page):
    store_settings(page, handling={"modern": {"drop_guard": 50, "soft_drop": 0}})
    start(page)
    press(page, "hard_drop")
    skip(page, 10)
    assert press(page, "hard_drop")["pieces"] == 1
    press(page, "soft_drop")
    assert run(page, 520)["pieces"] == 2
    assert press(page, "hard_drop")["pieces"] == 2
    skip(page, 40)
    assert press(page, "hard_drop")["pieces"] == 3


def test_das_cut_holds_the_slide_back_from_a_new_piece(page):
    store_settings(page, handling={"modern": {"das": 150, "das_cut": 100}})
    start(page)
    page.keyboard.down("ArrowRight")
    run(page, 140)
    spawned = column(press(page, "hard_drop"))
    assert column(run(page, 99)) == spawned < column(run(page, 11))


def test_a_piece_that_is_wiggled_without_end_still_locks(page):
    store_settings(page, handling={"modern": {"soft_drop": 0}})
    start(page)
    page.keyboard.down("ArrowDown")
    locked = []
    for key in ["left", "rotate_cw", "right", "rotate_ccw"] * 9:
        press(page, key)
        locked.append(run(page, 200, 200)["pieces"])
    assert locked[10] == 0 < locked[-1]


def test_handling_that_is_parted_is_kept_for_each_rule_set_and_can_be_reset(open_game):
    def slid_to(rules):
        start(page, f"rules={rules}&seed=1")
        page.keyboard.down("ArrowLeft")
        game = run(page, 60)
        page.keyboard.up("ArrowLeft")
        return column(game)

    page = open_game(init_script=HELD_CLOCK)
    click(page, "#settings", "#handling", "#shared", "#rules-modern")
    delay, interval = (page.locator(f"#slide-{name}-exact") for name in ("delay-das", "interval-arr"))
    for box, text in ((delay, "50"), (interval, "0"), (delay, "fast")):
        box.fill(text)
        box.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("from 1 to 1000")
    page.reload()
    page.evaluate("async () => { await blockdrop.ready; }")
    assert (slid_to("guideline"), slid_to("modern")) == (2, 0)
    press(page, "KeyP")
    click(page, "#settings", "#handling")
    expect(delay).to_have_value("50")
    click(page, "#reset-to-the-defaults")
    expect(delay).to_have_value(str(MODERN_DAS_MS))
    assert slid_to("modern") > 0


def test_the_competitive_preset_drops_into_the_first_gap_of_the_trial_well(page):
    click(page, "#settings", "#handling", "#competitive-preset", "#try")
    if state(page)["piece"] in ("I", "O"):  # the others fit the two-wide gap when upright
        press(page, "hold")
    press(page, "rotate_cw")
    page.keyboard.down("ArrowDown")
    page.keyboard.down("ArrowRight")
    run(page, 0)
    assert min(y for _, y in run(page, 150)["cells"]) < 2
    assert press(page, "Escape")["screen"] == "handling"
    assert press(page, "Escape")["screen"] == "settings"


def test_a_key_is_rebound_with_its_clash_shown_and_the_help_follows(page):
    click(page, "#settings", "#controls", "#add-left")
    press(page, "KeyZ")
    expect(page.locator(".note.bad").first).to_contain_text("Clash: Z")
    click(page, "#rotate_ccw-KeyZ")
    expect(page.locator(".note.bad")).to_have_count(0)
    click(page, "#back", "#back", "#how-to-play")
    expect(page.locator("tr:has-text('Move left') td").first.locator("kbd")).to_have_text(["←", "Z"])
    start(page)
    assert press(page, "KeyZ") == after("left")
    press(page, "Escape")
    click(page, "#settings", "#controls", "#reset-to-the-defaults")
    start(page)
    assert press(page, "KeyZ") == after("rotate_ccw")


@pytest.mark.parametrize("key", ["Control", "Alt", "Tab"])
def test_a_key_that_cannot_be_bound_says_so(page, key):
    click(page, "#settings", "#controls", "#add-hint")
    press(page, key)
    expect(page.get_by_text("belong to the browser")).to_be_in_viewport()


def test_no_binding_locks_a_player_out_of_the_menus(page):
    store_settings(page, keys={"pause": [], "restart": ["Enter", "ArrowDown"], "mute": ["Escape"]})
    assert press(page, "Enter")["screen"] == "countdown"
    assert press(page, "Escape")["screen"] == "paused"
    assert press(page, "ArrowDown", "ArrowDown", "Enter")["screen"] == "menu"
