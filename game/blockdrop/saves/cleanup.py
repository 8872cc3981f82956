"""Measuring the space that stored things take, and deleting them. Nothing else deletes a player's data."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from blockdrop.base.jobs import Job, step
from blockdrop.saves.database import RefusedError, Row, Size, keys_from, listed
from blockdrop.saves.edits import EDIT
from blockdrop.saves.entries import GAME, REPLAY, Entry
from blockdrop.saves.game_rows import ATTACHED, DATABASE_PREFIXES, DELETED, NEWEST, age_of, game_id
from blockdrop.saves.journals import SAVE, SESSION, journal_ids
from blockdrop.saves.small_store import ASIDE
from blockdrop.saves.storage import Saves
from blockdrop.saves.store import Refusal

_IN_DATABASE = (*DATABASE_PREFIXES, EDIT)


class Usage(NamedTuple):
    results: Size
    replays: Size
    imported: Size
    set_aside: Size
    unfinished: Size
    documents: Size
    refusal: Refusal | None  # why the database could not be measured, if it refused


def measure(saves: Saves) -> Job[Usage]:
    yield from saves.settled()
    in_database, refusal = {}, None
    try:
        for done, kind in enumerate(_IN_DATABASE):
            in_database[kind] = yield from step(saves.database.measure(kind), done, len(_IN_DATABASE))
    except RefusedError as error:
        refusal = error.refusal

    def size_of(kind: str) -> Size:
        return _sum(in_database.get(kind, Size(0, 0)), _size(saves, saves.small_store.keys(kind)))

    keys = saves.small_store.keys()
    sessions = saves.small_store.keys(SAVE + SESSION)  # these count as replays, not as unfinished games
    journals = [key for key in keys if key.startswith(SAVE) and key not in sessions]
    others = [key for key in keys if not key.startswith((*_IN_DATABASE, SAVE))]
    return Usage(
        size_of(GAME),
        _sum(size_of(REPLAY), _size(saves, sessions)._replace(rows=len(journal_ids(sessions)))),
        size_of(ATTACHED),
        size_of(ASIDE),
        _size(saves, journals)._replace(rows=len(saves.autosaves.unfinished())),
        _sum(size_of(EDIT), _size(saves, others)),
        refusal,
    )


def _sum(one: Size, other: Size) -> Size:
    return Size(one.rows + other.rows, one.characters + other.characters)


def _size(saves: Saves, keys: list[str]) -> Size:
    return Size(len(keys), sum(len(key) + len(text) for key, text in saves.small_store.items(keys).items()))


def delete_game(saves: Saves, entry: Entry) -> Job[None]:
    yield from saves.settled()
    small = [key for key in saves.small_store.keys() if game_id(key) == entry.id]  # noqa: SIM118
    try:
        (results,) = yield from saves.database.read([listed(NEWEST + age_of(entry.id), with_texts=False)])
    except RefusedError:
        if entry.key not in small:
            raise
        yield from _delete(saves, small, [])
    else:
        yield from _delete(saves, small, [*results, REPLAY + entry.id])


def delete_set_aside(saves: Saves, *, has_database: bool = True) -> Job[None]:
    large = yield from _keys_in_database(saves, [ASIDE] if has_database else [])
    yield from _delete(saves, saves.small_store.keys(ASIDE), large)


def delete_everything(saves: Saves, *, has_database: bool = True) -> Job[None]:
    """`has_database` is whether the player was shown its contents. If it then fails, nothing is deleted."""
    large = yield from _keys_in_database(saves, _IN_DATABASE if has_database else [])
    saves.small_store.clear_the_way()
    yield from _delete(saves, saves.small_store.keys(), large)


def _keys_in_database(saves: Saves, kinds: Sequence[str]) -> Job[list[str]]:
    yield from saves.settled()
    found = yield from saves.database.read([keys_from(kind, with_texts=False) for kind in kinds])
    return [key for rows in found for key in rows]


def _delete(saves: Saves, small: list[str], large: list[str]) -> Job[None]:
    yield from step(saves.database.write([Row(key, None) for key in large]), 0, 2)
    for key in small:
        saves.small_store.remove(key)
    # The marks are a separate write, since deleting must work in a database that has no room for them.
    ids = dict.fromkeys(filter(None, map(game_id, small + large)))
    with suppress(RefusedError):
        yield from step(saves.database.write([Row(DELETED + each, "") for each in ids]), 1, 2)
    yield from saves.announce_change()
