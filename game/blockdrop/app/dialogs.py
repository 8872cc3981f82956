"""The screens that any feature can put up: a progress bar over long work, and a question."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Generic, TypeVar

from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action, button
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, Waiting
from blockdrop.text import Text, _

T = TypeVar("T")

UNSEEN_SECONDS = 0.12  # work that ends within this never shows a bar
SLICE_SECONDS = 0.028

KEEP_IT = Command("keep-it", _("Keep it"))  # the safe answer to any question about deleting


class WorkingScreen(Screen, Generic[T]):
    """It does its job in slices, so that the page stays responsive."""

    name = "working"
    first_focus = "cancel"
    works = True
    uses_workers = True
    takes_files = False

    def __init__(
        self, app: App, title: Text, job: Job[T], then: Callable[[T], object], cancellable_until: float
    ) -> None:
        super().__init__(app)
        self._stopwatch = app.host.stopwatch
        self._is_on_top = False
        self._title, self._job, self._then, self._cancellable_until = title, job, then, cancellable_until
        self._progress = 0.0
        self._shows_at = self._stopwatch() + UNSEEN_SECONDS
        self.takes_links = cancellable_until == inf  # a link must not cut short a change to the saves

    @property
    def _cancellable(self) -> bool:
        return self._progress < self._cancellable_until

    def begin(self) -> bool:
        """Returns whether there is more to do, and so whether this screen is needed."""
        return self._work_for(UNSEEN_SECONDS)

    def enter(self) -> None:
        self._is_on_top = True

    def leave(self) -> None:
        self._is_on_top = False

    def is_ready_to_show(self) -> bool:
        return self._stopwatch() >= self._shows_at

    def work(self, spent: float) -> None:
        self._work_for(SLICE_SECONDS)

    def _work_for(self, seconds: float) -> bool:
        """Returns whether there is more to do."""
        until = self._stopwatch() + seconds
        try:
            while True:
                progress = next(self._job)
                self._progress = max(self._progress, progress)
                if isinstance(progress, Waiting) or self._stopwatch() >= until:
                    return True
        except PlayerError as error:
            self._close()
            self.app.complain(error.text)
        except StopIteration as done:
            self._close()
            self._then(done.value)
        return False

    def _close(self) -> None:
        self.app.redraw()
        if self._is_on_top:
            self.app.back()

    def escape(self) -> None:
        if self._cancellable:
            self._job.close()  # a worker may be busy with it
            self._close()

    def watched(self) -> object:
        return round(self._progress, 2), self._cancellable

    def view(self) -> Node:
        return el(
            ".page.centred",
            el("h1.task", _("{task}…", task=self._title)),
            el("progress", max=1, value=round(self._progress, 2), aria_label=self._title),
            button("cancel", _("Cancel"), self.escape) if self._cancellable else None,
        )


class QuestionScreen(Screen):
    name = "question"

    def __init__(
        self, app: App, title: Text, line: Text, answers: Sequence[Command], *, is_urgent: bool
    ) -> None:
        """Leaving the screen gives no answer."""
        super().__init__(app)
        self._title, self._line, self._answers = title, line, answers
        self.first_focus = answers[0].id
        self.takes_files = self.takes_links = not is_urgent

    def _give(self, answer: Command) -> None:
        self.app.back()
        answer.run()

    def view(self) -> Node:
        buttons = [
            button(answer.id, answer.label, partial(self._give, answer), answer.kind if number else "primary")
            for number, answer in enumerate(self._answers)
        ]
        return el(
            ".page.centred.question",
            el(".stacked", el("h1", self._title), el("p.note", self._line, id="question-line")),
            self.problem_box(),
            el(".stacked", *buttons, role="group", aria_label=self._title, aria_describedby="question-line"),
        )


def ask_to_delete(app: App, title: Text, line: Text, delete: Action) -> None:
    app.ask(title, line, [KEEP_IT, Command("delete-it", _("Delete it"), delete, "bad")])


def with_delete(
    app: App, row: Node, number: int, name: str, delete: Action, line: Text | None = None
) -> Node:
    """A row of a list, with a button that asks and then deletes it. The `line` says what would be lost."""
    title = _("Delete “{name}”?", name=name)
    ask = partial(ask_to_delete, app, title, line or _("This can't be undone."), delete)
    return el(
        ".kept", row, button(f"delete-{number}", _("Delete {name}", name=name), ask, "quiet.square", "bin")
    )
