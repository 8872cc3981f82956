"""Marathon: fifteen levels, and then on for those who want to."""

from blockdrop.play.goals import ClimbLevels, FinishLevel, Goal
from blockdrop.play.medals import Target, scores
from blockdrop.play.mode import FromLevel
from blockdrop.text import _

LAST_LEVEL = 15

_MEDAL_POINTS = {
    "simple": (5_000, 60_000, 200_000),
    "guideline": (5_000, 45_000, 115_000),
    "modern": (5_000, 90_000, 350_000),
    "league": (5_000, 90_000, 350_000),
}


class Marathon(FromLevel):
    key = "marathon"
    title = _("Marathon")
    line = _("Clear level {level}.", level=LAST_LEVEL)
    about = _(
        "The level rises as you clear. Finish level {level} to win, and then keep going if you like.",
        level=LAST_LEVEL,
    )
    emblem = ("........I", "......OOI", "....T.OOI", "..STTTJJI", "SSSLLLLJJ")

    levels_rise = True

    def to_win(self) -> Goal:
        return FinishLevel(self.level, LAST_LEVEL, sequel=ClimbLevels())

    def medal_targets(self, rules: str) -> list[Target]:
        return scores(_MEDAL_POINTS[rules])
