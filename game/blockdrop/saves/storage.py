"""`Saves` puts together all that is stored between visits. Making one reads nothing yet."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from blockdrop.base.jobs import Job
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from blockdrop.saves.autosave import Autosaves
from blockdrop.saves.database import Database, Send
from blockdrop.saves.documents import Documents
from blockdrop.saves.edits import EditStore
from blockdrop.saves.history import History
from blockdrop.saves.notices import Notices
from blockdrop.saves.records import Placing
from blockdrop.saves.small_store import SmallStore
from blockdrop.saves.store import Store
from blockdrop.saves.upgrade import Declared, Upgrade


class Saves:
    def __init__(
        self,
        store: Store,
        send: Send,
        unix_seconds: Callable[[], float],
        draw_id: Callable[[], str],
        declared: Declared,
        on_change: Callable[[], object],
    ) -> None:
        """`send` carries requests to the database. `on_change` is called when data may have changed."""
        self.declared = declared
        self.notices = Notices()
        self.small_store = small_store = SmallStore(store, self.notices)
        self.database = database = Database(send)
        self.edit_store = EditStore(small_store, database, self.notices, on_change)
        self.documents = Documents(self.edit_store, small_store, unix_seconds, draw_id)
        self.upgrade = Upgrade(declared, self.documents, self.edit_store, small_store, database, self.notices)
        self.autosaves = Autosaves(small_store)
        self.history = History(
            small_store, database, self.autosaves, self.upgrade, self.notices, unix_seconds, on_change
        )
        self.records = self.history.records

    def hear_database(self, number: int, kind: Literal["progress", "done", "refused"], value: Any) -> None:
        self.database.hear(number, kind, value)
        self.edit_store.task.proceed()
        self.history.task.proceed()

    def refresh(self) -> None:
        """Reads both stores again, as either may have changed."""
        self.edit_store.refresh()
        self.history.refresh()

    def settled(self) -> Job[None]:
        """Ends when the database has been read, and everything waiting to move into it has moved."""
        if self.edit_store.why_unread and not self.edit_store.task.is_running:
            self.edit_store.refresh()
        yield from self.history.task.settled()
        yield from self.edit_store.task.settled()

    def announce_change(self) -> Job[None]:
        """Tells the other tabs that the database has been written to. Ends when this tab has reread it."""
        self.small_store.wake_other_tabs()
        self.refresh()
        return self.settled()

    def finish_game(self, recording: Recording) -> Job[Placing]:
        """Stores a finished game. Its autosave stays until either store has its result and its replay."""
        self.autosaves.withdraw(recording)
        forget = partial(self.autosaves.forget, recording)
        return self.history.add(summarise(recording), recording.replay(), forget)
