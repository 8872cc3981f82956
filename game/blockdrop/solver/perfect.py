"""A way to a perfect clear, and the chance of one."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from blockdrop.base.checks import check_whole
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage, step
from blockdrop.core.board import Board
from blockdrop.core.pieces import WIDTH, Piece
from blockdrop.core.reach import ROWS_BELOW, Mobility
from blockdrop.solver.gaps import Gaps, without_full_rows
from blockdrop.solver.patterns import Pattern
from blockdrop.solver.search import Search
from blockdrop.text import _

USUAL_ROWS = 4
MOST_ROWS = 16  # which leaves a new piece room to turn above them
MOST_QUEUES = 5_000_000  # `*p7,*p4`, every start of a game, has 4,233,600

_QUEUES_AT_ONCE = 5040  # a bag's worth; wider sets make every step slower


class Chance(NamedTuple):
    total: int
    failed: list[str]

    @property
    def solved(self) -> int:
        return self.total - len(self.failed)


def gaps_of(board: Board, rows: int) -> Gaps:
    """Raises a PlayerError unless whole pieces could fill the lowest so many rows."""
    check_whole("rows", rows, 1, MOST_ROWS)
    if board.height > rows:
        raise PlayerError(
            _("The stack is {height} rows high, above the {rows} to clear.", height=board.height, rows=rows)
        )
    gaps = ROWS_BELOW[rows] ^ board.bits
    if gaps.bit_count() % 4:
        raise PlayerError(
            _(
                "The rows to clear have {cells} empty cells, and pieces fill four each.",
                cells=gaps.bit_count(),
            )
        )
    return without_full_rows(gaps)


def heights(board: Board, most_pieces: int) -> list[int]:
    """Each number of rows that so many pieces or fewer would fill exactly, the lowest first."""
    empty_cells = {
        rows: rows * WIDTH - board.bits.bit_count() for rows in range(max(board.height, 1), MOST_ROWS + 1)
    }
    return [rows for rows, cells in empty_cells.items() if cells % 4 == 0 and 0 < cells <= 4 * most_pieces]


def perfect_clear(
    board: Board, pieces: str, mobility: Mobility, may_start: Callable[[Piece], bool] | None = None
) -> Job[list[Piece] | None]:
    """A way to empty a board that has no full row, in the fewest of these pieces; None if there is none.

    Either of the first two can be played first, so a held piece goes at the front.
    """
    search, tried = Search(mobility), heights(board, len(pieces))
    for done, rows in enumerate(tried):
        if way := (
            yield from step(search.solution(gaps_of(board, rows), pieces, may_start), done, len(tried))
        ):
            return way
    return None


def queues_to_try(gaps: Gaps, pattern: Pattern, has_hold: bool = True) -> Pattern:
    """Cut to the pieces that matter: those that fill the gaps, and one to hold. Raises a PlayerError."""
    needed = gaps.bit_count() // 4
    if pattern.length < needed:
        raise PlayerError(
            _(
                "This perfect clear takes {needed} pieces, and the pattern gives {given}.",
                needed=needed,
                given=pattern.length,
            )
        )
    cut = pattern.cut_to(needed + has_hold)
    if cut.size > MOST_QUEUES:
        raise PlayerError(
            _("The pattern has {count} queues. The most is {most}.", count=cut.size, most=MOST_QUEUES)
        )
    return cut


def chance(
    gaps: Gaps, pattern: Pattern, mobility: Mobility, may_start: Callable[[Piece], bool] | None = None
) -> Job[Chance]:
    """Over a pattern from `queues_to_try`, with hold starting empty."""
    search, queues, size = Search(mobility), pattern.queues(), pattern.size
    total, failed = 0, []
    while some := list(islice(queues, _QUEUES_AT_ONCE)):
        span = total / size, (total + len(some)) / size
        solvable = yield from stage(search.solvable(gaps, some, may_start), *span)
        failed += [queue for queue, is_solvable in zip(some, solvable, strict=True) if not is_solvable]
        total += len(some)
    return Chance(total, failed)
