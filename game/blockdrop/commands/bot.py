"""`blockdrop bot`: a bot plays a game, and its replay is written to a file."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from blockdrop.base.checks import check_whole
from blockdrop.base.jobs import Job
from blockdrop.base.options import Choice, Option, Whole
from blockdrop.bot.bout import Side, guests_pace
from blockdrop.bot.guest import Guest, GuestPlayer
from blockdrop.bot.hands import Hands, play_out
from blockdrop.bot.mind import Forfeit
from blockdrop.bot.player import bots_of
from blockdrop.commands.entrants import (
    BOT_KINDS,
    Patience,
    add_patience_flags,
    check_is_source,
    patience_from,
    player_named,
)
from blockdrop.commands.files import add_force_flag, check_replay_file, check_writable
from blockdrop.core.rules import RULE_SETS
from blockdrop.guests.outside.file_bot import FileMode
from blockdrop.modes import DEFAULT_FOR_A_SCRIPT, DEFAULT_FOR_THE_BOT, mode_named, undated_modes
from blockdrop.play.mode import Mode
from blockdrop.play.scripted import Call, Changes, ScriptedWell
from blockdrop.play.seats import STRENGTHS, USUAL_STRENGTH
from blockdrop.play.setup import Setup
from blockdrop.replay.codec import encode
from blockdrop.replay.recording import Recording
from blockdrop.replay.scripted_recording import ScriptedRecording
from blockdrop.replay.summary import summarise
from blockdrop.scripts.in_a_game import name_of

_PIECES_WITH_NO_END = 1000
_MOST_PIECES = 10_000
_PIECES_A_LINE = 25  # pieces between progress lines, when stderr is not a terminal

_SCRIPTS_SEAT = -1  # in a Forfeit, which otherwise names a bot

_PREFIX = "option_"  # marks the options' names among the parsed arguments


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
    add_force_flag(parser, "the file of --out")
    add("--player", metavar="BOT", help=f"who plays: {BOT_KINDS}; default: our bot, at --strength")
    add("--script", type=Path, metavar="FILE", help="a mode in Python, which is laid over --mode")
    add_patience_flags(parser)
    _add_mode_flags(parser, renamed={"strength": "opponent"})


def run(args: Namespace) -> int:
    args.mode = args.mode or (DEFAULT_FOR_A_SCRIPT if args.script else DEFAULT_FOR_THE_BOT)
    mode = _mode_from(args, defaults={"strength": args.strength})
    player = player_named(str(args.strength) if args.player is None else args.player)
    patience = patience_from(args)
    script = name_of(args.script) if args.script else ""
    setup = Setup(args.rules, mode, args.seed, script=script).seated(player.seat).checked()
    pieces = args.pieces
    if pieces is None:
        pieces = _MOST_PIECES if mode.to_win().has_end else _PIECES_WITH_NO_END
    check_whole("pieces", pieces, 1, _MOST_PIECES)
    if args.out:
        check_replay_file(args.out, setup, force=args.force)
        check_writable(args.out)
    with _recording(setup, args.script, patience) as recording, player.seated(0, patience) as side:
        forfeit = _play(recording, side, pieces)
    if sys.stderr.isatty():
        print(file=sys.stderr)
    summary = summarise(recording)
    result = "Stopped" if summary.status == "playing" else summary.status.capitalize()
    if forfeit:
        result = "Stopped" if forfeit.seat == _SCRIPTS_SEAT else "Forfeited"
    elif summary.wins:
        result += " {}-{}".format(*summary.wins)
    elif summary.place:
        result += f" (place {summary.place} of {len(setup.seats)})"
    minutes, ms = divmod(summary.time_ms, 60_000)
    print(f"{result} after {minutes}:{ms / 1000:06.3f}: {_standing(recording)}")
    if args.out:
        check_replay_file(args.out, setup, force=args.force)  # another run may have written it meanwhile
        args.out.write_bytes(encode(recording.replay()))
        print(f"Wrote {args.out}")
    if forfeit:
        who = f"{args.script.name} failed" if forfeit.seat == _SCRIPTS_SEAT else f"{player.name} forfeits"
        raise ValueError(f"{who}. {forfeit}")
    return 0


@contextmanager
def _recording(setup: Setup, script: Path | None, patience: Patience) -> Iterator[Recording]:
    if script is None:
        yield Recording(setup, origin="bot")
        return
    check_is_source(script)

    def answering(well: ScriptedWell, call: Call) -> Job[Changes]:
        try:
            return (yield from mode(well, call))
        except Forfeit as forfeit:
            forfeit.seat = _SCRIPTS_SEAT
            raise

    with closing(FileMode(script, setup.seed, patience.timeout)) as mode:
        yield ScriptedRecording(setup, answering, "bot")


def _play(recording: Recording, side: Side, pieces: int) -> Forfeit | None:
    setup = recording.contest.setup
    players: list[Hands] = [*bots_of(setup)]
    if isinstance(side, Guest):
        players.append(GuestPlayer(0, side.mind, guests_pace(setup)))
    try:
        if isinstance(recording, ScriptedRecording):
            recording.listen()
        play_out(recording, players, max_pieces=pieces, on_piece=_show_progress)
    except Forfeit as forfeit:
        return forfeit
    return None


def _standing(recording: Recording) -> str:
    tally = recording.tally
    return f"{tally.pieces} pieces, {tally.lines} lines, {tally.score} points"


def _show_progress(recording: Recording) -> None:
    if sys.stderr.isatty():
        print("\r" + _standing(recording), end="", file=sys.stderr, flush=True)
    elif recording.tally.pieces % _PIECES_A_LINE == 0:
        print(_standing(recording), file=sys.stderr, flush=True)


def _add_mode_flags(parser: ArgumentParser, renamed: Mapping[str, str]) -> None:
    """Adds `--mode`, and a flag for each option of any mode. `renamed` gives an option another flag."""
    group = parser.add_argument_group("the mode, and its options")
    usual = f"default: {DEFAULT_FOR_THE_BOT}, or {DEFAULT_FOR_A_SCRIPT} with --script"
    group.add_argument("--mode", choices=list(undated_modes()), help=usual)
    for name, uses in _uses_by_name().items():
        flag = renamed.get(name, name)
        lines = [
            f"in {' and '.join(modes)}: {option.allowed()}" + ("" if name in renamed else _default_of(option))
            for option, modes in uses.items()
        ]
        group.add_argument(
            "--" + flag.replace("_", "-"),
            dest=_PREFIX + name,
            metavar=flag.upper(),
            help="; ".join(lines),
            **_usage(list(uses)),
        )


def _mode_from(args: Namespace, defaults: Mapping[str, object]) -> Mode:
    given = {
        name.removeprefix(_PREFIX): value
        for name, value in vars(args).items()
        if name.startswith(_PREFIX) and value is not None
    }
    for name, option in undated_modes()[args.mode].options.items():
        if isinstance(text := given.get(name), str):
            given[name] = option.parse(text)
    return mode_named(args.mode, {**defaults, **given})


def _usage(namesakes: list[Option[Any]]) -> dict[str, Any]:
    """The type and choices for argparse, if they are the same in all modes. Otherwise it stays text."""
    match namesakes:
        case [Whole()]:
            return {"type": int}
        case [Choice() as option]:
            return {"type": option.parse, "choices": list(option.choices)}
    return {}


def _uses_by_name() -> dict[str, dict[Option[Any], list[str]]]:
    """The modes that use each option, by its name. Different options may have the same name."""
    uses: dict[str, dict[Option[Any], list[str]]] = {}
    for key, mode in undated_modes().items():
        for name, option in mode.options.items():
            uses.setdefault(name, {}).setdefault(option, []).append(key)
    return uses


def _default_of(option: Option[Any]) -> str:
    written = option.written(option.default)
    return f" (default {written})" if written else ""
