"""The taps that take a piece to a resting place, traced back through the waves of a `Reach`.

The best route has no soft drop. Next, it has the fewest moves and turns, and makes each as high as possible.
"""

from collections.abc import Iterator
from typing import NamedTuple

from blockdrop.core.board import Board
from blockdrop.core.kicks import TURNS, KickCache, kick
from blockdrop.core.pieces import HEIGHT, LETTERS, OUTLINES, SYMMETRIC, WIDTH, Piece, spawn
from blockdrop.core.reach import (
    COLUMNS,
    LIFT,
    NOT_LEFTMOST,
    NOT_RIGHTMOST,
    ROWS_BELOW,
    Mobility,
    Positions,
    Reach,
    fitting,
    is_high_above,
    piece_at,
    position_of,
    shadow,
    turns_of,
)
from blockdrop.core.spins import Spin, spin_of

Route = tuple[str, ...]
_Wave = list[Positions]
_Step = tuple[str, int, Positions]  # an action, and the state and the position before it

# High above the stack, a new piece's route to a column is the same on every board, so it is found only once.
_ENTRIES = {letter: Board().entering(spawn(letter)) for letter in LETTERS}
_from_entry: KickCache[tuple[str, int, int, bool], Route | None] = KickCache()


class RouteFinder(NamedTuple):
    """Routes from one position, in which the piece has the given spin."""

    board: Board
    piece: Piece
    spin: Spin
    mobility: Mobility

    def route(self, target: Piece, spin: Spin) -> Route | None:
        """Taps that lock the piece on the target's cells with that spin, or None if there are none."""
        board, start, _, mobility = self
        letter, state, x, _ = target
        if not board.fits(target) or board.dropped(target) != target:
            return None
        cells = OUTLINES[letter][state].bits * position_of(target)
        in_the_open = spin is None and not shadow(board.bits) & cells
        if not (in_the_open and start == _ENTRIES[letter] and is_high_above(start, board.height)):
            return _Search(*self).route(target, spin, in_the_open=in_the_open)
        known, key = _from_entry.of(mobility.rules.kicks), (letter, state, x, mobility.may_rise)
        if key not in known:
            known[key] = _Search(*self).route(target, spin, in_the_open=True)
        return known[key]


class _Search:
    def __init__(self, board: Board, piece: Piece, spin: Spin, mobility: Mobility) -> None:
        self._board, self._start, self._spin, self._mobility = board, piece, spin, mobility
        self._free = fitting(board.bits, piece.letter, ROWS_BELOW[HEIGHT])
        self._turns = turns_of(mobility.rules, piece.letter, mobility.may_rise)

    def route(self, target: Piece, spin: Spin, *, in_the_open: bool) -> Route | None:
        bits, start, goal = self._board.bits, self._start, position_of(target)
        states = (target.state % 2, target.state % 2 + 2) if target.letter in SYMMETRIC else (target.state,)
        if start.state in states and position_of(start) == goal and self._spin == spin:
            return ("hard_drop",)
        above = self._above(target.state, goal) if spin is None else 0
        for falls in (False, True) if in_the_open else (True,):
            waves: list[_Wave] = []
            for wave in Reach(bits, start, self._mobility).by_presses(self._free, falls=falls):
                waves.append(wave)
                for state in states:
                    if over_goal := wave[state] & above:
                        return (*self._trace(state, _highest(over_goal), waves), "hard_drop")
                for state in states if falls else ():
                    for action, before, source in self._steps_into(state, goal, wave):
                        if self._spin_by(action, before, source) == spin:
                            return (*self._trace(before, source, waves), action, "hard_drop")
        return None

    def _rests(self, state: int, position: Positions) -> bool:
        return not position >> WIDTH & self._free[state]

    def _above(self, state: int, position: Positions) -> Positions:
        """The positions straight above this one from which the piece could have fallen."""
        column = COLUMNS[0] * position << WIDTH
        blocked = column & ~self._free[state]
        return column & (blocked & -blocked) - 1  # those below the lowest that is blocked

    def _trace(self, state: int, position: Positions, waves: list[_Wave]) -> list[str]:
        """The taps to a position that is in the last wave."""
        backwards: list[str] = []
        for number in range(len(waves) - 1, 0, -1):
            arrivals, earlier = position, waves[number - 1]
            if not self._mobility.instant_drop or self._rests(state, position):
                arrivals |= self._above(state, position) & waves[number][state]
            while not (step := next(self._steps_into(state, arrival := _highest(arrivals), earlier), None)):
                arrivals ^= arrival
            if arrival != position:
                backwards += self._soft_drops(arrival, position)
            action, state, position = step
            backwards.append(action)
        return self._soft_drops(position_of(self._start), position) + backwards[::-1]

    def _soft_drops(self, upper: Positions, lower: Positions) -> list[str]:
        rows = (upper.bit_length() - lower.bit_length()) // WIDTH
        return ["soft_drop"] * (min(rows, 1) if self._mobility.instant_drop else rows)

    def _steps_into(self, state: int, position: Positions, wave: _Wave) -> Iterator[_Step]:
        """Each move or turn that arrives at the position from the wave."""
        fits = self._free[state]
        if source := (position & NOT_RIGHTMOST) << 1 & wave[state]:
            yield "left", state, source
        if source := (position & NOT_LEFTMOST) >> 1 & wave[state]:
            yield "right", state, source
        for number, (action, _, _) in enumerate(self._turns[state]):
            before = (state - TURNS[action]) % 4
            waiting = wave[before] << LIFT
            for inside, shift, _, _ in self._turns[before][number][2]:
                if not waiting:
                    break
                hits = waiting >> shift & fits & inside  # a turn takes the first test that fits
                if hits & position:
                    yield action, before, position << shift >> LIFT
                waiting ^= hits << shift

    def _spin_by(self, action: str, state: int, source: Positions) -> Spin:
        if action not in TURNS:
            return None
        rules, may_rise, _ = self._mobility
        piece = piece_at(self._start.letter, state, source)
        kicked = kick(self._board, piece, TURNS[action], rules.kicks, may_rise=may_rise)
        return kicked and spin_of(self._board, kicked, rules.spins)


def _highest(positions: Positions) -> Positions:
    return 1 << positions.bit_length() - 1
