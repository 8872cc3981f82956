"""Random numbers that are the same on every platform and in every release: SplitMix64.

Replays and shared seeds depend on every number that comes from here, so the formula must never change.
"""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

MAX_SEED = 2**32 - 1

# Each use of a seed has its own stream, so drawing garbage holes never changes the order of the pieces.
BAGS, HOLES, ROUNDS, TARGETS, TRAINING, RIVALS, MESS = range(7)

_MASK = 2**64 - 1


def draw(seed: int, stream: int, index: int, below: int) -> int:
    """The number at `index` in one stream of a seed, from 0 to `below` - 1."""
    z = ((stream << 32 | seed) + (index + 1) * 0x9E3779B97F4A7C15) & _MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & _MASK
    return (z ^ z >> 31) * below >> 64


class Dice:
    """Draws the numbers of one stream in order, for dealing training positions."""

    def __init__(self, seed: int, stream: int = TRAINING) -> None:
        self._seed, self._stream, self._rolls = seed, stream, 0

    def below(self, limit: int) -> int:
        self._rolls += 1
        return draw(self._seed, self._stream, self._rolls, limit)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]
