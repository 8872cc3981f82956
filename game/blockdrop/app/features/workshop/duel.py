"""The player against their own bot."""

from blockdrop.app import games
from blockdrop.app.features.workshop.runs import Runs
from blockdrop.app.features.workshop.try_out import TryOutScreen
from blockdrop.app.screen import App
from blockdrop.bot.guest import GuestPlayer
from blockdrop.bot.mind import Forfeit
from blockdrop.bot.pace import steady
from blockdrop.modes import BOT_FIGHT
from blockdrop.play.seats import PERSON, guest
from blockdrop.play.setup import Setup
from blockdrop.replay.drivers import Driver
from blockdrop.text import figures
from blockdrop.workshop.trial import RULES

_ITS_SEAT = 1


class BotDuelScreen(TryOutScreen):
    editor = "workshop"

    def __init__(self, app: App) -> None:
        self._runs = runs = app.shared(Runs)
        setup = Setup(RULES, BOT_FIGHT(), app.host.draw_seed(), (PERSON, guest(runs.guest.name)))
        super().__init__(app, games.recording_of(app, setup, "player"))

    def _bots(self) -> list[Driver]:
        return [GuestPlayer(_ITS_SEAT, self._runs.guest.mind, steady(self._runs.piece_ms))]

    def advance(self, ms: int) -> None:
        try:
            super().advance(ms)
        except Forfeit as forfeit:
            self._fail(forfeit)

    def work(self, spent: float) -> None:
        try:
            super().work(spent)
        except Forfeit as forfeit:
            self._fail(forfeit)

    def _figure(self) -> str:
        return figures.rounds(self.contest.rounds_of(0) or (0, 0))
