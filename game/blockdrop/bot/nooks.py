"""Nooks: places under an overhang where an S, Z, J or L could spin in and clear a row."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from blockdrop.bot.bitboard import full_rows
from blockdrop.core.pieces import OUTLINES, SYMMETRIC, WIDTH, spawn
from blockdrop.core.reach import COLUMNS, ROWS_BELOW, Mobility, Reach

_ROW = ROWS_BELOW[1]
_ANY_BLOCK = -1  # stands for a wall or the floor, as a board with a hole has some block
_ROWS_NEARBY = 5
_CACHED_WAYS_IN = 4096


class _Fit(NamedTuple):
    """A piece at one place. A block in the cells of a side keeps it from moving that way."""

    cells: int
    left: int
    right: int
    below: int
    above: int
    letter: str
    state: int
    x: int
    y: int
    nearby: int  # the cells that decide whether it can get in, counted from its own lowest row


def _fits_over(hole: int) -> Iterator[_Fit]:
    """Each way for a piece to cover the cell with this bit index, and one beside it."""
    hole_y, hole_x = divmod(hole, WIDTH)
    for letter in "SZJL":
        for state, outline in enumerate(OUTLINES[letter][: 2 if letter in SYMMETRIC else 4]):
            span = outline.right - outline.left + 1
            for y in range(max(0, hole_y - 2), hole_y + 1):
                for x in range(max(0, hole_x - span + 1), min(hole_x, WIDTH - span) + 1):
                    cells = outline.bits << y * WIDTH + x
                    if (cells & (cells << 1 | cells >> 1)) >> hole & 1:
                        left = cells >> 1 if x else _ANY_BLOCK
                        right = cells << 1 if x + span < WIDTH else _ANY_BLOCK
                        below = cells >> WIDTH if y else _ANY_BLOCK
                        nearby = sum(COLUMNS[max(0, x - 1) : x + span + 1]) & ROWS_BELOW[_ROWS_NEARBY]
                        yield _Fit(cells, left, right, below, cells << WIDTH, letter, state, x, y, nearby)


@cache
def _fits_by_row(hole: int) -> list[tuple[int, dict[int, list[_Fit]]]]:
    """For each row near a hole: its first bit's index, and the fits by the blocks with which they fill it."""
    rows: dict[int, dict[int, list[_Fit]]] = defaultdict(dict)
    for fit in _fits_over(hole):
        for start in range(fit.y * WIDTH, fit.cells.bit_length(), WIDTH):
            rows[start].setdefault(~fit.cells >> start & _ROW, []).append(fit)
    return list(rows.items())


class Nooks:
    def __init__(self, mobility: Mobility) -> None:
        self._mobility = mobility
        self._has_way_in = lru_cache(_CACHED_WAYS_IN)(self._find_way_in)

    def best(self, bits: int, holes: int) -> tuple[str, int] | None:
        """At the highest of these holes: the pieces that clear most rows, and the cells of the first."""
        if not holes:
            return None
        letters, best, most = "", 0, 0
        for start, fits in _fits_by_row(holes.bit_length() - 1):
            for fit in fits.get(bits >> start & _ROW, ()):
                cells, left, right, below, above, letter, state, x, y, nearby = fit
                if bits & cells or not (bits & left and bits & right and bits & below and bits & above):
                    continue
                rows = full_rows(bits | cells).bit_count()
                is_new = rows > most or (rows == most and letter not in letters)
                if is_new and self._has_way_in(bits >> y * WIDTH & nearby, letter, state, x):
                    letters, best = (letters + letter, best) if rows == most else (letter, cells)
                    most = rows
        return (letters, best) if best else None

    def _find_way_in(self, bits: int, letter: str, state: int, x: int) -> bool:
        places = Reach(bits, spawn(letter), self._mobility).resting()
        return any(each == state and positions >> x & 1 for each, positions, _ in places)
