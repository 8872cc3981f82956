"""The replay viewer's scrubber and seats, and the headline of a match."""

from pathlib import Path

import pytest

from blockdrop.app.features import replays
from blockdrop.play.handicaps import Handicap
from blockdrop.play.inputs import Input
from blockdrop.play.seats import Seat
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.recording import Recording
from tests.support.setups import setup_of
from tests.support.visit import Visit

FOR_TWO = (Path(__file__).parents[3] / "fixtures" / "replays-2" / "two-people.blockdrop").read_text()


def watching(code=FOR_TWO):
    return Visit(f"#replay={code}").wait_for("replay")


def match_of(needed, losers):
    seats = tuple(
        Seat(name=name, handicap=Handicap(wins)) for name, wins in zip(("Ann", "Bob"), needed, strict=True)
    )
    recording = Recording(setup_of("modern", "versus")._replace(seats=seats))
    contest = recording.contest
    for loser in losers:
        recording.advance_to(contest.next_round_at or 0)
        while not contest.losers:
            for kind in ("press", "release"):
                recording.apply(loser, Input(contest.time + 10, kind, "hard_drop"))
    return encode(recording.replay()).decode()


def test_time_stands_still_while_the_scrubber_is_held_and_then_goes_on():
    visit = watching().wait(200).use("position", value="held")
    held_at = visit.state["time_ms"]
    assert visit.wait(500).state["time_ms"] == held_at
    dragged_to = visit.use("position", value=100).state["time_ms"]
    assert visit.wait(500).state["time_ms"] == dragged_to != held_at
    assert visit.use("position", value="released").wait(100).state["time_ms"] > dragged_to


def test_a_paused_replay_stays_paused_when_the_scrubber_is_let_go():
    visit = watching().use("play").use("position", value="held").use("position", value="released")
    assert visit.state["time_ms"] == visit.wait(500).state["time_ms"]


def test_a_replay_for_two_names_both_and_swaps_its_seats():
    visit = watching().use("play").use("position", value=250)
    large, small = (well.rows for well in visit.app.stage.shown)
    assert ("Zoë 小明" in visit.text(), visit.text(("caption", 1)), large != small) == (True, "小明", True)
    visit.use("seat", value=1)
    assert ([well.rows for well in visit.app.stage.shown], visit.text(("caption", 1))) == (
        [small, large],
        "Zoë",
    )


def test_a_replay_opens_at_a_given_time_and_seat():
    visit = Visit()
    replays.show_viewer(visit.app, decode(FOR_TWO.encode()), at=3000, seat=1)
    visit.send("pointing")
    assert 3000 <= visit.wait_for("replay").state["time_ms"] < 3100
    assert visit.text(("caption", 1)) == "Zoë"


def test_stepping_practice_and_review_follow_the_seat_that_is_watched():
    visit = watching(match_of((1, 1), [1])).use("play").use("position", value=0).use("seat", value=1)
    assert visit.use("next-piece", "next-piece").state["opponent"]["pieces"] == 2
    board = visit.state["opponent"]["board"]
    assert "Bob played" in visit.use("review").reviewed().text()
    assert visit.use("back", "practise-from-here").state["board"] == board


@pytest.mark.parametrize(
    ("needed", "losers", "headline"),
    [
        ((3, 1), [1, 1, 0], "Bob wins by handicap Ann 2–1 Bob Rounds to win · Ann: 3 · Bob: 1"),
        ((1, 2), [0, 1], "Ann wins by handicap Ann 1–1 Bob Rounds to win · Ann: 1 · Bob: 2"),
        ((3, 1), [0], "Bob wins Ann 0–1 Bob Rounds to win · Ann: 3 · Bob: 1"),
        ((2, 2), [1, 0, 0], "Bob wins Ann 1–2 Bob Back"),
    ],
)
def test_a_headline_explains_a_win_by_handicap(needed, losers, headline):
    visit = watching(match_of(needed, losers)).use("position", value=500)
    assert visit.text("well-note") == headline.partition(" Ann ")[0]
    assert headline in visit.use("results").wait_for("results").text()
