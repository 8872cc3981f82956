"""The drivers of a game in the page: a person at the keys, and the time that bots are given to think."""

from collections.abc import Callable

from blockdrop.app.workers.pool import Workers
from blockdrop.play.falling import NEVER
from blockdrop.play.handling import DIRECTIONS, Handling
from blockdrop.play.inputs import Input, Kind
from blockdrop.replay.drivers import Driver
from blockdrop.replay.recording import Recording

FRAME_SECONDS = 0.006  # of each frame; the bots think for as much of it as input and drawing leave
_MOST_FRAMES_UNFED = 3  # then the bots think anyway, or a slow device would never let them move


class Person(Driver):
    needs_real_time = True

    def __init__(
        self, recording: Recording, seat: int, held: Callable[[], list[str]], handling: Callable[[], Handling]
    ) -> None:
        """`held` gives the actions that are down on their devices. `handling` is for the one last used."""
        super().__init__(seat)
        self._recording, self._contest = recording, recording.contest
        self._held, self._handling = held, handling
        self._down: list[str] = []

    def press(self, action: str) -> None:
        self._follow_handling()
        self._down.append(action)
        self.give("press", action)

    def release(self, action: str) -> None:
        if action in self._down:
            self._down.remove(action)
            self.give("release", action)

    def let_go(self) -> None:
        for action in list(self._down):
            self.release(action)

    def take_controls(self) -> None:
        """A held direction starts charged, and a held soft drop acts. No other held key does anything."""
        self._follow_handling()
        self._down = [action for action in self._held() if action in DIRECTIONS or action == "soft_drop"]
        for action in self._down:
            self.give("charge" if action in DIRECTIONS else "press", action)

    def give(self, kind: Kind, action: str = "", handling: Handling | None = None) -> None:
        """An ended game's clock stands still, so a later key would pass for one in its last millisecond."""
        if self._contest.status_of(self.seat) == "playing":
            self._recording.apply(self.seat, Input(self._contest.time, kind, action, handling))

    def _follow_handling(self) -> None:
        if (handling := self._handling()) != self._contest.wells[self.seat].handling:
            self.give("handling", handling=handling)


class Thinking:
    """Lets a game's drivers think: in the worker if they can, and else in a share of each frame."""

    def __init__(self, recording: Recording, workers: Workers, stopwatch: Callable[[], float]) -> None:
        self._recording, self._stopwatch = recording, stopwatch
        self._workers, self._drivers = workers, list[Driver]()
        self._frames_unfed, self._seconds_given = 0, 0.0
        self.take_in()

    def take_in(self) -> None:
        """Each driver that has taken a seat since the last call."""
        drivers = self._recording.drivers
        new = [driver for driver in drivers if driver.uses_workers and driver not in self._drivers]
        for driver in new:
            driver.offload(self._workers.helper.doing)
        self._drivers = [driver for driver in self._drivers if driver in drivers] + new
        self.uses_workers = bool(self._drivers)

    @property
    def act_at(self) -> int:
        """On the game's clock. One that is still thinking can't act, but may be holding the clock up."""
        waits = not self._recording.is_in_real_time
        return min([each.due for each in self._drivers if waits or each.is_ready], default=NEVER)

    @property
    def is_here(self) -> bool:
        """Whether there is thinking to do in the page."""
        return any(each.is_thinking_here for each in self._drivers)

    def think(self, spent: float) -> None:
        """With nobody playing there is no input to keep waiting, so the bots have more."""
        on_other_things = max(0, spent - self._seconds_given)  # with any overrun of the last thought
        seconds = FRAME_SECONDS - on_other_things if self._recording.is_in_real_time else 1.5 * FRAME_SECONDS
        self._seconds_given = max(0, seconds)
        if seconds <= 0 and self._frames_unfed < _MOST_FRAMES_UNFED:
            self._frames_unfed += 1
            return
        self._frames_unfed = 0
        until = self._stopwatch() + seconds
        self._drivers = self._drivers[1:] + self._drivers[:1]  # the first may use all the time, so take turns
        for driver in self._drivers:
            while driver.think(self._recording.contest) and self._stopwatch() < until:
                pass
