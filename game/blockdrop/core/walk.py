"""A search by single taps, which counts the lock restarts and upward kicks that each route spends.

It is slower than `Reach`, whose sets of positions can't carry a count. It uses the same sets to look up where
a tap leads, so a position here is the index of one bit.
"""

from collections.abc import Iterator
from typing import NamedTuple

from blockdrop.core.board import Board
from blockdrop.core.kicks import MAX_UPWARD_KICKS
from blockdrop.core.pieces import HEIGHT, SYMMETRIC, WIDTH, Piece
from blockdrop.core.reach import (
    LIFT,
    NOT_LEFTMOST,
    NOT_RIGHTMOST,
    ROWS_BELOW,
    KickTest,
    Mobility,
    Positions,
    can_spin,
    column_under,
    fitting,
    position_of,
    spins_by_turning,
    turns_of,
)
from blockdrop.core.routes import Route
from blockdrop.core.rules import MAX_LOCK_RESTARTS
from blockdrop.core.spins import SPINS_BY_WORTH, Spin

Place = tuple[int, Positions, Spin]  # a state, one position and a spin


class Start(NamedTuple):
    """A piece in play, with the fields of `FallingPiece` that decide where it can go."""

    board: Board
    piece: Piece
    spin: Spin
    restarts: int
    lowest_row: int
    upward_kicks: int
    sinks: bool


def place_of(piece: Piece, spin: Spin) -> Place:
    return piece.state % 2 if piece.letter in SYMMETRIC else piece.state, position_of(piece), spin


def walk(start: Start, mobility: Mobility) -> Iterator[tuple[Place, Route]]:
    """Each place once, with the fewest taps that lock the piece there. Shorter routes come first."""
    piece, steps = start.piece, _Steps(start, mobility)
    rests, distinct_states = steps.rests, 2 if piece.letter in SYMMETRIC else 4
    index = position_of(piece).bit_length() - 1
    steps.visits[piece.state][start.spin][index] = [(start.restarts, start.lowest_row, start.upward_kicks)]
    waiting: list[tuple[int, int, Spin, int, int, int, Route]] = [
        (piece.state, index, start.spin, start.restarts, start.lowest_row, start.upward_kicks, ())
    ]
    found: set[Place] = set()
    for state, index, spin, restarts, lowest_row, kicks, taps in waiting:
        position = 1 << index
        if grounded := position & rests[state]:
            place = state % distinct_states, position, spin
            restarts += restarts < MAX_LOCK_RESTARTS
        else:
            place = state % distinct_states, 1 << (rests[state] & column_under(index)).bit_length() - 1, None
        if place not in found:
            found.add(place)
            yield place, (*taps, "hard_drop")

        for ways in steps[state, kicks < MAX_UPWARD_KICKS]:
            for sources, step in ways:  # noqa: B007 - the step that is found is used below
                if position & sources:
                    break
            else:
                continue
            tap, after, shift, lands, made, rises, visits = step
            target = index + shift
            if lands:
                target = (rests[after] & column_under(target)).bit_length() - 1
            if target < lowest_row * WIDTH:
                used, lowest = 0, target // WIDTH
            elif restarts == MAX_LOCK_RESTARTS and not grounded and rests[after] >> target & 1:
                continue  # it would lock on contact
            else:
                used, lowest = restarts, lowest_row
            # A position is visited again only with more left of some allowance, or with its last kick spent.
            kicked, earlier = kicks + rises, visits.get(target, ())
            for its_used, its_lowest, its_kicked in earlier:
                if (
                    its_used <= used
                    and its_lowest >= lowest
                    and (its_kicked == kicked or its_kicked < kicked < MAX_UPWARD_KICKS)
                ):
                    break
            else:
                visits[target] = [*earlier, (used, lowest, kicked)]
                waiting.append((after, target, made, used, lowest, kicked, taps + tap))


# For each position, the restarts used, the lowest row and the upward kicks of every visit.
_Visits = dict[int, list[tuple[int, int, int]]]
# A route of one tap, the state after it, its shift, whether the piece then lands, its spin, whether it is an
# upward kick, and the visits in that state with that spin.
_Step = tuple[Route, int, int, bool, Spin, bool, _Visits]
_Ways = list[tuple[Positions, _Step]]  # that one tap can go, each after the positions from which it does


class _Steps(dict[tuple[int, bool], list[_Ways]]):
    """Where each tap leads, by state and by whether the piece may rise."""

    def __init__(self, start: Start, mobility: Mobility) -> None:
        self._start, self._mobility = start, mobility
        self._free = fitting(start.board.bits, start.piece.letter, ROWS_BELOW[HEIGHT])
        self.rests = [fits & ~(fits << WIDTH) for fits in self._free]
        self.visits: list[dict[Spin, _Visits]] = [{spin: {} for spin in SPINS_BY_WORTH} for _ in self._free]

    def __missing__(self, key: tuple[int, bool]) -> list[_Ways]:
        state, may_rise = key
        (rules, _, instant_drop), sinks = self._mobility, self._start.sinks
        fits, visits = self._free[state], self.visits[state][None]
        self[key] = [
            [(fits << 1 & NOT_LEFTMOST, (("left",), state, -1, sinks, None, False, visits))],
            [(fits >> 1 & NOT_RIGHTMOST, (("right",), state, 1, sinks, None, False, visits))],
            *[
                self._turn(state, *turn)
                for turn in turns_of(rules, self._start.piece.letter, may_rise)[state]
            ],
            [(fits << WIDTH, (("soft_drop",), state, -WIDTH, instant_drop, None, False, visits))],
        ]
        return self[key]

    def _turn(self, state: int, tap: str, after: int, tests: list[KickTest]) -> _Ways:
        ways: _Ways = []
        sinks = self._start.sinks
        waiting = (self.rests[state] if sinks else self._free[state]) << LIFT
        for inside, shift, grade, rises in tests:
            if hits := waiting >> shift & self._free[after] & inside:
                waiting ^= hits << shift
                for spin, targets in self._by_spin(hits, after, grade).items():
                    if targets:
                        step = (tap,), after, LIFT - shift, sinks, spin, rises, self.visits[after][spin]
                        ways.append((targets << shift >> LIFT, step))
        return ways

    def _by_spin(self, hits: Positions, state: int, grade: int) -> dict[Spin, Positions]:
        rules, letter = self._mobility.rules, self._start.piece.letter
        if not can_spin(letter, rules):
            return {None: hits}
        stays = hits & self.rests[state] if self._start.sinks else hits  # a fall takes away the spin
        turned = [stays * (each == grade) for each in range(3)]
        kinds = spins_by_turning(rules, self._start.board.bits, letter, state, self._free[state], turned)
        kinds[None] |= hits ^ stays
        return kinds
