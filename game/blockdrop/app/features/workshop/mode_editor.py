"""The Workshop for a mode: its code, playing it, the examples, and what it can use."""

from functools import partial

from blockdrop.app.features.workshop.editor import EditorScreen
from blockdrop.app.features.workshop.mode_game import ModeGameScreen
from blockdrop.app.features.workshop.program_list import OwnModesScreen
from blockdrop.app.features.workshop.programs import OwnModes
from blockdrop.app.features.workshop.tutor import IMPORTS, reference_list
from blockdrop.app.screen import App
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.option_rows import rules_choices
from blockdrop.app.ui.widgets import button, choices, entry, setting
from blockdrop.app.words import RULES_LINES
from blockdrop.text import _, pgettext
from blockdrop.workshop.files import Program
from blockdrop.workshop.modes import EXAMPLES

_PAGES = {"start": pgettext("first page", "Start"), "examples": _("Examples"), "reference": _("Reference")}
_WELCOME = (
    _("The game calls your functions as you play, and they can change it. Press Run to play this one."),
    _("Then change a number, and run it again. The examples show what else can be done."),
)
_NAMES = {
    "def start(game):\ndef on_lock(game, lock):\ndef on_second(game):": _(
        "Your functions: before the first piece, after each piece, and each second. One is enough."
    ),
    'lock["lines"]': _(
        "How many rows the piece cleared. There are also 'piece', 'cells', 'spin', 'combo' and 'attack'."
    ),
    "game.lines\ngame.pieces\ngame.seconds": _(
        "The rows cleared, the pieces placed and the seconds, so far."
    ),
    'game.say("Go!")\ngame.counter("Lives", 3)': _(
        "Show a line of words, and up to three counters, beside the well."
    ),
    "game.win()\ngame.lose()": _("End the game."),
    "game.add_garbage(2)": _("Adds grey rows from below."),
    "game.score += 100": _("The score. Drops and clears add to it too, so count your own points apart."),
    'game.gravity = 5\ngame.queue = "IIT"': _(
        "The rows that a piece falls each second, and the next few pieces. The usual ones follow those."
    ),
    'game.board = ["XXXX..XXXX"]': _(
        "The stack: a string for each row, top first. A dot is empty. To change it, give it a new list."
    ),
    "game.lives = 3": _("Keep things of your own on game, and every function has them."),
    "print(…)": _("Shows under the Run button, after the game."),
    **IMPORTS,
}


class ModeEditorScreen(EditorScreen):
    name = "mode_workshop"
    kind = "mode"

    def __init__(self, app: App) -> None:
        super().__init__(app, app.shared(OwnModes))
        self._page = "start"

    def _run(self) -> None:
        program, seed = self._programs.current, self.app.host.draw_seed()
        self._begin(
            self._runs.sandbox.load_mode(program.source, seed), self.opens(ModeGameScreen, program.name, seed)
        )

    def _list_button(self) -> Node:
        return button("modes", _("Modes"), self.opens(OwnModesScreen), "", "code")

    def _controls(self) -> Node:
        return el(".row", self._run_button())

    def _guide(self) -> Node:
        tabs = choices("guide", _("Steps and reference"), _PAGES, self._page, partial(setattr, self, "_page"))
        return el(".card.stacked.tutor", tabs, el(".stacked", *self._content()))

    def _content(self) -> list[Child]:
        if self._page == "start":
            rules = self._runs.rules
            chooser = setting(
                _("Rules"), RULES_LINES[rules], rules_choices(rules, partial(setattr, self._runs, "rules"))
            )
            return [el("h2", _("Write a mode in Python")), *[el("p", each) for each in _WELCOME], chooser]
        if self._page == "reference":
            return [reference_list(_NAMES)]
        rows = [
            entry(
                f"example-{number}",
                each.title,
                each.task,
                partial(self._open, Program(str(each.title), each.source)),
                icon("code"),
            )
            for number, each in enumerate(EXAMPLES, 1)
        ]
        return [el("div", *rows)]
