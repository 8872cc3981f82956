"""Someone else's bot as a player. It is asked as each piece spawns, and its answer is checked."""

from typing import NamedTuple

from blockdrop.base.checks import shortened
from blockdrop.bot.hands import Hands
from blockdrop.bot.mind import Forfeit, Mind, Turn
from blockdrop.bot.position import Move
from blockdrop.bot.taps import Tap, timed
from blockdrop.play.engine import Engine
from blockdrop.play.falling import FallingPiece
from blockdrop.play.placements import placement_on
from blockdrop.text import _


class Guest(NamedTuple):
    name: str
    mind: Mind


def impossible(move: Move | None) -> Forfeit:
    if move is None:
        return Forfeit(_("It named no move."))
    cells = shortened(" ".join(f"({x}, {y})" for x, y in move.cells))
    return Forfeit(_("It named an impossible move: {letter} at {cells}.", letter=move.letter, cells=cells))


class GuestPlayer(Hands):
    _asked: Turn

    def _begin_turn(self, well: Engine, falling: FallingPiece) -> int:
        self._asked = self._ask(well)
        return 0

    def _settle(self, well: Engine) -> list[Tap]:
        for move in self._moves:
            if placement := placement_on(well, move.cells, move.spin):
                return timed(well, move, placement.actions, self.pace, self._drop_at)
        # A person's clock doesn't wait, so the piece may have fallen past a place that was in reach.
        if any(placement_on(self._asked.well, move.cells, move.spin) for move in self._moves):
            return []
        forfeit = impossible(self._moves[0] if self._moves else None)
        forfeit.seat = self.seat
        raise forfeit
