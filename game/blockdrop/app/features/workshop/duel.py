"""The player against their own bot. Nothing of it is kept, and every way out leads back to the Workshop."""

from blockdrop.app import games, words
from blockdrop.app.features.workshop.runs import Runs
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.screen import App
from blockdrop.bot.guest import GuestPlayer
from blockdrop.bot.mind import Forfeit
from blockdrop.bot.pace import steady
from blockdrop.modes import BOT_FIGHT
from blockdrop.play.seats import PERSON, guest
from blockdrop.play.setup import Setup
from blockdrop.replay.drivers import Driver
from blockdrop.text import _, figures, joined
from blockdrop.workshop.trial import RULES

_ITS_SEAT = 1


class BotDuelScreen(LiveScreen):
    is_kept = False
    quit_label = _("Back to the Workshop")
    quits_without_loss = True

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

    def _fail(self, forfeit: Forfeit) -> None:
        self._runs.fail(forfeit, self.recording)
        self._leave()

    def restart(self) -> None:
        self._runs.is_wanted_again = True
        self._leave()

    def quit(self) -> None:
        self._end()

    def _end(self) -> None:
        contest = self.contest
        ending, rounds = words.ending(contest.setup, contest.status), contest.rounds_of(0) or (0, 0)
        self._runs.end(joined(" · ", [ending, figures.rounds(rounds)]), self.recording)
        self._leave()

    def _leave(self) -> None:
        self._session.close()
        self.app.back_to("workshop")
