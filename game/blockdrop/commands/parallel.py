"""Work spread over the machine's cores, which can be stopped at any moment and leaves no process behind.

The standard pools won't do: one hangs if a worker dies, and the other can't stop work that has begun.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn, TypeVar, cast

Task = TypeVar("Task")
Report = TypeVar("Report")


def core_count() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spread(
    work: Callable[[Task], Iterable[Report]], tasks: Iterable[Task], processes: int
) -> Generator[Report, None, None]:
    """Yields the reports of `work` on each task, as they come. None is reserved. `close()` stops the work."""
    context, waiting = multiprocessing.get_context("spawn"), iter(tasks)
    workers = []
    busy: list[Any] = []  # a pipe's end has another class on Windows
    try:
        for task in islice(waiting, processes):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_serve, args=(work, theirs))
            worker.start()
            workers.append(worker)
            theirs.close()
            ours.send(task)
            busy.append(ours)
        while busy:
            for line in cast("list[Connection[Any, Any]]", wait(busy)):
                if (report := _receive(line)) is not None:
                    yield report
                elif following := list(islice(waiting, 1)):
                    line.send(following[0])
                else:
                    busy.remove(line)
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _receive(line: "Connection[Any, Any]") -> Any:
    try:
        report = line.recv()
    except (EOFError, ConnectionError):
        raise ChildProcessError("a process that was playing has died") from None
    if isinstance(report, OSError | ValueError):
        raise report
    return report


def _serve(work: Callable[[Any], Iterable[object]], line: "Connection[Any, Any]") -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches every process; the parent acts on it
    signal.signal(signal.SIGTERM, _unwind)
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            task = line.recv()
            try:
                for report in work(task):
                    line.send(report)
            except (OSError, ValueError) as error:  # such as a full disk, which the command names in one line
                line.send(error)
            line.send(None)


def _unwind(*_: object) -> NoReturn:
    """Exits by an exception, so that the work can end its child processes. Further signals are ignored."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise SystemExit
