"""Tunes one set of weights from its present values, tries the result on fresh games, and prints it."""

import argparse
import random
from itertools import islice
from statistics import fmean, stdev

from blockdrop.bot.beam import Budget
from blockdrop.bot.strengths import Beam
from blockdrop.bot.weights import WEIGHTS, Weights
from tools.tune_bot import evolution, fitting, sparring

TRIAL_SEEDS = range(500, 524)
TRIAL_BUDGET = Budget(8, 4)

# For each set: the rules that it is tuned under, and how a game with it is scored.
GAMES: dict[str, tuple[str, evolution.Fitness]] = {
    "rows": ("modern", evolution.rows),
    "garbage": ("modern", evolution.garbage),
    "points": ("modern", evolution.points),
    "attack": ("modern", evolution.attack),
    "surge": ("league", evolution.attack),
    "expert_attack": ("modern", evolution.attack),
    "expert_surge": ("league", evolution.attack),
}


def written(weights: Weights) -> str:
    return "Weights({})".format(
        ", ".join(f"{name}={value}" for name, value in weights._asdict().items() if value)
    )


def tune(name: str, method: str, generations: int, budget: Budget, seed: int) -> Weights:
    """Games are noisy, so the result is the mean of the later generations."""
    (rules, fitness), chance = GAMES[name], random.Random(seed)
    steps = {
        "evolve": evolution.generations(WEIGHTS[name], fitness, rules, budget, chance),
        "fit": fitting.generations(WEIGHTS[name], rules, budget, chance),
        "spar": sparring.generations(WEIGHTS[name], rules, budget, chance),
    }[method]
    made = []
    for number, weights in enumerate(islice(steps, generations), 1):
        print(f"{number}: {written(weights)}", flush=True)
        made.append(weights)
    return Weights(*[round(fmean(values)) for values in zip(*made[generations // 2 :], strict=True)])


def trial(name: str, weights: Weights) -> str:
    rules, fitness = GAMES[name]
    scores = [fitness(Beam(TRIAL_BUDGET, weights=weights), rules, seed) for seed in TRIAL_SEEDS]
    return f"{fmean(scores):.3f} ± {stdev(scores) / len(scores) ** 0.5:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.tune_bot", description=__doc__)
    parser.add_argument("method", choices=["evolve", "fit", "spar"], help="the last two are for a fight")
    parser.add_argument("weights", choices=list(GAMES))
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--width", type=int, default=4, help="of the beam: narrow, to play more games")
    parser.add_argument("--depth", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    tuned = tune(args.weights, args.method, args.generations, Budget(args.width, args.depth), args.seed)
    print(f"Result: {written(tuned)}", flush=True)
    print(
        f"Fresh games: {trial(args.weights, tuned)}, against {trial(args.weights, WEIGHTS[args.weights])} now"
    )


if __name__ == "__main__":
    main()
