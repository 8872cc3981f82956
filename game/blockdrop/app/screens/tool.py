"""What the training screens share: a board to steer, with a panel beside it."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from blockdrop.app.screens.screen import Layout, Screen
from blockdrop.app.stage.scene import Mark, Scene, Stats
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import Action, button
from blockdrop.core.rules import RuleSet
from blockdrop.play.engine import ACTIONS
from blockdrop.play.events import Locked
from blockdrop.train.training_board import TrainingBoard

if TYPE_CHECKING:
    from blockdrop.app.app import App

Played = TypeVar("Played", bound=TrainingBoard)


class ToolScreen(Screen, Generic[Played]):
    layout: Layout = "tool"
    plays = True
    animates = True

    def __init__(self, app: "App", board: Played) -> None:
        super().__init__(app)
        self.board = board

    def marks(self) -> tuple[Mark, ...]:
        return ()

    def stats(self) -> Stats:
        return ()

    def locked(self) -> None:
        """A piece has locked, or more than one."""

    def advance(self, ms: int) -> None:
        self.app.stage.pass_time(ms)
        self.board.advance(ms)
        self._react()

    def press(self, action: str) -> None:
        handling = self.app.settings.handling(self.board.engine.rules.name, self.app.controls.device)
        if handling != self.board.engine.handling:
            self.board.set_handling(handling)
        self.board.press(action)
        self._react()

    def release(self, action: str) -> None:
        self.board.release(action)
        self._react()

    def leave(self) -> None:
        for action in ACTIONS:
            self.board.release(action)

    def _react(self) -> None:
        if events := self.board.take_events():
            self.app.stage.react([events], [self.board.engine])
            if any(type(event) is Locked for event in events):
                self.app.controls.gestures.piece_locked()
                self.locked()

    def scene(self) -> Scene:
        scene = self.app.stage.scene_of([self.board.engine], self.stats())
        return scene._replace(wells=(scene.wells[0]._replace(marks=self.marks()),), next=self.board.preview)

    def steered_rules(self) -> RuleSet | None:
        return self.board.engine.rules if self.plays else None

    def state(self) -> dict[str, Any]:
        return self.board.engine.state()

    def key_line(self, **actions: str) -> Child:
        """Which keys do the panel's work, where there is room to say so."""
        controls = self.app.controls
        device = controls.bound_device
        bound = self.app.settings.bindings[device].controls
        pairs = [
            (controls.labels[bound[action][0]], text) for action, text in actions.items() if bound[action]
        ]
        pairs.append(("Start" if device == "pad" else "Esc", "menu"))
        return el(
            "p.note.roomy.key-line",
            *[el("span", el("kbd", key, translate="no"), f" {text}") for key, text in pairs],
        )


class ToolMenu(Screen):
    """A tool's commands as a menu, for a player whose arrows or pad are busy with the piece."""

    name = "tool_menu"
    first_focus = "resume"
    pause_escapes = True

    def __init__(self, app: "App", title: str, commands: dict[str, Action]) -> None:
        super().__init__(app)
        self._title, self._commands = title, commands

    def view(self) -> Node:
        def back_to(action: Action) -> Action:
            def run() -> None:
                self.app.back()
                action()

            return run

        others = [button(label, back_to(action)) for label, action in self._commands.items()]
        resume = button("Resume", self.escape, "primary", "play")
        return el(
            ".page.centred",
            el("h1", self._title),
            self.problem_box(),
            el(".stacked", resume, *others, button("Leave", back_to(self.app.back))),
        )
