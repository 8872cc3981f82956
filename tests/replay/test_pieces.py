"""Each piece's time and keys, for a player with an instant slide and soft drop."""

import pytest
from hypothesis import given, settings

from blockdrop.base.jobs import finish
from blockdrop.replay.pieces import log_pieces
from blockdrop.replay.playback import load, locks
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from tests.support import players
from tests.support.racing import game
from tests.support.setups import setup_of
from tests.support.stacker import played


def pieces_of(recording, seat=0):
    return finish(log_pieces(recording.replay(), seat)).pieces


def told(placed):
    keys = [name if counts else f"({name})" for name, counts in placed.keys]
    return " ".join([*keys, *([f"+{placed.extra}:", *placed.shorter] if placed.extra else [])])


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("hard_drop", [""]),
        ("left left left hard_drop", ["left left left +2: slide_left"]),
        ("+left 100 -left right hard_drop", ["slide_left right"]),
        ("+left 99 -left hard_drop", ["left"]),
        ("+left rotate_cw 100 hard_drop", ["slide_left rotate_cw"]),
        ("rotate_cw rotate_ccw soft_drop hard_drop", ["rotate_cw rotate_ccw (soft_drop) +2:"]),
        ("left right hold hard_drop", ["(left) (right) (hold)"]),
        ("hold rotate_cw rotate_cw hard_drop", ["(hold) rotate_cw rotate_cw +1: hold rotate_180"]),
        ("+left 100 hold -left hard_drop", ["(slide_left) (hold) (slide_left)"]),
        # A slide that is kept for the next piece is free, but undoing it may not be.
        ("+left 100 hard_drop 50 hard_drop", ["slide_left", "(slide_left)"]),
        (
            "+left 100 hard_drop -left right right hard_drop",
            ["slide_left", "(slide_left) right right +1: left"],
        ),
        # So is one that is charged against the wall, unless it is let go before the drop.
        ("+left 100 -left +left 50 hard_drop 50 hard_drop", ["slide_left (left)", "(slide_left)"]),
        ("+left 100 -left left hard_drop", ["slide_left left +1: slide_left"]),
        # A pause lets go of every key, and resuming charges those that are still down.
        ("+left 100 -left *left hard_drop", ["slide_left"]),
        ("*right hard_drop", ["(slide_right)"]),
    ],
)
def test_the_keys_of_each_piece(steps, expected):
    assert [told(each) for each in pieces_of(game(steps))] == expected


def test_a_tuck_has_no_shorter_keys():
    tuck = game(
        "left soft_drop left left left hard_drop", queue="O", board=("XX........", "." * 10, "." * 10)
    )
    assert [told(each) for each in pieces_of(tuck)] == ["left (soft_drop) left left left"]


def test_a_piece_s_time_starts_after_the_pauses_of_the_rules_and_runs_through_a_hold():
    steps = "200 hard_drop 500 hard_drop 150 hold 300 hard_drop"
    pieces = pieces_of(game(steps, "guideline", "ITTT", board=("XXX....XXX",)))
    assert [(each.began_at, each.first_key_at, each.ms) for each in pieces] == [
        (0, 200, 200),
        (600, 700, 100),
        (800, 850, 350),
    ]


def test_a_piece_that_nobody_steers_waits_for_its_whole_time():
    first = pieces_of(game("60000"))[0]
    assert (first.keys, first.first_key_at) == ((), first.locked_at)


def test_gestures_and_instant_gravity_make_no_faults():
    dragged = game("left left left hard_drop")
    dragged.gestures = True
    assert [each.extra for each in pieces_of(dragged)] == [0]
    assert not finish(log_pieces(Recording(setup_of("modern", "master")).replay(), 0)).has_finesse


@pytest.mark.parametrize(("rules", "mode"), [("guideline", "sprint"), ("league", "versus")])
def test_it_agrees_with_the_results_and_the_replay(rules, mode):
    recording = played(rules, mode, pieces=150)
    pieces, replay = pieces_of(recording), recording.replay()
    assert [each.locked_at for each in pieces] == [lock.time for lock in finish(locks(replay))]
    assert sum(each.extra for each in pieces) == summarise(recording).extra_presses > 0
    playback = finish(load(replay))
    for each in pieces:
        playback.seek(each.began_at)
        assert (playback.piece_number, playback.contest.state()["piece"]) == (
            each.number - 1,
            each.piece.letter,
        )


@settings(max_examples=60)
@given(players.steps)
def test_the_keys_that_count_are_the_shorter_ones_and_the_extra_ones(steps):
    for rules in ("guideline", "league"):
        recording = game(" ".join(map(str, steps)), rules, "")
        pieces = pieces_of(recording)
        assert sum(each.extra for each in pieces) == summarise(recording).extra_presses
        for each in filter(lambda each: each.extra, pieces):
            assert (
                sum(key.counts for key in each.keys)
                == len(each.shorter) - ("hold" in each.shorter) + each.extra
            )
