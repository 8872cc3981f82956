"""The game's boards as fumens."""

from blockdrop import fumen
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, finish, stage
from blockdrop.core.board import Board
from blockdrop.fumen.codec import encoding
from blockdrop.replay.playback import locks
from blockdrop.replay.replay import Replay
from blockdrop.text import _
from blockdrop.train.practice import Practice

_LONGEST_QUIZ = 4000  # pieces; a comment holds little more


def practice_as_fumen(practice: Practice) -> str:
    engine = practice.engine
    comment = fumen.quiz_comment(engine.hold, practice.known_queue[:_LONGEST_QUIZ])
    return finish(encoding([fumen.Page(engine.playfield.board.picture(), comment)]))


def replay_as_fumen(replay: Replay) -> Job[str]:
    """A page for each piece. A fumen has 23 rows, so what stands higher is left out."""
    pages = []
    for lock in (yield from stage(locks(replay), 0, 0.5)):
        piece = lock.piece
        fits = all(y < fumen.HEIGHT for _x, y in piece.cells)
        board = Board.of_rows(lock.board.rows[: fumen.HEIGHT]).picture()
        pages.append(fumen.Page(board, piece=fumen.Piece(piece.letter, piece.cells) if fits else None))
    if not pages:
        raise PlayerError(_("No piece was placed in this game, so there is no board to export."))
    return (yield from stage(encoding(pages), 0.5, 1))
