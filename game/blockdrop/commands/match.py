"""`blockdrop match`: two bots play a series of matches, on all the machine's cores."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from math import sqrt
from pathlib import Path
from statistics import NormalDist
from tempfile import TemporaryFile
from time import monotonic
from typing import Any, NamedTuple

from blockdrop.base.checks import check_whole
from blockdrop.bot.bout import MATCH_OPTIONS, MOST_PIECES, Bout, bout_setup
from blockdrop.bot.pace import USUAL_PPS, at_rate
from blockdrop.commands.entrants import (
    BOT_KINDS,
    Entrant,
    Patience,
    add_patience_flags,
    patience_from,
    player_named,
)
from blockdrop.commands.files import add_force_flag, check_replay_file, check_writable, write_without_loss
from blockdrop.commands.parallel import core_count, spread
from blockdrop.core.randomness import MAX_SEED
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.setup import Setup
from blockdrop.replay.codec import encode

_MOST_GAMES = 100_000
_PIECES_A_REPORT = 20
_SECONDS_A_LINE = 10  # of progress, where it can't be redrawn in place
_LONGEST_STEM = 30
CONFIDENCE = 0.95


class Result(NamedTuple):
    """Of one match. Pairs are A's and B's."""

    seed: int
    winner: int | None
    rounds: tuple[int, ...]
    pieces: list[int]
    attack: list[int]
    forfeit: str | None
    file: str | None


class Series(NamedTuple):
    players: tuple[Entrant, Entrant]
    rules: str
    pps: float | None
    patience: Patience
    out: Path | None
    force: bool
    options: dict[str, Any]

    def play(self, seed: int) -> Iterator[int | Result]:
        """Counts of pieces as they are played, and then the result."""
        first, second = self.players
        with first.seated(0, self.patience) as a, second.seated(1, self.patience) as b:
            bout, reported = Bout((a, b), self.rules, seed, self.pps, options=self.options), 0
            while not bout.is_over:
                bout.stride()
                if (fresh := sum(bout.pieces) - reported) >= _PIECES_A_REPORT:
                    reported += fresh
                    yield fresh
        file = None
        if self.out:
            # Only its bytes tell a match at another pace from this one.
            file = str(self.free_file(self.out, seed))
            write_without_loss(Path(file), encode(bout.recording.replay()), force=self.force)
        forfeit = str(bout.forfeit) if bout.forfeit else None
        yield Result(seed, bout.winner, bout.rounds, bout.pieces, bout.attack, forfeit, file)

    def free_file(self, folder: Path, seed: int) -> Path:
        """Where that match's replay goes. Raises an OSError if it would replace what it may not."""
        first, second = self.players
        file = folder / f"{_stem(first)}-vs-{_stem(second)}-seed-{seed}.blockdrop"
        if file.exists():
            check_replay_file(file, self.setup(seed), force=self.force)
            check_writable(file)
        return file

    def setup(self, seed: int) -> Setup:
        return bout_setup(tuple([each.seat for each in self.players]), self.rules, seed, self.options)

    def label(self, side: int) -> str:
        return f"{'AB'[side]} ({self.players[side].name})"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("a", metavar="A", help=BOT_KINDS)
    add("b", metavar="B", help="the same")
    add(
        "--games",
        type=int,
        default=10,
        metavar="N",
        help=f"matches, each drawn at {MOST_PIECES} pieces for each two of --wins; default: %(default)s",
    )
    add(
        "--seed",
        type=int,
        default=0,
        metavar="S",
        help="of the first match, counting up; default: %(default)s",
    )
    add(
        "--pps",
        type=float,
        metavar="P",
        help=f"pieces a second for both; default: a strength has its own pace, and any other bot has that "
        f"of the strength it plays, or else {USUAL_PPS}",
    )
    add("--rules", choices=list(RULE_SETS), default="modern", help="default: %(default)s")
    for name, option in MATCH_OPTIONS.items():
        described = f"{option.label.english.lower()}: {option.allowed()}; default: %(default)s"
        add(f"--{name}", type=option.parse, default=option.default, help=described)
    add("--out", type=Path, metavar="DIR", help="where to write a replay of each match")
    add_force_flag(parser, "a file in DIR that has a replay's name")
    add("--json", action="store_true", help="print the wins and every match as JSON")
    add_patience_flags(parser)


def run(args: Namespace) -> int:
    check_whole("games", args.games, 1, _MOST_GAMES)
    check_whole("seed", args.seed, 0, MAX_SEED)
    if args.pps is not None:
        at_rate(args.pps)
    players = player_named(args.a), player_named(args.b)
    options = {name: getattr(args, name) for name in MATCH_OPTIONS}
    series = Series(players, args.rules, args.pps, patience_from(args), args.out, args.force, options)
    series.setup(args.seed)  # to refuse a bad option before any match
    seeds = [(args.seed + number) % (MAX_SEED + 1) for number in range(args.games)]
    if args.out:
        if args.out.is_file():
            raise NotADirectoryError(0, "it is a file, and --out takes a folder", str(args.out))
        args.out.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=args.out).close()  # to fail before the games rather than after one
        for seed in seeds:
            series.free_file(args.out, seed)
    results: list[Result] = []
    try:
        for result in _showing_progress(series, seeds):
            results.append(result)
    finally:  # after Ctrl-C too, the matches that were finished count
        results.sort(key=lambda each: (each.seed - args.seed) % (MAX_SEED + 1))
        if results:
            print(json.dumps(_facts(series, results)) if args.json else _report(series, results))
    return 0


def _showing_progress(series: Series, seeds: list[int]) -> Iterator[Result]:
    is_redrawn, finished, pieces, line = sys.stderr.isatty(), 0, 0, ""
    due = monotonic() + _SECONDS_A_LINE
    try:
        with closing(spread(series.play, seeds, core_count())) as reports:
            for report in reports:
                if isinstance(report, Result):
                    finished += 1
                    _say(f"{finished}/{len(seeds)}  seed {report.seed}: {_outcome(series, report)}", line)
                    line = ""
                    yield report
                    continue
                pieces += report
                standing = f"{finished} of {len(seeds)} matches finished, {pieces} pieces played"
                if is_redrawn:
                    _say(standing, line, end="")
                    line = standing
                elif monotonic() > due:
                    due = monotonic() + _SECONDS_A_LINE
                    _say(standing, "")
    finally:
        _say("", line, end="")


def _say(text: str, over: str, end: str = "\n") -> None:
    print(f"\r{' ' * len(over)}\r" * bool(over) + text, end=end, file=sys.stderr, flush=True)


def _outcome(series: Series, result: Result) -> str:
    if result.winner is None:
        return "a draw, at {}-{}".format(*result.rounds)
    if result.forfeit:
        return f"{series.label(1 - result.winner)} forfeits. {result.forfeit}"
    return "{} wins {}-{}".format(series.label(result.winner), *sorted(result.rounds, reverse=True))


def _score(results: list[Result]) -> tuple[int, int, int]:
    """A's wins, B's wins, and the draws."""
    winners = [each.winner for each in results]
    return winners.count(0), winners.count(1), winners.count(None)


def _facts(series: Series, results: list[Result]) -> dict[str, Any]:
    a, b, draws = _score(results)
    return {
        "players": [each.name for each in series.players],
        "games": len(results),
        "wins": [a, b],
        "draws": draws,
        "share": (a + draws / 2) / len(results),
        "interval": wilson_interval(a + draws / 2, len(results)),
        "matches": [each._asdict() for each in results],
    }


def _report(series: Series, results: list[Result]) -> str:
    *wins, draws = _score(results)
    lines = []
    for side, won in enumerate(wins):
        pieces = sum(each.pieces[side] for each in results)
        attack = sum(each.attack[side] for each in results)
        forfeits = sum(bool(each.forfeit) and each.winner != side for each in results)
        lines.append(
            f"{series.label(side)}: won {won} of {len(results)}"
            + f", forfeited {forfeits}" * bool(forfeits)
            + (f", and sent {attack / pieces:.2f} rows a piece" if pieces else "")
        )
    lines += [f"Drawn: {draws}, each counted as half a win"] * bool(draws)
    lines.append(f"A's share: {share_in_words(wins[0] + draws / 2, len(results))}")
    return "\n".join(lines + [f"The replays are in {series.out}"] * bool(series.out))


def _stem(player: Entrant) -> str:
    return "-".join(re.findall(r"\w+", player.name.removesuffix(".py")))[:_LONGEST_STEM]


def wilson_interval(won: float, played: int) -> tuple[float, float]:
    """Unlike the normal approximation, this holds for few games, and when one side wins them all."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = won + z * z / 2
    margin = z * sqrt(won * (played - won) / played + z * z / 4)
    return max(0.0, (middle - margin) / (played + z * z)), min(1.0, (middle + margin) / (played + z * z))


def share_in_words(won: float, played: int) -> str:
    low, high = wilson_interval(won, played)
    return f"{won / played:.0%} ({CONFIDENCE:.0%} confidence interval: {low:.0%} to {high:.0%})"
