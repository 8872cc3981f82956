"""What runs in a worker: it takes requests from channel.py, works on them in turn, and sends back prints."""

import sys
from collections.abc import Callable
from io import StringIO, TextIOBase
from time import perf_counter

from blockdrop.base.jobs import ENDED, Job, advance_for
from blockdrop.guests.wire import unpacked
from blockdrop.text import catalog

_SLICE_SECONDS = 0.02
_SECONDS_A_REPORT = 0.25  # the page is woken for each; a bot's thought is mostly over before the first
# What a bot prints
MOST_SHOWN = 8000  # characters, from the end
_BURST = 40  # messages that may be sent at once, since a bot may print and then loop for ever
_SENDINGS_A_SECOND = 8


class Server:
    def __init__(self, say: Callable[[str], object], stopwatch: Callable[[], float]) -> None:
        self._say, self._stopwatch = say, stopwatch
        self._jobs: dict[str, Job[str]] = {}
        self._reported_at = 0.0
        self.printer = Printer(lambda text: say(f"print 0 {text}"), stopwatch)

    def hear(self, message: str) -> None:
        """A number alone cancels that request."""
        number, _, request = message.partition(" ")
        if number == "language":
            catalog.use(unpacked(request))
        elif request:
            function, arguments = unpacked(request)
            self._jobs[number], self._reported_at = function(*arguments), self._stopwatch()
        else:
            self._jobs.pop(number, None)

    def work(self) -> bool:
        """One slice. Returns whether there is more."""
        if number := next(iter(self._jobs), None):
            job = self._jobs.pop(number)
            progress, answer = advance_for(job, self._stopwatch, _SLICE_SECONDS)
            if progress == ENDED:
                self.printer.catch_up()
                self._say(f"done {number} {answer}")
            else:
                self._jobs[number] = job  # at the back, so that a long one holds up no other
                self._report(number, progress)
        return bool(self._jobs)

    def _report(self, number: str, progress: float) -> None:
        if self._stopwatch() >= self._reported_at + _SECONDS_A_REPORT:
            self._reported_at = self._stopwatch()
            self.printer.catch_up()
            self._say(f"progress {number} {progress}")


def open_server(say: Callable[[str], object]) -> Server:
    """web/js/worker/main.js calls this."""
    server = Server(say, perf_counter)
    sys.stdin, sys.stdout, sys.stderr = StringIO(), server.printer, server.printer
    return server


class Printer(TextIOBase):
    """Standard output. A loop that prints for ever must not flood the page, or Stop couldn't work."""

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
