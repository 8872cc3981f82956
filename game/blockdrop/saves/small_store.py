"""The game's entries in the small store, which is localStorage, wrapped so that nothing is lost.

What the store refuses stays in memory for the visit. What can't be read is set aside, never erased or
overwritten. Keys here are without the prefix that they have in the store.
"""

import json
from binascii import crc32
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from blockdrop.replay.envelope import newer
from blockdrop.replay.untrusted import read_json
from blockdrop.saves.notices import Notices
from blockdrop.saves.store import Refusal, Store
from blockdrop.text import Text

T = TypeVar("T")
Data = dict[str, Any]

# What a reader raises, beside ValueError, when data is not of the shape that it expects.
SHAPE_ERRORS = (LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)

PREFIX = "blockdrop:"  # on file:// the store is shared with other local pages
ASIDE = "aside:"
PROBE, CHANGED = "probe:", "changed:"  # keys that are removed as soon as they are written

_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False)  # `dumps` would make one for each save


def pack(data: Data, version: int = 1) -> str:
    return _ENCODER.encode({"version": version, "data": data})


def unpack(text: str, parse: Callable[[Data], T], newest: int = 1) -> T:
    """Parses a stored text. Any fault in it, or any of `SHAPE_ERRORS` from `parse`, is a ValueError."""
    try:
        wrapper = read_json(text)
        version = wrapper["version"]
        if type(version) is int and version > newest:
            raise newer()
        if type(version) is not int or version < 1 or not isinstance(wrapper["data"], dict):
            raise ValueError("not a versioned entry")
        return parse(wrapper["data"])
    except SHAPE_ERRORS as error:
        raise ValueError("a damaged entry") from error


def aside_key(key: str, text: str) -> str:
    return f"{ASIDE}{crc32(text.encode('utf-8', 'replace')):08x}:{key}"


def key_before_aside(aside: str) -> str:
    return aside.split(":", 2)[-1]


def is_document(key: str) -> bool:
    """Whether the key is that of a whole document, as version 1 stored them."""
    return ":" not in key


class SmallStore:
    def __init__(self, store: Store, notices: Notices) -> None:
        self._store, self._notices = store, notices
        self._unkept: dict[str, str] = {}
        self._in_the_way: dict[str, Refusal] = {}  # unreadable entries that could not be set aside

    def keys(self, starting: str = "") -> list[str]:
        start = PREFIX + starting
        keys = dict.fromkeys(key[len(PREFIX) :] for key in self._store.keys() if key.startswith(start))  # noqa: SIM118
        for key in self._in_the_way:
            keys.pop(key, None)
        return list(keys | dict.fromkeys(key for key in self._unkept if key.startswith(starting)))

    def listing(self) -> object:
        """A value that changes whenever the keys do. It is quicker to get than `keys`."""
        return self._store.keys(), [*self._unkept], [*self._in_the_way]

    def get(self, key: str) -> str | None:
        if key in self._unkept or key in self._in_the_way:
            return self._unkept.get(key)
        return self._store.get(PREFIX + key)

    def items(self, keys: Iterable[str]) -> dict[str, str]:
        """The text of each of these keys that exists."""
        return {key: text for key in keys if (text := self.get(key)) is not None}

    def read(self, key: str, parse: Callable[[Data], T], unreadable: Text) -> T | None:
        """The parsed entry; None if there is none, or if it had to be set aside."""
        text = self.get(key)
        try:
            return None if text is None else unpack(text, parse)
        except ValueError as error:
            self.set_aside(key, unreadable, error)
            return None

    def put(self, key: str, text: str) -> bool:
        """Returns whether the store took it. If not, the player is told."""
        if refusal := self.put_quietly(key, text):
            self._notices.small_store_refused(refusal)
        return not refusal

    def put_quietly(self, key: str, text: str) -> Refusal | None:
        refusal = self._in_the_way.get(key) or self._store.set(PREFIX + key, text)
        if refusal:
            self.hold(key, text)
        else:
            self._unkept.pop(key, None)
        return refusal

    def offer(self, key: str, text: str) -> bool:
        """Stores something optional, which is dropped if it is refused. Returns whether it was stored."""
        return not self._store.set(PREFIX + key, text)

    def hold(self, key: str, text: str) -> None:
        """Keeps a text in memory for this visit, without writing to the store."""
        self._unkept[key] = text

    def is_only_held(self, key: str) -> bool:
        return key in self._unkept

    def try_room(self, characters: int) -> Refusal | None:
        """Tests whether this many more characters would fit. Returns the refusal, or None if they would."""
        return self._set_and_remove(PROBE, "0" * characters)

    def wake_other_tabs(self) -> None:
        """The browser tells other tabs of changes to this store, but not of changes to the database."""
        self._set_and_remove(CHANGED, "0")

    def _set_and_remove(self, key: str, text: str) -> Refusal | None:
        refusal = self._store.set(PREFIX + key, text)
        self._store.remove(PREFIX + key)
        return refusal

    def remove(self, key: str) -> None:
        self._unkept.pop(key, None)
        if key not in self._in_the_way:
            self._store.remove(PREFIX + key)

    def clear_the_way(self) -> None:
        """Lets `keys` and `remove` reach the unreadable entries that could not be set aside."""
        self._in_the_way.clear()

    def set_aside(self, key: str, unreadable: Text, error: ValueError) -> None:
        text = self.get(key)
        if text is None:
            return
        if refusal := self.put_quietly(aside_key(key, text), text):
            self._in_the_way[key] = refusal
        self.remove(key)
        self._notices.set_aside(unreadable, error)
