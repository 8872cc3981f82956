"""A worker's standard output. A loop that prints for ever must not bury the page, or Stop couldn't work."""

from collections.abc import Callable
from io import TextIOBase

MOST_SHOWN = 8000  # characters, from the end

_BURST = 40  # sendings that may come at once: a bot may print, and then never give another chance to send
_SENDINGS_A_SECOND = 8


class Printer(TextIOBase):
    def __init__(self, send: Callable[[str], object], stopwatch: Callable[[], float]) -> None:
        self._send, self._stopwatch = send, stopwatch
        self._unsent = ""
        self._allowance, self._counted_at = float(_BURST), stopwatch()

    def write(self, text: str) -> int:
        self._unsent = (self._unsent + text[-MOST_SHOWN:])[-MOST_SHOWN:]
        if "\n" in text:
            self.flush()
        return len(text)

    def flush(self) -> None:
        now = self._stopwatch()
        self._allowance = min(_BURST, self._allowance + (now - self._counted_at) * _SENDINGS_A_SECOND)
        self._counted_at = now
        if self._unsent and self._allowance >= 1:
            self._allowance -= 1
            self.catch_up()

    def catch_up(self) -> None:
        if self._unsent:
            text, self._unsent = self._unsent, ""
            self._send(text.encode(errors="replace").decode())
