"""A match between two people is raced as the game of its winner."""

import pytest

from blockdrop.base.jobs import finish
from blockdrop.play.handicaps import Handicap
from blockdrop.play.seats import Seat
from blockdrop.replay.challenge import winners_game
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from tests.support.setups import setup_of
from tests.support.stacker import play
from tests.support.visit import Visit


def one_round(mode, winner, **options):
    """The quicker hands are in the first seat, so the seats are swapped for the second to win."""
    seats = (Seat(name="Zoë", handicap=Handicap(1, 200, 50)), Seat(name="Sam", handicap=Handicap(1, 50, 200)))
    played = play(Recording(setup_of("modern", mode, 5, **options)._replace(seats=seats)), pace=0.4)
    replay = played.replay()
    if winner:
        logs = tuple(
            tuple(each._replace(sender=1 - each.sender) if each.rows else each for each in log)
            for log in replay.logs[::-1]
        )
        replay = replay._replace(setup=replay.setup._replace(seats=seats[::-1]), logs=logs)
    return replay, played.contest


@pytest.mark.parametrize("winner", [0, 1])
@pytest.mark.parametrize(("mode", "options"), [("versus", {}), ("sprint", {"rows": 20})])
def test_the_winner_s_well_ends_as_it_did(mode, options, winner):
    replay, contest = one_round(mode, winner, **options)
    alone = finish(resume(decode(encode(finish(winners_game(replay)))))).contest
    assert (alone.status, alone.setup.seats[0].name, alone.setup.people) == ("won", "Zoë", [0])
    assert alone.lead_well.state() == contest.lead_well.state()


def test_of_a_race_of_several_rounds_it_is_the_first():
    seats = (Seat(name="Zoë"), Seat(name="Sam"))
    recording = play(Recording(setup_of("modern", "sprint", 5, rows=20)._replace(seats=seats)), pace=0.4)
    alone = finish(resume(finish(winners_game(recording.replay())))).contest
    assert (recording.contest.wins, alone.status, alone.setup.seed) == ((2, 0), "won", 5)
    assert alone.time < recording.contest.time * 0.6


def test_a_round_that_ends_with_no_key_pressed_ends_there():
    recording = Recording(
        setup_of("modern", "sprint")._replace(seats=(Seat(handicap=Handicap(speed=2000)), Seat()))
    )
    recording.advance_to(10**6)
    game = finish(winners_game(recording.replay()))
    assert (game.setup.seats, game.end_time < recording.contest.time / 2) == ((Seat(),), True)


@pytest.mark.parametrize(("mode", "options"), [("versus", {}), ("sprint", {"rows": 20})])
def test_it_is_raced_from_the_viewer(mode, options):
    code = encode(one_round(mode, 1, **options)[0]).decode()
    visit = Visit(f"#replay={code}").wait_for("replay").use("race").wait_for("playing")
    assert visit.app.screen.contest.setup == setup_of("modern", mode, 5, **options)
    assert "Zoë wins" in visit.top_out().text()
