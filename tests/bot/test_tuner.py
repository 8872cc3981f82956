import random
from itertools import islice

import pytest

from blockdrop.base.jobs import finish
from blockdrop.bot.beam import Budget, search
from blockdrop.bot.evaluation import Evaluation
from blockdrop.bot.strengths import Beam
from blockdrop.bot.weights import WEIGHTS, Weights
from blockdrop.core.rules import RULE_SETS
from tools.tune_bot import evolution, fitting, sparring

EXPERT, GLANCE = WEIGHTS["expert_surge"], Budget(1, 1)


@pytest.fixture
def positions(monkeypatch):
    monkeypatch.setattr(fitting, "POSITIONS", 40)
    return fitting.self_play(Beam(Budget(2, 2), weights=EXPERT), "league", random.Random(1))[0]


def test_the_features_times_the_weights_are_the_score(positions):
    names = fitting.fitted_names(EXPERT)
    features, evaluation = fitting.Features(EXPERT, names, "league"), Evaluation(EXPERT, RULE_SETS["league"])
    for position in positions:
        rest, counts = features.of(position)
        products = [count * getattr(EXPERT, name) for name, count in zip(names, counts, strict=True)]
        assert rest + sum(products) == evaluation.of(position)


def test_the_fit_scores_a_position_as_the_search_does(positions):
    no_moves = Weights(*EXPERT[: Weights._fields.index("landing")])
    evaluation = Evaluation(no_moves, RULE_SETS["league"])
    low = [fitting.with_holes(each, [0] * 8) for each in positions if each.board.height + each.risen < 12]
    assert len(low) > 10
    for position in low:
        result = finish(search(position, no_moves, GLANCE))
        assert result.value == evaluation.of(fitting.after(position, result.moves[0]))


def test_a_fit_corrects_a_liking_for_holes_and_leaves_the_aims_alone(monkeypatch):
    monkeypatch.setattr(fitting, "POSITIONS", 60)
    spoiled = EXPERT._replace(hole_row=600)
    *_, fitted = islice(fitting.generations(spoiled, "league", Budget(2, 2), random.Random(1)), 3)
    assert fitted.hole_row < spoiled.hole_row
    assert (fitted.attack, fitted.charge) == (EXPERT.attack, EXPERT.charge)


def test_evolution_climbs_and_switches_no_feature_on():
    def fitness(mind, rules, seed):
        return -abs(mind.weights.hole + 200)

    steps = evolution.generations(Weights(hole=-100), fitness, "modern", GLANCE, random.Random(1))
    *_, last = islice(steps, 15)
    assert -230 < last.hole < -170 and last._replace(hole=0) == Weights()


def test_sparring_grows_the_group_that_wins(monkeypatch):
    def play_round(rules, partner, seed, mind):
        return type("Round", (), {"result": "won" if mind.weights.finish > EXPERT.finish else "lost"})

    monkeypatch.setattr(sparring, "play_round", play_round)
    assert next(sparring.generations(EXPERT, "league", GLANCE, random.Random(1))).finish > 2 * EXPERT.finish
