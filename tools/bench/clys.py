"""Strength 6 against clys, under `league`. It runs on Linux only.

CLYS is the path of a build of the TBP program of citrus610/clys, in a folder that has its config.json.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from blockdrop.bot.position import Move
from blockdrop.guests.outside.tbp import TbpBot, TbpState
from tools.bench._rounds import TIMEOUT_SECONDS, Round, play_round, play_rounds
from tools.bench._targets import require

TARGET = 0.9
SECONDS_A_MOVE = 0.1
SECONDS_BETWEEN_LOOKS = 0.005


def _status(folder: Path) -> list[str]:
    """The fields of a process's or a thread's `stat`, from its state on."""
    return (folder / "stat").read_text("utf-8").rpartition(")")[2].split()


class Clys(TbpBot):
    """It searches until it is asked. Its time is that of the CPU, or a busy machine would weaken it."""

    def _tell(self, state: TbpState) -> None:
        self._folder = Path("/proc", str(self._process._process.pid))
        self._began = self._cpu_seconds()
        super()._tell(state)

    def _suggestions(self) -> list[Move]:
        while self._cpu_seconds() - self._began < SECONDS_A_MOVE and self._is_searching():
            time.sleep(SECONDS_BETWEEN_LOOKS)
        return super()._suggestions()

    def _cpu_seconds(self) -> float:
        if sys.platform != "linux":
            raise OSError("this benchmark reads /proc, so it needs Linux")
        return sum(map(int, _status(self._folder)[11:13])) / os.sysconf("SC_CLK_TCK")

    def _is_searching(self) -> bool:
        """It stops early when all its lines begin with one move."""
        with suppress(FileNotFoundError, ProcessLookupError):  # the thread that searched has just ended
            return any(_status(thread)[0] == "R" for thread in (self._folder / "task").iterdir())
        return False


def against(program: Path, seed: int) -> Iterator[Round]:
    command = ["env", "--chdir", str(program.parent), str(program)]
    with closing(Clys(command, TIMEOUT_SECONDS, think=SECONDS_A_MOVE)) as rival:
        yield play_round("league", rival, seed)


def main() -> None:
    if not (program := os.environ.get("CLYS")):
        print("Set CLYS to play against it.")
        return
    won, played = play_rounds(__doc__, partial(against, Path(program).resolve()), 30)
    require(won >= TARGET * played)


if __name__ == "__main__":
    main()
