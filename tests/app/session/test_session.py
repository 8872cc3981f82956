"""A live game goes by its table of phases, whoever is in its seats."""

import pytest

from blockdrop.app import games, words
from blockdrop.app.live.drivers import Person
from blockdrop.app.live.session import COUNTDOWN_MS, TRANSITIONS, Listener, Session
from blockdrop.bot.player import bots_of
from blockdrop.play.handling import DEFAULT_HANDLING
from blockdrop.play.seats import PERSON, Seat, bot
from blockdrop.replay.recording import Recording
from tests.support.setups import setup_of
from tests.support.visit import Visit


def match(*seats):
    return setup_of("modern", "versus", 3)._replace(seats=seats).checked()


class Diary(Listener):
    def __init__(self):
        self.phases = []

    def phase_changed(self, before, phase):
        self.phases.append(phase)


def test_every_phase_can_be_reached_and_closed():
    assert {phase for row in TRANSITIONS.values() for phase in row.values()} == set(TRANSITIONS)
    assert {phase for phase, row in TRANSITIONS.items() if "close" not in row} == {"closed"}


@pytest.mark.parametrize(
    ("seats", "loser"), [((PERSON, bot(1)), 0), ((bot(1), PERSON), 1), ((PERSON, PERSON), 1)]
)
def test_a_match_has_the_same_phases_whoever_sits_where(seats, loser):
    recording, diary = Recording(match(*seats)), Diary()
    players = recording.contest.setup.people
    recording.seat(*bots_of(recording.contest.setup))
    people = [Person(recording, seat, list, lambda: DEFAULT_HANDLING) for seat in players]
    session = Session(recording, people, [diary])
    while session.phase != "ending":
        session.advance(50)
        session.press(players.index(loser), "hard_drop")
        session.release(players.index(loser), "hard_drop")
    assert diary.phases == ["playing", "break", "playing", "ending"]
    assert [well.status == "lost" for well in recording.contest.wells] == [loser == 0, loser == 1]


def test_a_person_in_the_second_seat_steers_the_large_well():
    visit = Visit()
    games.show(visit.app, Recording(match(bot(1), PERSON)))
    visit.send("frame", 0)
    visit.wait(COUNTDOWN_MS + 50).tap("Space")
    assert [well.playfield.pieces for well in visit.app.screen.contest.wells] == [0, 1]
    assert any(index == 0 and rows for index, rows, _pieces in visit.sent("stack"))
    assert "Blip wins" in visit.top_out().text()


@pytest.mark.parametrize(
    ("seats", "won", "lost"),
    [
        ((PERSON, bot(2)), "You win", "Gizmo wins"),
        ((bot(2), PERSON), "You win", "Gizmo wins"),
        ((Seat(id="ab"), bot(2)), "Your friend wins", "Gizmo wins"),
        ((Seat(name="Sam", id="ab"), bot(2)), "Sam wins", "Gizmo wins"),
        ((bot(5), bot(2)), "Vortex wins", "Gizmo wins"),
        ((bot(2), bot(2)), "Gizmo 1 wins", "Gizmo 2 wins"),
        ((PERSON, PERSON), "Player 1 wins", "Player 2 wins"),
        ((Seat(name="<b>{x}"), PERSON), "<b>{x} wins", "Player 2 wins"),
    ],
)
def test_the_verdict_comes_from_the_seats(seats, won, lost):
    assert [str(words.ending(match(*seats), status)) for status in ("won", "lost")] == [won, lost]
