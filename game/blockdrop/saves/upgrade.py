"""Takes in the documents of version 1, each of which was one text under its name.

They stay in the small store, and are never written: an older copy of the page may still be using them, and
so has nothing of ours to stumble on. What it changes is taken in as it comes. What it drops is not deleted.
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

UPGRADED = "upgraded:"  # and a name: what that text held when it was last taken in
OF_THIS_BROWSER = (DEVICE, UPGRADED)  # the keys that no backup carries to another

# A text that was set aside has stamps from 0, so that it gives way to the one that took its place.
_FIRST_STAMP = UNDATED // 2


def counted_on(items: Mapping[str, str]) -> tuple[str, list[Edit]]:
    """The device that the counts of a backup of version 1 are put down to, and the edits that say more of it.

    A backup has the browser's id if an older copy of the page made it after the update.
    """
    games = lineage_of(items)
    device = EARLIER + (device_in(items.get(DEVICE)) or (fingerprint(games) if games else ""))
    return device, [Edit(_FIRST_STAMP, fingerprint(games), LINEAGES.name, device, games, {}, False)] * bool(
        games
    )


def edits_in(
    declared: Sequence[Document[Any]], name: str, text: str, device: str, first_stamp: int = _FIRST_STAMP
) -> list[Edit]:
    """The same entry gives the same edit wherever it is met. Raises ValueError if the text can't be read."""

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
        pack({"values": [each.value for each in edits]})  # it refuses NaN, which a damaged text can hold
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
                # Only what is safe is noted as taken. The rest is taken again on the next visit.
                note = small_store.put_quietly if self._take(edits, taken) else small_store.hold
                note(UPGRADED + name, pack(taken | {"": fingerprint(text)}))

    def _are_sound(self, edits: list[Edit]) -> bool:
        return sum(len(document.entries(edits)) for document in self._declared()) == len(edits)

    def _taken(self, name: str) -> Data:
        """The fingerprint of the text, under no name; and by document and key, each entry's, and its edit."""
        try:
            return unpack(self._small_store.get(UPGRADED + name) or "", dict)
        except ValueError:
            return {}

    def _take(self, edits: list[Edit], taken: Data) -> bool:
        """A later change replaces the older copy's own edit of that entry, and none that was made here."""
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
        """An older copy sets a whole document aside if one value is new to it. Returns those taken back."""
        taken = set()
        for aside, text in asides.items():
            if is_document(name := key_before_aside(aside)):
                with suppress(ValueError):
                    if self._store.add(edits_in(self._declared(), name, text, EARLIER, first_stamp=0)):
                        taken.add(aside)
        return taken

    def note_lineage(self) -> Job[None]:
        """Once, when the games have moved to the database."""
        device = self._device() if self._small_store.keys(UPGRADED) else EARLIER
        if device != EARLIER and device not in self._documents.read(LINEAGES):
            games, marks = yield from self._database.read(
                [listed(NEWEST, with_texts=False), keys_from(DELETED)]
            )
            self._documents.write(LINEAGES, {device: lineage_of(games | marks)})
