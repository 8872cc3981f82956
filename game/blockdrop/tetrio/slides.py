"""The left and right keys, as TETR.IO times them. Each has a charge of its own, in frames.

TETR.IO adds the parts of frames up in floating point, where ten frames' worth may fall just short of ten, and
a slide then starts a part later. So these are floats too, added in the same order. With exact sums, about one
real round in ten goes astray.
"""

from blockdrop.core.pieces import WIDTH
from blockdrop.tetrio.options import Handling


class _Key:
    def __init__(self) -> None:
        self.is_down = False
        self.charge = self.since_move = 0.0


class Slides:
    def __init__(self, handling: Handling) -> None:
        self._handling = handling
        self._keys = {-1: _Key(), 1: _Key()}
        self.direction = 0  # of the key that steers, if one is down

    def press(self, direction: int, *, is_hoisted: bool) -> None:
        """A hoisted key was down before the round began."""
        key, handling = self._keys[direction], self._handling
        key.is_down, key.since_move, self.direction = True, handling.arr, direction
        key.charge = handling.das - handling.dcd if is_hoisted else 0

    def release(self, direction: int) -> None:
        other = self._keys[-direction]
        self._keys[direction].is_down, self.direction = False, -direction * other.is_down
        if self._handling.cancel:
            other.charge, other.since_move = 0, self._handling.arr

    def cut(self) -> None:
        handling = self._handling
        for key in self._keys.values() if handling.dcd else ():
            key.charge, key.since_move = min(key.charge, handling.das - handling.dcd), handling.arr

    @property
    def quiet_frames(self) -> int:
        """While a key is down: the whole frames for which it will surely only charge."""
        return max(0, int(self._handling.das - self._keys[self.direction].charge) - 1)

    def cells_in(self, part: float) -> int:
        """While a key is down: passes a part of a frame, and returns how far the piece should slide."""
        key, das, arr = self._keys[self.direction], self._handling.das, self._handling.arr
        charged_for = max(0, part - (das - key.charge))
        key.charge = min(key.charge + part, das)
        if key.charge < das:
            return 0
        key.since_move += charged_for
        cells = int(key.since_move / arr) if arr else WIDTH
        key.since_move -= arr * cells
        return min(cells, WIDTH)
