"""A `.py` file as a mind. It runs in `host.py`, so it can neither stop a match nor look into one."""

import os
import sys
from pathlib import Path

from blockdrop.base.jobs import Job
from blockdrop.bot.mind import Turn
from blockdrop.bot.position import Move
from blockdrop.guests.outside import host
from blockdrop.guests.outside.child import START_SECONDS, Child
from blockdrop.guests.wire import packed, read_answer, read_moves


class FileBot:
    """It starts at its first turn, so that a failure to load is that seat's forfeit."""

    def __init__(self, file: Path, seat: int, timeout: float) -> None:
        self._file, self._seat, self._timeout = file, seat, timeout
        self._child: Child | None = None

    def __call__(self, turn: Turn) -> Job[list[Move]]:
        yield 0.0
        child = self._child or self._start()
        child.send(packed(turn))
        child.allow(self._timeout)
        return read_moves(child.receive())

    def close(self) -> None:
        if self._child:
            self._child.close()

    def _start(self) -> Child:
        # It must import this very release. A fixed hash seed keeps the order of its sets from run to run.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"}
        command = [sys.executable, "-P", "-m", host.__name__, str(self._file), str(self._seat)]
        child = self._child = Child(command, environment)
        child.allow(START_SECONDS + self._timeout)
        read_answer(child.receive())
        return child
