"""Playing a replay back: each log goes through its own well again, and every result comes from that."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.core.scoring import Clear
from blockdrop.play.contest import Contest
from blockdrop.play.contestant import ROUND_BREAK_MS
from blockdrop.play.events import Event, Locked
from blockdrop.play.falling import NEVER
from blockdrop.play.inputs import Log
from blockdrop.replay.drivers import Recorded
from blockdrop.replay.envelope import REPLAY, altered
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay, check_limits
from blockdrop.replay.summary import summarise
from blockdrop.replay.tally import PERFECT_CLEAR

# A slice of a job ends at whichever comes first. Being shorter than a break, it never spans two rounds.
_SLICE_INPUTS = 48  # shared among the seats
_SLICE_MS = ROUND_BREAK_MS - 500

_MS_AN_INPUT = 100  # for the progress: so much of a game takes about as long to play back as one input

_LEAST_SLICES_A_SNAPSHOT = 3
_MOST_SNAPSHOTS = 2000
_MOST_INPUTS_SHOWN = 10_000  # in one advance; no player makes as many between two frames

_TAP_MS = 60  # a gesture's or a bot's tap takes no time, so its key counts as down for this long

_time_of = attrgetter("time")

_AfterSlice = Callable[[Contest, list[Recorded], list[list[Locked]]], object]  # given each seat's new locks


class Highlight(NamedTuple):
    time: int
    name: str


class _Snapshot(NamedTuple):
    time: int
    inputs_done: list[int]  # by seat
    contest: Contest


def resume(replay: Replay) -> Job[Recording]:
    """The game as it stood when the replay ends, ready for more inputs, with no events waiting."""
    return _replaying(replay)


def locks(replay: Replay, seat: int = 0) -> Job[list[Locked]]:
    """Every lock of a seat, timed by the game's clock."""
    found: list[Locked] = []
    yield from _replaying(replay, lambda contest, drivers, locks: found.extend(locks[seat]))
    return found


def load(replay: Replay) -> "Job[Playback]":
    index = _Index(replay)
    return Playback(replay, (yield from _replaying(replay, index.note)), index)


def _replaying(replay: Replay, after_slice: _AfterSlice | None = None) -> Job[Recording]:
    recording = Recording(replay.setup, replay.origin, replay.played_at)
    recording.gestures = replay.gestures
    yield from catch_up(recording, replay.logs, replay.end_time, after_slice)
    return recording


def catch_up(
    recording: Recording, logs: Sequence[Log], end_time: int, after_slice: _AfterSlice | None = None
) -> Job[None]:
    """Plays the game on by what follows in each log."""
    contest, drivers = recording.contest, [Recorded(seat, log) for seat, log in enumerate(logs)]
    began = until = contest.time
    most, work = _SLICE_INPUTS // len(drivers), 1 + sum(map(len, logs)) + (end_time - began) / _MS_AN_INPUT
    while True:
        until = min(until + _SLICE_MS, end_time, *[each.time_of(each.done + most) for each in drivers])
        done_before = [each.done for each in drivers]
        _play(contest, drivers, until, most)
        check_limits(waiting_attacks=contest.most_attacks_waiting)
        # No referee starts a round before every seat has had the last one.
        if contest.standings.round > contest.standings.settled_rounds + 1:
            raise altered(REPLAY)
        for driver, before in zip(drivers, done_before, strict=True):
            played = driver.log[before : driver.done]
            # An ended game's clock stands still, but a later input may be "keep going".
            recording.logs[driver.seat] += [each for each in played if each.time <= contest.time]
        events = recording.take_events()
        if after_slice:
            after_slice(contest, drivers, _locks_in(events, contest))
        next_input_at = min([each.due for each in drivers])
        if next_input_at > end_time and (until >= end_time or contest.is_over):
            return
        until = next_input_at if contest.is_over else until
        done = sum([each.done for each in drivers]) + (until - began) / _MS_AN_INPUT
        yield min(1.0, done / work)


def _play(contest: Contest, drivers: list[Recorded], time: int, most: int = NEVER) -> None:
    """Each well by itself, with up to `most` of its inputs."""
    for driver in drivers:
        stop = driver.done + most
        while driver.due <= time and driver.done < stop:
            driver.act(contest, contest)
    contest.advance_to(time)
    for contestant in contest.contestants:
        contestant.take_attacks()  # they are in their targets' logs already


def _locks_in(events: list[list[Event]], contest: Contest) -> list[list[Locked]]:
    return [
        [each._replace(time=contestant.round_started_at + each.time) for each in own if type(each) is Locked]
        for own, contestant in zip(events, contest.contestants, strict=True)
    ]


class _Index:
    """What one pass through a replay learns, so that seeking needs no other."""

    def __init__(self, replay: Replay) -> None:
        self.snapshots = [_Snapshot(0, [0] * len(replay.logs), Contest(replay.setup))]
        self.lock_times: list[list[int]] = [[] for _log in replay.logs]
        self.highlights: list[list[Highlight]] = [[] for _log in replay.logs]
        self._slices = 0
        most_inputs = len(replay.logs) * max(map(len, replay.logs))
        slices = most_inputs // _SLICE_INPUTS + replay.end_time // _SLICE_MS
        self._slices_a_snapshot = max(
            _LEAST_SLICES_A_SNAPSHOT, slices * len(replay.logs) // _MOST_SNAPSHOTS + 1
        )

    def note(self, contest: Contest, drivers: list[Recorded], locks_by_seat: list[list[Locked]]) -> None:
        for seat, locks in enumerate(locks_by_seat):
            self.lock_times[seat] += [lock.time for lock in locks]
            self.highlights[seat] += [
                Highlight(lock.time, name) for lock in locks if (name := _name_if_big(lock.clear))
            ]
        self._slices += 1
        if self._slices >= self._slices_a_snapshot:
            self.snapshots.append(_Snapshot(contest.time, [each.done for each in drivers], contest.copy()))
            self._slices = 0


def _name_if_big(clear: Clear) -> str:
    if clear.perfect:
        return PERFECT_CLEAR
    return clear.name if clear.is_difficult else ""


class Playback:
    """A position in a replay. At any time, all the inputs up to and at that time have acted.

    `contest` is replaced by a seek, so don't hold on to it.
    """

    def __init__(self, replay: Replay, played: Recording, index: _Index) -> None:
        self.replay = replay
        self.duration = played.contest.time
        self.summary = summarise(played)
        self.seat = replay.setup.lead  # whose highlights and pieces these are
        self._index = index
        self.seek(0)

    @property
    def time(self) -> int:
        return self.contest.time

    @property
    def highlights(self) -> list[Highlight]:
        return self._index.highlights[self.seat]

    @property
    def piece_number(self) -> int:
        """How many pieces have locked by now."""
        return bisect_right(self._index.lock_times[self.seat], self.time)

    @property
    def keys_down(self) -> frozenset[str]:
        if not self.contest.is_in_play(self.seat):
            return frozenset()
        log, done = self.replay.logs[self.seat], self._drivers[self.seat].done
        latest = log[bisect_right(log, self.time - _TAP_MS, key=_time_of) : done]
        pressed_at = {each.action: each.time for each in latest if each.kind == "press"}
        tapped = [each.action for each in latest if each[:2] == (pressed_at.get(each.action), "release")]
        return self.contest.wells[self.seat].keys_down.union(tapped)

    @property
    def next_input_at(self) -> int:
        return min([each.due for each in self._drivers])

    def seek(self, time: int) -> None:
        time, snapshots = self._clamped(time), self._index.snapshots
        snapshot = snapshots[bisect_right(snapshots, time, key=_time_of) - 1]
        self.contest: Contest = snapshot.contest.copy()
        self._drivers = [
            Recorded(seat, self.replay.logs[seat], done) for seat, done in enumerate(snapshot.inputs_done)
        ]
        _play(self.contest, self._drivers, time)
        self.contest.take_events()

    def advance_to(self, time: int) -> list[list[Event]]:
        """Play on, and return each well's events. Going back, or absurdly far, is a seek, with no events."""
        time = self._clamped(time)
        is_far = any(each.time_of(each.done + _MOST_INPUTS_SHOWN) <= time for each in self._drivers)
        if time < self.time or is_far:
            self.seek(time)
        _play(self.contest, self._drivers, time)
        return self.contest.take_events()

    def step(self, direction: int) -> None:
        """To the moment of the next lock (+1) or the one before (-1), or else to that end of the replay."""
        times = self._index.lock_times[self.seat]
        if direction > 0:
            after = bisect_right(times, self.time)
            self.seek(times[after] if after < len(times) else self.duration)
        else:
            before = bisect_left(times, self.time)
            self.seek(times[before - 1] if before else 0)

    def _clamped(self, time: int) -> int:
        return max(0, min(int(time), self.duration))
