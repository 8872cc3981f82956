"""A list of drills of one kind."""

from collections.abc import Sequence
from functools import partial

from blockdrop.app.flows.drills import Drills
from blockdrop.app.navigator import Navigator
from blockdrop.app.screens.drill_entries import drill_entry
from blockdrop.app.screens.screen import Screen
from blockdrop.app.ui.figures import diagram
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import listing
from blockdrop.text import Text
from blockdrop.train.drills.drill import Drill


class DrillsScreen(Screen):
    name = "drills"

    def __init__(
        self, go: Navigator, drills: Drills, title: Text, about: Text, listed: Sequence[Drill]
    ) -> None:
        super().__init__(go)
        self._drills, self._title, self._about, self._listed = drills, title, about, listed
        self.first_focus = f"drill-{listed[0].key}"

    def view(self) -> Node:
        record = self._drills.results.read()
        rows = [
            drill_entry(
                drill, record, partial(self._drills.start, drill), diagram(drill.emblem, is_framed=True)
            )
            for drill in self._listed
        ]
        return self.page(self._title, el("p", self._about), listing(*rows))
