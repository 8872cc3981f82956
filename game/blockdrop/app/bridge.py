"""The one function that the page calls. This is the only module that touches the real clock and storage."""

import gc
import json
import os
import time
from collections.abc import Callable
from typing import Any

from blockdrop.app.events import PageEvents
from blockdrop.app.page.host import Host
from blockdrop.app.page.language import read_language
from blockdrop.app.page.outbox import to_json
from blockdrop.app.shell import Shell
from blockdrop.saves.store import Refusal
from blockdrop.text import catalog

_page: PageEvents


class _BrowserStore:
    """localStorage, through `store` in web/js/platform/device.js."""

    def __init__(self, operate: Callable[..., Any]) -> None:
        self._operate = operate
        self._keys_json, self._keys = "[]", list[str]()

    def get(self, key: str) -> str | None:
        text: str | None = self._operate("get", key)
        return text

    def set(self, key: str, text: str) -> Refusal | None:
        refusal: Refusal | None = self._operate("set", key, text)
        return refusal

    def remove(self, key: str) -> None:
        self._operate("remove", key)

    def keys(self) -> list[str]:
        if (keys_json := self._operate("keys") or "[]") != self._keys_json:
            self._keys_json, self._keys = keys_json, json.loads(keys_json)
        return self._keys


def _draw_seed() -> int:
    return int.from_bytes(os.urandom(4))


def _draw_id() -> str:
    return os.urandom(5).hex()


def handle(kind: str, *arguments: Any) -> str | None:
    """Take an event, and return the messages for the page as JSON, if there are any."""
    global _page
    if kind == "state":
        return to_json(_page.app.state())
    if kind == "start":
        store, facts, fragment, *language = arguments
        catalog.use(read_language(*language))
        host = Host(
            _BrowserStore(store), time.time, time.perf_counter, _draw_seed, _draw_id, **json.loads(facts)
        )
        _page = PageEvents(Shell(host))
        gc.freeze()  # these objects last for the whole visit, so collections in play can skip them
        kind, arguments = "link", (fragment,)
    messages = _page.handle(kind, *arguments)
    return to_json(messages) if messages else None
