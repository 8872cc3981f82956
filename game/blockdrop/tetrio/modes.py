"""The modes under which an imported game is played back. They are in no menu, and have no records."""

from blockdrop.core.rules import RuleSet
from blockdrop.play.goals import BuryTheRivals, ClearRows, Goal, Standing
from blockdrop.play.mode import Mode
from blockdrop.play.rankings import Outcome
from blockdrop.play.seats import PERSON, Seat
from blockdrop.play.setup import Setup
from blockdrop.tetrio.options import Options
from blockdrop.text import Text, _, arranged, joined, ngettext

TITLE = arranged("TETR.IO")


class _Imported(Mode):
    key = "tetrio"
    title = TITLE
    has_fixed_rules = True
    is_imported = True
    can_be_raced = False

    def __init__(self, rules: RuleSet, goal: int, round: int) -> None:
        """`goal` is the rounds of a fight, or the rows of a game alone, that win it.

        `round` is the number of the only round that is shown of a match, or else 0.
        """
        self._rules, self._goal, self._round = rules, goal, round

    @property
    def heading(self) -> Text:
        return joined(" · ", [TITLE, _("Round {number}", number=self._round) if self._round else None])

    def adapt(self, rules: RuleSet) -> RuleSet:
        return self._rules


class ImportedFight(_Imported):
    place = "city"
    live_figures = ("pps", "apm", "back_to_back", "combo")

    @property
    def rivals(self) -> tuple[Seat, ...]:
        return (PERSON,)

    @property
    def rounds_to_win(self) -> int:
        return self._goal

    def to_win(self) -> Goal:
        return BuryTheRivals()


class _Rows(Goal):
    """TETR.IO's points are not ours, so a game for points is measured in rows."""

    measure = _("Rows")

    def progress(self, well: Standing) -> int:
        return well.lines

    def headline(self, outcome: Outcome) -> Text:
        return ngettext("{count} row", "{count} rows", outcome.progress)


class ImportedGame(_Imported):
    place = "canyon"
    live_figures = ("lines", "pps", "finesse", "time")

    def to_win(self) -> Goal:
        return ClearRows(self._goal) if self._goal else _Rows()


def setup_of(options: Options, seats: tuple[Seat, ...], wins: int = 1, round: int = 0) -> Setup:
    """Nothing falls or locks by itself, as each log has every step."""
    rules = options.rules
    mode = (
        ImportedFight(rules, wins, round) if len(seats) > 1 else ImportedGame(rules, options.rows_to_win, 0)
    )
    return Setup(rules.name, mode, seats=seats, gravity=False, auto_lock=False)
