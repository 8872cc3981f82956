"""One entry of a seat's log. With the `Setup`, that log is all that the seat's well depends on."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from blockdrop.play.engine import Engine
from blockdrop.play.handling import Handling

Kind = Literal[
    "press", "release", "charge", "handling", "keep_going", "aim", "resign",  # from whoever steers the seat
    "garbage", "stop_round", "start_round",  # from the referee
    "attack", "leave",  # only in a room, where each device is its own seat's referee
    "step",  # only in a game that another program played
    "script",  # only in a game that has one
]  # fmt: skip

# Whom a seat attacks: anyone, whoever attacks it, or whoever is nearest the top.
Aim = Literal["anyone", "attackers", "top"]
AIMS: tuple[Aim, ...] = ("anyone", "attackers", "top")

MOST_ROWS = 100  # of garbage in one input, as a replay stores it


class Input(NamedTuple):
    time: int  # since the game began, through all its rounds
    kind: Kind
    # The key of a press, a release or a charge; an `Aim`; or the pieces that a round is given.
    action: str = ""
    handling: Handling | None = None
    rows: int = 0  # of garbage, before any handicap. 0 if attacks that crossed it cancelled it all
    sender: int = 0  # the seat that sent the garbage
    target: int = 0  # the seat that the well's oldest unsent attack goes to
    step: Callable[[Engine], None] | None = None  # does to the well what that program, or the script, did

    def act_on(self, well: Engine) -> None:
        """For the kinds that concern a well alone. `Contestant` takes the others."""
        if self.kind == "press":
            well.press(self.action)
        elif self.kind == "release":
            well.release(self.action)
        elif self.kind == "charge":
            well.charge(self.action)
        elif self.kind == "keep_going":
            well.keep_going()
        elif self.kind == "resign":
            well.resign()
        elif self.step is not None:
            self.step(well)
        elif self.handling is not None:
            well.set_handling(self.handling)


Log = tuple[Input, ...]  # in order of time
