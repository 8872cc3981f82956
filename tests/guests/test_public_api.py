import copy
import json
import pickle
import random

import pytest

from blockdrop import Game, Handling, Match
from blockdrop.base.jobs import finish
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import undated_modes
from blockdrop.replay.codec import decoding
from blockdrop.replay.playback import resume
from tests.support.own_bots import LOWEST, TIDY, after_three_pieces, function_of

lowest, tidy = function_of(LOWEST), function_of(TIDY)


def replayed(content):
    return finish(resume(finish(decoding(content)))).contest.state()


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("mode", [key for key, kind in undated_modes().items() if not kind().rivals])
def test_play_makes_the_placement_that_it_is_given_and_the_replay_has_it_all(rules, mode):
    game, dice = Game(rules, mode, seed=3, handling=Handling(drop_guard=100)), random.Random(1)
    game.press("left")
    for pieces in range(1, 9):
        chosen = dice.choice(game.placements(hold=True))
        game.play(chosen)
        (lock,) = [each for each in game.events() if each["type"] == "lock"]
        assert tuple(map(tuple, lock["cells"])) == chosen.cells
        assert (lock["spin"], lock["lines"], lock["attack"]) == (chosen.spin, chosen.lines, chosen.attack)
        state = game.state()
        assert state["pieces"] == pieces and state["board"][: len(chosen.board)] == chosen.board
        if state["status"] != "playing":
            break
        assert state["piece"]
    assert replayed(game.replay()) == game.state()


def test_play_takes_the_time_that_it_is_given_and_a_rising_floor_lifts_the_placement():
    game = Game("modern", "survival", queue="OO")
    game.play(game.placements()[0], 7900)
    chosen = game.placements()[-1]
    game.play(chosen, 400)
    lock = [each for each in game.events() if each["type"] == "lock"][-1]
    assert (lock["time_ms"], lock["cells"]) == (8300, [[x, y + 1] for x, y in chosen.cells])
    assert replayed(game.replay()) == game.state()
    with pytest.raises(ValueError, match="ms must be"):
        game.play(game.placements()[0], 0.5)


def test_placements_through_hold_are_of_the_piece_that_hold_brings():
    game = Game("modern", queue="TOI")
    own, both = game.placements(), game.placements(hold=True)
    assert both[: len(own)] == own and {(each.letter, each.hold) for each in both} == {
        ("T", False),
        ("O", True),
    }
    game.play(both[-1])
    assert (game.state()["piece"], game.state()["hold"]) == ("I", "T")
    game.press("hold")
    assert game.placements(hold=True) == game.placements()
    assert not any(each.hold for each in Game(mode="custom", hold=False).placements(hold=True))


def test_a_placement_that_is_not_possible_now_is_refused_and_changes_nothing():
    game = Game(queue="TOI")
    stale = game.placements()[0]
    game.play(stale)
    before = game.state()
    for bad in (stale, None, "left"):
        with pytest.raises(ValueError, match=r"placements\(\)"):
            game.play(bad)
    assert game.state() == before


def games_handed_over(seed, ms):
    handed = []

    def choose(game):
        handed.append(copy.copy(game))
        return tidy(game)

    Match(choose, 4, seed=seed).tick(ms)
    return handed


def test_a_bot_can_play_on_only_as_far_as_the_pieces_in_sight():
    for game in games_handed_over(9, 3000):
        state, played = game.state(), ""
        while options := game.placements():
            played += options[0].letter
            game.play(lowest(game))
        assert played == state["piece"] + state["next"]
        game.tick(60_000)
        assert game.placements(hold=True) == [] and game.state()["next"] == ""
        with pytest.raises(ValueError, match="no replay"):
            game.replay()


def test_nothing_inside_the_game_that_a_bot_is_handed_tells_the_seed_or_a_coming_hole():
    seed = 0x5EED5EED
    handed = games_handed_over(seed, 30_000)
    assert seed.to_bytes(4, "little") in pickle.dumps(Game(seed=seed))
    assert not any(seed.to_bytes(4, "little") in pickle.dumps(game) for game in handed)
    waiting = [each for game in handed for each in game._engine.playfield.incoming.attacks]
    assert waiting and {each.hole for each in waiting} == {0} and any(game.incoming for game in handed)


def test_what_a_bot_does_to_its_game_does_not_touch_the_match():
    def meddling(game):
        chosen = tidy(game)
        game.press("hard_drop")
        game.tick(5000)
        return chosen

    plain, meddled = Match(tidy, 1, seed=2), Match(meddling, 1, seed=2)
    assert plain.play() == meddled.play() == 0
    assert plain.replay() == meddled.replay()


def test_a_match_is_the_same_however_its_time_is_cut_and_its_replay_ends_as_it_did():
    whole, cut = Match(2, lowest, seed=4), Match(2, lowest, seed=4)
    assert whole.play() == 0
    events = []
    while not cut.state()["over"]:
        cut.tick(37)
        events += cut.events()
    assert whole.state() == cut.state() and json.loads(json.dumps(events)) == whole.events()
    assert [each["time_ms"] for each in events] == sorted(each["time_ms"] for each in events)
    assert [each["side"] for each in events if each["type"] == "end" and each["status"] == "lost"] == [1, 1]
    assert replayed(whole.replay())["wins"] == whole.state()["rounds"] == [2, 0]


def test_a_function_that_raises_forfeits():
    match = Match(1, function_of(after_three_pieces("raise KeyError('x')")))
    assert match.play() == 0 and "line 4. KeyError" in match.state()["forfeit"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"a": 0}, "a must"),
        ({"b": "5"}, "b must"),
        ({"a": True}, "a must"),
        ({"pps": 0}, "pps"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_bad_argument_of_a_match_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Match(**{"a": 1, "b": 1} | arguments)
