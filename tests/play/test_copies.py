"""Every public value survives a copy and a pickle, as `multiprocessing` needs."""

import copy
import pickle

import pytest

from blockdrop import Game, Handling
from blockdrop.fumen import Page, Piece
from tests.support.steps import play

WAYS = {"copy": copy.copy, "deepcopy": copy.deepcopy} | {
    f"pickle {protocol}": lambda value, protocol=protocol: pickle.loads(pickle.dumps(value, protocol))
    for protocol in (0, 2, pickle.HIGHEST_PROTOCOL)
}
SLOT = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]


@pytest.fixture(params=WAYS)
def twin_of(request):
    return WAYS[request.param]


@pytest.mark.parametrize(
    "steps", [[], ["soft_drop*20", *["left", "right"] * 7]], ids=["fresh", "nearly locked"]
)
def test_placements(twin_of, steps):
    places = play(Game(board=SLOT, queue="T"), *steps).placements()
    twins = [twin_of(each) for each in places]
    assert twins == places and len({*twins, *places}) == len(places) > 1
    assert [each.actions for each in twins] == [each.actions for each in places]


@pytest.mark.parametrize("mode", ["marathon", "dig", "versus"])
def test_a_game_plays_on_by_itself(twin_of, mode):
    game = play(Game("modern", mode, handling=Handling(arr=0)), "hold", "hard_drop", "+left", 50)
    twin, before = twin_of(game), game.state()
    play(twin, 3000, "hard_drop")
    assert game.state() == before
    assert play(game, 3000, "hard_drop").state() == twin.state()
    assert game.placements() == twin.placements()


def test_copies_that_part_ways_each_have_their_own_replay(twin_of):
    def after(*steps):
        return play(Game("modern"), *steps)

    game = after("left", 30)
    first = play(twin_of(game), "hold", 40)
    second = play(twin_of(first), "hard_drop")
    play(first, "rotate_cw")
    assert play(game, "right").replay() == after("left", 30, "right").replay()
    assert first.replay() == after("left", 30, "hold", 40, "rotate_cw").replay()
    assert second.replay() == after("left", 30, "hold", 40, "hard_drop").replay()


def test_a_deep_copy_has_the_waiting_events_and_its_own_of_what_a_program_added():
    game = play(Game(), "hard_drop")
    game.notes = [game]
    twin = copy.deepcopy(game)
    assert twin.notes == [twin] and game.notes == [game]
    assert twin.events() == game.events() != []


@pytest.mark.parametrize(
    "value",
    [Handling(das=90, keep_charge=True), Page(SLOT, "hi", Piece("I", ((0, 3), (1, 3), (2, 3), (3, 3))))],
)
def test_plain_values(twin_of, value):
    assert (twin_of(value), type(twin_of(value))) == (value, type(value))
