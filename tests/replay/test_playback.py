import json
import random
from pathlib import Path

import pytest

from blockdrop.base.jobs import finish
from blockdrop.play.contest import Contest
from blockdrop.play.events import Locked
from blockdrop.play.inputs import Input
from blockdrop.replay import replay as replay_module
from blockdrop.replay.codec import decode, encode, read_header
from blockdrop.replay.digits import Reader
from blockdrop.replay.envelope import REPLAY, unwrap
from blockdrop.replay.playback import load, locks, resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import summarise
from tests.support.matches import as_released
from tests.support.setups import setup_of
from tests.support.stacker import play, played

GOLDEN = Path(__file__).parent.parent / "fixtures" / "replays"
ENDINGS = json.loads((GOLDEN / "endings.json").read_text())
MODES = ("endless", "marathon", "sprint", "ultra", "dig", "versus")  # of version 1


def golden(name):
    return decode((GOLDEN / f"{name}.blockdrop").read_bytes())


def inputs_in(data):
    """As they are written, which for one well is the same in every version."""
    reader = Reader(finish(unwrap(REPLAY, data)))
    read_header(reader)
    return reader.digits[reader.at :]


def plainly_at(replay, time):
    contest = Contest(replay.setup)
    for seat, log in enumerate(replay.logs):
        for given in log:
            if given.time <= time:
                contest.apply(seat, given)
    contest.advance_to(time)
    return contest.state()


def taps(time, actions):
    return tuple(Input(time, kind, action) for action in actions for kind in ("press", "release"))


@pytest.mark.parametrize("rules", ["simple", "guideline", "modern"])  # of version 1
@pytest.mark.parametrize("mode", MODES)
def test_golden_replays_end_as_they_did_and_export_the_same_game(rules, mode):
    name = f"{rules}-{mode}"
    recording = finish(resume(golden(name)))
    ending = ENDINGS[f"{name}.blockdrop"]
    assert as_released(recording.contest.state(), ending) == ending
    exported = encode(recording.replay())
    assert decode(exported) == golden(name)
    old = (GOLDEN / f"{name}.blockdrop").read_bytes()
    assert mode == "versus" or inputs_in(exported) == inputs_in(old)


def test_the_golden_replays_hold_every_kind_of_input():
    kinds = {given.kind for mode in MODES for log in golden(f"modern-{mode}").logs for given in log}
    assert kinds == {
        "press",
        "release",
        "charge",
        "handling",
        "keep_going",
        "garbage",
        "stop_round",
        "start_round",
    }


@pytest.mark.parametrize("name", ["guideline-endless", "guideline-marathon", "modern-versus", "simple-ultra"])
def test_seeking_and_playing_agree_with_a_plain_run(name):
    replay, chance = golden(name), random.Random(name)
    playback = finish(load(replay))
    times = [0, playback.duration, *(given.time for given in chance.sample(replay.logs[0], 8))]
    for time in [*times, *(chance.randrange(playback.duration) for _ in range(8))]:
        chance.choice([playback.seek, playback.advance_to])(time)
        assert (playback.time, playback.contest.state()) == (time, plainly_at(replay, time))
    playback.seek(10**9)
    ending = ENDINGS[f"{name}.blockdrop"]
    assert as_released(playback.contest.state(), ending) == ending
    assert playback.replay == replay


@pytest.mark.parametrize("name", ["guideline-sprint", "modern-versus"])
def test_playing_gives_each_lock_once_and_seeking_none(name):
    playback = finish(load(golden(name)))
    playback.seek(playback.duration // 2)
    assert not any(playback.advance_to(playback.time))
    playback.seek(0)
    events = [
        each for time in range(0, playback.duration + 133, 133) for each in playback.advance_to(time)[0]
    ]
    seen = [each.piece for each in events if isinstance(each, Locked)]
    assert seen == [lock.piece for lock in finish(locks(playback.replay))]
    assert len(seen) == playback.summary.pieces == playback.piece_number


def test_stepping_goes_a_piece_at_a_time_through_the_rounds():
    playback = finish(load(golden("modern-versus")))
    pieces = playback.summary.pieces
    for number in range(1, pieces + 1):
        playback.step(+1)
        assert playback.piece_number == number
    playback.step(-1)
    assert playback.piece_number == pieces - 1
    for _ in range(pieces):
        playback.step(-1)
    assert (playback.time, playback.piece_number) == (0, 0)


def test_big_clears_are_marked():
    setup = setup_of("modern", board=("XXXXX.XXXX",) * 8, queue="II")
    inputs = taps(100, ["rotate_cw", "hard_drop"]) + taps(900, ["rotate_cw", "hard_drop"])
    assert finish(load(Replay(setup, (inputs,), 1000))).highlights == [(100, "Quad"), (900, "Perfect clear")]


def test_the_summary_is_that_of_the_live_game():
    assert finish(load(played().replay())).summary == summarise(played())


def test_a_resumed_game_goes_on_as_the_first_would_have():
    first = play(Recording(setup_of("guideline", "endless", 4)), 30)
    second = finish(resume(first.replay()))
    assert summarise(play(second, 30)) == summarise(play(first, 30))


def test_inputs_after_the_end_change_nothing():
    replay = played().replay()
    padded = replay._replace(logs=(replay.logs[0] + taps(10**6, ["hard_drop"] * 50),), end_time=10**7)
    assert finish(load(padded)).summary == summarise(played())


def test_a_flood_of_inputs_is_sliced_and_then_skipped_over():
    replay = Replay(setup_of(), (taps(5, ["hold"] * 10_000),), 10)
    assert len(set(load(replay))) > 400
    playback = finish(load(replay))
    assert playback.advance_to(10) == [[]]
    assert playback.contest.state() == plainly_at(replay, 10)


def test_endless_drawn_rounds_are_sliced():
    recording = Recording(setup_of(mode="versus", board=("XXXXXXXXX.",) * 30))
    recording.advance_to(600_000)
    progress = list(load(recording.replay()))
    assert len(progress) > 150
    assert progress == sorted(progress)


def test_attacks_may_not_pile_up_without_end(monkeypatch):
    monkeypatch.setattr(replay_module, "MAX_WAITING_ATTACKS", 1)
    attacks = (Input(0, "garbage", rows=4, sender=1),) * 2
    with pytest.raises(ValueError, match="attacks wait"):
        finish(load(Replay(setup_of("modern", "versus"), (attacks, ()), 0)))
