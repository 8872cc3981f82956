"""The handling options, and the keyboard faults that players report in other games."""

import pytest

from blockdrop import Handling
from blockdrop.play.engine import Engine
from tests.support.rule_tables import RULES
from tests.support.setups import setup_of
from tests.support.steps import at, play

GAP = ("XXXXXX..X.",) * 2


def squares(rules="modern", board=(), queue="OOOO", level=1, **handling):
    return Engine(setup_of(rules, level=level, board=board, queue=queue, handling=Handling(**handling)))


def test_by_default_every_option_is_neutral():
    assert Handling() == Handling(None, None, 50, 0, 0, False, False)


def test_a_hard_drop_and_a_move_within_one_frame_keep_their_order():
    play(squares(), 1, "hard_drop", 4, "left", 11, {"board": ["....OO...."] * 2}, at(3, 19))


@pytest.mark.parametrize("rules", RULES)
def test_the_frame_rate_changes_nothing(rules):
    inputs = {1: "+left", 420: "hard_drop", 433: "-left", 600: "+soft_drop", 777: "+right", 2500: "-right"}
    endings = []
    for hz in (30, 60, 120, 144):
        game = squares(rules)
        for time in sorted({*inputs, *(frame * 1000 // hz for frame in range(4 * hz + 1))}):
            play(game, time - game.time, inputs.get(time, 0))
        endings.append(game.state())
    assert endings == endings[:1] * 4 and endings[0]["pieces"] >= 2


@pytest.mark.parametrize("rules", RULES)
def test_wiggling_and_turning_on_a_ledge_locks(rules):
    game = play(squares(rules, board=("XXXXX.....",) * 3, queue="T"), "soft_drop*20")
    play(game, *["right", 50, "rotate_cw", 50, "left", 50, "rotate_ccw", 50] * 25)
    assert game.playfield.pieces > 0


def test_soft_drop_speed():
    play(squares(soft_drop=10), "+soft_drop", 9, at(4, 18), 1, at(4, 17), 50, at(4, 12), {"score": 7})
    play(squares(soft_drop=500, level=5), "+soft_drop", 355, at(4, 17))


def test_an_instant_soft_drop_scores_follows_every_move_and_does_not_lock():
    game = play(squares(board=GAP, soft_drop=0), "+soft_drop", at(4, 2), "right*2", at(6, 0), {"score": 19})
    play(game, 499, {"pieces": 0}, 1, {"pieces": 1}, at(4, 2))


@pytest.mark.parametrize(("guard", "pieces"), [(0, 2), (10, 2), (11, 1)])
def test_the_drop_guard_swallows_a_double_tap(guard, pieces):
    play(squares(drop_guard=guard), "hard_drop", 10, "hard_drop", 200, {"pieces": pieces})


def test_the_drop_guard_saves_the_piece_after_one_that_locked_by_itself():
    game = play(squares(drop_guard=100), "soft_drop*20", 520, "hard_drop", {"pieces": 1}, at(4, 19))
    play(game, 80, "hard_drop", {"pieces": 2})


def test_the_drop_guard_leaves_the_first_piece_alone():
    play(squares(drop_guard=500), "hard_drop", {"pieces": 1})


def test_das_cut_holds_the_next_piece_still():
    play(squares(das=150, das_cut=100), "+right", 140, "hard_drop", 99, at(4, 19), 1, at(5, 19))
    play(squares(das=150), "+right", 140, "hard_drop", 10, at(5, 19))


def test_das_cut_follows_a_turn_but_stops_no_tap_and_shortens_no_delay():
    play(
        squares(queue="T", das=50, arr=0, das_cut=100), "+left", 50, "rotate_cw", 99, at(1, 18), 1, at(0, 18)
    )
    play(squares(das=300, das_cut=100), "+left", at(3, 19), "hold", 299, at(4, 19), 1, at(3, 19))


@pytest.mark.parametrize(("keep", "columns"), [(True, (8, 0)), (False, (1, 1))])
def test_keeping_the_charge_on_a_change_of_direction(keep, columns):
    game = play(squares(das=100, arr=0, keep_charge=keep), "+left", 100, "+right", at(columns[0], 19))
    play(game, "-right", at(columns[1], 19))


def test_a_kept_charge_ends_when_both_keys_are_up():
    play(squares(das=100, arr=0, keep_charge=True), "+left", 100, "-left", "+right", 99, at(1, 19))


@pytest.mark.parametrize(("drop_first", "place"), [(True, at(6, 0)), (False, at(8, 2))])
def test_drop_before_slide_falls_into_the_first_gap(drop_first, place):
    game = squares(board=GAP, das=50, arr=0, soft_drop=0, drop_before_slide=drop_first)
    play(game, "+soft_drop", "+right", 50, place)


def test_a_direction_held_through_the_countdown_starts_charged():
    game = squares("guideline")
    game.charge("left")
    play(game, at(3, 19), 49, at(3, 19), 1, at(2, 19), "-left", 200, at(2, 19))


def test_handling_can_change_under_held_keys():
    game = play(squares(das=10, arr=500), "+left", "+soft_drop", 20, at(2, 18))
    game.set_handling(Handling(das=10, arr=0, soft_drop=5))
    play(game, at(0, 18), 5, at(0, 17))


def test_a_factor_multiplies_gravity_or_three_rows_a_second():
    play(squares(soft_drop_factor=20), "+soft_drop", at(4, 18), 100, at(4, 12))
    play(squares(soft_drop_factor=2, level=10), "+soft_drop", at(4, 18), 64, at(4, 16))


@pytest.mark.parametrize(("cut_if_blocked", "column"), [(False, 4), (True, 0)])
def test_a_cut_that_needs_a_wall_spares_a_slide_that_had_room(cut_if_blocked, column):
    handling = {"das": 100, "arr": 0, "das_cut": 50, "cut_if_blocked": cut_if_blocked}
    play(squares(**handling), "+left", 90, "hard_drop", 10, at(column, 19))
    play(squares(**handling), "+left", 200, "hard_drop", 49, at(4, 19), 1, at(0, 19))


def test_a_guard_for_time_outs_lets_fast_drops_through():
    handling = {"drop_guard": 117, "guard_if_timed_out": True}
    play(squares(**handling), "hard_drop", 10, "hard_drop", {"pieces": 2})
    play(squares(**handling), "soft_drop*20", 500, {"pieces": 1}, 116, "hard_drop", {"pieces": 1})


@pytest.mark.parametrize(
    ("on_release", "newer_let_go", "older_let_go"), [("restart", 1, 8), ("resume", 0, 8), ("cancel", 1, 1)]
)
def test_letting_go_of_one_of_two_directions(on_release, newer_let_go, older_let_go):
    both_held = ["+left", 200, "+right", 60, at(1, 19)]
    play(squares(das=100, arr=0, on_release=on_release), *both_held, "-right", 50, at(newer_let_go, 19))
    play(squares(das=100, arr=0, on_release=on_release), *both_held, "-left", 50, at(older_let_go, 19))
