"""Reads one pad's raw buttons and axes as controls, named as on a standard pad.

A pad that the browser doesn't know comes as its driver has it. Its buttons keep their numbers. Its D-pad is a
hat on one axis (Windows and macOS), or the last two axes (Linux), and is read as the standard four buttons.
Its triggers are axes that rest at one end, and may read 0 until they are first used.
"""

from collections.abc import Sequence

UP, DOWN, LEFT, RIGHT = "button12", "button13", "button14", "button15"

_HAT = ((UP,), (UP, RIGHT), (RIGHT,), (DOWN, RIGHT), (DOWN,), (DOWN, LEFT), (LEFT,), (UP, LEFT))  # -1 to 1
_HAT_AT_REST = 1.1  # and beyond: 9/7 or 23/7, as a rule
_AXES_WITH_HAT = 10  # a hat is the tenth kind of axis in USB, and browsers leave the places before it
_AXES_WITH_PAIR = range(6, 9)
_BUTTONS_WITH_DPAD = 16
_END = 0.8
_SETTLED_MS = 400  # a trigger only passes through the middle; a stick stays


class _Axis:
    """Learns where one axis rests."""

    def __init__(self, value: float, time: float, *, may_be_trigger: bool) -> None:
        self.value = value
        self.rests_at = round(value) if abs(value) >= _END else 0
        self.is_hat = abs(value) > _HAT_AT_REST
        self.may_be_trigger = may_be_trigger
        self._is_known = False  # to rest in the middle
        self.has_moved = value != 0
        self._has_been_high = self._in_doubt = False
        self._moved_at = time

    def follow(self, value: float, time: float) -> bool:
        """Returns whether what was taken for a trigger coming to rest has proved to be a press."""
        if value == self.value:
            return False
        has_settled = self.has_moved and self.value == 0 and time - self._moved_at >= _SETTLED_MS
        was_press = self._in_doubt and value == 0
        self._in_doubt = False
        if has_settled or was_press or (value == 0 and not self.may_be_trigger):
            self.rests_at, self._is_known = 0, True
        elif self.may_be_trigger and not self._is_known and value < 0:
            # A trigger first shows itself by a jump to its rest, or on its way back from being pulled.
            self._in_doubt = not self.has_moved and value <= -_END
            if self._in_doubt or self._has_been_high:
                self.rests_at = self.rests_at or -1
        self._has_been_high |= value > 0
        self.is_hat |= abs(value) > _HAT_AT_REST
        self.value, self.has_moved, self._moved_at = value, True, time
        return was_press

    @property
    def lean(self) -> float:
        return 0 if self.value * self.rests_at > 0 else self.value


class PadLayout:
    def __init__(self, is_standard: bool, buttons: int, axes: Sequence[float], time: float) -> None:
        self.is_standard = is_standard
        count = len(axes)
        has_pair = count == 8 or (count in _AXES_WITH_PAIR and buttons < _BUTTONS_WITH_DPAD)
        self._pair = [count - 2, count - 1] if has_pair else []
        sticks = 4 if is_standard else 2
        self._axes = [
            _Axis(value, time, may_be_trigger=number >= sticks and number not in self._pair)
            for number, value in enumerate(axes)
        ]
        if count == _AXES_WITH_HAT and not is_standard:
            self._axes[-1].is_hat = True

    def read(self, buttons: str, axes: Sequence[float], time: float) -> list[dict[str, float]]:
        """How far each control that is in use is pressed. A press that was in doubt comes first, late."""
        self._check_pair(axes)
        late = {
            f"axis{number}-": 1.0
            for number, (axis, value) in enumerate(zip(self._axes, axes, strict=False))
            if axis.follow(value, time) and not axis.is_hat
        }
        amounts = {f"button{number}": 1.0 for number, mark in enumerate(buttons) if mark == "1"}
        for number, axis in enumerate(self._axes):
            if axis.is_hat:
                if 0 < abs(axis.value) <= _HAT_AT_REST:  # it reads 0 until its first report
                    amounts |= dict.fromkeys(_HAT[round((axis.value + 1) * 3.5)], 1.0)
            elif lean := axis.lean:
                names = (f"axis{number}-", f"axis{number}+")
                if number in self._pair:
                    names = (LEFT, RIGHT) if number == self._pair[0] else (UP, DOWN)
                amounts[names[lean > 0]] = abs(lean)
        return [amounts | late, amounts] if late else [amounts]

    def _check_pair(self, axes: Sequence[float]) -> None:
        """They are no D-pad if they go part of the way, or, short of eight axes, begin at -1 together."""
        pair = [(self._axes[number], axes[number]) for number in self._pair]
        is_analogue = any(value not in (-1, 0, 1) for _, value in pair)
        at_rest = all(value == -1 and (axis.rests_at or not axis.has_moved) for axis, value in pair)
        if is_analogue or (at_rest and len(axes) < 8):
            self._pair = []
            for axis, _ in pair:
                axis.may_be_trigger = True
