"""Seeded matches of 2 to 8 on a bad network. `python -m tools.bench.storms` plays ten times as many."""

import pytest

from tests.support.storms import Storm


@pytest.mark.parametrize("first", range(0, 100, 20))
def test_every_device_has_the_same_logs_and_winner_and_each_attack_arrives_once(first):
    attacks = crossed = 0
    befell = set()
    for seed in range(first, first + 20):
        storm = Storm(seed).play()
        sent, crossings = storm.check()
        attacks, crossed, befell = attacks + sent, crossed + crossings, befell | set(storm.befell)
    assert attacks > 50 and crossed > 0
    assert {"partition", "host vanishes", "host leaves"} <= befell
