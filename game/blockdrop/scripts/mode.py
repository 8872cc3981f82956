"""Runs a mode's file, and the `game` that its functions are given."""

import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

from blockdrop.play.public_events import described
from blockdrop.play.scripted import (
    FASTEST_GRAVITY,
    LONGEST_COUNTER,
    LONGEST_WORDS,
    MOST_CHANGES,
    SECOND_MS,
    Call,
    Change,
    Changes,
    ScriptedWell,
    checked,
)
from blockdrop.text import _

FUNCTIONS = ("start", "on_lock", "on_second")
NO_FUNCTIONS = _("It has none of the functions start(game), on_lock(game, lock) and on_second(game).")


def compiled(source: str | bytes, file_name: str) -> CodeType:
    return compile(source, file_name, "exec", dont_inherit=True, optimize=0)


def run_file(code: CodeType, module_name: str, given: Mapping[str, object]) -> dict[str, Any]:
    """Returns its globals. It has a name of its own, so that its `== "__main__"` block doesn't run."""
    module = sys.modules[module_name] = ModuleType(module_name)  # dataclasses and pickle look for it there
    vars(module).update(given, __file__=code.co_filename)
    exec(code, vars(module))
    return vars(module)


class ModeGame:
    """The `game` of a mode. It is one object from start to end, so a script may keep its own things on it.

    A change shows at once, on a copy of the well. The game itself takes them all when the function returns.
    """

    _well: ScriptedWell
    _changes: list[Change]

    def state(self) -> dict[str, Any]:
        return self._well.state()

    @property
    def seconds(self) -> int:
        return self._well.time // SECOND_MS

    @property
    def board(self) -> tuple[str, ...]:
        """Top first. A tuple, so that changing it in place is an error rather than nothing."""
        return tuple(self._well.playfield.board.picture())

    @board.setter
    def board(self, rows: Sequence[str]) -> None:
        self._make("board", rows)

    @property
    def queue(self) -> str:
        return self._well.queue.shown

    @queue.setter
    def queue(self, letters: str) -> None:
        is_listed = isinstance(letters, list | tuple) and all(isinstance(each, str) for each in letters)
        self._make("queue", "".join(letters) if is_listed else letters)

    @property
    def gravity(self) -> float:
        """In rows a second."""
        interval = self._well.playfield.fall_interval(self._well.time)
        if interval is None:
            return 0
        return round(SECOND_MS * interval[1] / interval[0], 3) if interval[0] else FASTEST_GRAVITY

    @gravity.setter
    def gravity(self, speed: float) -> None:
        self._make("gravity", min(max(speed, 0), FASTEST_GRAVITY) if type(speed) in (int, float) else speed)

    @property
    def score(self) -> int:
        return self._well.playfield.score

    @score.setter
    def score(self, points: float) -> None:
        self._make("score", max(0, round(points)) if type(points) in (int, float) else points)

    def add_garbage(self, rows: int) -> None:
        self._make("garbage", rows)

    def win(self) -> None:
        self._make("win")

    def lose(self) -> None:
        self._make("lose")

    def say(self, *words: object) -> None:
        """As `print` does, but beside the well."""
        if (line := _one_line(" ".join(map(str, words)), LONGEST_WORDS)) != self._well.words:
            self._make("say", line)

    def counter(self, label: object, value: object) -> None:
        figure = round(value, 2) if isinstance(value, float) else value
        shown = _one_line(str(label), LONGEST_COUNTER), _one_line(str(figure), LONGEST_COUNTER)
        if shown != self._well.counter:
            self._make("counter", *shown)

    def _make(self, *change: object) -> None:
        if len(self._changes) == MOST_CHANGES:
            raise ValueError(f"one call may change the game {MOST_CHANGES} times at most")
        self._changes.append(made := checked(change))
        self._well.make(made)


def _one_line(text: str, longest: int) -> str:
    """Too much to show is no reason to end a game."""
    line = "".join(filter(str.isprintable, " ".join(text[: 10 * longest].split())))
    return line if len(line) <= longest else line[: longest - 1] + "…"


class ModeScript:
    def __init__(self, code: CodeType, seed: int, given: Mapping[str, object] = {}) -> None:
        self._game, self._chance = ModeGame(), random.Random(seed).getstate()
        with self._own_chance():
            names = run_file(code, "blockdrop_mode", given)
        self._functions = {name: names[name] for name in FUNCTIONS if callable(names.get(name))}
        self.is_empty = not self._functions

    def answer(self, well: ScriptedWell, call: Call) -> Changes:
        """The well is left as it is."""
        game = self._game
        game._well, game._changes = well.copy(), []
        if function := self._functions.get(call.name):
            with self._own_chance():
                function(game, described(call.lock)) if call.lock else function(game)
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
