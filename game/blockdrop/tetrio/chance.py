"""The pieces and the garbage holes that TETR.IO draws from a seed."""

from collections.abc import Iterator
from typing import NamedTuple

from blockdrop.core.pieces import WIDTH

_MODULUS = 2**31 - 1
_BAG = "ZLOSIJT"
_AWKWARD_FIRST = "SZO"


def _first_state(seed: int) -> int:
    return seed % _MODULUS or _MODULUS - 1


def _next_state(state: int, draws: int = 1) -> int:
    return state * pow(16807, draws, _MODULUS) % _MODULUS


def _below(limit: int, state: int) -> int:
    return (state - 1) * limit // (_MODULUS - 1)


def bags(seed: int, *, eases_start: bool) -> Iterator[str]:
    """With `eases_start`, any S, Z or O that would come first goes to the end of the first bag."""
    state = _first_state(seed)
    while True:
        bag = list(_BAG)
        for last in range(len(bag) - 1, 0, -1):
            state = _next_state(state)
            pick = _below(last + 1, state)
            bag[last], bag[pick] = bag[pick], bag[last]
        letters = "".join(bag)
        rest = letters.lstrip(_AWKWARD_FIRST * eases_start)
        yield rest + letters.removesuffix(rest)
        eases_start = False


class Holes(NamedTuple):
    """The hole of the oldest attack that waits. Each row that rises uses up a number."""

    state: int
    column: int | None = None  # none is drawn until it is needed

    @staticmethod
    def start(seed: int) -> "Holes":
        return Holes(_first_state(seed))

    @property
    def hole(self) -> int:
        return _below(WIDTH, _next_state(self.state)) if self.column is None else self.column

    def after_rising(self, rows: int) -> "Holes":
        return Holes(_next_state(self.state, rows), self.hole) if rows else self

    def after_attack(self) -> "Holes":
        """One number decides that the hole moves, and the next decides where to."""
        state = _next_state(self.state, 2)
        return Holes(state, _below(WIDTH, state))
