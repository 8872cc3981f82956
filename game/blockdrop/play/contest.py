"""A whole game on one clock: a single well, or a match between two.

The page, replays and the bot all drive a `Contest`, so none of them minds how many wells there are.
"""

from copy import copy
from typing import Any, Self

from blockdrop.core.randomness import MAX_SEED, ROUNDS, draw
from blockdrop.play.engine import Engine
from blockdrop.play.events import Event
from blockdrop.play.falling import NEVER
from blockdrop.play.inputs import Input
from blockdrop.play.rankings import Status
from blockdrop.play.setup import Setup

ROUND_BREAK_MS = 3500
_FIRST_REVISION_WITH_LATE_DRAWS = 2  # before it, the first top-out by an input ended the round at once


def start(setup: Setup) -> "Contest":
    return Match(setup) if len(setup.seats) > 1 else Contest(setup)


class Contest:
    """A single well. Its status, wins and state are the lead seat's."""

    round = 0
    round_started_at = 0  # add this to an event's time to put it on the contest's clock
    next_round_at: int | None = None  # during a break
    losers: tuple[int, ...] = ()  # the seats that lost the round that has just ended

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.lead = setup.lead
        self.wells = [Engine(setup, seat) for seat in range(len(setup.seats))]

    @property
    def lead_well(self) -> Engine:
        return self.wells[self.lead]

    @property
    def time(self) -> int:
        return self.wells[0].time

    @property
    def status(self) -> Status:
        return self.wells[0].status

    @property
    def wins(self) -> tuple[int, int] | None:
        """In a match: the lead seat's rounds, then its rival's."""
        return None

    @property
    def is_brief(self) -> bool:
        """If so, restarting needs no asking, and a game that is given up is not kept."""
        return len(self.wells) == 1 and self.wells[0].playfield.goal.is_brief

    @property
    def break_left_ms(self) -> int:
        """Until the next round; 0 in play."""
        return 0 if self.next_round_at is None else self.next_round_at - self.time

    @property
    def played_ms(self) -> int:
        """The time, less the breaks."""
        breaks = self.round + (self.next_round_at is not None)
        return self.time - breaks * ROUND_BREAK_MS + self.break_left_ms

    def is_in_play(self, seat: int) -> bool:
        """Whether this seat's keys would act at the present millisecond."""
        return self.status == "playing"

    def advance_to(self, time: int) -> None:
        self.wells[0].advance_to(time)

    def apply(self, given: Input) -> None:
        """Advance to the input's time, then act on it."""
        self.advance_to(given.time)
        self.act_on(given)

    def act_on(self, given: Input) -> None:
        """For a caller that has advanced to the input's time."""
        given.act_on(self.wells[0])

    def take_events(self) -> list[list[Event]]:
        """A list for each well."""
        return [well.take_events() for well in self.wells]

    def state(self) -> dict[str, Any]:
        return self.lead_well.state()

    def copy(self) -> Self:
        twin = copy(self)
        twin.wells = [well.copy() for well in self.wells]
        return twin

    def after_the_break(self) -> Self:
        """During one: a copy, as it will be when the next round starts."""
        twin = self.copy()
        twin.advance_to(self.time + self.break_left_ms)
        return twin


class Match(Contest):
    """Rounds between two wells, with a break between them, until one seat has the wins that it needs.

    A seat loses a round by topping out, or when the other reaches the mode's goal.
    A well's own clock, and so the time of its events, starts at 0 with each round. Keys are up at the start
    of a round, and those pressed in a break do nothing. If both lose in one millisecond, neither scores.
    So the survivor's inputs act to the end of that millisecond, and may yet turn the result into a draw.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._time = 0
        self._status: Status = "playing"
        self._wins = self._wins_before_round = (0, 0)
        self._round_ended_at: int | None = None
        self._garbage_owed = (0, 0)  # by seat: the hundredths of a row that a handicap has left over
        self._referee()

    @property
    def time(self) -> int:
        return self._time

    @property
    def status(self) -> Status:
        return self._status

    @property
    def wins(self) -> tuple[int, int]:
        return self._wins

    @property
    def rival_well(self) -> Engine:
        return self.wells[1 - self.lead]

    def is_in_play(self, seat: int) -> bool:
        return self._round_ended_at is None or (
            self._round_ended_at == self._time
            and self.wells[seat].status == "playing"
            and self.setup.revision >= _FIRST_REVISION_WITH_LATE_DRAWS
        )

    def advance_to(self, time: int) -> None:
        while self._status == "playing" and self._time < time:
            self._time = min(time, self._next_due())
            if self.next_round_at is None:
                for well in self.wells:
                    well.advance_to(self._time - self.round_started_at)
                self._referee()
            elif self._time == self.next_round_at:
                self._start_round()

    def act_on(self, given: Input) -> None:
        well = self.wells[given.seat]
        if given.time <= self._time and self.is_in_play(given.seat):
            given.act_on(well)
            self._referee()
        elif given.handling is not None:
            well.handling = given.handling  # for the next round

    def state(self) -> dict[str, Any]:
        return self.lead_well.state() | {
            "status": self._status,
            "time_ms": self._time,
            "wins": list(self._wins),
            "opponent": self.rival_well.state(),
        }

    def _next_due(self) -> int:
        if self.next_round_at is not None:
            return self.next_round_at
        return min(self.round_started_at + min(well.next_due() for well in self.wells), NEVER)

    def _referee(self) -> None:
        first, second = self.wells
        if first.playfield.outgoing or second.playfield.outgoing:
            self._garbage_owed = (self._hand_over_attacks(to=0), self._hand_over_attacks(to=1))
        if not first.status == second.status == "playing":
            self._end_round()

    def _hand_over_attacks(self, to: int) -> int:
        """Returns what the seat is still owed."""
        sender, receiver, owed = self.wells[1 - to].playfield, self.wells[to], self._garbage_owed[to]
        for sent in sender.outgoing:
            rows, owed = divmod(owed + sent * self.setup.seats[to].handicap.garbage, 100)
            if rows:
                receiver.playfield.incoming = receiver.playfield.incoming.with_attack(rows, receiver.time)
        sender.outgoing = ()
        return owed

    def _end_round(self) -> None:
        wells, seats = self.wells, (self.lead, 1 - self.lead)
        self.losers = tuple(
            [seat for seat in (0, 1) if wells[seat].status == "lost" or wells[1 - seat].status == "won"]
        )
        leads, rivals = (
            wins + (seat not in self.losers)
            for seat, wins in zip(seats, self._wins_before_round, strict=True)
        )
        self._wins, self._round_ended_at = (leads, rivals), self._time
        if self._wins[0] == self.setup.seats[seats[0]].handicap.wins:
            self._status = "won"
        elif self._wins[1] == self.setup.seats[seats[1]].handicap.wins:
            self._status = "lost"
        else:
            self._status, self.next_round_at = "playing", self._time + ROUND_BREAK_MS

    def _start_round(self) -> None:
        self.round += 1
        self.round_started_at, self.next_round_at = self._time, None
        self._wins_before_round, self._round_ended_at = self._wins, None
        self.losers, self._garbage_owed = (), (0, 0)
        finished = self.wells
        setup = self.setup._replace(
            seed=draw(self.setup.seed, ROUNDS, self.round, MAX_SEED + 1),
            seats=tuple(
                [
                    seat._replace(handling=well.handling)
                    for seat, well in zip(self.setup.seats, finished, strict=True)
                ]
            ),
        )
        self.wells = [Engine(setup, seat) for seat in range(len(finished))]
        for old, new in zip(finished, self.wells, strict=True):
            new.events[:0] = old.events
        self._referee()
