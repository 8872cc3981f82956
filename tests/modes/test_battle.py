"""The free-for-all: targets, knock-outs, places and the floor that ends it."""

from collections import Counter

import pytest

from blockdrop import Game, Match
from blockdrop.base.jobs import finish
from blockdrop.bot.player import play, rest_of
from blockdrop.modes.battle import FLOOD_STARTS_MS
from blockdrop.play.events import GarbageRose
from blockdrop.play.inputs import Input
from blockdrop.play.referee import TARGET_MS
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.playback import catch_up, resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.matches import QUAD, tap, top_out, wait
from tests.support.setups import setup_of

TWO_QUADS = {"board": ("XXXXXXXXX.",) * 9, "queue": "II"}


def battle(players=4, **fields):
    return Recording(setup_of("modern", "battle", players=players, **fields))


def aim(recording, seat, at):
    recording.apply(seat, Input(recording.contest.time, "aim", at))


def waiting(recording):
    return [well.playfield.incoming.rows() for well in recording.contest.wells]


@pytest.mark.parametrize("players", [2, 9])
def test_it_has_three_to_eight_players(players):
    with pytest.raises(ValueError, match="players must be a whole number from 3 to 8"):
        Game(mode="battle", players=players)


@pytest.mark.parametrize("sender", range(4))
def test_an_attack_goes_to_the_target_that_was_shown(sender):
    game = battle(**TWO_QUADS)
    target = game.contest.targets()[sender]
    tap(game, sender, *QUAD)
    assert waiting(game) == [4 * (seat == target) for seat in range(4)]
    assert game.contest.attacker_of(target) == sender != target


def test_anyone_is_each_rival_in_turn_for_a_while():
    game, seen = battle(gravity=False), []
    for _ in range(20):
        before = game.contest.targets()[0]
        wait(game, TARGET_MS - 1)
        assert game.contest.targets()[0] == before
        wait(game, 1)
        seen.append(before)
    assert set(seen) == {1, 2, 3}


def test_the_top_is_the_highest_stack_with_the_garbage_that_waits():
    game = battle()
    aim(game, 0, "top")
    tap(game, 2, "hard_drop", "hard_drop")
    assert game.contest.targets()[0] == 2
    game.apply(3, Input(0, "garbage", rows=9, sender=1))
    assert game.contest.targets()[0] == 3
    top_out(game, 3)
    assert game.contest.targets()[0] == 2


@pytest.mark.parametrize("attacker", [1, 2, 3])
def test_attackers_are_those_who_aim_at_you_and_else_the_last_who_hit_you(attacker):
    game = battle()
    for seat in (1, 2, 3):
        aim(game, seat, "top")
    aim(game, 0, "attackers")
    tap(game, 1, "hard_drop", "hard_drop")
    tap(game, 2, "hard_drop")
    game.apply(0, Input(0, "garbage", rows=1, sender=attacker))
    game.contest.wells[0].playfield.incoming = game.contest.wells[1].playfield.incoming
    assert game.contest.targets() == [attacker, 2, 1, 1]
    tap(game, 0, "hard_drop", "hard_drop", "hard_drop")
    assert game.contest.targets() == [attacker, 0, 0, 0]


def test_hitting_back_prefers_someone_who_aims_at_you_now():
    game = battle(8, gravity=False)
    aim(game, 0, "attackers")
    game.apply(0, Input(0, "garbage", rows=1, sender=7))
    answers = Counter()
    for _ in range(20):
        own, *others = game.contest.targets()
        aiming = [seat for seat, target in enumerate(others, 1) if target == 0]
        assert own in aiming or (own == 7 and not aiming)
        answers[own == 7] += 1
        wait(game, TARGET_MS)
    assert answers[True] and answers[False]


def test_places_are_given_as_wells_top_out_and_the_others_play_on():
    game = battle()
    top_out(game, 2)
    wait(game, 10)
    top_out(game, 0)
    contest = game.contest
    assert (contest.places, contest.status, contest.is_over) == ((3, None, 4, None), "lost", False)
    assert contest.targets() == [None, 3, None, 1]
    wait(game, 5000)
    top_out(game, 3)
    assert (contest.places, contest.is_over, contest.wins) == ((3, 1, 4, 2), True, None)
    summary = summarise(game)
    assert (summary.status, summary.place, summary.time_ms, contest.time) == ("lost", 3, 10, 5010)


def test_the_state_lists_the_opponents():
    game = battle(6)
    top_out(game, 4)
    state = game.contest.state()
    assert [(each["seat"], each["status"], each["place"]) for each in state["opponents"]] == [
        (seat, *(("lost", 6) if seat == 4 else ("playing", None))) for seat in range(1, 6)
    ]
    assert (state["aim"], state["place"], state["target"] in (1, 2, 3, 5)) == ("anyone", None, True)


def test_the_floor_rises_from_the_stated_time_and_somebody_wins_even_if_all_fall_together():
    game = battle(8, gravity=False)
    wait(game, FLOOD_STARTS_MS - 1)
    assert not any(type(event) is GarbageRose for events in game.take_events() for event in events)
    wait(game, 1)
    assert [well.playfield.board.height for well in game.contest.wells] == [1] * 8
    wait(game, 120_000)
    assert (game.contest.is_over, sorted(game.contest.places)) == (True, [*range(1, 9)])
    assert len({well.time for well in game.contest.wells}) == 1


def test_bots_finish_it_and_its_replay_has_the_same_ending():
    played = play(setup_of("modern", "battle", 3, players=5, strength=1, played_by=2))
    again = finish(resume(decode(encode(played.replay()))))
    assert sorted(played.contest.places) == [1, 2, 3, 4, 5]
    assert (again.contest.state(), summarise(again)) == (played.contest.state(), summarise(played))


def test_the_rest_can_be_played_out_once_the_player_is_out():
    game = battle(3, strength=1)
    wait(game, 500)
    top_out(game, 0)
    before = game.contest.state()
    rest = finish(rest_of(game.contest))
    assert game.contest.state() == before
    finish(catch_up(game, rest.logs, rest.end_time))
    assert (game.contest.is_over, game.contest.places[0]) == (True, 3)
    assert finish(resume(decode(encode(game.replay())))).contest.state() == game.contest.state()


def test_it_is_carried_on_from_its_autosave():
    game, store = battle(**TWO_QUADS), BrowserStorage()
    autosaves = Tab(store).autosaves
    aim(game, 0, "top")
    for seat in (0, 3, 0, 1):
        wait(game, 300)
        tap(game, seat, *QUAD)
        autosaves.save(game)
    later = Tab(store).autosaves
    again = finish(later.carry_on(later.unfinished()[0]))
    assert (again.logs, again.contest.state(), waiting(again)) == (
        game.logs,
        game.contest.state(),
        waiting(game),
    )
    for each in (game, again):
        wait(each, 1)
        tap(each, 3, *QUAD)
    assert again.logs == game.logs


def test_a_match_takes_a_list_and_a_forfeit_puts_only_that_bot_out():
    match = Match([1, lambda game: 1 / 0, 2, lambda game: game.placements()[0]], seed=2, pps=5)
    winner, state = match.play(), match.state()
    assert (state["places"][1], state["places"][3], state["places"][winner]) == (4, 3, 1)
    assert [bool(each) for each in state["forfeits"]] == [False, True, False, False]
    assert {event["side"] for event in match.events()} == {0, 1, 2, 3}
    assert list(finish(resume(decode(match.replay()))).contest.places) == state["places"]


def test_a_list_of_two_is_the_same_as_two_arguments():
    matches = Match([1, 2], seed=4), Match(1, 2, seed=4)
    for match in matches:
        match.tick(20_000)
    assert matches[0].replay() == matches[1].replay()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1],), "from 2 to 8 bots, not 1"),
        (([1] * 9,), "from 2 to 8 bots, not 9"),
        (([1, 2, "x"],), "bot 2 of the list must be a strength or a function"),
        (([1, 2, 3], "modern"), "given by name"),
        ((1,), "b must be a strength or a function, not None"),
    ],
)
def test_a_bad_list_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        Match(*arguments)
