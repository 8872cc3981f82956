"""Turns raw pointer events on the well into actions, for the app to tap in order.

Drag sideways to move, drag down to soft drop, tap to turn, flick down to hard drop, flick up to hold.
Positions are CSS px and times ms. Each finger is read on its own. A stroke acts along one axis at a time, and
does nothing more after its flick. No move is ever taken back: the reader can't know if a wall stopped it.
"""

from math import hypot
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
SWERVE_LEAN = 0.35  # straight out of a fast sideways swipe, whose end curls
SWERVE_MS = 80
SWERVE_PX = 40

BUNCH_MS = 3
MEMORY_MS = 250


class FingerPath:
    """Where a finger has been lately, which tells a flick from a drag.

    A wrong hard drop ruins a game, so speed alone is never enough: a brisk drag is as fast as a flick at its
    middle. A flick is still fast when the finger lifts, or leaves from rest so sharply that no drag could.
    Speed is measured over fixed spans of time, never between two events, so the event rate doesn't matter.
    """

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


AXIS_PX = 8  # travel that picks the first axis
HEADING_PX = 6  # the heading is that of the last so many px, which is too long for tremor to turn
TURN_PX = 14  # travel across the axis that changes it
STEEP = 1.2  # dy / dx above which a sideways stroke has left its axis
FLAT = 1.6  # dx / dy above which a vertical stroke has
STEP_AT = 0.65  # of a cell; over a half, so that a finger resting on a boundary doesn't rattle the piece
MIN_STEP_PX = 4
TAP_MS = 250
TAP_PX = 14
LIFT_JITTER_PX = 16  # a fingertip rolls as it leaves the glass

FLICK_ACTIONS = {"down": "hard_drop", "up": "hold"}

Point = tuple[float, float]


class Stroke:
    """One finger, from touching down to lifting."""

    def __init__(self, x: float, y: float, t: float, *, may_tap: bool = True) -> None:
        self.start = (x, y)
        self.position = (x, y)
        self.outlived_piece = False
        self._start_time = t
        self._may_tap = may_tap
        self._recent = FingerPath(x, y, t)
        self._path = [(x, y)]  # just long enough to give the heading
        self._vertical: bool | None = None
        self._corner = (x, y)  # where the finger last went along its axis
        self._anchor = 0.0  # the place on that axis that the piece has followed to

    def follow(self, x: float, y: float, t: float, step: float) -> list[str]:
        """The moves or soft drops that keep the piece with the finger, one for each `step` px."""
        self.position = (x, y)
        self._recent.add(x, y, t)
        if hypot(x - self.start[0], y - self.start[1]) > TAP_PX:
            self._may_tap = False
        if not self._steer(x, y):
            return []
        actions = self._rows(y, step) if self._vertical else self._columns(x, step)
        if actions:
            self._may_tap = False
        return actions

    def flick(self, lifted_at: float | None = None) -> Flick | None:
        if not self._vertical or self.outlived_piece:
            return None
        return self._recent.launch() if lifted_at is None else self._recent.release(lifted_at)

    def is_tap(self, lifted_at: float) -> bool:
        return self._may_tap and lifted_at - self._start_time < TAP_MS

    def _steer(self, x: float, y: float) -> bool:
        """Pick or change the axis; say whether the finger is going along it."""
        across, down = self._heading(x, y)
        if self._vertical is None:
            across, down = abs(x - self.start[0]), abs(y - self.start[1])
            if hypot(across, down) < AXIS_PX:
                return False
            self._turn(vertical=down > across)
        elif across > FLAT * down if self._vertical else down > STEEP * across:
            strayed = x - self._corner[0] if self._vertical else y - self._corner[1]
            if abs(strayed) < TURN_PX:
                return False
            self._turn(vertical=not self._vertical)
        self._corner = self._path[0]  # the heading lags, so a turn may have begun as far back as this
        return True

    def _turn(self, vertical: bool) -> None:
        self._vertical = vertical
        self._anchor = self._corner[1] if vertical else self._corner[0]

    def _heading(self, x: float, y: float) -> Point:
        path = self._path
        if hypot(x - path[-1][0], y - path[-1][1]) >= HEADING_PX / 3:
            path.append((x, y))
        while len(path) > 1 and hypot(x - path[1][0], y - path[1][1]) >= HEADING_PX:
            del path[0]
        return abs(x - path[0][0]), abs(y - path[0][1])

    def _columns(self, x: float, step: float) -> list[str]:
        lead = (x - self._anchor) / step
        count = int(abs(lead) + 1 - STEP_AT)
        self._anchor += count * step if lead > 0 else -count * step
        return ["right" if lead > 0 else "left"] * count

    def _rows(self, y: float, step: float) -> list[str]:
        # A piece can't rise, so a finger that goes back up takes the anchor with it.
        self._anchor = min(self._anchor, y + step * STEP_AT)
        count = int((y - self._anchor) / step + 1 - STEP_AT)
        self._anchor += count * step
        return [] if self.outlived_piece else ["soft_drop"] * count


class GestureReader:
    """Reads every finger on the well. The three settings may change at any time."""

    def __init__(self) -> None:
        self.cell_px = 24.0
        self.sensitivity = 1.0  # cells moved for each cell that the finger travels
        self.split_x: float | None = None  # taps left of this turn counterclockwise
        self._strokes: dict[int, Stroke] = {}

    def down(self, pointer: int, x: float, y: float, t: float) -> list[str]:
        self._strokes[pointer] = Stroke(x, y, t)
        return []

    def stray(self, pointer: int, x: float, y: float, t: float) -> list[str]:
        """A stroke that can't be a tap, as it may be aimed at a nearby button or at the last screen."""
        self._strokes[pointer] = Stroke(x, y, t, may_tap=False)
        return []

    def move(self, pointer: int, x: float, y: float, t: float) -> list[str]:
        stroke = self._strokes.get(pointer)
        if stroke is None:
            return []
        actions = stroke.follow(x, y, t, max(self.cell_px / self.sensitivity, MIN_STEP_PX))
        if flick := stroke.flick():
            del self._strokes[pointer]  # the follow-through must not touch the next piece
            return [FLICK_ACTIONS[flick]]
        return actions

    def up(self, pointer: int, x: float, y: float, t: float) -> list[str]:
        stroke = self._strokes.get(pointer)
        if stroke is None:
            return []
        travelled = hypot(x - stroke.position[0], y - stroke.position[1]) > LIFT_JITTER_PX
        actions = self.move(pointer, x, y, t) if travelled else []
        if self._strokes.pop(pointer, None) is None:
            return actions  # that last stretch was a flick
        if flick := stroke.flick(lifted_at=t):
            return [FLICK_ACTIONS[flick]]
        if stroke.is_tap(t):
            on_left = self.split_x is not None and stroke.start[0] < self.split_x
            return ["rotate_ccw" if on_left else "rotate_cw"]
        return actions

    def cancel(self, pointer: int) -> None:
        self._strokes.pop(pointer, None)

    def reset(self) -> None:
        self._strokes.clear()

    def piece_locked(self) -> None:
        """Fingers that are down may still move and turn the next piece, but not drop or hold it."""
        for stroke in self._strokes.values():
            stroke.outlived_piece = True
