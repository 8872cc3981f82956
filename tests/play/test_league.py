"""The parts of `league` that need a clock or a rival. test_against_reference.py plays them at random."""

from itertools import pairwise

import pytest

from blockdrop import Game
from blockdrop.core.rules import GarbageRule
from blockdrop.modes.battle import Battle
from blockdrop.play.engine import Engine
from blockdrop.play.events import Locked
from blockdrop.play.garbage import Incoming
from blockdrop.play.handicaps import Handicap
from blockdrop.play.inputs import Input
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.recording import Recording
from tests.support.setups import setup_of
from tests.support.steps import at, play

QUAD = ("rotate_cw", "right*4", "hard_drop")
WELL = ("JJJJJJJJJ.",) * 13


def fighter(**setup):
    return Engine(setup_of("league", "versus", **setup))


def last_lock(well):
    return [event for event in well.take_events() if isinstance(event, Locked)][-1]


@pytest.mark.parametrize(
    ("pieces", "sent", "waiting", "cancelled", "left_over"),
    [(13, 0, 10, 8, 0), (14, 0, 10, 4, 0), (0, 0, 3, 3, 1), (0, 6, 6, 6, 0), (0, 7, 6, 4, 0)],
)
def test_the_opener_cancels_double_and_never_sends_the_extra(pieces, sent, waiting, cancelled, left_over):
    well = fighter(board=WELL, queue="I")
    well.playfield.pieces, well.playfield.sent = pieces, sent
    well.playfield.receive(waiting, 0, [])
    lock = last_lock(play(well, *QUAD))
    assert (lock.clear.attack, lock.cancelled, lock.sent) == (4, cancelled, left_over)


@pytest.mark.parametrize(("mode", "attack"), [("versus", 8), ("battle", 8), ("endless", 4), ("sprint", 4)])
def test_attacks_grow_only_in_a_fight(mode, attack, monkeypatch):
    monkeypatch.setattr(Battle, "rise_interval", lambda self, now: None)  # its flood would end the wait
    well = Engine(setup_of("league", mode, board=WELL, queue="I", gravity=False))
    assert last_lock(play(well, 305_000, *QUAD)).clear.attack == attack


@pytest.mark.parametrize(("start", "speed", "ms"), [(0, 100, 834), (0, 200, 417), (180_000, 100, 73)])
def test_gravity_in_a_fight(start, speed, ms):
    setup = setup_of("league", "versus", queue="OO", auto_lock=False).with_lead(
        handicap=Handicap(speed=speed)
    )
    play(Engine(setup), start, "hold", ms - 1, at(4, 19), 1, at(4, 18))


def test_gravity_alone_is_that_of_the_level():
    play(Game("league", "endless", queue="O"), 999, at(4, 19), 1, at(4, 18))


@pytest.mark.parametrize(("rules", "status"), [("modern", "lost"), ("league", "playing")])
def test_there_is_no_lock_out(rules, status):
    play(Game(rules, board=["JJJ......."] * 20, queue="O"), "left*4", "hard_drop", {"status": "playing"})
    play(Game(rules, board=["JJJJJ....."] * 20, queue="O"), "left*4", "hard_drop", {"status": status})


def test_a_clear_lifts_a_blocked_piece_and_so_does_its_hold_but_no_later_one():
    board = ["......J..."] * 3 + ["JJJJ..JJJJ"] + ["JJJJ...JJJ"] + ["JJJJJJ.JJJ"] * 18
    game = play(Game("league", board=board, queue="OIII"), "hard_drop", {"lines": 1}, at(3, 22))
    play(game, "hold", at(3, 22), "left*3", "hard_drop", {"status": "lost"})


@pytest.mark.parametrize(("messiness", "fewest", "most"), [(0, 0, 0), (30, 250, 350), (100, 999, 999)])
def test_messiness_is_the_chance_that_the_hole_moves(messiness, fewest, most):
    incoming, holes = Incoming(5).with_attack(1000, 0), []
    while incoming.attacks:
        risen, incoming = incoming.rise(0, GarbageRule(messiness=messiness))
        holes += risen
    assert fewest <= sum(one != other for one, other in pairwise(holes)) <= most


def test_a_huge_attack_arrives_whole_and_its_replay_opens():
    recording = Recording(setup_of("league", "versus", board=WELL, queue="I", gravity=False))
    recording.advance_to(hour := 3_600_000)
    for action in ("rotate_cw", *["right"] * 4, "hard_drop"):
        recording.apply(0, Input(hour, "press", action))
        recording.apply(0, Input(hour, "release", action))
    recording.advance_to(hour + 1)
    replay = decode(encode(recording.replay()))
    assert [each.rows for each in replay.logs[1] if each.kind == "garbage"] == [100, 13]
