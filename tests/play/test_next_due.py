"""A well remembers when it is next due."""

import random

from blockdrop.play.engine import ACTIONS, Engine
from blockdrop.play.handling import Handling
from tests.support.setups import setup_of


def test_no_change_to_a_well_leaves_its_next_due_moment_out_of_date():
    chance, well = random.Random(1), Engine(setup_of("guideline", "survival"))
    start = well.copy()
    changes = [
        lambda: well.press(chance.choice(ACTIONS)),
        lambda: well.release(chance.choice(ACTIONS)),
        lambda: well.charge(chance.choice(["left", "right"])),
        lambda: well.advance_to(well.time + chance.randrange(300)),
        lambda: well.set_handling(Handling(*[chance.randrange(1, 99) for _ in range(4)])),
        lambda: well.set_timers(gravity=chance.random() < 0.7, auto_lock=chance.random() < 0.7),
        lambda: well.restart_from(start.playfield, start.queue, None),
        well.deal_held_piece_next,
        well.stop_dealing,
    ]
    for change in chance.choices(changes, [20, 20, 2, 10, 2, 2, 2, 1, 1], k=3000):
        change()
        afresh = well.copy()
        afresh._due = 0
        assert well.next_due() == afresh.next_due()
