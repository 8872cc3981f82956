"""Stepping through a game so as to see each piece the moment it spawns."""

from collections.abc import Iterator
from typing import NamedTuple

from blockdrop.bot.position import Move, Position, observe
from blockdrop.core.board import Board
from blockdrop.core.pieces import spawn
from blockdrop.play.contestant import Contestant
from blockdrop.play.engine import Engine
from blockdrop.play.events import Dissolved, GarbageRose, Held, Locked
from blockdrop.replay.pieces import stepping
from blockdrop.replay.replay import Replay

_STEPS_A_PAUSE = 25


class PlayedPiece(NamedTuple):
    """One piece of a seat, from its spawn to its lock. Times are on the log's clock."""

    number: int  # from 1, through all rounds
    began_at: int
    well: Engine  # a copy, as it was then
    position: Position
    played: Move | None  # on that position's board; None if it can't be judged
    locked_at: int
    left: Board  # with any garbage that rose
    round: int  # from 0


def played_pieces(replay: Replay, seat: int) -> Iterator[PlayedPiece | None]:
    """In order, with a None now and then, so that no wait between two items is long."""
    contestant = Contestant(replay.setup, seat)
    well, number = contestant.well, 0
    began: tuple[int, Engine, Position] | None = None
    risen = 0  # rows, since it began
    for step, _ in enumerate(stepping(contestant, replay)):
        if contestant.well is not well:
            well, began = contestant.well, None
        for event in well.take_events():
            if isinstance(event, Locked):
                number += 1
                if began:
                    piece = event.piece.moved(0, -risen)
                    is_fair = piece.lowest_row >= 0 and _enters_as_ours(began[1]) and _enters_as_ours(well)
                    played = Move(piece, event.clear.spin) if is_fair else None
                    yield PlayedPiece(
                        number, *began, played, contestant.time, well.playfield.board, contestant.round
                    )
                began = None
            elif isinstance(event, GarbageRose):
                risen += event.rows
            elif isinstance(event, Dissolved):
                began = None
            elif isinstance(event, Held) and began and len(began[2].letters) == 1:
                began = None  # the hold brought a piece that was out of sight, so the choice starts with that
        if began is None and (position := observe(well)):
            began, risen = (contestant.time, well.copy(), position), 0
        if step % _STEPS_A_PAUSE == 0:
            yield None


def _enters_as_ours(well: Engine) -> bool:
    """An imported game's pieces appear higher, so it may go on where the coach would see a top-out."""
    return well.falling is None or well.playfield.entering(spawn(well.falling.piece.letter)) is not None
