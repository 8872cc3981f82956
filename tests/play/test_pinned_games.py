"""Whole games, pinned by their endings.

These run in CPython and in Pyodide, and hold both to the same numbers. They record what the engine does, so
they show a change, not that it is right. Stored replays depend on them: never update one.
"""

import zlib

import pytest

from blockdrop import Game
from tests.support.players import tidy_steps
from tests.support.steps import play


def ending(rules, mode, seed):
    """A tidy player who lets gravity act before each drop, for up to 150 pieces."""
    game = Game(rules, mode, seed, level=12, dig_rows=18)
    while (state := game.state())["status"] == "playing" and state["pieces"] < 150:
        if state["piece"]:
            wait = 1400 if mode == "ultra" else 60 + state["pieces"] % 7
            play(game, *tidy_steps(state)[:-1], wait, "+soft_drop", 55, "-soft_drop", "hard_drop")
        else:
            game.tick(100)
    rest = zlib.crc32(f"{state['board']} {state['next']}".encode())
    return *(state[key] for key in ("status", "time_ms", "score", "lines", "level", "pieces")), rest


@pytest.mark.parametrize(
    ("rules", "mode", "seed", "pinned"),
    [
        ("simple", "endless", 0, ("playing", 17694, 101178, 59, 17, 150, 2976157875)),
        ("simple", "sprint", 1, ("won", 12738, 7862, 40, 1, 108, 3047903237)),
        ("simple", "marathon", 2, ("won", 12149, 67688, 40, 16, 103, 2852294291)),
        ("guideline", "marathon", 3, ("won", 26143, 58570, 33, 16, 86, 506723629)),
        ("guideline", "ultra", 4, ("won", 180000, 9256, 42, 1, 109, 705934862)),
        ("guideline", "dig", 5, ("playing", 45794, 11098, 64, 1, 150, 2952973938)),
        ("modern", "endless", 4294967295, ("playing", 17694, 120645, 59, 17, 150, 401276741)),
        ("modern", "sprint", 2147483648, ("won", 11912, 8466, 40, 1, 101, 379771579)),
        ("modern", "dig", 6, ("playing", 17694, 13848, 74, 1, 150, 2072261159)),
        ("league", "endless", 7, ("playing", 17694, 114877, 59, 17, 150, 2527831819)),
        ("league", "dig", 8, ("playing", 17694, 10506, 64, 1, 150, 3100447524)),
    ],
)
def test_a_seed_gives_the_same_game_everywhere(rules, mode, seed, pinned):
    assert ending(rules, mode, seed) == pinned
