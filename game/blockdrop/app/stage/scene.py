"""What a screen wants on the stage: a list of views of wells.

They are plain values, so that an unchanged part is cheap to notice.
"""

from typing import NamedTuple

from blockdrop.app.page.messages import Mark, Mood, Size
from blockdrop.app.stage.charge import Charge
from blockdrop.app.ui.nodes import Child, Node
from blockdrop.core.pieces import Cells
from blockdrop.play.goals import Lead, Readout
from blockdrop.text import Text

Stats = tuple[tuple[Text, str], ...]  # each a label and its figure


class PieceView(NamedTuple):
    letter: str
    cells: Cells
    ghost: Cells = ()
    dimming: float = 0  # from 0 to 1, as the lock delay runs out


class Plate(NamedTuple):
    """A player's name and rounds, shown over their view when two people share the screen."""

    name: Text | str
    wins: int
    needed: int


class View(NamedTuple):
    """One well and what stands around it."""

    size: Size = "large"
    is_upside_down: bool = False  # for a player who sits opposite

    rows: tuple[str, ...] = ()  # from the floor up
    piece: PieceView | None = None
    mood: Mood = "calm"
    garbage: tuple[int, int] = (0, 0)  # the rows that wait, and how many of them are ready to rise
    charge: Charge | None = None
    marks: tuple[Mark, ...] = ()
    note: Node | None = None  # over the well

    # Not shown in a small view
    hold: str | None = None
    hold_used: bool = False
    has_hold: bool = True
    next: str = ""

    # Shown only in a medium or a small view
    caption: Child = None

    # Shown only in a large view
    stats: Stats = ()
    readout: Readout | None = None  # of the goal
    limits: tuple[Readout, ...] = ()  # under that: what is running out, or a script's counters
    split_ms: int | None = None  # against the best game
    lead: Lead | None = None  # in a race against a recorded game
    tally: Node | None = None  # under the goal: how a free-for-all stands, or the ramps
    control: Node | None = None  # a button of the mode's own, beside the well
    previews: int | None = None  # how many of the next pieces show, if that isn't up to the player
    bag_end: int | None = None  # after so many of the next pieces
    guide: Node | None = None  # beside the well, in a first game, a stage or a script's game
    plate: Plate | None = None


Scene = tuple[View, ...]  # the large views come first
