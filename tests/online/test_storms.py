"""A thousand seeded matches of 2 to 8 on a bad network. All but the first hundred wait for a release."""

import pytest

from tests.support.storms import Storm

BATCH = 25


@pytest.mark.parametrize(
    "first",
    [pytest.param(first, marks=[pytest.mark.release] * (first >= 100)) for first in range(0, 1000, BATCH)],
)
def test_every_device_has_the_same_logs_and_winner_and_each_attack_arrives_once(first):
    attacks = crossed = 0
    befell = set()
    for seed in range(first, first + BATCH):
        print("seed", seed)
        storm = Storm(seed).play()
        sent, crossings = storm.check()
        attacks, crossed, befell = attacks + sent, crossed + crossings, befell | set(storm.befell)
    assert attacks > 2 * BATCH and crossed > 0
    assert "partition" in befell and befell & {"host vanishes", "host leaves"}
