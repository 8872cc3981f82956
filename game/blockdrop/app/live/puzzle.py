"""What drills and mistakes share: a verdict over the well, and then the controls go to the panel."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from blockdrop.app.live.tool import ToolScreen
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.stage.scene import View
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button
from blockdrop.core.rules import RuleSet
from blockdrop.text import Text, _
from blockdrop.train.boards import PuzzleBoard

Puzzle = TypeVar("Puzzle", bound=PuzzleBoard)

_OUTCOME_PAUSE_MS = 500  # so that a hurried last drop doesn't press the next button


class PuzzleScreen(ToolScreen[Puzzle]):
    """Its panel has the buttons "retry" and, once it is solved, "onward"."""

    pause_escapes = True

    def __init__(self, app: App, board: Puzzle, title: Text | str) -> None:
        super().__init__(app, board)
        self.title = title
        self._over_for_ms = 0

    def commands(self) -> list[Command]:
        """The commands that its panel and its menu offer."""
        raise NotImplementedError

    @property
    def is_solved(self) -> bool:
        return self.board.outcome == "solved" and not self.board.showing_solution

    def advance(self, ms: int) -> None:
        super().advance(ms)
        self._over_for_ms = self._over_for_ms + ms if self.board.outcome else 0
        if self._over_for_ms > _OUTCOME_PAUSE_MS:
            self.plays = self.animates = False
            self.first_focus = "onward" if self.is_solved else "retry"
            self.app.refocus()

    def play_on(self) -> None:
        self.plays = self.animates = True
        self._stage.reset()

    def escape(self) -> None:
        if self.plays:
            self.app.push(PuzzleMenu(self.app, self.title, self.commands()))
        else:
            self.app.back()

    def steered_rules(self) -> RuleSet:
        """The buttons stay when it ends, or the well would jump."""
        return self.board.engine.rules

    def watched(self) -> object:
        return self.plays, self.board.outcome, self.board.showing_solution, self._devices.last_used

    def board_view(self) -> View:
        view = super().board_view()
        if self.board.outcome is None:
            return view
        if self.board.showing_solution:
            note = el(
                ".verdict", _("Solution shown"), el("small", _("Retry to play it yourself")), role="status"
            )
        elif self.is_solved:
            note = el(".verdict.won", _("Solved"), role="status")
        else:
            note = el(".verdict", _("Not quite"), role="status")
        return view._replace(note=note)


class PuzzleMenu(Screen):
    """Its commands as a menu, for a player whose arrows or pad are busy with the piece."""

    name = "tool_menu"
    first_focus = "resume"
    pause_escapes = True

    def __init__(self, app: App, title: Text | str, commands: Sequence[Command]) -> None:
        super().__init__(app)
        self._title, self._commands = title, commands

    def _run(self, command: Command) -> None:
        self.app.back()
        command.run()

    def view(self) -> Node:
        commands = [*self._commands, Command("leave", _("Leave"), self.app.back)]
        buttons = [button(command.id, command.label, partial(self._run, command)) for command in commands]
        resume = button("resume", _("Resume"), self.escape, "primary", "play")
        return el(
            ".page.centred", el("h1", self._title), self.problem_box(), el(".stacked", resume, *buttons)
        )
