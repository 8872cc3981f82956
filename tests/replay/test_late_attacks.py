"""A well depends on its own log alone, however late the referee's inputs reach it."""

import random
from collections import deque
from itertools import groupby
from types import SimpleNamespace

import pytest

from blockdrop.app.live.session import Session
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.bot.beam import Budget
from blockdrop.bot.hands import think_and_advance
from blockdrop.bot.pace import at_rate
from blockdrop.bot.player import BotPlayer
from blockdrop.bot.strengths import Beam
from blockdrop.play.contestant import ROUND_BREAK_MS, Contestant
from blockdrop.play.inputs import Input
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.drivers import Driver
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from tests.support.matches import QUAD, tap, top_out, wait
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
    for _stride in range(20_000):
        think_and_advance(recording, recording.contest.time + 100)
        if recording.contest.is_over:
            return recording
    pytest.fail(f"the match stands at {recording.contest.time} ms")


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
        assert alone.well.state() == original.well.state()
        assert [*map(alone.result_of, range(9))] == [*map(original.result_of, range(9))]

    again = finish(resume(replay)).contest
    assert (again.state(), again.standings.winner) == (live.contest.state(), live.contest.standings.winner)
    assert again.is_over and again.standings.winner is not None


def test_nothing_that_the_referee_sends_is_lost_or_doubled():
    live = played_late(2, 1)
    for driver, log in zip(live.drivers, live.logs, strict=True):
        received = [each[1:] for each in log if each.kind in ("garbage", "stop_round", "start_round")]
        assert received == [each[1:] for each in driver.sent][: len(received)]
        assert [each.kind for each in driver.sent].count("start_round") == live.contest.standings.round > 0


def with_a_slow_line(**fields):
    """To the second seat, whose player does nothing."""
    recording = Recording(setup_of("modern", "versus", **fields))
    recording.seat(FarAway(Driver(1), SimpleNamespace(randint=lambda least, most: 300)))
    return recording


def test_an_attack_reaches_a_rival_who_has_yet_to_hear_that_the_round_has_started():
    game = with_a_slow_line(board=("XXXXXXXXX.",) * 5, queue="I")
    top_out(game, 1)
    wait(game, ROUND_BREAK_MS)
    tap(game, 0, *QUAD)
    assert [each.round for each in game.contest.contestants] == [1, 0]
    wait(game, 300)
    assert game.contest.wells[1].playfield.incoming.rows() == 4


def test_a_session_has_its_break_and_its_end_though_the_stop_comes_late():
    game, phases = with_a_slow_line(), []
    session = Session(game, [], [])
    while session.phase != "ending" and game.contest.time < 20_000:
        session.advance(50)
        phases.append(session.phase)
        if session.phase == "playing" and game.contest.is_in_play(0) and game.contest.is_in_play(1):
            top_out(game, 0)
    assert [phase for phase, _ in groupby(phases)] == ["countdown", "playing", "break", "playing", "ending"]


def test_a_log_that_runs_rounds_ahead_of_another_is_refused():
    rounds = [
        Input(at * 4000 + ms, kind)
        for at in range(5)
        for ms, kind in ((0, "stop_round"), (3500, "start_round"))
    ]
    with pytest.raises(PlayerError, match="altered"):
        finish(resume(Replay(setup_of(mode="versus"), (tuple(rounds), ()), 20_000)))


def test_no_log_brings_a_player_back_into_a_free_for_all():
    log = (Input(0, "resign"), Input(0, "stop_round"), Input(4000, "start_round"))
    contest = finish(resume(Replay(setup_of(mode="battle", players=3), (log, (), ()), 5000))).contest
    assert contest.places == (3, None, None)
