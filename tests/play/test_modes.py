from itertools import pairwise

import pytest

from blockdrop.play.engine import Engine
from blockdrop.play.garbage import Floor
from tests.support.players import tidy_steps
from tests.support.rule_tables import RULES
from tests.support.setups import setup_of
from tests.support.steps import at, new_game, play

WELL = ["XXXXXXXXX."] * 13
QUAD = ("rotate_cw", "right*4", "hard_drop")


@pytest.mark.parametrize(
    ("mode", "level"), [("endless", 7), ("marathon", 7), ("sprint", 1), ("ultra", 1), ("dig", 1)]
)
def test_which_modes_take_a_starting_level_and_rise(mode, level):
    game = play(new_game(mode=mode, level=7, queue="III", board=WELL[:8]), {"level": level})
    if mode != "dig":
        play(game, *QUAD, 400, *QUAD, {"level": 1 if level == 1 else 9})


def test_endless_goes_past_level_15():
    play(
        new_game(mode="endless", level=15, queue="II", board=WELL),
        *QUAD,
        400,
        *QUAD,
        {"level": 17, "status": "playing"},
    )


@pytest.mark.parametrize(("rules", "quads"), [("simple", 3), ("guideline", 2), ("modern", 3)])
def test_a_won_marathon_can_go_on_from_level_16(rules, quads):
    game = new_game(rules=rules, level=15, queue="I" * quads + "OI", board=WELL)
    game.keep_going()
    for _ in range(quads):
        while not game.state()["piece"]:
            game.tick(1)
        play(game, {"status": "playing"}, *QUAD)
    won = play(game, {"status": "won", "level": 16}).state()
    play(game, 1000, won).keep_going()
    play(game, 400 if rules == "guideline" else 0, {"status": "playing", "level": 16}, at(4, 19))
    play(game, "hard_drop", 400, "hard_drop", {"status": "playing"})


def test_a_key_released_while_the_win_is_shown_does_not_stick():
    game = play(
        new_game(level=15, queue="IIO", board=WELL), *QUAD, 400, *QUAD[:2], "+right", "hard_drop", "-right"
    )
    game.keep_going()
    play(game, 400, at(4, 19), "right", at(5, 19))


def sprint_at(lines, **fields):
    game = Engine(setup_of(mode="sprint", queue="OO", **fields))
    game.playfield.lines = lines
    return game


def test_sprint_is_won_at_the_millisecond_of_the_lock_that_makes_40_rows():
    steps = (123, "soft_drop*20", 5000)
    play(sprint_at(38, board=("XXXX..XXXX",)), *steps, {"status": "playing"})
    game = play(sprint_at(39, board=("XXXX..XXXX",)), *steps, {"status": "won", "time_ms": 623})
    game.keep_going()
    play(game, {"status": "won"})


@pytest.mark.parametrize("rules", RULES)
def test_a_win_beats_a_top_out_on_the_same_lock(rules):
    board = ("XXXX..XXXX", *["XXXXXXXXX."] * 20)
    topped_out = "playing" if rules == "league" else "lost"  # there, a clear can't top out
    play(sprint_at(38, rules=rules, board=board), "hard_drop", {"status": topped_out})
    play(sprint_at(39, rules=rules, board=board), "hard_drop", {"status": "won"})


def test_ultra_ends_after_that_milliseconds_lock_and_before_its_inputs():
    game = Engine(setup_of("modern", "ultra", queue="OO", gravity=False))
    play(game, 179_500, "soft_drop*20", 499, {"status": "playing", "pieces": 0}, 9, "hard_drop")
    play(game, {"status": "won", "time_ms": 180_000, "pieces": 1})


def test_ultra_can_be_lost():
    play(new_game(mode="ultra"), *["hard_drop", 100] * 30, {"status": "lost"})


def garbage_of(game):
    return [row for row in game.state()["board"] if "X" in row]


@pytest.mark.parametrize("rows", [10, 18, 100])
def test_dig_starts_with_ten_rows_of_one_hole(rows):
    board = new_game(mode="dig", dig_rows=rows).state()["board"]
    assert [sorted(row) for row in board] == [sorted(".XXXXXXXXX")] * 10


def test_no_hole_is_under_the_last_and_any_other_may_be():
    pairs = set()
    for seed in range(30):
        holes, floor = Floor(seed).deal(10)
        while floor.dealt < 100:
            more, floor = floor.after_clearing((7, 8, 9)).deal(3)
            holes += more
        assert len(holes) == 100
        pairs |= set(pairwise(holes))
    assert pairs == {(a, b) for a in range(10) for b in range(10) if a != b}


def dig_one_row(game):
    """Stand an I in the top hole, and sweep away what is left of it."""
    hole = game.state()["board"][0].index(".")
    play(game, "rotate_cw", "left*5", *["right"] * hole, "hard_drop")
    game.playfield.board = game.playfield.board.of_picture(garbage_of(game))
    play(game, 400)


@pytest.mark.parametrize("rows", [10, 18, 100])
def test_dig_tops_up_to_ten_rows_and_is_won_with_the_last(rows):
    game = Engine(setup_of(mode="dig", dig_rows=rows, queue="I" * 101))
    for left in range(rows, 0, -1):
        assert (game.status, len(garbage_of(game))) == ("playing", min(left, 10))
        dig_one_row(game)
    play(game, {"status": "won", "lines": rows, "level": 1})


def test_rows_of_the_players_own_do_not_count_as_dug():
    game = Engine(setup_of("modern", "dig", dig_rows=18, seed=2))
    while game.playfield.lines == game.playfield.floor.dug:
        play(game, *tidy_steps(game.state()))
    assert len(garbage_of(game)) == min(10, 18 - game.playfield.floor.dug)


def test_dig_deals_the_same_pieces_as_any_other_mode():
    assert new_game(mode="dig", seed=9).state()["next"] == new_game(seed=9).state()["next"]
