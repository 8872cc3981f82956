"""The seven pieces, and where one is.

`x` counts from the left wall and `y` from the floor. A piece's position is the bottom-left corner of the
box that it turns in, so all four states follow from the shape it spawns in.
"""

from functools import cache
from typing import NamedTuple

WIDTH = 10
HEIGHT = 40
VISIBLE_ROWS = 20
LETTERS = "IJLOSTZ"
SYMMETRIC = "ISZ"  # opposite states cover the same cells, so a place is named by state 0 or 1

Cell = tuple[int, int]
Cells = tuple[Cell, ...]

# States 0, 1, 2, 3 are spawn, R, 2 and L; a turn adds to the state.
CLOCKWISE, HALF_TURN, COUNTERCLOCKWISE = 1, 2, 3

_BOXES = {
    "I": ("....", "####", "....", "...."),
    "J": ("#..", "###", "..."),
    "L": ("..#", "###", "..."),
    "O": ("##", "##"),
    "S": (".##", "##.", "..."),
    "T": (".#.", "###", "..."),
    "Z": ("##.", ".##", "..."),
}


def _four_states(box: tuple[str, ...]) -> tuple[Cells, ...]:
    cells = [(x, y) for y, row in enumerate(reversed(box)) for x, mark in enumerate(row) if mark == "#"]
    states = []
    for _ in range(4):
        states.append(tuple(sorted(cells)))
        cells = [(y, len(box) - 1 - x) for x, y in cells]
    return tuple(states)


SHAPES = {letter: _four_states(box) for letter, box in _BOXES.items()}


class Outline(NamedTuple):
    """How far a shape reaches inside its box, and its cells as board bits counted from (left, bottom)."""

    left: int
    right: int
    bottom: int
    top: int
    bits: int


def _outline(cells: Cells) -> Outline:
    xs, ys = zip(*cells, strict=True)
    left, bottom = min(xs), min(ys)
    return Outline(
        left, max(xs), bottom, max(ys), sum(1 << (y - bottom) * WIDTH + x - left for x, y in cells)
    )


OUTLINES = {letter: tuple(map(_outline, states)) for letter, states in SHAPES.items()}


class Piece(NamedTuple):
    letter: str
    state: int
    x: int
    y: int

    @property
    def cells(self) -> Cells:
        """The four cells, sorted."""
        letter, state, x, y = self
        (x1, y1), (x2, y2), (x3, y3), (x4, y4) = SHAPES[letter][state]
        return (x + x1, y + y1), (x + x2, y + y2), (x + x3, y + y3), (x + x4, y + y4)

    @property
    def lowest_row(self) -> int:
        return self.y + OUTLINES[self.letter][self.state].bottom

    def moved(self, dx: int, dy: int) -> "Piece":
        return Piece(self.letter, self.state, self.x + dx, self.y + dy)


@cache
def picture_of_piece(letter: str) -> list[str]:
    """As it spawns, top first."""
    return [row.replace("#", letter) for row in _BOXES[letter] if "#" in row]


def spawn(letter: str) -> Piece:
    """The piece as it appears: centred, rounding left, with its lowest cells just above the visible well."""
    return Piece(letter, 0, (WIDTH - len(_BOXES[letter])) // 2, VISIBLE_ROWS - OUTLINES[letter][0].bottom)
