"""`blockdrop bot`: the bot plays a game, and its replay is written to a file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from blockdrop.base.checks import check_whole
from blockdrop.bot.player import play
from blockdrop.commands.mode_flags import add_mode_flags, mode_from
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import DEFAULT_FOR_THE_BOT
from blockdrop.play.seats import STRENGTHS, USUAL_STRENGTH, bot
from blockdrop.play.setup import Setup
from blockdrop.replay.codec import encode
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise

SUMMARY = "let the bot play a game; --out writes its replay"

_PIECES_WITH_NO_END = 1000
_MOST_PIECES = 10_000
_PIECES_A_LINE = 25  # of progress, where it can't be redrawn in place
# Scripts shorten these, so a mode's new flag must not make `--se` or `--l` ambiguous.
_FLAGS_THAT_SHORTEN = (
    "--help",
    "--mode",
    "--rules",
    "--seed",
    "--level",
    "--dig-rows",
    "--strength",
    "--opponent",
    "--pieces",
    "--out",
)


def spelled_out(argument: str) -> str:
    flag, equals, value = argument.partition("=")
    fitting = [whole for whole in _FLAGS_THAT_SHORTEN if whole.startswith(flag)]
    return fitting[0] + equals + value if len(fitting) == 1 else argument


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--rules", choices=list(RULE_SETS), default="guideline", help="default: %(default)s")
    add("--seed", type=int, default=0, help="the same seed gives the same game; default: %(default)s")
    add(
        "--strength",
        type=int,
        choices=list(STRENGTHS),
        default=USUAL_STRENGTH,
        help="the bot's, and its opponent's unless that is given; default: %(default)s",
    )
    add(
        "--pieces",
        type=int,
        metavar="N",
        help=f"stop after N pieces; in a game with no end, default: {_PIECES_WITH_NO_END}",
    )
    add("--out", type=Path, metavar="FILE", help="where to write the replay; without it, nothing is written")
    add_mode_flags(parser, DEFAULT_FOR_THE_BOT, renamed={"strength": "opponent"})


def run(args: Namespace) -> int:
    mode = mode_from(args, defaults={"strength": args.strength})
    setup = Setup(args.rules, mode, args.seed).seated(bot(args.strength)).checked()
    pieces = args.pieces
    if pieces is None:
        pieces = _MOST_PIECES if mode.to_win().has_end else _PIECES_WITH_NO_END
    check_whole("pieces", pieces, 1, _MOST_PIECES)
    if args.out:
        _check_writable(args.out)
    recording = play(setup, max_pieces=pieces, on_piece=_show_progress)
    if sys.stderr.isatty():
        print(file=sys.stderr)
    summary = summarise(recording)
    result = "Stopped" if summary.status == "playing" else summary.status.capitalize()
    if summary.wins:
        result += " {}-{}".format(*summary.wins)
    minutes, ms = divmod(summary.time_ms, 60_000)
    print(f"{result} after {minutes}:{ms / 1000:06.3f}: {_standing(recording)}")
    if args.out:
        args.out.write_bytes(encode(recording.replay()))
        print(f"Wrote {args.out}")
    return 0


def _check_writable(file: Path) -> None:
    """Fail before the game rather than after it, and leave the file as it was."""
    existed = file.exists()
    file.open("ab").close()
    if not existed:
        file.unlink()


def _standing(recording: Recording) -> str:
    tally = recording.tally
    return f"{tally.pieces} pieces, {tally.lines} lines, {tally.score} points"


def _show_progress(recording: Recording) -> None:
    if sys.stderr.isatty():
        print("\r" + _standing(recording), end="", file=sys.stderr, flush=True)
    elif recording.tally.pieces % _PIECES_A_LINE == 0:
        print(_standing(recording), file=sys.stderr, flush=True)
