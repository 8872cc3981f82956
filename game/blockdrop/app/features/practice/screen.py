"""The practice board: play with undo and hints, or paint."""

from functools import partial
from typing import TYPE_CHECKING

from blockdrop.app.features.practice.boards import PracticeBoards
from blockdrop.app.features.practice.figures import PracticeFigures, next_burst
from blockdrop.app.features.practice.hints import Hints
from blockdrop.app.features.practice.menu import PracticeMenu
from blockdrop.app.live.painting import PaintCursor
from blockdrop.app.live.tool import ToolScreen
from blockdrop.app.page.messages import Mark
from blockdrop.app.screen import App
from blockdrop.app.stage.scene import Stats, View
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action, button, choices
from blockdrop.core.board import GARBAGE
from blockdrop.core.pieces import LETTERS
from blockdrop.core.scoring import Chain
from blockdrop.play.garbage_script import Script
from blockdrop.play.setup import Setup
from blockdrop.text import _, pgettext
from blockdrop.train.practice import Practice

if TYPE_CHECKING:
    from blockdrop.bot.hint import Advice

_BRUSHES = {GARBAGE: "X"} | {letter: letter for letter in LETTERS}


class PracticeScreen(ToolScreen[Practice]):
    name = "practice"
    uses_workers = True
    first_focus = "paint"
    pause_escapes = True

    def __init__(
        self, app: App, setup: Setup | None, advice: "Advice | None", chain: Chain, script: Script | None
    ) -> None:
        rules = app.choice.current.rules
        first = setup or Setup(rules, seed=app.host.draw_seed(), gravity=False, auto_lock=False)
        self._boards = PracticeBoards(app.saves, first, chain, script, resumes=setup is None)
        super().__init__(app, self._boards.current)
        self._hints = Hints(app.host.stopwatch, app.workers.helper, advice)
        self._figures = PracticeFigures()
        self._brush = GARBAGE
        self._cursor = PaintCursor()

    # History

    def _undo(self) -> None:
        self._boards.undo()
        self.board = self._boards.current

    def _redo(self) -> None:
        self._boards.redo()
        self.board = self._boards.current

    def _put_back(self) -> None:
        self._boards.put_back()
        self.board = self._boards.current
        self._stage.reset()

    # Hints

    def _hint(self) -> None:
        """While it shows its progress, the same key cancels it."""
        if self._hints.progress is None:
            self._hints.ask(self.board)
        else:
            self._hints.cancel()
        self.work(0)

    def work(self, spent: float) -> None:
        self.works = self._hints.think(self.board)

    # Painting

    def _paint(self, painting: bool) -> None:
        self.leave()
        self.board.end_stroke()
        self.plays = self.animates = not painting
        self._cursor.stop()

    def point(self, phase: str, x: int, y: int) -> bool:
        if self.plays:
            return False
        self._cursor.stop()
        if phase == "down":
            self.board.begin_stroke(x, y, self._brush)
        elif phase == "move":
            self.board.extend_stroke(x, y)
        else:
            self.board.end_stroke()
        return True

    def _dab(self, x: int, y: int) -> None:
        self.board.begin_stroke(x, y, self._brush)
        self.board.end_stroke()

    def command(self, name: str) -> bool:
        return self._cursor.command(name, self._dab) or super().command(name)

    def _pick_brush(self, mark: str) -> None:
        self._brush = mark

    # Commands

    def shortcuts(self) -> dict[str, Action]:
        hint_or_trim = self.board.trim if self.board.topped_out else self._hint
        return {"undo": self._undo, "redo": self._redo, "restart": self._put_back, "hint": hint_or_trim}

    def interrupt(self) -> None:
        if self.plays and self.board.runs_by_itself:
            self.escape()

    def escape(self) -> None:
        if self._cursor.at:
            self._cursor.stop()
        elif not self.plays:
            self._paint(False)
        else:
            self.app.push(PracticeMenu(self.app, self.board, partial(self._paint, True)))

    # What it shows

    def marks(self) -> tuple[Mark, ...]:
        if self._cursor.at:
            return self._cursor.marks()
        hint = self._hints.current(self.board)
        return (("target", tuple(hint.cells)),) if hint else ()

    def stats(self) -> Stats:
        return self._figures.read(self.board.engine)

    def board_view(self) -> View:
        engine = self.board.engine
        view = super().board_view()._replace(bag_end=engine.queue.bag_end, readout=next_burst(engine))
        if self.board.topped_out and self.board.was_just_played:
            return view._replace(note=el(".verdict", _("Topped out"), el("small", _("Undo to play on"))))
        if self.board.topped_out:
            way_out = _("Trim the stack to play on") if self.plays else _("Erase or clear to play on")
            return view._replace(note=el(".verdict", _("No room"), el("small", way_out)))
        return view._replace(note=self._hints.note(self.board))

    def watched(self) -> object:
        boards = self._boards
        return (
            self.board,
            boards.can_undo,
            boards.can_redo,
            self.board.topped_out,
            self.plays,
            self._cursor.at is None,
            self._hints.progress is None,
            self._devices.last_used,
        )

    def _help_button(self) -> Node:
        if self.board.topped_out:
            return button("trim", _("Trim"), self.board.trim, "tool", "soft_drop")
        if self._hints.progress is None:
            return button("hint", _("Hint"), self._hint, "tool", "hint")
        return button("hint", pgettext("small button", "Cancel"), self._hint, "tool", "close")

    def view(self) -> Node:
        board = self.board
        history = (
            button("undo", _("Undo"), self._undo, "tool", "undo", enabled=self._boards.can_undo),
            button("redo", _("Redo"), self._redo, "tool", "redo", enabled=self._boards.can_redo),
        )
        if self.plays:
            return el(
                ".dock",
                el(
                    ".roomy",
                    el("h1", _("Practice")),
                    el("p.note", _("Nothing here counts toward your records.")),
                ),
                el(
                    ".row",
                    *history,
                    button("retry", _("Retry"), self._put_back, "tool", "rotate_ccw"),
                    self._help_button(),
                    button("paint", _("Paint"), partial(self._paint, True), "tool", "paint"),
                    button("menu", _("Menu"), self.escape, "tool", "more"),
                ),
                self.key_line(
                    undo=_("undo"),
                    redo=_("redo"),
                    restart=_("retry"),
                    hint=_("trim") if board.topped_out else _("hint"),
                ),
            )
        return el(
            ".dock",
            el("h1.roomy", _("Paint")),
            el("p.note", self._cursor.how_to_paint(self._devices), role="status"),
            el(
                ".brushes",
                choices("brush", _("Brush"), _BRUSHES, self._brush, self._pick_brush, swatches=True),
            ),
            el(
                ".row",
                *history,
                button("cursor", _("By keys"), self._cursor.start, "tool", "keyboard"),
                button("clear", pgettext("the board", "Clear"), board.clear_board, "tool", "close"),
                button("paint", _("Done"), partial(self._paint, False), "primary.tool", "tick"),
            ),
        )
