"""The room that the saves take, whether the browser will keep them, and deleting them."""

from collections.abc import Callable
from functools import partial

from blockdrop.app import words
from blockdrop.app.features.storage.backups import Backups
from blockdrop.app.navigator import KEEP_IT, Command, Navigator
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.persistence import Persistence
from blockdrop.app.screen import Screen
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import (
    Action,
    button,
    listing,
    section,
    table,
)
from blockdrop.base.jobs import Job, stage
from blockdrop.saves import cleanup
from blockdrop.saves.cleanup import Usage
from blockdrop.saves.notices import DATABASE_CAUSES
from blockdrop.saves.storage import Saves
from blockdrop.text import _, figures, joined, ngettext, pgettext

_SET_ASIDE = _(
    "What is set aside was damaged, or came from a newer version of the game. It goes into backups."
)
_NOT_COUNTED = _("What is in it is not counted here, and can't be deleted.")


class StorageScreen(Screen):
    name = "storage"

    def __init__(
        self,
        go: Navigator,
        out: Outbox,
        saves: Saves,
        persistence: Persistence,
        backups: Backups,
        on_delete: Action,
        usage: Usage,
    ) -> None:
        super().__init__(go)
        self._out, self._saves, self._persistence = out, saves, persistence
        self._backups, self._on_delete = backups, on_delete
        self._take(usage)

    def _take(self, usage: Usage) -> None:
        self._usage, self.works = usage, False
        self.go.redraw()

    def saves_changed(self) -> None:
        self._counting, self.works = cleanup.measure(self._saves), True

    def work(self, spent: float) -> None:
        try:
            if self.works:
                next(self._counting)
        except StopIteration as counted:
            self._take(counted.value)

    def view(self) -> Node:
        usage = self._usage
        has_set_aside = usage.set_aside.rows > 0
        ask = partial(self._persistence.ask, for_the_player=True)
        return self.page(
            _("Storage"),
            section(
                _("Room used"),
                listing(self._table()),
                el("p.note.bad", joined(" ", [DATABASE_CAUSES[usage.refusal], _NOT_COUNTED]))
                if usage.refusal
                else None,
                el("p.note", _SET_ASIDE) if has_set_aside else None,
            ),
            section(
                _("Keeping your saves"),
                el("p.note", self._persistence.standing(), role="status"),
                el(
                    ".row",
                    button("export-a-backup", _("Export a backup"), self._backups.export, "", "share"),
                    None
                    if self._persistence.is_granted
                    else button("ask-the-browser-to-keep-them", _("Ask the browser to keep them"), ask),
                ),
            ),
            section(
                _("Deleting"),
                el("p.note", _("To delete one game, open it in Records.")),
                el(
                    ".row",
                    button(
                        "delete-what-is-set-aside", _("Delete what is set aside"), self._ask_about_set_aside
                    )
                    if has_set_aside
                    else None,
                    button(
                        "delete-everything", _("Delete everything"), self._ask_about_everything, "bad", "bin"
                    ),
                ),
            ),
        )

    def _table(self) -> Node:
        usage = self._usage
        counted = {
            pgettext("of many games", "Results"): usage.results,
            _("Replays"): usage.replays,
            _("Unfinished games"): usage.unfinished,
        }
        if usage.set_aside.rows:
            counted[_("Set aside")] = usage.set_aside
        rows: list[list[Child]] = [
            [name, figures.number(size.rows), words.size(size.characters)] for name, size in counted.items()
        ]
        total = sum(size.characters for size in (*counted.values(), usage.documents))
        rows.append(
            [_("Settings, training, challenges and bots"), "", words.size(usage.documents.characters)]
        )
        rows.append([el("strong", _("In all")), "", el("strong", words.size(total))])
        return el(".usage", table((_("What"), pgettext("how many", "Number"), _("Size")), rows))

    def _ask_about_set_aside(self) -> None:
        line = _(
            "This version of the game can't read it, though a later one might. Your games and settings stay."
        )
        delete = Command("delete-it", _("Delete it"), partial(self._delete, cleanup.delete_set_aside), "bad")
        self.go.ask(_("Delete what is set aside?"), line, [KEEP_IT, delete])

    def _ask_about_everything(self) -> None:
        sentences = [
            ngettext(
                "That is {count} finished game with every replay, any unfinished games, your settings, "
                "your training, your challenges and your bots.",
                "That is {count} finished games with every replay, any unfinished games, your settings, "
                "your training, your challenges and your bots.",
                self._usage.results.rows,
            ),
            _("Only a backup can bring them back."),
            _("What is in the database will stay.") if self._usage.refusal else None,
        ]
        delete = Command(
            "delete-it-all", _("Delete it all"), partial(self._delete, cleanup.delete_everything), "bad"
        )
        self.go.ask(_("Delete everything?"), joined(" ", sentences), [KEEP_IT, delete])

    def _delete(self, deleting: Callable[..., Job[None]]) -> None:
        def deleting_and_counting() -> Job[Usage]:
            yield from stage(deleting(self._saves, has_database=not self._usage.refusal), 0, 0.9)
            return (yield from stage(cleanup.measure(self._saves), 0.9, 1))

        def deleted(usage: Usage) -> None:
            self._take(usage)
            self._on_delete()
            self.go.refocus()
            self._out.send.toast(_("It has been deleted."))

        self.go.run(_("Deleting"), deleting_and_counting(), deleted, cancellable_until=0)
