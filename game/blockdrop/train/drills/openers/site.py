"""An opener that is being built: what stands, and where each piece that is left must go.

Here a full row stays where it is, so that a piece's place is the same whichever rows have gone by its turn.
"""

from typing import NamedTuple

from blockdrop.core.board import GARBAGE, Board
from blockdrop.core.pieces import HEIGHT, WIDTH, Cells, Piece
from blockdrop.core.reach import shadow
from blockdrop.core.spins import Spin


class Target(NamedTuple):
    letter: str
    cells: Cells
    page: int  # of the picture that has it
    bag: int  # how many of its letter come before it
    spin_rows: int = 0  # what it must clear as a T-spin, if it is one


def open_rows(stack: Board) -> list[int]:
    """For each row of the well, which row of the stack it is."""
    full = stack.full_rows()
    return [y for y in range(HEIGHT + len(full)) if y not in full]


class Site(NamedTuple):
    stack: Board
    left: tuple[Target, ...] = ()
    ends_with_spin: bool = False  # then a piece that no spin needs may stay unplayed

    @property
    def is_finished(self) -> bool:
        return not (self.next_spin if self.ends_with_spin else self.left)

    @property
    def next_spin(self) -> int:
        """Its rows, or 0."""
        return next((each.spin_rows for each in self.left if each.spin_rows), 0)

    def is_spare(self, letter: str) -> bool:
        """A piece with no place in the shape can go anywhere that is out of the way."""
        return all(each.letter != letter for each in self.left)

    def from_the_floor_up(self) -> list[Target]:
        """What is left, with those that would cover another's place at the end."""
        bits = {each: sum([1 << y * WIDTH + x for x, y in each.cells]) for each in self.left}
        whole = sum(bits.values())
        return sorted(self.left, key=lambda each: bool(shadow(bits[each]) & (whole ^ bits[each])))

    def in_the_well(self, cells: Cells) -> Cells:
        rows = open_rows(self.stack)
        return tuple([(x, rows.index(y)) for x, y in cells])

    def target_of(self, piece: Piece) -> Target | None:
        cells = self._on_the_stack(piece)
        return next((each for each in self.left if each.cells == cells), None)

    def after(self, piece: Piece, spin: Spin) -> "Site | None":
        """None if this move is no part of it."""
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
