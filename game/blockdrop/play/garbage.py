"""Rows that rise from below: a mode's own garbage, and an opponent's attacks. Immutable values."""

from typing import NamedTuple

from blockdrop.core.pieces import WIDTH
from blockdrop.core.randomness import HOLES, MESS, draw
from blockdrop.core.rules import GarbageRule
from blockdrop.play.falling import NEVER


class Floor(NamedTuple):
    """A mode's own garbage. It rises from below, so the rows on the board are always the lowest ones."""

    seed: int
    messiness: int = 100  # the chance, in percent, that the hole moves from one row to the next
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

    def recounted(self, on_board: int, newly_dug: int) -> "Floor":
        """For a game in which every grey row counts as its own, wherever that came from."""
        return self._replace(dealt=self.dug + newly_dug + on_board, on_board=on_board)

    def deal(self, rows: int) -> "tuple[list[int], Floor]":
        """The holes of so many more rows, and the floor then."""
        hole, holes = self.last_hole, []
        for index in range(self.dealt, self.dealt + rows):
            if not index or self.messiness == 100 or draw(self.seed, MESS, index, 100) < self.messiness:
                hole = (hole + 1 + draw(self.seed, HOLES, index, WIDTH - 1 if index else WIDTH)) % WIDTH
            holes.append(hole)
        return holes, self._replace(dealt=self.dealt + rows, on_board=self.on_board + rows, last_hole=hole)


class Attack(NamedTuple):
    rows: int
    hole: int  # of its next row
    ready_at: int


class Incoming(NamedTuple):
    """Attacks that wait to rise, oldest first."""

    seed: int
    attacks: tuple[Attack, ...] = ()
    received: int = 0  # attacks
    risen: int = 0  # rows

    def rows(self, ready_by: int | None = None) -> int:
        return sum(each.rows for each in self.attacks if ready_by is None or each.ready_at <= ready_by)

    def with_attack(self, rows: int, ready_at: int) -> "Incoming":
        return self.adding(Attack(rows, draw(self.seed, HOLES, self.received, WIDTH), ready_at))

    def adding(self, attack: Attack) -> "Incoming":
        return self._replace(attacks=(*self.attacks, attack), received=self.received + 1)

    def shifted(self, ms: int) -> "Incoming":
        """On a clock that reads so much more."""
        return self._replace(attacks=tuple([Attack(rows, hole, at + ms) for rows, hole, at in self.attacks]))

    def cancel(self, most_rows: int) -> "Incoming":
        """Without its oldest rows, be they ready or still travelling."""
        waiting = []
        for attack in self.attacks:
            if attack.rows > most_rows:
                waiting.append(attack._replace(rows=attack.rows - most_rows))
            most_rows = max(0, most_rows - attack.rows)
        return self._replace(attacks=tuple(waiting))

    def rise(self, now: int, rule: GarbageRule) -> "tuple[list[int], Incoming]":
        """The holes of the rows that rise at a lock, and what still waits."""
        holes: list[int] = []
        waiting = list(self.attacks)
        while waiting and waiting[0].ready_at <= now and len(holes) < rule.most_rising:
            rows, hole, ready_at = waiting.pop(0)
            holes.append(hole)
            if rows > 1:
                hole = self._next_hole(hole, self.risen + len(holes), rule.messiness)
                waiting.insert(0, Attack(rows - 1, hole, ready_at))
        return holes, self._replace(attacks=tuple(waiting), risen=self.risen + len(holes))

    def _next_hole(self, hole: int, row: int, messiness: int) -> int:
        chance, step = divmod(draw(self.seed, MESS, row, 100 * (WIDTH - 1)), WIDTH - 1)
        return (hole + 1 + step) % WIDTH if chance < messiness else hole
