"""Custom: the player sets the rules."""

from blockdrop.base.options import Choice, Name, Switch, Whole
from blockdrop.core.queue import SHOWN
from blockdrop.core.rules import INSTANT, RuleSet
from blockdrop.play.garbage_training import APM, BACKFIRE, CHEESE, MESSINESS, GarbageTraining
from blockdrop.play.goals import BeatTheClock, ClearRows, Goal, Outlast
from blockdrop.play.mode import Figure, Mode
from blockdrop.text import Text, _, pgettext

_SPEEDS: dict[int | str, Text | str] = {
    0: pgettext("gravity", "None"),
    **{rows: str(rows) for rows in (1, 2, 3, 5, 10, 20, 30, 60)},
    "instant": pgettext("gravity", "Instant"),
}


class Custom(Mode):
    key = "custom"
    title = _("Custom")
    line = _("Set the rules yourself, keep them, and send them to a friend.")
    about = _(
        "Choose the gravity, the deal, the garbage, the goal and more. "
        "Give the rules a name to keep them. Each set of rules has a best of its own."
    )
    emblem = (".I.....L.", ".I..T..L.", "III.T..L.", ".I.TTTLLL", ".I..T..L.")

    place = "forest"
    live_figures: tuple[Figure, ...] = ("score", "lines", "pps", "time")

    name = Name(_("Name"), "")
    goal = Choice(
        _("Goal"),
        "none",
        {
            "none": pgettext("goal", "None"),
            "rows": pgettext("goal", "Rows"),
            "time": pgettext("goal", "Time"),
        },
    )
    rows = Whole(_("Rows to clear"), 40, (1, 1000), when=("goal", "rows"))
    seconds = Whole(_("Time to score in"), 120, (10, 3600), unit=_("s"), when=("goal", "time"))
    gravity = Choice(_("Gravity"), 1, _SPEEDS, _("Rows a second."))
    lock_delay = Whole(
        _("Lock delay"), 500, (100, 5000), _("How long a piece may rest before it locks."), unit=_("ms")
    )
    previews = Whole(_("Previews"), SHOWN, (0, SHOWN), _("How many of the next pieces show."))
    hold = Switch(_("Hold"), True)
    deal = Choice(
        _("Deal"),
        "bags",
        {"bags": _("Bags"), "chance": _("Pure chance")},
        _("A bag has one of each of the seven pieces."),
    )
    garbage = Whole(
        _("Rising garbage"),
        0,
        (0, 60),
        _("The time from one row to the next. With 0, none rises."),
        unit=_("s"),
    )
    backfire, cheese, apm, messiness = BACKFIRE, CHEESE, APM, MESSINESS
    invisible = Switch(_("Invisible stack"), False, _("Pieces vanish as they lock."))

    def __init__(self, /, **values: object) -> None:
        super().__init__(**values)
        if self.garbage_training().has_attacks:
            self.live_figures = ("pps", "apm", "back_to_back", "time")

    @property
    def hides_stack(self) -> bool:
        return self.invisible

    def adapt(self, rules: RuleSet) -> RuleSet:
        rows_a_second = self.gravity
        interval = INSTANT if isinstance(rows_a_second, str) else (1000, rows_a_second)
        return (
            self.garbage_training()
            .adapt(rules)
            ._replace(
                gravity=(interval if rows_a_second else None,),
                lock_delays_ms=(self.lock_delay,),
                previews=self.previews,
                has_hold=self.hold,
                deals_bags=self.deal == "bags",
            )
        )

    def to_win(self) -> Goal:
        if self.goal == "rows":
            return ClearRows(self.rows)
        if self.goal == "time":
            return BeatTheClock(self.seconds * 1000)
        return Outlast() if self.garbage else self.garbage_training().goal()

    def rise_interval(self, now: int) -> int | None:
        return self.garbage * 1000 or None

    def garbage_training(self) -> GarbageTraining:
        return GarbageTraining(self.backfire, self.cheese, self.apm, self.messiness)

    def table(self, rules: str) -> str:
        """The same rules share their records, whatever they are called."""
        idle = ("name",) if self.garbage or self.garbage_training().is_on else ("name", "messiness")
        changes = [f"{name}={value}" for name, value in self.changes.items() if name not in idle]
        return "/".join([self.key, rules, *changes])
