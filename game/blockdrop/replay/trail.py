"""A game's inputs so far, as an immutable value that copies of the game share."""

from collections.abc import Iterable
from typing import TypeAlias

from blockdrop.play.inputs import Input
from blockdrop.replay.replay import MAX_INPUTS

_Link: TypeAlias = "tuple[Input, _Link] | None"


class Trail:
    """Each input is linked to the one before, so adding one and copying both take a moment at any length."""

    __slots__ = ("_last", "_length")

    def __init__(self, inputs: Iterable[Input] = ()) -> None:
        self._last: _Link = None
        self._length = 0
        for given in inputs:
            self._last, self._length = (given, self._last), self._length + 1

    def followed_by(self, given: Input) -> "Trail":
        """It stops growing once it is too long for a replay."""
        if self._length > MAX_INPUTS:
            return self
        longer = Trail()
        longer._last, longer._length = (given, self._last), self._length + 1
        return longer

    def inputs(self) -> tuple[Input, ...]:
        backwards, link = [], self._last
        while link:
            given, link = link
            backwards.append(given)
        return tuple(reversed(backwards))

    def __reduce__(self) -> tuple[object, ...]:
        """Flat, since pickle would follow the links by recursion."""
        return Trail, (self.inputs(),)
