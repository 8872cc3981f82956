"""One device's part in a room. Give it the time and what it hears, and `flush` has it speak."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from blockdrop.online import VERSION, excerpts, hosting, packets
from blockdrop.online.following import LEAD_IN_MS, Following
from blockdrop.online.game import OnlineGame
from blockdrop.online.links import Links, Wire
from blockdrop.online.members import Members, Row
from blockdrop.online.packets import Card, Offence, OtherRelease, Packet
from blockdrop.online.peers import ECHO_KEY, Peer
from blockdrop.online.sending import Sender
from blockdrop.online.state import GRACE_MS, Member, Options, RoomState
from blockdrop.play.falling import NEVER
from blockdrop.play.handicaps import Handicap

Phase = Literal["knocking", "in", "ended"]
Ending = Literal["locked", "full", "removed", "newer", "older", "other_rules", "moved", "left"]

_REVIEW_MS = 100  # between looks at who is there
_LONGEST_STEP_MS = 1000  # after a longer one, this device was asleep, and nobody's silence is their fault
_FRESH_MS = 5000  # a packet whose echo is older has been waiting in a queue
_SPOILT_MS = 15_000  # for which a match that has two stories may be held up, before it is called off
_DOUBLE_TAP_MS = 400
_HANDING_OVER_MS, _FAREWELL_MS = 3000, 1200  # the longest wait for others to get a log, and a goodbye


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
        self.me, self.now = me, now
        self._draw_seed, self._unix_seconds = draw_seed, unix_seconds
        self._members = Members(me, card, now)
        self.links = Links(me, wire)
        self._sender = Sender(self._members, self.links, wire)
        self._relays: dict[str, str] = {}  # the state of each
        self.following: Following | None = None
        self.ending: Ending | None = None
        self._reviewed_at = self._in_touch_at = self._knocks_since = now
        self._over_at = now  # when the latest match ended, if this device was its host
        self._toggled_at = -NEVER
        self._has_news = False  # that shouldn't wait for the next review
        # Both last until a packet comes that hasn't been waiting in some queue meanwhile.
        self._was_deaf = False  # for long enough that the others may have dropped this device
        self._was_cut_off = False  # for so long that they surely have
        self._leaves_at = self._ends_at = NEVER

    def create(self, options: Options) -> None:
        self._take(RoomState(1, 1, self.me, (Member(self.me, self.card.name),), options), None)

    def resume(self, state: RoomState, following: Following | None, left_at: int) -> None:
        """After a reload, which may have taken long enough for another to take over."""
        self.following, self._in_touch_at, self._members.heard_at = following, left_at, left_at
        self._take(state, None)

    # How it stands

    @property
    def card(self) -> Card:
        return self._members.own.card

    @property
    def state(self) -> RoomState | None:
        return self._members.state

    @property
    def game(self) -> OnlineGame | None:
        return self.following.game if self.following else None

    @property
    def phase(self) -> Phase:
        """One who was away for longer than the grace knocks again."""
        return "ended" if self.ending else "in" if self._members.is_in else "knocking"

    @property
    def knocked_ms(self) -> int:
        return self.now - self._knocks_since if self.phase == "knocking" else 0

    @property
    def is_host(self) -> bool:
        return self._members.is_host

    @property
    def is_match_on(self) -> bool:
        return self.state is not None and self.state.is_match_on

    @property
    def is_ready(self) -> bool:
        return self.state is not None and self.card.ready_for == self.state.terms_for(self.me)

    @property
    def can_start(self) -> bool:
        return (
            self.state is not None
            and self.is_host
            and hosting.can_start(self.state, self._members.peers, self.now)
        )

    @property
    def is_in_touch(self) -> bool:
        """If not, nobody's silence counts against them."""
        others = self._members.others
        return self.card.has_relay or any(self.links.is_working(peer.id, self.now) for peer in others)

    @property
    def out_of_touch_ms(self) -> int:
        return 0 if self.is_in_touch else self.now - self._in_touch_at

    def grace_left_ms(self, id: str) -> int | None:
        """Of a member who is away."""
        if id not in self._members.peers or not self._members.is_away(id, self.now):
            return None
        return max(0, GRACE_MS - self._members.peers[id].silent_ms)

    def roster(self) -> list[Row]:
        state, now = self.state, self.now
        if state is None:
            return []
        playing = self.following.players if self.following and state.is_match_on else set()
        return [
            self._members.row(
                state, each, now, is_playing=each.id in playing, is_direct=self.links.is_working(each.id, now)
            )
            for each in state.present
        ]

    # What its player does

    def set_card(self, card: Card) -> None:
        self._members.own.show(card, self.now)

    def set_name(self, name: str) -> None:
        self.set_card(self.card._replace(name=name))

    def set_ready(self, is_ready: bool) -> None:
        ready_for = self.state.terms_for(self.me) if self.state and is_ready else 0
        is_watching = self.card.is_watching and not is_ready
        self.set_card(self.card._replace(ready_for=ready_for, is_watching=is_watching))

    def toggle_ready(self) -> None:
        """The second half of a double tap doesn't take it back."""
        if self.now >= self._toggled_at + _DOUBLE_TAP_MS:
            self._toggled_at = self.now
            self.set_ready(not self.is_ready)

    def set_watching(self, is_watching: bool) -> None:
        self.set_card(self.card._replace(is_watching=is_watching, ready_for=0))

    def react(self, reaction: int) -> None:
        self.set_card(self.card._replace(reactions=self.card.reactions + 1, reaction=reaction))

    def leave(self) -> None:
        """It forfeits, and then stays for a moment, until the others have its logs and its goodbye."""
        if self.following and (seat := self.following.own_seat) is not None:
            self.following.game.leave(seat)
        self.set_ready(False)
        self._leaves_at = min(self._leaves_at, self.now + _HANDING_OVER_MS)

    def leave_at_once(self) -> None:
        """With one goodbye, which may be lost."""
        self.leave()
        self.set_card(self.card._replace(is_leaving=True))
        self._sender.hurry()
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
        if id != self.me:
            self._decide(lambda state: state.without(id, "removed"))

    def start(self) -> None:
        if self.can_start:
            self._decide(
                lambda state: hosting.with_new_match(state, self._members.peers, self.now, self._draw_seed())
            )

    def _decide(self, change: Callable[[RoomState], RoomState]) -> None:
        state = self.state
        if state and self.is_host and not self.card.is_leaving and (changed := change(state)) != state:
            self._take(changed._replace(version=state.version + 1), -LEAD_IN_MS)

    # Time

    def advance(self, now: int) -> None:
        self.now = max(self.now, now)
        if self.ending:
            return
        if self.following and self._leaves_at == NEVER:
            self.following.game.play_until(self.now - self.following.starts_at)
        if self.following and self.following.game.contest.is_over and self._members.is_in:
            self.following.settle(self._members.others)
        if self._has_news or self.now >= self._reviewed_at + _REVIEW_MS:
            self._review()

    def flush(self) -> None:
        if not self.ending:
            self._sender.flush(self.following, self.now)

    def _review(self) -> None:
        members, following = self._members, self.following
        ms, self._reviewed_at = min(self.now - self._reviewed_at, _LONGEST_STEP_MS), self.now
        self._has_news = False
        self._was_cut_off |= self.now - self._in_touch_at > GRACE_MS
        if self.is_in_touch:
            self._in_touch_at = self.now
            self._count_the_silence(ms)
        for author in following.judge_the_logs() if following else ():
            self._blame(author)
        self._keep_up_links()
        if self._leaves_at < NEVER:
            self._go_on_leaving()
        elif self.state and members.is_in:
            if hosting.is_to_take_over(self.state, members.peers, self.me):
                members.took_over(self.state.host, self.now)
                self._take(hosting.taken_over(self.state, self.me, self.state.term), None)
            if self.is_host:
                self._end_the_match_if_due()
                self._govern()

    def _keep_up_links(self) -> None:
        members = self._members
        linked = [each for each in members.others if each.has_card and not each.card.is_relay_only]
        may_link = members.is_in and not self.card.is_relay_only
        self.links.keep_up([each for each in linked if may_link and not each.has_offended], self.now)

    def _count_the_silence(self, ms: int) -> None:
        following, edition = self.following, self._members.own.edition
        for peer in self._members.others:
            holds_up = self.is_host and following is not None and following.is_held_up_by(peer.id)
            peer.silent_ms += ms
            peer.absent_ms = peer.absent_ms + ms if peer.is_absent else 0
            peer.holding_up_ms = peer.holding_up_ms + ms if holds_up else 0
            peer.behind_ms = peer.behind_ms + ms if self.is_host and peer.edition != edition else 0
        if following:
            following.pass_time(ms)
            self.following = None if following.is_past_hope else following

    def _end_the_match_if_due(self) -> None:
        following = self.following
        if not (following and self.is_match_on):
            return
        contest, self._over_at = following.game.contest, self.now
        if contest.is_over:
            self._decide(lambda state: hosting.with_result(state, contest.standings.winner))
            return
        # The others will have ended it long ago, and this device never heard how.
        is_lost = self._was_cut_off and following.has_lost_an_author
        # Whoever holds it up may only have acted on the other story.
        is_spoilt = following.has_two_stories and any(
            peer.holding_up_ms > _SPOILT_MS and peer.is_heard(self.now) for peer in self._members.others
        )
        if is_lost or is_spoilt:
            self.following = None
            self._decide(lambda state: hosting.with_result(state, None))

    def _govern(self) -> None:
        members, peers, following = self._members, self._members.peers, self.following
        members.own.match, members.own.marks = (following.key, following.marks) if following else (0, ())
        self._decide(lambda state: hosting.with_heirs(state, peers, self.now))
        self._decide(lambda state: hosting.with_departures(state, peers))
        self._decide(lambda state: hosting.with_arrivals(state, members.knockers(self.now)))
        if self.state and hosting.is_everyone_ready(self.state, peers, self.now):
            # The next match would cut off the end of the last for anyone who has yet to get it.
            is_whole = following is None or following.is_whole_at(members.others)
            if is_whole or self.now >= self._over_at + _HANDING_OVER_MS:
                self.start()

    def _go_on_leaving(self) -> None:
        heard = [peer for peer in self._members.others if peer.is_heard(self.now)]
        is_delivered = self.following is None or self.following.is_delivered_to(heard)
        if not self.card.is_leaving and (is_delivered or self.now >= self._leaves_at):
            self.set_card(self.card._replace(is_leaving=True))
            self._ends_at = self.now + _FAREWELL_MS
        if self.now >= self._ends_at or (self.state and not self._members.others):
            self.ending = "left"

    # What it hears

    def take_news(self, kind: str, values: Sequence[Any], now: int) -> None:
        """One item of the transport's news, which web/js/online/main.js lists. It ignores other kinds."""
        if kind == "heard":
            self.hear(values[0], values[1], now, is_direct=values[2])
        elif kind == "offence":
            self._blame(*values)
        elif kind == "signal":
            self.links.signal_ready(*values)
        elif kind == "link":
            self.links.changed(*values)
        elif kind == "relay":
            self._relays[values[0]] = values[1]
            self.set_card(self.card._replace(has_relay="up" in self._relays.values()))

    def hear(self, sender: str, text: str, now: int, *, is_direct: bool) -> None:
        """The wire has proved who sent it. A log that it brings is played at the next `advance`."""
        if self.ending:
            return
        self.now = now = max(self.now, now)
        peer = self._members.peer(sender, now)
        try:
            if is_direct:
                peer.direct_allowance.spend(text, now)
            packet = packets.read(text)
            if sender == self.me:  # from a copy of this tab
                self.ending = "moved" if packet.born > peer.born else None
            elif packet.born >= peer.born:
                if not is_direct and packet.at > peer.at:  # anyone on a relay can send an old event again
                    peer.relay_allowance.spend(text, now)
                self._believe(peer, packet, is_direct)
        except OtherRelease as other:
            self._meet_another_release(sender, other)
        except Offence:
            self._blame(sender)

    def _blame(self, sender: str) -> None:
        """The host removes them. If they are the host, another takes over."""
        if sender != self.me:
            self._members.peer(sender, self.now).has_offended = True

    def _meet_another_release(self, sender: str, other: OtherRelease) -> None:
        if self.state is None and other.is_host:
            is_newer = other.version > VERSION
            self.ending = "other_rules" if other.version == VERSION else "newer" if is_newer else "older"
        elif self.state and self.state.member(sender):
            self._blame(sender)
        else:
            self._sender.must_answer = self.is_host

    def _believe(self, peer: Peer, packet: Packet, is_direct: bool) -> None:
        now, members = self.now, self._members
        self._was_deaf |= members.heard_someone(now)
        self._has_news |= not peer.has_card
        peer.note(packet, self.me, now)
        if packet.echoes and packet.echoes.get(self.me[:ECHO_KEY], -NEVER) > now - _FRESH_MS:
            self._was_deaf = self._was_cut_off = False
        if is_direct:
            self.links.heard_from(peer.id, now)
        if packet.state:
            self._weigh(peer, packet.state, packet.match_time + (peer.round_trip_ms or 0) // 2)
        is_from_the_host = not self.state or peer.id == self.state.host
        if self.me in packet.refusals and not members.is_in and is_from_the_host:
            self.ending = packet.refusals[self.me]
        following = self.following
        if following and packet.match == following.key and peer in members.others and not self._was_deaf:
            is_from_the_host &= packet.edition == members.own.edition
            excerpts.hear(following, peer.id, packet, is_from_host=is_from_the_host, is_direct=is_direct)
        for signal in packet.signals:
            if signal.to == self.me:
                self._keep_up_links()  # the same packet may have let this device in
                self.links.hear(peer.id, signal, now)

    def _weigh(self, claimant: Peer, claim: RoomState, match_time: int) -> None:
        verdict = self._members.verdict_on(claimant, claim, self.now)
        if verdict == "follow":
            self._take(claim, match_time)
        elif verdict == "overrule" and self.state:
            self._take(hosting.taken_over(self.state, self.me, claim.term), None)

    def _take(self, state: RoomState, match_time: int | None) -> None:
        """`match_time` is the clock of its match, in case that is new here."""
        self._knocks_since = self.now if self._members.is_in else self._knocks_since
        before, own = self.state and self.state.member(self.me), state.member(self.me)
        self._members.take(state, self.now)
        if own and own.presence == "removed":
            self.ending = "removed"
        match = state.match
        if not (match and self.following and self.following.is_of(match)):
            self.following = None
            if match and not match.is_over and match_time is not None:
                game = OnlineGame(match.setup_for(self.me), int(self._unix_seconds()))
                self.following = Following(match, self.me, self.now - match_time, game)
        if match and self.following:
            is_back = bool(before and own and own.presence == "in" and own.since != before.since)
            self.following.update(state, match, is_back=is_back)
