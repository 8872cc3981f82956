"""Turns the page's reports of each pad into presses and releases, whatever its layout, and only once."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

UP, DOWN, LEFT, RIGHT = "button12", "button13", "button14", "button15"

_HAT = ((UP,), (UP, RIGHT), (RIGHT,), (DOWN, RIGHT), (DOWN,), (DOWN, LEFT), (LEFT,), (UP, LEFT))  # -1 to 1
_HAT_AT_REST = 1.1  # a resting hat reads more than this, usually 9/7 or 23/7
_AXES_WITH_HAT = 10  # in USB a hat is the tenth axis, and browsers list the nine before it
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
        self._is_known = False  # whether it is known to rest in the middle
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
    """Reads one pad's raw buttons and axes as controls, named as on a standard pad.

    A pad that the browser doesn't know comes as its driver has it. Its buttons keep their numbers. Its D-pad
    is a hat on one axis (Windows and macOS), or the last two axes (Linux), and is read as the standard four
    buttons. Its triggers are axes that rest at one end, and may read 0 until they are first used.
    """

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
        """How far each control is pressed. A press that is recognised late is an extra, first reading."""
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
        """The last two axes are no D-pad if they are analogue, or rest at -1 on a pad of under eight axes."""
        pair = [(self._axes[number], axes[number]) for number in self._pair]
        is_analogue = any(value not in (-1, 0, 1) for _, value in pair)
        at_rest = all(value == -1 and (axis.rests_at or not axis.has_moved) for axis, value in pair)
        if is_analogue or (at_rest and len(axes) < 8):
            self._pair = []
            for axis, _ in pair:
                axis.may_be_trigger = True


ECHO_MS = 80

# A pair's likeness falls by one at a button of either, and rises by two when the other follows it.
_LEAST, _APART, _ALIKE, _MOST = -8, -3, 2, 3


class _Press(NamedTuple):
    pad: int
    control: str
    time: float
    acted: bool


class Twins:
    """Tells one pad that is listed twice from two pads.

    Steam and DS4Windows add a virtual pad beside the real one, and a pad on both cable and Bluetooth shows
    twice. Names are no guide: those twins have different ones, and two pads of a model have the same. What
    gives twins away is that they are always pressed together.
    """

    def __init__(self) -> None:
        self._is_standard: dict[int, bool] = {}
        self._likeness: dict[frozenset[int], int] = {}
        self._unanswered: list[_Press] = []

    def add(self, pad: int, is_standard: bool) -> None:
        self._likeness |= {frozenset((pad, other)): 0 for other in self._is_standard}
        self._is_standard[pad] = is_standard

    def remove(self, pad: int) -> None:
        self._is_standard.pop(pad, None)
        self._likeness = {pair: likeness for pair, likeness in self._likeness.items() if pad not in pair}
        self._unanswered = [press for press in self._unanswered if press.pad != pad]

    def acts(self, pad: int, control: str, time: float) -> bool:
        """Whether this press is one of its own, rather than an echo of another pad's."""
        self._unanswered = [press for press in self._unanswered if time - press.time <= ECHO_MS]
        acts = not self._is_duplicate(pad)
        first = next((press for press in self._unanswered if self._may_echo(press, pad, control)), None)
        if first:
            self._unanswered.remove(first)
            pair = frozenset((pad, first.pad))
            acts &= not first.acted or self._likeness[pair] <= _APART
            changes = {pair: 2}
        else:
            self._unanswered.append(_Press(pad, control, time, acts))
            changes = {pair: -1 for pair in self._likeness if pad in pair}
        if control.startswith("button"):  # twins' sticks may have different dead zones
            for pair, change in changes.items():
                self._likeness[pair] = min(max(self._likeness[pair] + change, _LEAST), _MOST)
        return acts

    def _may_echo(self, first: _Press, pad: int, control: str) -> bool:
        """A raw pad numbers its buttons in its own way."""
        is_mixed = self._is_standard[first.pad] != self._is_standard[pad]
        return first.pad != pad and (first.control == control or is_mixed)

    def _is_duplicate(self, pad: int) -> bool:
        """Of known twins, only one acts: the standard one, or else the first."""
        rank = (not self._is_standard[pad], pad)
        return any(
            (not is_standard, other) < rank and self._likeness[frozenset((pad, other))] >= _ALIKE
            for other, is_standard in self._is_standard.items()
        )


STICK_DOWN, STICK_UP = 0.6, 0.4  # two thresholds, so that a stick near one doesn't chatter

# A "diagonal" is a press of a direction while the D-pad or stick also leans across it.
Change = Literal["release", "press", "diagonal"]

_CROSSES = (
    ((UP, DOWN), (LEFT, RIGHT)),
    (("axis1-", "axis1+"), ("axis0-", "axis0+")),
    (("axis3-", "axis3+"), ("axis2-", "axis2+")),
)
_ACROSS = {each: across for cross in _CROSSES for along, across in (cross, cross[::-1]) for each in along}


class Pads:
    def __init__(self) -> None:
        self._layouts: dict[int, PadLayout] = {}
        self._down: dict[int, list[str]] = {}
        self._twins = Twins()

    def read(
        self, pad: int, is_standard: bool, buttons: str, axes: str, time: float, *, keeps_echoes: bool = False
    ) -> list[tuple[Change, str]]:
        """`buttons` has a 0 or a 1 for each, and `axes` has numbers between commas.

        With `keeps_echoes`, a press is given even if it looks like an echo of another pad's.
        """
        values = [float(each) for each in axes.split(",") if each]
        if pad not in self._layouts:
            self._layouts[pad], self._down[pad] = PadLayout(is_standard, len(buttons), values, time), []
            self._twins.add(pad, is_standard)
        changes: list[tuple[Change, str]] = []
        for amounts in self._layouts[pad].read(buttons, values, time):
            before = self._down[pad]
            leaning = [control for control, amount in amounts.items() if amount >= STICK_UP]
            down = self._down[pad] = [
                each for each in leaning if each in before or amounts[each] >= STICK_DOWN
            ]
            changes += [("release", control) for control in before if control not in down]
            for control in down:
                if control not in before and (keeps_echoes or self._twins.acts(pad, control, time)):
                    is_diagonal = any(each in leaning for each in _ACROSS.get(control, ()))
                    changes.append(("diagonal" if is_diagonal else "press", control))
        return changes

    def forget(self, pad: int) -> None:
        """The browser may give its number to another pad."""
        self._layouts.pop(pad, None)
        self._down.pop(pad, None)
        self._twins.remove(pad)
