"""Long work, cut into slices so that the page can draw between them.

A job is a generator. It yields its progress, from 0 to 1, every millisecond or two, and returns its result.
Nothing happens until it is run.
"""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")

Job = Generator[float, None, T]

ENDED = float("inf")


class Waiting(float):
    """Progress yielded by a job that can't go on until the page delivers an answer to it."""


def finish(job: Job[T]) -> T:
    """Run a job to its end in one go."""
    try:
        while True:
            next(job)
    except StopIteration as stop:
        result: T = stop.value
        return result


def stage(job: Job[T], start: float, end: float) -> Job[T]:
    """Runs a job inside a larger one, scaling its progress to the range from `start` to `end`."""
    while True:
        try:
            progress = next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result
        reached = min(end, start + (end - start) * progress)
        yield Waiting(reached) if isinstance(progress, Waiting) else reached


def step(job: Job[T], done: int, total: int) -> Job[T]:
    """Runs a job as one of `total` equal parts of a larger one, after `done` others."""
    return stage(job, done / total, (done + 1) / total)


def advance_for(job: Job[T], stopwatch: Callable[[], float], seconds: float) -> tuple[float, T | None]:
    """Runs a job for about `seconds`. Returns its progress and None, or `ENDED` and its result."""
    until = stopwatch() + seconds
    try:
        while True:
            progress = next(job)
            if isinstance(progress, Waiting) or stopwatch() >= until:
                return progress, None
    except StopIteration as stop:
        return ENDED, stop.value
