"""Stand-ins for a browser's two stores, and a visit's Saves on them."""

import json
from bisect import bisect_left, bisect_right
from itertools import count

from blockdrop.app.shell import every_document
from blockdrop.base.jobs import Waiting
from blockdrop.saves.storage import Saves
from blockdrop.saves.store import MemoryStore
from tests.support.stacker import PLAYED_AT

_IDS = count(1)


def draw_id():
    """No two are the same, on any device of a test."""
    return f"{next(_IDS):010x}"


class MemoryDatabase:
    """Does what web/js/platform/database.js does. `capacity` is in characters; at 0 it is blocked."""

    def __init__(self, capacity=None):
        self.capacity = capacity
        self.rows = {}  # each a text and its places
        self.rows_read = 0
        self._gathered = []
        self._orders = {}

    @property
    def texts(self):
        return {key: text for key, (text, _) in self.rows.items()}

    @property
    def used(self):
        return _size(self.rows)

    def carry_out(self, number, operation, argument):
        """The kind of answer and its value, if there is one."""
        if operation == "gather":
            self._gathered += argument
            return None
        gathered, self._gathered = self._gathered, []
        if self.capacity == 0:
            return "refused", "blocked"
        if operation == "write":
            return self._write(gathered + argument)
        if operation == "find":
            return "done", [row for row in self._read(*argument[0]) if argument[1] in row[1]]
        if operation == "measure":
            found = {key: self.rows[key] for key, _ in self._read(*argument)}
            return "done", [len(found), _size(found)]
        return "done", [self._read(*each) for each in argument]

    def _read(self, of, first, last, most, with_texts, shape):
        if of not in self._orders:
            self._orders[of] = sorted(
                (place, key)
                for key, (_, places) in self.rows.items()
                for place in ([key] if of == "keys" else places)
            )
        order = self._orders[of]
        start, end = bisect_left(order, (first,)), bisect_right(order, last, key=lambda each: each[0])
        found = [[key, self.rows[key][0] if with_texts else ""] for _, key in order[start:end][:most]]
        self.rows_read += len(found)
        return [[key, _excerpt(text, shape) if shape else text] for key, text in found]

    def _write(self, changes):
        rows = self.rows | {key: (text, places) for key, text, places in changes}
        rows = {key: row for key, row in rows.items() if row[0] is not None}
        if self.capacity is not None and _size(rows) > max(self.capacity, self.used):
            return "refused", "full"
        self.rows, self._orders = rows, {}
        return "done", None


def _excerpt(text, shape):
    def pruned(value, shape):
        return {
            name: pruned(value[name], inner) if inner else value[name]
            for name, inner in shape.items()
            if name in value
        }

    try:
        return json.dumps(pruned(json.loads(text), shape))
    except (ValueError, TypeError):
        return text


def _size(rows):
    return sum(len(key) + len(text) for key, (text, _) in rows.items())


class BrowserStorage(MemoryStore):
    """The small store, with the database beside it. `capacity` is in characters; at 0 it is blocked."""

    def __init__(self, capacity=None, database_capacity=None):
        super().__init__()
        self.capacity, self.database = capacity, MemoryDatabase(database_capacity)

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.items.items())

    def set(self, key, text):
        if self.capacity is not None:
            growth = len(text) - len(self.items[key]) if key in self.items else len(key) + len(text)
            if growth > 0 and self.used + growth > self.capacity:
                return "full" if self.capacity else "blocked"
        return super().set(key, text)

    @property
    def everything(self):
        """By key, without the small store's prefix."""
        small = {key.removeprefix("blockdrop:"): text for key, text in self.items.items()}
        return small | self.database.texts


class Tab(Saves):
    """Saves whose database answers only when `answer`, `settle` or `run` lets it."""

    def __init__(self, storage, now=PLAYED_AT, *, settled=True, declared=None):
        self.storage, self.requests = storage, []
        super().__init__(
            storage,
            lambda *request: self.requests.append(json.dumps(request)),
            lambda: now,
            draw_id,
            every_document if declared is None else lambda: declared,
            bool,
        )
        self.upgrade.take_changes()
        self.refresh()
        if settled:
            self.settle()

    def answer(self):
        """One request. Returns whether there was one."""
        if not self.requests:
            return False
        number, *request = json.loads(self.requests.pop(0))
        if answer := self.storage.database.carry_out(number, *request):
            self.hear_database(number, *answer)
        return True

    def settle(self):
        while self.answer():
            pass
        return self

    def run(self, job):
        try:
            while True:
                if isinstance(next(job), Waiting):
                    assert self.requests, "it waits for nothing"
                    self.settle()
        except StopIteration as stop:
            self.settle()
            return stop.value
