"""An opener as it is being built, and the search for an order of pieces that finishes it.

In a `Build`, a full row is not cleared, so that a piece's planned cells are the same whichever rows have been
cleared by its turn.
"""

from collections.abc import Callable
from typing import NamedTuple

from blockdrop.base.jobs import Job, T, stage
from blockdrop.core.board import GARBAGE, Board
from blockdrop.core.pieces import HEIGHT, WIDTH, Cells, Piece
from blockdrop.core.placements import places_for
from blockdrop.core.reach import Mobility, shadow
from blockdrop.core.spins import Spin
from blockdrop.train.drills.drill import Hand

_MOST_STEPS = 5000  # for one search, since a large shape has too many orders to try them all


class PlannedPiece(NamedTuple):
    letter: str
    cells: Cells
    page: int  # the number of the picture that shows it
    bag: int  # how many of its letter come before it
    spin_rows: int = 0  # the rows that it must clear as a T-spin, or 0


def open_rows(stack: Board) -> list[int]:
    """For each row of the well, which row of the stack it is."""
    full = stack.full_rows()
    return [y for y in range(HEIGHT + len(full)) if y not in full]


class Build(NamedTuple):
    stack: Board
    left: tuple[PlannedPiece, ...] = ()
    ends_with_spin: bool = False  # if so, a piece that no spin needs may stay unplayed

    @property
    def is_finished(self) -> bool:
        return not (self.next_spin if self.ends_with_spin else self.left)

    @property
    def next_spin(self) -> int:
        """The rows that the next planned T-spin clears, or 0 if there is none."""
        return next((each.spin_rows for each in self.left if each.spin_rows), 0)

    def is_spare(self, letter: str) -> bool:
        """Whether the shape has no place for this letter, so that it can go anywhere out of the way."""
        return all(each.letter != letter for each in self.left)

    def from_the_floor_up(self) -> list[PlannedPiece]:
        """The pieces left to place. Those that would cover another's place come last."""
        bits = {each: sum([1 << y * WIDTH + x for x, y in each.cells]) for each in self.left}
        whole = sum(bits.values())
        return sorted(self.left, key=lambda each: bool(shadow(bits[each]) & (whole ^ bits[each])))

    def in_the_well(self, cells: Cells) -> Cells:
        rows = open_rows(self.stack)
        return tuple([(x, rows.index(y)) for x, y in cells])

    def target_of(self, piece: Piece) -> PlannedPiece | None:
        cells = self._on_the_stack(piece)
        return next((each for each in self.left if each.cells == cells), None)

    def after(self, piece: Piece, spin: Spin) -> "Build | None":
        """The build after this move. None if the move doesn't belong in it."""
        cells, target = self._on_the_stack(piece), self.target_of(piece)
        stack = self.stack.painted(cells, GARBAGE)
        if target is None:
            is_in_the_way = any(cell in each.cells for each in self.left for cell in cells)
            return self._replace(stack=stack) if self.is_spare(piece.letter) and not is_in_the_way else None
        cleared = len(stack.full_rows()) - len(self.stack.full_rows())
        if target.spin_rows and (spin != "full" or cleared < target.spin_rows):
            return None
        return self._replace(stack=stack, left=tuple([each for each in self.left if each != target]))

    def _on_the_stack(self, piece: Piece) -> Cells:
        rows = open_rows(self.stack)
        return tuple([(x, rows[y]) for x, y in piece.cells])


class BuildMove(NamedTuple):
    piece: Piece
    build: Build  # after the move


Ending = Callable[[Build, Hand], Job[list[Piece] | None]]


def limited(search: Job[T], otherwise: T) -> Job[T]:
    """What the search finds, or `otherwise` if it goes on too long."""
    for done in range(_MOST_STEPS):
        try:
            next(search)
        except StopIteration as stop:
            found: T = stop.value
            return found
        yield done / _MOST_STEPS
    return otherwise


class Builder:
    def __init__(self, mobility: Mobility) -> None:
        self._mobility = mobility
        self._moves: dict[tuple[Build, str], list[BuildMove]] = {}
        self._orders: dict[Build, list[Piece] | None] = {}
        self._spares: dict[tuple[Build, str], list[BuildMove]] = {}

    def way(
        self, build: Build, hand: Hand, ending: Ending, *, spares: bool, has_more: bool = False
    ) -> Job[list[Piece] | None]:
        """Moves that finish the shape, then those of `ending`. With `has_more`, using up `hand` is enough."""
        seen = set()

        def go_on(build: Build, hand: Hand) -> Job[list[Piece] | None]:
            if has_more and (build.is_finished or not hand.queue):
                return []
            if build.is_finished:
                return (yield from ending(build, hand))
            seen.add((build, hand))
            for letter, rest in sorted(hand.choices(), key=lambda choice: build.is_spare(choice[0])):
                yield 0.0
                if not build.is_spare(letter):
                    moves = self._moves_of(build, letter)
                else:
                    moves = (yield from self._out_of_the_way(build, letter)) if spares else []
                for piece, after in moves:
                    if (after, rest) not in seen and (way := (yield from go_on(after, rest))) is not None:
                        return [piece, *way]
            return None

        return go_on(build, hand)

    def any_order(self, build: Build) -> Job[list[Piece] | None]:
        """Moves that finish the shape, if any piece could be had at each turn."""
        if build.is_finished:
            return []
        if build in self._orders:
            return self._orders[build]
        for target in build.from_the_floor_up():
            yield 0.0
            for piece, after in self._moves_of(build, target.letter):
                if target not in after.left and (rest := (yield from self.any_order(after))) is not None:
                    order = self._orders[build] = [piece, *rest]
                    return order
        self._orders[build] = None
        return None

    def _moves_of(self, build: Build, letter: str) -> list[BuildMove]:
        """The moves that put a letter in its place in the earliest picture, which a learner is shown."""
        if (build, letter) not in self._moves:
            own = [each for each in build.left if each.letter == letter]
            wanted = {build.in_the_well(each.cells) for each in own if each.page == own[0].page}
            places = places_for(build.stack.cleared().bits, letter, self._mobility)
            builds = {build.after(piece, spin): piece for piece, spin in places if piece.cells in wanted}
            moves = [BuildMove(piece, after) for after, piece in builds.items() if after]
            self._moves[build, letter] = sorted(
                moves, key=lambda move: min([y for _x, y in move.piece.cells])
            )
        return self._moves[build, letter]

    def _is_soon_built(self, build: Build) -> Job[bool]:
        return (yield from stage(limited(self.any_order(build), None), 0, 0)) is not None

    def _out_of_the_way(self, build: Build, letter: str) -> Job[list[BuildMove]]:
        """The tidiest harmless place for a spare piece. Trying every place would take too long."""
        if (build, letter) not in self._spares:
            board, found = build.stack.cleared(), []

            def untidiness(piece: Piece) -> tuple[int, int, int]:
                after = board.painted(piece.cells, piece.letter)
                holes = (shadow(after.bits) ^ after.bits).bit_count()
                return len(after.full_rows()), holes, sum([y for _x, y in piece.cells])

            if (yield from self._is_soon_built(build)):
                pieces = [piece for piece, _spin in places_for(board.bits, letter, self._mobility)]
                for piece in sorted(pieces, key=untidiness):
                    if (after := build.after(piece, None)) and (yield from self._is_soon_built(after)):
                        found = [BuildMove(piece, after)]
                        break
            self._spares[build, letter] = found
        return self._spares[build, letter]
