"""A match between two people: the race, and the handicaps."""

import pytest

from blockdrop.play.contestant import ROUND_BREAK_MS
from blockdrop.play.handicaps import Handicap, handicap_of
from blockdrop.play.seats import PERSON, Seat, bot
from blockdrop.replay.recording import Recording
from tests.support.matches import QUAD, tap
from tests.support.setups import setup_of

FIVE_QUADS = {"board": ("XXXXXXXXX.",) * 17, "queue": "I" * 9}


def match(mode, first=None, second=None, **fields):
    seats = tuple(Seat(handicap=Handicap(**each or {})) for each in (first, second))
    return Recording(setup_of("modern", mode, **fields)._replace(seats=seats).checked())


def finish_the_race(game, seat):
    game.contest.wells[seat].playfield.lines = 16
    tap(game, seat, *QUAD)


def lose_round(game, seat):
    while game.contest.wells[seat].status == "playing":
        tap(game, seat, "hard_drop")


def test_a_race_deals_the_same_pieces_and_sends_no_garbage():
    game = match("sprint", rows=20, **FIVE_QUADS)
    tap(game, 0, *QUAD)
    assert (game.contest.wells[0].playfield.lines, game.contest.wells[1].playfield.incoming.rows()) == (4, 0)
    assert match("sprint").contest.state()["next"] == match("sprint").contest.state()["opponent"]["next"]


@pytest.mark.parametrize("seat", [0, 1])
def test_the_first_to_finish_wins_the_round_and_a_top_out_loses_it(seat):
    game = match("sprint", rows=20, **FIVE_QUADS)
    finish_the_race(game, seat)
    assert (game.contest.losers, game.contest.status) == ((1 - seat,), "playing")
    game.advance_to(ROUND_BREAK_MS)
    assert game.contest.losers == ()
    lose_round(game, 1 - seat)
    assert (game.contest.wins[seat], game.contest.wins[1 - seat], game.contest.status) == (
        2,
        0,
        ["won", "lost"][seat],
    )


def test_finishing_in_the_same_millisecond_is_a_draw_even_at_match_point():
    game = match("sprint", {"wins": 1}, {"wins": 1}, rows=20, **FIVE_QUADS)
    finish_the_race(game, 0)
    finish_the_race(game, 1)
    assert (game.contest.wins, game.contest.losers, game.contest.status) == ((0, 0), (0, 1), "playing")


@pytest.mark.parametrize(
    ("percent", "arrived"),
    [(0, [0, 0, 0]), (25, [1, 2, 4]), (50, [2, 5, 8]), (100, [4, 10, 16]), (150, [6, 15, 24])],
)
def test_a_seat_takes_its_share_of_the_garbage_and_no_fraction_is_lost(percent, arrived):
    game, seen = match("versus", None, {"garbage": percent}, **FIVE_QUADS), []
    for sent in (4, 6, 6):
        game.contest.wells[0].playfield.outgoing = (sent,)
        tap(game, 0, "left")
        seen.append(game.contest.wells[1].playfield.incoming.rows())
    assert seen == arrived


def test_each_seat_falls_at_its_own_speed_in_every_round():
    game = match("versus", {"speed": 25}, {"speed": 200})
    for _ in range(2):
        tops = [well.falling.piece.y for well in game.contest.wells]
        game.advance_to(game.contest.time + 4000)
        assert [top - well.falling.piece.y for top, well in zip(tops, game.contest.wells, strict=True)] == [
            1,
            8,
        ]
        lose_round(game, 0)
        game.advance_to(game.contest.time + ROUND_BREAK_MS)


def test_each_seat_needs_its_own_number_of_rounds():
    game = match("versus", {"wins": 3}, {"wins": 1})
    for loser in (1, 1, 0):
        assert game.contest.status == "playing"
        lose_round(game, loser)
        game.advance_to(game.contest.time + ROUND_BREAK_MS)
    assert (game.contest.wins, game.contest.status) == ((2, 1), "lost")


@pytest.mark.parametrize(("mode", "seats"), [("ultra", (PERSON, PERSON)), ("sprint", (PERSON, bot(1)))])
def test_only_a_mode_for_two_takes_a_second_seat_and_only_a_person_in_it(mode, seats):
    with pytest.raises(ValueError, match="number of seats"):
        setup_of(mode=mode)._replace(seats=seats).checked()


@pytest.mark.parametrize("changes", [{"wins": 0}, {"speed": 3}, {"garbage": True}, {"luck": 1}])
def test_a_handicap_that_does_not_exist_is_refused(changes):
    with pytest.raises(ValueError, match="must be one of"):
        handicap_of(changes)
