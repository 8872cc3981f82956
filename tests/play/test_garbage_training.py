import pickle

import pytest

from blockdrop import Game
from blockdrop.modes.custom import Custom
from blockdrop.play.engine import Engine
from blockdrop.play.setup import Setup
from blockdrop.play.sight import as_seen
from tests.support.steps import play

GAP = "JJJJ..JJJJ"


def training(rules="league", **arguments):
    return Game(rules, "custom", **{"gravity": 0, "seed": 1} | arguments)


def holes(game):
    return [row.index(".") for row in game.state()["board"] if row.count("X") == 9]


def moves_of_the_hole(game):
    return sum(above != below for above, below in zip(holes(game), holes(game)[1:], strict=False))


def test_an_attack_comes_back_after_its_travel():
    game = play(training(backfire=200, board=[GAP] * 2 + ["J" * 9 + "."], queue="OOO"), "hard_drop")
    assert game.incoming == 2
    assert holes(play(game, 332, "hard_drop")) == []
    assert (len(holes(play(game, 1, "hard_drop"))), game.incoming) == (2, 0)


def test_what_is_left_of_a_row_comes_back_later():
    game = training("simple", backfire=50, board=[GAP] * 6, queue="OO")
    assert [play(game, "hard_drop").incoming for _ in range(2)] == [0, 1]


def test_an_attack_that_only_cancels_does_not_come_back():
    game = training("simple", backfire=100, board=[GAP] * 6, queue="OO")
    assert [play(game, "hard_drop").incoming for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("apm", [5, 60, 190])
def test_bursts_keep_their_rate(apm):
    for seed in range(10):
        assert apm - 7 < play(training(apm=apm, seed=seed), 60_000).incoming <= apm


def test_an_idle_game_stops_growing():
    assert 200 <= play(training(apm=200), 10**9).incoming < 207


def test_cheese_is_topped_up_to_its_height():
    assert len(holes(training(cheese=6))) == 6
    game = training(cheese=3, board=["XXXX..XXXX"] * 2, queue="O")
    assert len(holes(game)) == 1
    assert len(holes(play(game, "hard_drop"))) == 3


@pytest.mark.parametrize(
    ("messiness", "in_cheese", "in_an_attack"), [("auto", 14, 0), (0, 0, 0), (100, 14, 1)]
)
def test_messiness(messiness, in_cheese, in_an_attack):
    assert moves_of_the_hole(training(cheese=15, messiness=messiness)) == in_cheese
    game = training(backfire=200, messiness=messiness, board=[GAP] * 2 + ["J" * 9 + "."], queue="OO")
    assert moves_of_the_hole(play(game, "hard_drop", 500, "hard_drop")) == in_an_attack


def test_a_bot_sees_the_same_whatever_garbage_is_to_come():
    def seen(seed):
        well = Engine(Setup("league", Custom(apm=60, backfire=50, messiness=50), seed, queue="TIOLJSZ" * 2))
        well.playfield.receive(4, 0, [])
        return pickle.dumps(as_seen(well))

    assert len({seen(seed) for seed in range(10)}) == 1
