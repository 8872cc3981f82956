"""Improves the bot's weights for one style of play by self-play. docs/bot.md says how to run it.

An evolution strategy. Each generation tries pairs of opposite random changes on the same games, and steps
toward the better of each pair. Games are noisy, so the result is the average of the later generations, and
it is then tried against the present weights on fresh games. If it wins, paste it into bot/evaluation.py.
"""

import argparse
import random
import statistics
from collections.abc import Callable

from blockdrop.base.jobs import Job
from blockdrop.bot.beam import Budget
from blockdrop.bot.evaluation import WEIGHTS, Weights, search
from blockdrop.bot.hands import play_out
from blockdrop.bot.mind import Turn
from blockdrop.bot.player import BotPlayer
from blockdrop.bot.position import Move
from blockdrop.modes import mode_named
from blockdrop.play.goals import Goal, Style
from blockdrop.play.mode import Mode
from blockdrop.play.seats import USUAL_STRENGTH
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording

FIRST_SEED = 1_000_000  # the benchmarks use small ones
PIECES = 140
SPREAD = 0.25  # of a change, as a share of the weight
LEAST_SPREAD = 4
STEP = 0.6
TRIAL_SEEDS = range(500, 524)
TRIAL_BUDGET = Budget(8, 4)


def candidate(weights: Weights, budget: Budget) -> BotPlayer:
    def mind(turn: Turn) -> Job[list[Move]]:
        return (yield from search(turn.position, weights, budget)).moves

    return BotPlayer(0, USUAL_STRENGTH, 0, mind=mind)


class Unopposed(Mode):
    """Versus with nobody in the other well: level 1 for ever, played for attack."""

    def to_win(self) -> Goal:
        return mode_named("versus", {}).to_win()


def unopposed(seed: int) -> Recording:
    return Recording(Setup("modern", Unopposed(), seed), origin="bot")


def attack(bot: BotPlayer, seed: int) -> float:
    """Rows sent a piece, under steady fire. A top-out forfeits the remaining pieces."""
    recording, chance = unopposed(seed), random.Random(seed)
    well = recording.contest.wells[0]

    def fire(_: Recording) -> None:
        if chance.random() < 0.12:
            well.playfield.receive(chance.choice((1, 2, 4, 5)), well.time, well.events)

    play_out(recording, [bot], max_pieces=PIECES, on_piece=fire)
    return recording.tally.attack / PIECES


def points(bot: BotPlayer, seed: int) -> float:
    recording = Recording(Setup("modern", mode_named("ultra", {}), seed))
    play_out(recording, [bot], max_pieces=PIECES)
    return recording.tally.score / PIECES


def _pieces_saved(setup: Setup, bot: BotPlayer) -> float:
    recording = Recording(setup)
    play_out(recording, [bot], max_pieces=PIECES)
    return PIECES - recording.tally.pieces if recording.contest.status == "won" else 0


def rows(bot: BotPlayer, seed: int) -> float:
    return _pieces_saved(Setup("modern", mode_named("sprint", {}), seed), bot)


def garbage(bot: BotPlayer, seed: int) -> float:
    return _pieces_saved(Setup("modern", mode_named("dig", {"dig_rows": 18}), seed), bot)


FITNESS: dict[Style, Callable[[BotPlayer, int], float]] = {
    "attack": attack,
    "points": points,
    "rows": rows,
    "garbage": garbage,
}


def rounded(values: list[float]) -> Weights:
    return Weights(*map(round, values))


def tune(style: Style, generations: int, pairs: int, budget: Budget, seed: int) -> Weights:
    """A weight of zero switches its feature off, and stays zero."""
    chance = random.Random(seed)
    centre = [float(weight) for weight in WEIGHTS[style]]
    spreads = [max(abs(weight) * SPREAD, LEAST_SPREAD) if weight else 0 for weight in centre]
    centres = []
    for generation in range(1, generations + 1):
        changes, gains, scores = [], [], []
        for _ in range(pairs):
            change, game = (
                [chance.gauss(0, spread) for spread in spreads],
                FIRST_SEED + chance.randrange(10**9),
            )
            up, down = (
                FITNESS[style](
                    candidate(rounded([c + sign * d for c, d in zip(centre, change, strict=True)]), budget),
                    game,
                )
                for sign in (1, -1)
            )
            changes.append(change)
            gains.append(up - down)
            scores += [up, down]
        scale = STEP / (pairs * (statistics.fmean(map(abs, gains)) or 1))
        for change, gain in zip(changes, gains, strict=True):
            centre = [c + scale * gain * d for c, d in zip(centre, change, strict=True)]
        centres.append(centre)
        print(f"{generation}: mean {statistics.fmean(scores):.3f}, now {rounded(centre)}", flush=True)
    return rounded([statistics.fmean(values) for values in zip(*centres[generations // 2 :], strict=True)])


def trial(style: Style, weights: Weights) -> str:
    scores = [FITNESS[style](candidate(weights, TRIAL_BUDGET), seed) for seed in TRIAL_SEEDS]
    return f"{statistics.fmean(scores):.3f} ± {statistics.stdev(scores) / len(scores) ** 0.5:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune the bot's weights for one style of play by self-play.")
    parser.add_argument("style", choices=list(FITNESS))
    parser.add_argument("--generations", type=int, default=25)
    parser.add_argument("--pairs", type=int, default=12, help="of games in a generation")
    parser.add_argument("--width", type=int, default=4, help="of the beam: narrow, to play more games")
    parser.add_argument("--depth", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    tuned = tune(args.style, args.generations, args.pairs, Budget(args.width, args.depth), args.seed)
    print(tuned)
    print(f"Fresh games: {trial(args.style, tuned)}, against {trial(args.style, WEIGHTS[args.style])} now")


if __name__ == "__main__":
    main()
