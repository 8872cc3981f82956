"""The one interface behind which every bot sits: ours, a player's own, and an outside program.

A mind is asked a `Turn`, and answers with moves, the best first. Both are values that can be pickled, so a
mind may be in a worker or in another process. While it is, its job yields `Waiting`.
"""

from collections.abc import Callable
from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.bot.position import Move, Position, observe
from blockdrop.play.engine import Engine


class Turn(NamedTuple):
    well: Engine  # from play/sight.py, with a piece in play
    after: Move | None = None  # only ours thinks ahead: it is then asked about the piece after this move

    @property
    def position(self) -> Position:
        now = observe(self.well)
        assert now, "a turn has a piece in play"
        return now.after(self.after) if self.after else now


Mind = Callable[[Turn], Job[list[Move]]]


class Forfeit(PlayerError):
    """A bot has failed to play, and the text says how."""

    seat = 0  # filled in by its player
    line: int | None = None  # of its code, if the fault is there
