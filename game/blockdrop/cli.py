"""The `blockdrop` command: runs a subcommand, with errors as one line. The page never imports it."""

import argparse
import os
import sys
from collections.abc import Container, Sequence
from importlib import import_module
from io import TextIOWrapper
from types import ModuleType
from typing import NoReturn

from blockdrop import __version__
from blockdrop.base.checks import shortened

# Each is a module of `commands`. Only the one that is run is imported, as importing them all is slow.
COMMANDS = {
    "open": "open the game in a browser (the default)",
    "save": "write the game as one HTML file that plays offline",
    "serve": "serve the game on this machine, or to a phone on the same network",
    "verify": "play a replay again and print its result, or check a pack or its code",
    "bot": "let our bot, or yours, play a game; --out writes its replay",
    "match": "let two bots play a series of matches, and report who wins",
    "tbp": "be a bot for another game, by the Tetris Bot Protocol",
    "solve": "find a perfect clear for a queue, or its chance over a pattern of queues",
}

FAILED = 1
MISUSED = 2
INTERRUPTED = 130

_LONGEST_USAGE_ERROR = 240
_LONGEST_FILE_NAME = 120


class OneLineParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # Long words are shortened first, so that the list of choices still shows after a long value.
        short = _abridged(" ".join(map(shortened, message.split())), _LONGEST_USAGE_ERROR)
        self.exit(MISUSED, f"{self.prog}: {short} (see {self.prog} --help)\n")


def _command(name: str) -> ModuleType:
    return import_module(f"blockdrop.commands.{name}")


def build_parser(names: Container[str] = COMMANDS) -> argparse.ArgumentParser:
    """It lists every command, but can run only those that are named."""
    parser = OneLineParser(
        prog="blockdrop",
        description="Block Drop, a falling-block game. With no command, opens it in a browser.",
    )
    parser.add_argument("--version", action="version", version=f"blockdrop {__version__}")
    parser.set_defaults(run=lambda args: _command("open").run(args), force=False)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name in names:
            command = _command(name)
            subparser.set_defaults(run=command.run)
            command.add_arguments(subparser)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an unprintable name must not stop the output
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words == ["--force"]:  # a bare `blockdrop` tells the user to add it
        words.insert(0, "open")
    args = build_parser(words).parse_args(words)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # As under `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except (ValueError, OSError) as error:
        print(f"blockdrop: {describe(error)}", file=sys.stderr)
        return FAILED
    return status


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        if error.filename is None:
            return error.strerror
        return f"{_abridged(str(error.filename), _LONGEST_FILE_NAME) or repr('')}: {error.strerror}"
    return str(error)


def _abridged(text: str, most: int) -> str:
    """Shortens a text to one line by cutting its middle, as the end of a path or message says most."""
    if len(text) > most:
        text = f"{text[: most // 2]}…{text[-most // 2 :]}"
    return " ".join(text.splitlines())
