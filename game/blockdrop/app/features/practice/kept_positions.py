"""The practice positions that the player has named and kept."""

from functools import partial

from blockdrop.app.dialogs import with_delete
from blockdrop.app.navigator import Navigator
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.shelves import POSITIONS, KeptPosition, checked_name
from blockdrop.app.screen import Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.pictures import diagram
from blockdrop.app.ui.widgets import button, entry, field, listing, setting
from blockdrop.base.checks import shortened
from blockdrop.core.board import EMPTY_ROW
from blockdrop.saves.storage import Saves
from blockdrop.text import _, joined
from blockdrop.train.practice import Practice

_LEAST_ROWS = 4  # of a picture


class KeptPositionsScreen(Screen):
    name = "kept_positions"

    def __init__(self, go: Navigator, out: Outbox, saves: Saves, board: Practice) -> None:
        super().__init__(go)
        self._out, self._saves, self._board = out, saves, board
        self._name = ""
        self.first_focus = "kept-0" if POSITIONS.all(saves) else "name"

    def _set_name(self, text: str) -> None:
        self._name = text  # a refused name stays in its field, and is refused again if it is used
        checked_name(text)

    @property
    def _default_name(self) -> str:
        return POSITIONS.free_name(self._saves, lambda number: _("Position {number}", number=number))

    def _keep(self) -> None:
        engine = self._board.engine
        rows = tuple(engine.playfield.board.picture())
        new = KeptPosition(
            checked_name(self._name) or self._default_name, rows, self._board.queue_text, engine.hold
        )
        POSITIONS.keep(self._saves, new)
        name, self._name = new.name, ""
        self._out.send.announce(_("“{name}” is kept.", name=name))

    def _open(self, kept: KeptPosition) -> None:
        self._board.load(kept.board, kept.queue, kept.hold)
        self.go.back(2)

    def _row(self, number: int, kept: KeptPosition) -> Node:
        hold = _("Hold {letter}", letter=kept.hold) if kept.hold else None
        line = joined(" · ", [_("Queue {queue}", queue=shortened(kept.queue.replace("\n", "; "))), hold])
        picture = diagram([EMPTY_ROW] * (_LEAST_ROWS - len(kept.board)) + list(kept.board), is_framed=True)
        row = entry(f"kept-{number}", kept.name, line, partial(self._open, kept), picture)
        return with_delete(self.go, row, number, kept.name, partial(POSITIONS.delete, self._saves, kept))

    def view(self) -> Node:
        rows = [self._row(*each) for each in enumerate(POSITIONS.all(self._saves))]
        what = _("For the board, queue and hold as they are now.")
        name = field("name", _("Name"), self._name, self._set_name, placeholder=self._default_name)
        return self.page(
            _("Kept positions"),
            listing(setting(_("Name"), what, name)),
            el(".row", button("keep", _("Keep this position"), self._keep, "primary", "plus")),
            el(".slot", listing(*rows) if rows else None),
        )
