"""Keeps the keys and pad buttons that were meant for one screen from acting on the next.

When the screen changes, whatever was being pressed is its tail. A tail is ignored for as long as it keeps
coming, and ends with a rest or with a press of anything else. web/js/input/shields.js does this for taps.
"""

from math import inf
from typing import TYPE_CHECKING

from blockdrop.play.engine import ACTIONS

if TYPE_CHECKING:
    from blockdrop.app.screens.screen import Screen

DOUBLE_MS = 500  # a second press within this is part of the first
DOUBLE_INTO_PLAY_MS = 350  # a piece is falling, so the benefit of the doubt is shorter
SHORTEST_REST_MS, LONGEST_REST_MS = 700, 1400  # that ends a run of presses
REST_BEATS = 1.5  # between those, a slower run needs a longer rest
RECENT_MS = 2500  # a control that a run has left alone for longer is no part of it

_LEAVING = ("back", "pause")


def bears_repeating(screen: "Screen", meant: str, meaning: str) -> bool:
    """Whether a control that keeps coming is still doing what its player wants, as Esc is on the way out."""
    if meant in _LEAVING and meaning in _LEAVING:
        return meant == meaning or screen.pause_escapes
    if meaning == "restart":
        return screen.plays
    return screen.name == "countdown" or (meant == meaning and meaning not in ("confirm", "", *ACTIONS))


class Tail:
    def __init__(self) -> None:
        self._run: dict[str, tuple[float, str]] = {}  # when each was pressed, and what it then meant
        self._pressed_at = self._stirred_at = -inf
        self._rest_ms: float = DOUBLE_MS
        self._is_running = self._is_stale = False

    def begin(self) -> None:
        """The controls mean something else from here on."""
        self._is_stale = True

    def end(self) -> None:
        self._run.clear()
        self._is_stale = False

    def meant(self, control: str, time: float, *, in_play: bool) -> str | None:
        """What this control meant on an earlier screen, if this press is more of the same."""
        if not self._is_stale or control not in self._run:
            return None
        pressed_at, meaning = self._run[control]
        has_rested = time - self._stirred_at >= (DOUBLE_INTO_PLAY_MS if in_play else self._rest_ms)
        return None if has_rested or time - pressed_at > RECENT_MS else meaning

    def ignored(self, control: str, time: float) -> None:
        self._add(control, self._run[control][1], time)

    def acted(self, control: str, meaning: str, time: float, *, in_run: bool) -> None:
        """Steering a piece is a run of presses; a command, or a choice in a menu, stands alone."""
        if self._is_stale or not (in_run and self._is_running):
            self.end()
        self._is_running = in_run
        self._add(control, meaning, time)
        if not in_run:
            self._rest_ms = DOUBLE_MS

    def released(self, control: str, time: float) -> None:
        """A rest counts from here, however long the control was held."""
        if control in self._run:
            self._run[control] = (time, self._run[control][1])
            self._stirred_at = time

    def _add(self, control: str, meaning: str, time: float) -> None:
        beat = time - self._pressed_at
        rest = REST_BEATS * beat if beat < LONGEST_REST_MS else 0
        self._rest_ms = min(max(rest, SHORTEST_REST_MS), LONGEST_REST_MS)
        self._run[control] = (time, meaning)
        self._pressed_at = self._stirred_at = time
