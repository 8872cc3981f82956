"""Ultra: three minutes to score in."""

from blockdrop.play.goals import BeatTheClock, Goal
from blockdrop.play.medals import Target, scores
from blockdrop.play.mode import Mode
from blockdrop.text import _

_MEDAL_POINTS = {
    "simple": (4_000, 15_000, 27_000),
    "guideline": (5_000, 22_000, 50_000),
    "modern": (5_000, 25_000, 60_000),
    "league": (5_000, 25_000, 60_000),
}


class Ultra(Mode):
    key = "ultra"
    title = _("Ultra")
    line = _("Score all you can in three minutes.")
    about = _("The game lasts three minutes, and never speeds up. Big clears are worth more than quick ones.")
    emblem = ("JJJJJ", ".III.", "..I..", ".JIJ.", "JIIIJ")

    place = "peaks"
    live_figures = ("score", "lines", "back_to_back", "combo")

    def to_win(self) -> Goal:
        return BeatTheClock(180_000)

    def medal_targets(self, rules: str) -> list[Target]:
        return scores(_MEDAL_POINTS[rules])
