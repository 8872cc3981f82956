"""The Workshop for a bot: its rivals, its trial, and the steps to a better one."""

from functools import partial
from itertools import zip_longest

from blockdrop.app.features.workshop.duel import BotDuelScreen
from blockdrop.app.features.workshop.editor import EditorScreen, Remark
from blockdrop.app.features.workshop.program_list import OwnBotsScreen
from blockdrop.app.features.workshop.programs import OwnBots
from blockdrop.app.features.workshop.run import BotRunScreen
from blockdrop.app.features.workshop.runs import (
    Rival,
    RunReport,
    running_trial,
)
from blockdrop.app.features.workshop.tutor import Tutor
from blockdrop.app.screen import App
from blockdrop.app.ui.faces import bot_stepper
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, choices, stepper
from blockdrop.base.errors import PlayerError
from blockdrop.play.seats import STRENGTHS
from blockdrop.text import Text, _, figures, joined
from blockdrop.workshop.tutorial import TutorialStep

_RIVALS: dict[Rival, Text] = {"nobody": _("Alone"), "bot": _("Against our bot"), "you": _("Against you")}
_PACES_MS = (2000, 1000, 667, 500, 333, 200)


class BotEditorScreen(EditorScreen):
    name = "workshop"
    kind = "bot"

    def __init__(self, app: App) -> None:
        super().__init__(app, app.shared(OwnBots))
        self._tutor = Tutor(self._take_step, self._open)

    def _take_step(self, step: TutorialStep) -> None:
        self._stop()
        bot = self._programs.current
        try:
            source = step.made_in(bot.source)
        except PlayerError as error:
            self._remark = Remark(bot, RunReport(error.text, is_fault=True))
            return
        if source == bot.source:
            self._remark = Remark(bot, RunReport(_("That is in your code already.")))
        else:
            self._programs.rewrite(bot, source)
            pairs = enumerate(zip_longest(bot.source.split("\n"), source.split("\n")), 1)
            line = next(number for number, (old, new) in pairs if old != new)
            done = RunReport(_("It is in your code, from line {line}.", line=str(line)), line=line)
            self._remark = Remark(self._programs.current, done, bot.source)
        self.app.refocus()

    def _run(self) -> None:
        runs = self._runs
        then = self.opens(BotDuelScreen) if runs.rival == "you" else self.opens(BotRunScreen)
        self._begin(runs.sandbox.load(self._programs.current.source, seat=int(runs.rival == "you")), then)

    def _try_out(self) -> None:
        runs = self._runs
        self._begin(running_trial(runs, self._programs.current.source, self._outcome), runs.sandbox.renew)

    def _list_button(self) -> Node:
        return button("bots", _("Bots"), self.opens(OwnBotsScreen), "", "bot")

    def _guide(self) -> Node:
        return self._tutor.view()

    def _controls(self) -> Node:
        runs = self._runs
        return el(
            ".stacked",
            el(
                ".row",
                self._run_button(),
                button("trial", _("Trial"), self._try_out, "", "records", enabled=not self._job),
            ),
            el(
                ".rivals",
                choices("rival", _("It plays"), _RIVALS, runs.rival, partial(setattr, runs, "rival")),
                self._rivals_setting(),
            ),
        )

    def _rivals_setting(self) -> Child:
        runs = self._runs
        if runs.rival == "bot":
            names = {number: joined(" · ", [str(number), name]) for number, name in STRENGTHS.items()}
            choose = partial(setattr, runs, "strength")
            return bot_stepper("strength", _("Strength"), runs.strength, choose, strengths=names)
        if runs.rival == "you":
            paces = {ms: _("{rate} pieces a second", rate=figures.decimal(1000 / ms, 1)) for ms in _PACES_MS}
            return stepper("pace", _("Its pace"), paces, runs.piece_ms, partial(setattr, runs, "piece_ms"))
        return None
