import json
from itertools import pairwise

import pytest

from blockdrop.play.inputs import Input
from blockdrop.replay.drivers import Recorded
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import statistics, summarise
from blockdrop.replay.tally import MOST_POINTS, PaceCurve, time_to_reach
from tests.support.setups import setup_of
from tests.support.stacker import play, played


def tapped(recording, actions, gap=10):
    for action in actions.split():
        time = recording.contest.time + gap
        recording.apply(0, Input(time, "press", action))
        recording.apply(0, Input(time, "release", action))
    recording.take_events()
    return recording


def test_a_summary_of_two_quads_and_a_perfect_clear():
    recording = Recording(setup_of("modern", "endless", board=("XXXXX.XXXX",) * 8, queue="II"))
    summary = summarise(tapped(recording, "rotate_cw hard_drop rotate_cw hard_drop", gap=500))
    assert summary.clears == {"Quad": 2, "Perfect clear": 1, "Back-to-back": 1}
    assert (summary.time_ms, summary.pieces, summary.lines, summary.best_combo) == (2000, 2, 8, 1)
    assert (summary.pieces_per_second, summary.keys_per_piece, summary.attack_per_minute) == (1, 2, 14 * 30)
    assert json.loads(json.dumps(statistics(summary)))["pace"][-1] == [
        2000,
        recording.contest.state()["score"],
    ]


@pytest.mark.parametrize(
    ("actions", "extra"),
    [
        ("left hard_drop", 0),
        ("left left left hard_drop", 2),
        ("left right soft_drop hard_drop", 2),
        ("left right hold hard_drop", 0),
        ("hold left right hold hard_drop", 2),
    ],
)
def test_finesse(actions, extra):
    tally = tapped(Recording(setup_of(queue="TT")), actions).tally
    assert tally.extra_presses == extra


def test_presses_in_a_delay_count_toward_the_next_piece():
    recording = tapped(Recording(setup_of(queue="TTT")), "hard_drop left right")
    assert recording.tally.extra_presses == 0
    assert tapped(recording, "hard_drop", gap=200).tally.extra_presses == 2
    assert tapped(recording, "hard_drop", gap=200).tally.extra_presses == 2


def test_a_gesture_game_has_no_finesse():
    recording = tapped(Recording(setup_of()), "left right hard_drop")
    recording.gestures = True
    assert summarise(recording).extra_presses is None


def test_a_copy_counts_by_itself():
    recording = play(Recording(setup_of("modern", "sprint")), 20)
    twin = recording.tally.copy()
    before = (twin.pieces, dict(twin.clears), list(twin.pace))
    play(recording, 20)
    assert (twin.pieces, twin.clears, twin.pace) == before


def test_sprint_has_a_split_for_every_row():
    reached = {}

    def note(recording):
        for row in range(1, recording.contest.state()["lines"] + 1):
            reached.setdefault(row, recording.contest.time)

    pace = summarise(play(Recording(setup_of("modern", "sprint", 1)), on_lock=note)).pace
    assert len(reached) >= 40
    assert {row: time_to_reach(pace, row) for row in reached} == reached
    assert time_to_reach(pace, 99) is None


def test_the_pace_of_dig_counts_only_garbage():
    summary = summarise(played(mode="dig"))
    assert summary.pace[-1] == (summary.time_ms, 10)
    assert summary.lines > 10


def test_a_long_curve_stays_bounded_and_even():
    pace = PaceCurve(exact=False)
    for second in range(1, 10_001):
        pace.add(second * 1000, second)
    times = [time for time, _ in pace.points]
    assert MOST_POINTS // 2 <= len(times) <= MOST_POINTS
    assert times[-1] == 10_000_000
    assert max(later - earlier for earlier, later in pairwise(times)) < times[-1] / 12


def test_versus_counts_through_the_rounds_however_seldom_events_are_taken():
    live = play(Recording(setup_of("modern", "versus", 5)), 40)
    while live.contest.standings.round == 0:
        time = live.contest.time + 100
        live.apply(1, Input(time, "press", "hard_drop"))
        live.apply(1, Input(time, "release", "hard_drop"))
        live.take_events()
    summary = summarise(play(live, 60))
    assert summary.pieces > live.contest.state()["pieces"]
    assert summary.wins == (1, 0)
    assert summary.pace[-1][0] > live.contest.contestants[0].round_started_at > 0

    untaken = Recording(live.contest.setup)
    untaken.seat(*[Recorded(seat, log) for seat, log in enumerate(live.logs)])
    untaken.advance_to(live.contest.time)
    assert summarise(untaken) == summary
    assert untaken.take_events()[0], "a summary leaves the events for whoever draws them"
