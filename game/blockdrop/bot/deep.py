"""The mind of the sixth strength."""

from blockdrop.base.jobs import Job
from blockdrop.bot.position import Position
from blockdrop.bot.search import Budget, Verdict, search
from blockdrop.bot.weights import WEIGHTS
from blockdrop.play.goals import Style

_BUDGET = Budget(48, 5)


def think_deeply(position: Position, style: Style) -> Job[Verdict]:
    return search(position, WEIGHTS[style], _BUDGET)
