"""Exporting a backup, and importing one.

A backup is merged as another tab's changes are, once the player has been asked about what that would undo.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from blockdrop.app import features
from blockdrop.app.player import settings
from blockdrop.app.player.identity import own_id
from blockdrop.app.player.import_questions import Answer, Copies, Question
from blockdrop.app.player.persistence import BROWSER
from blockdrop.app.player.preferences import Preferences, differences, tree_of
from blockdrop.app.player.settings import SETTINGS
from blockdrop.app.screen import App, Command
from blockdrop.base.jobs import Job, Waiting, stage
from blockdrop.saves.attachments import sweeping
from blockdrop.saves.backup import WRITES_FROM, ImportReport, deleted_games, exporting, reading, restoring
from blockdrop.saves.counts import EARLIER, SHARE
from blockdrop.saves.documents import Document
from blockdrop.saves.edits import Edit, fingerprint
from blockdrop.saves.small_store import Data
from blockdrop.text import Text, _, joined, ngettext

_PART = 1_000_000  # characters; Pyodide is slow to hand over one very long text


def export(app: App) -> None:
    def packing() -> Job[None]:
        text = yield from stage(exporting(app.saves), 0, 0.9)
        for index, start in enumerate(range(0, len(text), _PART)):
            if index:
                yield Waiting(0.9 + 0.1 * start / len(text))
            app.out.send.file_part(index, text[start : start + _PART])

    own_id(app.saves)  # so that what this device sends later is known wherever the backup goes
    name = f"block-drop-backup-{app.host.file_date(app.host.unix_seconds())}.txt"
    app.run(_("Packing the backup"), packing(), lambda done: app.out.send.save_parts(name))


def _is_of_no_device(edit: Edit) -> bool:
    """Whether it is a count from version 1 of the format that names no device."""
    name, _at, device = edit.key.partition(SHARE)
    return bool(name) and device == EARLIER


def _may_be_counted(copies: Copies) -> bool:
    """Whether the backup has a count of no device that may already be included in one here."""
    for edit in filter(_is_of_no_device, copies.news):
        earlier = [value for key, value in copies.mine.items() if key.startswith(edit.key)]
        if earlier and edit.value not in earlier:
            return True
    return False


class BackupImport:
    def __init__(self, app: App) -> None:
        self.app, self._documents = app, app.saves.declared()

    def open(self, text: str) -> None:
        self.app.run(
            _("Reading the backup"),
            self._reading(text),
            lambda questions: self._ask(questions, []),
            cancellable_until=1,
        )

    def _reading(self, text: str) -> Job[list[Question]]:
        backup = yield from stage(reading(text, self._documents), 0, 0.97)
        self._backup = backup._replace(edits=[each for each in backup.edits if each.document != BROWSER.name])
        games = yield from stage(deleted_games(self.app.saves, backup), 0.97, 0.99)
        self._copies = {document: self._copies_of(document) for document in self._documents}
        of_features = [
            feature.import_question(self._copies[document])
            for feature in features.declared()
            for document in feature.documents()
        ]
        return [
            *self._about_settings(),
            *self._about_counts(),
            *filter(None, of_features),
            *self._about_deleted(games),
        ]

    def _copies_of(self, document: Document[Any]) -> Copies:
        theirs = [each for each in self._backup.edits if each.document == document.name]
        return Copies(document, self.app.saves.documents.edits(document), theirs)

    @property
    def _preferences(self) -> list[Preferences]:
        return [each for each in self._documents if isinstance(each, Preferences)]

    # The questions

    def _about_settings(self) -> Iterator[Question]:
        copies = self._copies
        mine, theirs = (
            settings.chosen(tree_of(SETTINGS.entries(edits)))
            for edits in (copies[SETTINGS].my_edits, copies[SETTINGS].their_edits)
        )
        is_a_new_copy = not any(
            each.mine for document, each in copies.items() if document.title or document is SETTINGS
        )
        others_differ = any(
            key.startswith(each.asks_about) and copies[each].theirs.get(key, value) != value
            for each in self._preferences
            for key, value in copies[each].mine.items()
        )
        if not others_differ and (is_a_new_copy or not copies[SETTINGS].theirs or mine == theirs):
            return
        count = self._backup.game_count
        merges = ngettext(
            "Either way, its {count} game will be merged with yours.",
            "Either way, its {count} games will be merged with yours.",
            count,
        )
        keep = {each: differences(copies[each].merged, copies[each].mine) for each in self._preferences}
        use = {
            each: differences(copies[each].merged, copies[each].theirs)
            for each in self._preferences
            if copies[each].theirs
        }
        yield Question(
            _("Whose settings?"),
            joined(
                " ",
                [_("This backup's settings are not the same as the ones here."), merges if count else None],
            ),
            [
                Answer("keep-my-settings", _("Keep my settings"), keep),
                Answer("use-its-settings", _("Use its settings"), use),
            ],
        )

    def _about_counts(self) -> Iterator[Question]:
        """A backup of version 1 with no game in it doesn't show where it was made."""
        if any(map(_may_be_counted, self._copies.values())):
            yield Question(
                _("Was this backup made here?"),
                _("If it comes from another device, its rows and drills are added to yours."),
                [
                    Answer("made-here", _("It was made here"), {}),
                    Answer("made-elsewhere", _("On another device"), {}, adds_counts=True),
                ],
            )

    def _count_apart(self) -> None:
        edits = self._backup.edits
        device = fingerprint([each.value for each in edits if _is_of_no_device(each)])
        self._backup = self._backup._replace(
            edits=[each._replace(key=each.key + device) if _is_of_no_device(each) else each for each in edits]
        )

    def _about_deleted(self, games: int) -> Iterator[Question]:
        here, there, restored = games, 0, {}
        for document, copies in self._copies.items():
            if document.grows and document.title:
                lost, _updated = document.left_out(copies.my_edits, copies.merged_edits)
                absent, _outdated = document.left_out(copies.their_latest, copies.merged_edits)
                restored[document] = absent | lost
                here, there = here + len(absent), there + len(lost)
        deleted_here = ngettext(
            "This backup has {count} thing that was deleted here, such as a game or a bot.",
            "This backup has {count} things that were deleted here, such as games or bots.",
            here,
        )
        deleted_there = ngettext(
            "{count} thing here was deleted where the backup was made.",
            "{count} things here were deleted where the backup was made.",
            there,
        )
        if here or there:
            yield Question(
                _("Keep what was deleted?"),
                joined(" ", [deleted_here if here else None, deleted_there if there else None]),
                [
                    Answer("keep-everything", _("Keep everything"), restored, restores_games=True),
                    Answer("go-without", _("Go without it"), {}),
                ],
            )

    def _ask(self, questions: list[Question], given: list[Answer]) -> None:
        if not questions:
            self.app.run(
                _("Importing the backup"),
                self._importing(given),
                self._imported,
                cancellable_until=WRITES_FROM,
            )
            return
        title, line, answers = questions[0]
        commands = [
            Command(each.id, each.label, partial(self._ask, questions[1:], [*given, each]))
            for each in answers
        ]
        self.app.ask(title, line, [*commands, Command("cancel", _("Cancel"))], is_urgent=True)

    # The import

    def _importing(self, answers: list[Answer]) -> Job[Text]:
        changes: dict[Document[Any], Data] = {}
        for slight in self._preferences:
            # Those that are too slight for a question keep this device's values, unless an answer comes.
            if slight is not SETTINGS and not slight.asks_about:
                copies = self._copies[slight]
                changes[slight] = differences(copies.merged, copies.merged | copies.mine)
        if any(each.adds_counts for each in answers):
            self._count_apart()
        for answer in answers:
            for document, more in answer.changes.items():
                changes[document] = (changes.get(document, {}) if document.grows else {}) | more
        known = {each.name for each in self._documents}
        edits = [each for each in self._backup.edits if each.document not in known]  # a later release's
        titles = []
        for document, copies in self._copies.items():
            # Found afresh: `_count_apart`, or another tab, may have changed either copy since it was read.
            news, own = self._copies_of(document).news, changes.get(document, {})
            edits += news + self.app.saves.documents.edits_for(document, own, news)
            if differences(copies.mine, copies.merged | own) or (
                news and document.title and document not in changes
            ):
                titles.append(_("settings") if document is SETTINGS else document.title)
        backup, restores = self._backup._replace(edits=edits), any(each.restores_games for each in answers)
        report = yield from restoring(self.app.saves, backup, restores_deleted=restores)
        yield from stage(sweeping(self.app.saves), 1, 1)
        return _report_words(titles, report)

    def _imported(self, report: Text) -> None:
        self.app.load_documents()
        self.app.persistence.ask_once()
        self.app.out.send.toast(report)


def _report_words(titles: list[Text | None], report: ImportReport) -> Text:
    unfinished, set_aside = report.unfinished, report.set_aside
    items = [
        _("{new} new and {known} known games", new=report.games_added, known=report.games_known),
        *{each.english: each for each in titles if each}.values(),
        ngettext("{count} unfinished", "{count} unfinished", unfinished) if unfinished else None,
        ngettext("{count} unreadable and set aside", "{count} unreadable and set aside", set_aside)
        if set_aside
        else None,
    ]
    return _("Backup merged: {items}.", items=joined("; ", items))
