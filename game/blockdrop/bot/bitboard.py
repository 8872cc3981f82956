"""Patterns on a board, found for every cell at once, in integers laid out like `Board.bits`.

`core/reach.py` shows the layout and the key to the pictures. `covered` is the `shadow` of the board.
"""

from blockdrop.core.pieces import WIDTH
from blockdrop.core.reach import COLUMNS, ROWS_BELOW

LEFT_WALL, RIGHT_WALL = COLUMNS[0], COLUMNS[-1]
WALLS = LEFT_WALL | RIGHT_WALL
MIDDLE = sum(COLUMNS[3:7])  # where a piece spawns
NOT_RIGHT = ROWS_BELOW[-1] ^ RIGHT_WALL
_INNER = NOT_RIGHT ^ LEFT_WALL
_T_POINTING_DOWN = 0b111 << WIDTH | 0b010


def full_rows(bits: int) -> int:
    """The rightmost cell of each full row."""
    # Adding one at a row's left end carries into its last column only if every cell on the way is filled.
    # The row is full if the last column has a block too.
    #     XXX.           ...o                 ....
    #     X.XX  board    ....  carried        ....  full
    #     XXXX           ...o                 ...o
    return (bits & NOT_RIGHT) + LEFT_WALL & bits & RIGHT_WALL


def rows_with_any(cells: int) -> int:
    """The rightmost cell of each row that has any of these cells."""
    # Adding ones to all but the last column carries into it from any cell.
    #     o.o.           ...o
    #     ....  cells    ....  one bit a row
    #     ...o           ...o
    return ((cells & NOT_RIGHT) + NOT_RIGHT | cells) & RIGHT_WALL


def above(cells: int) -> int:
    """The eight cells over each of these."""
    # Each shift copies everything up twice as far as the last.
    #     ....      .o..
    #     ....  ->  .o..
    #     .o..      ....
    cells <<= WIDTH
    cells |= cells << WIDTH
    cells |= cells << 2 * WIDTH
    return cells | cells << 4 * WIDTH


def without_rows(bits: int, rows: int) -> int:
    """The board with these rows cleared. `rows` is a result of `full_rows`."""
    # From the highest full row down: what is above it moves down a row, and is joined to what is below it.
    #     X...      ....
    #     XXXX  ->  X...
    #     XX.X      XX.X
    while rows:
        top = rows.bit_length()
        bits = bits >> top << top - WIDTH | bits & ROWS_BELOW[top // WIDTH - 1]
        rows ^= 1 << top - 1
    return bits


def open_holes(holes: int, covered: int) -> int:
    """Those of these holes that have a cell beside them that can be reached from above."""
    #     XX..             XX..
    #     oX..  closed     Xo..  open
    #     XXX.             XXX.
    sky = ~covered
    return holes & ((sky & NOT_RIGHT) << 1 | sky >> 1 & NOT_RIGHT)


def t_slot(bits: int, covered: int) -> int:
    """The cells of the lowest T that could turn in under an overhang, pointing down; 0 if there is none."""
    overhung = covered ^ bits
    if not overhung:
        return 0
    sky = ~covered
    # A centre (c) is above a notch (n) that is open to the sky and has a block on both sides. One of the T's
    # arms (a) must be right under a block, and the other (s) open to the sky.
    #     X..        ..X
    #     acs   or   sca
    #     XnX        XnX
    centres = (sky & bits << 1 & bits >> 1 & _INNER) << WIDTH
    centres &= overhung << 1 & bits >> WIDTH - 1 & sky >> 1 | overhung >> 1 & bits >> WIDTH + 1 & sky << 1
    # `centres & -centres` is the lowest centre. Multiplying by that one bit moves the T's bottom-left cell to
    # it, and the shift, a row down and a column left, puts the T's centre there instead.
    #     ....      .ooo      ....
    #     .c..  ->  ..o.  ->  ooo.
    #     ....      ....      .o..
    return centres and _T_POINTING_DOWN * (centres & -centres) >> WIDTH + 1


def notch(bits: int, covered: int) -> int:
    """As `t_slot`, but for a T with both arms open to the sky: a slot that has no overhang yet."""
    sky = ~covered
    centres = (sky & bits << 1 & bits >> 1 & _INNER) << WIDTH & sky << 1 & sky >> 1
    return centres and _T_POINTING_DOWN * (centres & -centres) >> WIDTH + 1


def notch_arms(bits: int, covered: int) -> int:
    """The cells where a T's arms would be, for every notch. An overhang above one may make a slot."""
    centres = (~covered & bits << 1 & bits >> 1 & _INNER) << WIDTH
    return centres << 1 | centres >> 1


def quad_column(covered: int) -> tuple[int, int]:
    """The (row, column) of the lowest cell that is open to the sky. That column is kept open for a Quad."""
    # Adding one carries through the filled cells from the bottom left, and stops in the first empty one.
    #     X...               X...                 ....
    #     XX.X  covered      ..XX  plus one       ..o.  newly set
    #     XXXX               ....                 ....
    return divmod((~covered & covered + 1).bit_length() - 1, WIDTH)


def ready_rows(bits: int, row: int, column: int) -> int:
    """How many of the four rows from that cell up are full but for its column."""
    # Fill the column, keep four rows, and count the full ones.
    #     X...      X..o
    #     XXX.  ->  XXXo  full
    #     XXX.      XXXo  full
    return full_rows((bits | COLUMNS[column]) >> row * WIDTH & ROWS_BELOW[4]).bit_count()
