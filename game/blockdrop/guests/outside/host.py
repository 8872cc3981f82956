"""The process in which a `.py` bot runs. It answers once when the file has loaded, and then once a turn."""

import os
import random
import sys
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import TextIO

from blockdrop.base.jobs import finish
from blockdrop.bot.mind import Forfeit
from blockdrop.guests.script import load
from blockdrop.guests.wire import answer, refusal, unpacked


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
    """The bot, and any program that it starts, then reads nothing and prints to standard error."""
    ours = os.fdopen(os.dup(0), encoding="ascii"), os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return ours


def _listen(questions: TextIO, turns: SimpleQueue[str]) -> None:
    """When the match has gone, so does this process, even from inside an endless loop."""
    for line in questions:
        turns.put(line)
    try:
        sys.stderr.flush()
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve(Path(sys.argv[1]), int(sys.argv[2]))
