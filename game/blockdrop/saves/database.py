"""The large store: rows of text in the page's IndexedDB, which answers later.

A row has a key, and may have a place in any number of lists. A place is a string, so a list is every place
that starts alike, in order. web/js/platform/database.js carries the requests out.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, Literal, NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, Waiting, stage
from blockdrop.saves.notices import DATABASE_CAUSES
from blockdrop.saves.store import Refusal
from blockdrop.text import _, joined

Send = Callable[[int, str, Any], object]  # a request's number, its operation, and what that takes

_PAST_ALL = "\uffff"
_CHARACTERS_A_MESSAGE = 500_000


class RefusedError(PlayerError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(joined(" ", [DATABASE_CAUSES[refusal], _("Nothing has been changed.")]))
        self.refusal = refusal


class Row(NamedTuple):
    key: str
    text: str | None  # None removes the row
    places: Sequence[str] = ()


# The names to keep of a JSON object. Each has the shape of its value, or None to keep all of that.
Shape = Mapping[str, "Shape | None"]


class Range(NamedTuple):
    of: Literal["keys", "places"]
    first: str
    last: str
    most: int | None = None
    with_texts: bool = True  # without, each text comes back empty
    shape: Shape | None = None  # with one, each text is JSON, and comes back with only what the shape names


class Size(NamedTuple):
    rows: int
    characters: int


def exactly(key: str) -> Range:
    return Range("keys", key, key)


def keys_from(start: str, *, with_texts: bool = True) -> Range:
    return Range("keys", start, start + _PAST_ALL, None, with_texts)


def in_parts(keys: Iterable[str], size: int) -> list[Range]:
    """Ranges that cover these sorted keys, `size` keys to a range."""
    ordered = list(keys)
    parts = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    return [Range("keys", part[0], part[-1]) for part in parts]


def listed(start: str, most: int | None = None, *, after: str = "", with_texts: bool = True) -> Range:
    """The range of a list's first rows, or of the rows that follow the place `start + after`."""
    return Range("places", start + (after and after + _PAST_ALL), start + _PAST_ALL, most, with_texts)


class Database:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._numbers = count()
        # The latest answer to each request that a job waits for.
        self._latest: dict[int, tuple[str, Any]] = {}

    def hear(self, number: int, kind: Literal["progress", "done", "refused"], value: Any) -> None:
        if number in self._latest:
            self._latest[number] = kind, value

    def read(self, ranges: Sequence[Range]) -> Job[list[dict[str, str]]]:
        """The texts in each range, by key, all as of one moment."""
        found = (yield from self._ask("read", ranges)) if ranges else []
        return [dict(rows) for rows in found]

    def texts(self, keys: Iterable[str]) -> Job[dict[str, str]]:
        """Of those of these keys that are there."""
        found = yield from self.read([exactly(key) for key in keys])
        return {key: text for rows in found for key, text in rows.items()}

    def write(self, rows: Sequence[Row]) -> Job[None]:
        """Writes all of the rows or none, even if the tab is closed meanwhile."""
        number, start, size = next(self._numbers), 0, 0
        for end, row in enumerate(rows):
            if size > _CHARACTERS_A_MESSAGE:
                self._send(number, "gather", rows[start:end])
                start, size = end, 0
                yield Waiting(0.3 * end / len(rows))
            size += len(row.key) + len(row.text or "")
        if rows:
            yield from stage(self._ask("write", rows[start:], number), 0.3, 1)

    def measure(self, start: str) -> Job[Size]:
        """The size of the rows whose keys begin with `start`."""
        return Size(*(yield from self._ask("measure", keys_from(start))))

    def find(self, start: str, part: str) -> Job[dict[str, str]]:
        """The texts that have `part` in them, of the rows whose keys begin with `start`."""
        return dict((yield from self._ask("find", (keys_from(start), part))))

    def _ask(self, operation: str, argument: object, number: int | None = None) -> Job[Any]:
        number = next(self._numbers) if number is None else number
        self._latest[number] = "progress", 0.0
        try:
            self._send(number, operation, argument)
            while self._latest[number][0] == "progress":
                yield Waiting(self._latest[number][1])
        finally:
            kind, value = self._latest.pop(number)
        if kind == "refused":
            raise RefusedError(value)
        return value


class Background:
    """A job that keeps up with the stores. It goes on by itself each time the database answers."""

    def __init__(self, catch_up: Callable[[], Job[None]]) -> None:
        self._catch_up = catch_up
        self._task: Job[None] | None = None
        self._is_due = False

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def start(self) -> None:
        """Starts the job. If it is already running, it runs once more afterwards."""
        self._is_due = True
        if self._task is None:
            self._task = self._running()
            self.proceed()

    def proceed(self) -> None:
        """Runs the job until it ends, or has to wait for the database."""
        if self._task and not any(isinstance(progress, Waiting) for progress in self._task):
            self._task = None

    def settled(self) -> Job[None]:
        while self._task:
            yield Waiting()

    def _running(self) -> Job[None]:
        while self._is_due:
            self._is_due = False
            yield from self._catch_up()
