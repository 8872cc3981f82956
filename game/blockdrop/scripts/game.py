"""What a mode's functions are given: the `game`, and the `lock`.

Their errors are read by beginners, so each says what to write instead.
"""

from collections.abc import Sequence
from typing import Any

from blockdrop.play.scripted import (
    FASTEST_GRAVITY,
    LONGEST_COUNTER,
    LONGEST_WORDS,
    MOST_CHANGES,
    SECOND_MS,
    Change,
    ScriptedWell,
    checked,
)

SETTABLE = ("score", "gravity", "queue", "board")
_READ_ONLY = ("lines", "pieces", "level", "piece", "hold")  # of `state()`


class Lock(dict[str, Any]):
    """The event, whose keys can be read as attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(self._lacks(name))
        return self[name]

    def __missing__(self, name: object) -> Any:
        raise KeyError(self._lacks(name))

    def _lacks(self, name: object) -> str:
        return f"lock has no {name}, but it has {', '.join(self)}"


class ModeGame:
    """The `game` of a mode. It is one object from start to end, so a script may keep its own things on it.

    A change shows at once, on a copy of the well. The game itself takes them all when the function returns.
    """

    _well: ScriptedWell
    _changes: list[Change]

    def __getattr__(self, name: str) -> Any:
        if name in _READ_ONLY:
            return self.state()[name]
        known = [*[each for each in dir(self) if not each.startswith("_")], *_READ_ONLY]
        raise AttributeError(f"game has no {name}, but it has {', '.join(known)}")

    def __setattr__(self, name: str, value: object) -> None:
        """Each of these would otherwise be taken without a word, and do nothing."""
        if name in (*_READ_ONLY, "seconds"):
            raise AttributeError(f"game.{name} can be read, but not set. You can set {', '.join(SETTABLE)}")
        if callable(getattr(type(self), name, None)):
            raise AttributeError(f"game.{name} is a function: write game.{name}(...), with no =")
        super().__setattr__(name, value)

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
        self._make("board", [row.upper() for row in rows] if _are_texts(rows) else rows)

    @property
    def queue(self) -> str:
        return self._well.queue.shown

    @queue.setter
    def queue(self, letters: str) -> None:
        self._make(
            "queue", "".join(letters).upper() if isinstance(letters, str) or _are_texts(letters) else letters
        )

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
        """With None, it goes."""
        figure = "" if value is None else round(value, 2) if isinstance(value, float) else value
        shown = _one_line(str(label), LONGEST_COUNTER), _one_line(str(figure), LONGEST_COUNTER)
        if shown[1] != self._well.counters.get(shown[0], ""):
            self._make("counter", *shown)

    def _make(self, *change: object) -> None:
        if len(self._changes) == MOST_CHANGES:
            raise ValueError(f"one call may change the game {MOST_CHANGES} times at most. Is it in a loop?")
        self._changes.append(made := checked(change))
        self._well.make(made)


def _are_texts(values: object) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(each, str) for each in values)


def _one_line(text: str, longest: int) -> str:
    """Too much to show is no reason to end a game."""
    line = "".join(filter(str.isprintable, " ".join(text[: 10 * longest].split())))
    return line if len(line) <= longest else line[: longest - 1] + "…"
