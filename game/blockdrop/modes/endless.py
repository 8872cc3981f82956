"""Endless: the level rises for as long as the player lasts."""

from blockdrop.play.goals import ClimbLevels, Goal
from blockdrop.play.medals import Target, scores
from blockdrop.play.mode import FromLevel
from blockdrop.text import _

_MEDAL_POINTS = {
    "simple": (5_000, 60_000, 350_000),
    "guideline": (5_000, 45_000, 200_000),
    "modern": (5_000, 90_000, 500_000),
    "league": (5_000, 90_000, 500_000),
}


class Endless(FromLevel):
    key = "endless"
    title = _("Endless")
    line = _("Play on as it speeds up, until you top out.")
    about = _("The level rises as you clear, and the pieces fall faster with it. There is no finish.")
    emblem = (".SS...TT.", "S..S.T..T", "S...I...T", "S..T.S..T", ".TT...SS.")

    suggested_rules = "simple"  # the friendly game is one step from the standard one
    levels_rise = True

    def to_win(self) -> Goal:
        return ClimbLevels()

    def medal_targets(self, rules: str) -> list[Target]:
        return scores(_MEDAL_POINTS[rules])
