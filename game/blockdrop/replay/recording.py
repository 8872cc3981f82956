"""A game in play: its drivers act, its referee carries attacks, and each seat's log is written."""

from typing import TYPE_CHECKING

from blockdrop.play.contest import Contest
from blockdrop.play.events import Event
from blockdrop.play.falling import NEVER
from blockdrop.play.inputs import Input
from blockdrop.play.referee import Referee
from blockdrop.play.setup import Setup
from blockdrop.replay.drivers import Driver
from blockdrop.replay.replay import Origin, Replay
from blockdrop.replay.tally import Tally, counts_finesse

if TYPE_CHECKING:
    from blockdrop.replay.match_stats import MatchStats


class Recording:
    def __init__(self, setup: Setup, origin: Origin = "player", played_at: int = 0) -> None:
        self.contest = Contest(setup)
        self.logs: list[list[Input]] = [[] for _seat in setup.seats]
        self.drivers = [Driver(seat) for seat in range(len(setup.seats))]
        self.is_in_real_time = self._has_only_a_person = False
        self.origin = origin
        self.played_at = played_at
        self.gestures = False
        self.tallies = {seat: Tally(setup) for seat in setup.people or [setup.lead]}
        self.tally = self.tallies[setup.lead]
        self._referee = Referee(setup)
        self.match_stats: MatchStats | None = None
        if setup.is_match:
            from blockdrop.replay import match_stats  # late, as the page starts without it

            self.match_stats = match_stats.MatchStats(
                len(setup.seats), self.contest.lead_well.playfield.board.height
            )

    @property
    def pieces(self) -> int:
        """Of every seat that is tallied: the people's, or else the lead's."""
        return sum([tally.pieces for tally in self.tallies.values()])

    @property
    def has_finesse(self) -> bool:
        return counts_finesse(self.contest.lead_well.rules, self.gestures)

    def seat(self, *drivers: Driver) -> None:
        """Each takes the place of its seat's driver."""
        for driver in drivers:
            self.drivers[driver.seat] = driver
        self.is_in_real_time = any(driver.needs_real_time for driver in self.drivers)
        self._has_only_a_person = self.is_in_real_time and not self.contest.is_match

    def advance_to(self, time: int) -> None:
        """With each driver's act, and each attack, at its own millisecond.

        A driver that is due but still thinking stops the clock, or in real time acts late.
        """
        contest = self.contest
        if self._has_only_a_person and contest.time < time:  # the usual frame, with nothing to stop for
            contest.advance_to(time)
            return
        while True:
            first, due = None, NEVER
            for driver in self.drivers:
                driver.notice(contest)
                if driver.due < due and (driver.is_ready or not self.is_in_real_time):
                    first, due = driver, driver.due
            if first and due <= contest.time:
                if not first.is_ready:
                    return
                first.act(self, contest)
            elif contest.time < time and not contest.is_over:
                self._move_on(min(time, due, max(contest.next_due(), contest.time + 1)))
            else:
                return

    def apply(self, seat: int, given: Input) -> None:
        """A later input brings the clock up to it first, and is dropped if the game ends on the way."""
        contest = self.contest
        if given.time > contest.time:
            self.advance_to(given.time)
        elif given.time < contest.time:
            raise ValueError("An input can't change the past.")
        if given.time == contest.time:
            self.logs[seat].append(given)
            contest.apply(seat, given)
            self._move_on(given.time)

    def take_events(self) -> list[list[Event]]:
        """The tallies and the statistics are up to date after this."""
        events = self.contest.take_events()
        for seat, tally in self.tallies.items():
            tally.count(events[seat])
        if self.match_stats:
            self.match_stats.count(events)
        return events

    def replay(self) -> Replay:
        contest, logs = self.contest, tuple([tuple(log) for log in self.logs])
        return Replay(contest.setup, logs, contest.time, self.origin, self.played_at, self.gestures)

    def _move_on(self, time: int) -> None:
        contest = self.contest
        contest.advance_to(time)
        if contest.is_match:
            for seat, order in self._referee.orders(contest.contestants, contest.standings, contest.time):
                self.drivers[seat].receive(self, order)
