"""The finesse trainer's screen."""

from typing import TYPE_CHECKING

from blockdrop.app.screens.tool import ToolScreen
from blockdrop.app.stage.scene import Mark, Scene, Stats
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, keycaps
from blockdrop.train.trainer import FinesseTrainer

if TYPE_CHECKING:
    from blockdrop.app.app import App

_STEPS = {
    "left": "Tap left",
    "right": "Tap right",
    "slide_left": "Slide left",
    "slide_right": "Slide right",
    "rotate_cw": "Turn ↻",
    "rotate_ccw": "Turn ↺",
    "rotate_180": "Half turn",
}


class FinesseScreen(ToolScreen[FinesseTrainer]):
    name = "finesse"

    def __init__(self, app: "App", rules: str) -> None:
        handling = app.settings.handling(rules, app.controls.device)
        super().__init__(app, FinesseTrainer(rules, handling, app.host.draw_seed(), app.progress.misses))
        self._misses_before = dict(self.board.misses)

    def locked(self) -> None:
        self.app.progress.change_misses(self._misses_before, self.board.misses)
        self._misses_before = dict(self.board.misses)
        if self.board.shortest_keys is not None:
            self.app.out.send("sound", "fault")
        self.app.redraw()

    def marks(self) -> tuple[Mark, ...]:
        return (("target", self.board.target.cells),)

    def scene(self) -> Scene:
        return super().scene()._replace(has_hold=False)

    def stats(self) -> Stats:
        board = self.board
        return ("Streak", str(board.streak)), ("Placed", str(board.placed)), ("Faults", str(board.faults))

    def view(self) -> Node:
        keys = self.board.shortest_keys
        advice: list[Child] = [
            "Drop the piece on the shaded outline, in the fewest presses. A slide to the wall is one."
        ]
        if keys is not None:
            fault = "Not there. " if self.board.wrong_place else "Too many presses. "
            advice = [
                el("strong.bad", fault),
                "The shortest: ",
                keycaps([*map(_STEPS.__getitem__, keys), "Drop"]),
            ]
        return el(
            ".dock",
            el(
                ".roomy",
                el("h1", "Finesse"),
                el("p.note", f"{self.board.engine.rules.name.title()} rules, as chosen in the menu."),
            ),
            el(
                ".beside",
                button("Back", self.app.back, "square", "back"),
                el("p.coaching", *advice, role="status"),
            ),
        )
