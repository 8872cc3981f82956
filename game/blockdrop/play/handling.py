"""How the controls feel, and how a held key slides. It acts in the engine, so a replay carries it."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from blockdrop.base.checks import check_choice, check_switch, check_whole
from blockdrop.base.errors import public
from blockdrop.core.rules import Interval, RuleSet

DIRECTIONS = {"left": -1, "right": 1}
OnRelease = Literal["restart", "resume", "cancel"]
ON_RELEASE: tuple[OnRelease, ...] = ("restart", "resume", "cancel")
MOST_FACTOR = 40
SLOWEST_BASE: Interval = (1000, 3)  # a soft drop's factor multiplies gravity, or this if that is slower
RANGES_MS = {
    "das": (1, 1000),
    "arr": (0, 500),
    "soft_drop": (0, 500),
    "das_cut": (0, 500),
    "drop_guard": (0, 500),
}


class _Fields(NamedTuple):
    das: int | None
    arr: int | None
    soft_drop: int
    das_cut: int
    drop_guard: int
    keep_charge: bool
    drop_before_slide: bool
    soft_drop_factor: int
    cut_if_blocked: bool
    guard_if_timed_out: bool
    on_release: OnRelease


class Handling(_Fields):
    """An immutable set of control timings, in milliseconds.

    das: from a press to the start of the slide. None takes the rule set's.
    arr: between the cells of a slide; 0 goes straight to the wall. None takes the rule set's.
    soft_drop: between the rows of a soft drop; 0 is instant.
    das_cut: a slide waits this long after a spawn or a turn.
    drop_guard: a hard drop is ignored for this long after a lock.
    keep_charge: a change of direction doesn't start the slide delay again.
    drop_before_slide: an instant soft drop acts between the cells of an instant slide.
    soft_drop_factor: unless it or soft_drop is 0, a soft drop is this many times as fast as gravity, or as
        three rows a second if that is faster.
    cut_if_blocked: das_cut acts only if the slide was being stopped by a wall or the stack.
    guard_if_timed_out: drop_guard acts only after a piece has locked by itself.
    on_release: what letting go of one direction does to the other, if that is down. With "restart", an older
        key starts its delay again. With "resume", it has the charge that it had. With "cancel", either key
        starts again.
    """

    __slots__ = ()

    @public
    def __new__(
        cls,
        das: int | None = None,
        arr: int | None = None,
        soft_drop: int = 50,
        das_cut: int = 0,
        drop_guard: int = 0,
        keep_charge: bool = False,
        drop_before_slide: bool = False,
        soft_drop_factor: int = 0,
        cut_if_blocked: bool = False,
        guard_if_timed_out: bool = False,
        on_release: OnRelease = "restart",
    ) -> "Handling":
        first = das, arr, soft_drop, das_cut, drop_guard, keep_charge, drop_before_slide
        self = tuple.__new__(cls, (*first, soft_drop_factor, cut_if_blocked, guard_if_timed_out, on_release))
        for name, value in self._asdict().items():
            if name == "on_release":
                check_choice(name, value, ON_RELEASE)
            elif name == "soft_drop_factor":
                check_whole(name, value, 0, MOST_FACTOR)
            elif name not in RANGES_MS:
                check_switch(name, value)
            elif value is not None or name not in ("das", "arr"):
                check_whole(name, value, *RANGES_MS[name])
        return self

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> "Handling":  # type: ignore[override]
        """`_replace` comes through here, and would otherwise skip the checks."""
        return cls(*iterable)

    def slide_times(self, rules: RuleSet) -> tuple[int, int]:
        """The delay and the interval: the rule set's, where this has none."""
        return rules.das if self.das is None else self.das, rules.arr if self.arr is None else self.arr

    def under(self, rules: RuleSet) -> "Handling":
        das, arr = self.slide_times(rules)
        return self._replace(das=das, arr=arr)

    def soft_drop_interval(self, gravity: Interval | None) -> Interval | None:
        """Of a piece while the key is down. It is never slower than gravity."""
        if not self.soft_drop:
            return gravity
        top, bottom = SLOWEST_BASE if self.soft_drop_factor else (self.soft_drop, 1)
        if gravity and gravity[0] * bottom <= top * gravity[1]:
            top, bottom = gravity
        return top, bottom * (self.soft_drop_factor or 1)


DEFAULT_HANDLING = Handling()


class AutoShift:
    """The left and right keys: which one counts, and on which milliseconds it slides.

    The beat is arithmetic from `charged_at`, so it runs on through locks, delays and walls at no cost.
    """

    def __init__(self, handling: Handling, rules: RuleSet) -> None:
        self.direction = 0  # of the newer key that is down
        self._both_down = False
        self._charged_at = 0
        self._older_lacks = 0  # of its charge, in ms, while both are down
        self.configure(handling, rules)

    def configure(self, handling: Handling, rules: RuleSet) -> None:
        self._delay, self._interval = handling.slide_times(rules)
        self._cut, self._cuts_if_blocked = handling.das_cut, handling.cut_if_blocked
        self._on_release = handling.on_release
        self._keeps_charge = handling.keep_charge

    def press(self, direction: int, now: int) -> None:
        self._both_down, self._older_lacks = self.direction == -direction, max(0, self._charged_at - now)
        if not (self._both_down and self._keeps_charge):
            self._charged_at = now + self._delay
        self.direction = direction

    def charge(self, direction: int, now: int) -> None:
        """As if the key had been down for the whole slide delay."""
        self.press(direction, now)
        self._charged_at = now

    def release(self, direction: int, now: int) -> None:
        if not self._both_down:
            self.direction = 0
        elif self._on_release == "cancel":
            self.direction, self._charged_at = -direction, now + self._delay
        elif direction == self.direction and self._on_release == "resume":
            self.direction, self._charged_at = -direction, now + max(1, self._older_lacks)
        elif direction == self.direction:
            self.press(-direction, now)
        self._both_down = False

    def cut(self, now: int, was_blocked: bool) -> None:
        if self._cut and (was_blocked or not self._cuts_if_blocked):
            self._charged_at = max(self._charged_at, now + self._cut)

    def is_instant(self, now: int) -> bool:
        return self.direction != 0 and self._interval == 0 and now >= self._charged_at

    def next_beat(self, after: int) -> int:
        if after < self._charged_at:
            return self._charged_at
        interval = self._interval or 1
        return after + interval - (after - self._charged_at) % interval
