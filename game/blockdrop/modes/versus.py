"""Versus: a match against the bot, or between two people. The rounds are in play/referee.py."""

from typing import Any

from blockdrop.base.options import Choice
from blockdrop.play.goals import BuryTheRivals, Goal
from blockdrop.play.medals import Target, wins_against
from blockdrop.play.mode import Mode
from blockdrop.play.seats import OPPONENT, Seat, bot
from blockdrop.text import _


class Versus(Mode):
    key = "versus"
    title = _("Versus")
    line = _("Bury the bot. First to two wins.")
    about = _(
        "Big clears send garbage to the other well, and cancel what is waiting for yours. "
        "Whoever tops out loses the round."
    )
    emblem = ("S.......Z", "SS.....ZZ", "SSS.I.ZZZ", "SS.....ZZ", "S.......Z")

    title_for_two = _("Fight")
    place = "city"
    live_figures = ("pps", "apm", "back_to_back", "combo")

    strength = OPPONENT

    @classmethod
    def options_for_two(cls) -> list[Choice[Any]]:
        return []

    @property
    def rivals(self) -> tuple[Seat, ...]:
        return (bot(self.strength),)

    def to_win(self) -> Goal:
        return BuryTheRivals()

    def medal_targets(self, rules: str) -> list[Target]:
        return wins_against(self.strength, lambda name: _("Beat the {strength} bot.", strength=name))
