"""The list of lessons, and one being played."""

from functools import partial

from blockdrop.app.features.training.progress import TrainingProgress
from blockdrop.app.live.puzzle import PuzzleScreen
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import Action, back_button, button, entry, listing
from blockdrop.text import _
from blockdrop.train.lessons import LESSONS, LessonAttempt


class LessonScreen(PuzzleScreen[LessonAttempt]):
    name = "lesson"

    def __init__(self, app: App, index: int) -> None:
        super().__init__(app, LessonAttempt(LESSONS[index]), LESSONS[index].title)
        self._index = index
        self._hinting = False

    def locked(self) -> None:
        if self.is_solved:
            TrainingProgress(self.app.saves).solve(self.board.lesson.id)
        if self.board.outcome and not self.board.showing_solution:
            self.app.out.send.sound("solved" if self.is_solved else "fault")

    def _restart(self, *, solution: bool = False) -> None:
        self.play_on()
        self.board.show_solution() if solution else self.board.restart()

    def _hint(self) -> None:
        self._hinting = not self._hinting

    def _onward(self) -> None:
        if self._index + 1 < len(LESSONS):
            self.app.push_or_replace(LessonScreen(self.app, self._index + 1))
        else:
            self.app.back()

    def commands(self) -> list[Command]:
        return [
            Command("hint", _("Hint"), self._hint),
            Command("retry", _("Retry"), self._restart),
            Command("solution", _("Solution"), partial(self._restart, solution=True)),
        ]

    def shortcuts(self) -> dict[str, Action]:
        return {"hint": self._hint, "restart": self._restart, "undo": self._restart}

    def watched(self) -> object:
        return super().watched(), self._hinting

    def view(self) -> Node:
        lesson = self.board.lesson
        hint, retry, solution = (button(each.id, each.label, each.run) for each in self.commands())
        buttons = [hint, retry, solution]
        if self.is_solved:
            onward = _("Finish") if self._index + 1 == len(LESSONS) else _("Next lesson")
            buttons = [retry, button("onward", onward, self._onward, "primary")]
        place = _("Lesson {number} of {total}", number=self._index + 1, total=len(LESSONS))
        return el(
            ".dock",
            el(".roomy", el("p.note", place), el("h1", lesson.title)),
            el("p.coaching", el("strong", lesson.task), *self._aside(), role="status"),
            el(".row", back_button(self.app.back), *buttons),
            self.key_line(hint=_("hint"), restart=_("retry")),
        )

    def _aside(self) -> list[Child]:
        """What follows the task."""
        if self._hinting:
            return [" ", self.board.lesson.hint]
        is_showing = self.board.showing_solution and self.board.outcome is None
        return [" ", _("The solution is playing.")] if is_showing else []


class LessonsScreen(Screen):
    name = "lessons"

    def view(self) -> Node:
        solved, rows = TrainingProgress(self.app.saves).solved, []
        for index, lesson in enumerate(LESSONS):
            lead = icon("tick") if lesson.id in solved else el("span.badge", str(index + 1))
            line = _("Solved · {task}", task=lesson.task) if lesson.id in solved else lesson.task
            rows.append(
                entry(f"lesson-{lesson.id}", lesson.title, line, self.opens(LessonScreen, index), lead)
            )
        unsolved = (f"lesson-{lesson.id}" for lesson in LESSONS if lesson.id not in solved)
        self.first_focus = next(unsolved, "back")
        return self.page(_("Lessons"), listing(*rows))
