"""Times the calls of docs/api.md in whichever `blockdrop` is on the path, and prints the seconds as JSON.

It uses the public surface alone, so that it runs on an earlier release too. The inputs come from seeds.
"""

import json
import pickle
import random
import sys
import time
from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from blockdrop import Game, Handling, Match, fumen, solve

Call = Callable[[], object]

SECONDS = 0.03  # for repeats of one measurement
LONG_GAME = 10_000  # pieces
RULES = ("simple", "guideline", "modern")


def seconds(*makers: Callable[[], Call]) -> float:
    """The mean time of the calls, at its best. Each is made afresh, outside the timing."""
    times, until = list[float](), time.process_time() + SECONDS
    while not times or time.process_time() < until:
        calls = [make() for make in makers]
        began = time.process_time()
        for call in calls:
            call()
        times.append((time.process_time() - began) / len(calls))
    return min(times)


def again(function: Callable[..., object], *arguments: object, **named: object) -> float:
    """For a call that changes nothing."""
    return seconds(lambda: partial(function, *arguments, **named))


def once(call: Call) -> float:
    began = time.process_time()
    call()
    return time.process_time() - began


def tap(game: Game, *actions: str) -> None:
    for action in actions:
        game.press(action)
        game.release(action)


def mashed(pieces: int, seed: int = 0) -> Game:
    """Zen, which never ends, under random keys."""
    game, dice = Game("modern", "zen", seed), random.Random(seed)
    for _ in range(pieces):
        tap(game, *["rotate_cw"] * dice.randrange(4), *[dice.choice(("left", "right"))] * dice.randrange(6))
        game.tick(dice.randrange(200, 600))
        tap(game, "hard_drop")
    return game


def heap(seed: int, rows: int) -> list[str]:
    """A stack of random pieces, with all their holes and overhangs."""
    game, dice = Game("modern", "zen", seed), random.Random(seed)
    while len(game.state()["board"]) < rows:
        game.play(dice.choice(game.placements()))
    board: list[str] = game.state()["board"]
    return board[-rows:]


def situations() -> dict[str, list[Game]]:
    seeds = range(101, 122)
    return {
        "Empty": [Game(RULES[seed % 3], seed=seed) for seed in seeds],
        "Tall": [Game(RULES[seed % 3], seed=seed, board=heap(seed, 16 + seed % 4)) for seed in seeds],
        "Master": [Game(RULES[seed % 3], "master", seed, board=heap(seed, 8)) for seed in seeds],
        "Late": [mashed(LONG_GAME)],
    }


def each_of(game: Game, *attributes: str) -> Call:
    placements = game.placements(hold=True)
    return lambda: [getattr(each, name) for each in placements for name in attributes]


def look_at(game: Game) -> object:
    game.keep_going()
    return game.state(), game.incoming


def playing(game: Game) -> Call:
    placements = game.placements(hold=True)
    return partial(game.play, placements[len(placements) // 3])


def round_trip(value: object) -> Any:
    return pickle.loads(pickle.dumps(value))


GAME_CALLS: dict[str, Callable[[Game], Call]] = {
    "`press` and `release`: a turn": lambda game: partial(tap, copy(game), "rotate_cw"),
    "The same: a hard drop": lambda game: partial(tap, copy(game), "hard_drop"),
    "`tick`: a second": lambda game: partial(copy(game).tick, 1000),
    "`state`, `incoming`, `keep_going`": lambda game: partial(look_at, game),
    "`placements(hold=True)`": lambda game: partial(copy(game).placements, hold=True),
    "Their `cells`, `board` and `attack`": lambda game: each_of(copy(game), "cells", "board", "attack"),
    "Their `actions`": lambda game: each_of(copy(game), "actions"),
    "`play`": lambda game: playing(copy(game)),
    "`events`": lambda game: round_trip(game).events,
    "`replay`": lambda game: game.replay,
    "`copy`": lambda game: partial(copy, game),
    "`deepcopy`": lambda game: partial(deepcopy, game),
    "`pickle`, there and back": lambda game: partial(round_trip, game),
}


def lowest(game: Game) -> object:
    return min(game.placements(hold=True), key=lambda each: sum(y for _, y in each.cells))


def match_after(ms: int) -> Match:
    match = Match(lowest, lowest, seed=5)
    match.tick(ms)
    assert not match.state()["over"]
    return match


def frames(match: Match, count: int) -> None:
    for _ in range(count):
        match.tick(16)


def match_calls(match: Match) -> dict[str, float]:
    return {
        "`Match.events`: after a second; after five minutes": once(match.events),
        "`Match.state`: the same": again(match.state),
        "`Match.replay`: the same": again(match.replay),
        "`Match.tick`, 300 frames: the same": once(partial(frames, match, 300)),
    }


def pages(count: int) -> list[fumen.Page]:
    boards, dice = [heap(seed, 2 + seed) for seed in range(12)], random.Random(count)
    return [fumen.Page(dice.choice(boards), f"Page {number}") for number in range(count)]


def steps(**arguments: object) -> float:
    env, dice = import_module("blockdrop.gym").BlockDropEnv(**arguments), random.Random(1)
    _, info = env.reset(seed=1)
    began = time.process_time()
    for _ in range(300):
        *_, ended, _, info = env.step(dice.choice(info["action_mask"].nonzero()[0]))
        info = env.reset()[1] if ended else info
    return (time.process_time() - began) / 300


def other_calls() -> dict[str, Sequence[float]]:
    """Each with a small input, and a large one."""
    books, chat = (pages(10), pages(2000)), "Have a look at this one. " * 40_000
    texts, quizzes = [fumen.encode(each) for each in books], ("IJLOSTZ", "IJLOSTZ" * 150)
    early, late = match_calls(match_after(1000)), match_calls(match_after(300_000))
    return {
        "`Game()`: plain; with 20 rows, 10,000 letters and a `Handling`": (
            again(Game),
            again(lambda rows: Game(board=rows, queue="TS" * 5000, handling=Handling(100)), heap(1, 18)),
        ),
        "`Match()`: two; strength 6 and a function": (again(Match, 1, 2), again(Match, 6, lowest)),
        **{name: (early[name], late[name]) for name in early},
        "`Match.play`: two functions; strengths 2 and 4": (
            seconds(lambda: Match(lowest, lowest, seed=5).play),
            seconds(lambda: Match(2, 4, seed=5).play),
        ),
        "`solve`: one queue; 5,040": (
            again(solve, ["XXXXX.....", "XXXX......", "XXXXX.....", "XXXXXX...."], "TILJSO"),
            again(solve, ["XXX.......", "XXXX......", "XXXXX.....", "XXXX......"], "*p7"),
        ),
        "`fumen.encode`: 10 pages; 2,000": [again(fumen.encode, each) for each in books],
        "`fumen.decode`: the same": [again(fumen.decode, each) for each in texts],
        "`fumen.decode`: in a line of text; in 1 MB": [
            again(fumen.decode, each + texts[0]) for each in (chat[:100], chat)
        ],
        "`quiz_comment` and `quiz_of`: 7 letters; 1,050": [
            again(lambda queue: fumen.quiz_of(fumen.quiz_comment("I", queue)), each) for each in quizzes
        ],
        "A Gymnasium step: Marathon; Master": (steps(), steps(mode="master")),
    }


def write_inputs(folder: Path, long_game: Game) -> None:
    """For the commands, as each release reads its own replays."""
    (folder / "short.blockdrop").write_bytes(mashed(100).replay())
    (folder / "long.blockdrop").write_bytes(long_game.replay())


def game_calls() -> dict[str, Sequence[float]]:
    games = situations()
    write_inputs(Path.cwd(), games["Late"][0])
    return {
        name: [seconds(*[partial(make, game) for game in some]) for some in games.values()]
        for name, make in GAME_CALLS.items()
    }


if __name__ == "__main__":
    json.dump({"game": game_calls(), "other": other_calls()}, sys.stdout)
