"""Whose each key, pad and finger is, when two people share the screen.

A seat always has its half of the keyboard and of a touch screen. A pad takes a seat by a press.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from blockdrop.app.input.carry_over import DOUBLE_MS
from blockdrop.app.input.pads import ECHO_MS
from blockdrop.app.player.controls import Controls, Device

SEATS = (0, 1)

_SHARED_COMMANDS = ("pause", "mute")  # of the solo bindings; a slip of one hand must not restart a match


class _PadPress(NamedTuple):
    pad: int
    is_standard: bool
    control: str
    time: float

    def may_be(self, other: "_PadPress") -> bool:
        """Whether they could be one press of a pad that is listed twice. A raw pad has its own numbers."""
        is_alike = self.control == other.control or self.is_standard != other.is_standard
        return is_alike and abs(self.time - other.time) <= ECHO_MS


class Seating:
    def __init__(self, players: Sequence[Controls], solo: Controls) -> None:
        self._players, self._solo = players, solo
        self.clear()

    def clear(self) -> None:
        self.pads: dict[int, int] = {}  # by seat
        self.lost_pads: dict[int, int] = {}  # by seat: the number that it had
        self.devices: dict[int, Device] = {}  # by seat: the one that it used last
        self._lately: list[_PadPress] = []  # by the pads that have seats
        self._requests: dict[int, _PadPress] = {}  # by pad: the press that will seat it, unless it is an echo
        self._first_join: _PadPress | None = None
        self._escaped: tuple[object, float] = (None, -inf)

    @property
    def standing(self) -> object:
        """A value that changes whenever the screens' description of the seats does."""
        return dict(self.pads), dict(self.lost_pads), dict(self.devices)

    def binding(self, device: Device, number: int, control: str) -> tuple[int, str | None]:
        """The seat that owns the control, and the action that it is bound to."""
        seats = SEATS if device == "keys" else [self.seat_of_pad(number) or 0]
        for seat in seats:
            if action := self._players[seat].bindings[device].action(control):
                return seat, action
        command = self._solo.bindings[device].action(control)
        return seats[0], command if command in _SHARED_COMMANDS else None

    def seat_of_pad(self, pad: int | None) -> int | None:
        return next((seat for seat, number in self.pads.items() if number == pad), None)

    def join(self, seat: int, device: Device) -> None:
        """By keys or by touch, before a match. A pad that had come first moves over, if there is room."""
        if seat in self.pads and 1 - seat not in self.devices:
            self.swap_pads()
        self.devices[seat] = device

    def steered(self, seat: int, device: Device) -> None:
        """Whoever plays on without their pad is no longer waiting for it."""
        self.devices[seat] = device
        self.lost_pads.pop(seat, None)

    def swap_pads(self) -> None:
        self.pads = {1 - seat: pad for seat, pad in self.pads.items()}
        self.lost_pads = {1 - seat: pad for seat, pad in self.lost_pads.items()}
        others = {seat: device for seat, device in self.devices.items() if device != "pad"}
        self.devices = others | dict.fromkeys([*self.pads, *self.lost_pads], "pad")

    def is_second_escape(self, source: object, time: float) -> bool:
        """When both reach for the pause at once, the slower one must not resume."""
        before, at = self._escaped
        if source != before and time - at < DOUBLE_MS:
            return True
        self._escaped = (source, time)
        return False

    # Pads. One that has a seat always acts, and one that has none can only ask for it.

    def pad_pressed(self, pad: int, is_standard: bool, control: str, time: float) -> None:
        press = _PadPress(pad, is_standard, control, time)
        if not self.pads:
            self._first_join = press
            self._seat(pad)
        if pad in self.pads.values():
            self._lately = [*[each for each in self._lately if time - each.time <= ECHO_MS], press]
            self._requests = {
                other: request for other, request in self._requests.items() if not request.may_be(press)
            }
        elif (first := self._first_join) and first.may_be(press) and is_standard > first.is_standard:
            self.pads = dict.fromkeys(self.pads, pad)  # of twins, the standard one has the right buttons
        elif control.startswith("button") and not any(map(press.may_be, self._lately)):
            self._requests[pad] = press

    def pad_released(self, pad: int) -> None:
        """A pad is seated on release, since by then a twin of it would have reported the same press."""
        if self._requests.pop(pad, None):
            self._seat(pad)

    def pad_unplugged(self, pad: int) -> int | None:
        """Returns the seat that it had."""
        self._requests.pop(pad, None)
        if (seat := self.seat_of_pad(pad)) is not None:
            self.lost_pads[seat] = self.pads.pop(seat)
        return seat

    def await_pads(self, pads: Sequence[int | None]) -> None:
        """After a reload: by seat, the number of the pad that it had."""
        self.lost_pads = {seat: pad for seat, pad in enumerate(pads) if pad is not None}

    def _seat(self, pad: int) -> None:
        """It prefers the seat that lost this pad, then one that lost any pad, then an empty one."""
        free = [seat for seat in SEATS if seat not in self.pads]
        lost = self.lost_pads
        if free:
            seat = min(free, key=lambda each: (lost.get(each) != pad, each not in lost, each in self.devices))
            self.pads[seat], self.devices[seat] = pad, "pad"
            lost.pop(seat, None)
