"""A game as it is recorded."""

from typing import Literal, NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.play.inputs import Log
from blockdrop.play.setup import Setup
from blockdrop.text import _

# Only the first can set a personal best.
Origin = Literal["player", "chosen_seed", "bot"]
ORIGINS: tuple[Origin, ...] = ("player", "chosen_seed", "bot")

MAX_INPUTS = 1_000_000  # in all the logs
MAX_HOURS = 24
MAX_BODY = 5_000_000  # characters
MAX_WAITING_ATTACKS = 1000  # each further one costs more than the last, and no real player outlives them
MAX_PLAYED_AT = 2**37  # past the year 6000, and still a date that a browser can show


class Replay(NamedTuple):
    """All that it takes to play a game again. It holds no result: that is always recomputed."""

    setup: Setup
    logs: tuple[Log, ...]  # one for each seat
    end_time: int
    origin: Origin = "player"
    played_at: int = 0  # Unix seconds; 0 if unknown
    gestures: bool = False  # whether any input came from one, which makes finesse meaningless

    def may_have_gestures(self, seat: int) -> bool:
        """A room's game knows that only of its own seat."""
        setup = self.setup
        is_in_a_room = setup.is_online and setup.mode.in_a_room is not None
        return self.gestures or setup.is_watched or (is_in_a_room and seat != setup.lead)


class TooLongError(PlayerError):
    """A replay is past one of the limits."""


def check_limits(inputs: int = 0, time: int = 0, characters: int = 0, waiting_attacks: int = 0) -> None:
    if inputs > MAX_INPUTS:
        raise TooLongError(_("This replay is too long: the limit is {most} inputs.", most=MAX_INPUTS))
    if time > MAX_HOURS * 3_600_000:
        raise TooLongError(_("This replay is too long: the limit is {most} hours.", most=MAX_HOURS))
    if characters > MAX_BODY:
        raise TooLongError(_("This replay is too long: the limit is {most} characters.", most=MAX_BODY))
    if waiting_attacks > MAX_WAITING_ATTACKS:
        raise TooLongError(
            _("This replay can't be played: over {most} attacks wait at once.", most=MAX_WAITING_ATTACKS)
        )
