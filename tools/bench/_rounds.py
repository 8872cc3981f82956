"""Single rounds of our bot against one rival, both at 2.3 pieces a second."""

import argparse
import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from blockdrop.bot.bout import MOST_PIECES, Bout
from blockdrop.bot.guest import Guest, GuestPlayer
from blockdrop.bot.pace import USUAL_PPS, kept_up
from blockdrop.bot.player import BotPlayer, Habits
from blockdrop.bot.strengths import Beam
from blockdrop.commands.match import share_in_words
from blockdrop.commands.parallel import core_count, spread
from blockdrop.guests.outside.tbp import TbpBot
from blockdrop.play.events import Locked

STRENGTH = 6
TIMEOUT_SECONDS = 60


class Round(NamedTuple):
    """Pairs have our figure first."""

    seed: int
    result: str  # ours: won, lost, drawn, or void if the rival forfeited
    seconds: float
    pieces: tuple[int, int]
    attack: tuple[int, int]
    surges: tuple[int, int]  # the rows of that attack that they released
    passed_over: int
    forfeit: str
    cpu_seconds: float  # of this process


def play_round(rules: str, rival: TbpBot | Beam, seed: int, mind: Beam | None = None) -> Round:
    """A rival `Beam` has our own hands, and thinks ahead as ours does. `mind` replaces our own."""
    ours, began = seed % 2, time.process_time()  # the seats take turns
    side = STRENGTH if isinstance(rival, Beam) else Guest("Rival", rival)
    bout = Bout((side, STRENGTH) if ours else (STRENGTH, side), rules, seed)
    pace, surges = kept_up(USUAL_PPS), [0, 0]
    # Were both to drop in the same millisecond, the order of the seats would decide who can cancel.
    habits, theirs = (
        Habits(twins=(0, 1) * isinstance(rival, Beam), lag=(seed * 37 % 100 + 0.5) / 100),
        1 - ours,
    )
    bout.recording.seat(
        BotPlayer(ours, STRENGTH, seed, habits, mind=mind, pace=pace),
        BotPlayer(theirs, STRENGTH, seed, habits._replace(lag=0.5), mind=rival, pace=pace)
        if isinstance(rival, Beam)
        else GuestPlayer(theirs, rival, pace),
    )
    while not bout.is_over and not bout.contest.losers:
        for seat, events in enumerate(bout.stride()):
            surges[seat] += sum(event.clear.surge for event in events if type(event) is Locked)
    results: dict[tuple[int, ...], str] = {(ours,): "lost", (1 - ours,): "won"}
    return Round(
        seed,
        "void" if bout.forfeit else results.get(bout.contest.losers, "drawn"),
        bout.contest.contestants[ours].played_ms / 1000,
        (bout.pieces[ours], bout.pieces[1 - ours]),
        (bout.attack[ours], bout.attack[1 - ours]),
        (surges[ours], surges[1 - ours]),
        0 if isinstance(rival, Beam) else rival.passed_over,
        str(bout.forfeit or ""),
        time.process_time() - began,
    )


def report(rounds: list[Round]) -> None:
    won, lost, drawn, void = map([each.result for each in rounds].count, ("won", "lost", "drawn", "void"))
    print(f"Won {won}, lost {lost}, drawn {drawn} (a round ends at {MOST_PIECES} pieces), void {void}")
    print(f"A round took {sum(each.pieces[0] for each in rounds) / len(rounds):.0f} of our pieces on average")
    print(f"Share of rounds won: {share_in_words(won, len(rounds))}")
    seconds = sum(each.seconds for each in rounds)
    for side, name in enumerate(("Ours", "Rival")):
        if pieces := sum(each.pieces[side] for each in rounds):
            attack = sum(each.attack[side] for each in rounds) / pieces
            surges = sum(each.surges[side] for each in rounds) / pieces
            print(
                f"{name}: {attack:.3f} rows a piece ({surges:.3f} in surges), {pieces / seconds:.2f} pieces/s"
            )
    print(f"The rival's first suggestion was not played {sum(each.passed_over for each in rounds)} times")
    print(
        f"{sum(each.cpu_seconds for each in rounds) / 60:.1f} minutes of CPU, besides any outside program's"
    )


def play_rounds(
    description: str | None, work: Callable[[int], Iterator[Round]], count: int
) -> tuple[int, int]:
    """Reads the flags, plays and reports. Returns the rounds that we won, and all the rounds."""
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("--seed", type=int, default=1, help="of the first round; default: %(default)s")
    add("--rounds", type=int, default=count, help="default: %(default)s")
    add("--jobs", type=int, default=core_count(), help="rounds at once; default: one for each core")
    add("--keep", type=Path, help="a file for each round as it ends. Rounds that it has are not played again")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.rounds)
    lines = args.keep.read_text("utf-8").splitlines() if args.keep and args.keep.exists() else []
    kept = {each.seed: each for each in (Round(*json.loads(line)) for line in lines)}
    rounds = [kept[seed] for seed in seeds if seed in kept]
    with closing(spread(work, [seed for seed in seeds if seed not in kept], args.jobs)) as finished:
        for each in finished:
            rounds.append(each)
            if args.keep:
                with args.keep.open("a", encoding="utf-8") as file:
                    print(json.dumps(each), file=file)
            print(
                f"  seed {each.seed}: {each.result} after {each.pieces[0]} pieces,",
                "rows sent {}-{};".format(*each.attack),
                f"{_won(rounds)} won of {len(rounds)}. {each.forfeit}".strip(),
                flush=True,
            )
    report(rounds)
    return _won(rounds), len(rounds)


def _won(rounds: list[Round]) -> int:
    return sum(each.result == "won" for each in rounds)
