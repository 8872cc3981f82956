"""The Workshop: a bot's code, the ways to run it, and what came of the last run."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from blockdrop.app import words
from blockdrop.app.features import replays
from blockdrop.app.features.workshop.bot_list import OwnBotsScreen
from blockdrop.app.features.workshop.duel import BotDuelScreen
from blockdrop.app.features.workshop.own_bots import KeptBot, OwnBots
from blockdrop.app.features.workshop.run import BotRunScreen
from blockdrop.app.features.workshop.runs import (
    LONG_THOUGHT_MS,
    STUCK,
    Rival,
    RunReport,
    RunResults,
    Runs,
    printed_box,
    running_trial,
    trial_card,
)
from blockdrop.app.features.workshop.tutor import Tutor
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.faces import bot_stepper
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import back_button, button, choices, stepper
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.bot.mind import Forfeit
from blockdrop.play.seats import STRENGTHS
from blockdrop.text import Text, _, figures, joined
from blockdrop.workshop.files import LONGEST_SOURCE, OwnBot, of_file, reading_code
from blockdrop.workshop.tutorial import TutorialStep

_RIVALS: dict[Rival, Text] = {"nobody": _("Alone"), "bot": _("Against our bot"), "you": _("Against you")}
_PACES_MS = (2000, 1000, 667, 500, 333, 200)


def open_editor(app: App, show: Callable[[Screen], None]) -> None:
    app.run(words.OPENING, app.shared(OwnBots).loading(), lambda done: show(WorkshopScreen(app)))


def open_bot(app: App, text: str, file_name: str | None) -> None:
    """It is kept and shown, but not run. If `file_name` is None, the text is a link or its code."""

    def keeping() -> Job[None]:
        bot = (yield from reading_code(text)) if file_name is None else of_file(file_name, text)
        yield from app.shared(OwnBots).receiving(bot)

    app.run(_("Opening the bot"), keeping(), lambda done: open_editor(app, app.home))


class _Remark(NamedTuple):
    """A note on what one of the tutor's buttons did. It shows until the code is changed again."""

    bot: KeptBot
    report: RunReport
    source_before: str | None = None


class WorkshopScreen(Screen):
    name = "workshop"
    uses_workers = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._bots, self._runs = app.shared(OwnBots), app.shared(Runs)
        self._tutor = Tutor(self._take_step, self._open)
        self._job: Job[None] | None = None
        self._then: Callable[[], object] = lambda: None
        self._progress = 0.0
        self._silent_ms = self._heard = 0
        self._remark: _Remark | None = None

    @property
    def _outcome(self) -> RunResults:
        return self._runs.outcomes[self._bots.handle(self._bots.current)]

    def enter(self) -> None:
        # With a stranger's code the focus keeps off Run, where a stray key would be taken for a yes.
        self.first_focus = "back" if self._bots.current.from_elsewhere else "run"
        if self.app.out.changed("editor", True):
            self.app.out.send.load_editor()
        self._runs.sandbox.renew()
        if self._runs.is_wanted_again:
            self._run()

    def leave(self) -> None:
        self._stop()
        self._remark = None

    def _take_step(self, step: TutorialStep) -> None:
        self._stop()
        bot = self._bots.current
        try:
            source = step.made_in(bot.source)
        except PlayerError as error:
            self._remark = _Remark(bot, RunReport(error.text, is_fault=True))
            return
        if source == bot.source:
            self._remark = _Remark(bot, RunReport(_("That is in your code already.")))
        else:
            self._bots.rewrite(bot, source)
            pairs = enumerate(zip_longest(bot.source.split("\n"), source.split("\n")), 1)
            line = next(number for number, (old, new) in pairs if old != new)
            done = RunReport(_("It is in your code, from line {line}.", line=str(line)), line=line)
            self._remark = _Remark(self._bots.current, done, bot.source)
        self.app.refocus()

    def _open(self, file: OwnBot) -> None:
        self._stop()
        before = self._bots.current
        self._bots.take_in(file)
        if (bot := self._bots.current).id != before.id:
            opened = _("“{new}” is open. “{old}” is still under Bots.", new=bot.name, old=before.name)
            self._remark = _Remark(bot, RunReport(opened))
            self.app.refocus()

    def escape(self) -> None:
        if self._job:
            self._stop()
        else:
            super().escape()

    # Running

    def _run(self) -> None:
        runs = self._runs
        then = self.opens(BotDuelScreen) if runs.rival == "you" else self.opens(BotRunScreen)
        self._begin(runs.sandbox.load(self._bots.current.source, seat=int(runs.rival == "you")), then)

    def _try_out(self) -> None:
        runs = self._runs
        self._begin(running_trial(runs, self._bots.current.source, self._outcome), runs.sandbox.renew)

    def _begin(self, job: Job[None], then: Callable[[], object]) -> None:
        self._bots.note_run()
        self._runs.begin(self._bots.current.file, self._outcome)
        self._remark = None
        self._job, self._then, self._progress = job, then, 0.0
        self._silent_ms, self.animates = 0, True
        self.work(0)

    def advance(self, ms: int) -> None:
        channel = self._runs.sandbox.channel
        is_silent = channel.state == "ready" and channel.reports == self._heard
        self._silent_ms, self._heard = self._silent_ms + ms if is_silent else 0, channel.reports
        self.animates = self._job is not None

    @property
    def _seems_stuck(self) -> bool:
        return self._silent_ms >= LONG_THOUGHT_MS

    def _stop(self) -> None:
        if self._job:
            self._job = None
            self._runs.end(_("Stopped."))

    def work(self, spent: float) -> None:
        """It only checks for the sandbox's answer, so it runs when a message comes and not each frame."""
        try:
            if self._job:
                self._progress = round(next(self._job), 2)
        except StopIteration:
            self._job = None
            self._then()
        except Forfeit as forfeit:
            self._job = None
            self._runs.fail(forfeit)

    # What it shows

    def watched(self) -> object:
        latest = self._runs.latest
        return self._job, self._progress, self._seems_stuck, latest.printed, latest.report

    def view(self) -> Node:
        bot = self._bots.current
        self.app.out.show.open_bot(bot.id)
        title = el("div", el("h1", _("Workshop")), el("p.note.bot-name", bot.name, translate="no"))
        bots = button("bots", _("Bots"), self.opens(OwnBotsScreen), "", "bot")
        return el(
            ".page.workshop",
            el("header", back_button(self.escape), title, bots),
            self.problem_box(),
            el(
                ".bench",
                el(".stacked.code", self._editor(bot), self._under_the_editor(bot)),
                el(".stacked.running", self._controls(), el(".stacked.outcomes", *self._outcomes(bot))),
                self._tutor.view(),
            ),
        )

    def _remark_on(self, bot: KeptBot) -> _Remark | None:
        return self._remark if self._remark and self._remark.bot == bot else None

    def _report(self, bot: KeptBot) -> RunReport | None:
        if remark := self._remark_on(bot):
            return remark.report
        outcome = self._outcome
        if outcome.report and outcome.source != bot.source:  # the lines may have moved
            return outcome.report._replace(line=None)
        return outcome.report

    def _editor(self, bot: KeptBot) -> Node:
        report = self._report(bot)
        return el(
            "code-editor.faulty" if report and report.is_fault else "code-editor",
            on=partial(self._bots.rewrite, bot),
            data_control="code",
            value=bot.source,
            data_file=self._bots.handle(bot),
            data_marked=report and report.line,
            data_run="run",
            data_label=_("Your bot's code"),
            data_describedby="code-note",
            translate="no",
        )

    def _under_the_editor(self, bot: KeptBot) -> Node:
        note = el(
            "p.note", _("Saved as you type. Ctrl+Enter runs it, and Esc leaves the editor."), id="code-note"
        )
        if cause := self._bots.why_unsaved():
            note = el("p.note.bad", _("Not saved. {cause}", cause=cause), id="code-note", role="alert")
        elif len(bot.source) > LONGEST_SOURCE:
            too_long = _(
                "Saved, but too long to be opened from a file or a link: the limit is {most} characters.",
                most=LONGEST_SOURCE,
            )
            note = el("p.note.bad", too_long, id="code-note", role="alert")
        elif self.app.devices.is_by_touch:
            note = el("p.note", _("Saved as you type."), id="code-note")
        if not self.app.devices.has_touch:
            return el(".under-code", note)
        less = button("indent-less", _("Indent less"), lambda: None, "square", "outdent", data_indent="less")
        more = button("indent-more", _("Indent more"), lambda: None, "square", "indent", data_indent="more")
        return el(".under-code", note, less, more)

    def _controls(self) -> Node:
        runs = self._runs
        # Run and Stop are one button, so that it keeps the focus, and a second Ctrl+Enter stops.
        run = button("run", _("Run"), self._run, "primary", "play")
        return el(
            ".stacked",
            el(
                ".row",
                button("run", _("Stop"), self._stop, "primary", "stop") if self._job else run,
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

    def _outcomes(self, bot: KeptBot) -> list[Child]:
        outcome, report, status = self._outcome, self._report(bot), el(".status", role="status")
        if self._job:
            bar = el("progress", max=1, value=self._progress, aria_label=_("Running"))
            note = el("p.note.bad", STUCK) if self._seems_stuck else el("p.note", _("Running…"))
            status = el(".status", note, bar, role="status")
        elif report:
            watch = report.replay and button(
                "replay", _("Replay"), partial(replays.show_viewer, self.app, report.replay), "quiet", "play"
            )
            remark, undo = self._remark_on(bot), None
            if remark and remark.source_before is not None:
                take_back = partial(self._bots.rewrite, bot, remark.source_before)
                undo = button("undo", _("Undo"), take_back, "quiet", "undo")
            status = el(
                ".status.report.fault" if report.is_fault else ".status.report",
                el("p", report.text),
                watch or undo,
                role="status",
            )
        warning = _(
            "This code came from elsewhere, and has not been run. Read it, and press Run if you want to."
        )
        return [
            el(".status.report", el("p", warning), role="status") if bot.from_elsewhere else el(".status"),
            status,
            el(".slot", trial_card(outcome)),
            el(".slot", printed_box(outcome.printed)),
        ]
