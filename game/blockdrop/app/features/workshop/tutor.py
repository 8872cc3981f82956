"""What stands beside the Workshop's editor: the steps to a better bot, and a short reference."""

from collections.abc import Callable
from functools import partial

from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, choices
from blockdrop.text import Text, _, pgettext
from blockdrop.workshop.files import Program
from blockdrop.workshop.sandbox import MODULES
from blockdrop.workshop.tutorial import STEPS, CodeEdit, TutorialStep, solution

_REFERENCE = "reference"
_WELCOME = (
    _(
        "For each piece, the game calls your function choose(), which returns one of the places that "
        "the piece can reach. The first bot likes the places nearest the floor."
    ),
    _(
        "Press Run to watch it, or Trial to measure it over ten games. Then take the four steps "
        "above, to a bot that beats ours at strength 2."
    ),
)
IMPORTS = {"import " + ", ".join(MODULES): _("These can be imported, and no others.")}
_NAMES = {
    "choose(game)": _("Your function. It is called for each piece, and returns a placement."),
    "game.placements()": _("A list of every place that the piece can reach."),
    "game.placements(hold=True)": _("Those, and the places of the piece that hold would bring."),
    "placement.cells": _("Its four (x, y). x goes from 0 at the left to 9, and y from 0 on the floor."),
    "placement.board": _(
        "The stack after it, with full rows gone: a string for each row, top first. A dot is empty. The list "
        "is only as tall as the stack, and the cell (x, y) is board[-1 - y][x]."
    ),
    "placement.lines": _("How many rows it clears."),
    "placement.attack": _("How many rows of garbage that pushes under a rival's stack."),
    "placement.letter": _("Which piece it is."),
    "placement.spin": _(
        "None, unless a T is turned into a tight gap. Then it is 'mini' or 'full', and a clear attacks more."
    ),
    "game.state()": _("A dict of the game as it is now, with 'board', 'piece', 'hold', 'next' and more."),
    "game.incoming": _("How many rows of garbage are waiting to rise under your stack."),
    "max(options, key=lambda each: rate(each, game))": _(
        "Only choose() is given the game. This hands it on, to a def rate(placement, game)."
    ),
    "later = copy.copy(game)\nlater.play(placement)": _(
        "Tries a placement on a copy, to look ahead. When the next pieces run out, its placements are empty."
    ),
    "print(…)": _("Shows under the Run button, and beside the game."),
    **IMPORTS,
}


class Tutor:
    def __init__(
        self, take_step: Callable[[TutorialStep], object], open_bot: Callable[[Program], object]
    ) -> None:
        self._take_step, self._open_bot = take_step, open_bot
        self._page = "0"

    def _turn_to(self, page: str) -> None:
        self._page = page

    def view(self) -> Node:
        pages: dict[str, Text | str] = {"0": pgettext("first page", "Start")}
        pages |= {str(number): str(number) for number in range(1, len(STEPS) + 1)}
        pages[_REFERENCE] = _("Reference")
        tabs = choices("guide", _("Steps and reference"), pages, self._page, self._turn_to)
        return el(".card.stacked.tutor", tabs, el(".stacked", *self._content()))

    def _content(self) -> list[Child]:
        if self._page == _REFERENCE:
            return [reference_list(_NAMES)]
        if self._page == "0":
            return [el("h2", _("Write a bot in Python")), *[el("p", each) for each in _WELCOME]]
        number = int(self._page)
        step = STEPS[number - 1]
        done = Program(str(_("Step {number}", number=number)), solution(number))
        return [
            el("h2", _("Step {number}: {title}", number=number, title=step.title)),
            el("p", step.about),
            el("p", step.result),
            el(
                ".row",
                button("take-the-step", _("Put it in my code"), partial(self._take_step, step)),
                button("solution", _("Open a bot with it done"), partial(self._open_bot, done)),
            ),
            *map(_snippet, step.edits),
        ]


def reference_list(names: dict[str, Text]) -> Node:
    return el("dl.reference", *[_reference_row(*each) for each in names.items()])


def _reference_row(code: str, line: Text) -> Node:
    return el("div", el("dt", el("pre", *_lines(code), translate="no")), el("dd.note", line))


def _snippet(edit: CodeEdit) -> Node:
    """A line that is there already is dimmed: it shows where the others go, and how far they are indented."""
    kept = edit.new.removeprefix(edit.added)
    return el("pre.snippet", *_lines(edit.added), *_lines(kept, ".there"), translate="no")


def _lines(code: str, kind: str = "") -> list[Node]:
    """Each line is given its indent, so that a wrapped line doesn't look like a new one."""
    return [
        el(f"span.line{kind}", line, var_indent=f"{len(line) - len(line.lstrip())}ch")
        for line in code.splitlines()
    ]
