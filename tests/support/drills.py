"""Dealing a drill's case, and playing it by the engine's own keys."""

from blockdrop import Handling
from blockdrop.base.jobs import finish
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RULE_SETS
from blockdrop.core.spins import SPINS_BY_WORTH
from blockdrop.play.placements import placements
from blockdrop.train.drills.drill import DrillAttempt


def dealt(drill, seed=1, rules="guideline", instant_drop=False):
    return finish(drill.deal(seed, Mobility(RULE_SETS[rules], instant_drop=instant_drop)))


def attempt_at(case, rules="guideline", instant_drop=False):
    return judged(DrillAttempt(case, rules, Handling(soft_drop=0) if instant_drop else Handling(), seed=1))


def judged(attempt):
    if attempt.judging:
        finish(attempt.judging)
    return attempt


def taps_to(engine, cells, spin=True):
    ways_in = [each for each in placements(engine) if each.cells == tuple(cells)]
    return max(ways_in, key=lambda each: SPINS_BY_WORTH.index(each.spin) * (1 if spin else -1)).actions


def tap(attempt, *actions):
    for action in actions:
        attempt.press(action)
        attempt.release(action)


def place(attempt, letter, cells, spin=True):
    """Through hold if need be. It isn't judged yet."""
    if attempt.engine.falling.piece.letter != letter:
        tap(attempt, "hold")
    tap(attempt, *taps_to(attempt.engine, cells, spin))
    attempt.advance(1000)
    return attempt


def follow(attempt, moves=100):
    """Play what the case says is the way on."""
    for _ in range(moves):
        if attempt.outcome or not attempt.way.moves:
            break
        move = attempt.way.moves[0]
        judged(place(attempt, move.letter, move.cells))
    return attempt


def clears_of(attempt):
    return [lock.clear.name for lock in attempt.locks if lock.clear.rows]
