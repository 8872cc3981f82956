"""What one device knows of another, from its packets."""

from collections.abc import Sequence

from blockdrop.online.packets import LARGEST, Card, Offence, Packet
from blockdrop.online.state import GRACE_MS, Mark
from blockdrop.play.falling import NEVER

AWAY_MS = 4000  # of silence, after which a member is shown as away
ECHO_KEY = 8  # the characters of an id that name it in a packet's echoes

_MOST_PACKETS, _MOST_CHARACTERS = 100, 100_000  # in a second, on average
_BURST_MS = 3000  # so many seconds' worth may come at once
_THAW_MS = 5000  # after a silence, what a frozen page or path has saved up may come for so long
_LONGEST_ROUND_TRIP_MS = 5000  # a longer one has waited somewhere


def cost_ms(text: str) -> int:
    """The time that it takes a member to earn a packet."""
    return max(1000 // _MOST_PACKETS, 1000 * len(text) // _MOST_CHARACTERS)


class Allowance:
    """What a member may send by one path."""

    def __init__(self, now: int) -> None:
        self._spent_at = self._thaws_until = now
        self._earned_at = -NEVER  # all that it has sent

    def spend(self, text: str, now: int) -> None:
        """Raises an Offence once it floods."""
        if now - self._spent_at > _BURST_MS // 2:
            self._thaws_until = now + _THAW_MS
        earliest = now - (GRACE_MS if now < self._thaws_until else _BURST_MS)
        self._spent_at, self._earned_at = now, min(max(self._earned_at, earliest), now) + cost_ms(text)
        if self._earned_at > now:
            raise Offence("a flood")


class Peer:
    def __init__(self, id: str, now: int) -> None:
        self.id = id
        self.card = Card()
        self.has_card = False
        self.born = self.at = self._card_at = -1  # on its own clock
        self.heard_at = now
        # These count only while this device could have heard it.
        self.silent_ms = self.absent_ms = 0
        self.holding_up_ms = self.behind_ms = (
            0  # the host's wait for its log, and for it to hear a newer state
        )
        self.edition = (0, 0)
        self.match = 0
        self.marks: Sequence[Mark] = ()
        self.round_trip_ms: int | None = None
        self.reacted_at = self.refused_at = -NEVER
        self.has_offended = False
        self.direct_allowance, self.relay_allowance = Allowance(now), Allowance(now)

    @property
    def is_absent(self) -> bool:
        return self.card.is_leaving or self.has_offended or self.silent_ms > GRACE_MS

    def is_heard(self, now: int) -> bool:
        return now - self.heard_at < AWAY_MS

    def mark_of(self, match: int, seat: int) -> Mark | None:
        """None if it doesn't follow that match."""
        return self.marks[seat] if self.match == match and seat < len(self.marks) else None

    def note(self, packet: Packet, me: str, now: int) -> None:
        """Only what is newer than its last packet counts."""
        if packet.born > self.born:
            self.born, self.at, self._card_at = packet.born, -1, -1
        if packet.at > self.at:
            self.heard_at, self.silent_ms = now, 0
        if packet.at >= self.at:
            self.behind_ms = 0 if packet.edition > self.edition else self.behind_ms
            self.at, self.edition, self.match, self.marks = (
                packet.at,
                packet.edition,
                packet.match,
                packet.marks,
            )
            if (echo := packet.echoes.get(me[:ECHO_KEY])) is not None:
                self._time_the_trip(now - echo)
        if packet.card and packet.at >= self._card_at:
            self._card_at = packet.at
            self.show(packet.card, now)

    def show(self, card: Card, now: int) -> None:
        if self.has_card and card.reactions > self.card.reactions:
            self.reacted_at = now
        self.card, self.has_card = card, True

    def echo(self, now: int) -> int:
        """By its clock, the time now, less its last packet's way here."""
        return min(self.at + now - self.heard_at, LARGEST)

    def _time_the_trip(self, ms: int) -> None:
        if 0 <= ms <= _LONGEST_ROUND_TRIP_MS:
            self.round_trip_ms = ms if self.round_trip_ms is None else (self.round_trip_ms + ms) // 2
