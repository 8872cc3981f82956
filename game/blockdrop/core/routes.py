"""The taps that take a piece to a resting place, traced back through the waves of a `Reach`.

The best route has no soft drop. Next, it has the fewest moves and turns, and makes each as high as possible.
"""

from collections.abc import Iterator

from blockdrop.core.board import Board
from blockdrop.core.kicks import TURNS, kick
from blockdrop.core.pieces import HEIGHT, OUTLINES, WIDTH, Piece
from blockdrop.core.reach import ROWS_BELOW, Mobility, Positions, Reach, piece_at, position_of, shadow
from blockdrop.core.spins import Spin, spin_of

_Wave = list[Positions]

_KICK_ROWS = 5  # more than any turn raises or lowers a piece's lowest cell


class RouteFinder:
    """Routes from one position, in which the piece has the given spin."""

    def __init__(self, board: Board, piece: Piece, spin: Spin, mobility: Mobility) -> None:
        self._board, self._start, self._spin, self._mobility = board, piece, spin, mobility

    def route(self, target: Piece, spin: Spin) -> tuple[str, ...] | None:
        """Taps that lock the piece on the target's cells with that spin, or None if there are none."""
        board, letter = self._board, target.letter
        if not board.fits(target) or board.dropped(target) != target:
            return None
        shape, position = OUTLINES[letter][target.state].bits, position_of(target)
        states = range(1 if letter == "O" else 4)
        goals = [piece_at(letter, s, position) for s in states if OUTLINES[letter][s].bits == shape]
        if self._start in goals and self._spin == spin:
            return ("hard_drop",)
        in_the_open = spin is None and not shadow(board.bits) & shape * position
        drops = {goal: self._above(goal) if spin is None else 0 for goal in goals}
        for falls in (False, True) if in_the_open else (True,):
            waves: list[_Wave] = []
            for wave in Reach(board.bits, self._start, self._mobility).by_presses(falls=falls):
                waves.append(wave)
                for goal, above in drops.items():
                    if over_goal := wave[goal.state] & above:
                        highest = next(_highest_first(goal, over_goal))
                        return (*self._trace(highest, waves), "hard_drop")
                for goal in goals if falls else ():
                    for action, source, made in self._steps_into(goal, wave):
                        if made == spin:
                            return (*self._trace(source, waves), action, "hard_drop")
        return None

    def _above(self, piece: Piece) -> Positions:
        """The positions straight above the piece from which it could have fallen."""
        bits, shape = self._board.bits, OUTLINES[piece.letter][piece.state].bits
        column, position = 0, position_of(piece) << WIDTH
        while position < ROWS_BELOW[HEIGHT] and not bits & shape * position:
            column |= position
            position <<= WIDTH
        return column

    def _trace(self, piece: Piece, waves: list[_Wave]) -> list[str]:
        """The taps to a piece that is in the last wave."""
        backwards: list[str] = []
        for earlier, wave in zip(waves[-2::-1], waves[::-1], strict=False):
            positions = position_of(piece)
            if not self._mobility.instant_drop or self._board.dropped(piece) == piece:
                positions |= self._above(piece) & wave[piece.state]
            arrival, action, source = next(
                (each, action, source)
                for each in _highest_first(piece, positions)
                for action, source, _ in self._steps_into(each, earlier)
            )
            backwards += [*self._soft_drops(arrival.y - piece.y), action]
            piece = source
        return self._soft_drops(self._start.y - piece.y) + backwards[::-1]

    def _soft_drops(self, rows: int) -> list[str]:
        return ["soft_drop"] * (min(rows, 1) if self._mobility.instant_drop else rows)

    def _steps_into(self, piece: Piece, wave: _Wave) -> Iterator[tuple[str, Piece, Spin]]:
        """Each (action, source, spin) by which one move or turn from the wave arrives at the piece."""
        board, (rules, may_rise, _) = self._board, self._mobility
        nearby = ROWS_BELOW[piece.lowest_row + _KICK_ROWS] ^ ROWS_BELOW[max(0, piece.lowest_row - _KICK_ROWS)]
        wave = [positions & nearby for positions in wave]
        for action, dx in (("left", 1), ("right", -1)):
            if wave[piece.state] and self._is_in(source := piece.moved(dx, 0), wave):
                yield action, source, None
        for action, turn in TURNS.items():
            state = (piece.state - turn) % 4
            offsets = rules.kicks.get((piece.letter, state, turn), ())
            for dx, dy in offsets if offsets and wave[state] else ():
                if self._is_in(source := Piece(piece.letter, state, piece.x - dx, piece.y - dy), wave):
                    kicked = kick(board, source, turn, rules.kicks, may_rise=may_rise)
                    if kicked and kicked.piece == piece:
                        yield action, source, spin_of(board, kicked, rules.spins)

    def _is_in(self, piece: Piece, wave: _Wave) -> bool:
        return self._board.fits(piece) and bool(wave[piece.state] & position_of(piece))


def _highest_first(like: Piece, positions: Positions) -> Iterator[Piece]:
    while positions:
        highest = 1 << positions.bit_length() - 1
        positions ^= highest
        yield piece_at(like.letter, like.state, highest)
