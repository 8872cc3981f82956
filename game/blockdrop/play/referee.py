"""The referee of a match: it ranks the wells, picks their targets, and carries attacks between them.

It only reads the wells. All that it does to one is an input for that seat's log, which may arrive late.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from blockdrop.core.randomness import RIVALS, draw
from blockdrop.play.contestant import ROUND_BREAK_MS, Contestant, RoundResult
from blockdrop.play.falling import NEVER
from blockdrop.play.inputs import Input, Kind
from blockdrop.play.seats import MOST_SEATS
from blockdrop.play.setup import Setup

TARGET_MS = 5000  # for which a target that was picked by chance is kept


class Standings(NamedTuple):
    """How a game stands. Each tuple is by seat."""

    wins: tuple[int, ...]  # of rounds
    places: tuple[int | None, ...]  # in the match, from 1; None until that is known
    # A round that every seat has left is settled, and is not judged again.
    settled_wins: tuple[int, ...]
    settled_rounds: int = 0
    round: int = 0  # the latest that any seat has begun
    losers: tuple[int, ...] = ()  # of that round, once it is decided. In a draw, every seat
    winner: int | None = None  # of the match
    ended_at: int | None = None  # when the last well came to rest, once all have

    @property
    def next_round_at(self) -> int | None:
        """During a break."""
        is_break = self.losers and self.winner is None
        return self.ended_at + ROUND_BREAK_MS if is_break and self.ended_at is not None else None


def opening_standings(seats: int) -> Standings:
    return Standings((0,) * seats, (None,) * seats, (0,) * seats)


def judge(setup: Setup, contestants: Sequence[Contestant], before: Standings) -> Standings:
    """From each well's own result and clock, so the order in which news of them came doesn't matter."""
    first, last = min(rounds := [each.round for each in contestants]), max(rounds)
    is_at_rest = all(each.is_at_rest and each.round == last for each in contestants)
    ended_at = max([each.time for each in contestants]) if is_at_rest else None
    if not setup.is_match:
        return before._replace(ended_at=ended_at)
    if not setup.mode.has_rounds:
        return _knock_out([each.result_of(last) for each in contestants], before)._replace(ended_at=ended_at)

    wins, settled_wins, losers = list(before.settled_wins), before.settled_wins, tuple[int, ...]()
    for round in range(before.settled_rounds, last + 1):
        losers = losers_of([each.result_of(round) for each in contestants])
        wins = [count + bool(losers and seat not in losers) for seat, count in enumerate(wins)]
        settled_wins = tuple(wins) if round < first else settled_wins
    winner = next((seat for seat, count in enumerate(wins) if count >= setup.wins_needed(seat)), None)
    if winner is None and losers:
        winner = _by_walkover([each.result_of(last) for each in contestants])
        wins = [setup.wins_needed(seat) if seat == winner else count for seat, count in enumerate(wins)]
    order = [(seat == winner, count) for seat, count in enumerate(wins)]
    places = [None if winner is None else 1 + sum(other > own for other in order) for own in order]
    return Standings(tuple(wins), tuple(places), settled_wins, first, last, losers, winner, ended_at)


def _by_walkover(results: list[RoundResult]) -> int | None:
    """The last seat that has not left takes the match. If all have, that is the last to go."""
    if sum([not each.has_left for each in results]) > 1:
        return None
    return max(range(len(results)), key=lambda seat: (not results[seat].has_left, results[seat].time))


def _merit(result: RoundResult) -> tuple[int, int]:
    """The greater is the better: the first to reach the goal, then any still in, then the last to top out."""
    return {"won": (2, -result.time), "playing": (1, 0), "lost": (0, result.time)}[result.status]


def _is_decided(results: list[RoundResult]) -> bool:
    statuses = [each.status for each in results]
    return "won" in statuses or statuses.count("playing") <= 1


def losers_of(results: list[RoundResult]) -> tuple[int, ...]:
    """Of a round, once it is decided. If the best share a millisecond, nobody scores."""
    if not _is_decided(results):
        return ()
    merits = [_merit(each) for each in results]
    best = max(merits) if merits.count(max(merits)) == 1 else None
    return tuple([seat for seat, merit in enumerate(merits) if merit != best])


def _knock_out(results: list[RoundResult], before: Standings) -> Standings:
    """A single round can't be drawn, so a shared millisecond goes by progress, and then by seat."""
    is_decided, seats = _is_decided(results), range(len(results))
    order = sorted(seats, key=lambda seat: (_merit(results[seat]), results[seat].progress), reverse=True)
    places = [
        order.index(seat) + 1 if is_decided or results[seat].status == "lost" else None for seat in seats
    ]
    winner = order[0] if is_decided else None
    return before._replace(
        wins=tuple([int(seat == winner) for seat in seats]),
        places=tuple(places),
        losers=tuple(sorted(order[1:])) if is_decided else (),
        winner=winner,
    )


def targets(setup: Setup, contestants: Sequence[Contestant], time: int) -> list[int | None]:
    """By seat: whom an attack would go to now, or None if nobody else is left."""
    round = max([each.round for each in contestants])
    standing = {each.seat: each for each in contestants if each.result_of(round).status == "playing"}
    rivals = [
        [standing[seat] for seat in _shuffled(setup.seed, each.seat, time // TARGET_MS) if seat in standing]
        for each in contestants
    ]
    picked: list[int | None] = []
    for contestant, others in zip(contestants, rivals, strict=True):
        if contestant.aim == "top":
            others.sort(key=lambda other: other.well.playfield.coming_height, reverse=True)
        elif contestant.aim == "attackers":
            others.sort(key=lambda other: other.seat != contestant.attacker)
        picked.append(others[0].seat if others else None)
    # Those who hit back choose last, as they prefer someone who has them for a target.
    for contestant in standing.values():
        if contestant.aim == "attackers":
            aiming = [
                other.seat for other in rivals[contestant.seat] if picked[other.seat] == contestant.seat
            ]
            picked[contestant.seat] = next(iter(aiming), picked[contestant.seat])
    return picked


@lru_cache(maxsize=MOST_SEATS)  # the page asks for the targets many times a second
def _shuffled(seed: int, seat: int, period: int) -> tuple[int, ...]:
    """Every other seat, in a new order for each period. One who drops out leaves the rest in their order."""
    first = (period * MOST_SEATS + seat) * MOST_SEATS
    others = [other for other in range(MOST_SEATS) if other != seat]
    return tuple(sorted(others, key=lambda other: draw(seed, RIVALS, first + other, 2**32)))


class Referee:
    """What a game in play needs beyond the standings. A replay doesn't, as its logs have all of this."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._stopped = self._started = -1  # the latest rounds called; the calls may be on their way

    def orders(
        self, contestants: Sequence[Contestant], standings: Standings, time: int
    ) -> list[tuple[int, Input]]:
        """Each new input, with the seat that it is for."""
        orders = []
        for sender in [each for each in contestants if each.well.playfield.outgoing]:
            for rows in sender.take_attacks():
                if (target := targets(self._setup, contestants, time)[sender.seat]) is not None:
                    orders.append((target, Input(time, "garbage", rows=rows, sender=sender.seat)))
        if not standings.losers:
            return orders
        calls: list[Kind] = []
        # A game that is carried on has a new referee, and its logs may have the stop already.
        if self._stopped < standings.round:
            self._stopped = standings.round
            calls += [] if all(each.is_stopped for each in contestants) else ["stop_round"]
        if time >= (standings.next_round_at or NEVER) and self._started <= standings.round:
            self._started = standings.round + 1
            calls += ["start_round"]
        return orders + [(each.seat, Input(time, call)) for call in calls for each in contestants]
