"""A fumen page, and the field that it hands on to the next one.

Inside this package a field is one string of 240 cells in reading order: 23 rows, then the garbage row.
"""

from typing import NamedTuple

from blockdrop.base.checks import refuse
from blockdrop.core.board import EMPTY_ROW
from blockdrop.core.pieces import WIDTH, Cells
from blockdrop.fumen.faults import PageError, stack_too_high

HEIGHT = 23
BOARD_CELLS = WIDTH * HEIGHT
FIELD_CELLS = BOARD_CELLS + WIDTH
CELL_KINDS = ".ILOZTJSX"  # in the order that the format numbers them
EMPTY_FIELD = "." * FIELD_CELLS


class Piece(NamedTuple):
    letter: str
    cells: Cells  # four (x, y), from the left and from the floor; sorted when decoded


class Page(NamedTuple):
    board: list[str]  # rows as in Game, top first, before the piece is placed
    comment: str = ""
    piece: Piece | None = None
    garbage: str = EMPTY_ROW  # the row that waits under the floor
    lock: bool = True  # on turning the page, place the piece, clear full rows, then rise and mirror
    rise: bool = False
    mirror: bool = False
    colorize: bool = True  # the usual piece colours; the first page decides for all


def field_of(page: Page) -> str:
    """The page's board and garbage row as a field. Refuses rows that a fumen can't hold."""
    if not isinstance(page.board, list | tuple):
        raise ValueError("the board must be a list of rows")
    for row in (*page.board, page.garbage):
        if not isinstance(row, str) or len(row) != WIDTH or row.strip(CELL_KINDS):
            raise refuse("a row", f"{WIDTH} characters out of {CELL_KINDS!r}", row)
    cells = "".join(page.board).lstrip(".")
    if len(cells) > BOARD_CELLS:
        raise PageError(stack_too_high(HEIGHT))
    return cells.rjust(BOARD_CELLS, ".") + page.garbage


def board_of(field: str) -> list[str]:
    """The field's rows, top first, without the empty ones above the stack or the garbage row."""
    top = (FIELD_CELLS - len(field.lstrip("."))) // WIDTH
    return [field[y * WIDTH : (y + 1) * WIDTH] for y in range(top, HEIGHT)]


def board_with_piece(page: Page) -> list[str]:
    """The page's rows once its piece has locked, if it does. Full rows are still there."""
    return board_of(_with_piece(field_of(page), page)) if page.lock else page.board


def _with_piece(field: str, page: Page) -> str:
    if page.piece:
        letter, cells = page.piece
        for x, y in cells:
            index = (HEIGHT - 1 - y) * WIDTH + x
            field = field[:index] + letter + field[index + 1 :]
    return field


def field_after(field: str, page: Page) -> str:
    """The field once the page is turned. The next page stores only how it differs from this field."""
    if not page.lock:
        return field
    rows = [row for row in board_of(_with_piece(field, page)) if "." in row]
    garbage = field[BOARD_CELLS:]
    if page.rise:
        rows, garbage = [*rows, garbage][-HEIGHT:], EMPTY_ROW
    if page.mirror:
        rows = [row[::-1] for row in rows]
    return "".join(rows).rjust(BOARD_CELLS, ".") + garbage
