"""Re-playing: a replay's inputs go through the engine again, and every result comes from that."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.core.scoring import Clear
from blockdrop.play.contest import ROUND_BREAK_MS, Contest, start
from blockdrop.play.events import Event, Locked
from blockdrop.play.falling import NEVER
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import summarise
from blockdrop.replay.tally import PERFECT_CLEAR
from blockdrop.text import _

# A slice of a job ends at whichever comes first. Being shorter than a break, it never spans two rounds.
_SLICE_INPUTS = 48
_SLICE_MS = ROUND_BREAK_MS - 500

_LEAST_SLICES_A_SNAPSHOT = 3
_MOST_SNAPSHOTS = 2000
_MOST_WAITING_ATTACKS = 1000  # each further one costs more than the last, and no real opponent outlives them
_MOST_INPUTS_SHOWN = 10_000  # in one advance; no player makes as many between two frames

_time_of = attrgetter("time")


class Mark(NamedTuple):
    time: int
    name: str


class _Snapshot(NamedTuple):
    time: int
    inputs_done: int
    contest: Contest


def resume(replay: Replay) -> Job[Recording]:
    """The game as it stood when the replay ends, ready for more inputs, with no events waiting."""
    return _replaying(replay, lambda recording, locks: None)


def locks(replay: Replay) -> Job[list[Locked]]:
    """Every lock of the lead seat, timed by the game's clock."""
    found: list[Locked] = []
    yield from _replaying(replay, lambda recording, locks: found.extend(locks[replay.setup.lead]))
    return found


def load(replay: Replay) -> "Job[Playback]":
    index = _Index(replay)
    recording = yield from _replaying(replay, index.note)
    return Playback(replay, recording, index)


def _replaying(
    replay: Replay, after_slice: Callable[[Recording, list[list[Locked]]], None]
) -> Job[Recording]:
    """`after_slice` is given each seat's new locks."""
    recording = Recording(replay.setup, replay.origin, replay.played_at)
    recording.gestures = replay.gestures
    contest, inputs, done = recording.contest, replay.inputs, 0
    while True:
        until, most = min(contest.time + _SLICE_MS, replay.end_time), min(done + _SLICE_INPUTS, len(inputs))
        # An ended game's clock stands still, but one of the inputs left may be "keep going".
        stop = bisect_right(inputs, until, done, most, key=_time_of)
        if stop == done and contest.status != "playing":
            stop = min(done + 1, len(inputs))
        for given in inputs[done:stop]:
            recording.apply(given)
        done = stop
        if done == len(inputs) or inputs[done].time > until:
            contest.advance_to(until)
        if any(len(well.playfield.incoming.attacks) > _MOST_WAITING_ATTACKS for well in contest.wells):
            raise PlayerError(
                _(
                    "This replay can't be played: over {most} attacks wait at once.",
                    most=_MOST_WAITING_ATTACKS,
                )
            )
        offset = contest.round_started_at
        locked = [
            [each._replace(time=offset + each.time) for each in events if type(each) is Locked]
            for events in recording.take_events()
        ]
        after_slice(recording, locked)
        if done == len(inputs) and (contest.time >= replay.end_time or contest.status != "playing"):
            return recording
        yield min(1.0, (done + contest.time / 100) / (len(inputs) + replay.end_time / 100))


class _Index:
    """What one pass through a replay learns, so that seeking needs no other."""

    def __init__(self, replay: Replay) -> None:
        self.snapshots = [_Snapshot(0, 0, start(replay.setup))]
        self.lock_times: list[list[int]] = [[] for _seat in replay.setup.seats]
        self.marks: list[list[Mark]] = [[] for _seat in replay.setup.seats]
        self._slices = 0
        slices = len(replay.inputs) // _SLICE_INPUTS + replay.end_time // _SLICE_MS
        self._slices_a_snapshot = max(_LEAST_SLICES_A_SNAPSHOT, slices // _MOST_SNAPSHOTS + 1)

    def note(self, recording: Recording, locks_by_seat: list[list[Locked]]) -> None:
        for seat, locks in enumerate(locks_by_seat):
            self.lock_times[seat] += [lock.time for lock in locks]
            self.marks[seat] += [
                Mark(lock.time, name) for lock in locks if (name := _name_if_big(lock.clear))
            ]
        self._slices += 1
        contest, done, last = recording.contest, len(recording.inputs), self.snapshots[-1]
        if self._slices >= self._slices_a_snapshot and (contest.time, done) != (last.time, last.inputs_done):
            self.snapshots.append(_Snapshot(contest.time, done, contest.copy()))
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
        self.seat = replay.setup.lead  # whose marks and pieces these are
        self._inputs = played.inputs
        self._index = index
        self.seek(0)

    @property
    def time(self) -> int:
        return self.contest.time

    @property
    def marks(self) -> list[Mark]:
        return self._index.marks[self.seat]

    @property
    def piece_number(self) -> int:
        """How many pieces have locked by now."""
        return bisect_right(self._index.lock_times[self.seat], self.time)

    @property
    def next_input_at(self) -> int:
        return self._inputs[self._done].time if self._done < len(self._inputs) else NEVER

    def seek(self, time: int) -> None:
        time, snapshots = self._clamped(time), self._index.snapshots
        snapshot = snapshots[bisect_right(snapshots, time, key=_time_of) - 1]
        self.contest: Contest = snapshot.contest.copy()
        self._done = snapshot.inputs_done
        self.advance_to(time)

    def advance_to(self, time: int) -> list[list[Event]]:
        """Play on, and return each well's events. Going back, or absurdly far, is a seek, with no events."""
        time = self._clamped(time)
        stop = bisect_right(self._inputs, time, key=_time_of)
        if time < self.time or stop - self._done > _MOST_INPUTS_SHOWN:
            self.seek(time)
        for given in self._inputs[self._done : stop]:
            self.contest.apply(given)
        self._done = stop
        self.contest.advance_to(time)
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
