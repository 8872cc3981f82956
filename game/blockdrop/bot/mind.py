"""The interface of every bot: ours, a player's own, and an outside program.

A `Mind` is a function that takes a `Turn` and returns a job, whose result is a list of moves, the best first.
Turns and moves can be pickled, so a mind may run in a worker or another process. Its job then yields
`Waiting`.
"""

from collections.abc import Callable
from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.bot.position import Move, Position, observe
from blockdrop.core.pieces import VISIBLE_ROWS
from blockdrop.play.engine import Engine


class Turn(NamedTuple):
    well: Engine  # from play/sight.py, with a piece in play
    # If given, the question is about the piece after this move; only our bot uses it.
    after: Move | None = None
    rival_room: int = VISIBLE_ROWS  # as in `Position`

    @property
    def position(self) -> Position:
        now = observe(self.well)
        assert now, "a turn has a piece in play"
        now = now._replace(rival_room=self.rival_room)
        return now.after(self.after) if self.after else now


Mind = Callable[[Turn], Job[list[Move]]]


class Forfeit(PlayerError):
    """A bot has failed to play, and the text says how."""

    seat = 0  # set by the `Hands` that asked the bot
    line: int | None = None  # the line of the bot's code, if the fault is there
