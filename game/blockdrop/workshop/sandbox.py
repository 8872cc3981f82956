"""The functions that the page calls inside the sandbox worker. Each answers with a line of guests/wire.py.

The list of allowed imports only gives a clear error, since the page carries few other modules. It is not the
security boundary: that is the locked-down worker, in web/js/worker/.
"""

import __future__

import builtins
import collections
import copy
import functools
import heapq
import itertools
import math
import random
from collections.abc import Sequence
from types import ModuleType

from blockdrop.base.jobs import Job
from blockdrop.bot.mind import Forfeit, Turn
from blockdrop.guests.script import Script, load, load_mode
from blockdrop.guests.wire import answer, refusal
from blockdrop.play.scripted import Call, ScriptedWell
from blockdrop.replay.scripted_recording import Answerer
from blockdrop.text import _
from blockdrop.workshop.trial import play_for_a_score

# The build finds these modules by the import statements above, and so puts them in the page.
MODULES = [
    "blockdrop",
    *[each.__name__ for each in (copy, random, math, itertools, collections, functools, heapq)],
]
FILE_NAME, MODE_FILE_NAME = "bot.py", "mode.py"

_script: Script
_mode: Answerer


def load_bot(source: str, seat: int) -> Job[str]:
    return _answering(_loading(source, seat))


def choose(turn: Turn) -> Job[str]:
    return _answering(_script(turn))


def try_out(source: str, seed: int, strength: int | None) -> Job[str]:
    def trying() -> Job[object]:
        yield from _loading(source, 0)
        return (yield from play_for_a_score(_script, seed, strength))

    return _answering(trying())


def start_mode(source: str, seed: int) -> Job[str]:
    def loading() -> Job[None]:
        global _mode
        yield 0.0
        _mode = load_mode(source, MODE_FILE_NAME, seed, _own_globals())

    return _answering(loading())


def call_mode(well: ScriptedWell, call: Call) -> Job[str]:
    return _answering(_mode(well, call))


def _answering(job: Job[object]) -> Job[str]:
    try:
        return answer((yield from job))
    except Forfeit as forfeit:
        return refusal(forfeit)


def _loading(source: str, seat: int) -> Job[None]:
    global _script
    yield 0.0
    random.seed(seat)  # as the command does, so that a seed gives the same game
    _script = load(source, FILE_NAME, _own_globals())


def _own_globals() -> dict[str, object]:
    return {"__builtins__": vars(builtins) | {"__import__": _import}}


def _import(
    name: str, _globals: object = None, _locals: object = None, fromlist: Sequence[str] = (), level: int = 0
) -> ModuleType:
    if level or name.partition(".")[0] not in (*MODULES, __future__.__name__):
        missing = _(
            "“{name}” isn't in the Workshop. These are: {modules}.",
            name=name or ".",
            modules=", ".join(MODULES),
        )
        raise ModuleNotFoundError(str(missing))
    return __import__(name, fromlist=fromlist)
