"""How good a board is. This is the inner loop, so every feature is a few operations on the whole board.

`core/reach.py` shows how the bits are laid out, and the key to the pictures.
"""

from collections.abc import Callable

from blockdrop.bot.shapes import (
    LEFT_WALL,
    NOT_RIGHT,
    RIGHT_WALL,
    above,
    full_rows,
    ready_rows,
    rows_with_any,
    t_slot,
    well,
    without_rows,
)
from blockdrop.bot.weights import Weights
from blockdrop.core.pieces import WIDTH
from blockdrop.core.reach import COLUMNS, ROWS_BELOW, shadow

SAFE_HEIGHT = 9

_WALLS = LEFT_WALL | RIGHT_WALL


def evaluator(w: Weights, *, spins: bool) -> Callable[[int, int], int]:
    """A function of a board's bits and the garbage rows waiting."""
    slots = (w.slot_0, w.slot_1, w.slot_2)
    seeks_slots = spins and any(slots)

    def evaluate(bits: int, incoming: int) -> int:
        covered = shadow(bits)
        height = (bits.bit_length() + WIDTH - 1) // WIDTH
        excess = height + incoming - SAFE_HEIGHT
        value = w.danger * excess * excess if excess > 0 else 0

        # A slot is judged by the board that its T would leave, so its overhang is not taken for a hole.
        if seeks_slots and (slot := t_slot(bits, covered)):
            rows = full_rows(bits | slot)
            value += slots[rows.bit_count()]
            bits = without_rows(bits | slot, rows)
            covered = shadow(bits)
            height -= rows.bit_count()

        # A hole is an empty cell under a block. It is open if a cell beside it can be reached from above.
        #     XX..             XX..
        #     oX..  closed     Xo..  open
        #     XXX.             XXX.
        if holes := covered ^ bits:
            sky = ~covered
            beside_sky = (sky & NOT_RIGHT) << 1 | sky >> 1 & NOT_RIGHT
            # Top cover: shifting the highest hole (h) to bit 0 puts the blocks above it in the first column.
            #     ..X.      o...
            #     .XX.  ->  o...
            #     XXhX      h...
            value += (
                w.hole * holes.bit_count()
                + w.hole_row * rows_with_any(holes).bit_count()
                + w.open_hole * (holes & beside_sky).bit_count()
                + w.cover * (above(holes) & bits).bit_count()
                + w.top_cover * (bits >> holes.bit_length() - 1 & LEFT_WALL).bit_count()
            )

        row, column = well(covered)
        if ready := ready_rows(bits, row, column):
            value += ready * (w.ready_row if 0 < column < WIDTH - 1 else w.ready_row + w.side_well)

        # A cell is flanked if it has a covered cell or a wall on both sides. Those in the well's column (w)
        # count as surface, so that the well costs nothing. Empty ones in other columns (s) are shafts.
        #     X....
        #     XsXwX
        #     XXXwX
        flanked = (covered << 1 | LEFT_WALL) & (covered >> 1 | RIGHT_WALL)
        surface = covered | flanked & COLUMNS[column]
        # A row XORed with itself, shifted by a column, has a bit wherever a cell differs from the next.
        #     X...               o...
        #     X...  surface      o...  steps
        #     XXX.               ..o.
        steps = (surface ^ surface >> 1) & NOT_RIGHT
        shafts = flanked & ~surface
        # Edges (|) are found as steps are, but on the board itself. An empty cell at a wall adds one.
        #     |.|X|. .|
        #      X X|.|X
        #      X X X|.|
        edges = ((bits ^ bits >> 1) & NOT_RIGHT).bit_count() + (
            ROWS_BELOW[height] & _WALLS & ~bits
        ).bit_count()
        # A set ANDed with itself, shifted down, keeps what is tall: a cliff is a step right under another,
        # and a shaft counts only where it is still a shaft two rows up.
        #     o...             ....               ....
        #     o.o.  the set    o...  as cliffs    ....  as shafts
        #     o.o.             o.o.               o...
        return (
            value
            + w.height * height
            + w.edge * edges
            + w.step * steps.bit_count()
            + w.cliff * (steps & steps >> WIDTH).bit_count()
            + w.shaft * (shafts & shafts >> 2 * WIDTH).bit_count()
        )

    return evaluate
