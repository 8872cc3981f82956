"""The attacks that reach one player: when each can rise, where its hole is, and what cancels on the way."""

from collections import deque
from typing import Any

from blockdrop.play.garbage import Attack, Incoming
from blockdrop.replay.replay import check_limits
from blockdrop.tetrio.chance import Holes
from blockdrop.tetrio.file import cannot_follow, whole
from blockdrop.tetrio.options import TENTHS, Options, ms_of

_MOST_ROWS = 1000  # of one attack
_UNCONFIRMED = 2**40  # ms: it can be cancelled, but never rises


class Garbage:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._holes = Holes.start(options.seed)
        # Each as it arrived. One that was cancelled has the hole that it would have had.
        self.attacks: list[Attack] = []
        self._numbers: dict[int, int] = {}  # in that list, by the sender's own number for the attack
        self._sent = 0
        self._in_flight: deque[tuple[int, int]] = deque()  # the number and the rows of each attack sent

    def send(self, attacks: tuple[int, ...]) -> None:
        for rows in attacks if self._options.cancels_in_flight else ():
            self._sent += 1
            self._in_flight.append((self._sent, rows))

    def arrive(self, data: dict[str, Any], incoming: Incoming) -> Incoming:
        """The attacks that its sender hadn't yet seen have crossed it, and cancel it row for row."""
        if data.get("size", 1) != 1:
            raise cannot_follow(f"size = {data['size']}")
        rows, seen = whole(data["amt"], _MOST_ROWS), whole(data.get("ackiid", 0))
        while self._in_flight and rows:
            number, sent = self._in_flight.popleft()
            cancelled = min(rows, sent) if number > seen else 0
            rows -= cancelled
            if 0 < cancelled < sent:
                self._in_flight.appendleft((number, sent - cancelled))
        if not rows:
            return incoming
        check_limits(waiting_attacks=len(incoming.attacks) + 1)
        self._numbers[whole(data["iid"])] = len(self.attacks)
        self.attacks.append(Attack(rows, self._holes.hole, _UNCONFIRMED))
        return incoming.adding(self.attacks[-1])

    def confirm(self, data: dict[str, Any], frame: int, incoming: Incoming) -> Incoming:
        """Only now does it start to travel."""
        if (number := self._numbers.pop(data["iid"], None)) is None:
            return incoming
        ready_at = ms_of(TENTHS * (frame + self._options.travel_frames))
        self.attacks[number] = self.attacks[number]._replace(ready_at=ready_at)
        return self._renewed(incoming)

    def before_lock(self, incoming: Incoming) -> Incoming:
        """Gives each attack the hole that it will have if those before it rise."""
        holes = self._holes
        for number, waiting in enumerate(incoming.attacks, self._oldest(incoming)):
            self.attacks[number] = self.attacks[number]._replace(hole=holes.hole)
            holes = holes.after_rising(waiting.rows).after_attack()
        return self._renewed(incoming)

    def after_lock(self, before: Incoming, after: Incoming) -> None:
        gone, risen = before.attacks[: len(before.attacks) - len(after.attacks)], after.risen - before.risen
        if risen or self._options.cancelling_moves_holes:
            for attack in gone:
                self._holes = self._holes.after_rising(attack.rows if risen else 0).after_attack()
        self._holes = self._holes.after_rising(max(0, risen - sum([each.rows for each in gone])))

    def _oldest(self, incoming: Incoming) -> int:
        """Attacks go oldest first, so those that wait are always the latest."""
        return len(self.attacks) - len(incoming.attacks)

    def _renewed(self, incoming: Incoming) -> Incoming:
        known = zip(incoming.attacks, self.attacks[self._oldest(incoming) :], strict=True)
        return incoming._replace(attacks=tuple([each._replace(rows=left.rows) for left, each in known]))
