"""The statistics that explain a match: each seat's figures round by round, and its course over time.

They are counted from the wells' events alone, for any number of seats, and as the events come. So they are
ready when a match ends, and cost one pass through a replay.
"""

from collections.abc import Sequence
from typing import NamedTuple

from blockdrop.play.contest import Contest
from blockdrop.play.contestant import RoundResult
from blockdrop.play.events import Ended, Event, GarbageRose, Locked, RoundBegan
from blockdrop.play.referee import losers_of
from blockdrop.replay.tally import ratio

SPIKE_GAP_MS = 1000  # a spike goes on while each attack comes within this of the last

_COUNTED = (Locked, GarbageRose, Ended)


class Figures(NamedTuple):
    """Of one seat, over a round or several. All but the first two and the chain are rows."""

    time_ms: int = 0  # in play
    pieces: int = 0
    attack: int = 0  # before any of it went to cancel garbage
    sent: int = 0
    taken: int = 0  # that rose into the well
    cancelled: int = 0
    cleared: int = 0  # of garbage
    longest_chain: int = 0  # Quads and spin clears, with no plain clear between them
    largest_spike: int = 0

    @property
    def pieces_per_second(self) -> float:
        return ratio(1000 * self.pieces, self.time_ms)

    @property
    def attack_per_minute(self) -> float:
        return ratio(60_000 * self.attack, self.time_ms)

    @property
    def attack_per_piece(self) -> float:
        return ratio(self.attack, self.pieces)

    @property
    def most_back_to_backs(self) -> int:
        """The longest chain as play shows it."""
        return max(0, self.longest_chain - 1)

    @property
    def vs_score(self) -> float:
        """The rows of attack and of cleared garbage, in a hundred seconds."""
        return ratio(100_000 * (self.attack + self.cleared), self.time_ms)


def total(parts: Sequence[Figures]) -> Figures:
    """So a rate is that of the whole time, and not a mean of the rounds' rates."""
    *counts, chains, spikes = zip(Figures(), *parts, strict=True)
    return Figures._make([*map(sum, counts), max(chains), max(spikes)])


class Side(NamedTuple):
    """One seat's part in a round. Times are on the match's clock."""

    figures: Figures
    heights: Sequence[tuple[int, int]]  # each time that the stack's height changed, and the new height
    attacks: Sequence[tuple[int, int]]  # the time and the rows of each, before any cancelling
    topped_out_at: int | None


class Round(NamedTuple):
    start: int
    end: int
    sides: Sequence[Side]  # by seat
    winner: int | None  # None in a draw, and in a round that was left unfinished


class _Count:
    """One seat's part in a round, so far."""

    def __init__(self, start: int, height: int) -> None:
        self.start = start
        self.result = RoundResult()
        self.heights = [(start, height)]
        self.attacks: list[tuple[int, int]] = []
        self.pieces = self.sent = self.taken = self.cancelled = self.cleared = 0
        self.longest_chain = self.largest_spike = self._spike = self._sent_at = 0

    def take(self, event: Event) -> None:
        if type(event) is Locked:
            self._lock(event)
        elif type(event) is GarbageRose:
            self._rise(event)
        elif type(event) is Ended:
            self.result = RoundResult("won" if event.won else "lost", event.time)

    def _lock(self, lock: Locked) -> None:
        self.pieces += 1
        top = max([y for _x, y in lock.piece.cells]) + 1
        height = max(lock.board.height, top) - len(lock.full_rows)
        if height != self.heights[-1][1]:
            self.heights.append((self.start + lock.time, height))
        if lock.full_rows:
            self._count_clear(lock)

    def _count_clear(self, lock: Locked) -> None:
        self.cleared += lock.dug
        self.cancelled += lock.cancelled
        self.longest_chain = max(self.longest_chain, lock.clear.streak)
        if attack := lock.clear.attack:
            self.attacks.append((self.start + lock.time, attack))
        if lock.sent:
            self.sent += lock.sent
            self._spike = lock.sent + (self._spike if lock.time - self._sent_at <= SPIKE_GAP_MS else 0)
            self.largest_spike, self._sent_at = max(self.largest_spike, self._spike), lock.time

    def _rise(self, rise: GarbageRose) -> None:
        self.taken += rise.rows
        self.heights.append((self.start + rise.time, self.heights[-1][1] + rise.rows))

    def side(self, round_ms: int, *, has_left: bool) -> Side:
        has_lost = self.result.status == "lost"
        time_ms = self.result.time if has_lost else round_ms
        garbage = self.sent, self.taken, self.cancelled, self.cleared
        attack = sum([rows for _time, rows in self.attacks])
        figures = Figures(time_ms, self.pieces, attack, *garbage, self.longest_chain, self.largest_spike)
        return Side(
            figures, self.heights, self.attacks, self.start + time_ms if has_lost and not has_left else None
        )


class MatchStats:
    def __init__(self, seats: int, height: int = 0) -> None:
        """`height` is that of the stack that each round starts with."""
        self._height = height
        self._counts = [[_Count(0, height)] for _seat in range(seats)]  # by seat, and then by round

    def count(self, events_by_seat: Sequence[Sequence[Event]]) -> None:
        """How the events are cut into batches never changes a figure."""
        for counts, events in zip(self._counts, events_by_seat, strict=True):
            for event in events:
                if type(event) is RoundBegan:
                    counts.append(_Count(event.time, self._height))
                elif type(event) in _COUNTED:
                    counts[-1].take(event)

    def rounds(self, contest: Contest) -> list[Round]:
        """Those that every seat has begun. One that is still in play ends at the contest's present time."""
        return [
            _round_of(counts, contest, number)
            for number, counts in enumerate(zip(*self._counts, strict=False))
        ]


def counted_round(
    events_by_seat: Sequence[Sequence[Event]], start: int, ms: int, winner: int | None
) -> Round:
    """Of a round that is known only by its wells' events."""
    counts = [_Count(start, 0) for _events in events_by_seat]
    for count, events in zip(counts, events_by_seat, strict=True):
        for event in events:
            count.take(event)
    return Round(start, start + ms, [count.side(ms, has_left=False) for count in counts], winner)


def _round_of(counts: Sequence[_Count], contest: Contest, number: int) -> Round:
    """In a room, the seats start a little apart, and play on until they hear that the round is decided."""
    results, start = [each.result for each in counts], min([each.start for each in counts])
    losers = losers_of(results)
    round_ms = max([each.time for each in results]) if losers else contest.time - start
    end = max(start + round_ms, *[max([each.heights[-1], *each.attacks[-1:]])[0] for each in counts])
    sides = [
        count.side(round_ms, has_left=contestant.result_of(number).has_left)
        for count, contestant in zip(counts, contest.contestants, strict=True)
    ]
    winners = [seat for seat in range(len(counts)) if losers and seat not in losers]
    return Round(
        start, max(end, *[each.topped_out_at or 0 for each in sides]), sides, next(iter(winners), None)
    )
