"""Converts the documents of version 1, each of which was one text under its name, into edits.

The old texts stay in the small store and are never written, since an older release may still be using them in
the same browser. When that release changes an entry, the change is converted too. When it drops one, the
entry is kept here.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from blockdrop.base.jobs import Job
from blockdrop.saves.counts import EARLIER, LINEAGES, SHARE, lineage_of
from blockdrop.saves.database import Database, keys_from, listed
from blockdrop.saves.documents import DEVICE, Document, Documents, device_in
from blockdrop.saves.edits import UNDATED, Edit, EditStore, fingerprint, seen_after
from blockdrop.saves.game_rows import DELETED, NEWEST
from blockdrop.saves.notices import Notices
from blockdrop.saves.small_store import Data, SmallStore, is_document, key_before_aside, pack, unpack
from blockdrop.text import _

Declared = Callable[[], Sequence[Document[Any]]]  # called late, since it imports every document's module

UPGRADED = "upgraded:"  # followed by a name, this records what that text held when last converted
OF_THIS_BROWSER = (DEVICE, UPGRADED)  # the keys that no backup carries to another

# A text that was set aside gets stamps from 0, so that it loses to the text that replaced it.
_FIRST_STAMP = UNDATED // 2


def counted_on(items: Mapping[str, str]) -> tuple[str, list[Edit]]:
    """The device that a version 1 backup's counts belong to, and an edit with that device's lineage.

    The backup holds the browser's id only if an older release made it after this one had run there.
    """
    games = lineage_of(items)
    device = EARLIER + (device_in(items.get(DEVICE)) or (fingerprint(games) if games else ""))
    lineage = Edit(_FIRST_STAMP, fingerprint(games), LINEAGES.name, device, games, {}, False)
    return device, [lineage] if games else []


def edits_in(
    declared: Sequence[Document[Any]], name: str, text: str, device: str, first_stamp: int = _FIRST_STAMP
) -> list[Edit]:
    """Converts a text to edits, the same on every device. Raises ValueError if it can't be read."""

    def upgraded(data: Data) -> list[Edit]:
        edits = []
        for document in declared:
            if document.was == name and document.earlier:
                for stamp, (key, value) in enumerate(document.earlier(data).items(), first_stamp):
                    if value is not None:
                        key += device if key.endswith(SHARE) else ""
                        edits.append(
                            Edit(stamp, fingerprint(value), document.name, key, value, {}, document.grows)
                        )
        pack({"values": [each.value for each in edits]})  # raises for NaN, which a damaged text can hold
        return edits

    if not is_known(declared, name):
        raise ValueError("no such document")
    return unpack(text, upgraded)


def is_known(declared: Sequence[Document[Any]], name: str) -> bool:
    return any(each.was == name and each.earlier for each in declared)


class Upgrade:
    def __init__(
        self,
        declared: Declared,
        documents: Documents,
        store: EditStore,
        small_store: SmallStore,
        database: Database,
        notices: Notices,
    ) -> None:
        self._declared, self._documents, self._store = declared, documents, store
        self._small_store, self._database, self._notices = small_store, database, notices

    def take_changes(self) -> None:
        small_store = self._small_store
        for name, text in small_store.items(filter(is_document, small_store.keys())).items():
            taken = self._taken(name)
            if taken.get("") != fingerprint(text) and is_known(self._declared(), name):
                try:
                    edits = edits_in(self._declared(), name, text, self._device())
                except ValueError as error:
                    small_store.set_aside(
                        name, _("The saved “{name}” entry can't be read.", name=name), error
                    )
                    continue
                if not self._are_sound(edits):
                    self._notices.partly_damaged(name)
                # Record the conversion only if its edits were stored. If not, the next visit repeats it.
                note = small_store.put_quietly if self._take(edits, taken) else small_store.hold
                note(UPGRADED + name, pack(taken | {"": fingerprint(text)}))

    def _are_sound(self, edits: list[Edit]) -> bool:
        return sum(len(document.entries(edits)) for document in self._declared()) == len(edits)

    def _taken(self, name: str) -> Data:
        """What was last converted: the text's fingerprint under "", and each entry's, with its `seen`."""
        try:
            return unpack(self._small_store.get(UPGRADED + name) or "", dict)
        except ValueError:
            return {}

    def _take(self, edits: list[Edit], taken: Data) -> bool:
        """Stores the changed entries. Each replaces the older release's last edit, and none of ours."""
        is_first, new = not taken, []
        for edit in edits:
            place, content = f"{edit.document}:{edit.key}", fingerprint(edit.value)
            before, seen = taken.get(place, (None, {}))
            if content != before:
                if not is_first:
                    stamp = max(self._documents.stamp(), max(seen.values(), default=0) + 1)
                    edit = edit._replace(stamp=stamp, author=self._device(), seen=seen)
                taken[place] = content, seen_after([edit])
                new.append(edit)
        return self._store.add(new)

    def _device(self) -> str:
        return EARLIER + (self._documents.stored_device() or "")

    def take_back(self, asides: Mapping[str, str]) -> set[str]:
        """Converts documents that an older release set aside for one unknown value. Returns their keys."""
        taken = set()
        for aside, text in asides.items():
            if is_document(name := key_before_aside(aside)):
                with suppress(ValueError):
                    if self._store.add(edits_in(self._declared(), name, text, EARLIER, first_stamp=0)):
                        taken.add(aside)
        return taken

    def note_lineage(self) -> Job[None]:
        """Records this device's lineage once, after its games have moved to the database."""
        device = self._device() if self._small_store.keys(UPGRADED) else EARLIER
        if device != EARLIER and device not in self._documents.read(LINEAGES):
            games, marks = yield from self._database.read(
                [listed(NEWEST, with_texts=False), keys_from(DELETED)]
            )
            self._documents.write(LINEAGES, {device: lineage_of(games | marks)})
