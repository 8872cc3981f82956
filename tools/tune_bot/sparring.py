"""Balances whole groups of an expert's weights by the rounds that they win, which a fit can't see.

Every round makes each group larger or smaller, at random, so every round tells something about all of them.
The sparring partner has the weights for `modern`, and twice the beam.
"""

import random
from collections.abc import Iterator
from statistics import fmean

from blockdrop.bot.beam import Budget
from blockdrop.bot.strengths import Beam
from blockdrop.bot.weights import WEIGHTS, Weights
from tools.bench._rounds import play_round
from tools.tune_bot import FIRST_SEED

ROUNDS = 100  # in a generation
STEP = 4  # a group that wins 10% more when larger than when smaller grows by a fifth of its factor

# Each group, with the factor by which it is tried larger and smaller.
GROUPS = {
    ("attack", "charge"): 1.3,
    ("charge",): 1.25,
    ("back_to_back", "link", "charged"): 1.7,
    ("finish",): 2,
    ("combo", "run"): 2,
    ("clear_1", "clear_2", "clear_3"): 2,
    ("wasted_t",): 2,
    ("exposure", "altitude"): 1.8,
    ("danger", "middle_danger", "bulk"): 1.6,
    ("garbage_row",): 2,
    ("hole_row", "ceiling", "cover", "cover_row", "pressed_ceiling"): 1.4,
    ("nook_1", "nook_2"): 2,
}


def scaled(weights: Weights, powers: list[float]) -> Weights:
    """Each group is multiplied by a power of its factor."""
    values = {name: float(value) for name, value in weights._asdict().items()}
    for (names, factor), power in zip(GROUPS.items(), powers, strict=True):
        for name in names:
            values[name] *= factor**power
    return Weights(*map(round, values.values()))


def generations(weights: Weights, rules: str, budget: Budget, chance: random.Random) -> Iterator[Weights]:
    partner = Beam(budget._replace(width=2 * budget.width), weights=WEIGHTS["expert_attack"])
    while True:
        tries = [[chance.choice((-1.0, 1.0)) for _ in GROUPS] for _ in range(ROUNDS)]
        minds = (Beam(budget, weights=scaled(weights, powers)) for powers in tries)
        rounds = [play_round(rules, partner, FIRST_SEED + chance.randrange(10**9), mind) for mind in minds]
        wins = [each.result == "won" for each in rounds]
        share = fmean(wins)
        effects = [
            fmean(power * (won - share) for power, won in zip(powers, wins, strict=True))
            for powers in zip(*tries, strict=True)
        ]
        print(f"Won {share:.0%}. By group: {' '.join(f'{2 * effect:+.0%}' for effect in effects)}")
        weights = scaled(weights, [STEP * effect for effect in effects])
        yield weights
