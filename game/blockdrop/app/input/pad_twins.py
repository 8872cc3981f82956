"""Tells one pad that is listed twice from two pads.

Steam and DS4Windows add a virtual pad beside the real one, and a pad on both cable and Bluetooth shows twice.
Names are no guide: those twins have different ones, and two pads of a model have the same. What gives twins
away is that they are always pressed together.
"""

from typing import NamedTuple

ECHO_MS = 80

# A pair's likeness falls by one at a button of either, and rises by two when the other follows it.
_LEAST, _APART, _ALIKE, _MOST = -8, -3, 2, 3


class _Press(NamedTuple):
    pad: int
    control: str
    time: float
    acted: bool


class Twins:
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
        """Whether this press is one of its own, and not another pad's over again."""
        self._unanswered = [press for press in self._unanswered if time - press.time <= ECHO_MS]
        acts = not self._is_shadow(pad)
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

    def _is_shadow(self, pad: int) -> bool:
        """Of known twins, the standard one speaks for both, or else the first."""
        rank = (not self._is_standard[pad], pad)
        return any(
            (not is_standard, other) < rank and self._likeness[frozenset((pad, other))] >= _ALIKE
            for other, is_standard in self._is_standard.items()
        )
