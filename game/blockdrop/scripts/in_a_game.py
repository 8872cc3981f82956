"""A mode's script under `Game`, where it runs in the program's own process and answers at once."""

import os
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

from blockdrop.base.checks import refuse
from blockdrop.base.options import Name
from blockdrop.play.engine import Engine
from blockdrop.play.inputs import Input
from blockdrop.play.scripted import SECOND_MS, Call, ScriptedWell
from blockdrop.scripts.mode import ModeScript, compiled

_NAMELESS = "mode.py"


def name_of(file: str | os.PathLike[str]) -> str:
    """What a replay calls the mode."""
    stem = os.path.splitext(os.path.basename(file))[0]
    return "".join(filter(str.isprintable, stem))[: Name.LONGEST] or name_of(_NAMELESS)


class ScriptInAGame:
    def __init__(self, script: str | os.PathLike[str], seed: int) -> None:
        """`script` is a file or its code. Code with a function in it has brackets and a colon."""
        if not isinstance(script, str | os.PathLike):
            raise refuse("script", "a file, or Python code", script)
        self._source: str | bytes
        if isinstance(script, str) and not os.path.isfile(script) and ("\n" in script or "):" in script):
            self._source, self._file_name = script, _NAMELESS
        else:
            with open(script, "rb") as file:
                self._source, self._file_name = file.read(), os.fspath(script)
        self.name, self.next_second = name_of(self._file_name), SECOND_MS
        self._seed, self._calls = seed, list[tuple[ScriptedWell, Call]]()
        self._running: ModeScript | None = self._loaded()
        self._running.check(self._source)

    def __getstate__(self) -> dict[str, Any]:
        """A script's variables can't be copied. So a copy runs the file anew, and makes the same calls."""
        return vars(self) | {"_running": None, "_calls": list(self._calls)}

    def inputs_due(self, well: Engine) -> Iterator[Input]:
        """Each must be given to the well before the next is asked for."""
        assert isinstance(well, ScriptedWell)
        while call := well.call_due(self.next_second):
            self._running = self._running or self._caught_up()
            self.next_second += SECOND_MS * (call.name == "on_second")
            changes = self._running.answer(well, call)
            self._calls.append((well.copy(), call))
            if given := call.answered(well.time, changes):
                yield given

    def _loaded(self) -> ModeScript:
        return ModeScript(compiled(self._source, self._file_name), self._seed)

    def _caught_up(self) -> ModeScript:
        with redirect_stdout(StringIO()):  # it has printed all this before
            script = self._loaded()
            for well, call in self._calls:
                script.answer(well, call)
        return script
