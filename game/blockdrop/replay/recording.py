"""A game that writes its replay as it is played."""

from blockdrop.core.rules import INSTANT
from blockdrop.play import contest
from blockdrop.play.events import Event
from blockdrop.play.inputs import Input
from blockdrop.play.setup import Setup
from blockdrop.replay.replay import Origin, Replay
from blockdrop.replay.tally import Tally


class Recording:
    def __init__(self, setup: Setup, origin: Origin = "player", played_at: int = 0) -> None:
        self.contest = contest.start(setup)
        self.inputs: list[Input] = []
        self.origin = origin
        self.played_at = played_at
        self.gestures = False
        self.tallies = {seat: Tally(setup) for seat in setup.people or [setup.lead]}
        self.tally = self.tallies[setup.lead]

    @property
    def pieces(self) -> int:
        """Of every seat that is tallied: the people's, or else the lead's."""
        return sum([tally.pieces for tally in self.tallies.values()])

    @property
    def has_finesse(self) -> bool:
        """Gestures have no presses to spare, and under instant gravity no piece can be moved in the air."""
        return not self.gestures and INSTANT not in self.contest.lead_well.rules.gravity

    def apply(self, given: Input) -> None:
        """An input stamped before the game's time acts, and is recorded, at the game's time."""
        game = self.contest
        game.advance_to(max(given.time, game.time))
        now = game.time
        if (
            game.status == "playing"
            or (given.time <= now and game.is_in_play(given.seat))
            or given.kind == "keep_going"
        ):
            given = given if given.time == now else given._replace(time=now)
            self.inputs.append(given)
            game.act_on(given)

    def take_events(self) -> list[list[Event]]:
        """The tallies are up to date after this."""
        events = self.contest.take_events()
        for seat, tally in self.tallies.items():
            tally.count(events[seat], self.contest.round_started_at)
        return events

    def replay(self) -> Replay:
        setup, time = self.contest.setup, self.contest.time
        return Replay(setup, tuple(self.inputs), time, self.origin, self.played_at, self.gestures)
