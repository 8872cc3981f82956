"""The garbage that a game really got after some moment, to be sent again in practice.

Practice has no hurry, so a script counts locks and not time. The same moves then meet the same garbage.
"""

from typing import NamedTuple

from blockdrop.play.events import Event, GarbageQueued
from blockdrop.play.garbage import Attack, Incoming

_TRAVELLING = 2**40  # ms, which no clock reaches


class Scripted(NamedTuple):
    rows: int
    hole: int
    arrives_after: int  # so many locks. From then on it can be cancelled
    is_ready_after: int  # so many locks. At any later one it can rise


class Script(NamedTuple):
    attacks: tuple[Scripted, ...]  # in the order of their arrival
    # Before that moment, as the opener's rule asks.
    pieces: int
    sent: int

    def delivered(self, incoming: Incoming, locks: int, now: int, events: list[Event]) -> Incoming:
        """The attacks that wait after so many locks. None but the script's may have come."""
        for each in self.attacks[incoming.received :]:
            if each.arrives_after <= locks:
                incoming = incoming.adding(Attack(each.rows, each.hole, _TRAVELLING))
                events.append(GarbageQueued(now, each.rows))
        waiting = zip(
            incoming.attacks, self.attacks[incoming.received - len(incoming.attacks) :], strict=False
        )
        timed = [
            attack._replace(ready_at=now if each.is_ready_after <= locks else _TRAVELLING)
            for attack, each in waiting
        ]
        return incoming._replace(attacks=tuple(timed))
