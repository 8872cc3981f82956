"""The recorded game that a race is against, kept level with the live one's clock."""

from bisect import bisect_right

from blockdrop.app.stage.stage import TENTH_MS
from blockdrop.play.engine import Engine
from blockdrop.play.events import Event
from blockdrop.play.falling import NEVER
from blockdrop.play.goals import Lead
from blockdrop.replay.challenge import Challenge
from blockdrop.replay.tally import Point, time_to_reach
from blockdrop.text import _, figures


class Pacer:
    def __init__(self, challenge: Challenge) -> None:
        self._challenge, self._goal = challenge, challenge.goal
        self._times = [time for time, _progress in challenge.pace]
        # In a match, the small well is the opponent's.
        self._playback = None if challenge.setup.is_match else challenge.playback
        self._time = 0
        if self._playback:
            self._playback.seek(0)

    @property
    def well(self) -> Engine | None:
        """None if there is only the pace to go by."""
        return self._playback.contest.lead_well if self._playback else None

    @property
    def changes_at(self) -> int:
        """When its next input comes, or the next point of its pace, or else the next tenth of a second."""
        if self._playback:
            moves_at = self._playback.next_input_at
        else:
            point = bisect_right(self._times, self._time)
            moves_at = self._times[point] if point < len(self._times) else NEVER
        return min(moves_at, self._last_tenth + TENTH_MS)

    @property
    def _last_tenth(self) -> int:
        """The lead moves with the clock only this often."""
        return self._time - self._time % TENTH_MS

    def advance_to(self, time: int) -> list[Event]:
        self._time = time
        return self._playback.advance_to(time)[0] if self._playback else []

    def lead_of(self, pace: list[Point]) -> Lead:
        """Of the live game, which has had this pace so far."""
        reached_at, progress = pace[-1] if pace else (0, 0)
        if self._goal.has_splits and (lag_ms := self._lag_ms(reached_at, progress)) is not None:
            tenths = int(lag_ms / 100)
            return Lead(
                (tenths < 0) - (tenths > 0), _("{seconds} s", seconds=figures.decimal(abs(tenths) / 10, 1))
            )
        return self._goal.lead(progress, self._progress(), self._last_tenth, self._challenge.outcome.time_ms)

    def _lag_ms(self, reached_at: int, progress: int) -> int | None:
        """At the last clear, or more if the next is overdue. None past the point where their game ended."""
        theirs = self._challenge.pace
        then = time_to_reach(theirs, progress) if progress else 0
        if then is None:
            return None
        next_at = time_to_reach(theirs, progress + 1)
        return reached_at - then if next_at is None else max(reached_at - then, self._last_tenth - next_at)

    def _progress(self) -> int:
        if well := self.well:
            return well.playfield.progress
        point = bisect_right(self._times, self._time)
        return self._challenge.pace[point - 1][1] if point else 0
