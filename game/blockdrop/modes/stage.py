"""A stage: a game that is all data. It is on no menu; `blockdrop.stages` has the packs of them.

Its fields are a mode's options, so their checks, their controls and their place in a replay come with them.
docs/stages.md describes each.
"""

from functools import cached_property
from typing import cast, get_args

from blockdrop.base.errors import PlayerError
from blockdrop.base.options import Choice, Name, Option, Value, Whole, Words
from blockdrop.core.board import EMPTY, GARBAGE
from blockdrop.core.pieces import LETTERS, VISIBLE_ROWS, WIDTH, Cells
from blockdrop.core.randomness import MAX_SEED
from blockdrop.core.rules import RULE_SETS, RuleSet
from blockdrop.modes.custom import Custom
from blockdrop.modes.fight import PPS
from blockdrop.play.garbage_training import GarbageTraining
from blockdrop.play.goals import BuryTheRivals, Goal
from blockdrop.play.mode import Figure, Mode, Place
from blockdrop.play.seats import STRENGTHS, Seat, bot
from blockdrop.text import Text, _, arranged, pgettext

GEM, OUTLINE = "*", "?"  # a grey block to rescue, and an empty cell to fill
MARKS = EMPTY + GARBAGE + LETTERS + GEM + OUTLINE

_MOST = 10**6
_NONE = pgettext("goal", "None")
_GOALS = {
    "rows": _("Rows"),
    "grey-rows": _("Dig"),
    "rescue": _("Rescue"),
    "shape": _("Shape"),
    "survive": _("Survival"),
    "score": _("Score"),
    "quads": _("Quads"),
    "t-spins": _("T-spins"),
    "t-spin-doubles": _("T-spin Double"),
    "t-spin-triples": _("T-spin Triple"),
    "perfect-clears": _("Perfect clears"),
    "back-to-backs": _("Back-to-back"),
    "combo": _("Combo"),
    "beat": _("Versus"),
}
_CONTROLS = {
    "nothing": _NONE,
    "hard_drop": _("Hard drop"),
    "move": _("Move"),
    "turn": _("Turn"),
    "hold": _("Hold"),
    "soft_drop": _("Soft drop"),
}
_MEASURES = {"nothing": _NONE, "pieces": _("Pieces"), "seconds": _("Time"), "score": _("Score")}
_FIGURES: dict[str, tuple[Figure, ...]] = {"pieces": ("pieces",), "seconds": ("time",), "score": ("score",)}
# What a stage shares with a Custom game.
RULE_OPTIONS = (
    *("gravity", "lock_delay", "previews", "hold", "invisible"),
    *("garbage", "cheese", "apm", "backfire", "messiness"),
)


class Picture(Option[str]):
    """A board's rows, top first, a line each."""

    def check(self, value: object) -> None:
        rows = value.split("\n") if isinstance(value, str) and value else [value] * (value != "")
        if len(rows) > VISIBLE_ROWS:
            raise PlayerError(_("A board has at most {most} rows.", most=VISIBLE_ROWS))
        for number, row in enumerate(rows, 1):
            if not isinstance(row, str) or len(row) != WIDTH or row.strip(MARKS):
                raise PlayerError(
                    _("Row {number} of the board needs ten cells out of {marks}", number=number, marks=MARKS)
                )


class Stage(Mode):
    key = "stage"
    title = _("Stage")
    can_be_raced = False

    id = Words(title, 40)  # only ours have one. Their texts are translated, and their stars are kept under it
    name = Name(_("Name"), "")
    words = Words(_("A line of words"), 200)
    hint = Words(_("Hint"), 200)
    teaches = Choice(_("Control to teach"), "nothing", _CONTROLS)
    landscape = Choice(_("Scenery"), "shore", {each: each for each in get_args(Place)})

    goal = Choice(_("Goal"), "rows", _GOALS)
    count = Whole(_("How many"), 1, (1, _MOST))
    opponent = Choice(_("Opponent"), 1, STRENGTHS)
    pps = PPS
    burden = Whole(_("The opponent's garbage"), 0, (0, 16))
    pieces = Whole(_("Limit on pieces"), 0, (0, 1000), _("With 0, there is none."))
    seconds = Whole(_("Limit on time"), 0, (0, 3600), pieces.line, unit=_("s"))
    stars = Choice(_("Stars for"), "nothing", _MEASURES)
    two_stars = Whole(arranged("★★"), 0, (0, _MOST))
    three_stars = Whole(arranged("★★★"), 0, (0, _MOST))

    rules = Choice(_("Rules"), "guideline", {each: each for each in RULE_SETS})
    queue = Words(_("Queue"), 1000)
    held = Choice(pgettext("the held piece", "Hold"), "", {"": _NONE, **{each: each for each in LETTERS}})
    deal = Choice(_("After the queue"), "bags", {**Custom.deal.choices, "nothing": _NONE})
    seed = Whole(_("Seed"), 1, (0, MAX_SEED), _("With 0, each try has other pieces."))
    gravity, lock_delay, previews, hold = Custom.gravity, Custom.lock_delay, Custom.previews, Custom.hold
    invisible, garbage, cheese, apm = Custom.invisible, Custom.garbage, Custom.cheese, Custom.apm
    backfire, messiness = Custom.backfire, Custom.messiness
    board = Picture(title, "")
    solution = Words(_("Solution"), 4000)  # each piece's taps before its hard drop, parted by commas

    def __init__(self, /, **values: object) -> None:
        """A board may be given as its rows."""
        if isinstance(rows := values.get("board"), list | tuple):
            values["board"] = "\n".join(map(str, rows))
        super().__init__(**{name: v.english if isinstance(v, Text) else v for name, v in values.items()})
        self.place = cast(Place, self.landscape)
        self.live_figures = _FIGURES.get(self.stars, ())

    def said(self, text: str) -> Text | str:
        """One of its texts, to be shown."""
        return arranged(text) if self.id and text else text

    @property
    def heading(self) -> Text | str:
        return self.said(self.given_name) or self.title

    @property
    def rows(self) -> tuple[str, ...]:
        """Top first, with their marks."""
        return tuple(self.board.split())

    @property
    def plain_rows(self) -> tuple[str, ...]:
        return tuple([row.replace(GEM, GARBAGE).replace(OUTLINE, EMPTY) for row in self.rows])

    def cells_with(self, mark: str) -> Cells:
        rows = enumerate(reversed(self.rows))
        return tuple([(x, y) for y, row in rows for x, each in enumerate(row) if each == mark])

    @cached_property
    def custom(self) -> Custom:
        """The Custom game of the same name and rules. For points, it has the same time too."""
        options: dict[str, Value] = {name: getattr(self, name) for name in RULE_OPTIONS}
        if self.goal == "score" and self.seconds in range(*Custom.seconds.span):
            options["seconds"] = self.seconds
        return Custom(name=self.name, deal="chance" if self.deal == "chance" else "bags", **options)

    # Hooks

    @property
    def rivals(self) -> tuple[Seat, ...]:
        return (bot(self.opponent),) if self.goal == "beat" else ()

    @property
    def rivals_pace(self) -> float | None:
        return self.pps or None

    @property
    def rivals_garbage(self) -> int:
        return self.burden

    @property
    def rounds_to_win(self) -> int:
        return 1

    @property
    def hides_stack(self) -> bool:
        return self.invisible

    @property
    def marked_cells(self) -> Cells:
        return self.cells_with({"rescue": GEM, "shape": OUTLINE}.get(self.goal, ""))

    @property
    def rows_to_dig(self) -> int:
        """Up to the highest with a grey block."""
        greys = [y for y, row in enumerate(reversed(self.plain_rows), 1) if GARBAGE in row]
        return max(greys, default=0) if self.goal in ("grey-rows", "rescue") else 0

    def adapt(self, rules: RuleSet) -> RuleSet:
        return self.custom.adapt(rules)._replace(deals_on=self.deal != "nothing" or self.goal == "beat")

    def to_win(self) -> Goal:
        from blockdrop.modes.stage_goals import goal_of  # late, as the menu needs only a stage's words

        return BuryTheRivals() if self.goal == "beat" else goal_of(self)

    def rise_interval(self, now: int) -> int | None:
        return self.custom.rise_interval(now)

    def garbage_training(self) -> GarbageTraining:
        return self.custom.garbage_training()

    @classmethod
    def extra_options(cls, rules: str) -> list[Option[object]]:
        return []
