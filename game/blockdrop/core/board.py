"""The locked cells, as an immutable value.

A board holds the same cells twice: as rows of letters, for drawing and text, and as one integer with bit
`y * 10 + x` set, for collisions. Its top row is never empty.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from blockdrop.core.pieces import HEIGHT, LETTERS, OUTLINES, WIDTH, Cell, Cells, Piece

EMPTY = "."
GARBAGE = "X"
EMPTY_ROW = EMPTY * WIDTH

MIRRORED = str.maketrans("JLSZ", "LJZS")

_AS_BINARY = str.maketrans({EMPTY: "0"} | dict.fromkeys(LETTERS + GARBAGE, "1"))


def mirrored(rows: Iterable[str]) -> tuple[str, ...]:
    """The rows flipped left to right, so that J and L swap letters, as do S and Z."""
    return tuple([row[::-1].translate(MIRRORED) for row in rows])


def cells_between(start: Cell, end: Cell) -> Cells:
    """The cells of the well on a straight line, with both ends."""
    (x0, y0), (x1, y1) = start, end
    steps = max(abs(x1 - x0), abs(y1 - y0), 1)
    cells = [(x0 + round((x1 - x0) * n / steps), y0 + round((y1 - y0) * n / steps)) for n in range(steps + 1)]
    return tuple([(x, y) for x, y in cells if 0 <= x < WIDTH and 0 <= y < HEIGHT])


class Board(NamedTuple):
    rows: tuple[str, ...] = ()  # from the floor up
    bits: int = 0

    @staticmethod
    def of_rows(floor_up: Iterable[str]) -> "Board":
        rows = list(floor_up)
        while rows and rows[-1] == EMPTY_ROW:
            rows.pop()
        return Board(tuple(rows), int("".join(rows)[::-1].translate(_AS_BINARY) or "0", 2))

    @staticmethod
    def of_picture(top_first: Sequence[str]) -> "Board":
        return Board.of_rows(reversed(top_first))

    def picture(self) -> list[str]:
        """The rows, top first."""
        return list(reversed(self.rows))

    @property
    def height(self) -> int:
        return len(self.rows)

    def is_filled(self, x: int, y: int) -> bool:
        """Walls and the floor count as filled."""
        return not 0 <= x < WIDTH or y < 0 or bool(self.bits >> y * WIDTH + x & 1)

    def fits(self, piece: Piece) -> bool:
        letter, state, x, y = piece
        left, right, bottom, top, bits = OUTLINES[letter][state]
        if x + left < 0 or x + right >= WIDTH or y + bottom < 0 or y + top >= HEIGHT:
            return False
        return not self.bits >> (y + bottom) * WIDTH + x + left & bits

    def entering(self, piece: Piece) -> Piece | None:
        """Where a new piece starts: one row lower if it fits there. None if its spawn is blocked."""
        if not self.fits(piece):
            return None
        return lower if self.fits(lower := piece.moved(0, -1)) else piece

    def lifted(self, piece: Piece) -> Piece | None:
        """The nearest place straight above where the piece fits."""
        return next(filter(self.fits, (piece.moved(0, rows) for rows in range(1, HEIGHT))), None)

    def dropped(self, piece: Piece) -> Piece:
        """Where the piece comes to rest, falling straight down."""
        letter, state, x, y = piece
        left, _, bottom, _, bits = OUTLINES[letter][state]
        under = self.bits >> x + left
        row = min(y + bottom, len(self.rows))
        while row > 0 and not under >> (row - 1) * WIDTH & bits:
            row -= 1
        return Piece(letter, state, x, row - bottom)

    def painted(self, cells: Cells, mark: str) -> "Board":
        rows, painted = list(self.rows), 0
        for x, y in cells:
            if y >= len(rows):
                rows += [EMPTY_ROW] * (y + 1 - len(rows))
            rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
            painted |= 1 << y * WIDTH + x
        return Board.of_rows(rows) if mark == EMPTY else Board(tuple(rows), self.bits | painted)

    def full_rows(self) -> tuple[int, ...]:
        return tuple([y for y, row in enumerate(self.rows) if EMPTY not in row])

    def cleared(self) -> "Board":
        return Board.of_rows([row for row in self.rows if EMPTY in row])

    def after(self, piece: Piece) -> "Board":
        """The board after the piece has locked and any full rows have been cleared."""
        return self.painted(piece.cells, piece.letter).cleared()

    def raised(self, holes: Sequence[int]) -> "Board":
        """The board with a garbage row pushed in from below for each hole. It may exceed HEIGHT."""
        garbage = [GARBAGE * hole + EMPTY + GARBAGE * (WIDTH - 1 - hole) for hole in reversed(holes)]
        return Board.of_rows([*garbage, *self.rows])
