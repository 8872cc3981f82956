"""Versus: a match against the bot, or between two people. The rounds are in play/referee.py."""

from typing import Any

from blockdrop.base.options import Choice, Option
from blockdrop.modes.fight import MESSINESS, PPS, RAMPS, Fight
from blockdrop.play.handicaps import WINS
from blockdrop.play.medals import Target, wins_against
from blockdrop.play.mode import RoomGame
from blockdrop.play.seats import OPPONENT, Seat, bot
from blockdrop.text import Text, _


class Versus(Fight):
    key = "versus"
    title = _("Versus")
    line = _("Bury the bot. First to two wins.")
    about = _(
        "Big clears send garbage to the other well, and cancel what is waiting for yours. "
        "Whoever tops out loses the round."
    )
    emblem = ("S.......Z", "SS.....ZZ", "SSS.I.ZZZ", "SS.....ZZ", "S.......Z")

    title_for_two = _("Fight")
    in_a_room = RoomGame(
        title_for_two, _("Big clears send garbage. The last one standing wins the round."), "sword"
    )
    place = "city"
    live_figures = ("pps", "apm", "back_to_back", "combo")

    strength = OPPONENT
    wins = WINS
    pps = PPS
    messiness = MESSINESS
    ramps = RAMPS

    @classmethod
    def options_for_two(cls) -> list[Choice[Any]]:
        return []

    @property
    def rivals(self) -> tuple[Seat, ...]:
        return (bot(self.strength),)

    @property
    def rounds_to_win(self) -> int:
        return self.wins

    def term(self, option: Option[Any]) -> Text:
        # Translators: the rounds that it takes to win a match.
        return _("First to {rounds}", rounds=self.wins) if option is WINS else super().term(option)

    def _standard_targets(self) -> list[Target]:
        return wins_against(self.strength, lambda name: _("Beat the {strength} bot.", strength=name))
