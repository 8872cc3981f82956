"""A well depends on its own log alone, however late the referee's inputs reach it."""

import random
from collections import deque

import pytest

from blockdrop.base.jobs import finish
from blockdrop.bot.beam import Budget
from blockdrop.bot.hands import think_and_advance
from blockdrop.bot.pace import at_rate
from blockdrop.bot.player import BotPlayer
from blockdrop.bot.strengths import Beam
from blockdrop.play.contestant import Contestant
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.drivers import Driver
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from tests.support.setups import setup_of

LONGEST_DELAY_MS = 2000


class FarAway(Driver):
    """A bot at the end of a slow line, on which nothing overtakes."""

    def __init__(self, bot, chance):
        super().__init__(bot.seat)
        self._bot, self._chance, self._on_the_way = bot, chance, deque()
        self.sent, self.delays = [], []

    def receive(self, game, order):
        latest = self._on_the_way[-1].time if self._on_the_way else 0
        arrives = max(latest, order.time + self._chance.randint(0, LONGEST_DELAY_MS))
        self._on_the_way.append(order._replace(time=arrives))
        self.sent.append(order)
        self.delays.append(arrives - order.time)

    def notice(self, contest):
        self._bot.notice(contest)
        self.due = min([self._bot.due, *[each.time for each in self._on_the_way]])

    @property
    def is_ready(self):
        return self.due < self._bot.due or self._bot.is_ready

    def think(self, contest):
        return self._bot.think(contest)

    def act(self, game, contest):
        if self._on_the_way and self._on_the_way[0].time <= contest.time:
            game.apply(self.seat, self._on_the_way.popleft())
        else:
            self._bot.act(game, contest)


def played_late(seats, seed):
    options = {"mode": "versus"} if seats == 2 else {"mode": "battle", "players": seats}
    recording, chance = Recording(setup_of("modern", seed=seed, **options)), random.Random(seed)
    for seat in range(seats):
        bot = BotPlayer(seat, 2, seed, mind=Beam(Budget(2, 2)), pace=at_rate(chance.uniform(2, 6)))
        recording.seat(FarAway(bot, chance))
    while not recording.contest.is_over:
        think_and_advance(recording, recording.contest.time + 100)
    return recording


@pytest.mark.parametrize(("seats", "seed"), [(2, 1), (2, 2), (2, 3), (3, 4), (5, 5), (8, 6)])
def test_each_well_replays_from_its_own_log_to_the_same_board(seats, seed):
    live = played_late(seats, seed)
    delays = [delay for driver in live.drivers for delay in driver.delays]
    assert max(delays) > LONGEST_DELAY_MS * 0.8
    assert sum(each.kind == "garbage" for log in live.logs for each in log) >= 10
    replay = decode(encode(live.replay()))

    for seat, log in enumerate(replay.logs):
        alone = Contestant(replay.setup, seat)
        for given in log:
            alone.apply(given)
        alone.advance_to(replay.end_time)
        original = live.contest.contestants[seat]
        assert (alone.well.state(), alone.past_rounds) == (original.well.state(), original.past_rounds)

    again = finish(resume(replay)).contest
    assert (again.state(), again.standings.winner) == (live.contest.state(), live.contest.standings.winner)
    assert again.is_over and again.standings.winner is not None


def test_nothing_that_the_referee_sends_is_lost_or_doubled():
    live = played_late(2, 1)
    for driver, log in zip(live.drivers, live.logs, strict=True):
        received = [each[1:] for each in log if each.kind in ("garbage", "stop_round", "start_round")]
        assert received == [each[1:] for each in driver.sent][: len(received)]
        assert [each.kind for each in driver.sent].count("start_round") == live.contest.standings.round > 0
