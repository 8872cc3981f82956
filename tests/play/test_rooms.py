"""What a room adds to a match: the seat that it is seen from, crowds with rounds, leaving and walkovers."""

import pytest

from blockdrop.base.errors import PlayerError
from blockdrop.modes import mode_named
from blockdrop.play.contest import Contest
from blockdrop.play.contestant import ROUND_BREAK_MS
from blockdrop.play.handicaps import Handicap
from blockdrop.play.inputs import Input
from blockdrop.play.seats import PERSON, WATCHER, bot
from blockdrop.play.setup import Setup


def room(mode="versus", seats=3, own=0):
    return Setup("modern", mode_named(mode, {}), 5, (PERSON,) * seats, room_seat=own)


def give(contest, time, kind, *seats, **more):
    for seat in seats:
        contest.apply(seat, Input(time, kind, **more))
    contest.advance_to(time)


def next_round(contest):
    seats = range(len(contest.wells))
    give(contest, contest.time, "stop_round", *seats)
    give(contest, contest.time + ROUND_BREAK_MS, "start_round", *seats)


@pytest.mark.parametrize("mode", ["versus", "battle", "sprint"])
def test_a_room_has_two_to_eight_seats_and_is_seen_from_one(mode):
    for seats in range(2, 9):
        setup = room(mode, seats, seats - 1).checked()
        assert (setup.lead, setup.people, setup.is_between_people) == (seats - 1, [seats - 1], False)
    for seats in (1, 9):
        with pytest.raises(PlayerError):
            room(mode, seats).checked()


@pytest.mark.parametrize(
    "setup",
    [
        room(own=3),
        room(own=-1),
        room(own=True),
        room(own="0"),
        room(own=None),
        room("marathon", 2),
        room("marathon", 1),
        room()._replace(seats=(bot(1), PERSON)),
    ],
)
def test_a_setup_that_no_room_makes_is_refused(setup):
    with pytest.raises(PlayerError):
        setup.checked()


def test_a_watcher_s_copy_is_told_from_a_friend_s_and_neither_can_be_raced():
    assert [room().with_lead(id=id).is_watched for id in ("", "a1", WATCHER)] == [False, False, True]
    assert not room("sprint").can_be_raced


def test_a_round_goes_to_the_last_one_standing_and_the_places_by_rounds():
    contest = Contest(room(own=1))
    for winner in (2, 1, 2):
        first, second = contest.setup.rivals_of(winner)
        give(contest, contest.time + 100, "resign", first)
        assert contest.losers == ()
        give(contest, contest.time + 100, "resign", second)
        assert contest.losers == (first, second)
        if contest.standings.winner is None:
            next_round(contest)
    assert (contest.wins, contest.places, contest.status) == ((0, 1, 2), (3, 2, 1), "lost")


def test_one_who_leaves_loses_every_later_round_at_once_and_the_others_play_on():
    contest = Contest(room())
    give(contest, 100, "leave", 0)
    give(contest, 200, "resign", 1)
    assert (contest.wins, contest.standings.winner) == ((0, 0, 1), None)
    next_round(contest)
    assert [well.status for well in contest.wells] == ["lost", "playing", "playing"]
    assert contest.targets() == [None, 2, 1]


def test_the_last_who_has_not_left_takes_the_match_even_from_behind():
    contest = Contest(room(seats=2).with_seat(1, handicap=Handicap(wins=5)))
    give(contest, 100, "resign", 1)
    next_round(contest)
    give(contest, contest.time + 100, "leave", 0)
    assert (contest.wins, contest.places) == ((1, 5), (2, 1))


def test_one_who_leaves_after_winning_the_round_by_lasting_longer_still_loses_the_match():
    contest = Contest(room(seats=2))
    contest.apply(0, Input(100, "resign"))
    give(contest, 200, "leave", 1)
    assert (contest.standings.winner, contest.losers) == (0, (0,))


def test_if_all_leave_the_last_to_go_wins():
    contest = Contest(room())
    for seat, time in enumerate((100, 300, 200)):
        contest.apply(seat, Input(time, "leave"))
    contest.advance_to(300)
    assert (contest.standings.winner, contest.is_over) == (1, True)


@pytest.mark.parametrize("kind", ["resign", "stop_round"])
def test_a_well_at_rest_cannot_leave(kind):
    contest = Contest(room())
    give(contest, 100, kind, 0)
    before = contest.contestants[0].result_of(0)
    give(contest, 200, "leave", 0)
    assert contest.contestants[0].result_of(0) == before


def test_one_who_leaves_a_free_for_all_takes_the_last_free_place():
    contest = Contest(room("battle"))
    give(contest, 100, "leave", 1)
    assert contest.places == (None, 3, None)


def test_a_named_attack_and_cancelled_garbage_change_nothing():
    plain, marked = Contest(room()), Contest(room())
    give(marked, 100, "attack", 0, target=2)
    give(marked, 100, "garbage", 0, rows=0, sender=1)
    plain.advance_to(100)
    assert (marked.state(), marked.attacker_of(0)) == (plain.state(), None)
    assert not marked.lead_well.playfield.incoming.attacks


def test_seats_may_start_a_round_apart_and_are_judged_by_their_own_clocks():
    contest = Contest(room(seats=2))
    give(contest, 100, "resign", 0)
    give(contest, 100, "stop_round", 0, 1)
    give(contest, 4000, "start_round", 0)
    assert (contest.standings.round, contest.losers, contest.wins) == (1, (), (0, 1))
    give(contest, 4300, "start_round", 1)
    contest.apply(0, Input(4500, "resign"))
    give(contest, 4600, "resign", 1)
    assert contest.wins == (1, 1)
