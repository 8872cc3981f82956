"""The pieces to come: any given letters, then bags of all seven, or pure chance. An immutable value."""

from typing import NamedTuple

from blockdrop.core.pieces import LETTERS
from blockdrop.core.randomness import BAGS, MAX_SEED, Dice, draw

SHOWN = 5


def bag(seed: int, number: int) -> str:
    letters = list(LETTERS)
    for last in range(len(letters) - 1, 0, -1):
        pick = draw(seed, BAGS, number * len(letters) + last, last + 1)
        letters[last], letters[pick] = letters[pick], letters[last]
    return "".join(letters)


def some_bag(dice: Dice) -> str:
    return bag(dice.below(MAX_SEED + 1), 0)


def _by_chance(seed: int, number: int) -> str:
    """Seven letters, each drawn independently, for rules that have no bags."""
    count = len(LETTERS)
    return "".join([LETTERS[draw(seed, BAGS, number * count + each, count)] for each in range(count)])


class Queue(NamedTuple):
    seed: int
    letters: str  # the next pieces; always at least SHOWN of them
    bags_dealt: int
    deals_bags: bool = True

    @staticmethod
    def start(seed: int, given: str, first_pieces: str, deals_bags: bool = True) -> "Queue":
        """The queue at the start. If no letters are `given`, the first is one of `first_pieces`."""
        first = bag(seed, 0) if deals_bags else _by_chance(seed, 0)
        if deals_bags and not given:
            opener = next(letter for letter in first if letter in first_pieces)
            first = opener + first.replace(opener, "")
        return Queue(seed, given + first, 1, deals_bags)

    @property
    def shown(self) -> str:
        return self.letters[:SHOWN]

    @property
    def bag_end(self) -> int | None:
        """How many of the previews are left in this bag. None if its end is out of sight or unknown."""
        end = len(self.letters) % len(LETTERS)
        is_bag = end == len(self.letters) or len(set(self.letters[end : end + len(LETTERS)])) == len(LETTERS)
        return end if is_bag and end <= SHOWN else None

    def take(self) -> "tuple[str, Queue]":
        seed, letters, dealt, deals_bags = self if len(self.letters) > SHOWN else self.dealt_to(SHOWN + 1)
        return letters[0], Queue(seed, letters[1:], dealt, deals_bags)

    def led_by(self, letter: str | None) -> "Queue":
        return self._replace(letters=(letter or "") + self.letters)

    def dealt_to(self, length: int) -> "Queue":
        """The same queue, dealt until at least `length` of its letters are known."""
        seed, letters, dealt, deals_bags = self
        while len(letters) < length:
            letters, dealt = letters + (bag if deals_bags else _by_chance)(seed, dealt), dealt + 1
        return Queue(seed, letters, dealt, deals_bags)


class LastPieces(Queue):
    """These letters, and none after them."""

    def take(self) -> tuple[str, Queue]:
        return self.letters[0], LastPieces(0, self.letters[1:], 0)
