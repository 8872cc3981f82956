"""Which parts of a match's logs go into a packet, and which that come in one are believed.

A person's log is believed from anyone, as far as its player has signed it. What nobody signs is a bot's log,
and the forfeit of one who has left. That is believed from its author, or from the host.
"""

from collections.abc import Sequence
from random import Random

from blockdrop.online.following import Following
from blockdrop.online.game import Offer
from blockdrop.online.packets import MOST_CHECKPOINTS, Checkpoint, Excerpt, Offence, Packet
from blockdrop.online.peers import Peer
from blockdrop.online.signed_log import SignedLog, Stretch
from blockdrop.online.state import Mark
from blockdrop.replay.logs import LogWriter

Part = tuple[Excerpt, Checkpoint | None]

# Inputs. A member who lacks more is sent them apart, so that the usual packet stays small.
_MOST_REPEATED = 60
_MOST_CAUGHT_UP = MOST_CHECKPOINTS - 2  # parts, beside the sender's own log and a sample
_OF_A_FORFEIT = {"attack", "leave", "stop_round", "start_round"}


# What goes


def latest(following: Following, audience: Sequence[Peer]) -> list[Part]:
    """Of the logs that this device writes, all that they haven't acknowledged, so it mends a lost packet."""
    game, parts = following.game, []
    for seat in following.written_here:
        marks, length = following.lacking(seat, audience), len(game.logs[seat])
        if marks or not game.contest.contestants[seat].is_at_rest:
            first = min([each.inputs for each in marks if _is_near(following, seat, each)], default=length)
            parts.append(_part(following, seat, Mark(first, game.through[seat])))
    return parts


def backlog(following: Following, audience: Sequence[Peer], chance: Random, host: str) -> list[Part]:
    """A few of the older parts that they lack. They are drawn by lot, so one who is stuck holds up no other.

    An author may be keeping a log from someone. So the host passes on what a guest has lacked for a while,
    and a guest passes on what the host has lacked.
    """
    wanted: set[tuple[int, Mark]] = set()
    evidence: list[Part] = []
    for seat, author in enumerate(following.authors):
        others = [peer for peer in audience if peer.id != author]
        marks = following.lacking(seat, others)
        if author == following.me:
            wanted |= {(seat, each) for each in marks if not _is_near(following, seat, each)}
        elif seat in following.game.astray:
            continue  # this copy may not be the room's
        elif author and (following.me == host or seat in following.signed):
            served = following.lacking(seat, [peer for peer in others if host in (following.me, peer.id)])
            wanted |= {(seat, each) for each in served if each < following.marks_a_while_ago[seat]}
        if stretches := _evidence(following, seat, is_lacked=bool(marks)):
            evidence.append(_signed_part(chance.choice(stretches)))
    drawn = chance.sample(sorted(wanted), min(len(wanted), _MOST_CAUGHT_UP))
    parts = evidence + [_part(following, seat, mark) for seat, mark in drawn]
    return chance.sample(parts, min(len(parts), _MOST_CAUGHT_UP))


def sample(following: Following, audience: Sequence[Peer], chance: Random) -> list[Checkpoint]:
    """The latest checkpoint of one other player, by which a third can tell if they were told the same."""
    if following.match.is_over and following.game.contest.is_over:
        return []
    held = [signed.checkpoints[-1] for signed in following.signed.values() if signed.checkpoints]
    worthwhile = [
        each
        for each in held
        if each.signer != following.me and any(peer.id != each.signer for peer in audience)
    ]
    return [chance.choice(worthwhile)] if worthwhile else []


def _evidence(following: Following, seat: int, *, is_lacked: bool) -> list[Stretch]:
    """Against a player. Once they are out of the room, it only serves those who are stuck in their log."""
    signed = following.signed.get(seat)
    if signed is None or not signed.is_disputed:
        return []
    if following.match.entrants[seat].left_at is None:
        return signed.stretches() + ([signed.misfit] if signed.misfit else [])
    return signed.stretches() if is_lacked else []


def _is_near(following: Following, seat: int, mark: Mark) -> bool:
    left_at = following.match.entrants[seat].left_at
    is_of_the_author = left_at is None or mark >= left_at
    return is_of_the_author and mark.inputs >= len(following.game.logs[seat]) - _MOST_REPEATED


def _part(following: Following, seat: int, after: Mark) -> Part:
    game, signed, left_at = following.game, following.signed.get(seat), following.match.entrants[seat].left_at
    if signed and left_at is None and following.authors[seat] == following.me:
        signed.write(game.logs[seat], game.through[seat], signer=following.me, match=following.key, seat=seat)
        stretch = signed.stretch_from(after.inputs)
        return _signed_part(stretch, game.check(seat) if stretch.checkpoint.mark == signed.mark else None)
    if signed and after < signed.mark and (left_at is None or after < left_at):
        return _signed_part(signed.stretch_from(after.inputs))
    return game.excerpt(seat, after.inputs), None


def _signed_part(stretch: Stretch, check: int | None = None) -> Part:
    first, inputs, checkpoint = stretch
    excerpt = Excerpt(checkpoint.seat, first, LogWriter().write(inputs), checkpoint.mark.through, check)
    return excerpt, checkpoint


# What comes


def hear(following: Following, sender: str, packet: Packet, *, is_from_host: bool, is_direct: bool) -> None:
    """Raises an Offence at an excerpt that no honest device would send."""
    game, entrants = following.game, following.match.entrants
    checkpoints = {
        (each.seat, each.mark): each
        for each in packet.checkpoints
        if each.match == following.key and each.seat in following.signed
        if each.signer == entrants[each.seat].player
    }
    for excerpt in packet.excerpts:
        if (seat := excerpt.seat) >= len(entrants):
            raise Offence("an excerpt that no match has")
        author = following.authors[seat]
        if author is None or seat in game.contest.own:
            continue
        offer = game.read(excerpt if sender == author else excerpt._replace(check=None))
        if checkpoint := checkpoints.get((seat, offer.end)):
            believed = _if_signed(following, sender, offer, checkpoint, is_from_host=is_from_host)
        elif sender == author or is_from_host:
            believed = _if_unsigned(following, sender, seat, offer)
        else:  # it may just have heard sooner that the log is now its own
            believed = None
        if believed:
            game.offer(seat, believed, is_spread=not is_direct)
    for checkpoint in checkpoints.values():
        following.signed[checkpoint.seat].compare(checkpoint)


def _if_signed(
    following: Following, sender: str, offer: Offer, checkpoint: Checkpoint, *, is_from_host: bool
) -> Offer | None:
    seat = checkpoint.seat
    signed, left_at = following.signed[seat], following.match.entrants[seat].left_at
    # What is kept stays within an excerpt of what is played, so nobody can pile up inputs for later.
    if offer.first > min(len(signed.inputs), len(following.game.logs[seat])):
        return None
    if signed.take(Stretch(offer.first, offer.inputs, checkpoint)):
        return offer if left_at is None or offer.end <= left_at else _cut(offer, signed, left_at)
    if left_at is None and sender == checkpoint.signer:
        raise Offence("a log that doesn't follow on from its own beginning")
    is_the_rooms_story = is_from_host or (signed.is_disputed and sender == following.authors[seat])
    if left_at is not None and is_the_rooms_story and following.game.marks[seat] < left_at:
        following.end_here(seat)
    return None


def _cut(offer: Offer, signed: SignedLog, end: Mark) -> Offer:
    """An end that leaves out a key which came before it is a lie of its heir's, and is never reached."""
    through = min([end.through, *[each.time for each in signed.inputs[end.inputs : end.inputs + 1]]])
    inputs = [each for each in signed.inputs[offer.first : end.inputs] if each.time <= through]
    return Offer(offer.first, inputs, through)


def _if_unsigned(following: Following, sender: str, seat: int, offer: Offer) -> Offer | None:
    entrant = following.match.entrants[seat]
    if not entrant.player:
        return offer
    if entrant.left_at is None:
        if sender == entrant.player:
            raise Offence("a log that isn't signed")
        return None
    if offer.first < entrant.left_at.inputs or following.game.marks[seat] < entrant.left_at:
        return None
    if {each.kind for each in offer.inputs} <= _OF_A_FORFEIT:
        return offer._replace(is_forfeit=True)
    if sender != entrant.player:  # who may have played on before they knew that they were gone
        raise Offence("keys in the name of one who has left")
    return None
