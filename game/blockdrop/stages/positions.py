"""Stages made of what is already there: a position in a well, and the pages of a fumen."""

from collections.abc import Sequence

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.core.board import EMPTY, Board
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH
from blockdrop.core.rules import RULE_SETS
from blockdrop.fumen import Page, quiz_of
from blockdrop.fumen.comments import options_of
from blockdrop.modes.stage import OUTLINE, Stage
from blockdrop.play.setup import Setup
from blockdrop.solver.patterns import read_queue
from blockdrop.stages.packs import Pack, at_stage, check_length
from blockdrop.stages.playing import check_playable
from blockdrop.text import _

_PIECES_KEPT = 14
_LEAST_ROWS = 4  # of the goal that a position starts with


def stage_at(setup: Setup) -> Stage:
    """To be edited. Its goal is to clear as many rows as the board has."""
    rows = Board.of_picture(setup.board).cleared().rows[:VISIBLE_ROWS][::-1]
    return Stage(
        rules=setup.rules if setup.rules in RULE_SETS else "league",
        board=rows,
        queue=setup.queue[:_PIECES_KEPT],
        held=setup.hold or "",
        count=max(_LEAST_ROWS, len(rows)),
        gravity=0,
    )


def pack_of(pages: Sequence[Page]) -> Job[Pack]:
    """A stage for each page that has anything on it."""
    check_length(len(pages))
    stages = []
    for number, page in enumerate(pages, 1):
        try:
            if stage := _stage_of(page, number):
                check_playable(stage)
                stages.append(stage)
        except PlayerError as error:
            raise at_stage(number, None, error.text) from None
        yield number / len(pages)
    if not stages:
        raise PlayerError(_("Every page of this fumen is empty."))
    return Pack(str(_("Fumen")), tuple(stages))


def _stage_of(page: Page, number: int) -> Stage | None:
    """The page's piece is to be put where it is. On a page with none, the rows are to be cleared."""
    quiz = quiz_of(page.comment)
    pattern = "" if quiz else options_of(page).pattern
    words = "" if quiz or pattern else "".join(filter(str.isprintable, " ".join(page.comment.split())))
    common = {
        "name": f"{_('Page')} {number}",
        "words": words[: Stage.words.longest],
        "rules": "modern",  # its turns reach the most places
        "gravity": 0,
    }
    if page.piece:
        rows = Board.of_picture(page.board).painted(page.piece.cells, OUTLINE).rows
        board = [row for row in reversed(rows) if EMPTY in row or OUTLINE in row]
        return Stage(**common, goal="shape", board=board, queue=page.piece.letter, deal="nothing", hold=False)
    stack = Board.of_picture(page.board).cleared()
    held, queue = quiz or (None, pattern)
    if not queue:
        return Stage(**common, board=stack.picture(), count=stack.height) if stack.rows else None
    pieces = read_queue(queue).length + bool(held)
    goal = "perfect-clears" if _may_be_cleared(stack, pieces) else "rows"
    return Stage(**common, goal=goal, board=stack.picture(), queue=queue, held=held or "", deal="nothing")


def _may_be_cleared(stack: Board, pieces: int) -> bool:
    """By the count of cells alone. One piece may be left over, in hold."""
    cells = [stack.bits.bit_count() + 4 * used for used in (pieces - 1, pieces) if used]
    return any(each % WIDTH == 0 and each >= WIDTH * stack.height for each in cells)
