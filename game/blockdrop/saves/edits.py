"""The edits that documents are made of: how they merge, and where they are stored.

An edit changes one entry. It is immutable, and names the edits that it replaces. So to merge two copies is to
pool their edits and leave out the replaced ones, which gives the same result in any order and any number of
times. Two edits that were made without knowing of each other both *stand*.
"""

import json
from binascii import crc32
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from blockdrop.base.checks import check_switch, check_whole
from blockdrop.base.jobs import Job
from blockdrop.replay.envelope import NewerVersionError
from blockdrop.saves.database import Background, Database, RefusedError, Row, keys_from
from blockdrop.saves.notices import Notices
from blockdrop.saves.small_store import Data, SmallStore, pack, unpack
from blockdrop.saves.store import Refusal
from blockdrop.text import _

EDIT = "edit:"
UNDATED = 10**9  # lower stamps are not times: they only order the entries of a version 1 document

_LATEST = 10**15 - 1

Standing = dict[str, list["Edit"]]  # the edits that nothing has replaced, by key


class Edit(NamedTuple):
    stamp: int  # Unix ms, or later than every edit that it replaces
    author: str  # a device, or one visit
    document: str
    key: str
    value: Any  # None deletes the entry
    seen: dict[str, int]  # by author: it replaces their edits of this entry, up to this stamp
    grows: bool  # whether it belongs in the database

    @property
    def name(self) -> str:
        """The edit's key in either store. Sorted by name, a document's edits are oldest first."""
        return f"{EDIT}{self.document}:{self.stamp:015}:{self.author}:{self.key}"

    def packed(self) -> str:
        return pack({"value": self.value, "seen": self.seen, "grows": self.grows})


def read_edit(name: str, text: str) -> Edit:
    """Raises ValueError if it is damaged, or in a newer form."""

    def parse(data: Data) -> Edit:
        document, stamp, author, key = name.removeprefix(EDIT).split(":", 3)
        edit = Edit(int(stamp), author, document, key, data["value"], data["seen"], data["grows"])
        check_switch("grows", edit.grows)
        for each in (edit.stamp, *edit.seen.values()):
            check_whole("a stamp", each, 0, _LATEST)
        edit.packed()  # raises for NaN
        if edit.name != name or edit.seen.get(author, -1) >= edit.stamp:
            raise ValueError("an edit under another's name, or one that replaces itself")
        return edit

    return unpack(text, parse)


def merge(edits: Iterable[Edit]) -> Standing:
    """The edits of one document that stand, by key. Both the keys and each list are oldest first."""
    by_key: dict[str, list[Edit]] = {}
    for _order, edit in sorted({(each.stamp, each.author, each.key): each for each in edits}.items()):
        by_key[edit.key] = [*by_key.pop(edit.key, ()), edit]
    for key, rivals in by_key.items():
        if len(rivals) > 1:
            replaced = _latest_of(pair for each in rivals for pair in each.seen.items())
            by_key[key] = [each for each in rivals if each.stamp > replaced.get(each.author, -1)]
    return by_key


def seen_after(edits: Iterable[Edit]) -> dict[str, int]:
    """The `seen` of a new edit that replaces these edits, and all that they replaced."""
    return _latest_of(
        pair for each in edits for pair in (*each.seen.items(), (each.author, max(each.stamp, UNDATED)))
    )


def _latest_of(stamps: Iterable[tuple[str, int]]) -> dict[str, int]:
    return dict(sorted(stamps))


def fingerprint(value: object) -> str:
    """A hash of a value. As the key of an entry that never changes, it keeps out duplicates."""
    text = json.dumps(value, sort_keys=True).encode()
    return f"{crc32(text):08x}{crc32(text[::-1]):08x}"


class EditStore:
    """Stores the edits of all documents, and keeps them cached.

    An edit is first written to the small store, which takes it at once. It moves on to the database if its
    document grows, or if the small store refused it. No edit is ever written over, and one is removed only
    when the edit that replaces it is safe. So tabs need no lock, and one that is killed loses nothing.
    """

    def __init__(
        self, small_store: SmallStore, database: Database, notices: Notices, on_change: Callable[[], object]
    ) -> None:
        self._small_store, self._database = small_store, database
        self._notices, self._on_change = notices, on_change
        self._small: set[str] = set()  # the names of the edits in each store
        self._large: set[str] = set()
        self._edits: dict[str, dict[str, Edit]] = {}  # the readable edits, by document and name
        self._standing: dict[str, Standing] = {}  # a cache of `merge`, by document
        self._untidy: set[str] = set()  # the documents that may have edits to remove
        self._listing: object = None  # the small store's listing when it was last read
        self._must_read = True
        self._refusal: Refusal | None = None  # why the database refused the latest request
        self.why_unread: Refusal | None = None  # why the database's edits could not be read
        self.task = Background(self._catching_up)

    def standing(self, document: str) -> Standing:
        """The document's standing edits. It returns the same object until the document changes."""
        self._look_in_small_store()
        return self._merged(document)

    def is_unsaved(self, document: str) -> bool:
        """Whether both stores have refused an edit of this document."""
        names = self._edits.get(document, {})
        return self._refusal is not None and any(map(self._small_store.is_only_held, names))

    def add(self, edits: Iterable[Edit]) -> bool:
        """Returns whether the small store took them all."""
        documents, is_safe, has_work, self._listing = set(), True, False, None
        for edit in edits:
            is_safe &= not self._small_store.put_quietly(edit.name, edit.packed())
            has_work |= edit.grows
            self._small.add(edit.name)
            self._note(edit)
            documents.add(edit.document)
        for name in self._replaced(documents):
            if name in self._small and (is_safe or self._small_store.is_only_held(name)):
                self._remove_from_small_store(name)
        if has_work or not is_safe:
            self.task.start()
        return is_safe

    def refresh(self) -> None:
        """Reads the database again, as it may have changed."""
        self._must_read = True
        self.task.start()

    # The cache

    def _merged(self, document: str) -> Standing:
        if document not in self._standing:
            self._standing[document] = merge(self._edits.get(document, {}).values())
        return self._standing[document]

    def _replaced(self, documents: Iterable[str]) -> list[str]:
        names = []
        for document in documents:
            standing, edits = self._merged(document), self._edits.get(document, {})
            names += [name for name, edit in edits.items() if edit not in standing[edit.key]]
        return names

    def _edit(self, name: str) -> Edit | None:
        return self._edits.get(name.split(":")[1], {}).get(name)

    def _note(self, edit: Edit) -> None:
        self._edits.setdefault(edit.document, {})[edit.name] = edit
        self._standing.pop(edit.document, None)
        self._untidy.add(edit.document)

    def _forget_if_gone(self, name: str) -> None:
        if name not in self._small and name not in self._large and (edit := self._edit(name)):
            del self._edits[edit.document][name]
            self._standing.pop(edit.document, None)

    def _remove_from_small_store(self, name: str) -> None:
        self._small_store.remove(name)
        self._small.discard(name)
        self._forget_if_gone(name)

    def _look_in_small_store(self) -> None:
        listing = self._small_store.listing()
        if listing == self._listing:  # every read checks this, and it seldom changes
            return
        self._listing, before, self._small = listing, self._small, set(self._small_store.keys(EDIT))
        for name in before - self._small:
            if (edit := self._edit(name)) and edit.grows:  # assume that it moved to the database
                self._large.add(name)
            self._forget_if_gone(name)
        for name, text in self._small_store.items(self._small - before).items():
            try:
                self._note(read_edit(name, text))
            except NewerVersionError:  # leave it in place for the release that wrote it
                pass
            except ValueError as error:
                unreadable = _("The saved “{name}” entry can't be read.", name=name.split(":")[1])
                self._small_store.set_aside(name, unreadable, error)

    # The background task

    def _catching_up(self) -> Job[None]:
        before, has_read = self._refusal, False
        try:
            if self._must_read:
                yield from self._reading()
                has_read = True
            yield from self._write_database()
            self._refusal = None
        except RefusedError as error:
            self._refusal = error.refusal
            if any(map(self._small_store.is_only_held, self._small)):
                self._notices.changes_refused(error.refusal)
        if has_read or before != self._refusal:
            self._on_change()

    def _reading(self) -> Job[None]:
        self._must_read = False
        try:
            yield from self._read_database()
        except RefusedError as error:
            self.why_unread, self._must_read = error.refusal, True
            if error.refusal == "stalled":  # a blocked database refuses the games too, and that is reported
                self._notices.database_stalled()
            raise
        self.why_unread = None

    def _read_database(self) -> Job[None]:
        self._look_in_small_store()
        known = set(self._large)
        (found,) = yield from self._database.read([keys_from(EDIT, with_texts=not known)])
        new = found
        if known:
            new = yield from self._database.texts(found.keys() - known)
            if new.keys() != found.keys() - known:  # an edit was replaced between the two reads
                return (yield from self._read_database())
        self._large = self._large - (known - found.keys()) | new.keys()
        for name in known - found.keys():
            self._forget_if_gone(name)
        self._look_in_small_store()
        for name, text in new.items():
            with suppress(ValueError):  # an unreadable edit is kept, and goes into backups
                self._note(read_edit(name, text))
        self._copy_to_small_store(new)

    def _copy_to_small_store(self, rows: Mapping[str, str]) -> None:
        """Copies back the edits that belong in the small store, as start-up can't wait for the database.

        They are in the database if an import brought them, or the small store once refused them.
        """
        for name, text in rows.items():
            edit = self._edit(name)
            is_wanted = edit and not edit.grows and edit in self._merged(edit.document)[edit.key]
            if is_wanted and name not in self._small and self._small_store.offer(name, text):
                self._small.add(name)

    def _write_database(self) -> Job[None]:
        documents, self._untidy = self._untidy, set()
        replaced, is_held = set(self._replaced(documents)), self._small_store.is_only_held
        edits = filter(None, map(self._edit, self._small - replaced))
        moving = {edit.name: edit for edit in edits if edit.grows or is_held(edit.name)}
        rows = [Row(name, edit.packed()) for name, edit in moving.items()]
        try:
            yield from self._database.write(rows + [Row(name, None) for name in replaced & self._large])
        except RefusedError:
            self._untidy |= documents
            raise
        self._large = self._large - replaced | moving.keys()
        for name, edit in moving.items():
            if not self._edit(name):  # it was replaced meanwhile, and the next write must remove it
                self._note(edit)
        was_held = any(map(is_held, moving))
        for name in (*moving, *replaced):
            self._remove_from_small_store(name)
        if was_held:
            self._small_store.wake_other_tabs()
