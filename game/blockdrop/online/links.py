"""The direct links to other members: whom to dial, when to dial again, and whether a link is working."""

from collections.abc import Collection, Sequence
from typing import Protocol

from blockdrop.online.packets import LONGEST_SIGNAL, MOST_SIGNALS, Signal
from blockdrop.online.peers import Peer
from blockdrop.play.falling import NEVER

_QUIET_MS = 1500  # a link that has brought nothing for so long is not relied on
_FIRST_WAIT_MS, _LONGEST_WAIT_MS = 8000, 64_000  # for a call to open, before the next
_SIGNAL_TRIES, _SIGNAL_AGAIN_MS = 3, 1500
_BETWEEN_ANSWERS_MS = 2000


class Wire(Protocol):
    """Whatever carries the bytes. It may lose, copy, delay and reorder them.

    But it proves who sent each packet, signs this member's checkpoints, and verifies every one that comes.
    """

    def room_publish(self, text: str, via: Sequence[str], /) -> None: ...
    def room_send(self, peers: Sequence[str], text: str, /) -> None: ...
    def room_dial(self, peer: str, call: int, /) -> None: ...
    def room_answer(self, peer: str, call: int, offer: str, /) -> None: ...
    def room_accept(self, peer: str, call: int, answer: str, /) -> None: ...
    def room_hang_up(self, peer: str, /) -> None: ...


class _Link:
    def __init__(self, born: int) -> None:
        self.born = born  # of the peer. After a reload it needs a new link
        self.is_open = False
        self.heard_at = -NEVER
        self.call = -1  # the dialler's clock as it dialled
        self.is_answered = False
        self.calls_at, self.wait_ms = 0, _FIRST_WAIT_MS  # when the next call may be made or answered
        self.signal: Signal | None = None
        self.signals_at = self.tries = 0


class Links:
    """Of two members, the one with the lower id dials."""

    def __init__(self, me: str, wire: Wire) -> None:
        self._me, self._wire = me, wire
        self._links: dict[str, _Link] = {}

    def is_open(self, peer: str) -> bool:
        return peer in self._links and self._links[peer].is_open

    def is_working(self, peer: str, now: int) -> bool:
        return self.is_open(peer) and now - self._links[peer].heard_at < _QUIET_MS

    def keep_up(self, wanted: Collection[Peer], now: int) -> None:
        """With these peers, and no other."""
        born = {peer.id: peer.born for peer in wanted}
        for id in [id for id, link in self._links.items() if born.get(id) != link.born]:
            del self._links[id]
            self._wire.room_hang_up(id)
        for peer in wanted:
            link = self._links.get(peer.id) or self._links.setdefault(peer.id, _Link(peer.born))
            if self._me > peer.id:
                continue
            if self.is_working(peer.id, now):
                link.calls_at, link.wait_ms = now + _QUIET_MS, _FIRST_WAIT_MS
            elif now >= link.calls_at and peer.heard_at > link.heard_at and peer.is_heard(now):
                link.call, link.is_open, link.is_answered, link.signal = now, False, False, None
                link.calls_at, link.wait_ms = now + link.wait_ms, min(2 * link.wait_ms, _LONGEST_WAIT_MS)
                self._wire.room_dial(peer.id, link.call)

    def hear(self, peer: str, signal: Signal, now: int) -> None:
        if (link := self._links.get(peer)) is None:
            return
        if self._me < peer and signal.call == link.call and not link.is_answered:
            link.is_answered, link.signal = True, None
            self._wire.room_accept(peer, signal.call, signal.text)
        elif self._me > peer and signal.call > link.call and now >= link.calls_at:
            link.call, link.is_open, link.signal, link.calls_at = (
                signal.call,
                False,
                None,
                now + _BETWEEN_ANSWERS_MS,
            )
            self._wire.room_answer(peer, signal.call, signal.text)

    def heard_from(self, peer: str, now: int) -> None:
        if link := self._links.get(peer):
            link.heard_at = now

    def changed(self, peer: str, is_open: bool) -> None:
        if link := self._links.get(peer):
            link.is_open, link.signal = is_open, None if is_open else link.signal

    def signal_ready(self, peer: str, call: int, text: str) -> None:
        if (link := self._links.get(peer)) and link.call == call and len(text) <= LONGEST_SIGNAL:
            link.signal, link.signals_at, link.tries = Signal(peer, call, text), 0, 0

    def has_signals(self, now: int) -> bool:
        return any(link.signal and now >= link.signals_at for link in self._links.values())

    def take_signals(self, now: int) -> list[Signal]:
        """Each goes a few times, in case it is lost."""
        signals: list[Signal] = []
        for link in self._links.values():
            if link.signal and now >= link.signals_at and len(signals) < MOST_SIGNALS:
                signals.append(link.signal)
                link.signals_at, link.tries = now + _SIGNAL_AGAIN_MS, link.tries + 1
                link.signal = link.signal if link.tries < _SIGNAL_TRIES else None
        return signals
