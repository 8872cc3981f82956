"""Our bot against MisaMino: single rounds under `modern`, both at one pace.

MISAMINO is the path of a native build of jush0147/MisaMinoTBP. Any other program that speaks TBP will do.
"""

import argparse
import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from blockdrop.bot.bout import MOST_PIECES, Bout
from blockdrop.bot.guest import Guest
from blockdrop.bot.pace import USUAL_PPS
from blockdrop.commands.match import share_in_words
from blockdrop.commands.parallel import core_count, spread
from blockdrop.guests.outside.tbp import TbpBot
from blockdrop.play.seats import STRENGTHS
from tools.bench._targets import require

TARGET = 0.55  # of all the rounds, so a draw counts against ours
TIMEOUT_SECONDS = 60


class Round(NamedTuple):
    """Pairs have our figure first."""

    seed: int
    result: str  # ours: won, lost, drawn, or void if the rival forfeited
    seconds: float
    pieces: tuple[int, int]
    attack: tuple[int, int]
    passed_over: int
    forfeit: str


def play_round(program: str, strength: int, seed: int) -> Iterator[Round]:
    ours = seed % 2  # the seats take turns
    with closing(TbpBot([program], TIMEOUT_SECONDS)) as mind:
        rival = Guest("Rival", mind)
        bout = Bout((rival, strength) if ours else (strength, rival), "modern", seed, USUAL_PPS)
        while not bout.is_over and not bout.contest.losers:
            bout.stride()
    results: dict[tuple[int, ...], str] = {(ours,): "lost", (1 - ours,): "won"}
    yield Round(
        seed,
        "void" if bout.forfeit else results.get(bout.contest.losers, "drawn"),
        bout.contest.contestants[ours].played_ms / 1000,
        (bout.pieces[ours], bout.pieces[1 - ours]),
        (bout.attack[ours], bout.attack[1 - ours]),
        mind.passed_over,
        str(bout.forfeit or ""),
    )


def report(rounds: list[Round]) -> bool:
    won, lost, drawn, void = map([each.result for each in rounds].count, ("won", "lost", "drawn", "void"))
    print(f"Won {won}, lost {lost}, drawn {drawn} (a round ends at {MOST_PIECES} pieces), void {void}")
    print(f"A round took {sum(each.pieces[0] for each in rounds) / len(rounds):.0f} of our pieces on average")
    print(f"Share of rounds won: {share_in_words(won, len(rounds))}")
    seconds = sum(each.seconds for each in rounds)
    for side, name in enumerate(("Ours", "Rival")):
        if pieces := sum(each.pieces[side] for each in rounds):
            attack = sum(each.attack[side] for each in rounds)
            print(f"{name}: {attack / pieces:.3f} rows a piece, {pieces / seconds:.2f} pieces a second")
    print(f"The rival's first suggestion was not played {sum(each.passed_over for each in rounds)} times")
    return won >= TARGET * len(rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--strength", type=int, choices=list(STRENGTHS), default=6, help="default: %(default)s")
    add("--seed", type=int, default=1, help="of the first round; default: %(default)s")
    add("--rounds", type=int, default=60, help="default: %(default)s")
    args = parser.parse_args()
    if not (program := os.environ.get("MISAMINO")):
        print("Set MISAMINO to play against it.")
        return
    work, seeds = partial(play_round, program, args.strength), range(args.seed, args.seed + args.rounds)
    rounds: list[Round] = []
    with closing(spread(work, seeds, core_count())) as finished:
        for each in finished:
            rounds.append(each)
            won = sum(other.result == "won" for other in rounds)
            print(
                f"  seed {each.seed}: {each.result} after {each.pieces[0]} pieces,",
                "rows sent {}-{};".format(*each.attack),
                f"{won} won of {len(rounds)}. {each.forfeit}".strip(),
                flush=True,
            )
    require(report(rounds))


if __name__ == "__main__":
    main()
