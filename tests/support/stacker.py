"""A plain, seeded player that makes whole recorded games with a person's timing."""

import functools
import itertools
import random

from blockdrop.core.finesse import shortest_keys
from blockdrop.core.pieces import OUTLINES, WIDTH, Piece
from blockdrop.play.inputs import Input
from blockdrop.replay.recording import Recording
from tests.support.setups import setup_of

PLAYED_AT = 1_800_000_000


def play(recording, pieces=10_000, pace=1.0, seed=0, on_lock=None):
    """Play on until the game ends or that many more pieces lock. At `pace` 0 the keys take no time."""
    contest, goal = recording.contest, recording.tally.pieces + pieces
    hands = [
        _hand(contest, seat, pace * (1 + 2 * seat), random.Random(seed + seat))
        for seat in range(len(contest.wells))
    ]
    coming = [next(hand) for hand in hands]
    while not contest.is_over and recording.tally.pieces < goal:
        seat = min(range(len(hands)), key=lambda each: coming[each][0])
        time, kind, action = coming[seat]
        recording.advance_to(time)
        if kind and (not contest.is_over or contest.is_in_play(seat)):
            recording.apply(seat, Input(time, kind, action))
        locked = recording.tally.pieces
        recording.take_events()
        if on_lock and recording.tally.pieces > locked:
            on_lock(recording)
        coming[seat] = next(hands[seat])
    return recording


@functools.cache
def played(rules="modern", mode="sprint", seed=1, pieces=10_000, pace=1.0, **options):
    """A recording that tests share, so don't play on with it."""
    return play(Recording(setup_of(rules, mode, seed, **options), played_at=PLAYED_AT + seed), pieces, pace)


def _hand(contest, seat, pace, chance):
    def after(least, most):
        return contest.time + int(pace * chance.uniform(least, most))

    for action in sorted(contest.wells[seat].keys_down):
        yield contest.time, "release", action
    while True:
        well = contest.wells[seat]
        if well.falling is None or not contest.is_in_play(seat):
            yield contest.time + 20, None, None
            continue
        target = tidiest_place(well.playfield.board, well.falling.piece.letter)
        keys = shortest_keys(well.rules, target.cells, target.letter)
        if target.letter != "O" and pace and chance.random() < 0.3:
            keys = ("rotate_cw", "rotate_ccw", *keys)
        yield after(0, 400), None, None
        for key in (*keys, "hard_drop"):
            action = key.removeprefix("slide_")
            for _ in range(5 if action != key and not pace else 1):
                yield after(20, 160), "press", action
                slides = action != key and pace
                yield (
                    contest.time
                    + int(min(pace, 1) * chance.uniform(30, 90))
                    + (_slide_ms(well) if slides else 0),
                    "release",
                    action,
                )
        if not pace and well.falling:
            yield contest.time + 1, None, None


def _slide_ms(well):
    handling, rules = well.handling, well.rules
    return (handling.das or rules.das) + 4 * (rules.arr if handling.arr is None else handling.arr)


def tidiest_place(board, letter):
    places = [
        board.dropped(Piece(letter, state, x, 30))
        for state, outline in enumerate(OUTLINES[letter])
        for x in range(-outline.left, WIDTH - outline.right)
    ]
    return min(places, key=lambda piece: _untidiness(board.painted(piece.cells, letter).cleared()))


def _untidiness(board):
    columns = ["".join(column).rstrip(".") for column in zip(*board.rows, strict=True)] or [""]
    heights = [len(column) for column in columns]
    steps = sum(abs(left - right) for left, right in itertools.pairwise(heights))
    cover = sum(len(column) - column.rfind(".") for column in columns if "." in column)
    return 2 * sum(heights) + 14 * "".join(columns).count(".") + cover + 2 * steps
