"""Tells a flick from a drag by the timing of one finger's path.

A wrong hard drop ruins a game, so speed alone is never enough: a brisk drag is as fast as a flick at its
middle. A flick is still fast when the finger lifts, or leaves from rest so sharply that no drag could. Speed
is measured over fixed spans of time, never between two events, so the event rate doesn't matter.
"""

from typing import Literal

Flick = Literal["down", "up"]

SPAN_MS = 40
DOWN_PX = 36  # within one span: 900 px/s
UP_PX = 26  # no drag goes up, so a lazier flick will do
LIFT_DELAYS_MS = range(0, 50, 8)  # how long before the lift a flick's span may end

LAUNCH_MS = 60
LAUNCH_PX = 72
REST_PX = 10  # the most a finger "at rest" travels in the LAUNCH_MS before a launch

LEAN = 0.8  # sideways px for each vertical px
SWERVE_LEAN = 0.35  # straight out of a fast sideways swipe, whose tail curls
SWERVE_MS = 80
SWERVE_PX = 40

BUNCH_MS = 3
MEMORY_MS = 250


class FingerPath:
    """Where a finger has been lately. Times rise strictly, whatever the events said."""

    def __init__(self, x: float, y: float, t: float) -> None:
        self._samples = [(x, y, t)]

    def add(self, x: float, y: float, t: float) -> None:
        samples = self._samples
        latest = samples[-1][2]
        if t - latest < BUNCH_MS:
            # Events held up by a stall arrive together; their travel belongs to the gap before them.
            samples[-1] = (x, y, latest)
            return
        samples.append((x, y, t))
        while samples[1][2] < t - MEMORY_MS:
            del samples[0]

    def launch(self) -> Flick | None:
        """The flick that is beyond doubt already, with the finger still down."""
        now = self._samples[-1][2]
        if abs(self._travel(now - LAUNCH_MS, LAUNCH_MS)[1]) > REST_PX:
            return None
        return self._flick(now, LAUNCH_MS, LAUNCH_PX, LAUNCH_PX)

    def release(self, t: float) -> Flick | None:
        """The flick that a lift at time `t` completes."""
        for delay in LIFT_DELAYS_MS:
            if flick := self._flick(t - delay, SPAN_MS, DOWN_PX, UP_PX):
                return flick
        return None

    def _flick(self, end: float, span: float, down_px: float, up_px: float) -> Flick | None:
        dx, dy = self._travel(end, span)
        if -up_px < dy < down_px:
            return None
        swerving = abs(self._travel(end - span, SWERVE_MS)[0]) > SWERVE_PX
        if abs(dx) > abs(dy) * (SWERVE_LEAN if swerving else LEAN):
            return None
        return "down" if dy > 0 else "up"

    def _travel(self, end: float, span: float) -> tuple[float, float]:
        x0, y0 = self._position(end - span)
        x1, y1 = self._position(end)
        return x1 - x0, y1 - y0

    def _position(self, t: float) -> tuple[float, float]:
        x1, y1, t1 = self._samples[-1]
        if t < t1:
            for x0, y0, t0 in reversed(self._samples):
                if t0 <= t:
                    share = (t - t0) / (t1 - t0)
                    return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
                x1, y1, t1 = x0, y0, t0
        return x1, y1
