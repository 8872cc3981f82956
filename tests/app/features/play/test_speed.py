"""A Sprint's figures, splits and marks, and restarting it at a fault."""

import pytest

from blockdrop.play.inputs import Input
from tests.support.careers import Career
from tests.support.challenges import link_of
from tests.support.players import KEYS, tidy_steps
from tests.support.visit import Visit, playing

FAULT = ("ArrowLeft", "ArrowRight", "Space")
SPRINT = "rules=modern&mode=sprint"


def latest_results(career):
    visit = Visit(store=career.store).use("records").use("list", value="recent")
    visit.use(next(each["id"] for each in visit.attributes() if each.get("class") == "entry"))
    return visit.wait_for("results")


def sprint(career, times, **claims):
    pace = list(zip(times, (8, 12, 20, 31, 40), strict=True))
    return career.game("modern", "sprint", time_ms=times[-1], pace=pace, **claims)


def test_a_sprint_leads_with_its_speed_and_has_splits_against_the_best():
    career = sprint(Career(), (9000, 11_000, 20_000, 30_000, 41_000))
    assert "10 rows 0:11.00 11.00 s 20 rows 0:20.00 9.00 s 30 rows" in latest_results(career).text()
    claims = {"pieces_per_second": 2.5, "keys_per_piece": 3.125, "extra_presses": 7}
    text = latest_results(sprint(career, (8000, 10_500, 21_000, 30_000, 50_000), **claims)).text()
    assert "Pieces a second 2.50 Keys a piece 3.12 Finesse +7 10 rows 0:10.50 10.50 s −0.50 20 rows" in text
    assert "40 rows 0:50.00 20.00 s +9.00 Next: Diamond Clear 40 rows within 0:30." in text


def test_a_sprint_by_gestures_has_no_figures_of_keys():
    text = latest_results(Career().game("modern", "sprint", extra_presses=None)).text()
    assert ("Pieces a second" in text, "Keys a piece" in text, "Finesse" in text) == (True, False, False)


@pytest.mark.parametrize(
    ("seconds", "medal", "aim"),
    [
        (70, "Gold", "Platinum: Clear 40 rows within 1:00."),
        (44, "Ruby", "Diamond"),
        (29, "Diamond", "All six"),
    ],
)
def test_a_stored_game_has_earned_its_mark(seconds, medal, aim):
    visit = Visit(store=Career().game("simple", "sprint", 90, time_ms=seconds * 1000).store)
    assert [each["aria-label"] for each in visit.attributes() if each.get("class") == "medal"] == [medal]
    assert aim in visit.use("my-progress").wait_for("progress").text()


def test_progress_leads_from_a_shorter_sprint_to_the_next_mark():
    visit = Visit(store=Career().game("modern", "sprint", time_ms=70_000).store)
    visit.app.choice.choose_option("sprint", "rows", 20)
    visit.use("my-progress").wait_for("progress").use("medals-sprint")
    assert visit.app.screen.contest.setup.mode.rows == 40


def strict(link=SPRINT, **facts):
    visit = Visit(**facts)
    visit.app.settings.set("restart_on_fault", True)
    visit.send("link", link)
    return visit


def stack(visit, until):
    """With the option off, since a tidy player wastes presses."""
    visit.app.settings.set("restart_on_fault", False)
    while not until(visit.state):
        visit.tap(*[KEYS[each] for each in tidy_steps(visit.state)]).wait(50)
    visit.app.settings.set("restart_on_fault", True)
    return visit


def test_a_fault_restarts_nothing_until_the_pause_s_switch_is_on():
    visit = playing(SPRINT).tap(*FAULT).wait(50)
    assert (visit.screen, visit.state["pieces"]) == ("playing", 1)
    assert "Sprint starts again when" in visit.tap("Escape").text()
    visit.use("restart-on-fault", "resume").frame()
    visit.wait(600).tap("ArrowLeft", "Space").wait(50)
    assert visit.state["pieces"] == 2
    assert visit.tap(*FAULT).wait(50).screen == "countdown"


def test_the_new_game_says_what_was_shorter_and_takes_no_key_of_the_old():
    visit = (
        strict().wait_for("playing").tap("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space").wait(20)
    )
    assert visit.sent("announce")[-1] == ["Too many presses. Shorter: Slide left"]
    for _ in range(6):
        visit.tap("ArrowRight", "KeyC", "KeyX", "Space").wait(200)
    visit.wait_for("playing")
    assert visit.app.screen.recording.logs == [[]]
    assert "Too many presses. Pressed Shorter" in visit.text("well-note")
    assert visit.wait(400).tap("Space").text("well-note") == ""


def test_a_long_sprint_that_is_restarted_leaves_nothing_behind():
    visit = stack(strict(SPRINT + "&rows=100").wait_for("playing"), lambda state: state["pieces"] == 15)
    assert visit.tap(*FAULT).wait(3000).state["pieces"] == 0
    saves = Visit(store=visit.store).app.saves
    assert (saves.records.recent().games, saves.autosaves.unfinished()) == ([], [])


def test_a_fault_with_the_last_piece_keeps_the_result():
    def is_about_to_win(state):
        well = visit.app.screen.contest.lead_well.copy()
        for action in tidy_steps(state):
            for kind in ("press", "release"):
                Input(well.time, kind, action).act_on(well)
        return well.status == "won"

    visit = strict(SPRINT + "&rows=20").wait_for("playing")
    tally = stack(visit, is_about_to_win).app.screen.recording.tally
    before = tally.extra_presses
    visit.tap("ArrowLeft", "ArrowRight", *[KEYS[each] for each in tidy_steps(visit.state)])
    assert tally.extra_presses > before
    assert visit.wait_for("results", 3000).state["status"] == "won"


@pytest.mark.parametrize("game", ["daily", "versus", "dig", "carried on", "race", "gestures"])
def test_no_other_game_is_thrown_away(game):
    if game == "carried on":
        visit = Visit(store=strict().wait_for("playing").tap("Space").wait(600).store).use("carry-on")
    elif game == "race":
        visit = strict("")
        visit.send("opened", link_of("Ann"))
        visit.wait_for("challenge").use("accept")
        assert visit.app.screen.contest.setup.mode.key == "sprint"
    else:
        visit = strict(SPRINT if game == "gestures" else f"mode={game}")
    recording = visit.wait_for("playing").wait(400).app.screen.recording
    recording.gestures = game == "gestures"
    assert visit.tap(*FAULT).wait(100).screen == "playing"
    assert recording.tally.extra_presses == 2
    assert "Restart on a fault" not in visit.tap("Escape").text()
