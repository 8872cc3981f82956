"""A match in play on one device. It referees the seats that it writes the logs of, and replays the others.

A well here never waits for another device, and is never rolled back. A log stops growing once its well is at
rest, so a device on which the match is over has all of every log.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from blockdrop.bot.player import bots_of
from blockdrop.online.contest import OnlineContest
from blockdrop.online.crossfire import Attack, Lane
from blockdrop.online.packets import MOST_INPUTS, Excerpt, Offence
from blockdrop.online.state import Mark
from blockdrop.play.contestant import ROUND_BREAK_MS, Contestant
from blockdrop.play.inputs import Input, Kind
from blockdrop.play.setup import Setup
from blockdrop.replay.digits import Reader
from blockdrop.replay.drivers import Driver
from blockdrop.replay.logs import LogReader, LogWriter
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import MAX_WAITING_ATTACKS, Replay

_MOST_AHEAD_MS = 1000  # of this device's clock. A log that is further on waits
_FAR_BEHIND_MS = 15_000
_INPUTS_A_TURN, _MS_A_TURN = 64, 60_000  # of each log, so that catching up never freezes the page
_SPREAD_MS = 450  # a relay's excerpts come twice a second, and are shown over this long
_HURRY_AFTER_MS, _HURRIED_PIECE_MS = 2000, 200  # of the bots, once every person is out
_SPARE_INPUTS, _MS_AN_INPUT = 2000, 4  # no log grows faster, and the fastest hands need a tenth of it


class Offer(NamedTuple):
    """An excerpt that has come, and is being played."""

    first: int
    inputs: Sequence[Input]
    through: int
    check: int | None = None
    is_forfeit: bool = False  # written in the name of one who has left, whose well may not play on
    spread_until: int = 0

    @property
    def end(self) -> Mark:
        return Mark(self.first + len(self.inputs), self.through)


class OnlineGame(Recording):
    contest: OnlineContest

    def __init__(self, setup: Setup, played_at: int) -> None:
        super().__init__(setup, "player", played_at)
        self.contest, self.is_in_real_time = OnlineContest(setup), True
        self.through = [0] * len(setup.seats)
        self.changes = 0  # counts whatever a rival would see happen in this device's wells
        self.presses = 0  # counts its player's
        self.astray: set[int] = set()  # the seats whose wells differ here from what their devices have
        self.illegal: set[int] = set()  # the seats whose logs went on with what no player could do
        self.inherited = [0] * len(setup.seats)  # the inputs of each log that an earlier author wrote
        self._leaving: set[int] = set()
        self._hurries_at = [0] * len(setup.seats)
        self._offers: dict[int, Offer] = {}
        self._unsent: list[tuple[int, ...]] = [()] * len(setup.seats)  # attacks with no target yet
        # By round, sender and target.
        self._lanes: defaultdict[tuple[int, int, int], Lane] = defaultdict(Lane)
        self._awaited: set[tuple[int, int, int]] = set()  # the lanes that may have an attack to take

    @staticmethod
    def restored(replay: Replay, through: Sequence[int], time: int) -> "OnlineGame":
        """From logs that this device has played before. No seat is its own yet."""
        game = OnlineGame(replay.setup, replay.played_at)
        game._offers = {seat: Offer(0, log, through[seat]) for seat, log in enumerate(replay.logs)}
        game.inherited, before = [len(log) for log in replay.logs], None
        while before != (before := (game.marks, game.contest.round, game.contest.time)):
            game.play_until(time)
            game.take_events()
        game._offers.clear()
        return game

    def seat(self, *drivers: Driver) -> None:
        super().seat(*drivers)
        self.is_in_real_time = True

    def replay(self) -> Replay:
        """It ends with the furthest well, which may be ahead of this device's clock, or far behind it."""
        times = [each.time for each in self.contest.contestants] + [log[-1].time for log in self.logs if log]
        return super().replay()._replace(end_time=max(times))

    @property
    def marks(self) -> list[Mark]:
        return [Mark(len(log), through) for log, through in zip(self.logs, self.through, strict=True)]

    @property
    def is_spreading(self) -> bool:
        """Whether a rival's well will move on with no more news."""
        return any(offer.spread_until > self.contest.time for offer in self._offers.values())

    def is_awaited(self, seat: int) -> bool:
        """Whether the match can't end without more of that seat's log."""
        contestant = self.contest.contestants[seat]
        return not contestant.is_at_rest or contestant.round < self.contest.round

    def is_leaving(self, seat: int) -> bool:
        return seat in self._leaving

    def is_held_up_by(self, seat: int) -> bool:
        """For a moment, this is true of any seat. If it lasts, the match can't end."""
        contest, contestant = self.contest, self.contest.contestants[seat]
        if contestant.is_at_rest:
            return contestant.round < contest.round
        return bool(contest.losers) or contest.time - self.through[seat] > _FAR_BEHIND_MS

    def play_until(self, time: int) -> None:
        if self.contest.is_over or time < 0:
            return
        self.advance_to(min(time, self.contest.time + _MS_A_TURN))
        if self._offers:
            for seat, offer in list(self._offers.items()):
                self._play(seat, offer)
            self._move_on(self.contest.time)

    # This device's seats

    def write_for(self, seat: int, *, has_left: bool) -> None:
        """From here on, this device writes that seat's log."""
        contest = self.contest
        self.forget(seat)
        contest.set_own([*contest.own, seat])
        if has_left:
            self.leave(seat)
        else:
            self.seat(*[bot for bot in bots_of(contest.setup) if bot.seat == seat])
        self.changes += 1
        if not contest.is_over:
            self._move_on(contest.time)

    def stop_writing_for(self, seat: int) -> None:
        self.contest.set_own([each for each in self.contest.own if each != seat])
        self._leaving.discard(seat)
        self.seat(Driver(seat))

    def leave(self, seat: int) -> None:
        """It forfeits where its log ends, or else as the next round begins."""
        self._leaving.add(seat)
        self._referee_for(self.contest.contestants[seat])
        self.contest.advance_to(self.contest.time)

    def apply(self, seat: int, given: Input) -> None:
        """An input at the present millisecond. It is dropped unless the seat is in play on this device."""
        contest = self.contest
        if seat in contest.own and contest.is_in_play(seat) and not contest.contestants[seat].is_stopped:
            self.presses += given.kind == "press" and contest.setup.seats[seat].is_person
            self._record(seat, given)
            self._move_on(contest.time)

    def _move_on(self, time: int) -> None:
        contest = self.contest
        self.changes += contest.next_due() <= time
        while True:
            contest.advance_to(time)
            written = self.changes
            for contestant in contest.on_the_clock:
                self._referee_for(contestant)
                self.through[contestant.seat] = max(self.through[contestant.seat], time)
            if written == self.changes:
                return

    def _referee_for(self, contestant: Contestant) -> None:
        contest, seat = self.contest, contestant.seat
        if contestant.round < contest.round:
            if contest.time < max(self.through[seat], contestant.time + ROUND_BREAK_MS):
                return
            if not contestant.is_stopped:
                self._record(seat, Input(contest.time, "stop_round"))
            self._record(seat, Input(contest.time, "start_round"))
            return
        if contestant.is_at_rest:
            return
        if contestant.well.playfield.outgoing or self._unsent[seat]:
            self._attack(contestant)
        ending: Kind | None = "stop_round" if contest.losers else "leave" if seat in self._leaving else None
        if ending:
            self._record(seat, Input(contestant.time, ending))
            return
        if self._awaited:
            self._take_garbage(contestant)
        if not contest.setup.seats[seat].is_person and contestant.time >= self._hurries_at[seat]:
            self._hurry(contestant)

    def _hurry(self, bot: Contestant) -> None:
        """Once every person is out of the round, the bots drop their pieces as they come, to end it."""
        contest, seats = self.contest, self.contest.setup.seats
        people = [each for each in contest.contestants if seats[each.seat].is_person]
        if any(each.is_at_rest and each.time == bot.time for each in contest.on_the_clock):
            return  # or the last two might top out together
        self._hurries_at[bot.seat] = bot.time + _HURRIED_PIECE_MS
        if all(
            each.round == bot.round and each.is_at_rest and each.time + _HURRY_AFTER_MS <= bot.time
            for each in people
        ):
            self._record(bot.seat, Input(bot.time, "release", "hard_drop"))
            self._record(bot.seat, Input(bot.time, "press", "hard_drop"))

    def _attack(self, contestant: Contestant) -> None:
        seat = contestant.seat
        self._unsent[seat] += contestant.take_attacks()
        if (target := self.contest.targets()[seat]) is None:
            self._unsent[seat] = ()
        while target is not None and self._unsent[seat]:
            self._record(seat, Input(contestant.time, "attack", target=target))

    def _take_garbage(self, contestant: Contestant) -> None:
        for key in sorted(self._awaited):
            round, sender, target = key
            if (round, target) == (contestant.round, contestant.seat):
                lane, back = self._lanes[key], self._lanes[round, target, sender]
                while lane.taken < len(lane.attacks) and _has_room(contestant):
                    rows = lane.next_rows(back)
                    self._record(target, Input(contestant.time, "garbage", rows=rows, sender=sender))

    def _record(self, seat: int, given: Input) -> None:
        """Of any seat, whose well has reached the input's time."""
        contestant = self.contest.contestants[seat]
        round = contestant.round
        self.logs[seat].append(given)
        # A release hardly ever shows, and in a crowd it would double the packets.
        self.changes += seat in self.contest.own and (given.kind != "release" or len(self.logs) == 2)
        if given.kind == "attack":
            rows, self._unsent[seat] = self._unsent[seat][0], self._unsent[seat][1:]
            seen = self._lanes[round, given.target, seat].taken
            self._lanes[round, seat, given.target].attacks.append(Attack(rows, seen))
            self._awaited.add((round, seat, given.target))
            return
        if given.kind == "garbage":
            lane = self._lanes[round, given.sender, seat]
            lane.taken += 1
            if lane.taken >= len(lane.attacks):
                self._awaited.discard((round, given.sender, seat))
        # An attack is sent at once or never, so that nobody can save them up.
        self._unsent[seat] = contestant.well.playfield.outgoing = ()
        contestant.apply(given)

    def excerpt(self, seat: int, first: int) -> Excerpt:
        inputs = self.logs[seat][first : first + MOST_INPUTS]
        words = LogWriter().write(inputs)
        if first + MOST_INPUTS < len(self.logs[seat]):
            return Excerpt(seat, first, words, inputs[-1].time, None)
        return Excerpt(seat, first, words, self.through[seat], self.check(seat))

    def check(self, seat: int) -> int:
        playfield = self.contest.contestants[seat].well.playfield
        return crc32(b"%x %d %d" % (playfield.board.bits, playfield.pieces, playfield.score))

    # The others' seats

    def read(self, excerpt: Excerpt) -> Offer:
        """Raises an Offence if it can't be."""
        seat, first, words, through, check = excerpt
        try:
            inputs = LogReader(Reader(words), self.contest.setup.rivals_of(seat)).read(len(words))
        except (LookupError, ValueError) as error:
            raise Offence("a log that can't be read") from error
        if len(inputs) > MOST_INPUTS:
            raise Offence("an oversized excerpt")
        if inputs and inputs[-1].time > through:
            raise Offence("an input after its excerpt's end")
        return Offer(first, inputs, through, check)

    def offer(self, seat: int, offer: Offer, *, is_spread: bool) -> None:
        """It is played later, as far as it is legal by then."""
        have, waiting = Mark(len(self.logs[seat]), self.through[seat]), self._offers.get(seat)
        if offer.first > have.inputs or offer.end < have or self.contest.is_over:
            return
        # A forfeit that can never be played must not keep out the one that the host passes on.
        if waiting and offer.end < waiting.end and not (waiting.is_forfeit and offer.is_forfeit):
            return
        # An attack doesn't wait for the keys that led up to it to be shown.
        if is_spread and not any(each.kind == "attack" for each in offer.inputs[have.inputs - offer.first :]):
            spread_ms = min(_SPREAD_MS, offer.through - have.through)
            offer = offer._replace(spread_until=self.contest.time + spread_ms)
        self._offers[seat] = offer

    def forget(self, seat: int) -> None:
        """What its last author offered, and what that one did wrong."""
        self._offers.pop(seat, None)
        self.illegal.discard(seat)

    def _play(self, seat: int, offer: Offer) -> None:
        contest, log, contestant = self.contest, self.logs[seat], self.contest.contestants[seat]
        until = min(offer.through - max(0, offer.spread_until - contest.time), contest.time + _MOST_AHEAD_MS)
        start = len(log) - offer.first
        for given in offer.inputs[start : start + _INPUTS_A_TURN]:
            if given.time > until:
                break
            if offer.is_forfeit and given.time > self.through[seat] and not contestant.is_at_rest:
                self._refuse(seat)
                return
            if not self._accept(seat, given):
                return
        else:
            if len(log) < offer.end.inputs:
                return
        if not offer.is_forfeit or contestant.is_at_rest:
            self._reach(seat, until)
        if len(log) == offer.end.inputs and until == offer.through:
            del self._offers[seat]
            if offer.check is not None and until == self.through[seat] and offer.check != self.check(seat):
                self.astray.add(seat)

    def _reach(self, seat: int, time: int) -> None:
        if time > self.through[seat]:
            self.through[seat] = time
            self.contest.contestants[seat].advance_to(time)

    def _accept(self, seat: int, given: Input) -> bool:
        """False for an illegal input, and for a round's stop or start that other logs have yet to justify."""
        contest, contestant = self.contest, self.contest.contestants[seat]
        is_in_order = given.time >= self.through[seat]
        self._reach(seat, given.time)
        if contestant.well.playfield.outgoing:
            self._unsent[seat] += contestant.take_attacks()
        if not (is_in_order and self._is_legal(contestant, given)):
            self._refuse(seat)
            return False
        if given.kind in ("stop_round", "start_round"):
            contest.advance_to(contest.time)
            is_due = contestant.round < contest.round if contestant.is_at_rest else bool(contest.losers)
            if not is_due:
                return False
        self._record(seat, given)
        return True

    def _refuse(self, seat: int) -> None:
        self.illegal.add(seat)
        del self._offers[seat]

    def _is_legal(self, contestant: Contestant, given: Input) -> bool:
        kind, seat = given.kind, contestant.seat
        if len(self.logs[seat]) > self.inherited[seat] + _SPARE_INPUTS + given.time // _MS_AN_INPUT:
            return False
        if kind == "start_round":
            return contestant.is_stopped and given.time >= contestant.time + ROUND_BREAK_MS
        if kind == "stop_round":
            return not contestant.is_stopped
        if contestant.is_at_rest or kind in ("keep_going", "resign"):
            return False
        if kind == "garbage":
            return _has_room(contestant)
        return kind != "attack" or bool(self._unsent[seat])


def _has_room(contestant: Contestant) -> bool:
    """For another attack, within what a replay may have."""
    return len(contestant.well.playfield.incoming.attacks) < MAX_WAITING_ATTACKS
