"""All that members say to each other is a packet. This writes one as text, and reads a stranger's.

A packet says how things stand rather than what has happened, so a lost, copied or late one does no harm.
Its first line is JSON. Each further line is a checkpoint, where the transport can find it to sign or verify.
"""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar
from zlib import crc32

from blockdrop.core.randomness import MAX_SEED
from blockdrop.core.rules import RULE_SETS
from blockdrop.online import VERSION
from blockdrop.online.state import (
    GAMES,
    MOST_MEMBERS,
    MOST_REMEMBERED,
    PRESENCES,
    REACTIONS,
    ROWS,
    Entrant,
    Mark,
    Match,
    Member,
    Options,
    RoomState,
)
from blockdrop.play.handicaps import WINS, Handicap
from blockdrop.play.handling import Handling
from blockdrop.play.seats import MOST_SEATS, NAME, STRENGTHS
from blockdrop.replay.untrusted import read_json

T = TypeVar("T")

LONGEST_PACKET = 32_000  # characters
LONGEST_SIGNAL = 4000
MOST_SIGNALS = 4  # in one packet
MOST_INPUTS = 400  # in one excerpt
MOST_CHECKPOINTS = 6  # in one packet, as each takes a millisecond or more to verify
DIGEST_LENGTH = 32
UNSIGNED = "0" * 128  # the transport puts its own member's signature in the place of this
_LONGEST_EXCERPT = 28 * MOST_INPUTS  # no input takes more characters
LARGEST = 2**40
_LONGEST_MATCH_MS = 2**36  # or ago that the last one began
_ID = re.compile("[0-9a-f]{64}")
_CHECKPOINT = re.compile(f"([0-9a-f]{{64}}) ([0-9a-f]{{128}}){' (0|[1-9][0-9]{0,12})' * 4} ([0-9a-f]{{32}})")

Refusal = Literal["locked", "full"]


class Offence(Exception):
    """Its sender has sent what no honest device would."""


class OtherRelease(Offence):
    def __init__(self, version: int, is_host: bool) -> None:
        self.version, self.is_host = version, is_host


class Card(NamedTuple):
    """What a member says of themselves."""

    name: str = ""
    is_watching: bool = False
    is_relay_only: bool = False
    ready_for: int = 0  # see `RoomState.terms_for`
    reactions: int = 0  # how many they have made
    reaction: int = 0  # the latest
    is_leaving: bool = False
    has_relay: bool = False  # whether any is up


class Excerpt(NamedTuple):
    """A stretch of one seat's log."""

    seat: int
    first: int  # the number of its first input
    words: str  # as a replay writes them
    through: int  # no input that follows comes before this millisecond
    check: int | None  # a hash of the well then, if the log ends here


class Checkpoint(NamedTuple):
    """A player's signed word on how their log stands."""

    signer: str
    signature: str
    match: int  # its key
    seat: int
    mark: Mark
    digest: str  # of all the inputs up to that mark


class Signal(NamedTuple):
    """An offer or an answer, which opens a direct link. Only its addressee can read the text."""

    to: str
    call: int
    text: str


class Packet(NamedTuple):
    at: int  # on the sender's own clock, which no other is compared with
    born: int  # on that clock: when this page joined, or rejoined after a reload
    edition: tuple[int, int]  # of the state that the sender holds
    match: int = 0  # the key of the one that the next two are about
    marks: Sequence[Mark] = ()  # by seat: how much of each log the sender has
    excerpts: Sequence[Excerpt] = ()
    # The rest is only in some packets.
    card: Card | None = None
    echoes: Mapping[str, int] = {}  # by the start of a member's id: its last `at`, plus the time since
    signals: Sequence[Signal] = ()
    # From the host
    state: RoomState | None = None
    match_time: int = 0
    refusals: Mapping[str, Refusal] = {}  # by id
    # After the JSON
    checkpoints: Sequence[Checkpoint] = ()


@cache
def rules_mark() -> int:
    """It differs between two releases whose rule sets differ in any name or figure, or whose handlings do."""
    return crc32(json.dumps(_figures((RULE_SETS, Handling._fields))).encode())


def _figures(value: object) -> object:
    if isinstance(value, dict):
        return _figures(tuple(value.items()))
    if isinstance(value, tuple):
        return [_figures(each) for each in value]
    return None if callable(value) else value


def write(packet: Packet, *, is_host: bool) -> str:
    """What there is no room for is left for a later packet."""
    fields = packet[:-1] if packet.card else packet[:6]
    head = json.dumps([VERSION, rules_mark(), is_host, *fields], separators=(",", ":"))
    text = "\n".join([head, *map(write_checkpoint, packet.checkpoints)])
    if len(text) <= LONGEST_PACKET:
        return text
    shorter = packet._replace(excerpts=packet.excerpts[:-1])
    return write(
        shorter if packet.excerpts else packet._replace(signals=packet.signals[:-1]), is_host=is_host
    )


def write_checkpoint(checkpoint: Checkpoint) -> str:
    signer, signature, match, seat, (inputs, through), digest = checkpoint
    return f"{signer} {signature} {match} {seat} {inputs} {through} {digest}"


def read(text: str) -> Packet:
    """Raises an Offence for anything but a packet of this release."""
    if len(text) > LONGEST_PACKET:
        raise Offence("an oversized packet")
    head, *lines = text.split("\n")
    try:
        # These three come first in every version.
        version, rules, is_host, *fields = _list(read_json(head), LONGEST_PACKET)
        if (version, rules) != (VERSION, rules_mark()):
            raise OtherRelease(_whole(version), _switch(is_host))
        checkpoints = [read_checkpoint(each) for each in _list(lines, MOST_CHECKPOINTS)]
        return _packet(*fields)._replace(checkpoints=checkpoints)
    except (ValueError, TypeError) as error:
        raise Offence("a malformed packet") from error


def _packet(at: Any, born: Any, edition: Any, match: Any, marks: Any, excerpts: Any, *rest: Any) -> Packet:
    term, version = map(_whole, _list(edition, 2))
    return Packet(
        _whole(at),
        _whole(born),
        (term, version),
        _whole(match),
        [_mark(each) for each in _list(marks, MOST_SEATS)],
        [_excerpt(*_list(each, 5)) for each in _list(excerpts, 2 * MOST_SEATS)],
        *(_rest(*rest) if rest else ()),
    )


def _rest(card: Any, echoes: Any, signals: Any, state: Any, match_time: Any, refusals: Any) -> list[Any]:
    return [
        read_card(card),
        {id: _whole(at) for id, at in _table(echoes).items()},
        [_signal(*_list(each, 3)) for each in _list(signals, MOST_SIGNALS)],
        None if state is None else read_state(state),
        _whole(match_time, _LONGEST_MATCH_MS, -_LONGEST_MATCH_MS),
        {id: _choice(why, ("locked", "full")) for id, why in _table(refusals).items()},
    ]


def _mark(fields: Any) -> Mark:
    inputs, through = _list(fields, 2)
    return Mark(_whole(inputs), _whole(through))


def _excerpt(seat: Any, first: Any, words: Any, through: Any, check: Any) -> Excerpt:
    return Excerpt(
        _whole(seat, MOST_SEATS - 1),
        _whole(first),
        _text(words, _LONGEST_EXCERPT),
        _whole(through),
        None if check is None else _whole(check),
    )


def read_checkpoint(line: str) -> Checkpoint:
    if not (found := _CHECKPOINT.fullmatch(line)):
        raise ValueError("not a checkpoint")
    signer, signature, *numbers, digest = found.groups()
    match, seat, inputs, through = map(int, numbers)
    return Checkpoint(signer, signature, match, seat, Mark(inputs, _whole(through)), digest)


def _signal(to: Any, call: Any, text: Any) -> Signal:
    return Signal(_id(to), _whole(call), _text(text, LONGEST_SIGNAL))


def read_card(fields: Any) -> Card:
    name, is_watching, is_relay_only, ready_for, reactions, reaction, is_leaving, has_relay = _list(fields, 8)
    return Card(
        _name(name),
        _switch(is_watching),
        _switch(is_relay_only),
        _whole(ready_for),
        _whole(reactions),
        _whole(reaction, REACTIONS - 1),
        _switch(is_leaving),
        _switch(has_relay),
    )


def read_state(fields: Any) -> RoomState:
    term, version, host, members, options, is_locked, match = _list(fields, 7)
    state = RoomState(
        _whole(term),
        _whole(version),
        _id(host),
        tuple([_member(*_list(each, 6)) for each in _list(members, MOST_REMEMBERED)]),
        _options(*_list(options, 5)),
        _switch(is_locked),
        None if match is None else _match(*_list(match, 5)),
    )
    present = [each.id for each in state.present]
    is_sound = len({each.id for each in state.members}) == len(state.members) and len(present) <= MOST_MEMBERS
    if not (is_sound and state.host in present):
        raise ValueError("members that no room has")
    return state


def _member(id: Any, name: Any, presence: Any, wins: Any, handicap: Any, since: Any) -> Member:
    return Member(
        _id(id), _name(name), _choice(presence, PRESENCES), _whole(wins), _handicap(handicap), _whole(since)
    )


def _options(game: Any, rules: Any, wins: Any, rows: Any, bots: Any) -> Options:
    ROWS.check(rows)
    return Options(
        _choice(game, list(GAMES)),
        _choice(rules, list(RULE_SETS)),
        _choice(wins, list(WINS.choices)),
        rows,
        tuple([_choice(each, list(STRENGTHS)) for each in _list(bots, MOST_SEATS)]),
    )


def _match(number: Any, options: Any, seed: Any, entrants: Any, is_over: Any) -> Match:
    match = Match(
        _whole(number, least=1),
        _options(*_list(options, 5)),
        _whole(seed, MAX_SEED),
        tuple([_entrant(*_list(each, 7)) for each in _list(entrants, MOST_SEATS)]),
        _switch(is_over),
    )
    players = [each.player for each in match.entrants if each.player]
    if len(match.entrants) < 2 or not match.entrants[0].player or len(set(players)) < len(players):
        raise ValueError("seats that no match has")
    return match


def _entrant(
    player: Any, name: Any, strength: Any, handicap: Any, author: Any, inherited: Any, left_at: Any
) -> Entrant:
    is_bot = player == ""
    if left_at is None and not is_bot and author != player:
        raise ValueError("another's log, in the name of a player who hasn't left")
    return Entrant(
        "" if is_bot else _id(player),
        _name(name),
        _choice(strength, list(STRENGTHS) if is_bot else [None]),
        _handicap(handicap),
        _id(author),
        _mark(inherited),
        None if is_bot or left_at is None else _mark(left_at),
    )


def _handicap(fields: Any) -> Handicap:
    handicap = Handicap(*_list(fields, 3))
    handicap.check()
    return handicap


def _name(value: Any) -> str:
    NAME.check(value)
    return _text(value, NAME.LONGEST)


def _id(value: Any) -> str:
    if not _ID.fullmatch(value):
        raise ValueError("not an id")
    return str(value)


def _whole(value: Any, most: int = LARGEST, least: int = 0) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError("not a whole number in range")
    return value


def _switch(value: Any) -> bool:
    return _choice(value, (True, False))


def _choice(value: Any, choices: Sequence[T]) -> T:
    found = choices[choices.index(value)]
    if type(found) is not type(value):
        raise ValueError("not one of the choices")
    return found


def _text(value: Any, longest: int) -> str:
    if type(value) is not str or len(value) > longest:
        raise ValueError("not a short text")
    return value


def _list(value: Any, longest: int) -> list[Any]:
    if type(value) is not list or len(value) > longest:
        raise ValueError("not a short list")
    return value


def _table(value: Any) -> dict[str, Any]:
    if type(value) is not dict or len(value) > MOST_REMEMBERED:
        raise ValueError("not a short table")
    return value
