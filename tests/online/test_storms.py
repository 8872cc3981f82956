"""A thousand seeded matches of 2 to 8 on a bad network. All but the first hundred wait for a release."""

import random

import pytest

from tests.support.online_play import cut_off, names, reconnect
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


@pytest.mark.parametrize("seed", [0, 1, 2, 7, 8, 9, 14, 15])
def test_after_outages_on_both_sides_of_the_grace_all_who_are_left_agree_again(seed):
    storm, chance = Storm(seed), random.Random(seed)
    network, devices, back_at = storm.network, storm.devices, {}
    for _step in range(180):
        network.wait(500)
        for each in [each for each, time in back_at.items() if time <= network.now]:
            reconnect(each)
            del back_at[each]
        for each in [each for each in devices if not each.is_asleep and chance.random() < 0.1]:
            each.room.set_ready(True)
            each.room.start()
        if chance.random() < 0.04 and (each := chance.choice(devices)) not in back_at:
            back_at[each] = network.now + chance.choice([5000, 14_000, 20_000, 28_000, 31_000, 45_000])
            each.is_asleep = chance.random() < 0.7
            if not each.is_asleep or chance.random() < 0.5:
                cut_off(each, is_asleep=each.is_asleep)
    for each in back_at:
        reconnect(each)
    network.wait(5000).wait_until(storm.is_settled, 200_000).wait(3000).wait_until(storm.is_settled, 200_000)
    games = [each.game for each in devices if each.game]
    assert games and all(game.logs == games[0].logs and not game.astray for game in games)
    assert all(
        each.room.state == devices[0].room.state and len(names(each)) == len(devices) for each in devices
    )
