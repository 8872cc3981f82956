"""Sprint: so many rows, against the clock."""

from blockdrop.base.options import Choice
from blockdrop.play.goals import ClearRows, Goal
from blockdrop.play.medals import Target, finishes
from blockdrop.play.mode import Mode, RoomGame
from blockdrop.text import _, pgettext

_MEDAL_SECONDS = {20: (150, 65, 38), 40: (300, 130, 80, 60, 45, 30), 100: (750, 330, 200)}  # by rows


class Sprint(Mode):
    key = "sprint"
    title = _("Sprint")
    line = _("Clear the rows as fast as you can.")
    about = _(
        "Clear the rows against the clock. Each clear shows how far you are ahead of your best, or behind."
    )
    emblem = ("......I..", "..SSS..I.", "SSSSIIIII", "..SSS..I.", "......I..")

    title_for_two = pgettext("game for two", "Race")
    in_a_room = RoomGame(
        title_for_two, _("The same pieces, and no garbage. The first to finish wins the round."), "flag"
    )
    coaches_speed = True
    place = "canyon"
    live_figures = ("pps", "kpp", "finesse", "time")

    rows = Choice(_("Rows"), 40, {rows: str(rows) for rows in (20, 40, 100)}, ranked=True)

    def to_win(self) -> Goal:
        return ClearRows(self.rows)

    def medal_targets(self, rules: str) -> list[Target]:
        return finishes(self.rows, _MEDAL_SECONDS[self.rows])

    def table(self, rules: str) -> str:
        """Players have 40-row records in a table without a number."""
        return super().table(rules).removesuffix("/40")
