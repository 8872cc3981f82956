"""The room that things take, and deleting them. Nothing else removes what a player has made."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from blockdrop.replay.jobs import Job, step
from blockdrop.saves.database import RefusedError, Row, Size, keys_from, listed
from blockdrop.saves.entries import GAME, REPLAY, Entry
from blockdrop.saves.intake import DELETED, KINDS, game_id
from blockdrop.saves.journals import SAVE, journal_ids
from blockdrop.saves.lists import NEWEST, age_of
from blockdrop.saves.shelf import ASIDE, is_document
from blockdrop.saves.vault import Vault


class Usage(NamedTuple):
    results: Size
    replays: Size
    set_aside: Size
    unfinished: Size
    documents: Size
    has_database: bool


def measure(vault: Vault) -> Job[Usage]:
    yield from vault.history.settled()
    in_database = {}
    with suppress(RefusedError):
        for done, kind in enumerate(KINDS):
            in_database[kind] = yield from step(vault.database.measure(kind), done, len(KINDS))

    def size_of(kind: str) -> Size:
        large, small = in_database.get(kind, Size(0, 0)), _size(vault, vault.shelf.keys(kind))
        return Size(large.rows + small.rows, large.characters + small.characters)

    saves = vault.shelf.keys(SAVE)
    return Usage(
        size_of(GAME),
        size_of(REPLAY),
        size_of(ASIDE),
        _size(vault, saves)._replace(rows=len(journal_ids(saves))),
        _size(vault, list(filter(is_document, vault.shelf.keys()))),
        has_database=len(in_database) == len(KINDS),
    )


def _size(vault: Vault, keys: list[str]) -> Size:
    return Size(len(keys), sum(len(key) + len(text) for key, text in vault.shelf.items(keys).items()))


def delete_game(vault: Vault, entry: Entry) -> Job[None]:
    yield from vault.history.settled()
    small = [key for key in vault.shelf.keys() if game_id(key) == entry.id]  # noqa: SIM118
    try:
        (results,) = yield from vault.database.read([listed(NEWEST + age_of(entry.id), with_texts=False)])
    except RefusedError:
        if entry.key not in small:
            raise
        yield from _delete(vault, small, [])
    else:
        yield from _delete(vault, small, [*results, REPLAY + entry.id])


def delete_set_aside(vault: Vault, *, has_database: bool = True) -> Job[None]:
    large = yield from _keys_in_database(vault, [ASIDE] if has_database else [])
    yield from _delete(vault, vault.shelf.keys(ASIDE), large)


def delete_everything(vault: Vault, *, has_database: bool = True) -> Job[None]:
    """`has_database` is what the player was shown. A database that fails after that stops the deleting."""
    large = yield from _keys_in_database(vault, KINDS if has_database else [])
    vault.shelf.clear_the_way()
    yield from _delete(vault, vault.shelf.keys(), large)


def _keys_in_database(vault: Vault, kinds: Sequence[str]) -> Job[list[str]]:
    yield from vault.history.settled()
    found = yield from vault.database.read([keys_from(kind, with_texts=False) for kind in kinds])
    return [key for rows in found for key in rows]


def _delete(vault: Vault, small: list[str], large: list[str]) -> Job[None]:
    yield from step(vault.database.write([Row(key, None) for key in large]), 0, 2)
    for key in small:
        vault.shelf.remove(key)
    # Apart from the deleting, which has to work in a database that has no room for the marks.
    ids = dict.fromkeys(filter(None, map(game_id, small + large)))
    with suppress(RefusedError):
        yield from step(vault.database.write([Row(DELETED + each, "") for each in ids]), 1, 2)
    yield from vault.history.announce_change()
