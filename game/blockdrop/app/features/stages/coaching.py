"""What stands beside a stage's well: its words, a control that it teaches, its buttons and its hint."""

from blockdrop.app.live.guides import control_guide
from blockdrop.app.page.messages import Mark
from blockdrop.app.screen import App
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.core.pieces import Piece
from blockdrop.modes.stage import Stage
from blockdrop.play.engine import Engine
from blockdrop.play.events import Locked
from blockdrop.stages.playing import goal_in_words, solved
from blockdrop.text import Text, _

_TAUGHT = {"move": "left", "turn": "rotate_cw"}  # the others have their actions' names


def words_for(stage: Stage, aside: Text | str, controls: Child, buttons: list[Node]) -> Node:
    """`aside` takes the place of the stage's own words."""
    task = el("strong", goal_in_words(stage))
    told = el(
        ".told",
        el(
            "div",
            el("h1", stage.heading),
            " ",
            el("p", task, " ", aside or stage.said(stage.words), role="status"),
        ),
        controls,
    )
    return el(".guide.stage-words", told, el(".side-buttons", *buttons) if buttons else None)


def taught_control(app: App, stage: Stage) -> Node | None:
    action = _TAUGHT.get(stage.teaches, stage.teaches)
    return None if action == "nothing" else control_guide(app.settings, app.devices, action)


def side_button(app: App, action: str, label: Text, symbol: str, is_on: bool | None = None) -> Node:
    """It acts as a finger lands, as every button beside a well does."""
    devices = app.devices
    bound = app.settings.bindings[devices.bound_device].controls_that_do(action)
    key = el("kbd", devices.labels[bound[0]], translate="no") if bound and not devices.is_by_touch else None
    content = icon(symbol), el("span", label), key
    return el("button.side-button", *content, type="button", data_action=action, aria_pressed=is_on)


class SolutionHints:
    """Where the stage's solution puts the next piece, for as long as the player has followed it."""

    def __init__(self, stage: Stage) -> None:
        events = solved(stage).contest.take_events()[0]
        locks = [event for event in events if type(event) is Locked]
        self._pieces = {(number, lock.board.bits): lock.piece for number, lock in enumerate(locks)}

    def _next(self, well: Engine) -> Piece | None:
        return self._pieces.get((well.playfield.pieces, well.playfield.board.bits))

    def has_strayed(self, well: Engine) -> bool:
        return self._next(well) is None

    def at(self, well: Engine) -> tuple[tuple[Mark, ...], Text | None]:
        piece = self._next(well)
        if well.falling is None or well.status != "playing":
            return (), None
        if piece is None:
            return (), _("Undo for a hint")
        advice = None if piece.letter == well.falling.piece.letter else _("Hold first")
        return ((piece.letter, piece.cells), ("target", piece.cells)), advice
