import json
from collections import Counter

import pytest

from blockdrop import Handling
from blockdrop.core.finesse import shortest_keys
from blockdrop.train.finesse import EVERY_TARGET, MOST_MISSES, FinesseTrainer, checked_misses
from tests.support.rule_tables import RULES
from tests.support.steps import play

NAMES = {target: name for name, target in EVERY_TARGET.items()}


def new_trainer(rules="guideline", seed=1, misses=None):
    return FinesseTrainer(rules, Handling(), seed, misses or {})


def best_keys(trainer):
    return shortest_keys(trainer.engine.rules, trainer.target.cells, trainer.target.letter)


def place(trainer, *first):
    """Some steps, then the shortest keys and a drop."""
    play(trainer, *first)
    for key in best_keys(trainer):
        side = key.removeprefix("slide_")
        play(trainer, *([key] if side == key else ["+" + side, 1000, "-" + side]))
    return play(trainer, "hard_drop")


def test_every_distinct_placement_is_a_target_under_a_name_that_never_changes():
    assert Counter(name[0] for name in EVERY_TARGET) == {
        "I": 17,
        "J": 34,
        "L": 34,
        "O": 9,
        "S": 17,
        "T": 34,
        "Z": 17,
    }
    assert EVERY_TARGET["TR0"] == ("T", ((0, 0), (0, 1), (0, 2), (1, 1)))


@pytest.mark.parametrize("rules", RULES)
def test_the_shortest_keys_are_never_a_fault(rules):
    trainer = new_trainer(rules)
    for _ in range(150):
        asked = trainer.target
        play(trainer, {"piece": asked.letter, "board": []})
        assert place(trainer).target != asked
    assert (trainer.streak, trainer.placed, trainer.faults, trainer.misses) == (150, 150, 0, {})


def test_extra_presses_put_the_piece_back_and_show_the_way():
    trainer = place(new_trainer())
    asked, spawned = trainer.target, trainer.engine.state()["cells"]
    place(trainer, "left", "right")
    play(trainer, {"cells": spawned, "board": []})
    assert (trainer.target, trainer.shortest_keys, trainer.wrong_place) == (asked, best_keys(trainer), False)
    assert (trainer.streak, trainer.placed, trainer.faults, trainer.misses) == (0, 1, 1, {NAMES[asked]: 1})


def test_the_wrong_place_is_a_fault_however_few_the_presses():
    trainer = new_trainer()
    assert best_keys(trainer)
    play(trainer, "hard_drop")
    assert (trainer.faults, trainer.wrong_place, trainer.shortest_keys) == (1, True, best_keys(trainer))


def test_a_target_is_one_miss_however_many_tries_it_takes():
    trainer = new_trainer()
    missed = NAMES[trainer.target]
    place(play(trainer, "hard_drop*3"))
    assert (trainer.streak, trainer.placed, trainer.faults) == (0, 1, 3)
    assert (trainer.misses, trainer.shortest_keys) == ({missed: 1}, None)


def test_soft_drops_and_thinking_are_free_and_hold_does_nothing():
    trainer = new_trainer()
    assert place(trainer, "hold", 60_000, "soft_drop*5", {"hold": None}).streak == 1
    assert trainer.preview == ""


def test_the_most_missed_come_back_most():
    misses = {"TR0": 6, "IR9": 2}
    asked = Counter(NAMES[new_trainer(seed=seed, misses=misses).target] for seed in range(400))
    assert [name for name, _ in asked.most_common(2)] == ["TR0", "IR9"]
    assert asked["TR0"] > 2 * asked["IR9"] and len(asked) > 80


def test_clean_placements_work_misses_off_in_the_trainers_own_copy():
    stored = {"TR0": MOST_MISSES}
    trainer = new_trainer(misses=stored)
    for _ in range(60):
        place(trainer)
    assert (trainer.misses, stored) == ({}, {"TR0": MOST_MISSES})


def test_misses_stay_small_and_survive_storage():
    trainer = new_trainer(misses=dict.fromkeys(EVERY_TARGET, MOST_MISSES))
    place(trainer, "left", "right")
    assert checked_misses(json.loads(json.dumps(trainer.misses))) == dict.fromkeys(EVERY_TARGET, MOST_MISSES)


@pytest.mark.parametrize(
    "stored", [None, [], {"TR9": 1}, {"TR0": 0}, {"TR0": 10}, {"TR0": True}, {"TR0": "1"}]
)
def test_damaged_misses_are_refused(stored):
    with pytest.raises(ValueError, match=r"^misses"):
        checked_misses(stored)


def test_a_held_drop_places_one_piece():
    assert play(new_trainer(), "+hard_drop", 1000, "+hard_drop").faults == 1
