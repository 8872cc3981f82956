"""How finished games are laid out in the database, and how more are merged into it.

A game's key is `game:TABLE:ID:RESULT`, so games can be sorted without reading their entries. Each game also
has a place in some sorted lists, so that any top ten is one short read.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from blockdrop.base.jobs import Job, step
from blockdrop.replay.envelope import REPLAY as REPLAY_CODE
from blockdrop.replay.envelope import NewerVersionError, unwrap
from blockdrop.replay.replay import MAX_PLAYED_AT
from blockdrop.replay.summary import LARGEST
from blockdrop.saves.database import Database, Row, exactly, listed
from blockdrop.saves.entries import GAME, REPLAY, Entry, read_entry
from blockdrop.saves.small_store import ASIDE, aside_key

NEWEST = "newest:"
ATTACHED = "attached:"  # see attachments.py

DATABASE_PREFIXES = (GAME, REPLAY, ASIDE, ATTACHED)  # the prefixes of the keys that belong in the database
DELETED = "deleted:"  # followed by an id, this marks a game that the player deleted


class Listing(NamedTuple):
    key: str
    table: str
    id: str
    played_at: int
    result: int | None

    @property
    def age(self) -> str:
        """A sort key that puts the newest game first."""
        return f"{MAX_PLAYED_AT - self.played_at:012}:{self.id}:"

    def standing(self, lowest_first: bool) -> str:
        """A sort key that puts the best result first, and the earlier of equal results."""
        result = self.result or 0
        return f"{result if lowest_first else LARGEST - result:016}:{self.played_at:012}:{self.id}"


def listing_of(key: str) -> Listing:
    """Parses a game's key. Raises ValueError for any other key."""
    _, table, entry_id, result = key.split(":")
    return Listing(key, table, entry_id, _played_at(entry_id), int(result) if result else None)


def age_of(entry_id: str) -> str:
    return Listing("", "", entry_id, _played_at(entry_id), None).age


def best_in(table: str) -> str:
    return f"best:{table}:"


def newest_in(table: str) -> str:
    return f"ranked:{table}:"


def places_of(entry: Entry) -> list[str]:
    listing, table = listing_of(entry.key), entry.table
    places = [NEWEST + listing.age]
    if listing.result is not None:
        standing = listing.standing(table.lowest_first)
        places += [best_in(table.name) + standing, newest_in(table.name) + listing.age]
        if table.seed is not None:
            places.append(best_in(table.ranking_name) + standing)
    return places


def _played_at(entry_id: str) -> int:
    return int(entry_id.partition("-")[0])


def game_id(key: str) -> str | None:
    """The id of the game in a result's or a replay's key. None for any other key."""
    with suppress(ValueError):
        if key.startswith(GAME):
            return listing_of(key).id
        if key.startswith(REPLAY) and age_of(entry_id := key.removeprefix(REPLAY)):
            return entry_id
    return None


def batches(keys: Iterable[str], size: int) -> list[list[str]]:
    """Splits keys into batches of `size` games, keeping the keys of each game together."""
    groups: dict[str, list[str]] = {}
    for key in keys:
        groups.setdefault(game_id(key) or key, []).append(key)
    games = list(groups.values())
    return [[key for keys in games[at : at + size] for key in keys] for at in range(0, len(games), size)]


class GameMerge:
    """Works out what the database must change to take in games, from the small store or from a backup.

    Merging a game twice is the same as once, the order doesn't matter, and no result is ever lowered.
    """

    def __init__(self, database: Database, *, restores_deleted: bool) -> None:
        self._database, self._restores_deleted = database, restores_deleted
        self.rows: list[Row] = []
        self.games_added = self.games_known = self.set_aside = 0
        self.errors: list[ValueError] = []  # one for each item that could not be read

    def take(self, items: Mapping[str, str]) -> Job[None]:
        """Adds to `rows` the changes that these items need. The caller writes them."""
        results: dict[str, tuple[Entry, str]] = {}
        codes: dict[str, str] = {}
        unchanging: dict[str, str] = {}  # what is set aside, and attachments
        for done, (key, text) in enumerate(items.items()):
            try:
                if key.startswith((ASIDE, ATTACHED)):
                    unchanging[key] = text
                elif key.startswith(REPLAY) and (entry_id := game_id(key)):
                    with suppress(NewerVersionError):  # keep it in place for a later release
                        yield from step(unwrap(REPLAY_CODE, text), done, len(items))
                    codes[entry_id] = text
                else:
                    entry = read_entry(key, text)
                    if entry.id not in results or entry.extent > results[entry.id][0].extent:
                        results[entry.id] = entry, text
            except ValueError as error:
                unchanging[aside_key(key, text)] = text
                self.errors.append(error)
            yield done / len(items)

        ids = list(results | codes)
        ranges = [listed(NEWEST + age_of(each)) for each in ids] + [exactly(REPLAY + each) for each in ids]
        marks = [] if self._restores_deleted else [DELETED + each for each in ids]
        ranges += [exactly(key)._replace(with_texts=False) for key in (*marks, *unchanging)]
        found = yield from self._database.read(ranges)
        stored = {key: text for rows in found for key, text in rows.items()}
        for entry_id, results_here in zip(ids, found, strict=False):
            if results_here or DELETED + entry_id not in stored:
                code, code_here = codes.get(entry_id, ""), stored.get(REPLAY + entry_id, "")
                if self._takes_replay(results.get(entry_id), results_here, code, code_here):
                    self.rows.append(Row(REPLAY + entry_id, code))
                if entry_id in results:
                    self._take_result(*results[entry_id], results_here)
        new = [Row(key, text) for key, text in unchanging.items() if key not in stored]
        self.rows += new
        self.set_aside += sum([row.key.startswith(ASIDE) for row in new])

    def _take_result(self, entry: Entry, text: str, here: dict[str, str]) -> None:
        self.games_known += bool(here)
        self.games_added += not here
        if here.get(entry.key) != text and entry.extent > _extent(here):
            self.rows += [Row(key, None) for key in here if key != entry.key]
            self.rows.append(Row(entry.key, text, places_of(entry)))

    def _takes_replay(
        self, result: tuple[Entry, str] | None, here: dict[str, str], code: str, code_here: str
    ) -> bool:
        """Whether to store this replay. That of the later result wins, or else the longer one."""
        if code in ("", code_here):
            return False
        if result and code_here and result[0].extent != _extent(here):
            return result[0].extent > _extent(here)
        return len(code) > len(code_here)


def _extent(results: dict[str, str]) -> tuple[int, int]:
    extents = [(-1, -1)]
    for key, text in results.items():
        with suppress(ValueError):
            extents.append(read_entry(key, text).extent)
    return max(extents)
