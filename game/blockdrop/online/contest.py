"""A match as one device sees it. Its own wells are on its clock, and the others are as far as their logs."""

from blockdrop.play import referee
from blockdrop.play.contest import Contest
from blockdrop.play.falling import NEVER
from blockdrop.play.setup import Setup

LEAST_NOTICE_MS = 1500  # of a round's start, for one who hears late that the last is over


class OnlineContest(Contest):
    def __init__(self, setup: Setup) -> None:
        self.own: list[int] = []  # the seats whose logs this device writes
        self.round = 0  # the latest that this device lets a seat begin
        self.is_waiting = False  # for a log to reach the moment that would decide the round
        self.next_round_at = None
        super().__init__(setup)
        self.set_own([])

    def set_own(self, seats: list[int]) -> None:
        self.own, self.on_the_clock = seats, [self.contestants[seat] for seat in seats]

    def next_due(self) -> int:
        starts_at = self.next_round_at if self.standings.round == self.round else None
        return min([starts_at or NEVER, *[each.next_due() for each in self.on_the_clock]])

    def advance_to(self, time: int) -> None:
        if self.is_waiting:
            self._judged = None
        super().advance_to(time)
        if self.next_round_at and time >= self.next_round_at:
            self.round = self.standings.round + 1

    def _judge(self) -> None:
        standings = referee.judge(self.setup, self.contestants, self.standings)
        self.is_waiting = bool(standings.losers) and self._is_too_soon(standings.round)
        if self.is_waiting:
            undecided = self.standings._replace(round=standings.round, losers=(), ended_at=None)
            standings = self.standings if undecided == self.standings else undecided
        announced = self.next_round_at if standings.round == self.standings.round else None
        self._stand(standings)
        if self.next_round_at and self.own:
            self.next_round_at = announced or max(self.next_round_at, self.time + LEAST_NOTICE_MS)

    def _is_too_soon(self, round: int) -> bool:
        """Whether a well that seems to be still in may yet turn out to have ended first."""
        results = [each.result_of(round) for each in self.contestants]
        finishes = [each.time for each in results if each.status == "won"]
        decided_at = min(
            finishes, default=max([each.time for each in results if each.status == "lost"], default=0)
        )
        return any(
            result.status == "playing" and (result.time < decided_at or contestant.round < round)
            for contestant, result in zip(self.contestants, results, strict=True)
        )
