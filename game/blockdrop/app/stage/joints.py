"""Which piece each block of a stack came from, for the style that draws a piece as one shape.

A board knows only letters, so this follows the locks. In a stack that it has not seen built, such as that
of a resumed game or of a replay after a seek, neighbours with the same letter count as one piece.
"""

from blockdrop.core.board import EMPTY
from blockdrop.core.pieces import WIDTH
from blockdrop.play.events import Locked

Rows = tuple[str, ...]  # from the floor up

_UNKNOWN = " " * WIDTH
_NAMES = [chr(code) for code in range(ord("#"), ord("~"))]
_MOST_STACKS = 64  # enough for two wells, and for a long way back by Undo


class Joints:
    def __init__(self) -> None:
        self._known: dict[Rows, Rows] = {}

    def of(self, rows: Rows) -> Rows:
        """`rows`, with a piece's name for each block. Garbage may have risen under a known stack."""
        for risen in range(len(rows)):
            if known := self._known.get(rows[risen:]):
                return (_UNKNOWN,) * risen + known
        return (_UNKNOWN,) * len(rows)

    def note(self, lock: Locked) -> None:
        piece = lock.piece
        rows = lock.board.painted(piece.cells, piece.letter).rows
        names = [*self.of(lock.board.rows), *[_UNKNOWN] * (len(rows) - lock.board.height)]
        in_use = "".join(names)
        name = next((each for each in _NAMES if each not in in_use), _NAMES[0])
        for x, y in piece.cells:
            names[y] = names[y][:x] + name + names[y][x + 1 :]
        if lock.full_rows:
            self._keep(with_gaps(rows), tuple(names))
        kept = [y for y, row in enumerate(rows) if EMPTY in row]
        self._keep(tuple([rows[y] for y in kept]), tuple([names[y] for y in kept]))

    def _keep(self, rows: Rows, names: Rows) -> None:
        self._known.pop(rows, None)
        self._known[rows] = names
        if len(self._known) > _MOST_STACKS:
            del self._known[next(iter(self._known))]


def with_gaps(rows: Rows) -> Rows:
    """The stack with its full rows emptied, before the rows above them have fallen."""
    return tuple([row if EMPTY in row else EMPTY * WIDTH for row in rows])
