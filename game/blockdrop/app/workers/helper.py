"""The worker that thinks for our bot, Review, Hint and the solver. Without it, the page does that work."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from blockdrop.app.page.outbox import Outbox
from blockdrop.app.workers.channel import Channel, WorkerLost
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.guests.wire import packed, unpacked

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

_PATIENCE_MS = 3000  # it reports every slice, so by then it has died
_HEAD_START_SECONDS = 1  # before the worker is started, since starting it slows the first job
# A worker draws no frames, which saves about this share of a job. A job that is further on stays in the page.
_WORTH_MOVING = 0.15


class Helper:
    def __init__(self, out: Outbox, stopwatch: Callable[[], float]) -> None:
        self._stopwatch = stopwatch
        self.channel = Channel(out, "helper", patience_ms=_PATIENCE_MS)

    def do(self, function: Callable[[*Arguments], Job[T]], *arguments: *Arguments) -> Job[T]:
        """The function's job, wherever it can be done now. It must change nothing, as it may be begun twice.

        A worker takes a second or more to start, so meanwhile the job runs here, and a short one ends here.
        """
        here, progress, start_at = function(*arguments), 0.0, self._stopwatch() + _HEAD_START_SECONDS
        while True:
            if self.channel.state == "ready" and progress < _WORTH_MOVING:
                try:
                    answer = unpacked((yield from self.channel.ask(_packing, function, arguments)))
                except WorkerLost:
                    continue
                if isinstance(answer, PlayerError):
                    raise answer
                result: T = answer
                return result
            try:
                progress = next(here)
            except StopIteration as stop:
                self.channel.start()  # for the next job
                result = stop.value
                return result
            if self._stopwatch() >= start_at and progress < _WORTH_MOVING:
                self.channel.start()
            yield progress

    def doing(self, function: Callable[[*Arguments], Job[T]]) -> Callable[[*Arguments], Job[T]]:
        return lambda *arguments: self.do(function, *arguments)


def _packing(function: Callable[..., Job[object]], arguments: tuple[object, ...]) -> Job[str]:
    try:
        return packed((yield from function(*arguments)))
    except PlayerError as error:
        return packed(error)
