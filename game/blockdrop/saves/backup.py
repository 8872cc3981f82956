"""Reading a backup, which changes nothing.

A backup carries unreadable entries just as storage does. They are set aside here too.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from blockdrop.base.checks import check_whole
from blockdrop.base.jobs import Job, stage, step
from blockdrop.replay.codec import decoding
from blockdrop.replay.envelope import NewerVersionError
from blockdrop.replay.playback import resume
from blockdrop.replay.summary import summarise
from blockdrop.saves.backup_file import unpacking
from blockdrop.saves.documents import Document
from blockdrop.saves.edits import EDIT, Edit, read_edit
from blockdrop.saves.entries import GAME, REPLAY, Entry, identify, may_count, read_entry
from blockdrop.saves.intake import KINDS
from blockdrop.saves.journals import SAVE, Head, journal_ids, parse_head
from blockdrop.saves.lists import Listing, listing_of
from blockdrop.saves.records import TOP
from blockdrop.saves.small_store import aside_key, is_document, unpack
from blockdrop.saves.upgrade import OF_THIS_BROWSER, counted_on, edits_in, is_known

# Playing a year of games again would take most of an hour. This is about ten Sprints.
_MOST_REPLAYED = 20_000  # characters of replay, and tenths of a second of play
_LATEST_STAMP = 10**14  # past the year 5000. Later edits need room above it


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
        if key.startswith(OF_THIS_BROWSER):  # an older copy of the page puts whatever it finds in its backups
            continue
        backup.games[key if key.startswith(KINDS) else aside_key(key, text)] = text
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
    device, edits = counted_on(
        items if any(is_known(declared, key) for key in filter(is_document, keys)) else {}
    )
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
    """Every best, then every second best, and so on, for as long as is reasonable."""
    keys, allowance = _records_best_first(games), _MOST_REPLAYED
    for done, key in enumerate(keys):
        with suppress(LookupError, ValueError):  # it has no replay, or is set aside when it is taken in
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
    """Any of a table's games that can be read says how it is ranked."""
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
    entry = Entry(entry_id, summary, claimed.counts and may_count(replay))
    if entry != claimed and not (went_on and summary.time_ms < claimed.summary.time_ms):
        del games[claimed.key], games[replay_key]
        games[entry.key], games[REPLAY + entry.id] = entry.packed(), code
