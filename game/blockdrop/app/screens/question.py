"""A question that is asked before something is lost or replaced."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from blockdrop.app.screens.screen import Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action, button, name_of

if TYPE_CHECKING:
    from blockdrop.app.app import App


class QuestionScreen(Screen):
    name = "question"
    other_kind = ""  # of the buttons after the first

    def __init__(self, app: "App", title: str, line: str, answers: Mapping[str, Action | None]) -> None:
        """The first answer loses nothing, and has the focus. Leaving the screen gives no answer."""
        super().__init__(app)
        self._title, self._line, self._answers = title, line, answers
        self.first_focus = name_of(next(iter(answers)))

    def _give(self, answer: Action | None) -> None:
        self.app.back()
        if answer:
            answer()

    def view(self) -> Node:
        buttons = [
            button(label, partial(self._give, answer), self.other_kind if number else "primary")
            for number, (label, answer) in enumerate(self._answers.items())
        ]
        return el(
            ".page.centred.question",
            el(".stacked", el("h1", self._title), el("p.note", self._line, id="question-line")),
            self.problem_box(),
            el(".stacked", *buttons, role="group", aria_label=self._title, aria_describedby="question-line"),
        )


def ask_to_delete(app: "App", title: str, line: str, label: str, delete: Action) -> None:
    question = QuestionScreen(app, title, line, {"Keep it": None, label: delete})
    question.other_kind = "bad"
    app.push(question)
