"""Runs a mode's file."""

import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import CodeType, FunctionType, ModuleType
from typing import Any

from blockdrop.base.errors import PlayerError
from blockdrop.play.public_events import described
from blockdrop.play.scripted import Call, Changes, ScriptedWell
from blockdrop.scripts.game import Lock, ModeGame
from blockdrop.scripts.slips import ARGUMENTS, slips_in, written_as
from blockdrop.text import Text, _


class NotAModeError(PlayerError):
    """The file runs, but the game couldn't call its functions as they are written."""

    def __init__(self, text: Text, line: int | None = None) -> None:
        super().__init__(text)
        self.line = line


def compiled(source: str | bytes, file_name: str) -> CodeType:
    return compile(source, file_name, "exec", dont_inherit=True, optimize=0)


def run_file(code: CodeType, module_name: str, given: Mapping[str, object]) -> dict[str, Any]:
    """Returns its globals. It has a name of its own, so that its `== "__main__"` block doesn't run."""
    module = sys.modules[module_name] = ModuleType(module_name)  # dataclasses and pickle look for it there
    vars(module).update(given, __file__=code.co_filename)
    exec(code, vars(module))
    return vars(module)


def _takes(function: FunctionType, arguments: int) -> bool:
    code, takes_any_number = function.__code__, function.__code__.co_flags & 0x04
    return code.co_argcount - len(function.__defaults__ or ()) <= arguments and bool(
        arguments <= code.co_argcount or takes_any_number
    )


class ModeScript:
    def __init__(self, code: CodeType, seed: int, given: Mapping[str, object] = {}) -> None:
        self._game, self._chance = ModeGame(), random.Random(seed).getstate()
        with self._own_chance():
            names = run_file(code, "blockdrop_mode", given)
        self._functions = {name: names[name] for name in ARGUMENTS if callable(names.get(name))}

    def check(self, source: str | bytes) -> None:
        """Finds, before the game starts, what would fail in the middle of it or never be called."""
        for line, slip in slips_in(source, self._functions):
            raise NotAModeError(slip, line)
        if not self._functions:
            raise NotAModeError(
                _("It has none of the functions start(game), on_lock(game, lock) and on_second(game).")
            )
        for name, function in self._functions.items():
            if isinstance(function, FunctionType) and not _takes(function, len(ARGUMENTS[name])):
                wanted = f"def {name}({', '.join(ARGUMENTS[name])}):"
                raise NotAModeError(written_as(wanted), function.__code__.co_firstlineno)

    def answer(self, well: ScriptedWell, call: Call) -> Changes:
        """The well is left as it is."""
        game = self._game
        game._well, game._changes = well.copy(), []
        if function := self._functions.get(call.name):
            with self._own_chance():
                function(game, Lock(described(call.lock))) if call.lock else function(game)
        return Changes(game._changes)

    @contextmanager
    def _own_chance(self) -> Iterator[None]:
        """`random` follows the game's seed, and the program that plays the game keeps its own sequence."""
        theirs = random.getstate()
        random.setstate(self._chance)
        try:
            yield
        finally:
            self._chance = random.getstate()
            random.setstate(theirs)
