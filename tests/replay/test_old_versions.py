"""A match of version 1 or 2 has both seats' keys in one stream, and is given a log for each seat.

In both fixtures the two players top out by hard drop in one millisecond, which only the second revision of
the rules calls a draw.
"""

import json
from pathlib import Path

import pytest

from blockdrop.base.jobs import finish
from blockdrop.replay.codec import decode, decoding, encode, goes_on_from
from blockdrop.replay.envelope import REPLAY, unwrap
from blockdrop.replay.playback import load, resume
from tests.support.matches import as_released

FIXTURES = Path(__file__).parents[1] / "fixtures"
MATCH = (FIXTURES / "replays" / "modern-versus.blockdrop").read_bytes()


@pytest.mark.parametrize(("revision", "wins"), [(1, [1, 2]), (2, [2, 0])])
def test_it_ends_as_it_did_under_its_own_revision_and_so_does_what_is_shared(revision, wins):
    file = FIXTURES / "revisions" / f"together-{revision}.blockdrop"
    replay, ending = decode(file.read_bytes()), json.loads(file.with_suffix(".json").read_text())
    playback = finish(load(replay))
    playback.seek(playback.duration)
    shared = finish(resume(decode(encode(finish(resume(replay)).replay()))))
    assert (
        as_released(shared.contest.state(), ending) == as_released(playback.contest.state(), ending) == ending
    )
    assert (ending["wins"], shared.replay()) == (wins, replay)


def test_it_is_read_in_slices():
    progress = list(decoding(MATCH))
    assert len(progress) > 20 and progress == sorted(progress)


def test_it_is_known_for_the_same_game_as_its_new_form():
    replay = decode(MATCH)
    cut_at = replay.end_time // 2
    half = replay._replace(
        logs=tuple(tuple(each for each in log if each.time <= cut_at) for log in replay.logs), end_time=cut_at
    )
    other = half._replace(logs=(half.logs[0], half.logs[1][2:]))
    old, new, begun, different = (
        finish(unwrap(REPLAY, each)) for each in (MATCH, *map(encode, (replay, half, other)))
    )
    assert goes_on_from(new, old) and goes_on_from(old, new) and goes_on_from(old, begun)
    assert not (goes_on_from(begun, old) or goes_on_from(old, different))
