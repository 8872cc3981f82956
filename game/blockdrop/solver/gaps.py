"""The cells left to fill for a perfect clear: where a piece fits in them, and whether they can be tiled.

The gaps are the empty cells of the rows to clear, as an integer laid out like `Board.bits`. A full row is
taken out at once, so the integer alone says how many rows are left, and 0 is a perfect clear.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from blockdrop.core.pieces import LETTERS, OUTLINES, WIDTH, Piece, spawn
from blockdrop.core.reach import COLUMNS, ROWS_BELOW, Mobility, Positions, Reach, fitting, piece_at, shadow

Gaps = int

_ROW = ROWS_BELOW[1]
_FIRST_COLUMN, _LAST_COLUMN = COLUMNS[0], COLUMNS[-1]
_BUT_THE_LAST_COLUMN = _LAST_COLUMN - _FIRST_COLUMN
_LEFT_OF = [sum(COLUMNS[:x]) for x in range(WIDTH)]
# The states that cover different cells, as `Reach.resting` numbers them.
_STATES = {letter: range({"O": 1, "I": 2, "S": 2, "Z": 2}.get(letter, 4)) for letter in LETTERS}

Supply = int  # how many of each piece there are, in a byte for each

ONE = {letter: 1 << 8 * index for index, letter in enumerate(LETTERS)}

# Beyond these limits nearly any gaps can be tiled, and checking costs more than it saves.
_MOST_PIECES = 7
_MOST_ROWS = 8


class Fit(NamedTuple):
    """A place where a piece would rest. One that is under a roof may be out of reach."""

    untidiness: int  # the least is tried first
    left: Gaps
    state: int
    position: Positions
    is_roofed: bool

    def piece(self, letter: str) -> Piece:
        return piece_at(letter, self.state, self.position)


def rows_of(gaps: Gaps) -> int:
    return (gaps.bit_length() + WIDTH - 1) // WIDTH


def without_full_rows(gaps: Gaps) -> Gaps:
    kept = shift = 0
    while gaps:
        if row := gaps & _ROW:
            kept |= row << shift
            shift += WIDTH
        gaps >>= WIDTH
    return kept


def _divides_into_pieces(gaps: Gaps) -> bool:
    """Whether each side of every wall has room for a whole number of pieces."""
    # No piece can cross between two columns unless some row is open on both sides, whichever rows go first.
    #     X..X....      A wall runs down the left of the fourth column, and another down its right.
    #     ..X.X...      The four gaps on the left could be a piece, but the lone one can't.
    crossings = shadow(gaps & gaps >> 1)
    walls = ~crossings & shadow(gaps) & _ROW >> 1
    while walls:
        x = walls.bit_length()
        if (gaps & _LEFT_OF[x]).bit_count() % 4:
            return False
        walls ^= 1 << x - 1
    return True


def fits(gaps: Gaps, letter: str) -> list[Fit]:
    """Every resting place within the gaps that leaves them divisible, the tidiest first."""
    rows = rows_of(gaps)
    blocks = ROWS_BELOW[rows] ^ gaps
    covered, firsts = shadow(blocks), _FIRST_COLUMN & ROWS_BELOW[rows]
    free, found = fitting(~gaps, letter, ROWS_BELOW[rows]), []
    for state in _STATES[letter]:
        shape, resting = OUTLINES[letter][state].bits, free[state] & ~(free[state] << WIDTH)
        while resting:
            position = resting & -resting
            resting ^= position
            left = gaps ^ (cells := shape * position)
            # Adding nine ones to a row's first nine cells carries into the tenth if any of them is a gap.
            open_rows = ((left & _BUT_THE_LAST_COLUMN) + _BUT_THE_LAST_COLUMN | left) >> WIDTH - 1
            if open_rows & firsts != firsts:
                left = without_full_rows(left)
            if _divides_into_pieces(left):
                found.append(Fit(_untidiness(left), left, state, position, bool(cells & covered)))
    return sorted(found)


def _untidiness(gaps: Gaps) -> int:
    """Gaps that touch many others are the easiest to fill, and those under a block are the hardest."""
    roofed = gaps & ~(gaps >> WIDTH) & ROWS_BELOW[max(rows_of(gaps) - 1, 0)]
    joins = (gaps & gaps >> 1 & _BUT_THE_LAST_COLUMN).bit_count() + (gaps & gaps >> WIDTH).bit_count()
    return 2 * roofed.bit_count() - joins


def reachable(gaps: Gaps, letter: str, mobility: Mobility) -> list[Positions]:
    """Where a new piece can come to rest, by state. The rules must have no spins, which don't matter here."""
    blocks = ROWS_BELOW[rows_of(gaps)] ^ gaps
    return [positions for _state, positions, _spin in Reach(blocks, spawn(letter), mobility).resting()]


@cache
def _tiles(rows: int, corner: int) -> list[tuple[Supply, Supply, list[int]]]:
    """For each letter: its unit and mask in a `Supply`, and its tiles that start at the cell `corner`."""
    y, x = divmod(corner.bit_length() - 1, WIDTH)
    by_letter = []
    for letter, outlines in OUTLINES.items():
        tiles = set()
        for left, right, bottom, top, bits in outlines:
            slices = [bits >> row * WIDTH & ROWS_BELOW[1] for row in range(top - bottom + 1)]
            first = next(row for row, cells in enumerate(slices) if cells & 1)
            for spread in combinations(range(rows), len(slices)) if x + right - left < WIDTH else ():
                if spread[first] == y:
                    tiles.add(
                        sum([cells << row * WIDTH + x for cells, row in zip(slices, spread, strict=True)])
                    )
        by_letter.append((ONE[letter], 255 * ONE[letter], sorted(tiles)))
    return by_letter


class Tilings:
    """Whether gaps could be tiled by some pieces at all, in any order. Each answer is cached.

    Most boards that a search meets can't, and this shows it far sooner than playing every order would. A tile
    may skip rows, since those can be cleared before its piece comes:

        .SS.      .SS.
        SS..  or  XXXX
                  SS..
    """

    def __init__(self) -> None:
        self.known: dict[tuple[Gaps, Supply], bool] = {}

    def may_fill(self, gaps: Gaps, supply: Supply) -> bool:
        """False proves that the supply can't fill the gaps. True only means that it might."""
        rows = rows_of(gaps)
        return (
            not gaps
            or rows > _MOST_ROWS
            or gaps.bit_count() > 4 * _MOST_PIECES
            or self._fill(gaps, supply, rows, 0)
        )

    def _fill(self, gaps: Gaps, supply: Supply, rows: int, x: int) -> bool:
        """Always covers the leftmost, lowest gap next, so that each tiling is tried in only one order."""
        key = gaps, supply
        if (answer := self.known.get(key)) is not None:
            return answer
        while not (column := gaps & COLUMNS[x]):
            x += 1
        for one, byte, tiles in _tiles(rows, column & -column):
            if supply & byte:
                for tile in tiles:
                    if tile & gaps == tile and (
                        tile == gaps or self._fill(gaps ^ tile, supply - one, rows, x)
                    ):
                        self.known[key] = True
                        return True
        self.known[key] = False
        return False
