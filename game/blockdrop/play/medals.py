"""What each medal asks of a game. A mode sets its own targets: three, or six with the marks beyond gold."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from blockdrop.play.falling import NEVER
from blockdrop.play.seats import STRENGTHS
from blockdrop.text import Text, _, figures

NO_MEDAL, BRONZE, SILVER, GOLD, PLATINUM, RUBY, DIAMOND = range(7)


class Target(NamedTuple):
    result: int | None  # as the mode's ranking has it; None if it can't be earned with these options
    task: Text  # a sentence


def scores(points: Iterable[int]) -> list[Target]:
    return [Target(each, _("Score {points} points.", points=each)) for each in points]


def finishes(rows: int, seconds: Iterable[int]) -> list[Target]:
    return [
        Target(each * 1000, _("Clear {rows} rows within {time}.", rows=rows, time=figures.clock(each * 1000)))
        for each in seconds
    ]


def wins_against(strength: int, task: Callable[[Text], Text]) -> list[Target]:
    """A win in any time, against that medal's strength or a greater one. `task` is given its name."""
    return [Target(NEVER if strength >= each else None, task(STRENGTHS[each])) for each in (1, 3, 4)]


def medal_for(result: int | None, targets: list[Target], *, lowest_first: bool) -> int:
    """The highest that this result earns."""
    medal = NO_MEDAL
    for rank, (needed, _task) in enumerate(targets, BRONZE):
        if (
            result is not None
            and needed is not None
            and (result <= needed if lowest_first else result >= needed)
        ):
            medal = rank
    return medal
