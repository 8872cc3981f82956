"""Our bot's minds. They hold nothing between turns, so any process can think a turn for them."""

from blockdrop.base.jobs import Job
from blockdrop.bot.beam import Budget, Verdict
from blockdrop.bot.mind import Turn
from blockdrop.bot.position import Move, Position
from blockdrop.bot.search import search
from blockdrop.bot.sixth.fight import fight
from blockdrop.bot.weights import WEIGHTS
from blockdrop.play.garbage import MOST_RISING_AT_ONCE
from blockdrop.play.goals import Style

_MS_TO_A_LOCK = 350  # from when a move is settled on, at the sixth strength's pace


class Beam:
    def __init__(self, budget: Budget, *, holds: bool = True) -> None:
        self.budget, self.holds = budget, holds

    def __call__(self, turn: Turn) -> Job[list[Move]]:
        return (yield from self.verdict(self._position(turn), turn.well.playfield.goal.bot_style)).moves

    def verdict(self, position: Position, style: Style) -> Job[Verdict]:
        position = position._replace(may_hold=position.may_hold and self.holds)
        return search(position, WEIGHTS[style], self.budget)

    def _position(self, turn: Turn) -> Position:
        return turn.position


class Fighter(Beam):
    """It weighs a fight in its own way. For any other goal, or with no spins, it is only a wide beam."""

    def verdict(self, position: Position, style: Style) -> Job[Verdict]:
        if style == "attack" and position.mobility.rules.spins:
            return fight(position, self.budget)
        return super().verdict(position, style)

    def _position(self, turn: Turn) -> Position:
        """It foresees the garbage that will rise as the piece in play locks."""
        position, well = turn.position, turn.well
        if not turn.after or position.chain.run:
            return position
        ripe = well.playfield.incoming.rows(ready_by=well.time + _MS_TO_A_LOCK)
        risen = min(ripe, MOST_RISING_AT_ONCE, position.incoming)
        return position._replace(incoming=position.incoming - risen, risen=risen)
