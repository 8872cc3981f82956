"""Runs a `.py` bot in a child process, where it can neither stop a match nor read its hidden state.

`FileBot` is the parent's side, and runs this module as the child. There `serve` answers once when the file
has loaded, and then once a turn.
"""

import os
import random
import sys
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import TextIO

from blockdrop.base.jobs import Job, finish
from blockdrop.bot.mind import Forfeit, Turn
from blockdrop.bot.position import Move
from blockdrop.guests.outside.process import START_SECONDS, BotProcess
from blockdrop.guests.script import load
from blockdrop.guests.wire import answer, packed, read_answer, read_moves, refusal, unpacked


class FileBot:
    """The process starts at the first turn, so that a failure to load is a forfeit by that seat."""

    def __init__(self, file: Path, seat: int, timeout: float) -> None:
        self._file, self._seat, self._timeout = file, seat, timeout
        self._process: BotProcess | None = None

    def __call__(self, turn: Turn) -> Job[list[Move]]:
        yield 0.0
        process = self._process or self._start()
        process.send(packed(turn))
        process.allow(self._timeout)
        return read_moves(process.receive())

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _start(self) -> BotProcess:
        # The child must import this same release. A fixed hash seed keeps its sets in the same order each
        # run.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"}
        command = [sys.executable, "-P", "-m", __name__, str(self._file), str(self._seat)]
        process = self._process = BotProcess(command, environment)
        process.allow(START_SECONDS + self._timeout)
        read_answer(process.receive())
        return process


def serve(file: Path, seat: int) -> None:
    questions, answers = _take_standard_streams()
    turns: SimpleQueue[str] = SimpleQueue()
    Thread(target=_listen, args=[questions, turns], daemon=True).start()
    sys.argv = [str(file)]
    sys.path.insert(0, str(file.resolve().parent))
    random.seed(seat)  # as the Workshop does, so that a seed gives the same game
    try:
        script = load(file.read_bytes(), str(file))
        print(answer(None), file=answers, flush=True)
        while True:
            print(answer(finish(script(unpacked(turns.get())))), file=answers, flush=True)
    except Forfeit as forfeit:
        print(refusal(forfeit), file=answers, flush=True)


def _take_standard_streams() -> tuple[TextIO, TextIO]:
    """Takes over stdin and stdout for turns. The bot then reads nothing, and prints to stderr."""
    ours = os.fdopen(os.dup(0), encoding="ascii"), os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return ours


def _listen(questions: TextIO, turns: SimpleQueue[str]) -> None:
    """Queues the turns. When the parent goes, it ends the process, even if the bot is in an endless loop."""
    for line in questions:
        turns.put(line)
    try:
        sys.stderr.flush()
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve(Path(sys.argv[1]), int(sys.argv[2]))
