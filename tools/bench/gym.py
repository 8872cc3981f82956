"""Steps a second of our Gymnasium environment, beside tetris-gymnasium's, under random legal actions.

TETRIS_GYMNASIUM is the Python of an environment that has that package. Both run in it, in turn. Our step
places a piece, as does a step of its `GroupedActionsObservations`; its plain step is one key.
"""

import os
import random
import subprocess
import sys
import time
from importlib import import_module
from statistics import median
from typing import Any

from tools.bench._targets import report, require
from tools.paths import ROOT

ROUNDS = 5
SECONDS = 2
LEAST_RATIO = 12  # to their grouped step
KINDS = {"ours": "Ours, a piece", "grouped": "Theirs, a piece", "plain": "Theirs, a key"}


def environment(kind: str) -> Any:
    make = import_module("gymnasium").make
    if kind == "ours":
        return make("blockdrop.gym:BlockDrop-v0")
    plain = make("tetris_gymnasium.envs:tetris_gymnasium/Tetris")
    grouped = import_module("tetris_gymnasium.wrappers.grouped").GroupedActionsObservations
    return grouped(plain) if kind == "grouped" else plain


def steps_a_second(kind: str) -> float:
    env, dice, steps = environment(kind), random.Random(1), 0
    _, info = env.reset(seed=1)
    began = time.process_time()
    while (seconds := time.process_time() - began) < SECONDS:
        legal = range(env.action_space.n) if kind == "plain" else info["action_mask"].nonzero()[0]
        _, _, ended, cut_short, info = env.step(dice.choice(legal))
        steps += 1
        if ended or cut_short:
            _, info = env.reset()
    return steps / seconds


def measured_in(python: str, kind: str) -> float:
    environ = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT / "game"), str(ROOT)])}
    return float(subprocess.check_output([python, "-m", "tools.bench.gym", kind], env=environ))


def main() -> None:
    if sys.argv[1:]:
        print(steps_a_second(sys.argv[1]))
    elif python := os.environ.get("TETRIS_GYMNASIUM"):
        rounds = [{kind: measured_in(python, kind) for kind in KINDS} for _ in range(ROUNDS)]
        for kind, name in KINDS.items():
            print(f"{name}: {median(each[kind] for each in rounds):,.0f} steps a second")
        report("Ours", [each["ours"] / each["plain"] for each in rounds], "their plain step")
        ratio = report("Ours", [each["ours"] / each["grouped"] for each in rounds], "their grouped step")
        require(ratio >= LEAST_RATIO)
    else:
        print("Set TETRIS_GYMNASIUM to compare with it.")


if __name__ == "__main__":
    main()
