"""Kick tables, and turning a piece by them.

A table maps (letter, state, turn) to the offsets tried, in order, with `y` up. A turn with no entry does
nothing: that is how O never turns, and how only some rule sets have a half turn.
"""

from typing import Generic, NamedTuple, TypeVar

from blockdrop.core.board import Board
from blockdrop.core.pieces import CLOCKWISE, COUNTERCLOCKWISE, HALF_TURN, Cells, Piece

KickTable = dict[tuple[str, int, int], Cells]

MAX_UPWARD_KICKS = 15  # for each piece; without a limit, kicks could keep it in the air for ever

_STATES = "0R2L"
_SMALL = "JLSTZ"


def _table(letters: str, further_tests: dict[str, Cells]) -> KickTable:
    table = {}
    for turns, offsets in further_tests.items():
        for turn in turns.split():
            start, end = (_STATES.index(name) for name in turn.split(">"))
            for letter in letters:
                table[letter, start, (end - start) % 4] = ((0, 0), *offsets)
    return table


def _plain() -> KickTable:
    table: KickTable = {}
    for turns, d in (("0>R R>2 2>L L>0", 1), ("0>L L>2 2>R R>0", -1)):
        near = ((d, 0), (-d, 0), (0, 1), (d, 1), (-d, 1))
        table |= _table(_SMALL, {turns: near}) | _table(
            "I", {turns: (*near, (2 * d, 0), (-2 * d, 0), (0, 2))}
        )
    return table


PLAIN = _plain()

SRS = _table(
    _SMALL,
    {
        "0>R 2>R": ((-1, 0), (-1, 1), (0, -2), (-1, -2)),
        "R>0 R>2": ((1, 0), (1, -1), (0, 2), (1, 2)),
        "0>L 2>L": ((1, 0), (1, 1), (0, -2), (1, -2)),
        "L>0 L>2": ((-1, 0), (-1, -1), (0, 2), (-1, 2)),
    },
) | _table(
    "I",
    {
        "0>R L>2": ((-2, 0), (1, 0), (-2, -1), (1, 2)),
        "R>0 2>L": ((2, 0), (-1, 0), (2, 1), (-1, -2)),
        "R>2 0>L": ((-1, 0), (2, 0), (-1, 2), (2, -1)),
        "2>R L>0": ((1, 0), (-2, 0), (1, -2), (-2, 1)),
    },
)

HALF_TURNS = _table(
    _SMALL,
    {
        "0>2": ((0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)),
        "2>0": ((0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)),
        "R>L": ((1, 0), (1, 2), (1, 1), (0, 2), (0, 1)),
        "L>R": ((-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)),
    },
) | _table("I", {"0>2 2>0 R>L L>R": ()})

# The I kicks alike to the left and to the right, and has a kick for its half turns.
LEAGUE = (
    SRS
    | HALF_TURNS
    | _table(
        "I",
        {
            "0>R": ((1, 0), (-2, 0), (-2, -1), (1, 2)),
            "0>L": ((-1, 0), (2, 0), (2, -1), (-1, 2)),
            "R>0": ((-1, 0), (2, 0), (-1, -2), (2, 1)),
            "L>0": ((1, 0), (-2, 0), (1, -2), (-2, 1)),
            "R>2": ((-1, 0), (2, 0), (-1, 2), (2, -1)),
            "L>2": ((1, 0), (-2, 0), (1, 2), (-2, -1)),
            "2>R": ((-2, 0), (1, 0), (-2, 1), (1, -2)),
            "2>L": ((2, 0), (-1, 0), (2, 1), (-1, -2)),
            "0>2": ((0, 1),),
            "2>0": ((0, -1),),
            "R>L": ((1, 0),),
            "L>R": ((-1, 0),),
        },
    )
)

TURNS = {"rotate_cw": CLOCKWISE, "rotate_ccw": COUNTERCLOCKWISE, "rotate_180": HALF_TURN}


class Kick(NamedTuple):
    piece: Piece
    turn: int
    offset: tuple[int, int]  # the one that fitted


def kick(board: Board, piece: Piece, turn: int, table: KickTable, *, may_rise: bool = True) -> Kick | None:
    """The first offset that fits, or None if the piece can't turn."""
    letter, state, x, y = piece
    for dx, dy in table.get((letter, state, turn), ()):
        turned = Piece(letter, (state + turn) % 4, x + dx, y + dy)
        if (may_rise or dy <= 0) and board.fits(turned):
            return Kick(turned, turn, (dx, dy))
    return None


Key = TypeVar("Key")
Value = TypeVar("Value")


class KickCache(Generic[Key, Value]):
    """A cache for each kick table. A table never changes, but a dict can't be hashed, so it is compared."""

    def __init__(self) -> None:
        self._by_table: list[tuple[KickTable, dict[Key, Value]]] = []

    def of(self, kicks: KickTable) -> dict[Key, Value]:
        """The cache for this table, which every equal table shares."""
        for table, entries in self._by_table:
            if table is kicks or table == kicks:
                return entries
        self._by_table.append((kicks, {}))
        return self._by_table[-1][1]
