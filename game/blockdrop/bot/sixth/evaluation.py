"""How good a board is in a fight. bot/evaluation.py has pictures of the bit tricks that the two share."""

from blockdrop.bot.shapes import (
    LEFT_WALL,
    NOT_RIGHT,
    RIGHT_WALL,
    above,
    full_rows,
    notch,
    ready_rows,
    rows_with_any,
    t_slot,
    well,
    without_rows,
)
from blockdrop.bot.sixth.weights import FIGHT as W
from blockdrop.core.pieces import WIDTH
from blockdrop.core.reach import COLUMNS, ROWS_BELOW, shadow

MIDDLE = sum(COLUMNS[3:7])
SAFE_HEIGHT = 9
_SAFE_MEAN_HEIGHT = 6
_UNPRESSED_HEIGHT = 7
_PIECES_BETWEEN_TS = 7
_WALLS = LEFT_WALL | RIGHT_WALL

# The square of the rows above a limit. A list is faster than `max`, and an index below 0 finds a 0.
EXCESS_SQUARED = [rows * rows for rows in range(100)] + [0] * SAFE_HEIGHT


def evaluate(bits: int, lift: int, t_wait: int) -> int:
    """`lift` is the garbage that will be under it, and `t_wait` the pieces until a T can be played."""
    covered = shadow(bits)
    height = (bits.bit_length() + WIDTH - 1) // WIDTH
    middle = ((bits & MIDDLE).bit_length() + WIDTH - 1) // WIDTH
    pressure = max(0, height + lift - _UNPRESSED_HEIGHT)
    value = (
        W.danger * EXCESS_SQUARED[height + lift - SAFE_HEIGHT]
        + W.middle_danger * EXCESS_SQUARED[middle + lift - SAFE_HEIGHT]
        + W.bulk * EXCESS_SQUARED[covered.bit_count() // WIDTH + lift - _SAFE_MEAN_HEIGHT]
    )

    # A slot is judged by the board that its T would leave, where a Double may have uncovered another.
    for wait in (t_wait, _PIECES_BETWEEN_TS):
        if not (slot := t_slot(bits, covered)):
            break
        rows = full_rows(bits | slot)
        cleared = rows.bit_count()
        value += W.slot[cleared] + W.slot_wait * wait
        bits = without_rows(bits | slot, rows)
        covered, height = shadow(bits), height - cleared
        if cleared < 2:
            break

    if covered != bits:
        value += _holes(bits, covered, pressure)
    return value + _surface(bits, covered, height)


def _holes(bits: int, covered: int, pressure: int) -> int:
    holes, sky = covered ^ bits, ~covered
    cover, tall = above(holes) & bits, holes & holes >> WIDTH
    return (
        W.hole * holes.bit_count()
        + W.hole_row * rows_with_any(holes).bit_count()
        + W.open_hole * (holes & ((sky & NOT_RIGHT) << 1 | sky >> 1 & NOT_RIGHT)).bit_count()
        + (W.ceiling + W.pressed_ceiling * pressure) * (holes & bits >> WIDTH).bit_count()
        + W.cover * cover.bit_count()
        + (W.cover_row + W.pressed_cover_row * pressure) * rows_with_any(cover).bit_count()
        + W.top_cover * (bits >> holes.bit_length() - 1 & LEFT_WALL).bit_count()
        + W.buried_quad * bool(tall & tall >> 2 * WIDTH)
    )


def _surface(bits: int, covered: int, height: int) -> int:
    value = W.height * height
    if (t := notch(bits, covered)) and full_rows(bits | t).bit_count() == 2:
        value += W.notch
    row, column = well(covered)
    if ready := ready_rows(bits, row, column):
        value += W.ready_row * ready + W.ready_quad * (ready == 4) + W.well[min(column, WIDTH - 1 - column)]
    flanked = (covered << 1 | LEFT_WALL) & (covered >> 1 | RIGHT_WALL)
    surface = covered | flanked & COLUMNS[column]
    steps, shafts = (surface ^ surface >> 1) & NOT_RIGHT, flanked & ~surface
    edges = ((bits ^ bits >> 1) & NOT_RIGHT).bit_count() + (ROWS_BELOW[height] & _WALLS & ~bits).bit_count()
    return (
        value
        + W.edge * edges
        + W.step * steps.bit_count()
        + W.cliff * (steps & steps >> WIDTH).bit_count()
        + W.dip * (shafts & shafts >> WIDTH).bit_count()
        + W.shaft * (shafts & shafts >> 2 * WIDTH).bit_count()
    )
