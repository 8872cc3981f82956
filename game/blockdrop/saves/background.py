"""A job that keeps up with the stores, and goes on by itself each time the database answers."""

from collections.abc import Callable

from blockdrop.base.jobs import Job, Waiting


class Background:
    def __init__(self, catch_up: Callable[[], Job[None]]) -> None:
        self._catch_up = catch_up
        self._task: Job[None] | None = None
        self._is_due = False

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def start(self) -> None:
        """If it is already running, it runs once more afterwards."""
        self._is_due = True
        if self._task is None:
            self._task = self._running()
            self.proceed()

    def proceed(self) -> None:
        """As far as it can go before the database answers."""
        if self._task and not any(isinstance(progress, Waiting) for progress in self._task):
            self._task = None

    def settled(self) -> Job[None]:
        while self._task:
            yield Waiting()

    def _running(self) -> Job[None]:
        while self._is_due:
            self._is_due = False
            yield from self._catch_up()
