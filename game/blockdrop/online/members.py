"""Who is in the room, as one device knows it: the host's word, and what each has said of themselves."""

from typing import Literal, NamedTuple

from blockdrop.online.packets import Card
from blockdrop.online.peers import Peer
from blockdrop.online.state import GRACE_MS, MOST_REMEMBERED, Member, RoomState
from blockdrop.play.falling import NEVER
from blockdrop.play.handicaps import Handicap

Status = Literal["ready", "not_ready", "watching", "playing", "away"]

REACTION_MS = 4000  # for which one shows
_DOUBT_MS = GRACE_MS // 2  # of a host's silence, after which another's claim to have taken over is believed
_MOST_PEERS = 2 * MOST_REMEMBERED


class Row(NamedTuple):
    """A member, as the room's screen lists them."""

    id: str
    name: str
    is_you: bool
    is_host: bool
    status: Status
    delay_ms: int | None  # one way, from this device
    is_direct: bool
    wins: int
    handicap: Handicap
    reaction: int | None


class Members:
    def __init__(self, me: str, card: Card, now: int) -> None:
        self.own = Peer(me, now)
        self.own.born = now
        self.own.show(card, now)
        self.peers = {me: self.own}  # of everyone who has been heard of, in the room or not
        self.state: RoomState | None = None
        self.others: list[Peer] = []  # who are in it
        self.is_in = self.is_host = False
        self._heard_at = now  # anyone at all
        self._unsure_until = -NEVER  # of being the host still

    def take(self, state: RoomState, now: int) -> None:
        before, me = self.others, self.own.id
        self.state, self.own.edition = state, state.edition
        self.others = [self.peer(each.id, now) for each in state.present if each.id != me]
        self.is_in, self.is_host = len(self.others) < len(state.present), state.host == me
        for peer in self.others:
            if peer not in before:
                peer.silent_ms = peer.holding_up_ms = 0

    def peer(self, id: str, now: int) -> Peer:
        if id not in self.peers:
            if len(self.peers) >= _MOST_PEERS:
                known = {self.own.id, *[each.id for each in (self.state.members if self.state else ())]}
                strangers = [peer for peer in self.peers.values() if peer.id not in known]
                del self.peers[min(strangers, key=lambda peer: peer.heard_at).id]
            self.peers[id] = Peer(id, now)
        return self.peers[id]

    def knockers(self, now: int) -> list[Peer]:
        """Those who are not in the room, but have lately asked to be."""
        outside = [peer for peer in self.peers.values() if peer is not self.own and peer not in self.others]
        asking = [
            each for each in outside if each.has_card and each.is_heard(now) and not each.card.is_leaving
        ]
        return asking[:MOST_REMEMBERED]

    # Who the host is

    def heard_someone(self, now: int) -> None:
        if now - self._heard_at > _DOUBT_MS and self.state and len(self.state.members) > 1:
            self.doubt_being_host(now)
        self._heard_at = now

    def doubt_being_host(self, now: int) -> None:
        """For a while. It has been away, or has just taken over, as another may have too."""
        self._unsure_until = now + GRACE_MS

    def may_follow(self, claimant: Peer, claim: RoomState, now: int) -> bool:
        """A member can't take the room from a host who is still there."""
        state = self.state
        if claim.host != claimant.id or claimant.has_offended:
            return False
        if state is None:
            return claim.member(self.own.id) is not None
        if claim.edition <= state.edition or claimant.id == state.host:
            return claim.edition > state.edition
        member = state.member(claimant.id)
        if claim.term == state.term or (member and member.presence == "removed"):
            return False
        if not self.is_host:
            host = self.peers[state.host]
            return host.is_absent or now - host.heard_at > _DOUBT_MS or host.edition[0] == claim.term
        witnesses = [peer for peer in self.others if peer is not claimant and peer.is_heard(now)]
        have_followed = bool(witnesses) and all(peer.edition[0] == claim.term for peer in witnesses)
        return have_followed or now < self._unsure_until

    # For the screen

    def is_away(self, id: str, now: int) -> bool:
        return id != self.own.id and not (id in self.peers and self.peers[id].is_heard(now))

    def row(self, state: RoomState, member: Member, is_direct: bool, now: int) -> Row:
        peer = self.peers[member.id]
        return Row(
            member.id,
            peer.card.name if peer.has_card else member.name,
            peer is self.own,
            member.id == state.host,
            "away" if self.is_away(member.id, now) else _status_of(peer, state),
            None if peer.round_trip_ms is None else peer.round_trip_ms // 2,
            is_direct,
            member.wins,
            member.handicap,
            peer.card.reaction if now - peer.reacted_at < REACTION_MS else None,
        )


def _status_of(peer: Peer, state: RoomState) -> Status:
    entrants = state.match.entrants if state.match and state.is_match_on else ()
    if peer.card.ready_for == state.next_match and not peer.card.is_watching:
        return "ready"
    if any(each.player == each.author == peer.id for each in entrants):
        return "playing"
    return "watching" if peer.card.is_watching else "not_ready"
