"""The attacks between two seats in one round. Two that cross on the wire cancel.

They cross if each was sent before its sender had taken the other. Both logs show that, so both devices cancel
the same rows.
"""

from collections import Counter
from typing import NamedTuple


class Attack(NamedTuple):
    rows: int
    seen: int  # how many attacks its sender had taken from its target by then


class Lane:
    """One direction."""

    def __init__(self) -> None:
        self.attacks: list[Attack] = []
        self.taken = 0  # how many of them the target's log has
        self._rows_left: list[int] = []  # of each, after the crossing
        self._spent: Counter[int] = (
            Counter()
        )  # by the number of an attack in the other lane: its rows used up

    def next_rows(self, back: "Lane") -> int:
        """What is left of the first attack that has yet to be taken. `back` is the other direction."""
        for number in range(len(self._rows_left), self.taken + 1):
            rows, seen = self.attacks[number]
            for crossing in range(seen, len(back.attacks)):
                if back.attacks[crossing].seen > number:
                    break
                cancelled = min(rows, back.attacks[crossing].rows - self._spent[crossing])
                self._spent[crossing] += cancelled
                rows -= cancelled
            self._rows_left.append(rows)
        return self._rows_left[self.taken]
