"""Documents: everything that is stored for the player, except games.

A document is a set of entries, each a key and a JSON value. It is stored as its edits, so tabs, imports and
updates all merge it in the one way (`edits.py`). An entry that this release can't read is ignored, but kept.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from blockdrop.base.checks import refuse
from blockdrop.saves.edits import UNDATED, Edit, EditStore, Standing, merge, seen_after
from blockdrop.saves.small_store import SHAPE_ERRORS, Data, SmallStore, pack, unpack
from blockdrop.text import Text

T = TypeVar("T")

DEVICE = "device:"  # the key of this browser's id. It is in no backup


class Document(Generic[T]):
    def __init__(
        self,
        name: str,
        read: Callable[[str, Any], T],
        *,
        earlier: Callable[[Data], Mapping[str, Any]] | None = None,
        was: str = "",
        grows: bool = False,
        keeps_both: bool = False,
        title: Text | None = None,
    ) -> None:
        """
        read: takes an entry's key and value. For one that it can't read, it raises ValueError or the like.
        earlier: turns a whole document of version 1 into entries, oldest first. One that is a count has a key
            that ends in `counts.SHARE`. The same thing must get the same key each time, and on each device.
        was: its name in version 1, if that was different.
        grows: it may get large, so it is kept in the database, which answers a moment after start-up.
        keeps_both: an entry that was changed in two places at once becomes two. Otherwise the later shows.
        title: what an import calls it. If it also grows, an import asks before it deletes an entry or leaves
            one out as deleted.
        """
        self.name, self.read, self.earlier, self.was = name, read, earlier, was or name
        self.grows, self.keeps_both, self.title = grows, keeps_both, title

    def readable(self, standing: Standing) -> dict[str, list[tuple[Edit, T]]]:
        """For each entry, its distinct values that can be read, with their edits, oldest first."""
        entries: dict[str, list[tuple[Edit, T]]] = {}
        for key, edits in standing.items():
            for at, edit in enumerate(edits, 1):
                if edit.value is not None and all(edit.value != later.value for later in edits[at:]):
                    try:
                        version = edit, self.read(key, edit.value)
                    except (ValueError, *SHAPE_ERRORS):
                        continue
                    entries.setdefault(key, []).append(version)
        return entries

    def entries(self, edits: Iterable[Edit]) -> dict[str, T]:
        """The entries that result from these edits. Edits of other documents are ignored."""
        return _shown(self, self.readable(merge(each for each in edits if each.document == self.name)))

    def left_out(self, edits: Iterable[Edit], merged: Standing) -> tuple[Data, Data]:
        """Finds the edits that a merge has overruled: those it deleted, and those it has a later version of.

        Each group is returned as the changes that would restore it.
        """
        deleted: Data = {}
        outdated: Data = {}
        for edit in edits:
            rivals, copy = merged[edit.key], _key_of_copy(edit)
            if edit.value is not None and all(each.value != edit.value for each in rivals):
                replacing = [each for each in rivals if each.seen.get(edit.author, -1) >= edit.stamp]
                if all(each.value is None for each in merged.get(copy, replacing)):
                    is_free = edit.key not in deleted and all(each.value is None for each in rivals)
                    deleted[edit.key if is_free or not self.keeps_both else copy] = edit.value
                elif self.keeps_both and copy not in merged:
                    outdated[copy] = edit.value
        return deleted, outdated


def _shown(document: Document[T], readable: dict[str, list[tuple[Edit, T]]]) -> dict[str, T]:
    entries: dict[str, T] = {}
    for key, (*others, (_, latest)) in readable.items():
        if document.keeps_both:
            copies = {_key_of_copy(edit): value for edit, value in others}
            entries |= {name: value for name, value in copies.items() if name not in readable}
        entries[key] = latest
    return entries


def _key_of_copy(edit: Edit) -> str:
    return f"{edit.key}~{edit.author}-{edit.stamp}"


def _copies(document: Document[T], standing: Standing) -> dict[str, Edit]:
    """The older of conflicting versions, by the keys of the separate entries that they are shown as."""
    contested = {key: edits for key, edits in standing.items() if document.keeps_both and len(edits) > 1}
    others = [edit for versions in document.readable(contested).values() for edit, _ in versions[:-1]]
    return {_key_of_copy(edit): edit for edit in others}


def read_text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise refuse(key, "a text", value)
    return value


class Documents:
    def __init__(
        self,
        store: EditStore,
        small_store: SmallStore,
        unix_seconds: Callable[[], float],
        draw_id: Callable[[], str],
    ) -> None:
        self._store, self._small_store, self._unix_seconds = store, small_store, unix_seconds
        self._draw_id, self.visit = draw_id, draw_id()
        self._stamp = UNDATED
        self._lacks_small_store = False
        self._read: dict[str, tuple[Standing, dict[str, Any]]] = {}

    # Reading

    def read(self, document: Document[T]) -> dict[str, T]:
        """The entries by key, in the order in which they were last changed."""
        return _shown(document, self._readable(document))

    def versions(self, document: Document[T]) -> dict[str, list[T]]:
        """Like `read`, but with every conflicting value of an entry, for a caller that can combine them."""
        return {key: [value for _, value in each] for key, each in self._readable(document).items()}

    def is_unsaved(self, document: Document[T]) -> bool:
        """Whether a change to it will last only for the visit, as both stores have refused it."""
        return self._store.is_unsaved(document.name)

    def written_here(self, document: Document[T], key: str) -> str:
        """The key that now shows what this visit wrote under `key`, if another version has come since."""
        others = self._readable(document).get(key, [])[:-1]
        return next((_key_of_copy(edit) for edit, _ in others if edit.author == self.visit), key)

    def edits(self, document: Document[T]) -> list[Edit]:
        return [edit for edits in self._store.standing(document.name).values() for edit in edits]

    def _readable(self, document: Document[T]) -> dict[str, list[tuple[Edit, T]]]:
        standing = self._store.standing(document.name)
        before, readable = self._read.get(document.name, ({}, {}))
        if standing is not before:  # only what has changed is read again
            same = {key: readable.get(key) for key, edits in standing.items() if before.get(key) == edits}
            found = same | document.readable({key: standing[key] for key in standing.keys() - same.keys()})
            readable = {key: found[key] for key in standing if found.get(key)}
            self._read[document.name] = standing, readable
        return readable

    # Writing

    def write(self, document: Document[T], changes: Mapping[str, Any]) -> None:
        """Sets these entries to JSON values, and deletes those that are given None."""
        if changes and not self._store.add(self.edits_for(document, changes)):
            self._lacks_small_store = True

    def edits_for(
        self, document: Document[T], changes: Mapping[str, Any], unstored: Sequence[Edit] = ()
    ) -> list[Edit]:
        """The edits that `write` would store, if the `unstored` edits were already in the document."""
        standing = self._store.standing(document.name)
        if unstored:
            standing = merge([*self.edits(document), *unstored])
        copies = _copies(document, standing)
        self._stamp = max([self._stamp, *[edits[-1].stamp for edits in standing.values()]])

        def edit(key: str, value: Any, replaced: Iterable[Edit]) -> Edit:
            # Tabs share an author in the small store, which they all see at once. They see the database late,
            # so there each visit is a separate author.
            author = self.visit if document.grows else self.device
            as_stored = json.loads(json.dumps(value))  # a deep copy, with lists in place of tuples
            return Edit(
                self.stamp(), author, document.name, key, as_stored, seen_after(replaced), document.grows
            )

        edits = []
        for key, value in changes.items():
            if value is None and any(each.key == key for each in copies.values()):
                # The other version takes the key over, so the mark of this deletion needs a key of its own.
                edits.append(
                    edit(_key_of_copy(document.readable({key: standing[key]})[key][-1][0]), None, ())
                )
            if copy := copies.get(key):  # editing a copy moves it to the key that it was shown with
                edits.append(
                    edit(copy.key, None, [each for each in standing[copy.key] if each.value == copy.value])
                )
            apart = [each.value for each in copies.values() if each.key == key]
            edits.append(
                edit(key, value, [each for each in standing.get(key, ()) if each.value not in apart])
            )
        return edits

    def stamp(self) -> int:
        """The time in Unix ms, raised if need be so that no two stamps are equal."""
        self._stamp = max(self._stamp + 1, int(1000 * self._unix_seconds()))
        return self._stamp

    def new_key(self) -> str:
        """A key that no tab or device has used. Later keys sort after earlier ones."""
        return f"{self.stamp():015}-{self.visit}"

    @property
    def device(self) -> str:
        """This device's id. Without the small store tabs can't share a count, so each visit is a device."""
        return self.visit if self._lacks_small_store else self.stored_device() or self.visit

    def stored_device(self) -> str | None:
        """The stored id, made on first use. Deleting everything resets it, as the counts start again too."""
        if device := device_in(self._small_store.get(DEVICE)):
            return device
        device = self._draw_id()
        return device if self._small_store.offer(DEVICE, pack({"id": device})) else None


def device_in(text: str | None) -> str | None:
    try:
        device = unpack(text or "", lambda data: read_text("id", data["id"]))
    except ValueError:
        return None
    return device if device.isalnum() else None
