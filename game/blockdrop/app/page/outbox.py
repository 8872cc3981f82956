"""Messages on their way to the page. Only those that messages.py declares can be sent."""

import json
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, cast

from blockdrop.app.page.messages import Messages
from blockdrop.text import Text

Message = tuple[Any, ...]  # its name, and then its arguments

_NAMES = [name for name in vars(Messages) if not name.startswith("_")]
_UNSENT = object()


class Outbox:
    """`send.toast(text)` sends a message. `show.music(level)` sends it unless it was the last one shown."""

    def __init__(self) -> None:
        self._messages: list[Message] = []
        self._latest: dict[str, object] = {}
        # Each message has a function of its own, so that sending one costs a single call.
        self.send = cast(Messages, SimpleNamespace(**{name: self._sender(name) for name in _NAMES}))
        self.show = cast(
            Messages, SimpleNamespace(**{name: self._sender_of_changes(name) for name in _NAMES})
        )
        self.last_toast: Text | None = None

    def changed(self, topic: str, value: object) -> bool:
        """Whether this differs from the last value of the topic, which it then becomes."""
        if self._latest.get(topic, _UNSENT) == value:
            return False
        self._latest[topic] = value
        return True

    def take(self) -> list[Message]:
        messages, self._messages = self._messages, []
        return messages

    def _sender(self, name: str) -> Callable[..., None]:
        def send(*arguments: object) -> None:
            self._messages.append((name, *arguments))

        def send_toast(text: Text) -> None:
            self.last_toast = text
            send(text)

        return send_toast if name == "toast" else send

    def _sender_of_changes(self, name: str) -> Callable[..., None]:
        shown: object = _UNSENT

        def show(*arguments: object) -> None:
            nonlocal shown
            if arguments != shown:
                shown = arguments
                self._messages.append((name, *arguments))

        return show


def _translated(value: object) -> str:
    if not isinstance(value, Text):
        raise TypeError(f"a {type(value).__name__} can't be sent to the page")
    return str(value)


to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_translated).encode
