"""The public `solve` function. It imports the solver late, so that the page starts without it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from blockdrop.base.checks import check_choice, check_whole, refuse
from blockdrop.base.errors import PlayerError, public
from blockdrop.base.jobs import Job, T, finish
from blockdrop.core.board import Board
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.setup import check_rows

if TYPE_CHECKING:
    from blockdrop.core.pieces import Piece
    from blockdrop.fumen.comments import Options

_ALWAYS_ENDS = 11  # pieces; with more, proving that one queue fails can take years
_MOST_BOARDS, _BOARDS_A_QUEUE = 200_000, 200

# solution-finder's words for the options that the solver follows.
_NO_HOLD = ("avoid", "no", "false", "n", "f")
_FOLLOWED = {
    "hold": ("use", *_NO_HOLD, "yes", "true", "y", "t"),
    "drop": ("softdrop", "soft"),
    "kicks": ("srs", "default"),
}


class Solved(NamedTuple):
    solved: int
    total: int
    failed: list[str]
    solution: str | None  # a fumen, if the pattern is one queue and that can be solved


@public
def solve(
    board: str | Sequence[str],
    pattern: str | None = None,
    rows: int | None = None,
    rules: str = "guideline",
    page: int = 1,
) -> Solved:
    """How many queues of a pattern can clear the lowest rows of a board: a fumen, or a list of rows."""
    return finish(solving(board, pattern, rows, rules, page))


def solving(
    board: str | Sequence[str], pattern: str | None, rows: int | None, rules: str, page: int = 1
) -> Job[Solved]:
    from blockdrop.core.reach import Mobility
    from blockdrop.solver.patterns import read_pattern
    from blockdrop.solver.search import Search, chance, queues_to_try

    check_choice("rules", rules, RULE_SETS)
    if not isinstance(pattern, str | None):
        raise refuse("pattern", "text", pattern)
    start, options = _read_board(board, page)
    if pattern is None and not options.pattern:
        raise ValueError("There is no pattern: give one, or a fumen whose comment has one.")
    has_hold = _allows_hold(options)
    mobility = Mobility(RULE_SETS[rules]._replace(has_hold=has_hold))
    gaps = _gaps(start, rows, options)
    queues = queues_to_try(gaps, read_pattern(options.pattern if pattern is None else pattern), has_hold)
    if queues.size > 1:
        found = yield from _limited(chance(gaps, queues, mobility), gaps, queues.size)
        return Solved(found.solved, found.total, found.failed, None)
    queue = next(queues.queues())
    way = yield from _limited(Search(mobility).solution(gaps, queue), gaps, 1)
    return Solved(0, 1, [queue], None) if way is None else Solved(1, 1, [], _fumen(start, queue, way))


def _limited(search: Job[T], gaps: int, queues: int) -> Job[T]:
    """Gives up on a large search after too many boards. The search yields once for each board."""
    pieces, most = gaps.bit_count() // 4, _MOST_BOARDS + _BOARDS_A_QUEUE * queues
    if pieces <= _ALWAYS_ENDS:
        return (yield from search)
    try:
        for _board in range(most):
            yield next(search)
    except StopIteration as stop:
        found: T = stop.value
        return found
    raise ValueError(
        f"No answer after {most:,} boards, the limit for {pieces} pieces. Try fewer rows or pieces."
    )


def _read_board(given: object, page: int) -> "tuple[Board, Options]":
    from blockdrop.fumen import decode
    from blockdrop.fumen.comments import Options, options_of
    from blockdrop.fumen.page import board_with_piece

    if isinstance(given, str):
        pages = decode(given)
        check_whole("page", page, 1, len(pages))
        return Board.of_picture(board_with_piece(pages[page - 1])), options_of(pages[page - 1])
    if not isinstance(given, list | tuple):
        raise refuse("board", "a fumen or a list of rows", given)
    check_rows(tuple(given))
    check_whole("page", page, 1, 1)
    return Board.of_picture(given), Options()


def _allows_hold(options: "Options") -> bool:
    """Whether the comment allows hold. Refuses one that asks for drops or kicks that the solver lacks."""
    for name, allowed in _FOLLOWED.items():
        if (value := getattr(options, name)) not in allowed:
            raise refuse(f"--{name} in the fumen's comment", " or ".join(allowed[:2]), value)
    return options.hold not in _NO_HOLD


def _gaps(board: Board, rows: int | None, options: "Options") -> int:
    from blockdrop.solver.search import USUAL_ROWS, gaps_of

    if rows is not None or options.rows is None:
        return gaps_of(board, USUAL_ROWS if rows is None else rows)
    try:
        return gaps_of(board, options.rows)
    except PlayerError as error:
        raise ValueError(f"The fumen's comment sets rows to {options.rows}. {error}") from None


def _fumen(start: Board, queue: str, way: "list[Piece]") -> str:
    """The solution as a fumen: a page for each piece, with the hold and the queue in a quiz comment."""
    from blockdrop import fumen
    from blockdrop.fumen.comments import comment_after

    board, comment, pages = start.cleared(), fumen.quiz_comment(None, queue), []
    for piece in way:
        pages.append(fumen.Page(board.picture(), comment, fumen.Piece(piece.letter, piece.cells)))
        board, comment = board.after(piece), comment_after(comment, piece.letter)
    return fumen.encode(pages or [fumen.Page([])])
