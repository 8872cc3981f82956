"""A game under the player's own mode. Nothing of it is kept, and every way out leads back to the Workshop."""

from blockdrop.app import words
from blockdrop.app.features.workshop.runs import LONG_THOUGHT_MS, Runs
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.screen import App
from blockdrop.base.jobs import Job, Waiting
from blockdrop.bot.mind import Forfeit
from blockdrop.modes import DEFAULT_FOR_A_SCRIPT, MODES
from blockdrop.play.scripted import Call, Changes, ScriptedWell
from blockdrop.play.setup import Setup
from blockdrop.replay.scripted_recording import ScriptedRecording
from blockdrop.text import _, joined, ngettext


class ModeGameScreen(LiveScreen):
    is_kept = False
    quit_label = _("Back to the Workshop")
    quits_without_loss = True

    def __init__(self, app: App, name: str, seed: int) -> None:
        self._runs = runs = app.shared(Runs)
        self._fault: Forfeit | None = None
        self._called = ""
        handling = app.settings.handling(runs.rules, app.devices.last_used)
        setup = Setup(runs.rules, MODES[DEFAULT_FOR_A_SCRIPT](), seed, script=name).with_handling(handling)
        self._game = ScriptedRecording(setup, self._answering, "player", int(app.host.unix_seconds()))
        super().__init__(app, self._game)
        self._guide, self.uses_workers = None, True  # the mode's words have the guide's place
        self._game.listen()

    def _answering(self, well: ScriptedWell, call: Call) -> Job[Changes]:
        """A fault may come in the middle of a key press, so it is only noted here."""
        self._called = call.name
        try:
            return (yield from self._runs.sandbox.call(well, call))
        except Forfeit as fault:
            self._fault = fault
        while True:
            yield Waiting(0)

    def advance(self, ms: int) -> None:
        super().advance(ms)
        if self.app.screen is self:
            self._check_the_script()

    def work(self, spent: float) -> None:
        self.works = False
        if self._session.phase != "closed":
            self._game.listen()
            self._unchanged_until = 0
            self.advance(0)

    def _check_the_script(self) -> None:
        if self._game.late_ms > LONG_THOUGHT_MS and not self.contest.is_over:
            slow = _(
                "{name}() is too slow for the game to go on. Is it in a loop that never ends?",
                name=self._called,
            )
            self._fault = self._fault or Forfeit(slow)
        if self._fault:
            self._runs.fail(self._fault, self.recording)
            self._leave()

    def restart(self) -> None:
        self._runs.is_wanted_again = True
        self._leave()

    def quit(self) -> None:
        self._end()

    def _end(self) -> None:
        contest = self.contest
        points = ngettext("{count} point", "{count} points", contest.lead_well.playfield.score)
        self._runs.end(joined(" · ", [words.ending(contest.setup, contest.status), points]), self.recording)
        self._leave()

    def _leave(self) -> None:
        self._session.close()
        self.app.back_to("mode_workshop")
