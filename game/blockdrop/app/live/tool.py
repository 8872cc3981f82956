"""What the training screens share: a board to steer, with a panel beside it."""

from typing import Any, Generic, TypeVar

from blockdrop.app.page.messages import Layout, Mark
from blockdrop.app.player.controls import ESCAPE, Controls
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.scene import Scene, Stats, View
from blockdrop.app.ui.nodes import Child, el
from blockdrop.core.rules import RuleSet
from blockdrop.play.engine import ACTIONS
from blockdrop.play.events import Locked
from blockdrop.text import Text, _
from blockdrop.train.boards import TrainingBoard

Played = TypeVar("Played", bound=TrainingBoard)


class ToolScreen(Screen, Generic[Played]):
    layout: Layout = "tool"
    plays = True
    animates = True

    def __init__(self, app: App, board: Played, controls: Controls | None = None) -> None:
        """The controls are the solo player's, unless others are given."""
        super().__init__(app)
        self._stage, self._devices, self._controls = app.stage, app.devices, controls or app.settings
        self.board = board

    def marks(self) -> tuple[Mark, ...]:
        return ()

    def stats(self) -> Stats:
        return ()

    def locked(self) -> None:
        """A piece has locked, or more than one."""

    def advance(self, ms: int) -> None:
        self._stage.cues.pass_time(ms)
        self.board.advance(ms)
        self._react()

    def press(self, player: int, action: str) -> None:
        handling = self._controls.handling(self.board.engine.rules.name, self._devices.last_used)
        if handling != self.board.engine.handling:
            self.board.set_handling(handling)
        self.board.press(action)
        self._react()

    def release(self, player: int, action: str) -> None:
        self.board.release(action)
        self._react()

    def leave(self) -> None:
        for action in ACTIONS:
            self.board.release(action)

    def step_back(self) -> None:
        if self.plays:
            self.app.back()
        else:
            self.escape()

    def _react(self) -> None:
        if events := self.board.take_events():
            self._stage.react(events, self.board.engine)
            if any(type(event) is Locked for event in events):
                self._devices.gestures[0].piece_locked()
                self.locked()

    def scene(self) -> Scene:
        return (self.board_view(),)

    def board_view(self) -> View:
        view = self._stage.view_of(self.board.engine, stats=self.stats())
        return view._replace(marks=self.marks(), next=self.board.preview)

    def steered_rules(self) -> RuleSet | None:
        return self.board.engine.rules if self.plays else None

    def state(self) -> dict[str, Any]:
        return self.board.engine.state()

    def key_line(self, **uses: Text) -> Child:
        """A line that names the key for each of these actions. It is left out for touch."""
        if self._devices.is_by_touch:
            return None
        device, labels = self._devices.bound_device, self._devices.labels
        bindings = self._controls.bindings[device]
        pairs = [(key, use) for action, use in uses.items() for key in bindings.controls_that_do(action)[:1]]
        pairs.append((ESCAPE[device], _("menu")))
        return el(
            "p.note.roomy.key-hints",
            *[el("span", el("kbd", labels[key], translate="no"), " ", use) for key, use in pairs],
        )
