"""Rows that rise from below: a mode's own garbage, and an opponent's attacks. Immutable values."""

from typing import NamedTuple

from blockdrop.core.pieces import WIDTH
from blockdrop.core.randomness import HOLES, draw
from blockdrop.play.falling import NEVER

ATTACK_WAIT_MS = 500
MOST_RISING_AT_ONCE = 8


class Floor(NamedTuple):
    """A mode's own garbage. It rises from below, so the rows on the board are always the lowest ones."""

    seed: int
    dealt: int = 0
    on_board: int = 0
    last_hole: int = 0
    rose_at: int = 0  # by the clock
    rises_at: int = NEVER

    @property
    def dug(self) -> int:
        return self.dealt - self.on_board

    def after_clearing(self, full_rows: tuple[int, ...]) -> "Floor":
        return self._replace(on_board=self.on_board - sum(y < self.on_board for y in full_rows))

    def deal(self, rows: int) -> "tuple[list[int], Floor]":
        """The holes of so many more rows, none of them above the last, and the floor then."""
        hole, holes = self.last_hole, []
        for index in range(self.dealt, self.dealt + rows):
            step = 1 + draw(self.seed, HOLES, index, WIDTH - 1 if index else WIDTH)
            hole = (hole + step) % WIDTH
            holes.append(hole)
        return holes, self._replace(dealt=self.dealt + rows, on_board=self.on_board + rows, last_hole=hole)


class Attack(NamedTuple):
    rows: int
    hole: int
    ready_at: int


class Incoming(NamedTuple):
    """Attacks that wait to rise, oldest first."""

    seed: int
    attacks: tuple[Attack, ...] = ()
    received: int = 0

    def rows(self, ready_by: int | None = None) -> int:
        return sum(each.rows for each in self.attacks if ready_by is None or each.ready_at <= ready_by)

    def with_attack(self, rows: int, now: int) -> "Incoming":
        attack = Attack(rows, draw(self.seed, HOLES, self.received, WIDTH), now + ATTACK_WAIT_MS)
        return Incoming(self.seed, (*self.attacks, attack), self.received + 1)

    def take(self, most_rows: int) -> "tuple[list[int], Incoming]":
        """The holes of the oldest rows, to cancel or to raise, and what still waits."""
        holes: list[int] = []
        waiting = []
        for attack in self.attacks:
            taken = min(attack.rows, most_rows - len(holes))
            holes += [attack.hole] * taken
            if taken < attack.rows:
                waiting.append(attack._replace(rows=attack.rows - taken))
        return holes, self._replace(attacks=tuple(waiting))

    def rise(self, now: int) -> "tuple[list[int], Incoming]":
        return self.take(min(self.rows(ready_by=now), MOST_RISING_AT_ONCE))
