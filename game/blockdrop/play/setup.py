"""Everything that decides a game before its first input."""

from typing import Any, NamedTuple

from blockdrop.base.checks import check_choice, check_switch, check_whole, refuse
from blockdrop.base.options import Name
from blockdrop.core.board import EMPTY, GARBAGE
from blockdrop.core.pieces import HEIGHT, LETTERS, WIDTH
from blockdrop.core.randomness import MAX_SEED
from blockdrop.core.rules import EVERY_RULE_SET, RULE_SETS, RuleSet
from blockdrop.play.handling import Handling
from blockdrop.play.mode import Mode
from blockdrop.play.seats import MOST_SEATS, PERSON, WATCHER, Seat

MAX_QUEUE = 10_000


class Setup(NamedTuple):
    rules: str = "guideline"
    mode: Mode = Mode()
    seed: int = 0
    seats: tuple[Seat, ...] = (PERSON,)  # one for each well

    # A position to start from, other than the empty well.
    board: tuple[str, ...] = ()  # top first
    queue: str = ""
    hold: str | None = None

    # For practice.
    gravity: bool = True  # off, a piece only falls by soft drop
    auto_lock: bool = True  # off, a piece only locks by hard drop

    script: str = ""  # the name of a player's own mode, whose doings are in the log: see scripted.py

    # In a room, each person is at a screen of their own. This is the seat that this copy is seen from.
    room_seat: int | None = None

    unused_options: tuple[tuple[str, int], ...] = ()  # of an old game: see replay/old_versions.py

    @property
    def is_match(self) -> bool:
        """Whether a seat has any rivals."""
        return len(self.seats) > 1

    @property
    def lead(self) -> int:
        """The seat that the game is seen from, and whose result it is: the first of `people`, if any."""
        return next(iter(self.people), 0)

    @property
    def is_online(self) -> bool:
        return self.room_seat is not None

    @property
    def is_watched(self) -> bool:
        """Whether this is the copy of someone who was in the room, and had no seat."""
        return self.is_online and self.seats[self.lead].id == WATCHER

    @property
    def can_be_raced(self) -> bool:
        return self.mode.can_be_raced and not (self.is_online or self.script)

    @property
    def has_person(self) -> bool:
        return self.seats[self.lead].is_person

    @property
    def has_guest(self) -> bool:
        return any(seat.is_guest for seat in self.seats)

    @property
    def has_position(self) -> bool:
        return bool(self.board or self.queue or self.hold)

    @property
    def people(self) -> list[int]:
        """The seats that people steer at one screen. So a game in a room has one."""
        if self.room_seat is not None:
            return [self.room_seat]
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    @property
    def is_between_people(self) -> bool:
        return len(self.people) > 1

    @property
    def rule_set(self) -> RuleSet:
        """As the mode plays it."""
        return self.mode.adapt(EVERY_RULE_SET[self.rules])

    def wins_needed(self, seat: int) -> int:
        """The rounds that take the match."""
        return self.seats[seat].handicap.wins or self.mode.rounds_to_win

    def rivals_of(self, seat: int) -> list[int]:
        return [other for other in range(len(self.seats)) if other != seat]

    def seated(self, first: Seat = PERSON) -> "Setup":
        """With this player, and the mode's own rivals."""
        return self._replace(seats=(first, *self.mode.rivals))

    def with_seat(self, number: int, /, **changes: Any) -> "Setup":
        """With these fields of one seat changed."""
        seats = list(self.seats)
        seats[number] = seats[number]._replace(**changes)
        return self._replace(seats=tuple(seats))

    def with_lead(self, **changes: Any) -> "Setup":
        return self.with_seat(self.lead, **changes)

    def with_handling(self, handling: Handling) -> "Setup":
        """For each person."""
        seats = [seat._replace(handling=handling) if seat.is_person else seat for seat in self.seats]
        return self._replace(seats=tuple(seats))

    def checked(self) -> "Setup":
        check_choice(
            "rules", self.rules, (self.mode.suggested_rules,) if self.mode.has_fixed_rules else RULE_SETS
        )
        check_whole("seed", self.seed, 0, MAX_SEED)
        check_choice("the number of seats", len(self.seats), self._seat_counts())
        for seat in self.seats:
            seat.check()
        if self.room_seat is not None:
            check_whole("room_seat", self.room_seat, 0, len(self.seats) - 1)
            check_choice("the kind of the room_seat", self.seats[self.room_seat].kind, ("person",))
        _check_board(self.board)
        _check_queue(self.queue)
        check_choice("hold", self.hold, (None, *LETTERS))
        check_switch("gravity", self.gravity)
        check_switch("auto_lock", self.auto_lock)
        if not Name.is_allowed(self.script):
            raise refuse("script", "a name", self.script)
        if self.script and self.is_match:
            raise ValueError(f"a script needs a mode for one player, not {self.mode.key}")
        if not (self.queue or self.rule_set.deals_on):
            raise refuse("queue", "at least one letter, as no others follow", self.queue)
        return self

    def _seat_counts(self) -> tuple[int, ...]:
        mode = self.mode
        if self.is_online:
            return tuple(range(2, MOST_SEATS + 1)) if mode.in_a_room else ()
        return (2 if mode.title_for_two and self.is_between_people else 1 + len(mode.rivals),)


def check_rows(board: object) -> None:
    """A board's shape and marks. Full rows pass, since practice allows them."""
    if not isinstance(board, tuple) or len(board) > HEIGHT:
        raise refuse("board", f"a list of at most {HEIGHT} rows", board)
    marks = EMPTY + LETTERS + GARBAGE
    for row in board:
        if not isinstance(row, str) or len(row) != WIDTH or row.strip(marks):
            raise refuse("board", f"rows of {WIDTH} characters out of {marks}", row)


def _check_board(board: tuple[str, ...]) -> None:
    check_rows(board)
    for row in board:
        if EMPTY not in row:
            raise refuse("board", "rows with at least one empty cell", row)


def _check_queue(queue: object) -> None:
    if not isinstance(queue, str) or len(queue) > MAX_QUEUE or queue.strip(LETTERS):
        raise refuse("queue", f"at most {MAX_QUEUE} letters out of {LETTERS}", queue)
