"""Garbage between two wells, and the rounds of a match."""

import pytest

from blockdrop import Handling
from blockdrop.play.contestant import ROUND_BREAK_MS
from blockdrop.play.engine import Engine
from blockdrop.play.inputs import Input
from blockdrop.replay.recording import Recording
from tests.support.matches import QUAD, tap, top_out, wait
from tests.support.setups import setup_of
from tests.support.steps import play

WELL = ("XXXXXXXXX.",) * 5


def attacked(*attacks, **fields):
    game = Engine(setup_of(**{"rules": "modern", "mode": "versus", "queue": "OOOO"} | fields))
    for rows in attacks:
        game.playfield.receive(rows, 0, [])
    return game


def holes(game):
    """From the oldest garbage row to the newest."""
    return [row.index(".") for row in game.state()["board"] if row.count("X") == 9]


def new_match(**fields):
    return Recording(setup_of(**{"rules": "modern", "mode": "versus"} | fields))


def test_garbage_waits_500_ms_and_then_for_a_lock():
    game = play(attacked(3), 499, "hard_drop", 1)
    assert holes(game) == []
    assert len(holes(play(game, "hard_drop"))) == 3
    assert game.state()["board"][:4] == ["....OO...."] * 4


def test_only_what_has_waited_rises():
    game = play(attacked(2), 100)
    game.playfield.receive(3, 100, [])
    assert (len(holes(play(game, 400, "hard_drop"))), game.playfield.incoming.rows()) == (2, 3)


def test_a_clear_holds_garbage_back_even_if_it_sends_nothing():
    game = play(attacked(3, board=("XXXX..XXXX",)), 500, "hard_drop")
    assert (holes(game), game.playfield.incoming.rows()) == ([], 3)


def test_at_most_8_rows_rise_at_a_time_and_each_attack_keeps_its_column():
    game = attacked(6, 5, seed=2)
    first, second = (attack.hole for attack in game.playfield.incoming.attacks)
    assert first != second
    assert holes(play(game, 500, "hard_drop")) == [first] * 6 + [second] * 2
    assert holes(play(game, "hard_drop")) == [first] * 6 + [second] * 5


@pytest.mark.parametrize(
    ("waiting", "left", "sent"), [((), [], (4,)), ((1, 2), [], (1,)), ((4,), [], ()), ((3, 5), [4], ())]
)
def test_an_attack_first_cancels_the_oldest_garbage(waiting, left, sent):
    playfield = play(attacked(*waiting, board=WELL, queue="I"), *QUAD).playfield
    assert ([attack.rows for attack in playfield.incoming.attacks], playfield.outgoing) == (left, sent)


@pytest.mark.parametrize(("rows", "status"), [(4, "playing"), (5, "lost")])
def test_blocks_pushed_past_row_39_lose(rows, status):
    game = play(attacked(rows, board=("X.........",) * 36), 500, "hard_drop", {"status": status})
    assert len(game.state()["board"]) == 40


def test_only_a_mode_with_rivals_is_a_match():
    assert [setup_of(mode=mode).is_match for mode in ("versus", "battle", "dig")] == [True, True, False]


@pytest.mark.parametrize("sender", [0, 1])
def test_an_attack_reaches_the_other_well_and_waits_from_then(sender):
    match = new_match(board=WELL, queue="I")
    match.advance_to(200)
    tap(match, sender, *QUAD)
    incoming = match.contest.wells[1 - sender].playfield.incoming
    assert (incoming.rows(ready_by=699), incoming.rows(ready_by=700)) == (0, 4)
    assert match.contest.wells[sender].playfield.incoming.rows() == 0


def test_an_attack_from_a_lock_by_itself_is_timed_from_that_lock():
    match = new_match(board=WELL, queue="I")
    tap(match, 0, *QUAD[:-1], *["soft_drop"] * 20)
    match.advance_to(900)
    assert [attack.ready_at for attack in match.contest.wells[1].playfield.incoming.attacks] == [1000]


def test_both_get_the_same_pieces_and_each_round_new_ones():
    match, openings = new_match(), []
    for loser in (0, 1, 0):
        mine, theirs = (well.state() for well in match.contest.wells)
        assert mine == theirs
        openings.append(mine["next"])
        top_out(match, loser)
        wait(match, ROUND_BREAK_MS)
    assert len(set(openings)) == 3


@pytest.mark.parametrize(
    ("losers", "status", "wins"), [("11", "won", [2, 0]), ("101", "won", [2, 1]), ("100", "lost", [1, 2])]
)
def test_first_to_two_wins(losers, status, wins):
    match = new_match()
    for loser in losers:
        assert match.contest.status == "playing"
        top_out(match, int(loser))
        wait(match, ROUND_BREAK_MS)
    assert (match.contest.state()["status"], match.contest.state()["wins"]) == (status, wins)


def test_if_both_top_out_in_one_millisecond_neither_scores():
    match = new_match()
    match.advance_to(400_000)
    assert match.contest.standings.round > 0 and match.contest.wins == (0, 0)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("earlier_losers", [(), (0,), (1,), (0, 1)])
def test_two_top_outs_by_hard_drop_in_one_millisecond_are_a_draw_even_at_match_point(first, earlier_losers):
    match = new_match()
    for loser in earlier_losers:
        top_out(match, loser)
        wait(match, ROUND_BREAK_MS)
    wins = match.contest.wins
    top_out(match, first)
    top_out(match, 1 - first)
    wait(match, ROUND_BREAK_MS)
    assert (match.contest.status, match.contest.wins, match.contest.standings.round) == (
        "playing",
        wins,
        len(earlier_losers) + 1,
    )


def test_a_hard_drop_in_the_millisecond_of_the_other_s_last_lock_draws_too():
    match = new_match(board=("...XXXX...",) * 20)
    tap(match, 0, "rotate_cw", "rotate_ccw", "hold")
    match.advance_to(100)
    tap(match, 0, "right")
    match.advance_to(500)
    assert match.contest.wins == (1, 0)
    tap(match, 0, "hard_drop")
    assert match.contest.wins == (0, 0)


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_millisecond_later_is_too_late_for_a_draw(rounds):
    match = new_match(board=("...XXXX...",) * 20)
    for _ in range(rounds):
        match.advance_to(match.contest.next_round_at or 0)
        tap(match, 0, "hard_drop")
    match.apply(1, Input(match.contest.time + 1, "press", "hard_drop"))
    assert match.contest.wins == (0, rounds)


def test_keys_do_nothing_in_a_break_but_a_change_of_handling_lasts():
    match = new_match()
    match.apply(0, Input(0, "press", "left"))
    top_out(match, 1)
    match.apply(0, Input(10, "press", "hard_drop"))
    match.apply(0, Input(20, "handling", handling=Handling(das=77)))
    match.advance_to(ROUND_BREAK_MS - 1)
    assert (match.contest.standings.round, match.contest.wells[0].playfield.pieces) == (0, 0)
    match.advance_to(ROUND_BREAK_MS)
    assert [(well.time, well.keys_down, well.handling.das) for well in match.contest.wells] == [
        (0, set(), 77),
        (0, set(), None),
    ]


def test_the_length_of_a_tick_does_not_change_a_match():
    whole, cut = matches = [new_match(board=WELL, queue="I") for _ in range(2)]
    for match in matches:
        tap(match, 0, *QUAD[:-1], *["soft_drop"] * 20)
    for time in range(0, 200_001, 250):
        cut.advance_to(time)
    whole.advance_to(200_000)
    assert (whole.contest.state(), whole.logs) == (cut.contest.state(), cut.logs)
    assert whole.contest.wins[0] > 0


def test_a_copy_plays_on_by_itself():
    contest = new_match().contest
    before = contest.state()
    contest.copy().advance_to(5000)
    assert contest.state() == before


def test_an_input_cannot_change_the_past():
    match = new_match()
    match.advance_to(100)
    with pytest.raises(ValueError, match="the past"):
        match.apply(0, Input(99, "press", "left"))
