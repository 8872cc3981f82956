"""The lists of drills: those of one kind, and the openers, to which the player can add their own."""

from collections.abc import Sequence
from functools import partial

from blockdrop.app.dialogs import with_delete
from blockdrop.app.features.training.drill import Drills
from blockdrop.app.features.training.drill_results import TrainingStats
from blockdrop.app.features.training.progress import OPENERS, OwnOpener
from blockdrop.app.player.shelves import NameField
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.pictures import diagram
from blockdrop.app.ui.widgets import Action, button, choices, entry, listing, section, text_box
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage
from blockdrop.fumen import Page
from blockdrop.fumen.codec import decoding_first
from blockdrop.fumen.links import fumens_in
from blockdrop.fumen.page import board_with_piece
from blockdrop.text import Text, _, joined, ngettext
from blockdrop.train.drills.drill import Drill
from blockdrop.train.drills.openers.book import BOOK
from blockdrop.train.drills.openers.drill import Opener, own_opener
from blockdrop.train.drills.openers.pictures import usable

_SIDES = {"usual": _("Usual side"), "mirrored": _("Mirrored")}


def drill_entry(
    drill: Drill, record: TrainingStats, on: Action, lead: Node, news: Text | None = None
) -> Node:
    result = record.of(drill.key)
    rate = _(
        "First tries passed: {passed} of the last {total}", passed=result.passed, total=len(result.recent)
    )
    best = _("Best combo {count}", count=result.best) if result.best else None
    figures = [each for each in (news, rate if result.recent else None, best) if each]
    standing = el("span.note.standing", joined(" · ", figures)) if figures else None
    return entry(f"drill-{drill.key}", drill.title, drill.about, on, lead, standing)


def _pictured_entry(drills: Drills, drill: Drill, record: TrainingStats) -> Node:
    return drill_entry(drill, record, partial(drills.start, drill), diagram(drill.emblem, is_framed=True))


class DrillsScreen(Screen):
    name = "drills"

    def __init__(self, app: App, title: Text, about: Text, listed: Sequence[Drill]) -> None:
        super().__init__(app)
        self._drills, self._title, self._about, self._listed = Drills(app), title, about, listed
        self.first_focus = f"drill-{listed[0].key}"

    def view(self) -> Node:
        record = self._drills.results.read()
        rows = [_pictured_entry(self._drills, drill, record) for drill in self._listed]
        return self.page(self._title, el("p", self._about), listing(*rows))


class OpenersScreen(Screen):
    name = "openers"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._drills = Drills(app)

    def _set_side(self, side: str) -> None:
        self._drills.results.set_mirrored(side == "mirrored")

    def _entry(self, usual: Opener, record: TrainingStats) -> Node:
        return _pictured_entry(self._drills, usual.mirrored() if record.mirrored else usual, record)

    def _own_entry(self, number: int, own: OwnOpener, record: TrainingStats) -> Node:
        delete = partial(OPENERS.delete, self.app.saves, own)
        return with_delete(self.app, self._entry(own_opener(*own), record), number, own.name, delete)

    def view(self) -> Node:
        record = self._drills.results.read()
        self.first_focus = f"drill-{(BOOK[0].mirrored() if record.mirrored else BOOK[0]).key}"
        own = [self._own_entry(*each, record) for each in enumerate(OPENERS.all(self.app.saves))]
        return self.page(
            _("Openers"),
            el("p", _("An opener is a set way to stack a game's first pieces. An outline shows you how.")),
            el(
                ".row",
                choices(
                    "side", _("Side"), _SIDES, "mirrored" if record.mirrored else "usual", self._set_side
                ),
                button("add-an-opener", _("Add your own"), self.opens(AddOpenerScreen), "", "plus"),
            ),
            el(".slot", section(_("Your own"), listing(*own)) if own else None),
            section(_("The book"), listing(*[self._entry(each, record) for each in BOOK])),
        )


def _picture(page: Page, is_last: bool) -> tuple[str, ...]:
    """A page's piece is part of the picture only if it locks, or the page is the last."""
    return tuple(board_with_piece(page._replace(lock=page.lock or is_last)))


class AddOpenerScreen(Screen):
    """Adding a fumen as an opener of one's own."""

    name = "add_opener"
    first_focus = "fumen"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._drills = Drills(app)
        self._naming = NameField(app.saves, OPENERS, lambda number: _("Opener {number}", number=number))
        self._fumen = ""

    def _set_fumen(self, text: str) -> None:
        self._fumen = text

    def _add(self) -> None:
        if not self._fumen.strip():
            raise PlayerError(_("The box is empty. Paste a fumen or its link into it first."))
        name = self._naming.name()
        self.app.run(_("Reading the fumen"), self._reading(name), lambda read: self._offer(*read))

    def _reading(self, name: str) -> Job[tuple[OwnOpener, Text | None]]:
        """The opener, cut to the pages that can be built, and the reason why the rest can't."""
        pages = yield from stage(decoding_first(fumens_in(self._fumen)), 0, 0.1)

        def of_the_first(count: int) -> OwnOpener:
            return OwnOpener(name, tuple([_picture(page, page is pages[-1]) for page in pages[:count]]))

        trying = usable(len(pages), lambda count: self._drills.deal(own_opener(*of_the_first(count)), 0))
        count, fault = yield from stage(trying, 0.1, 1)
        return of_the_first(count), fault

    def _offer(self, new: OwnOpener, fault: Text | None) -> None:
        if fault is None:
            self._keep(new)
            return
        add = ngettext("Add page {count} alone", "Add the first {count} pages", len(new.pictures))
        answers = [Command("add-those", add, partial(self._keep, new)), Command("add-none", _("Cancel"))]
        self.app.ask(_("Only part of it can be built"), fault, answers)

    def _keep(self, new: OwnOpener) -> None:
        twin = next((each for each in OPENERS.all(self.app.saves) if each.pictures == new.pictures), None)
        try:
            if twin:
                raise PlayerError(_("You have this one already, as “{name}”.", name=twin.name))
            OPENERS.keep(self.app.saves, new)
        except PlayerError as error:
            self.app.complain(error.text)
        else:
            self.app.back()

    def view(self) -> Node:
        how = _(
            "Draw the pieces in their colours, on one page or with a page for each bag or piece. "
            "A T that clears rows in a slot must be spun in."
        )
        return self.page(
            _("Add an opener"),
            el("p", _("A fumen is the text in which players share boards.")),
            text_box("fumen", _("Fumen"), self._fumen, self._set_fumen, _("Paste a fumen or its link")),
            el("p.note", how),
            self._naming.view(),
            el(".row", button("add", _("Add"), self._add, "primary", "plus")),
        )
