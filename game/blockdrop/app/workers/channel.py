"""The page's end of the line to one worker. server.py is the other end.

A request is a pickled function with its arguments. What comes back is a kind, a number and a text, parted by
spaces. It is never trusted here, since a player's code may have written it.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Literal

from blockdrop.app.page.outbox import Outbox
from blockdrop.base.jobs import Job, Waiting
from blockdrop.guests.wire import packed
from blockdrop.text import catalog


class WorkerLost(Exception):
    """It couldn't start, died or was stopped."""


class Channel:
    def __init__(self, out: Outbox, name: str, *, patience_ms: int = 0, most_megabytes: int = 0) -> None:
        self._out, self.name, self._limits = out, name, (patience_ms, most_megabytes)
        self.state: Literal["off", "starting", "ready", "failed"] = "off"
        self.on_print: Callable[[str], object] = lambda text: None
        self.reports = 0  # of progress or an answer, so far
        self._numbers = count(1)
        self._asked: dict[str, float | str] = {}  # by number: the progress, and then the answer

    def start(self) -> None:
        """One that has failed isn't tried again until it has been stopped."""
        if self.state == "off":
            self.state = "starting"
            self._out.send.start_worker(self.name, *self._limits)

    def stop(self) -> None:
        if self.state in ("starting", "ready"):
            self._out.send.stop_worker(self.name)
        self.state, self._asked = "off", {}

    def turn(self, state: Literal["ready", "failed"]) -> None:
        self.state = state
        if state == "failed":
            self._asked = {}
        elif catalog.in_use is not catalog.ENGLISH:
            self.tell_language()

    def tell_language(self) -> None:
        """A worker needs the language, since it writes the texts of faults and figures itself."""
        if self.state == "ready":
            self._out.send.to_worker(self.name, f"language {packed(catalog.in_use)}")

    def hear(self, said: str) -> None:
        kind, number, text = [*said.split(" ", 2), "", ""][:3]
        self.reports += kind != "print"
        if kind == "print":
            self.on_print(text)
        elif kind == "done" and number in self._asked:
            self._asked[number] = text
        elif kind == "progress" and number in self._asked:
            with suppress(ValueError):
                self._asked[number] = min(1.0, max(0.0, float(text)))

    def ask(self, function: Callable[..., Job[str]], *arguments: object) -> Job[str]:
        """Closing the job cancels the request."""
        if self.state != "ready":
            raise WorkerLost
        number = str(next(self._numbers))
        self._asked[number] = 0.0
        self._out.send.to_worker(self.name, f"{number} {packed((function, arguments))}")
        try:
            while isinstance(heard := self._asked.get(number), float):
                yield Waiting(heard)
        finally:
            if isinstance(self._asked.pop(number, None), float):
                self._out.send.to_worker(self.name, number)
        if heard is None:
            raise WorkerLost
        return heard
