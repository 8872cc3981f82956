"""A bot's child process, which exchanges lines of text. Every wait has a timeout, whatever the bot does."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from time import monotonic
from typing import IO

from blockdrop.bot.mind import Forfeit
from blockdrop.text import joined

START_SECONDS = 5.0  # on top of a move's time, for a bot to load

_LONGEST_LINE = 1_000_000
_MOST_UNREAD = 16  # lines; a bot that prints without end must not fill our memory
_SECONDS_TO_EXIT = 0.5


def forfeit(reason: str) -> Forfeit:
    """A forfeit with an untranslated reason, since the command speaks only English."""
    return Forfeit(joined("", [reason]))


class BotProcess:
    """Threads do the reading and writing, as Windows can't wait on a pipe for a limited time."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        try:
            # In a session of its own, whatever it starts can be ended with it.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise forfeit(f"It could not be started: {error.strerror}.") from None
        self._to_send: SimpleQueue[str | None] = SimpleQueue()
        self._received: SimpleQueue[bytes] = SimpleQueue()
        self._room, self._is_closed = Semaphore(_MOST_UNREAD), False
        self._seconds = self._deadline = 0.0
        Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def send(self, line: str) -> None:
        self._to_send.put(line)

    def allow(self, seconds: float) -> None:
        """Sets a deadline, `seconds` from now, for every `receive` until the next call of this."""
        self._seconds, self._deadline = seconds, monotonic() + seconds

    def receive(self) -> str:
        """Raises a Forfeit if the time runs out, or the process ends."""
        while (left := self._deadline - monotonic()) > 0:
            with suppress(Empty):
                line = self._received.get(timeout=min(left, _SECONDS_TO_EXIT))
                self._room.release()
                if not line:
                    raise self._exited()
                return line.decode(errors="replace").strip()
        raise forfeit(f"It hung: no answer came within the timeout of {self._seconds:g} s.")

    def close(self) -> None:
        """Closes the bot's input, gives it a moment to exit, then kills it and any processes it started."""
        try:
            self._to_send.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_SECONDS_TO_EXIT)
        finally:
            self._kill()
            self._process.wait()
            self._is_closed = True
            self._room.release()

    def _kill(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # macOS raises the second for a dead process
                os.killpg(self._process.pid, signal.SIGKILL)
        elif self._process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True)

    def _exited(self) -> Forfeit:
        try:
            status = self._process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return forfeit("It closed its output before the game was over.")
        how = f"on signal {-status}" if status < 0 else f"with status {status}"
        return forfeit(f"It exited before the game was over, {how}.")

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # if the bot has exited, `receive` reports it
            while (line := self._to_send.get()) is not None:
                pipe.write(line.encode() + b"\n")
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while self._room.acquire() and not self._is_closed and (line := pipe.readline(_LONGEST_LINE)):
                self._received.put(line)
        self._received.put(b"")
