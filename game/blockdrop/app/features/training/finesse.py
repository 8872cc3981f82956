"""The finesse trainer's screen."""

from functools import partial

from blockdrop.app.features.training.progress import TrainingProgress
from blockdrop.app.live.keys import KEY_NAMES
from blockdrop.app.live.tool import ToolScreen
from blockdrop.app.page.messages import Mark
from blockdrop.app.screen import App
from blockdrop.app.stage.scene import Stats, View
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import back_button, button, keycaps
from blockdrop.app.words import RULES_TITLES
from blockdrop.play.handling import DIRECTIONS
from blockdrop.text import _
from blockdrop.train.finesse import FinesseTrainer

_STREAK, _PLACED, _FAULTS = _("Streak"), _("Placed"), _("Faults")  # made once, as each frame compares them


class FinesseScreen(ToolScreen[FinesseTrainer]):
    name = "finesse"

    def __init__(self, app: App) -> None:
        self._progress, rules = TrainingProgress(app.saves), app.choice.current.rules
        handling = app.settings.handling(rules, app.devices.last_used)
        super().__init__(app, FinesseTrainer(rules, handling, app.host.draw_seed(), self._progress.misses))
        self._misses_before = dict(self.board.misses)
        self._was_dragged = False

    def press(self, player: int, action: str) -> None:
        """A drag is a tap for each cell, which would count as faults. So here it doesn't move the piece."""
        is_drag = self._devices.last_used == "gesture" and action in DIRECTIONS
        if action != "soft_drop":  # the end of a drag may curl downward
            self._was_dragged = is_drag
        if not is_drag:
            super().press(player, action)

    def locked(self) -> None:
        self._progress.change_misses(self._misses_before, self.board.misses)
        self._misses_before = dict(self.board.misses)
        if self.board.shortest_keys is not None:
            self.app.out.send.sound("fault")
        self.app.redraw()

    def marks(self) -> tuple[Mark, ...]:
        return (("target", self.board.target.cells),)

    def board_view(self) -> View:
        return super().board_view()._replace(has_hold=False)

    def stats(self) -> Stats:
        board = self.board
        return (_STREAK, str(board.streak)), (_PLACED, str(board.placed)), (_FAULTS, str(board.faults))

    @property
    def _lacks_buttons(self) -> bool:
        return self._devices.is_by_touch and self.app.settings["buttons"] == "hidden"

    def watched(self) -> object:
        return self._was_dragged, self._devices.last_used

    def view(self) -> Node:
        rules = _("{rules} rules, as chosen in the menu.", rules=RULES_TITLES[self.board.engine.rules.name])
        show_buttons = button(
            "show-buttons", _("Show them"), partial(self.app.settings.set, "buttons", "medium")
        )
        return el(
            ".dock",
            el(".roomy", el("h1", _("Finesse")), el("p.note", rules)),
            el(
                ".beside",
                back_button(self.app.back),
                el("p.coaching", *self._advice(), role="status"),
                show_buttons if self._lacks_buttons else None,
            ),
        )

    def _advice(self) -> list[Child]:
        if self._lacks_buttons:
            return [_("Finesse needs keys or buttons, and the buttons are hidden.")]
        if self._was_dragged:
            return [_("Finesse counts presses, so it needs keys or buttons. A drag does nothing here.")]
        keys = self.board.shortest_keys
        if keys is None:
            return [
                _("Drop the piece on the shaded outline, in the fewest presses. A slide to the wall is one.")
            ]
        fault = _("Not there.") if self.board.wrong_place else _("Too many presses.")
        steps = keycaps([*(KEY_NAMES[key] for key in keys), _("Drop")])
        return [el("strong.bad", fault), " ", _("The shortest:"), " ", steps]
