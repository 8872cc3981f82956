"""The Workshop: a bot's code, the ways to run it, and what came of the last run."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from blockdrop.app.input.devices import Devices
from blockdrop.app.navigator import Navigator
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.own_bots import OwnBots
from blockdrop.app.screens.printed import printed_box
from blockdrop.app.screens.screen import Screen
from blockdrop.app.screens.trials import Trials
from blockdrop.app.screens.tutor import Tutor
from blockdrop.app.session.runs import LONG_THOUGHT_MS, STUCK, Report, Rival, Runs
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import back_button, button, choices, stepper
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.bot.mind import Forfeit
from blockdrop.play.seats import STRENGTHS
from blockdrop.text import Text, _, figures, joined
from blockdrop.workshop.files import OwnBot
from blockdrop.workshop.steps import Step

_RIVALS: dict[Rival, Text] = {"nobody": _("Alone"), "bot": _("Against our bot"), "you": _("Against you")}
_PACES_MS = (2000, 1000, 667, 500, 333, 200)


class WorkshopScreen(Screen):
    name = "workshop"
    first_focus = "run"
    uses_workers = True

    def __init__(self, go: Navigator, out: Outbox, devices: Devices, bots: OwnBots, runs: Runs) -> None:
        super().__init__(go)
        self._out, self._devices, self._bots, self._runs = out, devices, bots, runs
        self._trials, self._tutor = Trials(runs), Tutor(self._take_step, self._open)
        self._job: Job[None] | None = None
        self._then: Callable[[], object] = lambda: None
        self._progress = 0.0
        self._silent_ms = self._heard = 0
        self._unsaved: tuple[OwnBot, Text] | None = None  # what was typed past a limit, and which limit

    def show_strangers_code(self) -> None:
        """The focus keeps off Run, where a stray key would be taken for a yes."""
        self.first_focus = "back"
        warning = _(
            "This code came from elsewhere, and has not been run. Read it, and press Run if you want to."
        )
        self._runs.report = Report(warning)

    @property
    def _bot(self) -> OwnBot:
        kept = self._bots.current
        return self._unsaved[0] if self._unsaved and self._unsaved[0].name == kept.name else kept

    def enter(self) -> None:
        if self._out.changed("editor", True):
            self._out.send.load_editor()
        self._runs.sandbox.renew()
        if self._runs.is_wanted_again:
            self._run()

    def leave(self) -> None:
        self._stop()

    def _type(self, source: str) -> None:
        if report := self._runs.report:  # the lines may have moved
            self._runs.report = report._replace(line=None)
        try:
            self._bots.rewrite(source)
            self._unsaved = None
        except PlayerError as error:
            self._unsaved = self._bot._replace(source=source), error.text

    def _take_step(self, step: Step) -> None:
        self._stop()
        before = self._bot.source.rstrip() + "\n"
        try:
            self._type(after := step.made_in(before))
        except PlayerError as error:
            self._runs.report = Report(error.text, is_fault=True)
            return
        pairs = enumerate(zip_longest(before.splitlines(), after.splitlines()), 1)
        line = next((number for number, (old, new) in pairs if old != new), None)
        done = _("It is in your code, from line {line}.", line=str(line))
        self._runs.report = Report(done if line else _("That is in your code already."), line=line)
        self.go.refocus()

    def _open(self, bot: OwnBot) -> None:
        self._stop()
        before = self._bot
        self._bots.open(bot)
        if self._bot != before:
            opened = _("“{new}” is open. “{old}” is still under Bots.", new=self._bot.name, old=before.name)
            self._runs.report = Report(opened)
            self.go.refocus()

    def escape(self) -> None:
        if self._job:
            self._stop()
        else:
            super().escape()

    # Running

    def _run(self) -> None:
        runs = self._runs
        then = partial(self.go.bot_duel if runs.rival == "you" else self.go.bot_run, runs)
        self._begin(runs.sandbox.load(self._bot.source, seat=int(runs.rival == "you")), then)

    def _try_out(self) -> None:
        self._begin(self._trials.run(self._bot.source), self._runs.sandbox.renew)

    def _begin(self, job: Job[None], then: Callable[[], object]) -> None:
        self._runs.begin(self._bot.name)
        self._trials.hide()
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
            self._runs.end(Report(_("Stopped.")))

    def work(self, spent: float) -> None:
        """Each slice only looks for the sandbox's answer, so none is needed until that speaks."""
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
        return self._job, self._progress, self._seems_stuck, self._runs.printed, self._runs.report

    def view(self) -> Node:
        bot = self._bot
        title = el("div", el("h1", _("Workshop")), el("p.note.bot-name", bot.name, translate="no"))
        bots = button("bots", _("Bots"), self.go.own_bots, "", "bot")
        return el(
            ".page.workshop",
            el("header", back_button(self.escape), title, bots),
            self.problem_box(),
            el(
                ".bench",
                el(".stacked.code", self._editor(bot), self._under_the_editor(bot)),
                el(".stacked.running", self._controls(), el(".stacked.outcomes", *self._outcomes())),
                self._tutor.view(),
            ),
        )

    def _editor(self, bot: OwnBot) -> Node:
        report = self._runs.report
        return el(
            "code-editor.faulty" if report and report.is_fault else "code-editor",
            on=self._type,
            data_control="code",
            value=bot.source,
            data_file=bot.name,
            data_marked=report and report.line,
            data_run="run",
            data_label=_("Your bot's code"),
            data_describedby="code-note",
            translate="no",
        )

    def _under_the_editor(self, bot: OwnBot) -> Node:
        note = el(
            "p.note", _("Saved as you type. Ctrl+Enter runs it, and Esc leaves the editor."), id="code-note"
        )
        if self._unsaved and self._unsaved[0] == bot:
            unsaved = _("Not saved. {cause}", cause=self._unsaved[1])
            note = el("p.note.bad", unsaved, id="code-note", role="alert")
        elif self._devices.is_by_touch:
            note = el("p.note", _("Saved as you type."), id="code-note")
        if not self._devices.has_touch:
            return el(".under-code", note)
        less = button("indent-less", _("Indent less"), lambda: None, "square", "outdent", data_indent="less")
        more = button("indent-more", _("Indent more"), lambda: None, "square", "indent", data_indent="more")
        return el(".under-code", note, less, more)

    def _controls(self) -> Node:
        runs = self._runs
        # One button is both, so that it keeps the focus, and a second Ctrl+Enter stops.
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
            return stepper(
                "strength", _("Strength"), names, runs.strength, partial(setattr, runs, "strength")
            )
        if runs.rival == "you":
            paces = {ms: _("{rate} pieces a second", rate=figures.decimal(1000 / ms, 1)) for ms in _PACES_MS}
            return stepper("pace", _("Its pace"), paces, runs.piece_ms, partial(setattr, runs, "piece_ms"))
        return None

    def _outcomes(self) -> list[Child]:
        report, status = self._runs.report, el(".status", role="status")
        if self._job:
            bar = el("progress", max=1, value=self._progress, aria_label=_("Running"))
            note = el("p.note.bad", STUCK) if self._seems_stuck else el("p.note", _("Running…"))
            status = el(".status", note, bar, role="status")
        elif report:
            watch = report.replay and button(
                "replay", _("Replay"), partial(self.go.viewer, report.replay), "quiet", "play"
            )
            status = el(
                ".status.report.fault" if report.is_fault else ".status.report",
                el("p", report.text),
                watch,
                role="status",
            )
        return [status, el(".slot", self._trials.view()), el(".slot", printed_box(self._runs.printed))]
