"""A bot as the command line names it: a strength, a `.py` file, or `tbp:COMMAND`."""

import os
import shlex
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from blockdrop.base.checks import quoted, shortened
from blockdrop.bot.bout import Side
from blockdrop.bot.guest import Guest
from blockdrop.guests.outside.file_bot import FileBot
from blockdrop.guests.outside.tbp import TbpBot
from blockdrop.play.seats import STRENGTHS, Seat, bot, guest

BOT_KINDS = f"a strength from 1 to {max(STRENGTHS)}, a .py file with choose(game), or tbp:COMMAND"

_TBP = "tbp:"
_LONGEST_WAIT = 3600
_LONGEST_NAME = 120
_SNIFFED_BYTES = 4096


class Patience(NamedTuple):
    """The values of `--timeout` and `--think`, in seconds."""

    timeout: float
    think: float


class Entrant(NamedTuple):
    """A bot to play with. It can be pickled, and starts no process until it is `seated`."""

    name: str
    runs: int | Path | list[str]

    @property
    def seat(self) -> Seat:
        return bot(self.runs) if isinstance(self.runs, int) else guest(self.name)

    @contextmanager
    def seated(self, seat: int, patience: Patience) -> Iterator[Side]:
        if isinstance(self.runs, int):
            yield self.runs
            return
        mind = (
            FileBot(self.runs, seat, patience.timeout)
            if isinstance(self.runs, Path)
            else TbpBot(self.runs, *patience)
        )
        with closing(mind):
            yield Guest(self.name, mind)


def player_named(text: str) -> Entrant:
    """Raises a ValueError or an OSError for a bot that can't run, rather than let it forfeit every game."""
    if text in map(str, STRENGTHS):
        return Entrant(f"strength {text}", int(text))
    if text.startswith(_TBP):
        return _program(text.removeprefix(_TBP))
    # Unlike Path's methods, these two raise nothing for an unknown user or a name that is too long.
    file = Path(os.path.expanduser(text))
    if file.suffix.lower() != ".py" and not os.path.isfile(file):
        raise ValueError(f"{quoted(text)} is not a bot: give {BOT_KINDS}")
    check_is_source(file)
    return Entrant(file.name, file)


def check_is_source(file: Path) -> None:
    with file.open("rb") as opened:
        if b"\0" not in opened.read(_SNIFFED_BYTES):
            return
    if file.suffix.lower() == ".py":
        raise ValueError(f"{shortened(file.name)} is UTF-16, or is not text: save it as UTF-8")
    raise ValueError(f"{shortened(file.name)} is not Python in UTF-8. Before a program, put {_TBP}")


def _program(command: str) -> Entrant:
    try:
        words = shlex.split(command.replace("\\", "/") if sys.platform == "win32" else command)
    except ValueError as error:
        raise ValueError(f"{quoted(_TBP + command)} can't be read as a command: {error}") from None
    if not words:
        raise ValueError(f"{_TBP} needs a command after it, as in {_TBP}./cold-clear")
    program = shutil.which(os.path.expanduser(words[0]))
    if not program:
        raise ValueError(f"there is no program {quoted(words[0])} that can be run")
    return Entrant(" ".join(Path(word).name for word in words)[:_LONGEST_NAME], [program, *words[1:]])


def add_patience_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--timeout",
        type=_seconds,
        default=10,
        metavar="SECONDS",
        help="a bot that takes longer over one move forfeits; default: %(default)s",
    )
    add(
        "--think",
        type=_seconds,
        default=0.05,  # with 0, a bot that searches in the background has no time to search
        metavar="SECONDS",
        help="how long a tbp: bot has a position before it is asked for its move; default: %(default)s",
    )


def patience_from(args: Namespace) -> Patience:
    if not args.timeout:
        raise ValueError("timeout must be more than 0")
    return Patience(args.timeout, args.think)


def _seconds(text: str) -> float:
    try:
        if 0 <= (seconds := float(text)) <= _LONGEST_WAIT:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be a number of seconds from 0 to {_LONGEST_WAIT}, not {quoted(text)}")
