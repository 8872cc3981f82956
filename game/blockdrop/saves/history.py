"""Storing finished games, and reading them back.

A game is first written to the small store, which takes it at once, and is removed from there only when the
database has it. The first release kept its games under the same keys, so one background task moves a game
just finished, one that an old copy of the page has played, and one that the database once refused.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, Waiting, finish, stage
from blockdrop.replay.codec import decoding, writing_code
from blockdrop.replay.envelope import REPLAY as REPLAY_CODE
from blockdrop.replay.envelope import NewerVersionError, unwrap
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary
from blockdrop.saves.autosave import Autosaves
from blockdrop.saves.database import Background, Database, RefusedError, Row, keys_from
from blockdrop.saves.entries import GAME, REPLAY, Entry, identify, may_count, read_entry
from blockdrop.saves.game_rows import DATABASE_PREFIXES, DELETED, GameMerge, batches
from blockdrop.saves.journals import SAVE
from blockdrop.saves.notices import DATABASE_CAUSES, Notices
from blockdrop.saves.records import Placing, Records, heads_of_lists, keys_since
from blockdrop.saves.small_store import ASIDE, SmallStore, aside_key, is_document, key_before_aside
from blockdrop.saves.tables import Table, usual_tables
from blockdrop.saves.upgrade import Upgrade
from blockdrop.text import _, joined

_A_SHORT_GAME = 3000  # characters
_GAMES_A_MOVE = 20  # few enough not to hold up a frame for long


class History:
    def __init__(
        self,
        small_store: SmallStore,
        database: Database,
        autosaves: Autosaves,
        upgrade: Upgrade,
        notices: Notices,
        unix_seconds: Callable[[], float],
        on_change: Callable[[], object],
    ) -> None:
        self.records = Records(small_store)
        self._small_store, self._database, self._autosaves = small_store, database, autosaves
        self._upgrade, self._notices = upgrade, notices
        self._unix_seconds, self._on_change = unix_seconds, on_change
        self._older_than = ""  # the page of recent games that is being looked at
        self._tables: set[Table] = set()  # the tables whose top games are cached
        self._followed_since: dict[str, int] = {}  # by table, the time from which all keys are cached
        self._asides_tried: set[str] = set()
        self.has_heard = False  # whether the database has answered yet, even with a refusal
        self.task = Background(self._catching_up)

    def follow(self, table: Table) -> None:
        """Caches a table's records, if it is not among the usual ones."""
        if table not in self._tables:
            self._tables.add(table)
            self.refresh()

    def follow_since(self, tables: Iterable[str], unix_seconds: int) -> None:
        """Caches the keys of all games in these tables that were played from that time on."""
        self._followed_since = dict.fromkeys(tables, max(0, unix_seconds))
        # Otherwise the first read is still to come, and will do it.
        if self.has_heard or self.task.is_running:
            self.refresh()

    # The background task

    def refresh(self) -> None:
        """Reads both stores again, as either may have changed."""
        self.task.start()

    def _catching_up(self) -> Job[None]:
        yield from self._take_back_from_small_store()
        try:
            yield from self._read_lists()
            waiting = self._keys_to_move()
            for keys in batches(waiting, _GAMES_A_MOVE):
                yield from self._move(keys)
            if (yield from self._take_back_from_database()) or waiting:
                yield from self._read_lists()
            dates = {game.played_at for game in self._autosaves.stored()}
            self._autosaves.forget_outgrown((yield from self.bodies_by_date(dates)))
            yield from self._upgrade.note_lineage()
        except RefusedError as error:
            self._notices.database_refused(error.refusal, has_reserve=self._has_reserve())
            self.has_heard = True
            self.records.look_again()
        self._on_change()

    def _read_lists(self) -> Job[None]:
        self._tables |= usual_tables(self._unix_seconds())
        followed = [keys_since(*each) for each in self._followed_since.items()]
        heads = yield from self._database.read(followed + heads_of_lists(self._tables, self._older_than))
        self.records.take_heads(heads)
        self.has_heard = True
        self._on_change()

    def _has_reserve(self) -> bool:
        """Whether the small store has taken every game so far, and would take another."""
        small_store = self._small_store
        has_refused = any(map(small_store.is_only_held, self._keys_to_move()))
        return not has_refused and not small_store.try_room(_A_SHORT_GAME)

    def _keys_to_move(self) -> list[str]:
        return [key for key in self._small_store.keys() if key.startswith(DATABASE_PREFIXES)]  # noqa: SIM118

    def _move(self, keys: list[str]) -> Job[None]:
        items = self._small_store.items(keys)
        merge = GameMerge(self._database, restores_deleted=False)
        yield from merge.take(items)
        yield from self._database.write(merge.rows)
        self.records.note_moved(items)
        for key, text in items.items():
            if self._small_store.get(key) == text:  # if it was rewritten meanwhile, it moves next time
                self._small_store.remove(key)
        for error in merge.errors:
            self._notices.set_aside(_("A saved game can't be read."), error)

    # An older release, open in the same browser, sets aside what is too new for it. This release restores it.

    def _take_back_from_small_store(self) -> Job[None]:
        asides = self._small_store.items(filter(_may_come_back, self._small_store.keys(ASIDE)))
        for key in self._upgrade.take_back(asides) | (yield from self._autosaves.take_back(asides)):
            self._small_store.remove(key)

    def _take_back_from_database(self) -> Job[bool]:
        """Returns whether anything was restored."""
        (keys,) = yield from self._database.read([keys_from(ASIDE, with_texts=False)])
        untried = sorted(filter(_may_come_back, keys.keys() - self._asides_tried))
        asides = yield from self._database.texts(untried)
        taken = self._upgrade.take_back(asides) | (yield from self._autosaves.take_back(asides))
        results = {}
        for aside, text in asides.items():
            with suppress(ValueError):
                results[read_entry(key_before_aside(aside), text).key] = text
                taken.add(aside)
        merge = GameMerge(self._database, restores_deleted=False)
        yield from merge.take(results)
        yield from self._database.write([*merge.rows, *[Row(aside, None) for aside in taken]])
        self._asides_tried |= asides.keys() - taken
        return bool(taken)

    # Adding and reading games

    def add(self, summary: Summary, replay: Replay, when_stored: Callable[[], object]) -> Job[Placing]:
        """Stores a game. One that kept going after its win replaces the result that was stored at the win.

        `when_stored` is called only if the small store takes the game.
        """
        entry = Entry((yield from stage(identify(replay), 0, 0.3)), summary, may_count(replay))
        if summary.kept_going:  # if its win was deleted, that mark would also hide this ending
            with suppress(RefusedError):
                yield from stage(self._database.write([Row(DELETED + entry.id, None)]), 0.3, 0.3)
        items = {}
        with suppress(ValueError):  # a game too long for a replay still gets its result stored
            code = yield from stage(writing_code(replay), 0.3, 1)
            items[REPLAY + entry.id] = max(code, self._small_store.get(REPLAY + entry.id) or "", key=len)
        items[entry.key] = entry.packed()
        refusals = [self._small_store.put_quietly(key, text) for key, text in items.items()]
        if not any(refusals):
            when_stored()
        self.records.look_again()
        is_cached = entry.table in self._tables
        self._tables.add(entry.table)
        self.refresh()
        while (not self.has_heard) if is_cached else self.task.is_running:
            yield Waiting(1.0)
        return self.records.placing(entry)

    def entry_under(self, key: str) -> Job[Entry]:
        """The game with this key. Raises ValueError if it is gone, or can't be read."""
        text = self._small_store.get(key) or (yield from self._database.texts([key])).get(key)
        return read_entry(key, text or "")

    def replay_of(self, entry: Entry) -> Job[Replay | None]:
        key = REPLAY + entry.id
        code = self._small_store.get(key)
        if code is None:
            try:
                code = (yield from stage(self._database.texts([key]), 0, 0)).get(key)
            except RefusedError as error:
                if self._small_store.get(entry.key) is None:
                    effect = _("This game can't be opened just now.")
                    raise PlayerError(joined(" ", [DATABASE_CAUSES[error.refusal], effect])) from None
        try:
            return None if code is None else (yield from decoding(code))
        except NewerVersionError:
            raise
        except ValueError as error:
            yield from self._set_replay_aside(key, code or "", error)
            return None

    def _set_replay_aside(self, key: str, code: str, error: ValueError) -> Job[None]:
        """Moves a damaged replay aside, which frees its key for a sound copy from a backup."""
        with suppress(RefusedError):
            yield from self._database.write([Row(aside_key(key, code), code), Row(key, None)])
            self._notices.set_aside(_("A saved replay can't be read."), error)

    def bodies_by_date(self, dates: Iterable[int]) -> Job[dict[int, list[str]]]:
        """The bodies of the stored replays, for each of these values of `played_at`."""
        dates = list(dates)
        found = yield from self._database.read([keys_from(f"{REPLAY}{date}-") for date in dates])
        return {date: bodies_of(rows.values()) for date, rows in zip(dates, found, strict=True)}

    def look_back(self, older_than: str) -> Job[None]:
        """Caches the page of games that are older than the one with this id."""
        self._older_than = older_than
        self.refresh()
        return self.task.settled()


def _may_come_back(aside: str) -> bool:
    key = key_before_aside(aside)
    return key.startswith((GAME, SAVE)) or is_document(key)


def bodies_of(codes: Iterable[str]) -> list[str]:
    bodies = []
    for code in codes:
        with suppress(ValueError):
            bodies.append(finish(unwrap(REPLAY_CODE, code)))
    return bodies
