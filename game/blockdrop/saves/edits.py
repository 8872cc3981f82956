"""One change to one entry of a document, and the one merge.

An edit never changes, and names the edits that it replaces. So merging two copies of anything is putting
their edits together and leaving out those that are replaced, which gives the same in any order and any number
of times. Two edits that were made without knowing of each other both stand.
"""

import json
from binascii import crc32
from collections.abc import Iterable
from typing import Any, NamedTuple

from blockdrop.base.checks import check_switch, check_whole
from blockdrop.saves.small_store import Data, pack, unpack

EDIT = "edit:"
UNDATED = 10**9  # stamps below this are no times: they only keep a released document's entries in order

_LATEST = 10**15 - 1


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
        """Its key in either store. In the order of their names, a document's edits are oldest first."""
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
        edit.packed()  # which refuses NaN
        if edit.name != name or edit.seen.get(author, -1) >= edit.stamp:
            raise ValueError("an edit under another's name, or one that replaces itself")
        return edit

    return unpack(text, parse)


def merge(edits: Iterable[Edit]) -> dict[str, list[Edit]]:
    """Of one document's edits, those that stand, by key. Both the keys and each list are oldest first."""
    by_key: dict[str, list[Edit]] = {}
    for _, edit in sorted({(each.stamp, each.author, each.key): each for each in edits}.items()):
        by_key[edit.key] = [*by_key.pop(edit.key, ()), edit]
    for key, rivals in by_key.items():
        if len(rivals) > 1:
            replaced = _latest_of(pair for each in rivals for pair in each.seen.items())
            by_key[key] = [each for each in rivals if each.stamp > replaced.get(each.author, -1)]
    return by_key


def seen_after(edits: Iterable[Edit]) -> dict[str, int]:
    """What an edit must have seen to replace these, and all that they replaced."""
    return _latest_of(
        pair for each in edits for pair in (*each.seen.items(), (each.author, max(each.stamp, UNDATED)))
    )


def _latest_of(stamps: Iterable[tuple[str, int]]) -> dict[str, int]:
    return dict(sorted(stamps))


def fingerprint(value: object) -> str:
    """A key for an entry that never changes, so that the same one is not there twice."""
    text = json.dumps(value, sort_keys=True).encode()
    return f"{crc32(text):08x}{crc32(text[::-1]):08x}"
