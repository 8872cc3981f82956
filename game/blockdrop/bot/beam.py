"""A beam search through the visible pieces, with hold if the rules have it. A `Ply` scores positions.

Its budget is `width` positions for each of `depth` pieces, so the answer never depends on a clock. It is a
job that yields often: after finding one piece's places, and after scoring a dozen of them.
"""

from collections import defaultdict
from collections.abc import Callable
from heapq import heappush, heapreplace
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.bot.bitboard import full_rows, t_slot
from blockdrop.bot.position import Move, Position
from blockdrop.core.board import Board
from blockdrop.core.pieces import LETTERS, OUTLINES, VISIBLE_ROWS, WIDTH, spawn
from blockdrop.core.reach import ROWS_BELOW, piece_at, position_of, shadow
from blockdrop.core.scoring import Chain
from blockdrop.core.spins import Spin

WIN = 1_000_000
_ENOUGH_SNUG_PLACES = 2
_PLACES_A_SLICE = 12
_LOW_STACK = ROWS_BELOW[VISIBLE_ROWS - 1]
_ENTRIES = {letter: spawn(letter).moved(0, -1) for letter in LETTERS}


Line = tuple[Move, ...]  # one move after another


class Budget(NamedTuple):
    width: int
    depth: int


class SearchResult(NamedTuple):
    moves: list[Move]  # the best move, then the others by their immediate score; empty if lost
    value: int  # of the best line
    line: Line = ()  # the best move, and the moves that would follow it


Place = tuple[int, int, Spin, int]  # state, position, spin, and the piece's cells as board bits
Step = tuple[str, int, int, Spin]  # letter, state, position and spin


class Counts(NamedTuple):
    """The counts of rows that a search keeps up to date. Each means the same as in `Position`."""

    incoming: int
    risen: int
    rows_to_win: int
    dig_rows: int


class BeamNode(NamedTuple):
    value: int
    order: int  # breaks ties in favour of the earlier node
    earned: int  # the rewards of the moves so far
    bits: int
    spare: str  # the piece in hold, or else the next to play; empty if that is out of sight
    chain: Chain
    counts: Counts
    first: Move | None
    path: tuple[Step, ...]


class Ply:
    """One level of the search: the best positions after one more piece."""

    def __init__(self, position: Position, width: int, *, seeks_spins: bool) -> None:
        self.kept: list[BeamNode] = []  # a heap, with the worst on top
        self._rules, self._reach, self._width = position.mobility.rules, position.reach, width
        self._spins = seeks_spins
        self._earned_by_board: dict[str, dict[int, int]] = defaultdict(dict)
        self._value_to_beat = -10 * WIN
        self._order = 0

    def best_first(self) -> list[BeamNode]:
        return sorted(self.kept, reverse=True)

    def places(self, bits: int, letter: str, in_play: Move | None = None) -> list[Place]:
        if in_play:
            start, spin = in_play
            resting = self._reach(bits, start).resting(spin)
        elif entry := _ENTRIES[letter] if bits <= _LOW_STACK else Board(bits=bits).entering(spawn(letter)):
            resting = self._reach(bits, entry).resting()
        else:
            return []
        places, outlines = [], OUTLINES[letter]
        for state, positions, spin in resting:
            shape = outlines[state].bits
            while positions:
                position = positions & -positions
                positions ^= position
                places.append((state, position, spin, shape * position))
        return places

    def promising(self, bits: int, places: list[Place]) -> list[Place]:
        """Skips places that leave a gap under the piece, unless they clear a row or make a T-spin slot."""
        empty = ~bits
        snug: list[Place] = []
        gapped: list[Place] = []
        for place in places:
            cells = place[3]
            (gapped if cells >> WIDTH & empty & ~cells else snug).append(place)
        if len(snug) < _ENOUGH_SNUG_PLACES:
            return places
        covered = shadow(bits)
        seeks_slot = self._spins and not t_slot(bits, covered)
        for place in gapped:
            cells = place[3]
            after = bits | cells
            if full_rows(after) or (
                seeks_slot and t_slot(after, covered | cells | cells >> WIDTH | cells >> 2 * WIDTH)
            ):
                snug.append(place)
        return snug

    def add(
        self, parent: BeamNode, letter: str, spare: str, places: list[Place], progress: float
    ) -> Job[None]:
        yield progress
        for start in range(0, len(places), _PLACES_A_SLICE):
            self._add(parent, letter, spare, places[start : start + _PLACES_A_SLICE])
            yield progress

    def _add(self, parent: BeamNode, letter: str, spare: str, places: list[Place]) -> None:
        """Weigh each place, and `_keep` those that are worth more than `_value_to_beat`."""
        raise NotImplementedError

    def _keep(
        self,
        parent: BeamNode,
        step: Step,
        value: int,
        earned: int,
        bits: int,
        spare: str,
        chain: Chain,
        counts: Counts,
    ) -> None:
        kept, first = self.kept, parent.first or _move_of(step)
        self._order -= 1
        node = BeamNode(value, self._order, earned, bits, spare, chain, counts, first, (*parent.path, step))
        (heapreplace if len(kept) == self._width else heappush)(kept, node)
        if len(kept) == self._width:
            self._value_to_beat = kept[0].value


def beam_search(
    position: Position, ply_of: Callable[[int, int], Ply], budget: Budget, only: Move | None = None
) -> Job[SearchResult]:
    """`ply_of(width, played)` makes the level that follows `played` pieces. `only` fixes the first move."""
    board, letters, may_hold, in_play = position.board, position.letters, position.may_hold, position.in_play
    has_hold = position.mobility.rules.has_hold
    depth = min(budget.depth, len(letters) - has_hold)  # with hold, one piece is always left over
    counts = Counts(position.incoming, position.risen, position.rows_to_win, position.dig_rows)
    root = BeamNode(0, 0, 0, board.bits, letters[0], position.chain, counts, None, ())
    ply = ply_of(WIN, 0)  # every first move is kept, in case the best is out of reach
    for letter, spare in _choices(letters[0], letters[1:2], has_hold):
        places = []
        if only is not None and letter == only.letter:
            places = [_place_of(only)]
        elif only is None and (may_hold or letter == letters[0]):
            places = ply.places(board.bits, letter, in_play if letter == letters[0] else None)
        yield from ply.add(root, letter, spare, places, 0.0)
    beam = ply.best_first()
    moves = [node.first for node in beam if node.first]
    for played in range(1, depth):
        if not beam or beam[0].counts.rows_to_win <= 0:
            break
        ply, parents = ply_of(budget.width, played), beam[: budget.width]
        for number, node in enumerate(parents):
            for letter, spare in _choices(node.spare, letters[played + 1 : played + 2], has_hold):
                progress = (played - 1 + number / len(parents)) / (depth - 1)
                places = ply.places(node.bits, letter)
                if letter == "T":  # finding a T's spins is slow
                    yield progress
                yield from ply.add(node, letter, spare, ply.promising(node.bits, places), progress)
        beam = ply.best_first() or beam[:1]
        if not ply.kept:  # every line is blocked out
            return _result(beam[0]._replace(value=-WIN + played), moves)
    return _result(beam[0], moves) if beam else SearchResult([], -WIN)


def _choices(one: str, other: str, has_hold: bool) -> tuple[tuple[str, str], ...]:
    """Each (piece to play, piece to keep)."""
    return ((one, other), (other, one)) if has_hold and other and other != one else ((one, other),)


def _place_of(move: Move) -> Place:
    state, position = move.piece.state, position_of(move.piece)
    return state, position, move.spin, OUTLINES[move.letter][state].bits * position


def _move_of(step: Step) -> Move:
    letter, state, position, spin = step
    return Move(piece_at(letter, state, position), spin)


def _result(best: BeamNode, moves: list[Move]) -> SearchResult:
    line = map(_move_of, best.path)
    return SearchResult(sorted(moves, key=lambda move: move is not best.first), best.value, tuple(line))
