"""Who is in the room, as one device knows it: the host's word, and what each has said of themselves."""

from typing import Literal, NamedTuple

from blockdrop.online.packets import Card
from blockdrop.online.peers import Peer
from blockdrop.online.state import GRACE_MS, MOST_REMEMBERED, Member, RoomState
from blockdrop.play.falling import NEVER
from blockdrop.play.handicaps import Handicap

Status = Literal["ready", "not_ready", "watching", "playing", "away"]
Verdict = Literal["follow", "ignore", "overrule"]  # on a state that comes from another

REACTION_MS = 4000  # for which one shows
_DOUBT_MS = GRACE_MS // 2  # of a host's silence, after which another's claim to have taken over is believed
_LARGEST_STEP = 10**6  # in any count of the state, so that a successor has room to count on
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
        self.heard_at = now  # anyone at all
        self._unsure_until = self._may_have_a_rival_until = -NEVER  # as the host
        self._deposed = ""  # the host that this device took over from

    def take(self, state: RoomState, now: int) -> None:
        before, me = self.others, self.own.id
        self.state, self.own.edition = state, state.edition
        self.others = [self.peer(each.id, now) for each in state.present if each.id != me]
        self.is_in, self.is_host = len(self.others) < len(state.present), state.host == me
        for peer in self.others:
            if peer not in before:
                peer.silent_ms = peer.absent_ms = peer.holding_up_ms = peer.behind_ms = 0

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

    def heard_someone(self, now: int) -> bool:
        """Returns whether this ends a silence so long that the room may have gone on without this device."""
        was_deaf = now - self.heard_at > _DOUBT_MS and self.state is not None and len(self.state.members) > 1
        self.heard_at, self._unsure_until = now, now + GRACE_MS if was_deaf else self._unsure_until
        return was_deaf

    def took_over(self, deposed: str, now: int) -> None:
        self._deposed, self._may_have_a_rival_until = deposed, now + _DOUBT_MS

    def verdict_on(self, claimant: Peer, claim: RoomState, now: int) -> Verdict:
        """A member can't take the room from a host who is still there, nor a stranger a locked one."""
        state = self.state
        is_plausible = claim.largest_count <= _LARGEST_STEP + (state.largest_count if state else 0)
        if claim.host != claimant.id or claimant.has_offended or not is_plausible:
            return "ignore"
        if state is None:
            return "follow" if claim.member(self.own.id) else "ignore"
        if claim.edition <= state.edition or claimant.id == state.host:
            return "follow" if claim.edition > state.edition else "ignore"
        member = state.member(claimant.id)
        if claim.term == state.term or (member.presence == "removed" if member else state.is_locked):
            return "ignore"
        if not self.is_host:
            host = self.peers[state.host]
            has_lost_it = host.is_absent or now - host.heard_at > _DOUBT_MS
            return "follow" if has_lost_it or host.edition[0] == claim.term else "ignore"
        return self._as_host(claimant, member, claim, now)

    def _as_host(self, claimant: Peer, member: Member | None, claim: RoomState, now: int) -> Verdict:
        """A room that was split has two hosts. The earlier keeps it, if anyone has stayed with that one."""
        witnesses = [peer for peer in self.others if peer is not claimant and peer.is_heard(now)]
        have_followed = all(peer.edition[0] == claim.term for peer in witnesses)
        if have_followed and (witnesses or now < self._unsure_until):
            return "follow"
        if member and (claimant.id == self._deposed or now < self._may_have_a_rival_until):
            return "follow"
        return "overrule" if member and member.presence == "gone" else "ignore"

    # For the screen

    def is_away(self, id: str, now: int) -> bool:
        return id != self.own.id and not (id in self.peers and self.peers[id].is_heard(now))

    def row(self, state: RoomState, member: Member, now: int, *, is_playing: bool, is_direct: bool) -> Row:
        peer = self.peers[member.id]
        return Row(
            member.id,
            peer.card.name if peer.has_card else member.name,
            peer is self.own,
            member.id == state.host,
            "away"
            if self.is_away(member.id, now) and not peer.card.is_watching
            else _status_of(peer, state, is_playing),
            None if peer.round_trip_ms is None else peer.round_trip_ms // 2,
            is_direct,
            member.wins,
            member.handicap,
            peer.card.reaction if now - peer.reacted_at < REACTION_MS else None,
        )


def _status_of(peer: Peer, state: RoomState, is_playing: bool) -> Status:
    if peer.card.ready_for and peer.card.ready_for == state.terms_for(peer.id):
        return "ready"
    return "playing" if is_playing else "watching" if peer.card.is_watching else "not_ready"
