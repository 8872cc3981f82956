"""Strength 6 against MisaMino, under `modern`.

MISAMINO is the path of a native build of jush0147/MisaMinoTBP. Any other program that speaks TBP will do.
"""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from blockdrop.guests.outside.tbp import TbpBot
from tools.bench._rounds import TIMEOUT_SECONDS, Round, play_round, play_rounds
from tools.bench._targets import require

TARGET = 0.78  # of all the rounds, so a draw counts against ours: the low end of the interval of 53 in 60


def against(program: str, seed: int) -> Iterator[Round]:
    with closing(TbpBot([program], TIMEOUT_SECONDS)) as rival:
        yield play_round("modern", rival, seed)


def main() -> None:
    if not (program := os.environ.get("MISAMINO")):
        print("Set MISAMINO to play against it.")
        return
    won, played = play_rounds(__doc__, partial(against, program), 60)
    require(won >= TARGET * played)


if __name__ == "__main__":
    main()
