"""Keeps the keys and pad buttons that were meant for one screen from acting on the next.

Presses that carry over from the last screen are ignored. After a single press, that is the same control, for
a moment. After steering a piece, it is every control that steers, until they all rest. Any other press acts,
and ends the carry-over. web/js/input/shields.js does this for taps.
"""

from math import inf

DOUBLE_MS = 500  # a second press within this is part of the first
BURST_MS = 250  # and so is any later one that follows as fast as this
DOUBLE_INTO_PLAY_MS = 350  # shorter and never extended, since a piece is falling
SHORTEST_REST_MS, LONGEST_REST_MS = 700, 1400  # of the pause that ends a run of steering
REST_BEATS = 1.5  # within those limits, that pause is this many times the gap between presses


class CarryOver:
    def __init__(self) -> None:
        self._meanings: dict[str, str] = {}  # of each control in the run, when it was pressed
        self._down: set[str] = set()
        self._pressed_at = self._active_at = -inf
        self._rest_ms: float = DOUBLE_MS
        self._is_steering = self._is_stale = False

    def begin(self) -> None:
        """The screen has changed, so the controls now mean something else."""
        self._is_stale = True

    def end(self) -> None:
        self._meanings.clear()
        self._down.clear()
        self._is_steering = self._is_stale = False

    def meant(self, control: str, action: str | None, time: float, *, in_play: bool) -> str | None:
        """What this press meant on the last screen, if it carries over from there. Otherwise None.

        `action` is what the control does to a piece.
        """
        has_rested = time - self._active_at >= (DOUBLE_INTO_PLAY_MS if in_play else self._rest_ms)
        if has_rested or not self._is_stale:
            return None
        return action if action and self._is_steering else self._meanings.get(control)

    def is_held_over(self, control: str) -> bool:
        """Whether it has been down since before the screen changed, or went down during the carry-over."""
        return self._is_stale and self._is_steering and control in self._down

    def ignored(self, control: str, meant: str, time: float, *, in_play: bool) -> None:
        if in_play:
            return
        if self._is_steering:
            self._add(control, meant, time)
        else:
            self._rest_ms = max(self._rest_ms, time - self._active_at + BURST_MS)

    def acted(self, control: str, meaning: str, time: float, *, steers: bool) -> None:
        """Steering a piece is a run of presses; a command, or a choice in a menu, stands alone."""
        if self._is_stale or not (steers and self._is_steering):
            self.end()
        self._is_steering = steers
        self._add(control, meaning, time)
        if not steers:
            self._rest_ms = DOUBLE_MS

    def released(self, control: str, time: float) -> None:
        """The pause is timed from the release, however long the control was held."""
        if control in self._down:
            self._down.remove(control)
            self._active_at = time

    def _add(self, control: str, meaning: str, time: float) -> None:
        beat = time - self._pressed_at
        rest = REST_BEATS * beat if beat < LONGEST_REST_MS else 0
        self._rest_ms = min(max(rest, SHORTEST_REST_MS), LONGEST_REST_MS)
        self._meanings[control] = meaning
        self._down.add(control)
        self._pressed_at = self._active_at = time
