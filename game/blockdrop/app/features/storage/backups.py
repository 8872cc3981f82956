"""Importing a backup. It is merged as tabs are, once the player has been asked about what it would undo."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from blockdrop.app.features.challenges.stored import OWN_NAME
from blockdrop.app.features.two_players.pair import PAIR, SEATS
from blockdrop.app.features.workshop.own_bots import BOTS
from blockdrop.app.features.zen.positions import EARLIER_WELL, MODE_POSITIONS, WELL
from blockdrop.app.navigator import Command, Navigator
from blockdrop.app.page.host import Host
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player import settings
from blockdrop.app.player.choice import MENU
from blockdrop.app.player.documents import DOCUMENTS
from blockdrop.app.player.identity import own_id
from blockdrop.app.player.persistence import BROWSER
from blockdrop.app.player.preferences import differences, tree_of
from blockdrop.app.player.settings import SETTINGS
from blockdrop.base.jobs import Job, Waiting, stage
from blockdrop.saves.backup import (
    WRITES_FROM,
    Backup,
    ImportReport,
    deleted_games,
    exporting,
    reading,
    restoring,
)
from blockdrop.saves.counts import EARLIER, SHARE
from blockdrop.saves.documents import Document
from blockdrop.saves.edits import Edit, fingerprint, merge
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _, joined, ngettext

_PREFERENCES: list[Document[Any]] = [SETTINGS, MENU, PAIR, OWN_NAME]
_KEPT_UNLESS_ASKED: list[Document[Any]] = [MENU, OWN_NAME]  # too slight to ask about by themselves


class _Answer(NamedTuple):
    id: str
    label: Text
    changes: dict[Document[Any], Data]  # to make after the merge. They settle the matter on other devices too
    restores_games: bool = False
    adds_counts: bool = False


class _Question(NamedTuple):
    title: Text
    line: Text
    answers: list[_Answer]


class _Copies(NamedTuple):
    """One document's entries, with None for those that are deleted."""

    mine: Data
    theirs: Data
    merged: Data


def _values(edits: Iterable[Edit]) -> Data:
    return {
        key: next((each.value for each in reversed(standing) if each.value is not None), None)
        for key, standing in merge(edits).items()
    }


def _field(value: object, name: str) -> object:
    """An entry may be damaged, or a later release's."""
    return value.get(name) if isinstance(value, dict) else None


def _is_of_no_device(edit: Edit) -> bool:
    """Whether it is a count from version 1 that could have been made anywhere."""
    name, _at, device = edit.key.partition(SHARE)
    return bool(name) and device == EARLIER


class BackupImport:
    def __init__(self, go: Navigator, saves: Saves, then: Callable[[Text], object]) -> None:
        """`then` is given the report, once the backup is in."""
        self._go, self._saves, self._then = go, saves, then

    def open(self, text: str) -> None:
        self._go.run(
            _("Reading the backup"),
            self._reading(text),
            lambda questions: self._ask(questions, []),
            cancellable_until=1,
        )

    def _reading(self, text: str) -> Job[list[_Question]]:
        backup = yield from stage(reading(text, DOCUMENTS), 0, 0.97)
        self._backup = backup._replace(edits=[each for each in backup.edits if each.document != BROWSER.name])
        games = yield from stage(deleted_games(self._saves, backup), 0.97, 0.99)
        self._copies = {}
        for document in DOCUMENTS:
            mine, theirs = self._saves.documents.edits(document), self._edits_of(document)
            self._copies[document] = _Copies(_values(mine), _values(theirs), _values(mine + theirs))
        return [
            *self._about_settings(),
            *self._about_counts(),
            *self._about_wells(),
            *self._about_deleted(games),
            *self._about_bots(),
        ]

    def _edits_of(self, document: Document[Any]) -> list[Edit]:
        return [each for each in self._backup.edits if each.document == document.name]

    # The questions

    def _about_settings(self) -> Iterator[_Question]:
        copies = self._copies
        mine, theirs = (
            settings.chosen(tree_of(SETTINGS.entries(edits)))
            for edits in (self._saves.documents.edits(SETTINGS), self._edits_of(SETTINGS))
        )
        is_a_new_copy = not any(
            each.mine for document, each in copies.items() if document.title or document is SETTINGS
        )
        seats_differ = any(
            key.startswith(SEATS) and copies[PAIR].theirs.get(key, value) != value
            for key, value in copies[PAIR].mine.items()
        )
        if not seats_differ and (is_a_new_copy or not copies[SETTINGS].theirs or mine == theirs):
            return
        count = self._backup.game_count
        merges = ngettext(
            "Either way, its {count} game will be merged with yours.",
            "Either way, its {count} games will be merged with yours.",
            count,
        )
        keep = {each: differences(copies[each].merged, copies[each].mine) for each in _PREFERENCES}
        use = {
            each: differences(copies[each].merged, copies[each].theirs)
            for each in _PREFERENCES
            if copies[each].theirs
        }
        yield _Question(
            _("Whose settings?"),
            joined(
                " ",
                [_("This backup's settings are not the same as the ones here."), merges if count else None],
            ),
            [
                _Answer("keep-my-settings", _("Keep my settings"), keep),
                _Answer("use-its-settings", _("Use its settings"), use),
            ],
        )

    def _about_counts(self) -> Iterator[_Question]:
        """A backup of version 1 with no game in it doesn't show where it was made."""
        if any(self._may_be_counted(document) for document in DOCUMENTS):
            yield _Question(
                _("Was this backup made here?"),
                _("If it comes from another device, its rows and drills are added to yours."),
                [
                    _Answer("made-here", _("It was made here"), {}),
                    _Answer("made-elsewhere", _("On another device"), {}, adds_counts=True),
                ],
            )

    def _may_be_counted(self, document: Document[Any]) -> bool:
        for edit in filter(_is_of_no_device, self._news(document)):
            earlier = [
                value for key, value in self._copies[document].mine.items() if key.startswith(edit.key)
            ]
            if earlier and edit.value not in earlier:
                return True
        return False

    def _count_apart(self) -> None:
        edits = self._backup.edits
        device = fingerprint([each.value for each in edits if _is_of_no_device(each)])
        self._backup = self._backup._replace(
            edits=[each._replace(key=each.key + device) if _is_of_no_device(each) else each for each in edits]
        )

    def _about_wells(self) -> Iterator[_Question]:
        for document in MODE_POSITIONS.values():
            mine, theirs = (each.get(WELL) or each.get(EARLIER_WELL) for each in self._copies[document][:2])
            is_news = any(each.key in (WELL, EARLIER_WELL) for each in self._news(document))
            # A well that has been played on from is not offered again, unless Restart has emptied this one.
            if (
                mine
                and theirs
                and mine != theirs
                and (is_news or (_field(theirs, "board") and not _field(mine, "board")))
            ):
                yield _Question(
                    _("Which well?"),
                    _(
                        "This backup has another well in {mode}. Either way, the rows of both are counted.",
                        mode=document.title or "",
                    ),
                    [
                        _Answer("keep-my-well", _("Keep my well"), {document: {WELL: mine}}),
                        _Answer("use-its-well", _("Use its well"), {document: {WELL: theirs}}),
                    ],
                )

    def _about_deleted(self, games: int) -> Iterator[_Question]:
        here, there, restored = games, 0, {}
        for document in DOCUMENTS:
            if document.grows and document.title:
                mine, theirs = self._saves.documents.edits(document), self._edits_of(document)
                merged = merge(mine + theirs)
                standing = [edit for edits in merge(theirs).values() for edit in edits]
                lost, _updated = document.left_out(mine, merged)
                absent, _outdated = document.left_out(standing, merged)
                restored[document] = absent | lost
                here, there = here + len(absent), there + len(lost)
        sentences = [
            ngettext(
                "This backup has {count} thing that was deleted here, such as a game or a bot.",
                "This backup has {count} things that were deleted here, such as games or bots.",
                here,
            )
            if here
            else None,
            ngettext(
                "{count} thing here was deleted where the backup was made.",
                "{count} things here were deleted where the backup was made.",
                there,
            )
            if there
            else None,
        ]
        if here or there:
            yield _Question(
                _("Keep what was deleted?"),
                joined(" ", sentences),
                [
                    _Answer("keep-everything", _("Keep everything"), restored, restores_games=True),
                    _Answer("go-without", _("Go without it"), {}),
                ],
            )

    def _about_bots(self) -> Iterator[_Question]:
        """A backup is the way back from a bot that has been spoiled."""
        theirs = [edit for edits in merge(self._edits_of(BOTS)).values() for edit in edits]
        _deleted, outdated = BOTS.left_out(theirs, merge(self._saves.documents.edits(BOTS) + theirs))
        sources = [bot["source"] for bot in self._saves.documents.read(BOTS).values()]
        older = {key: bot for key, bot in outdated.items() if _field(bot, "source") not in sources}
        if older:
            yield _Question(
                _("Add older bots?"),
                ngettext(
                    "This backup has an older version of {count} of your bots. "
                    "Either way, yours stays as it is.",
                    "This backup has older versions of {count} of your bots. "
                    "Either way, yours stay as they are.",
                    len(older),
                ),
                [
                    _Answer("only-the-latest", _("Only the latest"), {}),
                    _Answer("add-the-older", _("Keep both versions"), {BOTS: older}),
                ],
            )

    def _news(self, document: Document[Any]) -> list[Edit]:
        """The backup's edits that are neither here nor replaced here."""
        mine = self._saves.documents.edits(document)
        known = {each.name for each in mine}
        standing = merge(mine + self._edits_of(document)).values()
        return [edit for edits in standing for edit in edits if edit.name not in known]

    def _ask(self, questions: list[_Question], given: list[_Answer]) -> None:
        if not questions:
            self._go.run(
                _("Importing the backup"), self._importing(given), self._then, cancellable_until=WRITES_FROM
            )
            return
        title, line, answers = questions[0]
        commands = [
            Command(each.id, each.label, partial(self._ask, questions[1:], [*given, each]))
            for each in answers
        ]
        self._go.ask(title, line, [*commands, Command("cancel", _("Cancel"))], is_urgent=True)

    # The import

    def _importing(self, answers: list[_Answer]) -> Job[Text]:
        changes: dict[Document[Any], Data] = {}
        for document in _KEPT_UNLESS_ASKED:
            mine, _theirs, merged = self._copies[document]
            changes[document] = differences(merged, merged | mine)
        if any(each.adds_counts for each in answers):
            self._count_apart()
        for answer in answers:
            for document, more in answer.changes.items():
                changes[document] = (changes.get(document, {}) if document.grows else {}) | more
        known = {each.name for each in DOCUMENTS}
        edits = [each for each in self._backup.edits if each.document not in known]  # a later release's
        titles = []
        for document, (mine, _theirs, merged) in self._copies.items():
            news, own = self._news(document), changes.get(document, {})
            edits += news + self._saves.documents.edits_for(document, own, news)
            if differences(mine, merged | own) or (news and document.title and document not in changes):
                titles.append(_("settings") if document is SETTINGS else document.title)
        backup: Backup = self._backup._replace(edits=edits)
        restores = any(each.restores_games for each in answers)
        return _report_words(titles, (yield from restoring(self._saves, backup, restores_deleted=restores)))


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


_PART = 1_000_000  # characters; Pyodide is slow to hand over one very long text


class Backups:
    def __init__(
        self, go: Navigator, out: Outbox, host: Host, saves: Saves, on_import: Callable[[], object]
    ) -> None:
        self._go, self._out, self._host, self._saves, self._on_import = go, out, host, saves, on_import

    def export(self) -> None:
        own_id(self._saves)  # so that what this device sends later is known wherever the backup goes
        name = f"block-drop-backup-{self._host.file_date(self._host.unix_seconds())}.txt"
        self._go.run(_("Packing the backup"), self._packing(), lambda done: self._out.send.save_parts(name))

    def open(self, text: str) -> None:
        def imported(report: Text) -> None:
            self._on_import()
            self._out.send.toast(report)

        BackupImport(self._go, self._saves, imported).open(text)

    def _packing(self) -> Job[None]:
        text = yield from stage(exporting(self._saves), 0, 0.9)
        for index, start in enumerate(range(0, len(text), _PART)):
            if index:
                yield Waiting(0.9 + 0.1 * start / len(text))
            self._out.send.file_part(index, text[start : start + _PART])
