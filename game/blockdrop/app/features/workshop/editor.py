"""What the Workshop is for a bot and for a mode alike: the code, a run, and what came of the last one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from blockdrop.app.features import replays, workshop
from blockdrop.app.features.workshop.programs import KeptProgram, OwnPrograms
from blockdrop.app.features.workshop.runs import (
    LONG_THOUGHT_MS,
    STUCK,
    RunReport,
    RunResults,
    Runs,
    printed_box,
    trial_card,
)
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import back_button, button, choices
from blockdrop.base.jobs import Job
from blockdrop.bot.mind import Forfeit
from blockdrop.text import Text, _
from blockdrop.workshop.files import LONGEST_SOURCE, Program

_KINDS: dict[workshop.Kind, Text] = {"bot": _("A bot"), "mode": _("A mode")}


class Remark(NamedTuple):
    """A note on what one of the guide's buttons did. It shows until the code is changed again."""

    program: KeptProgram
    report: RunReport
    source_before: str | None = None


class EditorScreen(Screen):
    kind: workshop.Kind
    uses_workers = True

    def __init__(self, app: App, programs: OwnPrograms) -> None:
        super().__init__(app)
        self._programs, self._runs = programs, app.shared(Runs)
        self._job: Job[None] | None = None
        self._then: Callable[[], object] = lambda: None
        self._progress = 0.0
        self._silent_ms = self._heard = 0
        self._remark: Remark | None = None

    @property
    def _outcome(self) -> RunResults:
        return self._runs.outcomes[self._programs.handle(self._programs.current)]

    def enter(self) -> None:
        # With a stranger's code the focus keeps off Run, where a stray key would be taken for a yes.
        self.first_focus = "back" if self._programs.current.from_elsewhere else "run"
        self._runs.kind = self.kind
        if self.app.out.changed("editor", True):
            self.app.out.send.load_editor()
        self._runs.sandbox.renew()
        if self._runs.is_wanted_again:
            self._run()

    def leave(self) -> None:
        self._stop()
        self._remark = None

    def _open(self, file: Program) -> None:
        self._stop()
        before = self._programs.current
        self._programs.take_in(file)
        if (program := self._programs.current).id != before.id:
            opened = _("“{new}” is open. “{old}” is kept too.", new=program.name, old=before.name)
            self._remark = Remark(program, RunReport(opened))
            self.app.refocus()

    def escape(self) -> None:
        if self._job:
            self._stop()
        else:
            super().escape()

    # Running

    def _run(self) -> None:
        raise NotImplementedError

    def _begin(self, job: Job[None], then: Callable[[], object]) -> None:
        self._programs.note_run()
        self._runs.begin(self._programs.current.file, self._outcome)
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
        program = self._programs.current
        self.app.out.show.open_bot(program.id)
        title = el("div", el("h1", _("Workshop")), el("p.note.bot-name", program.name, translate="no"))
        kinds = choices("kind", _("Workshop"), _KINDS, self.kind, partial(workshop.turn_to, self.app))
        return el(
            ".page.workshop",
            el("header", back_button(self.escape), title, kinds, self._list_button()),
            self.problem_box(),
            el(
                ".bench",
                el(".stacked.code", self._editor(program), self._under_the_editor(program)),
                el(".stacked.running", self._controls(), el(".stacked.outcomes", *self._outcomes(program))),
                self._guide(),
            ),
        )

    def _remark_on(self, program: KeptProgram) -> Remark | None:
        return self._remark if self._remark and self._remark.program == program else None

    def _report(self, program: KeptProgram) -> RunReport | None:
        if remark := self._remark_on(program):
            return remark.report
        outcome = self._outcome
        if outcome.report and outcome.source != program.source:  # the lines may have moved
            return outcome.report._replace(line=None)
        return outcome.report

    def _editor(self, program: KeptProgram) -> Node:
        report = self._report(program)
        return el(
            "code-editor.faulty" if report and report.is_fault else "code-editor",
            on=partial(self._programs.rewrite, program),
            data_control="code",
            value=program.source,
            data_file=self._programs.handle(program),
            data_marked=report and report.line,
            data_run="run",
            data_label=_("Your code"),
            data_describedby="code-note",
            translate="no",
        )

    def _under_the_editor(self, program: KeptProgram) -> Node:
        note = el(
            "p.note", _("Saved as you type. Ctrl+Enter runs it, and Esc leaves the editor."), id="code-note"
        )
        if cause := self._programs.why_unsaved():
            note = el("p.note.bad", _("Not saved. {cause}", cause=cause), id="code-note", role="alert")
        elif len(program.source) > LONGEST_SOURCE:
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

    def _run_button(self) -> Node:
        """Run and Stop are one button, so that it keeps the focus, and a second Ctrl+Enter stops."""
        if self._job:
            return button("run", _("Stop"), self._stop, "primary", "stop")
        return button("run", _("Run"), self._run, "primary", "play")

    def _list_button(self) -> Node:
        raise NotImplementedError

    def _controls(self) -> Node:
        raise NotImplementedError

    def _guide(self) -> Node:
        raise NotImplementedError

    def _outcomes(self, program: KeptProgram) -> list[Child]:
        outcome, report, status = self._outcome, self._report(program), el(".status", role="status")
        if self._job:
            bar = el("progress", max=1, value=self._progress, aria_label=_("Running"))
            note = el("p.note.bad", STUCK) if self._seems_stuck else el("p.note", _("Running…"))
            status = el(".status", note, bar, role="status")
        elif report:
            watch = report.replay and button(
                "replay", _("Replay"), partial(replays.show_viewer, self.app, report.replay), "quiet", "play"
            )
            remark, undo = self._remark_on(program), None
            if remark and remark.source_before is not None:
                take_back = partial(self._programs.rewrite, program, remark.source_before)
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
            el(".status.report", el("p", warning), role="status")
            if program.from_elsewhere
            else el(".status"),
            status,
            el(".slot", trial_card(outcome)),
            el(".slot", printed_box(outcome.printed)),
        ]
