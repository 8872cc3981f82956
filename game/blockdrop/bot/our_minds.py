"""Our bot's minds. They hold nothing between turns, so any process can think a turn for them."""

from blockdrop.base.jobs import Job
from blockdrop.bot.deep import think_deeply
from blockdrop.bot.mind import Turn
from blockdrop.bot.position import Move
from blockdrop.bot.search import Budget, search
from blockdrop.bot.weights import WEIGHTS


class Beam:
    def __init__(self, budget: Budget, *, holds: bool = True) -> None:
        self.budget, self.holds = budget, holds

    def __call__(self, turn: Turn) -> Job[list[Move]]:
        position, weights = turn.position, WEIGHTS[turn.well.playfield.goal.bot_style]
        position = position._replace(may_hold=position.may_hold and self.holds)
        return (yield from search(position, weights, self.budget)).moves


def deep(turn: Turn) -> Job[list[Move]]:
    return (yield from think_deeply(turn.position, turn.well.playfield.goal.bot_style)).moves
