"""A game under the player's own mode."""

from blockdrop.app.features.workshop.runs import LONG_THOUGHT_MS, Runs
from blockdrop.app.features.workshop.try_out import TryOutScreen
from blockdrop.app.screen import App
from blockdrop.base.jobs import Job, Waiting
from blockdrop.bot.mind import Forfeit
from blockdrop.modes import DEFAULT_FOR_A_SCRIPT, MODES
from blockdrop.play.scripted import Call, Changes, ScriptedWell
from blockdrop.play.setup import Setup
from blockdrop.replay.scripted_recording import ScriptedRecording
from blockdrop.text import Text, _, joined, ngettext


class ModeGameScreen(TryOutScreen):
    editor = "mode_workshop"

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
            self._fail(self._fault)

    def _figure(self) -> Text:
        state = self.contest.lead_well.state()
        points = ngettext("{count} point", "{count} points", state["score"])
        return joined(" · ", [points, state["words"] if self.contest.is_over else None])
