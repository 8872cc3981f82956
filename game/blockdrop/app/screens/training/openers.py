"""The list of openers: ours, and the player's own."""

from functools import partial

from blockdrop.app.flows.drills import Drills
from blockdrop.app.navigator import Navigator
from blockdrop.app.player.drill_results import Record
from blockdrop.app.player.shelves import OPENERS
from blockdrop.app.screens.drill_entries import drill_entry
from blockdrop.app.screens.kept import with_delete
from blockdrop.app.screens.screen import Screen
from blockdrop.app.ui.figures import diagram
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, choices, listing, section
from blockdrop.saves.storage import Saves
from blockdrop.text import _
from blockdrop.train.drills.openers.book import BOOK
from blockdrop.train.drills.openers.drill import Opener, own_opener

_SIDES = {"usual": _("Usual side"), "mirrored": _("Mirrored")}


class OpenersScreen(Screen):
    name = "openers"

    def __init__(self, go: Navigator, saves: Saves, drills: Drills) -> None:
        super().__init__(go)
        self._saves, self._drills = saves, drills

    def _set_side(self, side: str) -> None:
        self._drills.results.set_mirrored(side == "mirrored")

    def _entry(self, usual: Opener, record: Record) -> Node:
        opener = usual.mirrored() if record.mirrored else usual
        return drill_entry(
            opener, record, partial(self._drills.start, opener), diagram(opener.emblem, is_framed=True)
        )

    def view(self) -> Node:
        record = self._drills.results.read()
        self.first_focus = f"drill-{(BOOK[0].mirrored() if record.mirrored else BOOK[0]).key}"
        own = [
            with_delete(
                self.go,
                self._entry(own_opener(*each), record),
                number,
                each.name,
                partial(OPENERS.delete, self._saves, each),
            )
            for number, each in enumerate(OPENERS.all(self._saves))
        ]
        return self.page(
            _("Openers"),
            el(
                "p",
                _("An opener is a set way to stack a game's first pieces. An outline shows you how."),
            ),
            el(
                ".row",
                choices(
                    "side", _("Side"), _SIDES, "mirrored" if record.mirrored else "usual", self._set_side
                ),
                button("add-an-opener", _("Add your own"), self.go.add_opener, "", "plus"),
            ),
            el(".slot", section(_("Your own"), listing(*own)) if own else None),
            section(_("The book"), listing(*[self._entry(each, record) for each in BOOK])),
        )
