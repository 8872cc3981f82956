"""Runs a `.py` bot or mode in a child process, where it can neither hang a game nor read its hidden state.

`FileBot` and `FileMode` are the parent's side, and run this module as the child. There `serve` answers once
when the file has loaded, and then once for each question.
"""

import os
import random
import sys
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, TextIO

from blockdrop.base.jobs import Job, finish
from blockdrop.bot.mind import Forfeit, Turn
from blockdrop.bot.position import Move
from blockdrop.guests.outside.process import START_SECONDS, BotProcess
from blockdrop.guests.script import load, load_mode
from blockdrop.guests.wire import (
    answer,
    packed,
    read_answer,
    read_mode_changes,
    read_moves,
    refusal,
    unpacked,
)
from blockdrop.play.scripted import Call, Changes, ScriptedWell


class _File:
    """The process starts at the first question, so that a failure to load is a forfeit by that seat."""

    kind: str

    def __init__(self, file: Path, seed: int, timeout: float) -> None:
        """`seed` is for `random`. A bot's is its seat."""
        self._file, self._seed, self._timeout = file, seed, timeout
        self._process: BotProcess | None = None

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _ask(self, *question: object) -> str:
        process = self._process or self._start()
        process.send(packed(question))
        process.allow(self._timeout)
        return process.receive()

    def _start(self) -> BotProcess:
        # The child must import this same release. A fixed hash seed keeps its sets in the same order each
        # run.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"}
        command = [sys.executable, "-P", "-m", __name__, self.kind, str(self._file), str(self._seed)]
        process = self._process = BotProcess(command, environment)
        process.allow(START_SECONDS + self._timeout)
        read_answer(process.receive())
        return process


class FileBot(_File):
    kind = "bot"

    def __call__(self, turn: Turn) -> Job[list[Move]]:
        yield 0.0
        return read_moves(self._ask(turn))


class FileMode(_File):
    kind = "mode"

    def __call__(self, well: ScriptedWell, call: Call) -> Job[Changes]:
        yield 0.0
        return read_mode_changes(self._ask(well, call))


def serve(kind: str, file: Path, seed: int) -> None:
    questions, answers = _take_standard_streams()
    turns: SimpleQueue[str] = SimpleQueue()
    Thread(target=_listen, args=[questions, turns], daemon=True).start()
    sys.argv = [str(file)]
    sys.path.insert(0, str(file.resolve().parent))
    random.seed(seed)  # as the Workshop does, so that a seed gives the same game
    try:
        source = file.read_bytes()
        script: Callable[..., Job[Any]]
        script = load(source, str(file)) if kind == FileBot.kind else load_mode(source, str(file), seed)
        print(answer(None), file=answers, flush=True)
        while True:
            print(answer(finish(script(*unpacked(turns.get())))), file=answers, flush=True)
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
    serve(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
