"""What a device says, by which path, and how often."""

from collections.abc import Sequence
from random import Random

from blockdrop.online import excerpts, hosting
from blockdrop.online.following import Following
from blockdrop.online.links import Links, Wire
from blockdrop.online.members import Members
from blockdrop.online.packets import Packet, write
from blockdrop.online.peers import ECHO_KEY, Peer, cost_ms
from blockdrop.online.state import MOST_REMEMBERED
from blockdrop.play.falling import NEVER

RELAY_GAP_MS = 520  # a little over half a second, so that jitter never puts three events in one second
_RELAY_IDLE_MS, _RELAY_UNUSED_MS = 1500, 10_000
_LOOK_AGAIN_MS = 50  # at whether anyone needs the relays, which is too much to ask at every key
_DIRECT_GAP_MS = 15
_CROWD_GAP_MS = 100  # for what is not a press, since every packet costs each rival a signature to verify
_DIRECT_IDLE_MS = 250
_IN_FULL_MS = 1000  # between direct packets that have every field


class _Path:
    """When the last packet went this way, and what it told."""

    def __init__(self) -> None:
        self.sent_at = self.in_full_at = self.caught_up_at = -NEVER
        self.told: object = None
        self.changes = self.presses = self.unused_until = 0
        self.cost_ms = 0  # the next waits for longer than this, so that nobody can provoke a flood


class Sender:
    def __init__(self, members: Members, links: Links, wire: Wire) -> None:
        self._members, self._links, self._wire = members, links, wire
        self._chance = Random(members.own.id)
        self.must_answer = False  # a knock that it can't read
        self.hurry()

    def hurry(self) -> None:
        """The next packets go at once."""
        self._direct, self._relay = _Path(), _Path()

    def flush(self, following: Following | None, now: int) -> None:
        game = following.game if following else None
        can_wait = game is not None and len(game.logs) > 2 and game.presses == self._direct.presses
        gap_ms = _CROWD_GAP_MS if can_wait else _DIRECT_GAP_MS
        if now >= self._direct.sent_at + max(gap_ms, self._direct.cost_ms * 3 // 2):
            self._send_direct(following, now)
        if now >= self._relay.sent_at + RELAY_GAP_MS and now >= self._relay.unused_until:
            self._publish(following, now)

    def _send_direct(self, following: Following | None, now: int) -> None:
        path, members = self._direct, self._members
        told, changes = (members.own.card, members.state), following.game.changes if following else 0
        if told == path.told and changes == path.changes and now < path.sent_at + _DIRECT_IDLE_MS:
            return
        audience = [peer for peer in members.others if self._links.is_open(peer.id)]
        is_slow_turn = now >= path.caught_up_at + _DIRECT_IDLE_MS
        is_in_full = told != path.told or now >= path.in_full_at + _IN_FULL_MS
        is_in_full |= is_slow_turn and self._is_state_wanted(audience, now)
        path.sent_at, path.told, path.changes = now, told, changes
        path.presses = following.game.presses if following else 0
        path.in_full_at = now if is_in_full else path.in_full_at
        path.caught_up_at = now if is_slow_turn else path.caught_up_at
        if audience:
            packet = self._packet(following, audience, now, may_catch_up=is_slow_turn)
            packet = self._in_full(packet, following, audience) if is_in_full else packet
            text = write(packet, is_host=members.is_host)
            path.cost_ms = cost_ms(text)
            self._wire.room_send([peer.id for peer in audience], text)

    def _publish(self, following: Following | None, now: int) -> None:
        """The relays are other people's, so they get only what no direct link can carry."""
        path, members, links, card = self._relay, self._members, self._links, self._members.own.card
        audience = [peer for peer in members.others if not links.is_working(peer.id, now)]
        # Without a relay at both ends, the members who have direct links pass it on.
        is_cut_off = any(
            not (card.has_relay and each.card.has_relay and each.is_heard(now)) for each in audience
        )
        via = [peer.id for peer in members.others if is_cut_off and peer not in audience]
        audience += members.knockers(now) if members.is_host else []
        is_used = bool(audience) or not members.is_in
        path.unused_until = 0 if is_used else now + _LOOK_AGAIN_MS
        is_due = now >= path.sent_at + (_RELAY_IDLE_MS if is_used else _RELAY_UNUSED_MS)
        told = (card, members.state, following and (following.game.changes, following.game.marks))
        has_news = bool(audience) and (told != path.told or self._is_state_wanted(audience, now))
        if (card.has_relay or via) and (is_due or has_news or self.must_answer or links.has_signals(now)):
            path.sent_at, path.told, self.must_answer = now, told, False
            packet = self._in_full(
                self._packet(following, audience, now, may_catch_up=True), following, audience
            )
            packet = packet._replace(signals=links.take_signals(now))
            self._wire.room_publish(write(packet, is_host=members.is_host), via)

    def _is_state_wanted(self, audience: Sequence[Peer], now: int) -> bool:
        edition = self._members.own.edition
        return self._members.is_host and any(
            each.edition != edition and each.is_heard(now) for each in audience
        )

    def _packet(
        self, following: Following | None, audience: Sequence[Peer], now: int, *, may_catch_up: bool
    ) -> Packet:
        own = self._members.own
        if following is None:
            return Packet(now, own.born, own.edition)
        heard = [peer for peer in audience if peer.is_heard(now)]
        parts = excerpts.latest(following, heard)
        if may_catch_up and (state := self._members.state):
            parts += excerpts.backlog(following, heard, self._chance, state.host)
        return Packet(
            *(now, own.born, own.edition, following.key, following.marks),
            excerpts=[excerpt for excerpt, _checkpoint in parts],
            checkpoints=[*dict.fromkeys([checkpoint for _excerpt, checkpoint in parts if checkpoint])],
        )

    def _in_full(self, packet: Packet, following: Following | None, audience: Sequence[Peer]) -> Packet:
        members, now, state = self._members, packet.at, self._members.state
        heard = [peer for peer in audience if peer.has_card and peer.is_heard(now)][:MOST_REMEMBERED]
        echoes = {peer.id[:ECHO_KEY]: peer.echo(now) for peer in heard}
        sample = excerpts.sample(following, heard, self._chance) if following else []
        packet = packet._replace(
            card=members.own.card, echoes=echoes, checkpoints=[*packet.checkpoints, *sample]
        )
        if not (state and self._is_state_wanted(audience, now)):
            return packet
        refusals = {
            each.id: why for each in members.knockers(now) if (why := hosting.refusal_of(state, each.id))
        }
        match_time = now - following.starts_at if following else 0
        return packet._replace(state=state, match_time=match_time, refusals=refusals)
