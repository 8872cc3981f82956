"""What stands beside the Workshop's editor: the steps to a better bot, and a short reference."""

from collections.abc import Callable
from functools import partial

from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, choices
from blockdrop.text import Text, _
from blockdrop.workshop.files import OwnBot
from blockdrop.workshop.inside import MODULES
from blockdrop.workshop.steps import STEPS

_REFERENCE = "reference"
_NAMES = {
    "choose(game)": _("Your function. It is called for each piece, and returns a placement."),
    "game.placements()": _("A list of every place that the piece can reach."),
    "game.placements(hold=True)": _("Those, and the places of the piece that hold would bring."),
    "placement.cells": _("Its four (x, y). x goes from 0 at the left to 9, and y from 0 on the floor."),
    "placement.board": _(
        "The stack after it, with full rows gone: a list of strings, from its top row down. A dot is empty."
    ),
    "placement.lines": _("How many rows it clears."),
    "placement.attack": _("How many rows of garbage that is worth."),
    "placement.letter": _("Which piece it is."),
    "placement.spin": _("Whether it is a T-spin. It is None, 'mini' or 'full'."),
    "game.state()": _("A dict of the game as it is now, with 'board', 'piece', 'hold', 'next' and more."),
    "game.incoming": _("How many rows of garbage are waiting to rise."),
    "later = copy.copy(game)\nlater.play(placement)": _(
        "Tries a placement on a copy, to look ahead. After the pieces in sight, a copy has no placements."
    ),
    "print(…)": _("Shows under the Run button, and beside the well."),
    "import " + ", ".join(MODULES): _("These can be imported, and no others."),
}


class Tutor:
    def __init__(self, open_bot: Callable[[OwnBot], object]) -> None:
        self._open_bot = open_bot
        self._page = "0"

    def _turn_to(self, page: str) -> None:
        self._page = page

    def view(self) -> Node:
        pages: dict[str, Text | str] = {"0": _("Start")}
        pages |= {str(number): str(number) for number in range(1, len(STEPS) + 1)}
        pages[_REFERENCE] = _("Reference")
        tabs = choices("guide", _("Steps and reference"), pages, self._page, self._turn_to)
        return el(".card.stacked.tutor", tabs, el(".stacked", *self._content()))

    def _content(self) -> list[Child]:
        if self._page == _REFERENCE:
            rows = [el("div", el("dt", _code(name)), el("dd.note", line)) for name, line in _NAMES.items()]
            return [el("dl.reference", *rows)]
        if self._page == "0":
            return _welcome()
        number = int(self._page)
        step = STEPS[number - 1]
        solution = OwnBot(str(_("Step {number}", number=number)), step.solution)
        return [
            el("h2", _("Step {number}: {title}", number=number, title=step.title)),
            el("p", step.about),
            *[_code(part, ".snippet") for part in step.new_code],
            el(
                ".row",
                button("solution", _("Open a bot with this step done"), partial(self._open_bot, solution)),
            ),
        ]


def _welcome() -> list[Child]:
    return [
        el("h2", _("Write a bot in Python")),
        el(
            "p",
            _(
                "For each piece, the game calls your function choose, which returns one of the places that "
                "the piece can reach. The first bot rates every place, and takes the lowest."
            ),
        ),
        el(
            "p",
            _(
                "Press Run to watch it, or Trial to score it over ten games. Then take the four steps above, "
                "and see the score rise."
            ),
        ),
    ]


def _code(text: str, kind: str = "") -> Node:
    return el(f"pre{kind}", text.rstrip("\n"), translate="no")
