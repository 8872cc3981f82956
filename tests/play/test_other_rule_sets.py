"""The engine goes by what a rule set holds, not by its name or by the speeds that today's have."""

from itertools import product

import pytest

from blockdrop import Game, Handling
from blockdrop.core.finesse import shortest_keys
from blockdrop.core.rules import RULE_SETS
from tests.support.steps import at, play

SLOT = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]
TRIPLE = ["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"]


@pytest.fixture
def change(monkeypatch):
    def change(name, **fields):
        monkeypatch.setitem(RULE_SETS, name, RULE_SETS[name]._replace(**fields))

    return change


def places(rules, board):
    return {
        (each.cells, each.spin, each.actions) for each in Game(rules, board=board, queue="T").placements()
    }


@pytest.mark.parametrize("board", [SLOT, TRIPLE])
@pytest.mark.parametrize("other", ["simple", "modern"])
def test_placements_follow_the_kicks_and_spins_under_a_name_already_used(change, other, board):
    usual, expected = places("guideline", board), places(other, board)
    change("guideline", kicks=RULE_SETS[other].kicks, spins=RULE_SETS[other].spins)
    assert places("guideline", board) == expected != usual


def test_placements_follow_the_spin_rule_alone(change):
    def spins():
        return {each.spin for each in Game(board=SLOT, queue="T").placements()}

    assert "mini" in spins()
    every_kick = tuple(product(range(-2, 3), repeat=2))
    change("guideline", spins=RULE_SETS["guideline"].spins._replace(always_full=every_kick))
    assert spins() == {None, "full"}


def test_finesse_follows_the_kicks_under_a_name_already_used():
    upside_down, guideline = ((3, 1), (4, 0), (4, 1), (5, 1)), RULE_SETS["guideline"]
    assert len(shortest_keys(guideline, upside_down, "T")) == 2
    assert shortest_keys(RULE_SETS["modern"]._replace(name="guideline"), upside_down, "T") == ("rotate_180",)


@pytest.mark.parametrize(("ms", "rows"), [(1, 1), (1, 2), (2, 5), (3, 10), (1, 19), (1, 1000)])
def test_at_any_gravity_a_millisecond_has_its_falls_and_one_slide(change, ms, rows):
    change("modern", gravity=((ms, rows),))
    game = play(Game("modern", queue="O", handling=Handling(das=1, arr=1)), "+left")
    for time in (1, 2, 3):
        play(game, 1, at(3 - time, max(0, 19 - time * rows // ms)))


def test_falls_that_the_ground_stopped_are_not_made_up_after_a_slide(change):
    change("modern", gravity=((1, 30),))
    game = Game("modern", queue="O", board=["....X....."] * 5, handling=Handling(das=1, arr=1))
    play(game, "+left", 1, at(2, 5), 1, at(1, 0))


def test_a_soft_drop_scores_each_row_of_a_fast_fall(change):
    change("modern", gravity=((1, 8),))
    play(Game("modern", queue="O"), "+soft_drop", 2, {"score": 17}, 1, {"score": 19})
