"""Where a room waits for its player: in the tab for a reload, and in the browser if the tab is closed.

What is kept is true only until the next key, so a tab that shows keeps nothing, and each copy is used once.
"""

import json
from contextlib import suppress
from typing import Any

from blockdrop.app.screen import App
from blockdrop.online import VERSION
from blockdrop.online.packets import rules_mark
from blockdrop.saves.documents import DEVICE
from blockdrop.saves.small_store import pack, unpack

Kept = dict[str, Any]

_CLOSED = f"{DEVICE}room-"  # and the start of the member's id. No backup carries such a key
_LATEST = f"{DEVICE}latest-in-a-room"  # the member that any tab last went on as, and when
_LONGEST_WAIT_SECONDS = 300


class Keeping:
    def __init__(self, app: App) -> None:
        self._app, self._store = app, app.saves.small_store
        self._in_the_tab: Kept | None = json.loads(app.host.kept_room or "null")
        self._key = ""  # of the copy that this page has left in the browser
        self._kept: Kept | None = None  # the latest, while the tab is hidden

    def keep(self, kept: Kept, member: str, *, is_closing: bool) -> None:
        kept = kept | {"release": [VERSION, rules_mark()], "member": member, "at": self._note(member)}
        self._kept = kept
        if is_closing and self._store.offer(key := _CLOSED + member[:8], pack(kept)):
            self._key = kept["key"] = key
        self._app.out.send.room_keep(json.dumps(kept))

    def _note(self, member: str) -> float:
        at = self._app.host.unix_seconds()
        self._store.offer(_LATEST, pack({"member": member, "at": at}))
        return at

    @property
    def has_moved(self) -> bool:
        """Whether a duplicate of this tab has gone on from it. Two tabs would sign two stories."""
        return self._kept is not None and self._is_outdated(self._kept)

    def _is_outdated(self, kept: Kept) -> bool:
        with suppress(ValueError):
            return unpack(
                self._store.get(_LATEST) or "",
                lambda latest: bool(latest["member"] == kept["member"] and latest["at"] > kept["at"]),
            )
        return False

    def forget(self) -> None:
        """This also outdates the copy that a duplicate of this tab may be about to go on from."""
        if self._kept and not self.has_moved:
            self._note(self._kept["member"])
        self._kept = None
        self._app.out.send.room_keep("")
        if self._key:
            self._store.remove(self._key)
            self._key = ""

    def take_after_a_reload(self, code: str) -> Kept | None:
        kept = self._in_the_tab
        if kept is None or not _is_of(kept, code):
            return None
        self._in_the_tab = None
        if "key" in kept:
            if self._store.get(kept["key"]) is None:  # another tab has gone on from it
                return None
            self._store.remove(kept["key"])
        if self._is_outdated(kept):  # this tab is a duplicate, and the original has played on since
            return None
        self._note(kept["member"])
        return kept

    def take_from_a_closed_tab(self, code: str) -> Kept | None:
        """It also clears away what has waited too long."""
        found, now = None, self._app.host.unix_seconds()
        for key, text in self._store.items(self._store.keys(_CLOSED)).items():
            with suppress(ValueError):
                kept, age = unpack(text, lambda kept: (kept, now - kept["at"]))
                if age < _LONGEST_WAIT_SECONDS and (found or not _is_of(kept, code)):
                    continue
                found = kept if age < _LONGEST_WAIT_SECONDS else found
            self._store.remove(key)
        return found


def _is_of(kept: Kept, code: str) -> bool:
    """What another release has kept is of no use, as the two can't share a room."""
    return kept.get("release") == [VERSION, rules_mark()] and kept["opening"]["code"] == code
