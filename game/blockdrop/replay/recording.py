"""A replay, and a game that writes one as it is played."""

from typing import Literal, NamedTuple

from blockdrop.play import contest
from blockdrop.play.events import Event
from blockdrop.play.inputs import Input
from blockdrop.play.setup import Setup
from blockdrop.replay.tally import Tally

# Only the first two can set a personal best.
Origin = Literal["player", "daily", "chosen_seed", "bot"]


class Replay(NamedTuple):
    """All that it takes to play a game again. It holds no result: that is always recomputed."""

    setup: Setup
    inputs: tuple[Input, ...]
    end_time: int
    origin: Origin = "player"
    played_at: int = 0  # Unix seconds; 0 if unknown
    gestures: bool = False  # whether any input came from one, which makes finesse meaningless


class Recording:
    def __init__(self, setup: Setup, origin: Origin = "player", played_at: int = 0) -> None:
        self.contest = contest.start(setup)
        self.inputs: list[Input] = []
        self.origin = origin
        self.played_at = played_at
        self.gestures = False
        self.tally = Tally(setup)  # of the first player

    @property
    def round_started_at(self) -> int:
        """Add this to an event's time to put it on the game's clock. Only in Versus is it ever above 0."""
        return self.contest.round_started_at if isinstance(self.contest, contest.Match) else 0

    def apply(self, given: Input) -> None:
        """An input stamped before the game's time acts, and is recorded, at the game's time."""
        self.contest.advance_to(given.time)
        is_in_time = given.time <= self.contest.time and self.contest.is_in_play(given.player)
        if self.contest.status == "playing" or is_in_time or given.kind == "keep_going":
            given = given._replace(time=self.contest.time)
            self.inputs.append(given)
            self.contest.apply(given)

    def take_events(self) -> list[list[Event]]:
        """The tally is up to date after this."""
        events = self.contest.take_events()
        self.tally.count(events[0], self.round_started_at)
        return events

    def replay(self) -> Replay:
        setup, time = self.contest.setup, self.contest.time
        return Replay(setup, tuple(self.inputs), time, self.origin, self.played_at, self.gestures)
