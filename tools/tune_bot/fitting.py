"""Fits the expert's weights for a position to what the search finds from it: fitted value iteration.

The weights of moves say what the bot is after, and stay as they are. Each generation takes positions from the
bot's rounds against itself, makes a few rival moves in each, and searches on from all of them. Least squares
then finds the weights that best foretell how those searches differ. One position teaches about as much as a
whole game does in `evolution.py`.
"""

import random
from collections.abc import Iterator

import numpy as np

from blockdrop.base.jobs import Job, finish
from blockdrop.bot.beam import Budget, search
from blockdrop.bot.bout import Bout
from blockdrop.bot.evaluation import Evaluation
from blockdrop.bot.hands import Hands
from blockdrop.bot.mind import Turn
from blockdrop.bot.pace import USUAL_PPS
from blockdrop.bot.position import NO_GOAL, Move, Position
from blockdrop.bot.strengths import Beam, foreseen
from blockdrop.bot.weights import Weights
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.events import Locked
from tools.tune_bot import FIRST_SEED

POSITIONS = 400  # in a generation
MOST_PIECES = 100  # of a round, so that the positions come from several
BEST_MOVES, OTHER_MOVES, MOVES_IN_THE_RUNNING = 3, 2, 16
WORST_LOSS = 15  # rows of attack. A top-out counts as no more, or it would drown all else
DISCOUNT = 0.8  # a search picks the lines whose errors flatter them, which would inflate every weight
MEMORY = 0.8  # the share of the earlier generations' evidence that each keeps
CAUTION = 20  # holds a weight in place while its feature has hardly been seen
STEP = 0.5
DIGIT = 1 << 24


class Features:
    """Counts a position's features with the evaluation itself.

    That is linear in the weights. If each is a power of one large base, the score's digits are the counts.
    """

    def __init__(self, weights: Weights, names: list[str], rules: str) -> None:
        powers = {name: DIGIT**place for place, name in enumerate(names, 1)}
        self._evaluation, self._count = Evaluation(weights._replace(**powers), RULE_SETS[rules]), len(names)

    def of(self, position: Position) -> tuple[int, list[int]]:
        """The score by all the other weights, and the count for each name."""
        score, digits = self._evaluation.of(position), []
        for _ in range(1 + self._count):
            score, digit = divmod(score + DIGIT // 2, DIGIT)
            digits.append(digit - DIGIT // 2)
        return digits[0], digits[1:]


def fitted_names(weights: Weights) -> list[str]:
    """The weights of a position that are switched on. A charge is attack to come, so it stays too."""
    of_a_position = Weights._fields[: Weights._fields.index("landing")]
    return [name for name in of_a_position if getattr(weights, name) and name != "charge"]


def self_play(mind: Beam, rules: str, chance: random.Random) -> tuple[list[Position], list[int]]:
    """Some positions, and the rows that each lock sent."""
    seen: list[Position] = []
    sent: list[int] = []

    def noting(turn: Turn) -> Job[list[Move]]:
        seen.append(foreseen(turn)._replace(in_play=None, may_hold=True, rival_room=NO_GOAL))
        return mind(turn)

    while len(seen) < POSITIONS:
        bout = Bout((6, 6), rules, FIRST_SEED + chance.randrange(10**9), USUAL_PPS, MOST_PIECES)
        for driver in bout.recording.drivers:
            assert isinstance(driver, Hands)
            driver.mind = noting
        while not bout.is_over and not bout.contest.losers:
            sent += [event.sent for event in bout.stride()[0] if type(event) is Locked]
    return chance.sample(seen, POSITIONS), sent


def holes(chance: random.Random) -> list[int]:
    """For the most garbage that can rise at once."""
    return [hole for hole in chance.choices(range(WIDTH), k=4) for _ in range(chance.choice((2, 4, 5, 6)))]


def with_holes(position: Position, holes: list[int]) -> Position:
    return position._replace(board=position.board.raised(holes[: position.risen]), risen=0)


def after(position: Position, move: Move) -> Position:
    """As the search sees it: if the move clears nothing, garbage has risen, with unknown holes."""
    result = position.after(move)
    rising = 0 if result.chain.run else min(result.incoming, position.mobility.rules.garbage.most_rising)
    return result._replace(incoming=result.incoming - rising, risen=rising)


def compared(
    position: Position,
    attack: int,
    weights: Weights,
    features: Features,
    budget: Budget,
    chance: random.Random,
) -> Iterator[tuple[list[int], int]]:
    """For some of the moves: the features after it, and the value that a search finds there, under attack."""
    position = with_holes(position, holes(chance))
    moves = finish(search(position, weights, Budget(1, 1))).moves[:MOVES_IN_THE_RUNNING]
    if len(moves) < MOVES_IN_THE_RUNNING:
        return
    same_holes = holes(chance)
    for move in moves[:BEST_MOVES] + chance.sample(moves[BEST_MOVES:], OTHER_MOVES):
        seen = after(position, move)
        real = with_holes(seen, same_holes)._replace(incoming=seen.incoming + attack)
        if real.board.height + real.incoming < VISIBLE_ROWS + attack:
            rest, counts = features.of(seen)
            yield counts, finish(search(real, weights, budget)).value - rest


def generations(weights: Weights, rules: str, budget: Budget, chance: random.Random) -> Iterator[Weights]:
    names = fitted_names(weights)
    features, caution = Features(weights, names, rules), CAUTION * np.eye(len(names))
    squares, products = np.zeros((len(names), len(names))), np.zeros(len(names))
    while True:
        squares, products = MEMORY * squares, MEMORY * products
        positions, sent = self_play(Beam(budget, weights=weights), rules, chance)
        for position in positions:
            attack = sum(chance.choices(sent, k=budget.depth))  # what arrives while so many pieces are played
            if found := list(compared(position, attack, weights, features, budget, chance)):
                counts, values = (np.array(each, float) for each in zip(*found, strict=True))
                values = np.maximum(values, values.max() - WORST_LOSS * weights.attack)
                # Only the differences between moves matter, and the luck of the pieces is the same for all.
                counts -= counts.mean(axis=0)
                squares += counts.T @ counts
                products += counts.T @ values * DISCOUNT
        now = np.array([getattr(weights, name) for name in names])
        best = np.linalg.solve(squares + caution, products + caution @ now)
        stepped = [round(value) or 1 for value in now + STEP * (best - now)]  # 0 would switch a feature off
        weights = weights._replace(**dict(zip(names, stepped, strict=True)))
        yield weights
