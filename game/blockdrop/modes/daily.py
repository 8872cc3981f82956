"""The Daily: the same Sprint for everyone on one UTC date, with no server."""

from blockdrop.core.randomness import MAX_SEED, draw
from blockdrop.modes.sprint import Sprint
from blockdrop.play.goals import Goal
from blockdrop.play.medals import GOLD, Target
from blockdrop.play.mode import Mode
from blockdrop.text import _
from blockdrop.text.figures import SECONDS_A_DAY

_SEED, _STREAM = 0xDA11, 255  # every release must deal the same game on a date, so these never change


class Daily(Mode):
    key = "daily"
    title = _("Daily")
    line = _("Today's Sprint, the same for everyone.")
    about = _("Forty rows under the Modern rules. The pieces change at midnight, UTC.")
    emblem = ("L...L...L", "...OOO...", "..OOOOO..", "..OOOOO..", "IIIIIIIII")

    suggested_rules = "modern"
    has_fixed_rules = True
    coaches_speed = True
    place = "shore"
    live_figures = Sprint.live_figures

    def to_win(self) -> Goal:
        return self.undated().to_win()

    def seed_at(self, unix_seconds: float) -> int:
        return draw(_SEED, _STREAM, int(unix_seconds // SECONDS_A_DAY), MAX_SEED + 1)

    def undated(self) -> Mode:
        return Sprint()

    def medal_targets(self, rules: str) -> list[Target]:
        return self.undated().medal_targets(rules)[:GOLD]

    def table(self, rules: str) -> str:
        return self.key
