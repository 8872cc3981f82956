"""The practice positions that the player has named and kept."""

from functools import partial

from blockdrop.app.dialogs import with_delete
from blockdrop.app.features.practice.saved_boards import POSITIONS, KeptPosition
from blockdrop.app.player.shelves import checked_name
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.pictures import diagram
from blockdrop.app.ui.widgets import button, entry, field, listing, setting
from blockdrop.base.checks import shortened
from blockdrop.core.board import EMPTY_ROW
from blockdrop.text import _, joined
from blockdrop.train.practice import Practice

_LEAST_ROWS = 4  # of a picture


class KeptPositionsScreen(Screen):
    name = "kept_positions"

    def __init__(self, app: App, board: Practice) -> None:
        super().__init__(app)
        self._board = board
        self._name = ""
        self.first_focus = "kept-0" if POSITIONS.all(app.saves) else "name"

    def _set_name(self, text: str) -> None:
        self._name = text  # a refused name stays in its field, and is refused again if it is used
        checked_name(text)

    @property
    def _default_name(self) -> str:
        return POSITIONS.free_name(self.app.saves, lambda number: _("Position {number}", number=number))

    def _keep(self) -> None:
        engine = self._board.engine
        rows = tuple(engine.playfield.board.picture())
        new = KeptPosition(
            checked_name(self._name) or self._default_name, rows, self._board.queue_text, engine.hold
        )
        POSITIONS.keep(self.app.saves, new)
        name, self._name = new.name, ""
        self.app.out.send.announce(_("“{name}” is kept.", name=name))

    def _open(self, kept: KeptPosition) -> None:
        self._board.load(kept.board, kept.queue, kept.hold)
        self.app.back(2)

    def _row(self, number: int, kept: KeptPosition) -> Node:
        hold = _("Hold {letter}", letter=kept.hold) if kept.hold else None
        line = joined(" · ", [_("Queue {queue}", queue=shortened(kept.queue.replace("\n", "; "))), hold])
        picture = diagram([EMPTY_ROW] * (_LEAST_ROWS - len(kept.board)) + list(kept.board), is_framed=True)
        row = entry(f"kept-{number}", kept.name, line, partial(self._open, kept), picture)
        return with_delete(self.app, row, number, kept.name, partial(POSITIONS.delete, self.app.saves, kept))

    def view(self) -> Node:
        rows = [self._row(*each) for each in enumerate(POSITIONS.all(self.app.saves))]
        what = _("For the board, queue and hold as they are now.")
        name = field("name", _("Name"), self._name, self._set_name, placeholder=self._default_name)
        return self.page(
            _("Kept positions"),
            listing(setting(_("Name"), what, name)),
            el(".row", button("keep", _("Keep this position"), self._keep, "primary", "plus")),
            el(".slot", listing(*rows) if rows else None),
        )
