"""Keeps the games in progress in the small store, where a killed tab can't lose them.

A journal's pages are written before its head, so what is stored is always a whole game. Only one tab ever
writes to a journal: carrying on starts a new one.
"""

from binascii import crc32
from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage
from blockdrop.play.inputs import Input
from blockdrop.replay.codec import goes_on_from, reading_body
from blockdrop.replay.logs import Appender
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import MAX_INPUTS, Replay
from blockdrop.saves.journals import (
    PAGE_LENGTH,
    SAVE,
    SESSION,
    Head,
    Unfinished,
    free_id,
    is_lifelong,
    journal_ids,
    packed_head,
    page_key,
    parse_head,
)
from blockdrop.saves.small_store import SmallStore, key_before_aside, unpack
from blockdrop.text import _

_SLICE = 1000  # inputs
_UNREADABLE = _("An unfinished game can't be read.")


class _Journal:
    def __init__(self, journal_id: str, logs: list[list[Input]]) -> None:
        self.id = journal_id
        self.pages: list[str] = []
        self.pages_stored = 0
        self.tail = ""
        self.checksum = 0  # of the pages and the tail
        self.replaces: str | None = None  # the journal it carries on, until this one is safely stored
        self._logs, self._appender = logs, Appender(len(logs))

    @property
    def inputs_left(self) -> int:
        return self._appender.left(self._logs)

    def append(self, most: int = MAX_INPUTS) -> None:
        """Up to so many of each seat's new inputs."""
        text = self._appender.write(self._logs, most)
        self.checksum = crc32(text.encode(), self.checksum)
        self.tail += text
        if len(self.tail) >= PAGE_LENGTH:
            self.pages.append(self.tail)
            self.tail = ""


class Autosaves:
    def __init__(self, small_store: SmallStore) -> None:
        self._small_store = small_store
        self._journals: WeakKeyDictionary[Recording, _Journal] = WeakKeyDictionary()
        self._withdrawn: set[str] = set()  # the ids of journals whose games have ended in this visit

    def save(self, recording: Recording) -> None:
        journal = self._journals.get(recording) or self._open_first(recording)
        small_store, key = self._small_store, SAVE + journal.id
        self._withdrawn.discard(journal.id)
        if journal.pages_stored and small_store.get(key) is None:  # another tab took it over, or discarded it
            journal.pages_stored = 0
        sealed = len(journal.pages)
        journal.append()
        head = packed_head(recording, len(journal.pages), journal.tail, journal.checksum)
        if not self._store_pages(journal, sealed):
            small_store.hold(key, head)
        elif small_store.put(key, head) and journal.replaces:
            self._erase(journal.replaces)
            journal.replaces = None

    def unfinished(self) -> list[Unfinished]:
        """The latest first."""
        hidden = self._withdrawn | {journal.replaces for journal in self._journals.values()}
        return [game for game in self.stored() if game.id not in hidden and not game.id.startswith(SESSION)]

    def sessions(self, mode: str) -> list[Unfinished]:
        """The latest first. A backup or another tab can bring more than one."""
        return [game for game in self.stored() if game.id.startswith(SESSION) and game.setup.mode.key == mode]

    def stored(self) -> list[Unfinished]:
        """With those that are no longer offered, but stay until something surer has taken their place."""
        games = [head.game for head in map(self._head, journal_ids(self._small_store.keys(SAVE))) if head]
        return sorted(games, key=lambda game: (game.played_at, game.time_ms, game.id), reverse=True)

    def carry_on(self, game: Unfinished) -> Job[Recording]:
        """With every key released. If it was saved on its very last lock, the game has already ended."""
        replay = yield from stage(self.replay_of(game), 0, 0.1)
        recording = yield from stage(resume(replay), 0.1, 0.9)
        for seat, well in enumerate(recording.contest.wells):
            for action in sorted(well.keys_down):  # nobody is holding them any more
                recording.apply(seat, Input(recording.contest.time, "release", action))
        recording.take_events()
        journal = self._open(recording, free_id(game.id, lambda key: key == SAVE + game.id or self._has(key)))
        total = journal.inputs_left
        while left := journal.inputs_left:
            sealed = len(journal.pages)
            journal.append(_SLICE // len(recording.logs))
            self._store_pages(journal, sealed)
            yield 1 - 0.1 * left / total
        journal.replaces = game.id
        self.save(recording)
        return recording

    def withdraw(self, recording: Recording) -> None:
        """It has ended, so it is not offered again in this visit, whether or not a store takes its result."""
        if journal := self._journals.get(recording):
            self._withdrawn.update(filter(None, (journal.id, journal.replaces)))

    def forget(self, recording: Recording) -> None:
        if journal := self._journals.pop(recording, None):
            self._erase(journal.id)
            if journal.replaces:
                self._erase(journal.replaces)

    def body(self, game: Unfinished) -> str:
        """Of its replay; empty if it is gone or damaged."""
        with suppress(ValueError):
            if head := self._head(game.id):
                return head.body(self._small_store.get)
        return ""

    def forget_outgrown(self, finished: dict[int, list[str]]) -> None:
        """Forget each game that is all there in a finished one, or in one that has been played further.

        `finished` has the bodies of replays, by their `played_at`.
        """
        further: dict[int, list[Unfinished]] = {}
        for game in self.stored():
            kept = further.setdefault(game.played_at, [])
            bodies = [*finished.get(game.played_at, ()), *map(self.body, kept)]
            if any(goes_on_from(body, self.body(game)) for body in bodies):
                self._erase(game.id)
            elif not self._small_store.is_only_held(SAVE + game.id):
                kept.append(game)

    def take_back(self, asides: dict[str, str]) -> Job[set[str]]:
        """Of these entries that were set aside, returns the keys of those that are now in their places.

        An older copy of the page sets aside the head of a game that is too new for it, once for each save
        that it sees. It may leave the pages where they are.
        """
        small_store, taken = self._small_store, set[str]()
        aside_of = {key_before_aside(aside): aside for aside in asides}
        heads: list[tuple[Head, str]] = []
        for aside, text in asides.items():
            for journal_id in journal_ids([key_before_aside(aside)]):
                with suppress(ValueError):
                    heads.append((unpack(text, partial(parse_head, journal_id)), aside))
        for head, aside in sorted(heads, key=lambda each: (-each[0].pages, -len(each[0].tail))):
            pages = {key: asides[aside_of[key]] for key in head.page_keys if key in aside_of}
            with suppress(ValueError):
                body = head.body((small_store.items(head.page_keys) | pages).get)
                if self._has(SAVE + head.game.id):
                    is_back = goes_on_from(self.body(head.game), body)
                else:
                    yield from reading_body(body)
                    items = pages | {SAVE + head.game.id: asides[aside]}
                    is_back = all(small_store.put(key, text) for key, text in items.items())
                if is_back and not small_store.is_only_held(SAVE + head.game.id):
                    taken |= {aside, *[aside_of[key] for key in pages]}
        return taken

    def _open_first(self, recording: Recording) -> _Journal:
        setup = recording.contest.setup
        first_id = f"{recording.played_at}-{setup.seed}-0"
        if not is_lifelong(recording):
            return self._open(recording, free_id(first_id, self._has))
        for earlier in self.sessions(setup.mode.key):
            self._erase(earlier.id)
        return self._open(recording, free_id(SESSION + first_id, self._has))

    def _open(self, recording: Recording, journal_id: str) -> _Journal:
        journal = self._journals[recording] = _Journal(journal_id, recording.logs)
        return journal

    def _has(self, key: str) -> bool:
        return self._small_store.get(key) is not None

    def _store_pages(self, journal: _Journal, first_new: int) -> bool:
        """Returns whether the store has them all."""
        while (number := journal.pages_stored) < len(journal.pages):
            if not self._small_store.put(page_key(journal.id, number), journal.pages[number]):
                for later in range(first_new, len(journal.pages)):
                    self._small_store.hold(page_key(journal.id, later), journal.pages[later])
                return False
            journal.pages_stored += 1
        return True

    def _keys_of(self, journal_id: str) -> list[str]:
        return [SAVE + journal_id, *self._small_store.keys(f"{SAVE}{journal_id}:")]

    def _erase(self, journal_id: str) -> None:
        self._withdrawn.discard(journal_id)
        for key in self._keys_of(journal_id):
            self._small_store.remove(key)

    def _head(self, journal_id: str) -> Head | None:
        return self._small_store.read(
            SAVE + journal_id, lambda data: parse_head(journal_id, data), _UNREADABLE
        )

    def replay_of(self, game: Unfinished) -> Job[Replay]:
        head = self._head(game.id)
        if head is None:
            raise PlayerError(_("This game is no longer saved. It may have been carried on in another tab."))
        try:
            return (yield from reading_body(head.body(self._small_store.get)))
        except PlayerError as error:
            for key in self._keys_of(game.id):
                self._small_store.set_aside(key, _UNREADABLE, error)
            raise
