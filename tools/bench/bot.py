"""Measures the bot at strength 5, on the budget that it has in the page, under `modern`."""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from statistics import fmean

from blockdrop.base.jobs import Job
from blockdrop.bot.hands import play_out
from blockdrop.bot.mind import Turn
from blockdrop.bot.player import BotPlayer, play
from blockdrop.bot.position import Move, Position
from blockdrop.bot.strengths import STRENGTHS
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH, spawn
from blockdrop.core.placements import resting_places
from blockdrop.core.reach import Reach
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import mode_named
from blockdrop.play.seats import USUAL_STRENGTH, bot
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from blockdrop.replay.tally import BACK_TO_BACK
from tools.bench._targets import require
from tools.tune_bot.evolution import Unopposed

SEEDS = range(1, 11)
STAMINA_PIECES = 1000


def dellacherie(turn: Turn) -> Job[list[Move]]:
    """The classic one-piece bot, with Pierre Dellacherie's features and weights."""
    position = turn.position
    letter, board = position.letters[0], position.board
    start = board.entering(spawn(letter))
    places = resting_places(Reach(board.bits, start, position.mobility), letter) if start else []
    yield 1.0
    return sorted((Move(*each) for each in places), key=lambda move: -rating(position, move))


def rating(position: Position, move: Move) -> float:
    filled = position.board.painted(move.cells, move.letter)
    full, board = filled.full_rows(), filled.cleared()
    heights = [y for _, y in move.cells]
    eroded = len(full) * sum(y in full for y in heights)
    rows = [
        [board.is_filled(x, y) for x in range(-1, WIDTH + 1)] for y in range(max(VISIBLE_ROWS, board.height))
    ]
    changes = sum(a != b for row in rows for a, b in pairwise(row))
    holes = wells = 0
    for x in range(1, WIDTH + 1):
        changes += sum(a != b for a, b in pairwise([True, *(row[x] for row in rows), False]))
        depth, covered = 0, False
        for row in reversed(rows):
            covered |= row[x]
            holes += covered and not row[x]
            depth = depth + 1 if row[x - 1] and row[x + 1] and not row[x] else 0
            wells += depth
    return eroded - (min(heights) + max(heights)) / 2 - changes - 4 * holes - wells


def bots_game(rules: str, mode: str, seed: int, played_by: int = USUAL_STRENGTH, **options: object) -> Setup:
    return Setup(rules, mode_named(mode, options), seed).seated(bot(played_by))


def report(name: str, result: str, met: bool) -> bool:
    print(f"{name:<10}{result}{'' if met else '   MISSED'}", flush=True)
    return met


def stamina() -> bool:
    games = [Recording(Setup("modern", Unopposed(), seed), origin="bot") for seed in SEEDS]
    began = time.process_time()
    for game in games:
        play_out(game, [BotPlayer(0, USUAL_STRENGTH, 0)], max_pieces=STAMINA_PIECES)
        print(
            f"  seed {game.contest.setup.seed}: {game.tally.pieces} pieces, {game.tally.attack} rows",
            flush=True,
        )
    pieces = sum(game.tally.pieces for game in games)
    print(f"{'Cost':<10}{(time.process_time() - began) * 1000 / pieces:.0f} ms of CPU a piece")
    lost = sum(game.contest.status == "lost" for game in games)
    attack = sum(game.tally.attack for game in games) / pieces
    clears = sum((Counter(game.tally.clears) for game in games), Counter[str]())
    spins = sum(count for name, count in clears.items() if name.startswith("T-spin"))
    detail = f"{attack:.2f} rows a piece, {spins} T-spins, {clears[BACK_TO_BACK]} back-to-back"
    survived = report("Stamina", f"{pieces} pieces, {lost} top-outs", not lost)
    return report("Attack", detail, attack >= 0.45 and spins > 0 and clears[BACK_TO_BACK] > 0) and survived


def race(mode: str, most_pieces: int) -> bool:
    games = [play(bots_game("modern", mode, seed)) for seed in SEEDS]
    pieces = [game.tally.pieces for game in games]
    met = fmean(pieces) <= most_pieces and all(game.contest.status == "won" for game in games)
    return report(mode.capitalize(), f"{fmean(pieces):.1f} pieces on average, at most {max(pieces)}", met)


def versus() -> bool:
    games = [Recording(bots_game("modern", "versus", seed)) for seed in SEEDS]
    for game in games:
        play_out(game, [BotPlayer(0, USUAL_STRENGTH, 0), BotPlayer(1, USUAL_STRENGTH, 0, mind=dellacherie)])
    return matches("Versus", games, "Dellacherie's bot", least_won=9)


def matches(name: str, games: list[Recording], opponent: str, least_won: int) -> bool:
    won = sum(game.contest.status == "won" for game in games)
    ours, theirs = map(sum, zip(*(summarise(game).wins or (0, 0) for game in games), strict=True))
    return report(
        name,
        f"won {won} of {len(games)} matches against {opponent}, rounds {ours}-{theirs}",
        won >= least_won,
    )


def ladder(rules: str) -> bool:
    met = True
    for weaker, stronger in pairwise(STRENGTHS):
        games = [play(bots_game(rules, "versus", seed, stronger, strength=weaker)) for seed in SEEDS]
        met &= matches(f"Level {stronger}", games, f"strength {weaker} under {rules}", least_won=7)
    return met


def gravity() -> bool:
    met = True
    for rules in RULE_SETS:
        games = [play(bots_game(rules, "marathon", seed)) for seed in SEEDS[:3]]
        won = sum(game.contest.status == "won" for game in games)
        met &= report("Marathon", f"won {won} of {len(games)} under {rules}", won == len(games))
    return met


PARTS: dict[str, Callable[[], bool]] = {
    "stamina": stamina,
    "sprint": lambda: race("sprint", 110),
    "dig": lambda: race("dig", 40),
    "versus": versus,
    "ladder": lambda: ladder("modern"),
    "league": lambda: ladder("league"),
    "gravity": gravity,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bot.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")
    results = [PARTS[name]() for name in names]
    print(f"{time.process_time() / 60:.1f} minutes of CPU")
    require(all(results))


if __name__ == "__main__":
    main()
