"""The engine jumps from one due moment to the next. It must match a game that steps through them all."""

import random

import pytest

from blockdrop import Game, Handling
from blockdrop.core.queue import bag
from blockdrop.modes.custom import Custom
from blockdrop.modes.versus import Versus
from blockdrop.play.engine import Engine
from blockdrop.play.placements import placements
from blockdrop.play.setup import Setup
from tests.support.players import tidy_steps
from tests.support.reference import Reference, Training
from tests.support.rule_tables import RULES
from tests.support.steps import play

SEEDS = 10
TURNS = ["rotate_cw", "rotate_ccw", "rotate_180"]
HELD = [sign + key for key in ("left", "right", "soft_drop") for sign in "+--"]
PAUSES = [1, 1, 9, 10, 49, 50, 99, 100, 133, 250, 499, 500]
HABITS = {
    "mashing": [*TURNS, *HELD, *PAUSES, "left", "right", "hold", "hard_drop", "+hard_drop", "+rotate_cw"],
    "wriggling": [*TURNS * 4, *["left", "right"] * 3, "soft_drop*20", "+left", "-left", 1, 30, 180],
    "spinning": [*TURNS * 2, "left", "right", *["soft_drop*20"] * 3, "hard_drop", 400],
}


def side_by_side(rules, mode, level, board, pieces, handling):
    arguments = {"rules": rules, "mode": mode, "level": level, "board": board, "handling": handling}
    return Game(queue=pieces, **arguments), Reference(pieces=pieces, **arguments)


def play_both(game, reference, steps):
    for step in steps:
        assert play(game, step).state() == play(reference, step).state(), f"after {step!r}"


def some_board(rng):
    """Ragged rows, or rows that are full but for a narrow, crooked shaft."""
    if rng.random() < 0.5:
        return ["".join(rng.choice("X..") for _ in range(9)) + "." for _ in range(rng.choice([0, 5, 12, 21]))]
    gaps = [(rng.choice([3, 4]), rng.choice([1, 2, 2, 3, 3])) for _ in range(rng.choice([4, 8, 18]))]
    return [("X" * start + "." * width).ljust(10, "X") for start, width in gaps]


def some_handling(rng):
    choices = ([None, 1, 50], [None, 0, 0, 7], [50, 0, 1, 300], [0, 0, 40], [0, 120], *[[False, True]] * 2)
    return Handling(*map(rng.choice, choices)) if rng.random() < 0.6 else Handling()


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("habit", HABITS)
def test_random_keys(rules, habit):
    for seed in range(SEEDS):
        rng = random.Random(f"{rules} {habit} {seed}")
        pieces = "".join(rng.choices("IJLOSZ" + "T" * (20 if habit == "spinning" else 2), k=400))
        pair = side_by_side(rules, "endless", rng.randint(1, 15), some_board(rng), pieces, some_handling(rng))
        play_both(*pair, rng.choices(HABITS[habit], k=150))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("mode", "level"), [("marathon", 13), ("sprint", 9), ("endless", 15)])
def test_tidy_play_through_levels_and_goals(rules, mode, level):
    game, reference = side_by_side(rules, mode, level, [], "".join(bag(3, n) for n in range(30)), Handling())
    while (state := game.state())["status"] == "playing" and state["lines"] < 62:
        play_both(game, reference, [*tidy_steps(state)[:-1], 30, "hard_drop"] if state["piece"] else [100])
    assert state["status"] == ("playing" if mode == "endless" else "won")


class EarlyRamps(Versus):
    """The ramps start long before the match does, so that a short one sees them at work."""

    def adapt(self, rules):
        return rules._replace(
            ramps=rules.ramps and rules.ramps._replace(gravity_from_ms=1000, attack_from_ms=-40_000)
        )


def play_a_piece(engine, reference, rng):
    """After a wait, a clear or a spin if there is one."""
    engine.advance_to(engine.time + (ms := rng.choice([0, 100, 332, 333, 499, 500, 900])))
    reference.tick(ms)
    if ways := placements(engine):
        best = max(ways, key=lambda way: (way.lines, bool(way.spin), -len(way.board), rng.random()))
        for action in best.actions:
            for each in (engine, reference):
                each.press(action)
                each.release(action)
    assert reference.state().items() <= engine.state().items()
    assert engine.playfield.incoming.rows() == len(reference.waiting)


def fight(rules, rng):
    """One well, under fire, that mostly takes a clear or a spin if it can. Returns the rare rules it met."""
    height, hole = rng.choice([0, 4, 8, 16, 19, 20]), rng.choice([0, 9])
    board = rng.choice([some_board(rng), ["." + "X" * 9 if hole else "J" * 9 + "."] * height])
    if height == 20:  # a tower in the way of new pieces, which a clear can't bring low enough
        board = ["......JJJ."] * 3 + ["JJJJ..JJJJ"] * 18
    pieces = "".join(rng.choices(rng.choice(["IJLOSTZ", "I" * 20 + "JLO", "OI"]), k=200))
    mode, handling = rng.choice([Versus(), EarlyRamps()]), Handling(soft_drop=0)
    setup = Setup(rules, mode, rng.randrange(1000), board=tuple(board), queue=pieces)
    engine = Engine(setup.seated().with_handling(handling))
    ramps_from = (1000, -40_000) if isinstance(mode, EarlyRamps) else (120_000, 180_000)
    reference = Reference(rules, "versus", 1, board, pieces, handling, ramps_from)
    playfield, fire = engine.playfield, rng.choice([0, 0.2, 0.5])
    while engine.status == "playing" and playfield.pieces < 24:
        if rng.random() < fire:
            playfield.receive(rows := rng.choice([1, 2, 4, 6, 11]), engine.time, [])
            reference.receive(rows, playfield.incoming.attacks[-1].hole)
        play_a_piece(engine, reference, rng)
        assert (playfield.attack, playfield.outgoing) == (reference.attack, tuple(reference.sent))
    return reference.seen


@pytest.mark.parametrize("rules", RULES)
def test_fights(rules):
    seen = set().union(
        *[fight(rules, random.Random(seed)) for seed in range(80 if rules == "league" else 15)]
    )
    of_league = {"opener", "surge", "margin", "perfect", "clutch"} if rules == "league" else set()
    assert seen == {"cancel", "travelling", "cap"} | of_league


def train(rules, rng):
    """Any mixture of garbage training. Returns the rare rules it met."""
    options = {
        "backfire": rng.choice([0, 30, 100, 150]),
        "cheese": rng.choice([0, 0, 2, 9]),
        "apm": rng.choice([0, 70, 200]),
        "messiness": rng.choice(["auto", 0, 50, 100]),
    }
    board = rng.choice([some_board(rng), ["J" * 9 + "."] * 8, ["J" * 9 + "."] * 20 * (not options["cheese"])])
    pieces = "".join(rng.choices(rng.choice(["IJLOSTZ", "I" * 20 + "JLO"]), k=200))
    seed, handling = rng.randrange(1000), Handling(soft_drop=0)
    setup = Setup(rules, Custom(**options), seed, board=tuple(board), queue=pieces)
    engine, training = Engine(setup.with_handling(handling)), Training(seed, **options)
    reference = Reference(rules, "custom", 1, board, pieces, handling, training=training)
    playfield = engine.playfield
    while engine.status == "playing" and playfield.pieces < 30:
        play_a_piece(engine, reference, rng)
        assert (playfield.attack, playfield.sent) == (reference.attack, sum(reference.sent))
        assert not playfield.trainer or playfield.floor.dug == training.dug
    assert playfield.outgoing == ()
    return reference.seen


@pytest.mark.parametrize("rules", RULES)
def test_garbage_training(rules):
    seen = set().union(
        *[train(rules, random.Random(seed)) for seed in range(60 if rules == "league" else 20)]
    )
    of_league = {"opener", "surge"} if rules == "league" else set()
    assert seen >= {"burst", "backfire", "refill", "cancel", "travelling"} | of_league


def test_bursts_pause_while_too_much_waits_and_go_on_after_a_lock():
    options, handling = {"apm": 200}, Handling()
    game = Game("league", "custom", seed=1, queue="O" * 9, gravity=0, **options)
    reference = Reference("league", "custom", 1, [], "O" * 9, handling, training=Training(1, **options))
    reference.interval = lambda: 10**9
    for step in (70_000, "hard_drop", 500, 3000):
        play_both(game, reference, [step])
        assert game.incoming == len(reference.waiting) < 207
