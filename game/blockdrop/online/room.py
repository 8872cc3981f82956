"""One device's part in a room. Give it the time and what it hears, and `flush` has it speak."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from blockdrop.online import VERSION, hosting, packets
from blockdrop.online.following import LEAD_IN_MS, Following
from blockdrop.online.game import OnlineGame
from blockdrop.online.links import Links, Wire
from blockdrop.online.packets import Card, Offence, OtherRelease, Packet
from blockdrop.online.peers import ECHO_KEY, Peer
from blockdrop.online.state import GRACE_MS, MOST_REMEMBERED, Member, Options, RoomState
from blockdrop.play.falling import NEVER
from blockdrop.play.handicaps import Handicap

Phase = Literal["knocking", "in", "ended"]
Ending = Literal["locked", "full", "removed", "newer", "older", "other_rules", "moved", "left"]
Status = Literal["ready", "not_ready", "watching", "playing", "away"]

REACTION_MS = 4000  # for which one shows

_REVIEW_MS = 100  # between looks at who is there
_LONGEST_STEP_MS = 1000  # after a longer one, this device was asleep, and nobody's silence is their fault
_DOUBT_MS = GRACE_MS // 2  # of a host's silence, after which another's claim to have taken over is believed
_MOST_PEERS = 2 * MOST_REMEMBERED
_HANDING_OVER_MS, _FAREWELL_MS = 3000, 1200  # the most that leaving waits for the logs, and then says goodbye

RELAY_GAP_MS = 520  # a little over half a second, so that jitter never puts three events in one second
_RELAY_IDLE_MS, _RELAY_UNUSED_MS = 1500, 10_000
_DUEL_GAP_MS, _CROWD_GAP_MS = 15, 100  # a crowd's wells are drawn ten times a second
_DIRECT_IDLE_MS = 250
_IN_FULL_MS = 1000  # between direct packets that have every field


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


class _Path:
    """When the last packet went this way, and what it told."""

    def __init__(self) -> None:
        self.sent_at = self.in_full_at = self.caught_up_at = -NEVER
        self.told: object = None
        self.changes = 0


class Room:
    def __init__(
        self,
        me: str,
        card: Card,
        wire: Wire,
        now: int,
        draw_seed: Callable[[], int],
        unix_seconds: Callable[[], float],
    ) -> None:
        """It knocks until a host lets it in, unless `create` or `resume` is called."""
        self.me, self.now, self._born, self._wire = me, now, now, wire
        self._draw_seed, self._unix_seconds = draw_seed, unix_seconds
        self.state: RoomState | None = None
        self.following: Following | None = None
        self.ending: Ending | None = None
        self.is_online = True  # whether any relay is up; its owner sets this
        self.links = Links(me, wire)
        self._self = Peer(me, now)
        self._self.show(card, now)
        self._peers = {me: self._self}
        self._direct, self._relay = _Path(), _Path()
        self._reviewed_at = self._heard_at = self._knocks_since = now
        self._unsure_until = -NEVER  # of being the host still
        self._must_answer = False
        self._leaves_at = self._ends_at = NEVER

    def create(self, options: Options) -> None:
        self._take(RoomState(1, 1, self.me, (Member(self.me, self.card.name),), options), 0)

    def resume(self, state: RoomState, following: Following | None) -> None:
        """After a reload, which may have taken long enough for another to take over."""
        self.following, self._unsure_until = following, self.now + GRACE_MS
        self._take(state, None)

    # How it stands

    @property
    def card(self) -> Card:
        return self._self.card

    @property
    def game(self) -> OnlineGame | None:
        return self.following.game if self.following else None

    @property
    def phase(self) -> Phase:
        """One who was away for longer than the grace knocks again."""
        member = self.state and self.state.member(self.me)
        return "ended" if self.ending else "in" if member and member.presence == "in" else "knocking"

    @property
    def knocked_ms(self) -> int:
        return self.now - self._knocks_since if self.phase == "knocking" else 0

    @property
    def is_host(self) -> bool:
        return self.state is not None and self.state.host == self.me

    @property
    def is_match_on(self) -> bool:
        return self.state is not None and self.state.is_match_on

    @property
    def is_ready(self) -> bool:
        return self.state is not None and self.card.ready_for == self.state.next_match

    @property
    def can_start(self) -> bool:
        return self.state is not None and self.is_host and hosting.can_start(self.state, self._peers)

    @property
    def is_in_touch(self) -> bool:
        """If not, nobody's silence counts against them."""
        return self.is_online or any(self.links.is_working(peer.id, self.now) for peer in self._others())

    def is_away(self, id: str) -> bool:
        return id != self.me and not (id in self._peers and self._peers[id].is_heard(self.now))

    def roster(self) -> list[Row]:
        return [self._row(self.state, each) for each in self.state.present] if self.state else []

    def _row(self, state: RoomState, member: Member) -> Row:
        peer = self._peers[member.id]
        return Row(
            member.id,
            peer.card.name if peer.has_card else member.name,
            member.id == self.me,
            member.id == state.host,
            self._status_of(state, peer),
            None if peer.round_trip_ms is None else peer.round_trip_ms // 2,
            self.links.is_working(member.id, self.now),
            member.wins,
            member.handicap,
            peer.card.reaction if self.now - peer.reacted_at < REACTION_MS else None,
        )

    def _status_of(self, state: RoomState, peer: Peer) -> Status:
        entrants = state.match.entrants if state.match and state.is_match_on else ()
        if self.is_away(peer.id):
            return "away"
        if peer.card.ready_for == state.next_match and not peer.card.is_watching:
            return "ready"
        if any(each.player == each.author == peer.id for each in entrants):
            return "playing"
        return "watching" if peer.card.is_watching else "not_ready"

    # What its player does

    def set_card(self, card: Card) -> None:
        self._self.show(card, self.now)

    def set_name(self, name: str) -> None:
        self.set_card(self.card._replace(name=name))

    def set_ready(self, is_ready: bool) -> None:
        ready_for = self.state.next_match if self.state and is_ready else 0
        is_watching = self.card.is_watching and not is_ready
        self.set_card(self.card._replace(ready_for=ready_for, is_watching=is_watching))

    def set_watching(self, is_watching: bool) -> None:
        self.set_card(self.card._replace(is_watching=is_watching, ready_for=0))

    def react(self, reaction: int) -> None:
        self.set_card(self.card._replace(reactions=self.card.reactions + 1, reaction=reaction))

    def leave(self) -> None:
        """It forfeits, and then stays for a moment, until the others have its logs and its goodbye."""
        if self.following and (seat := self.following.own_seat) is not None:
            self.following.game.leave(seat)
        self._leaves_at = min(self._leaves_at, self.now + _HANDING_OVER_MS)

    def leave_at_once(self) -> None:
        """With one goodbye, which may be lost."""
        self.leave()
        self.set_card(self.card._replace(is_leaving=True))
        self._direct, self._relay = _Path(), _Path()
        self.flush()
        self.ending = self.ending or "left"

    # What only the host can do. From anyone else, these do nothing.

    def set_options(self, options: Options) -> None:
        self._decide(lambda state: state._replace(options=options))

    def set_locked(self, is_locked: bool) -> None:
        self._decide(lambda state: state._replace(is_locked=is_locked))

    def set_handicap(self, id: str, handicap: Handicap) -> None:
        if member := self.state and self.state.member(id):
            self._decide(lambda state: state.with_member(member._replace(handicap=handicap)))

    def remove(self, id: str) -> None:
        if (member := self.state and self.state.member(id)) and id != self.me:
            self._decide(lambda state: state.with_member(member._replace(presence="removed")))

    def start(self) -> None:
        if self.can_start:
            self._decide(lambda state: hosting.with_new_match(state, self._peers, self._draw_seed()))

    def _decide(self, change: Callable[[RoomState], RoomState]) -> None:
        state = self.state
        if state and self.is_host and not self.card.is_leaving and (changed := change(state)) != state:
            self._take(changed._replace(version=state.version + 1), -LEAD_IN_MS)

    # Time

    def advance(self, now: int) -> None:
        self.now = max(self.now, now)
        if self.following and self._leaves_at == NEVER and not self.ending:
            self.following.game.play_until(self.now - self.following.starts_at)
        if self.now >= self._reviewed_at + _REVIEW_MS and not self.ending:
            self._review()

    def _review(self) -> None:
        ms, self._reviewed_at = min(self.now - self._reviewed_at, _LONGEST_STEP_MS), self.now
        others = self._others()
        if self.is_in_touch:
            for peer in others:
                peer.silent_ms += ms
                peer.holding_up_ms = (
                    peer.holding_up_ms + ms if self.is_host and self._is_held_up_by(peer) else 0
                )
        for author in self.following.authors_of_illegal_logs() if self.following else ():
            self._peers[author].has_offended = True
        may_link = self.phase == "in" and not self.card.is_relay_only
        linked = [
            each for each in others if each.has_card and not (each.card.is_relay_only or each.has_offended)
        ]
        self.links.keep_up(linked if may_link else [], self.now)
        if self._leaves_at < NEVER:
            self._go_on_leaving(others)
        elif self.state and self.phase == "in":
            self._govern(self.state)

    def _others(self) -> list[Peer]:
        return (
            [self._peers[each.id] for each in self.state.present if each.id != self.me] if self.state else []
        )

    def _knockers(self) -> list[Peer]:
        """Those who are not in the room, but have lately asked to be."""
        inside = {self.me, *[peer.id for peer in self._others()]}
        outside = [peer for peer in self._peers.values() if peer.id not in inside]
        return [
            each for each in outside if each.has_card and each.is_heard(self.now) and not each.card.is_leaving
        ]

    def _is_held_up_by(self, peer: Peer) -> bool:
        is_behind = peer.edition != self._self.edition
        return is_behind or (self.following is not None and self.following.is_held_up_by(peer.id))

    def _govern(self, state: RoomState) -> None:
        peers = self._peers
        if not self.is_host and peers[state.host].is_absent and hosting.successor(state, peers) == self.me:
            self._unsure_until = self.now + GRACE_MS
            self._take(hosting.taken_over(state, self.me), None)
        if not self.is_host:
            return
        if following := self.following:
            self._self.match, self._self.marks = following.match.number, following.game.marks
            contest = following.game.contest
            if contest.is_over and state.is_match_on:
                self._decide(
                    lambda state: hosting.with_result(state, following.match, contest.standings.winner)
                )
        self._decide(lambda state: hosting.with_heirs(state, peers))
        self._decide(lambda state: hosting.with_departures(state, peers))
        for peer in self._knockers():
            if not peer.has_offended:
                self._admit(peer)
        if self.state and hosting.is_everyone_ready(self.state, peers):
            self.start()

    def _admit(self, peer: Peer) -> None:
        peer.holding_up_ms = 0
        self._decide(lambda state: hosting.with_arrival(state, peer))

    def _go_on_leaving(self, others: Sequence[Peer]) -> None:
        heard = [peer for peer in others if peer.is_heard(self.now)]
        is_delivered = self.following is None or self.following.is_delivered_to(heard)
        if not self.card.is_leaving and (is_delivered or self.now >= self._leaves_at):
            self.set_card(self.card._replace(is_leaving=True))
            self._ends_at = self.now + _FAREWELL_MS
        if self.now >= self._ends_at or not others:
            self.ending = "left"

    # What it hears

    def hear(self, sender: str, text: str, now: int, *, is_direct: bool) -> None:
        """The wire has proved who sent it. A log that it brings is played at the next `advance`."""
        if self.ending:
            return
        self.now = max(self.now, now)
        peer = self._peers.get(sender) or self._meet(sender)
        try:
            if is_direct:
                peer.charge_for(text, self.now)
            packet = packets.read(text)
            if peer is self._self:
                self.ending = "moved" if packet.born > self._born else None
            elif packet.born >= peer.born:
                if not is_direct and packet.at > peer.at:  # anyone on a relay can send an old event again
                    peer.charge_for(text, self.now)
                self._believe(peer, packet, is_direct)
        except OtherRelease as other:
            self._meet_another_release(peer, other)
        except Offence:
            self.blame(sender)

    def blame(self, sender: str) -> None:
        """The host removes them. If they are the host, another takes over."""
        if sender != self.me:
            (self._peers.get(sender) or self._meet(sender)).has_offended = True

    def _meet(self, id: str) -> Peer:
        if len(self._peers) >= _MOST_PEERS:
            members = {self.me, *[each.id for each in (self.state.members if self.state else ())]}
            strangers = [peer for peer in self._peers.values() if peer.id not in members]
            del self._peers[min(strangers, key=lambda peer: peer.heard_at).id]
        return self._peers.setdefault(id, Peer(id, self.now))

    def _meet_another_release(self, peer: Peer, other: OtherRelease) -> None:
        if self.state is None and other.is_host:
            self.ending = (
                "other_rules" if other.version == VERSION else "newer" if other.version > VERSION else "older"
            )
        elif self.state and self.state.member(peer.id):
            self.blame(peer.id)
        else:
            self._must_answer = self.is_host

    def _believe(self, peer: Peer, packet: Packet, is_direct: bool) -> None:
        now, state = self.now, self.state
        if now - self._heard_at > _DOUBT_MS and state and len(state.members) > 1:
            self._unsure_until = now + GRACE_MS
        self._heard_at = now
        peer.note(packet, self.me, now)
        if is_direct:
            self.links.heard_from(peer.id, now)
        if packet.state and self._may_follow(peer, packet.state):
            self._take(packet.state, packet.match_time + (peer.round_trip_ms or 0) // 2)
        if (
            self.me in packet.refusals
            and (state is None or peer.id == state.host)
            and self.phase == "knocking"
        ):
            self.ending = packet.refusals[self.me]
        if self.following and packet.match == self.following.match.number:
            self.following.hear(peer.id, packet.excerpts, is_direct=is_direct)
        for signal in packet.signals:
            if signal.to == self.me:
                self.links.hear(peer.id, signal, now)

    def _may_follow(self, claimant: Peer, claim: RoomState) -> bool:
        """A member can't take the room from a host who is still there."""
        state = self.state
        if claim.host != claimant.id or claimant.has_offended:
            return False
        if state is None:
            return claim.member(self.me) is not None
        if claim.edition <= state.edition or claimant.id == state.host:
            return claim.edition > state.edition
        member = state.member(claimant.id)
        if claim.term == state.term or (member and member.presence == "removed"):
            return False
        if not self.is_host:
            host = self._peers[state.host]
            return host.is_absent or self.now - host.heard_at > _DOUBT_MS or host.edition[0] == claim.term
        witnesses = [peer for peer in self._others() if peer is not claimant and peer.is_heard(self.now)]
        have_followed = bool(witnesses) and all(peer.edition[0] == claim.term for peer in witnesses)
        return have_followed or self.now < self._unsure_until

    def _take(self, state: RoomState, match_time: int | None) -> None:
        """`match_time` is the clock of its match, in case that is new here."""
        was_in, before, match = self.phase == "in", self.state, state.match
        self.state, self._self.edition = state, state.edition
        for member in state.present:
            peer = self._peers.get(member.id) or self._meet(member.id)
            if not (before and any(each.id == member.id for each in before.present)):
                peer.silent_ms = 0
        if was_in and self.phase != "in":
            self._knocks_since = self.now
        if (own := state.member(self.me)) and own.presence == "removed":
            self.ending = "removed"
        if not (match and self.following and self.following.is_of(match)):
            self.following = None
            if match and not match.is_over and match_time is not None:
                game = OnlineGame(match.setup_for(self.me), int(self._unix_seconds()))
                self.following = Following(match, self.me, self.now - match_time, game)
        if match and self.following:
            self.following.update(state, match, self.now)

    # What it says

    def flush(self) -> None:
        if self.ending:
            return
        game = self.game
        gap_ms = _CROWD_GAP_MS if game and len(game.logs) > 2 else _DUEL_GAP_MS
        if self.now >= self._direct.sent_at + gap_ms:
            self._send_direct()
        if self.now >= self._relay.sent_at + RELAY_GAP_MS and self.is_online:
            self._publish()

    def _send_direct(self) -> None:
        path, now, told = self._direct, self.now, (self.card, self.state)
        changes = self.game.changes if self.game else 0
        if told == path.told and changes == path.changes and now < path.sent_at + _DIRECT_IDLE_MS:
            return
        audience = [peer for peer in self._others() if self.links.is_open(peer.id)]
        is_slow_turn = now >= path.caught_up_at + _DIRECT_IDLE_MS
        is_in_full = told != path.told or now >= path.in_full_at + _IN_FULL_MS
        is_in_full |= is_slow_turn and self._is_state_wanted(audience)
        path.sent_at, path.told, path.changes = now, told, changes
        path.in_full_at = now if is_in_full else path.in_full_at
        path.caught_up_at = now if is_slow_turn else path.caught_up_at
        if audience:
            packet = self._packet(audience, may_catch_up=is_slow_turn)
            packet = self._in_full(packet, audience) if is_in_full else packet
            self._wire.room_send([peer.id for peer in audience], packets.write(packet, is_host=self.is_host))

    def _publish(self) -> None:
        """The relays are other people's, so they get only what no direct link can carry."""
        path, now, game = self._relay, self.now, self.game
        audience = [peer for peer in self._others() if not self.links.is_working(peer.id, now)]
        audience += self._knockers() if self.is_host else []
        told = (self.card, self.state, game.changes if game else 0, game.marks if game else None)
        has_news = told != path.told or self._is_state_wanted(audience)
        is_used = bool(audience) or self.phase == "knocking"
        is_due = now >= path.sent_at + (_RELAY_IDLE_MS if is_used else _RELAY_UNUSED_MS)
        if not (is_due or (audience and has_news) or self._must_answer or self.links.has_signals(now)):
            return
        path.sent_at, path.told, self._must_answer = now, told, False
        packet = self._in_full(self._packet(audience, may_catch_up=True), audience)
        packet = packet._replace(signals=self.links.take_signals(now))
        self._wire.room_publish(packets.write(packet, is_host=self.is_host))

    def _is_state_wanted(self, audience: Sequence[Peer]) -> bool:
        edition = self._self.edition
        return self.is_host and any(peer.edition != edition and peer.is_heard(self.now) for peer in audience)

    def _packet(self, audience: Sequence[Peer], *, may_catch_up: bool) -> Packet:
        following, edition = self.following, self._self.edition
        if following is None:
            return Packet(self.now, self._born, edition)
        heard = [peer for peer in audience if peer.is_heard(self.now)]
        excerpts = following.excerpts_for(heard, may_catch_up=may_catch_up)
        return Packet(self.now, self._born, edition, following.match.number, following.game.marks, excerpts)

    def _in_full(self, packet: Packet, audience: Sequence[Peer]) -> Packet:
        now, state = self.now, self.state
        heard = [peer for peer in audience if peer.has_card and peer.is_heard(now)][:MOST_REMEMBERED]
        packet = packet._replace(
            card=self.card, echoes={peer.id[:ECHO_KEY]: peer.echo(now) for peer in heard}
        )
        if not (state and self._is_state_wanted(audience)):
            return packet
        knockers = self._knockers()[:MOST_REMEMBERED]
        return packet._replace(
            state=state,
            match_time=now - self.following.starts_at if self.following else 0,
            refusals={peer.id: why for peer in knockers if (why := hosting.refusal_of(state, peer.id))},
        )
