"""A game as it is recorded."""

from typing import Literal, NamedTuple

from blockdrop.play.inputs import Input
from blockdrop.play.setup import Setup

# Only the first can set a personal best.
Origin = Literal["player", "chosen_seed", "bot"]
ORIGINS: tuple[Origin, ...] = ("player", "chosen_seed", "bot")

MAX_INPUTS = 1_000_000
MAX_PLAYED_AT = 2**37  # past the year 6000, and still a date that a browser can show


class Replay(NamedTuple):
    """All that it takes to play a game again. It holds no result: that is always recomputed."""

    setup: Setup
    inputs: tuple[Input, ...]
    end_time: int
    origin: Origin = "player"
    played_at: int = 0  # Unix seconds; 0 if unknown
    gestures: bool = False  # whether any input came from one, which makes finesse meaningless
