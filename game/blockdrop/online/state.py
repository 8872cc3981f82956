"""What the host decides, and every member holds a copy of. Immutable values."""

import json
from typing import Literal, NamedTuple
from zlib import crc32

from blockdrop.modes import MODES
from blockdrop.play.handicaps import EVEN, USUAL_WINS, Handicap
from blockdrop.play.mode import Mode
from blockdrop.play.seats import WATCHER, Seat
from blockdrop.play.setup import Setup

MOST_MEMBERS = 16  # who are in the room at once
MOST_REMEMBERED = 48  # with those who have gone, whose wins wait for them
GRACE_MS = 30_000  # of silence, after which a member is gone and their seat forfeits
REACTIONS = 6

# By their modes' keys, with the fights first.
GAMES = {
    mode.key: mode.in_a_room
    for mode in sorted(MODES.values(), key=lambda mode: not mode().rivals)
    if mode.in_a_room
}
ROWS = next(option for key in GAMES if (option := MODES[key].options.get("rows")))

Presence = Literal["in", "gone", "removed"]
PRESENCES: tuple[Presence, ...] = ("in", "gone", "removed")


class Options(NamedTuple):
    game: str = next(iter(GAMES))
    rules: str = "guideline"
    wins: int = USUAL_WINS  # not of a free-for-all
    rows: int = ROWS.default  # of a race
    bots: tuple[int, ...] = ()  # their strengths

    @property
    def mode(self) -> Mode:
        mode, values = MODES[self.game], {"wins": self.wins, "rows": self.rows}
        return mode(**{name: value for name, value in values.items() if name in mode.options})

    @property
    def has_rows(self) -> bool:
        return ROWS.name in MODES[self.game].options


class Member(NamedTuple):
    id: str
    name: str = ""  # as they came in. Their own packets have the latest
    presence: Presence = "in"
    wins: int = 0  # of matches
    handicap: Handicap = EVEN
    since: int = 0  # the state's version when they last came or went


class Mark(NamedTuple):
    """How much of a log there is: so many inputs, and no other before this millisecond."""

    inputs: int = 0
    through: int = 0


class Entrant(NamedTuple):
    """One seat of a match."""

    player: str  # a member's id, or empty for a bot
    name: str
    strength: int | None
    handicap: Handicap
    author: str  # the member whose device writes its log: at first its player, or the host for a bot
    inherited: Mark = Mark()  # where that device took the log over
    left_at: Mark | None = None  # where a player who has left stops, and their forfeit begins


class Match(NamedTuple):
    number: int  # from 1
    options: Options
    seed: int
    entrants: tuple[Entrant, ...]  # people first
    is_over: bool = False  # as the host saw it. Each device finds the winner for itself

    @property
    def key(self) -> int:
        """As packets name it. Two hosts may each have started a match of one number."""
        return 1 + crc32(b"%d %d" % (self.number, self.seed))

    def seat_of(self, member: str) -> int | None:
        return next((seat for seat, each in enumerate(self.entrants) if each.player == member), None)

    def setup_for(self, member: str) -> Setup:
        """One who only watches sees it from the first seat, which its id marks as someone else's."""
        options, seat, mode = self.options, self.seat_of(member), self.options.mode
        # A race has no option for its rounds, so each seat is told them.
        wins = options.wins if mode.has_rounds and options.wins != mode.rounds_to_win else None
        seats = [
            Seat(
                "person" if each.player else "bot",
                each.name,
                each.strength,
                handicap=each.handicap._replace(wins=(mode.has_rounds and each.handicap.wins) or wins),
            )
            for each in self.entrants
        ]
        setup = Setup(options.rules, mode, self.seed, tuple(seats), room_seat=seat or 0)
        return setup.with_lead(id=WATCHER) if seat is None else setup


class RoomState(NamedTuple):
    term: int  # grows with each new host
    version: int  # grows with each change
    host: str
    members: tuple[Member, ...]  # in the order that they first came
    options: Options = Options()
    is_locked: bool = False
    match: Match | None = None  # the latest

    @property
    def edition(self) -> tuple[int, int]:
        return self.term, self.version

    @property
    def present(self) -> list[Member]:
        return [each for each in self.members if each.presence == "in"]

    @property
    def is_match_on(self) -> bool:
        return self.match is not None and not self.match.is_over

    @property
    def next_match(self) -> int:
        return self.match.number + 1 if self.match else 1

    @property
    def largest_count(self) -> int:
        return max(self.term, self.version, self.next_match, *[each.wins for each in self.members])

    def terms_for(self, id: str) -> int:
        """What a member is ready for. It changes with each match, and when the host changes the game."""
        member = self.member(id) or Member(id)
        return 1 + crc32(
            json.dumps([self.next_match, self.options._replace(bots=()), member.handicap]).encode()
        )

    def member(self, id: str) -> Member | None:
        return next((each for each in self.members if each.id == id), None)

    def without(self, id: str, presence: Presence) -> "RoomState":
        """The name goes too, which keeps the largest state within a packet."""
        member = self.member(id)
        gone = member and member._replace(name="", presence=presence, since=self.version + 1)
        return self.with_member(gone) if gone else self

    def with_member(self, member: Member) -> "RoomState":
        """In the place of the one with its id, or else last."""
        members = [member if each.id == member.id else each for each in self.members]
        return self._replace(members=tuple(members if member in members else [*members, member]))
