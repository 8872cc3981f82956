"""A key that was meant for one screen never acts on the next. One that is used, the page doesn't act on."""

from itertools import cycle

import pytest

from tests.support.players import KEYS
from tests.support.visit import Visit, playing


def enter(visit, control, code="Enter"):
    """On this control, which the page presses unless Python has used the key."""
    if not visit.down(code):
        visit.send("control", control, "", visit.now)
    visit.up(code)
    return visit


def mash(visit, codes, gaps_ms, presses):
    """Returns whether none of them was left to the page."""
    used = []
    for code, ms, _ in zip(cycle(codes), cycle(gaps_ms), range(presses)):
        used.append(visit.wait(ms).down(code))
        visit.up(code)
    return all(used)


def mashed_to_the_results(codes=("Space",), gaps_ms=(120,)):
    visit = playing()
    while visit.screen != "results":
        assert mash(visit, codes, gaps_ms, len(codes))
    return visit


@pytest.mark.parametrize("gaps_ms", [[60], [150], [400], [650], [90, 600, 130]])
@pytest.mark.parametrize("codes", [["Space"], ["Space", "ArrowRight", "KeyZ"]])
def test_the_results_outlast_any_mashing(codes, gaps_ms):
    visit = mashed_to_the_results(codes, gaps_ms)
    assert mash(visit, codes, gaps_ms, 30)
    assert not visit.wait(1000).down("Space"), "after a rest it is a new press"


def test_the_results_outlast_a_slow_beat():
    visit = playing()
    while visit.screen != "results":
        assert mash(visit, ["Space"], [1000], 1)
    assert mash(visit, ["Space"], [1000, 1200], 6)


def test_another_key_acts_at_once_after_mashing():
    assert enter(mashed_to_the_results(), "play-again").screen == "countdown"
    assert mashed_to_the_results().tap("KeyR").screen == "countdown"
    visit = mashed_to_the_results()
    assert [visit.down("Tab"), visit.down("Space")] == [False, False]


@pytest.mark.parametrize("stray", ["KeyZ", "KeyC", "ShiftLeft", "ArrowDown", "ArrowRight"])
def test_any_key_that_steers_is_part_of_the_mashing(stray):
    visit = mashed_to_the_results()
    assert mash(visit, ["Space", stray], [100], 6)
    assert not visit.wait(1000).down("ArrowRight")


def test_an_arrow_that_is_held_as_a_game_pauses_itself_moves_no_focus():
    visit = playing()
    visit.down("ArrowDown")
    visit.send("pad_unplugged")
    assert visit.wait(2000).down("ArrowDown", repeat=True)
    visit.up("ArrowDown")
    assert [visit.wait(1000).down("ArrowDown", repeat=repeat) for repeat in (False, True)] == [False, False]


def test_a_press_that_lands_as_the_results_come_is_still_a_press_in_the_game():
    visit = playing()
    while visit.screen == "playing":
        visit.tap("Space")
    while visit.screen == "ending":
        visit.now += 100
        assert visit.down("ArrowUp")
        visit.up("ArrowUp")
    assert mash(visit, ["ArrowUp"], [100], 5)


def test_a_double_escape_at_the_end_stops_at_the_results():
    visit = playing()
    while visit.screen == "playing":
        visit.tap("Space")
    assert visit.tap("Escape").wait_for("results").wait(150).tap("Escape").screen == "results"


def test_escape_walks_back_and_pause_toggles_at_any_speed():
    visit = playing().tap("KeyP", "KeyP", "Escape").use("settings", "look")
    assert visit.tap("Escape", "Escape", "Escape").screen == "playing"


def test_a_double_press_of_resume_drops_nothing_but_other_keys_play_at_once():
    visit = playing().tap("KeyP")
    column = visit.column
    enter(visit, "resume", "Space")
    assert visit.wait(150).tap("Space").state["pieces"] == 0
    assert visit.tap("ArrowLeft").column == column - 1
    assert visit.tap("Space").state["pieces"] == 1


def test_the_key_that_starts_a_game_plays_as_soon_as_it_begins():
    visit = enter(Visit(), "play", "Space")
    mash(visit, ["Space"], [100], 17)
    assert visit.state["pieces"] > 0


def test_a_sprint_restarts_as_often_as_it_is_asked():
    visit = playing("mode=sprint")
    assert len({visit.tap("KeyR").state["next"] for _ in range(3)}) == 3


def test_restart_pressed_again_is_the_answer_that_its_question_asks_for():
    visit = playing().tap("Space", "KeyR")
    assert "Press R again" in visit.text()
    assert visit.wait(200).tap("KeyR").screen == "countdown"


def test_restart_in_the_pause_menu_asks_and_cancel_takes_its_place():
    def controls():
        return [each["id"] for each in visit.attributes() if "data-control" in each]

    visit = playing().tap("Space", "KeyP")
    place = controls().index("restart")
    assert "Restart?" in visit.use("restart").text()
    assert controls()[place] == "cancel"
    assert "Paused" in visit.use("cancel").text()
    assert visit.use("restart", "restart").screen == "countdown"
    assert playing("mode=sprint").tap("Space", "KeyP").use("restart").screen == "countdown"


def test_a_game_that_pauses_itself_is_not_resumed_by_the_next_drop():
    visit = playing().tap("Space")
    visit.send("pad_unplugged")
    assert mash(visit, ["Space"], [200], 5)


def test_a_lesson_s_outcome_outlasts_mashing():
    visit = Visit().use("train", "lessons", "lesson-move")
    assert mash(visit, [KEYS["hard_drop"]], [150], 40)
    assert (visit.screen, "Not enough pieces" in visit.text()) == ("stage_verdict", True)


def test_tab_and_enter_lead_through_a_tool_s_menu_at_any_speed():
    visit = enter(Visit().use("train", "practice").tap("Tab"), "menu")
    assert enter(visit.tap("Tab"), "leave").screen == "train"


def test_a_double_enter_opens_one_screen():
    visit = enter(Visit(), "settings")
    assert enter(visit.wait(200), "handling").screen == "settings"
    assert enter(visit.wait(700), "handling").screen == "handling"


@pytest.mark.parametrize(("gap_ms", "screen"), [(150, "settings"), (420, "handling")])
def test_a_burst_is_one_press_but_trying_again_works(gap_ms, screen):
    visit = enter(Visit(), "settings")
    for _ in range(900 // gap_ms):
        enter(visit.wait(gap_ms), "handling")
    assert visit.screen == screen


def test_the_key_that_resumes_soon_plays_however_fast_it_comes():
    visit = enter(playing().tap("KeyP"), "resume", "Space")
    mash(visit, ["Space"], [200], 3)
    assert visit.state["pieces"] == 2


def test_a_double_enter_is_not_bound_and_removes_one_binding():
    visit = Visit().use("settings", "controls")
    enter(visit, "add-hold").wait(150).tap("Enter", "KeyJ")
    enter(visit, "hold-KeyC").wait(150)
    assert visit.down("Enter")
    assert visit.app.settings.bindings["keys"].controls["hold"] == ["ShiftLeft", "ShiftRight", "KeyJ"]


def test_enter_repeats_freely_where_nothing_changes():
    visit = Visit().use("settings", "sound")
    assert [enter(visit, "mute").app.settings["muted"] for _ in range(3)] == [True, False, True]
