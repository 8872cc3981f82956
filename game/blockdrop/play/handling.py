"""How the controls feel, and how a held key slides. It acts in the engine, so a replay carries it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from blockdrop.base.checks import check_switch, check_whole
from blockdrop.base.errors import public
from blockdrop.core.rules import RuleSet

DIRECTIONS = {"left": -1, "right": 1}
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


class Handling(_Fields):
    """An immutable set of control timings, in milliseconds.

    das: from a press to the start of the slide. None takes the rule set's.
    arr: between the cells of a slide; 0 goes straight to the wall. None takes the rule set's.
    soft_drop: between the rows of a soft drop; 0 is instant.
    das_cut: a slide waits this long after a spawn or a turn.
    drop_guard: a hard drop is ignored for this long after a lock.
    keep_charge: a change of direction doesn't start the slide delay again.
    drop_before_slide: an instant soft drop acts between the cells of an instant slide.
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
    ) -> "Handling":
        self = tuple.__new__(cls, (das, arr, soft_drop, das_cut, drop_guard, keep_charge, drop_before_slide))
        for name, value in self._asdict().items():
            if name not in RANGES_MS:
                check_switch(name, value)
            elif value is not None or name not in ("das", "arr"):
                check_whole(name, value, *RANGES_MS[name])
        return self

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> "Handling":  # type: ignore[override]
        """`_replace` comes through here, and would otherwise skip the checks."""
        return cls(*iterable)


DEFAULT_HANDLING = Handling()


class AutoShift:
    """The left and right keys: which one counts, and on which milliseconds it slides.

    The beat is arithmetic from `charged_at`, so it runs on through locks, delays and walls at no cost.
    """

    def __init__(self, handling: Handling, rules: RuleSet) -> None:
        self.direction = 0  # of the newer key that is down
        self._both_down = False
        self._charged_at = 0
        self.configure(handling, rules)

    def configure(self, handling: Handling, rules: RuleSet) -> None:
        self._delay = rules.das if handling.das is None else handling.das
        self._interval = rules.arr if handling.arr is None else handling.arr
        self._cut = handling.das_cut
        self._keeps_charge = handling.keep_charge

    def press(self, direction: int, now: int) -> None:
        self._both_down = self.direction == -direction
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
        elif direction == self.direction:
            self.press(-direction, now)
        self._both_down = False

    def cut(self, now: int) -> None:
        if self._cut:
            self._charged_at = max(self._charged_at, now + self._cut)

    def is_instant(self, now: int) -> bool:
        return self.direction != 0 and self._interval == 0 and now >= self._charged_at

    def next_beat(self, after: int) -> int:
        if after < self._charged_at:
            return self._charged_at
        interval = self._interval or 1
        return after + interval - (after - self._charged_at) % interval
