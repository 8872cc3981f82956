"""The report of a fight: after it, from the records, from a replay, and for any two seats."""

import pytest

from blockdrop.app.features.match_report.card import report_of
from blockdrop.app.ui.nodes import flatten
from blockdrop.play.contestant import ROUND_BREAK_MS
from blockdrop.replay.codec import encode
from blockdrop.replay.recording import Recording
from tests.support.matches import QUAD, tap, top_out, wait
from tests.support.pairs import fighting, lose_the_match
from tests.support.setups import setup_of
from tests.support.visit import Visit, playing


def opened(recording):
    visit = Visit("#replay=" + encode(recording.replay()).decode().strip()).wait_for("replay")
    return visit.use("results").wait(2000)


def two_rounds():
    """Of ten seconds each. A Quad comes halfway through the first, and the second seat loses both."""
    match = Recording(setup_of("modern", "versus", board=("XXXXXXXXX.",) * 5, queue="I"))
    wait(match, 5000)
    tap(match, 0, *QUAD)
    for ms in (5000, ROUND_BREAK_MS + 10_000):
        wait(match, ms)
        top_out(match, 1)
    return match


def test_the_whole_match_and_each_round_have_their_figures():
    visit = opened(two_rounds())
    assert "12.0 Attack a minute 0.0" in visit.text() and "40.0 VS score 0.0" in visit.text()
    assert "4 Garbage sent 0 0 Garbage taken 4" in visit.text()
    assert "80.0 VS score 0.0" in visit.use("round", value=1).text()
    assert "0 Largest spike 0" in visit.use("round", value=2).text()


@pytest.mark.parametrize(
    ("round", "pick", "time"), [(1, "@0.5", 4000), (2, "@0.5", 17_500), (2, "@0", 13_500)]
)
def test_a_tap_opens_the_replay_just_before_that_moment(round, pick, time):
    visit = opened(two_rounds()).use("round", value=round).use("moment", value=pick)
    assert visit.wait_for("replay").state["time_ms"] == pytest.approx(time, abs=50)


def test_the_chart_is_read_out_as_it_is_stepped_along_and_opens_there():
    visit = opened(two_rounds()).use("round", value=1).use("moment", value=25)
    (said,) = [each["aria-valuetext"] for each in visit.attributes() if each.get("id") == "moment"]
    assert said == "0:05 · Your friend: height 1, attack 4 · Gizmo: height 5, attack 0"
    assert visit.use("moment", value="@").wait_for("replay").state["time_ms"] == pytest.approx(4000, abs=50)


def test_it_is_there_as_the_match_ends_and_the_same_from_the_records():
    def report(visit):
        return visit.text().partition("Stack height")[2].partition("All the figures")[0]

    visit = playing("rules=modern&mode=versus").top_out()
    assert not visit.app.screen.works and "Largest spike" in (fresh := report(visit))
    assert "Rows" not in visit.text()
    later = Visit(store=visit.store).use("records").use("list", value="recent").wait(100)
    later.use(next(each["id"] for each in later.attributes() if each.get("class") == "entry"))
    assert report(later.wait_for("results").wait(2000)) == fresh


def test_two_people_have_it_after_a_fight_but_not_after_a_race():
    assert "Player 1 0–2 Player 2" in (text := lose_the_match(fighting(), 0).text()) and "VS score" in text
    assert "VS score" not in lose_the_match(fighting("#mode=sprint&players=2"), 0).text()


def test_it_takes_any_two_seats_of_a_larger_match():
    match = Recording(setup_of("modern", "battle", players=4))
    for seat in (0, 1, 2):
        wait(match, 1000)
        top_out(match, seat)
    match.take_events()
    shown = str(flatten([report_of(Visit().app, match, (3, 1)).view()], {}))
    assert shown.index("Gizmo 4") < shown.index("Gizmo 2") and "1–0" in shown and "Gizmo 3" not in shown


def test_many_drawn_rounds_are_chosen_by_a_stepper():
    match = Recording(setup_of("modern", "versus"))
    for _ in range(60):
        top_out(match, 0)
        top_out(match, 1)
        wait(match, ROUND_BREAK_MS)
    visit = opened(match).wait(5000).use("round", value=1).use("round", value=2)
    assert "Round: 2" in visit.text() and len(visit.attributes()) < 300
