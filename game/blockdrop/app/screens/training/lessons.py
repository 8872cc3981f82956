"""The list of lessons."""

from functools import partial

from blockdrop.app.navigator import Navigator
from blockdrop.app.player.progress import Progress
from blockdrop.app.screens.screen import Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import entry, listing
from blockdrop.text import _
from blockdrop.train.lessons import LESSONS


class LessonsScreen(Screen):
    name = "lessons"

    def __init__(self, go: Navigator, progress: Progress) -> None:
        super().__init__(go)
        self._progress = progress

    def view(self) -> Node:
        solved, rows = self._progress.solved, []
        for index, lesson in enumerate(LESSONS):
            lead = icon("tick") if lesson.id in solved else el("span.badge", str(index + 1))
            line = _("Solved · {task}", task=lesson.task) if lesson.id in solved else lesson.task
            rows.append(
                entry(f"lesson-{lesson.id}", lesson.title, line, partial(self.go.lesson, index), lead)
            )
        unsolved = (f"lesson-{lesson.id}" for lesson in LESSONS if lesson.id not in solved)
        self.first_focus = next(unsolved, "back")
        return self.page(_("Lessons"), listing(*rows))
