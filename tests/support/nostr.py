"""A bare client of a Nostr relay, which speaks as the page does but encrypts nothing."""

import json
import time
from collections import deque
from typing import Any, Self

from aionostr.event import Event
from aionostr.key import PrivateKey
from websockets.sync.client import connect

from blockdrop.commands.relay import EVENT_KIND
from blockdrop.online.packets import UNSIGNED

TIMEOUT_S = 30
_CHECKPOINT_KIND = 24117


def sign_checkpoints(packet: str, secret: str) -> str:
    """As the page's transport does, but with another library."""
    head, *lines = packet.split("\n")
    for number, line in enumerate(lines):
        signer, signature, claim = line.split(" ", 2)
        if signature == UNSIGNED:
            event = Event(signer, claim, 1, _CHECKPOINT_KIND, [])
            event.sign(secret)
            lines[number] = f"{signer} {event.sig} {claim}"
    return "\n".join([head, *lines])


class Device:
    def __init__(self, url: str, topic: str = "room") -> None:
        self._key, self._topic = PrivateKey(), topic
        self._connecting = connect(url, proxy=None)
        self._heard: deque[str] = deque()

    def __enter__(self) -> Self:
        self.socket = self._connecting.__enter__()
        self.socket.send(json.dumps(["REQ", "s", {"kinds": [EVENT_KIND], "#t": [self._topic], "limit": 0}]))
        self._next("EOSE")
        return self

    def __exit__(self, *_: object) -> None:
        self.socket.close()

    def event(self, text: str, kind: int = EVENT_KIND, clock_error_s: int = 0) -> dict[str, Any]:
        now = int(time.time()) + clock_error_s
        event = Event(self._key.public_key.hex(), text, now, kind, [["t", self._topic]])
        event.sign(self._key.hex())
        return dict(event.to_json_object())

    def post(self, event: object) -> None:
        self.socket.send(json.dumps(["EVENT", event]))

    def was_taken(self) -> bool:
        return bool(self._next("OK")[2])

    def publish(self, text: str, clock_error_s: int = 0) -> bool:
        self.post(self.event(text, clock_error_s=clock_error_s))
        return self.was_taken()

    def hear(self) -> str:
        """The next event in its room. Its own come back too."""
        if not self._heard:
            self._next("EVENT")
        return self._heard.popleft()

    def _next(self, label: str) -> list[Any]:
        while True:
            message: list[Any] = json.loads(self.socket.recv(TIMEOUT_S))
            if message[0] == "EVENT":
                self._heard.append(message[2]["content"])
            if message[0] == label:
                return message
