"""The room that the saves take, whether the browser will keep them, and deleting them."""

from collections.abc import Callable
from functools import partial

from blockdrop.app.dialogs import KEEP_IT, ask_to_delete
from blockdrop.app.features import storage
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, listing, section, table
from blockdrop.base.jobs import Job, stage
from blockdrop.saves import cleanup
from blockdrop.saves.cleanup import Usage
from blockdrop.saves.notices import DATABASE_CAUSES
from blockdrop.text import Text, _, figures, joined, ngettext, pgettext

_SET_ASIDE = _(
    "What is set aside was damaged, or came from a newer version of the game. It goes into backups."
)
_NOT_COUNTED = _("What is in it is not counted here, and can't be deleted.")


def _written_size(characters: int) -> Text:
    """What is stored is ASCII, so a character is a byte."""
    if characters < 999_950:
        return _("{size} KB", size=figures.decimal(characters / 1000, 1))
    return _("{size} MB", size=figures.decimal(characters / 10**6, 1))


class StorageScreen(Screen):
    name = "storage"

    def __init__(self, app: App, usage: Usage) -> None:
        super().__init__(app)
        self._take(usage)

    def _take(self, usage: Usage) -> None:
        self._usage, self.works = usage, False
        self.app.redraw()

    def saves_changed(self) -> None:
        self._counting, self.works = cleanup.measure(self.app.saves), True

    def work(self, spent: float) -> None:
        try:
            if self.works:
                next(self._counting)
        except StopIteration as counted:
            self._take(counted.value)

    def view(self) -> Node:
        return self.page(_("Storage"), self._room_used(), self._keeping(), self._deleting())

    def _room_used(self) -> Node:
        refusal = self._usage.refusal
        return section(
            _("Room used"),
            listing(self._table()),
            el("p.note.bad", joined(" ", [DATABASE_CAUSES[refusal], _NOT_COUNTED])) if refusal else None,
            el("p.note", _SET_ASIDE) if self._usage.set_aside.rows else None,
        )

    def _keeping(self) -> Node:
        persistence = self.app.persistence
        ask = partial(persistence.ask, for_the_player=True)
        ask_button = button("ask-the-browser-to-keep-them", _("Ask the browser to keep them"), ask)
        return section(
            _("Keeping your saves"),
            el("p.note", persistence.standing(), role="status"),
            el(".row", storage.export_button(self.app), None if persistence.is_granted else ask_button),
        )

    def _deleting(self) -> Node:
        aside = button("delete-what-is-set-aside", _("Delete what is set aside"), self._ask_about_set_aside)
        everything = button(
            "delete-everything", _("Delete everything"), self._ask_about_everything, "bad", "bin"
        )
        return section(
            _("Deleting"),
            el("p.note", _("To delete one game, open it in Records.")),
            el(".row", aside if self._usage.set_aside.rows else None, everything),
        )

    def _table(self) -> Node:
        usage = self._usage
        counted = {
            pgettext("of many games", "Results"): usage.results,
            _("Replays"): usage.replays,
            _("Unfinished games"): usage.unfinished,
        }
        if usage.imported.rows:
            counted[_("TETR.IO games")] = usage.imported
        if usage.set_aside.rows:
            counted[_("Set aside")] = usage.set_aside
        rows: list[list[Child]] = [
            [name, figures.number(size.rows), _written_size(size.characters)]
            for name, size in counted.items()
        ]
        total = sum(size.characters for size in (*counted.values(), usage.documents))
        rows.append(
            [_("Settings, training, challenges and bots"), "", _written_size(usage.documents.characters)]
        )
        rows.append([el("strong", _("In all")), "", el("strong", _written_size(total))])
        return el(".usage", table((_("What"), pgettext("how many", "Number"), _("Size")), rows))

    def _ask_about_set_aside(self) -> None:
        line = _(
            "This version of the game can't read it, though a later one might. Your games and settings stay."
        )
        delete = partial(self._delete, cleanup.delete_set_aside)
        ask_to_delete(self.app, _("Delete what is set aside?"), line, delete)

    def _ask_about_everything(self) -> None:
        sentences = [
            ngettext(
                "That is {count} finished game with every replay, any unfinished games, your settings, "
                "your training, your challenges and your bots.",
                "That is {count} finished games with every replay, any unfinished games, your settings, "
                "your training, your challenges and your bots.",
                self._usage.results.rows,
            ),
            _("Your TETR.IO games go too.") if self._usage.imported.rows else None,
            _("Only a backup can bring them back."),
            _("What is in the database will stay.") if self._usage.refusal else None,
        ]
        delete = Command(
            "delete-it-all", _("Delete it all"), partial(self._delete, cleanup.delete_everything), "bad"
        )
        self.app.ask(_("Delete everything?"), joined(" ", sentences), [KEEP_IT, delete])

    def _delete(self, deleting: Callable[..., Job[None]]) -> None:
        def deleting_and_counting() -> Job[Usage]:
            yield from stage(deleting(self.app.saves, has_database=not self._usage.refusal), 0, 0.9)
            return (yield from stage(cleanup.measure(self.app.saves), 0.9, 1))

        def deleted(usage: Usage) -> None:
            self._take(usage)
            self.app.load_documents()
            self.app.refocus()
            self.app.out.send.toast(_("It has been deleted."))

        self.app.run(_("Deleting"), deleting_and_counting(), deleted, cancellable_until=0)
