"""Whole matches on a bad network, each from a seed, and what must be true of every one."""

import random
from collections import defaultdict

from blockdrop.base.jobs import finish
from blockdrop.bot.pace import steady
from blockdrop.bot.player import BotPlayer, Habits
from blockdrop.online.state import GAMES, GRACE_MS, Options
from blockdrop.play.contestant import Contestant
from blockdrop.play.inputs import Input
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.drivers import Driver
from blockdrop.replay.playback import resume
from tests.support.network import Device, Network, Weather

PARTITION_MS = 10_000
_LONGEST_MS = 400_000


class Player(Device):
    """It stacks well enough to attack for a while in each round, and then drops pieces until it tops out."""

    def __init__(self, network, name, chance, **others):
        self._chance, self._round, self._gives_up_at = chance, None, 0
        super().__init__(network, name, **others)

    def play(self, game):
        contest, seat = game.contest, self.seat
        if seat is not None and contest.is_in_play(seat):
            if self._round != (game, contest.round):
                self._round, self._gives_up_at = (
                    (game, contest.round),
                    contest.time + self._chance.randint(2000, 9000),
                )
                habits = Habits(aim=self._chance.choice(["anyone", "attackers", "top"]))
                game.seat(BotPlayer(seat, 2, seat, habits, pace=steady(self._chance.randint(150, 350))))
            if contest.time > self._gives_up_at:
                game.seat(Driver(seat))
                game.apply(seat, Input(contest.time, "press", "hard_drop"))
                game.apply(seat, Input(contest.time, "release", "hard_drop"))
        super().play(game)


class Storm:
    """One room, one match, and what befell it."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        weather = Weather(chance.randint(0, 300), chance.randint(0, 120), loss=0.05, copies=0.05)
        self.network = network = Network(weather, seed, step_ms=100)
        self.seats = 2 + seed % 7
        bots = (1,) * (self.seats > 2 and chance.random() < 0.15)
        rules = chance.choice(["modern", "league", "guideline"])
        game = "versus" if self.seats == 2 and seed % 3 else chance.choice([*GAMES, "battle"])
        self.options = Options(game, rules, chance.choice([1, 1, 2]) if self.seats < 5 else 1, 20, bots)
        self.devices = [self._device(0, options=self.options)]
        self.devices += [self._device(number) for number in range(1, self.seats - len(bots))]
        self.people = list(self.devices)
        self.befell = []
        network.wait_until(lambda: all(len(each.room.roster()) == len(self.devices) for each in self.devices))
        network.wait(chance.choice([0, 2500]))

    def _device(self, number, **others):
        chance = self.chance
        clock = (chance.randrange(10**9), chance.uniform(0.998, 1.002))
        return Player(
            self.network, f"P{number}", chance, has_webrtc=chance.random() < 0.7, clock=clock, **others
        )

    def play(self):
        network, chance = self.network, self.chance
        for each in self.devices:
            each.room.set_ready(True)
        network.wait_until(lambda: self.devices[0].game)
        mishaps = [
            (self._partition, 0.5),
            (self._lose_the_host, 0.4),
            (self._reload, 0.2),
            (self._arrive, 0.2),
        ]
        self._plan = [
            (network.now + chance.randint(1000, 14_000), each)
            for each, odds in mishaps
            if chance.random() < odds
        ]
        end = network.now + _LONGEST_MS
        while not self.is_settled():
            assert network.now < end, "the match never ended"
            network.wait(100)
            for due in [each for each in self._plan if each[0] <= network.now]:
                self._plan.remove(due)
                due[1]()
        return self

    def is_settled(self):
        return not any(
            each.room.is_match_on or (each.game and not each.game.contest.is_over) for each in self.devices
        )

    def _partition(self):
        self.befell.append("partition")
        for each in self.chance.sample(self.devices, self.chance.randint(1, max(1, len(self.devices) - 1))):
            each.port.side = 1
        self._plan.append((self.network.now + PARTITION_MS, self._heal))

    def _heal(self):
        for each in self.devices:
            each.port.side = 0

    def _lose_the_host(self):
        """Only once the others have the match. One that the host alone has heard of goes with the host."""
        host, *others = self.devices
        if not all(each.game for each in others):
            self._plan.append((self.network.now + 500, self._lose_the_host))
            return
        self.devices.remove(host)
        if self.chance.random() < 0.5:
            self.befell.append("host vanishes")
            host.vanish()
        else:
            self.befell.append("host leaves")
            host.room.leave()

    def _reload(self):
        self.befell.append("reload")
        self.chance.choice(self.devices).reload()

    def _arrive(self):
        self.befell.append("late arrival")
        self.devices.append(self._device(len(self.people)))

    def check(self):
        """Returns how many attacks were sent, and how many crossed another."""
        games = [each.game for each in self.devices if each.game]
        first, replay = games[0], games[0].replay()
        assert all(each.game for each in self.devices if each in self.people), "a player has no match"
        for game in games:
            assert game.logs == first.logs, "the logs differ"
            assert game.contest.standings.winner == first.contest.standings.winner is not None
            assert not game.astray
        for each in self.devices:
            assert not any(peer.has_offended for peer in each.room._members.peers.values())
        played_back = finish(resume(decode(encode(replay)))).contest
        assert played_back.is_over and played_back.places == first.contest.places
        winner = self.devices[0].room.state.match.entrants[first.contest.standings.winner].player
        for each in self.devices:
            if each.room.state:
                wins = {member.id: member.wins for member in each.room.state.members if member.wins}
                assert wins == ({winner: 1} if winner else {}), "the tally is wrong"
        stayed = {each.room.me for each in self.devices}
        for contestant, entrant in zip(
            first.contest.contestants, self.devices[0].room.state.match.entrants, strict=True
        ):
            assert not (contestant.has_left and entrant.player in stayed), "one who stayed has forfeited"
        return check_the_attacks(replay)


def check_the_attacks(replay):
    """From the logs alone, and row by row, which is not how the protocol works it out.

    Each attack is taken once and in order, for its rows less those that crossed it.
    """
    sent, taken, rests_at = defaultdict(list), defaultdict(list), {}
    for seat, log in enumerate(replay.logs):
        contestant, unsent = Contestant(replay.setup, seat), []
        for given in log:
            round = contestant.round
            contestant.apply(given)
            unsent = [] if contestant.round > round else unsent + list(contestant.take_attacks())
            if given.kind == "attack":
                seen = len(taken[round, given.target, seat])
                sent[round, seat, given.target].append((given.time, [seen] * unsent.pop(0)))
            elif given.kind == "garbage":
                taken[round, given.sender, seat].append(given.rows)
            rests_at[contestant.round, seat] = contestant.well.time and contestant.time
    crossed = 0
    for round, sender, target in {*sent, *taken}:
        attacks, arrivals = sent[round, sender, target], taken[round, sender, target]
        assert len(arrivals) <= len(attacks), "an attack was doubled"
        # One may be missing only if the well came to rest while it could still have been on its way.
        # A bot also stands still for the grace, if the device that it plays on vanishes.
        longest_way_ms = PARTITION_MS + 5000 + GRACE_MS * (not replay.setup.seats[target].is_person)
        for time, _rows in attacks[len(arrivals) :]:
            assert rests_at[round, target] < time + longest_way_ms, "an attack was lost"
        answers = [
            (number, seen)
            for number, (_time, rows) in enumerate(sent[round, target, sender])
            for seen in rows
        ]
        for number, ((_time, rows), arrived) in enumerate(zip(attacks, arrivals, strict=False)):
            crossing = [each for each in answers if each[0] >= rows[0] and each[1] <= number][: len(rows)]
            for row in crossing:
                answers.remove(row)
            assert arrived == len(rows) - len(crossing), "an attack has the wrong rows"
            crossed += bool(crossing)
    return sum(map(len, sent.values())), crossed
