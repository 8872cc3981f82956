"""Whoever steers a seat. A person is in app/live/, and the bots are in bot/."""

from collections.abc import Callable
from typing import Any, Protocol

from blockdrop.play.contest import Contest
from blockdrop.play.falling import NEVER
from blockdrop.play.inputs import Input, Log


class Steered(Protocol):
    """A game in play, or one that is only played back."""

    def apply(self, seat: int, given: Input) -> None: ...


class Driver:
    """Each kind overrides what it needs. This one never acts, so a caller steers its seat."""

    due = NEVER  # when it next acts, on the contest's clock
    is_thinking_here = False  # rather than not at all, or in another process
    uses_workers = False  # in the page
    needs_real_time = False  # as a person does: the clock then never waits for another driver's thought

    def __init__(self, seat: int) -> None:
        self.seat = seat

    @property
    def is_ready(self) -> bool:
        """Whether it knows what it will do when it is due."""
        return True

    def offload(self, elsewhere: Callable[[Any], Any]) -> None:
        """`elsewhere` turns a function that makes a job into one whose job may be done in another process."""

    def notice(self, contest: Contest) -> None:
        """The game may have changed."""

    def think(self, contest: Contest) -> bool:
        """Do one slice of thinking. False if there is none to do here just now."""
        return False

    def act(self, game: Steered, contest: Contest) -> None:
        """Do what is due."""

    def receive(self, game: Steered, order: Input) -> None:
        """An input from the referee. A driver may hold it up, if it then gives it the later time."""
        game.apply(self.seat, order)

    def take_controls(self) -> None:
        """Play starts, or goes on after a pause or a break."""

    def let_go(self) -> None:
        """Play is interrupted."""


class Recorded(Driver):
    """Plays a log back."""

    def __init__(self, seat: int, log: Log, done: int = 0) -> None:
        super().__init__(seat)
        self.log, self.done = log, done
        self.due = self.time_of(done)

    def time_of(self, number: int) -> int:
        return self.log[number].time if number < len(self.log) else NEVER

    def act(self, game: Steered, contest: Contest) -> None:
        given, self.done = self.log[self.done], self.done + 1
        self.due = self.time_of(self.done)
        game.apply(self.seat, given)

    def receive(self, game: Steered, order: Input) -> None:
        """The log already has all that the referee gave this seat."""
