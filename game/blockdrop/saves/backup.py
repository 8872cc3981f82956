"""Backups: the file's format, exporting one, reading one, and importing it.

The file holds every key and its text as lines of JSON, deflated, in base 64, in an envelope. Reading it
changes nothing, and sets unreadable entries aside just as storage does. An import adds all of it or none, and
loses nothing that is already stored.
"""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from blockdrop.base.checks import check_whole
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage, step
from blockdrop.replay.codec import decoding, goes_on_from
from blockdrop.replay.envelope import (
    BACKUP,
    NewerVersionError,
    altered,
    from_base_64,
    to_base_64,
    unwrap,
    wrap,
)
from blockdrop.replay.playback import resume
from blockdrop.replay.summary import summarise
from blockdrop.replay.untrusted import read_json
from blockdrop.saves.database import Database, RefusedError, Row, in_parts, keys_from, listed
from blockdrop.saves.documents import Document
from blockdrop.saves.edits import EDIT, Edit, read_edit
from blockdrop.saves.entries import GAME, REPLAY, Entry, identify, may_count, read_entry
from blockdrop.saves.game_rows import (
    DATABASE_PREFIXES,
    DELETED,
    NEWEST,
    GameMerge,
    Listing,
    age_of,
    batches,
    game_id,
    listing_of,
)
from blockdrop.saves.history import bodies_of
from blockdrop.saves.journals import SAVE, SESSION, Head, free_id, journal_ids, page_key, parse_head
from blockdrop.saves.notices import DATABASE_CAUSES, SMALL_STORE_CAUSES
from blockdrop.saves.records import TOP
from blockdrop.saves.small_store import PREFIX, aside_key, is_document, unpack
from blockdrop.saves.storage import Saves
from blockdrop.saves.upgrade import OF_THIS_BROWSER, counted_on, edits_in, is_known
from blockdrop.text import Text, _, joined

MAX_UNPACKED = 200_000_000  # bytes
MAX_KEYS = 200_000

_PACK_SLICE = 24_000
_UNPACK_SLICE = 64_000  # base 64 can be cut only at a multiple of 4


# The file


class Packer:
    def __init__(self) -> None:
        self._deflater = zlib.compressobj()
        self._packed = bytearray()
        self._size = self._keys = 0

    def add(self, items: Mapping[str, str]) -> Job[None]:
        for done, item in enumerate(items.items()):
            line = f"{json.dumps(item)}\n".encode()
            self._size, self._keys = self._size + len(line), self._keys + 1
            _check_limits(self._size, self._keys)
            for start in range(0, len(line), _PACK_SLICE):
                self._packed += self._deflater.compress(line[start : start + _PACK_SLICE])
                yield done / len(items)

    def text(self) -> str:
        self._packed += self._deflater.flush()
        return wrap(BACKUP, to_base_64(self._packed)) + "\n"


def unpacking(data: bytes | str) -> Job[dict[str, str]]:
    body = yield from stage(unwrap(BACKUP, data), 0, 0.1)
    items: dict[str, str] = {}
    unended = bytearray()
    size = keys = 0
    for progress, part in _inflated(body):
        size, keys = size + len(part), keys + part.count(b"\n")
        _check_limits(size, keys)
        unended += part
        if b"\n" in part:
            *lines, unended = unended.split(b"\n")
            items |= dict(map(_item, lines))
        yield 0.1 + 0.9 * progress
    return items


def _inflated(body: str) -> Iterator[tuple[float, bytes]]:
    """Inflates the body in parts of limited size. Yields each with the progress so far."""
    inflater = zlib.decompressobj()
    try:
        for start in range(0, len(body), _UNPACK_SLICE):
            packed = from_base_64(body[start : start + _UNPACK_SLICE])
            while not inflater.eof and (part := inflater.decompress(packed, _UNPACK_SLICE)):
                packed = inflater.unconsumed_tail
                yield start / len(body), part
    except (ValueError, zlib.error):
        raise altered(BACKUP) from None
    if not inflater.eof:
        raise altered(BACKUP)


def _item(line: bytearray) -> tuple[str, str]:
    try:
        item = read_json(line)
    except ValueError:
        raise altered(BACKUP) from None
    if not (isinstance(item, list) and list(map(type, item)) == [str, str]):
        raise altered(BACKUP)
    return item[0], item[1]


def _check_limits(size: int, keys: int) -> None:
    if size > MAX_UNPACKED:
        raise PlayerError(
            _("This backup is too large: the limit is {most} MB unpacked.", most=MAX_UNPACKED // 10**6)
        )
    if keys > MAX_KEYS:
        raise PlayerError(_("This backup is too large: the limit is {most} entries.", most=MAX_KEYS))


# Exporting

_ROWS_A_READ = 100


def exporting(saves: Saves) -> Job[str]:
    yield from saves.settled()
    # The small store comes first, so a game that another tab moves meanwhile is in one or the other.
    keys = [key for key in sorted(saves.small_store.keys()) if not _stays_here(saves, key)]
    small, packer = saves.small_store.items(keys), Packer()
    try:
        yield from stage(_packing_database(saves.database, packer, small), 0, 0.97)
    except RefusedError as error:
        saves.notices.backup_lacks_database(error.refusal)
    yield from stage(packer.add(small), 0.97, 1)
    return packer.text()


def _stays_here(saves: Saves, key: str) -> bool:
    """Whether a key is left out of backups. A version 1 document is, since its edits are exported."""
    return key.startswith(OF_THIS_BROWSER) or is_known(saves.declared(), key)


def _packing_database(database: Database, packer: Packer, small: dict[str, str]) -> Job[None]:
    """Packs the database's games, and adds its edits to `small`. Of a replay in both, the longer is kept."""
    # Edits are read in one go, since another tab may replace one between two reads.
    edits, *kinds = yield from database.read(
        [keys_from(EDIT), *[keys_from(kind, with_texts=False) for kind in DATABASE_PREFIXES]]
    )
    small |= edits
    parts = [part for keys in kinds for part in in_parts(keys, _ROWS_A_READ)]
    for done, part in enumerate(parts):
        (rows,) = yield from step(database.read([part]), done, len(parts))
        for key in rows.keys() & small.keys():
            rows[key] = max(rows[key], small.pop(key), key=len)
        yield from step(packer.add(rows), done, len(parts))


# Reading

# An import checks records by playing them again, for up to about ten Sprints. A year's would take an hour.
_MOST_REPLAYED = 20_000  # characters of replay, and tenths of a second of play
_LATEST_STAMP = 10**14  # past the year 5000, which still leaves room for later edits


class Journal(NamedTuple):
    head: Head
    head_text: str
    pages: list[str]
    body: str


class Backup(NamedTuple):
    games: dict[str, str]  # results, replays and what is set aside, by key
    journals: list[Journal]
    edits: list[Edit]

    @property
    def game_count(self) -> int:
        return sum(key.startswith(GAME) for key in self.games)


def reading(data: bytes | str, declared: Sequence[Document[Any]]) -> Job[Backup]:
    items = yield from stage(unpacking(data), 0, 0.6)
    journals = yield from stage(_taking_journals(items), 0.6, 0.63)
    backup = Backup({}, journals, (yield from stage(_taking_edits(items, declared), 0.63, 0.65)))
    for key, text in items.items():
        if key.startswith(OF_THIS_BROWSER):  # older releases export these keys too
            continue
        backup.games[key if key.startswith(DATABASE_PREFIXES) else aside_key(key, text)] = text
    yield from stage(_recomputing_records(backup.games), 0.65, 1)
    return backup


def _taking_journals(items: dict[str, str]) -> Job[list[Journal]]:
    journals, ids = [], journal_ids(items)
    for done, journal_id in enumerate(ids):
        with suppress(ValueError):
            journals.append(_take_journal(items, journal_id))
        yield done / len(ids)
    return journals


def _take_journal(items: dict[str, str], journal_id: str) -> Journal:
    head = unpack(items[SAVE + journal_id], lambda data: parse_head(journal_id, data))
    body = head.body(items.get)
    return Journal(head, items.pop(SAVE + journal_id), [items.pop(key, "") for key in head.page_keys], body)


def _taking_edits(items: dict[str, str], declared: Sequence[Document[Any]]) -> Job[list[Edit]]:
    keys = [key for key in items if key.startswith(EDIT) or is_document(key)]
    has_version_1 = any(is_known(declared, key) for key in filter(is_document, keys))
    device, edits = counted_on(items if has_version_1 else {})
    for done, key in enumerate(keys):
        with suppress(ValueError):
            text = items[key]
            edits += edits_in(declared, key, text, device) if is_document(key) else [_sound_edit(key, text)]
            del items[key]
        yield done / len(keys)
    return edits


def _sound_edit(name: str, text: str) -> Edit:
    edit = read_edit(name, text)
    check_whole("a stamp", max([edit.stamp, *edit.seen.values()]), 0, _LATEST_STAMP)
    return edit


def _recomputing_records(games: dict[str, str]) -> Job[None]:
    """Checks records against their replays: each table's best, then each second best, up to a limit."""
    keys, allowance = _records_best_first(games), _MOST_REPLAYED
    for done, key in enumerate(keys):
        with suppress(LookupError, ValueError):  # it has no replay, or is unreadable and set aside later
            claimed = read_entry(key, games[key])
            cost = len(games[REPLAY + claimed.id]) + claimed.summary.time_ms // 100
            if cost <= allowance:
                allowance -= cost
                yield from step(_recomputing(claimed, games), done, len(keys))
        yield done / len(keys)


def _records_best_first(games: dict[str, str]) -> list[str]:
    tables: dict[str, list[Listing]] = {}
    for key in games:
        with suppress(ValueError):
            if key.startswith(GAME) and (listing := listing_of(key)).result is not None:
                tables.setdefault(listing.table, []).append(listing)
    ranked: list[tuple[int, str]] = []
    for listings in tables.values():
        lowest_first = _is_lowest_first(listings, games)
        listings.sort(key=lambda each: each.standing(lowest_first))
        ranked += enumerate([each.key for each in listings[:TOP]])
    return [key for _, key in sorted(ranked)]


def _is_lowest_first(table: list[Listing], games: dict[str, str]) -> bool:
    """Whether the table ranks low results first, according to any of its games that can be read."""
    for listing in table[:TOP]:
        with suppress(ValueError):
            return read_entry(listing.key, games[listing.key]).table.lowest_first
    return False


def _recomputing(claimed: Entry, games: dict[str, str]) -> Job[None]:
    replay_key = REPLAY + claimed.id
    code = games[replay_key]
    try:
        replay = yield from stage(decoding(code), 0, 0.1)
        entry_id = yield from stage(identify(replay), 0.1, 0.15)
        summary = summarise((yield from stage(resume(replay), 0.15, 1)))
    except NewerVersionError:
        return
    except ValueError:
        games[aside_key(replay_key, code)] = games.pop(replay_key)
        return
    # A full store could keep the result of a game that kept going, beside the replay of its win alone.
    went_on = entry_id == claimed.id and claimed.summary.kept_going and summary.status == "won"
    # An old match's id came from the order of both seats' inputs, which their logs don't keep.
    if replay.setup.is_match and replay.played_at == claimed.summary.played_at:
        entry_id = claimed.id
    entry = Entry(entry_id, summary, claimed.counts and may_count(replay))
    if entry != claimed and not (went_on and summary.time_ms < claimed.summary.time_ms):
        del games[claimed.key], games[replay_key]
        games[entry.key], games[REPLAY + entry.id] = entry.packed(), code


# Importing

WRITES_FROM = 0.5  # before this much progress, an import can be cancelled with nothing changed

_GAMES_A_BATCH = 200


class ImportReport(NamedTuple):
    games_added: int
    games_known: int  # games that were already stored
    unfinished: int
    set_aside: int


def deleted_games(saves: Saves, backup: Backup) -> Job[int]:
    """How many of the backup's games the player has deleted on this device."""
    yield from saves.settled()
    try:
        if refusal := saves.edit_store.why_unread:  # the import must ask about deleted documents too
            raise RefusedError(refusal)
        (marks,) = yield from saves.database.read([keys_from(DELETED, with_texts=False)])
        ids = {each for each in map(game_id, backup.games) if each and DELETED + each in marks}
        found = yield from saves.database.read(
            [listed(NEWEST + age_of(each), with_texts=False) for each in ids]
        )
    except RefusedError as error:
        raise _not_imported(DATABASE_CAUSES[error.refusal]) from None
    return found.count({})


def restoring(saves: Saves, backup: Backup, *, restores_deleted: bool) -> Job[ImportReport]:
    """Imports a backup in one transaction of the database. The background tasks then read it back."""
    try:
        return (yield from _adding(saves, backup, restores_deleted))
    except RefusedError as error:
        raise _not_imported(DATABASE_CAUSES[error.refusal]) from None


def _adding(saves: Saves, backup: Backup, restores_deleted: bool) -> Job[ImportReport]:
    yield from saves.settled()
    merge = GameMerge(saves.database, restores_deleted=restores_deleted)
    yield from stage(_taking(merge, backup.games), 0, 0.45)
    journals = yield from stage(_new_journals(saves, backup), 0.45, 0.49)
    _check_room(saves, journals)
    yield WRITES_FROM
    # If the tab is killed before the small store has the unfinished games, the next visit takes them back.
    copies = [Row(aside_key(key, text), text) for key, text in journals.items()]
    edits = [Row(edit.name, edit.packed()) for edit in backup.edits]
    yield from stage(saves.database.write(merge.rows + edits + copies), WRITES_FROM, 1)
    are_stored = [saves.small_store.put(key, text) for key, text in journals.items()]
    if all(are_stored):
        with suppress(RefusedError):
            yield from stage(saves.database.write([Row(each.key, None) for each in copies]), 1, 1)
    yield from stage(saves.announce_change(), 1, 1)
    unfinished = sum(not each.startswith(SESSION) for each in journal_ids(journals))
    return ImportReport(merge.games_added, merge.games_known, unfinished, merge.set_aside)


def _new_journals(saves: Saves, backup: Backup) -> Job[dict[str, str]]:
    """The unfinished games to add, by key, each head after its pages. Any played further here is left out."""
    known = yield from saves.history.bodies_by_date({each.head.game.played_at for each in backup.journals})
    by_key_start = {f"{REPLAY}{date}": bodies for date, bodies in known.items()}
    for key, code in backup.games.items():
        if (bodies := by_key_start.get(key.partition("-")[0])) is not None:
            bodies += bodies_of([code])
    for game in saves.autosaves.stored():
        known.get(game.played_at, []).append(saves.autosaves.body(game))
    items: dict[str, str] = {}
    for done, journal in enumerate(sorted(backup.journals, key=lambda each: -len(each.body))):
        bodies = known[journal.head.game.played_at]
        if not any(goes_on_from(body, journal.body) for body in bodies):
            bodies.append(journal.body)
            items |= _in_a_free_slot(saves, journal, items)
        yield done / len(backup.journals)
    return items


def _in_a_free_slot(saves: Saves, journal: Journal, planned: dict[str, str]) -> dict[str, str]:
    slot = free_id(journal.head.game.id, lambda key: key in planned or saves.small_store.get(key) is not None)
    pages = {page_key(slot, number): page for number, page in enumerate(journal.pages)}
    return pages | {SAVE + slot: journal.head_text}


def _check_room(saves: Saves, items: dict[str, str]) -> None:
    """Raises if the small store is too full for these items. If it is blocked, they are held in memory."""
    growth = sum(len(PREFIX + key + text) for key, text in items.items())
    if growth and saves.small_store.try_room(growth) == "full":
        raise _not_imported(SMALL_STORE_CAUSES["full"])


def _taking(merge: GameMerge, games: dict[str, str]) -> Job[None]:
    every_batch = batches(games, _GAMES_A_BATCH)
    for done, keys in enumerate(every_batch):
        yield from step(merge.take({key: games[key] for key in keys}), done, len(every_batch))


def _not_imported(cause: Text) -> PlayerError:
    return PlayerError(joined(" ", [cause, _("This backup can't be imported. Nothing has been changed.")]))
