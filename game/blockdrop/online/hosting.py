"""The host's decisions: who comes and goes, when a match starts, and who carries on a log that is left.

Each takes the room's state and returns the next. `peers` has every member, the host too.
"""

from collections.abc import Mapping, Sequence

from blockdrop.online.packets import Refusal
from blockdrop.online.peers import Peer
from blockdrop.online.state import (
    GRACE_MS,
    MOST_MEMBERS,
    MOST_REMEMBERED,
    Entrant,
    Match,
    Member,
    RoomState,
)
from blockdrop.play.handicaps import EVEN
from blockdrop.play.seats import MOST_SEATS

# Longer than the grace, since a seat may seem to hold the match up while it too waits for a silent one.
_LONGEST_HOLD_UP_MS = GRACE_MS * 3 // 2
_TURN_TO_TAKE_OVER_MS = 5000  # after which the next in line does

Peers = Mapping[str, Peer]


def with_departures(state: RoomState, peers: Peers) -> RoomState:
    for peer in [peers[each.id] for each in state.present if each.id != state.host]:
        if peer.is_absent or max(peer.holding_up_ms, peer.behind_ms) > _LONGEST_HOLD_UP_MS:
            state = state.without(peer.id, "removed" if peer.has_offended else "gone")
    return state


def refusal_of(state: RoomState, id: str) -> Refusal | None:
    """A lock doesn't keep out one who has been in the room before."""
    if state.is_locked and not state.member(id):
        return "locked"
    return "full" if len(state.present) >= MOST_MEMBERS else None


def with_arrivals(state: RoomState, knockers: Sequence[Peer]) -> RoomState:
    """One who has gone comes back only when their seat has been dealt with."""
    authors = {each.author for each in state.match.entrants} if state.match and state.is_match_on else ()
    for peer in knockers:
        member = state.member(peer.id) or Member(peer.id, presence="gone")
        if refusal_of(state, peer.id):
            peer.refused_at = peer.heard_at
        # One who was refused has probably stopped knocking, so only a later knock counts.
        is_knocking = peer.heard_at > peer.refused_at and not peer.has_offended
        is_knocking &= peer.edition[0] in (0, state.term)  # or else they still follow another host
        if is_knocking and member.presence == "gone" and peer.id not in authors:
            member = member._replace(name=peer.card.name, presence="in", since=state.version + 1)
            state = _forgetting(state.with_member(member))
    return state


def _forgetting(state: RoomState) -> RoomState:
    """If it remembers too many, without the first to have come of those who are gone."""
    if len(state.members) <= MOST_REMEMBERED:
        return state
    forgotten = min(state.members, key=lambda each: (each.presence == "in", each.presence == "removed"))
    return state._replace(members=tuple([each for each in state.members if each is not forgotten]))


def with_heirs(state: RoomState, peers: Peers, now: int) -> RoomState:
    """The log of an author who has gone passes to whoever has the most of it, so nobody has to give any up.

    That waits until everyone has heard of the departure, since only then have their copies stopped growing.
    It doesn't wait for a watcher who is away, who can fetch the match afresh.
    """
    if (match := state.match) is None:
        return state
    entrants, authors = list(match.entrants), {each.author for each in match.entrants}
    present = [peers[each.id] for each in state.present]
    asked = [peer for peer in present if peer.id in authors or peer.id == state.host or peer.is_heard(now)]
    for seat, entrant in enumerate(entrants):
        author = state.member(entrant.author) or Member("", presence="gone")
        if author.presence == "in" or any(peer.edition < (state.term, author.since) for peer in asked):
            continue
        copies = [
            (mark, peer.id in authors, peer.id == state.host, peer.id)
            for peer in asked
            if (mark := peer.mark_of(match.key, seat)) is not None
        ]
        if copies:
            most, *_, heir = max(copies)
            left_at = min(most, entrant.left_at or most) if entrant.player else None
            entrants[seat] = entrant._replace(author=heir, inherited=most, left_at=left_at)
    return state._replace(match=match._replace(entrants=tuple(entrants)))


def with_result(state: RoomState, winner: int | None) -> RoomState:
    match = state.match
    assert match, "only a match has a result"
    state = state._replace(match=match._replace(is_over=True))
    member = None if winner is None else state.member(match.entrants[winner].player)
    if member is None or member.presence == "removed":
        return state
    return state.with_member(member._replace(wins=member.wins + 1))


def ready(state: RoomState, peers: Peers, now: int) -> list[Member]:
    players = _players(state, peers, now)
    return [each for each in players if peers[each.id].card.ready_for == state.terms_for(each.id)]


def _players(state: RoomState, peers: Peers, now: int) -> list[Member]:
    """Nobody waits for one who is away."""
    here = [each for each in state.present if each.id == state.host or peers[each.id].is_heard(now)]
    return [each for each in here if not peers[each.id].card.is_watching]


def can_start(state: RoomState, peers: Peers, now: int) -> bool:
    people = 0 if state.is_match_on else len(ready(state, peers, now))
    return people > 0 and people + len(state.options.bots) > 1


def is_everyone_ready(state: RoomState, peers: Peers, now: int) -> bool:
    return can_start(state, peers, now) and ready(state, peers, now) == _players(state, peers, now)


def with_new_match(state: RoomState, peers: Peers, now: int, seed: int) -> RoomState:
    """If there are more people than seats, those who sat the last match out go first."""
    people, last = ready(state, peers, now), state.match
    seated = sorted(people, key=lambda each: bool(last and last.seat_of(each.id) is not None))[:MOST_SEATS]
    entrants = [
        Entrant(each.id, peers[each.id].card.name, None, each.handicap, each.id)
        for each in people
        if each in seated
    ]
    entrants += [Entrant("", "", strength, EVEN, state.host) for strength in state.options.bots]
    return state._replace(match=Match(state.next_match, state.options, seed, tuple(entrants[:MOST_SEATS])))


def is_to_take_over(state: RoomState, peers: Peers, me: str) -> bool:
    """First in line is whoever has the newest state, and of those the first to have come."""
    host = peers[state.host]
    if not host.is_absent:
        return False
    able = [peers[each.id] for each in state.present if not peers[each.id].is_absent]
    line = [peer.id for peer in sorted(able, key=lambda peer: peer.edition, reverse=True)]
    return me in line[: 1 + host.absent_ms // _TURN_TO_TAKE_OVER_MS]


def taken_over(state: RoomState, me: str, term: int) -> RoomState:
    """From one of that term. No two members would pick the same next, so one of them outranks the other."""
    rank = MOST_REMEMBERED - 1 - [each.id for each in state.members].index(me)
    return state._replace(term=(term // MOST_REMEMBERED + 1) * MOST_REMEMBERED + rank, host=me)
