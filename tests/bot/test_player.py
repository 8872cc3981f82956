import random

import pytest

from blockdrop import Handling
from blockdrop.base.jobs import finish
from blockdrop.bot.beam import Budget
from blockdrop.bot.hands import play_out, think_and_advance
from blockdrop.bot.player import BotPlayer, bots_of, play
from blockdrop.bot.position import observe
from blockdrop.bot.strengths import Beam
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.engine import Engine
from blockdrop.play.events import Locked
from blockdrop.play.inputs import Input
from blockdrop.replay.playback import locks, resume
from blockdrop.replay.recording import Recording
from tests.support.setups import setup_of


def quick_bot(seat=0):
    """Full strength's hands, with a small search."""
    return BotPlayer(seat, 5, 0, mind=Beam(Budget(3, 3)))


def in_frames(setup, bots, *, until, slices, waits):
    recording, chance = Recording(setup), random.Random(1)
    recording.seat(*bots)
    recording.is_in_real_time = not waits
    while recording.contest.status == "playing" and recording.contest.time < until:
        for bot in bots:
            for _ in range(chance.randrange(slices + 1)):
                bot.think(recording.contest)
        recording.advance_to(min(until, recording.contest.time + chance.randrange(1, 40)))
    return recording


def pieces_locked(recording):
    return [lock.piece for lock in finish(locks(recording.replay()))]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_finishes_a_sprint_and_the_replay_plays_back(rules):
    recording = play(setup_of(rules, "sprint", seed=2, played_by=3))
    assert recording.contest.status == "won"
    assert recording.tally.pieces <= 115
    assert finish(resume(recording.replay())).contest.state() == recording.contest.state()


def test_full_strength_digs_in_few_pieces_at_over_two_a_second():
    recording = play(setup_of("modern", "dig", seed=3, played_by=5))
    assert recording.contest.status == "won"
    assert recording.tally.pieces <= 40
    assert recording.tally.pieces / recording.contest.time > 2 / 1000


def test_it_attacks_with_t_spins():
    recording = play(setup_of("modern", "ultra", seed=1, played_by=4), max_pieces=70)
    assert recording.tally.clears["T-spin Double"] >= 2
    assert recording.tally.clears["Back-to-back"] >= 2


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_plays_the_same_moves_at_the_highest_gravity(rules):
    def moves(gravity):
        recording = Recording(setup_of(rules, "endless", seed=4, level=15, gravity=gravity))
        play_out(recording, [quick_bot()], max_pieces=60)
        assert recording.contest.status == "playing"
        return [piece.cells for piece in pieces_locked(recording)]

    assert moves(gravity=True) == moves(gravity=False)


@pytest.mark.parametrize(
    ("rules", "mode"), [("guideline", "versus"), ("modern", "versus"), ("simple", "dig")]
)
def test_a_slow_device_that_waits_gives_the_very_same_game(rules, mode):
    setup = setup_of(rules, mode, seed=5, strength=2, dig_rows=100, played_by=3)
    expected = play(setup, max_pieces=90)
    bots = bots_of(setup)
    watched = in_frames(setup, bots, until=expected.contest.time, slices=1, waits=True)
    assert watched.logs == expected.logs


def test_a_slow_device_that_does_not_wait_makes_the_same_choices_later():
    setup = setup_of("modern", "sprint", seed=6)
    prompt = pieces_locked(in_frames(setup, [quick_bot()], until=30_000, slices=50, waits=False))
    late = pieces_locked(in_frames(setup, [quick_bot()], until=30_000, slices=1, waits=False))
    assert 10 < len(late) < len(prompt)
    assert [piece.cells for piece in late] == [piece.cells for piece in prompt[: len(late)]]


def test_the_clock_stops_for_a_thinking_bot_only_if_asked():
    for waits, stopped in ((True, True), (False, False)):
        recording = Recording(setup_of())
        recording.seat(BotPlayer(0, 5, 0))
        recording.is_in_real_time = not waits
        recording.advance_to(5000)
        assert (recording.contest.time < 5000) == stopped
        assert recording.logs == [[]]


def test_it_plays_every_round_and_beats_an_idle_player():
    recording = Recording(setup_of("guideline", "versus", seed=7))
    play_out(recording, [quick_bot(1)])
    assert (recording.contest.status, recording.contest.wins) == ("lost", (0, 2))
    assert [any(given.kind == "press" for given in log) for log in recording.logs] == [False, True]
    assert recording.contest.wells[1].playfield.pieces > 10


def test_it_takes_over_a_piece_that_is_half_played():
    recording = Recording(setup_of("modern", "sprint", board=("XXXXXXXXX.",) * 4, queue="OI"))
    for action in ("hold", "left", "left"):
        recording.apply(0, Input(3000, "press", action))
        recording.apply(0, Input(3000, "release", action))
    recording.seat(BotPlayer(0, 5, 0))
    while recording.contest.time < 3900:
        think_and_advance(recording, 3900)
    assert [event.clear.rows for event in recording.take_events()[0] if isinstance(event, Locked)] == [4]


@pytest.mark.parametrize("handling", [Handling(soft_drop=0, arr=0), Handling(drop_guard=500)])
def test_it_copes_with_a_players_handling(handling):
    recording = Recording(setup_of("modern", "ultra", seed=8, handling=handling))
    play_out(recording, [quick_bot()], max_pieces=50)
    assert recording.contest.status == "playing"
    assert recording.tally.lines >= 10


def test_there_is_nothing_to_think_about_once_the_game_has_ended():
    recording = Recording(setup_of(board=("XXXX.XXXXX",) * 22))
    assert not BotPlayer(0, 5, 0).think(recording.contest)


def test_it_sees_no_further_than_a_player():
    assert observe(Engine(setup_of(seed=1, queue="TIOJLSZZZ"))) == observe(
        Engine(setup_of(seed=2, queue="TIOJLSOOO"))
    )


def test_a_weak_bot_is_slow_and_its_errors_follow_its_seed():
    def game(seed):
        recording = Recording(setup_of("modern", "sprint"))
        play_out(recording, [BotPlayer(0, 1, seed)], max_pieces=30)
        return recording

    assert game(1).logs == game(1).logs != game(2).logs
    assert game(1).contest.time > 30 * 1500


def test_a_bad_strength_is_named():
    with pytest.raises(ValueError, match="strength must be one of 1, 2, 3, 4, 5, 6"):
        BotPlayer(0, 7, 0)


@pytest.mark.parametrize(("strength", "rows", "thoughts"), [(6, 12, 1), (6, 2, 0), (5, 12, 0)])
def test_only_strength_6_thinks_again_when_a_large_attack_is_sent(strength, rows, thoughts):
    turns = []

    def mind(turn):
        turns.append(turn)
        return Beam(Budget(1, 1))(turn)

    recording = Recording(setup_of("league", "endless"))
    recording.seat(BotPlayer(0, strength, 0, mind=mind))
    well = recording.contest.wells[0]
    while well.playfield.pieces < 2:
        think_and_advance(recording, recording.contest.time + 10)
    think_and_advance(recording, recording.contest.time + 200)
    turns.clear()
    well.playfield.receive(rows, well.time, [])
    while well.playfield.pieces < 4:
        think_and_advance(recording, recording.contest.time + 10)
    fresh = [turn for turn in turns if turn.after is None and turn.well.playfield.pieces == 3]
    assert [turn.position.incoming for turn in fresh] == [rows] * thoughts
