"""Improves a set of weights by the scores of whole games: an evolution strategy.

Each generation tries pairs of opposite random changes on the same games, and steps toward the better of each.
"""

import random
from collections.abc import Callable, Iterator
from statistics import fmean

from blockdrop.bot.beam import Budget
from blockdrop.bot.hands import play_out
from blockdrop.bot.player import BotPlayer
from blockdrop.bot.strengths import Beam
from blockdrop.bot.weights import Weights
from blockdrop.modes import mode_named
from blockdrop.play.goals import Goal
from blockdrop.play.mode import Mode
from blockdrop.play.seats import USUAL_STRENGTH
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from tools.tune_bot import FIRST_SEED

PIECES = 140
PAIRS = 12  # of games in a generation
SPREAD = 0.25  # of a change, as a share of the weight
LEAST_SPREAD = 4
STEP = 0.6
# Solo games can't judge these. The first is the unit, and the others are for a rival that can be buried.
UNCHANGED = ("attack", "charge", "press", "finish")

Fitness = Callable[[Beam, str, int], float]  # of a mind, under these rules, on this seed


class Unopposed(Mode):
    """Versus with nobody in the other well: level 1 for ever, played for attack."""

    def to_win(self) -> Goal:
        return mode_named("versus", {}).to_win()


def _played(mind: Beam, setup: Setup, on_piece: Callable[[Recording], None] | None = None) -> Recording:
    recording = Recording(setup, origin="bot")
    play_out(recording, [BotPlayer(0, USUAL_STRENGTH, 0, mind=mind)], max_pieces=PIECES, on_piece=on_piece)
    return recording


def attack(mind: Beam, rules: str, seed: int) -> float:
    """Rows of attack a piece under steady fire, with any charge that is left. A top-out forfeits the rest."""
    chance = random.Random(seed)

    def fire(recording: Recording) -> None:
        if chance.random() < 0.12:
            well = recording.contest.wells[0]
            well.playfield.receive(chance.choice((1, 2, 4, 5)), well.time, [])

    game = _played(mind, Setup(rules, Unopposed(), seed), fire)
    well = game.contest.wells[0]
    return (game.tally.attack + well.rules.attack.charge(well.playfield.chain.streak)) / PIECES


def points(mind: Beam, rules: str, seed: int) -> float:
    return _played(mind, Setup(rules, mode_named("ultra", {}), seed)).tally.score / PIECES


def _pieces_saved(mind: Beam, setup: Setup) -> float:
    game = _played(mind, setup)
    return PIECES - game.tally.pieces if game.contest.status == "won" else 0


def rows(mind: Beam, rules: str, seed: int) -> float:
    return _pieces_saved(mind, Setup(rules, mode_named("sprint", {}), seed))


def garbage(mind: Beam, rules: str, seed: int) -> float:
    return _pieces_saved(mind, Setup(rules, mode_named("dig", {"dig_rows": 18}), seed))


def generations(
    weights: Weights, fitness: Fitness, rules: str, budget: Budget, chance: random.Random
) -> Iterator[Weights]:
    spreads = {
        name: max(abs(weight) * SPREAD, LEAST_SPREAD)
        for name, weight in weights._asdict().items()
        if weight and name not in UNCHANGED
    }
    centre = {name: float(getattr(weights, name)) for name in spreads}

    def moved(change: dict[str, float], times: float) -> Weights:
        """A weight of 0 would switch its feature off."""
        return weights._replace(**{name: round(centre[name] + times * change[name]) or 1 for name in centre})

    while True:
        changes, gains = [], []
        for _ in range(PAIRS):
            change = {name: chance.gauss(0, spread) for name, spread in spreads.items()}
            seed = FIRST_SEED + chance.randrange(10**9)
            up, down = (fitness(Beam(budget, weights=moved(change, sign)), rules, seed) for sign in (1, -1))
            changes.append(change)
            gains.append(up - down)
        scale = STEP / (PAIRS * (fmean(map(abs, gains)) or 1))
        for change, gain in zip(changes, gains, strict=True):
            centre = {name: value + scale * gain * change[name] for name, value in centre.items()}
        yield moved(centre, 0)
