"""Who steers each well of a game."""

from typing import Any, Literal, NamedTuple

from blockdrop.base.checks import check_choice, refuse
from blockdrop.base.options import Choice, Name
from blockdrop.play.handicaps import EVEN, Handicap
from blockdrop.play.handling import DEFAULT_HANDLING, Handling
from blockdrop.text import _, pgettext

STRENGTHS = {
    1: pgettext("strength", "Novice"),
    2: pgettext("strength", "Casual"),
    3: pgettext("strength", "Skilled"),
    4: pgettext("strength", "Expert"),
    5: pgettext("strength", "Elite"),
    6: pgettext("strength", "Legend"),
}
# Translators: the names of our six bots, weakest first. Keep each, unless your script needs it spelt out.
BOT_NAMES = {
    1: pgettext("a bot's name", "Blip"),
    2: pgettext("a bot's name", "Gizmo"),
    3: pgettext("a bot's name", "Rivet"),
    4: pgettext("a bot's name", "Dynamo"),
    5: pgettext("a bot's name", "Vortex"),
    6: pgettext("a bot's name", "Quasar"),
}
USUAL_STRENGTH = 5  # of a bot that plays alone

OPPONENT = Choice(_("Opponent"), 2, STRENGTHS, ranked=True)  # the option of a mode that has bots for rivals

MOST_SEATS = 8

NAME = Name(_("Name"), "", name="name")

UNKNOWN = "?"  # in place of the id of someone else, whose game came without one
WATCHER = "watcher"  # in place of an id, in the seat that a watcher's copy of a room's game is seen from
_LONGEST_ID = 32


class Seat(NamedTuple):
    kind: Literal["person", "bot"] = "person"
    name: str = ""
    strength: int | None = None  # of our bot. In a replay it is only a label, as the inputs are recorded
    handling: Handling = DEFAULT_HANDLING
    handicap: Handicap = EVEN
    id: str = ""  # random, of a person. A player's own games have it only on their way to a friend

    @property
    def is_person(self) -> bool:
        return self.kind == "person"

    @property
    def is_guest(self) -> bool:
        """Whether a bot that isn't ours steers it."""
        return self.kind == "bot" and self.strength is None

    def check(self) -> None:
        check_choice("kind", self.kind, ("person", "bot"))
        NAME.check(self.name)
        if not self.is_guest:
            check_choice("strength", self.strength, (None,) if self.is_person else STRENGTHS)
        if not isinstance(self.handling, Handling):
            raise refuse("handling", "a Handling", self.handling)
        self.handicap.check()
        if not (isinstance(self.id, str) and len(self.id) <= _LONGEST_ID):
            raise refuse("id", f"a text of at most {_LONGEST_ID} characters", self.id)


PERSON = Seat()


def bot(strength: int) -> Seat:
    return Seat("bot", strength=strength)


def guest(name: str) -> Seat:
    """Any text will do: it is cut down to what a name may be."""
    return Seat("bot", "".join(filter(str.isprintable, name))[: NAME.LONGEST])


def seat_of(fields: dict[str, Any]) -> Seat:
    """Raises a PlayerError for a field that seats don't have."""
    for name in fields:
        check_choice("a seat's field", name, Seat._fields)
    return Seat(**fields)
