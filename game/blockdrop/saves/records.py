"""Tables of records and the recent games, answered at once from a cache.

The cache holds the start of each list in the database, and the games in the small store that have yet to move
there. An entry is parsed only when it is asked for.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from blockdrop.saves.database import Range, keys_from, listed
from blockdrop.saves.entries import GAME, Entry, read_entry
from blockdrop.saves.game_rows import NEWEST, Listing, age_of, best_in, listing_of, newest_in
from blockdrop.saves.small_store import SmallStore
from blockdrop.saves.tables import Table

TOP = 10
RECENT = 20
MOST_CHARTED = 200

_TOP_READ = TOP + 5  # spare rows, since a game with two endings ranks only once


class Placing(NamedTuple):
    entry: Entry
    rank: int | None  # from 1; None outside the top ten
    previous_best: Entry | None

    @property
    def is_best(self) -> bool:
        return self.rank == 1


class RecentPage(NamedTuple):
    games: list[Entry]  # newest first, of every table, whether they rank or not
    has_older: bool


def keys_since(table: str, unix_seconds: int) -> Range:
    """The keys of all a table's games from that time on. An id starts with its time, in ten digits."""
    return keys_from(f"{GAME}{table}:", with_texts=False)._replace(first=f"{GAME}{table}:{unix_seconds:010}")


def heads_of_lists(tables: set[Table], older_than: str) -> list[Range]:
    """The ranges that `Records` caches, including the page of games older than the id `older_than`."""
    return [
        *[listed(newest_in(name), MOST_CHARTED, with_texts=False) for name in {each.name for each in tables}],
        *[listed(best_in(table.ranking_name), _TOP_READ) for table in tables],
        *[listed(NEWEST, RECENT + 1, after=each and age_of(each)) for each in {"", older_than}],
    ]


class Records:
    def __init__(self, small_store: SmallStore) -> None:
        self._small_store = small_store
        self._from_database: dict[str, str] = {}  # a text is empty if only its key was read
        self._keys: dict[str, list[str]] | None = None  # by the name of their table
        self._entries: dict[str, Entry] = {}  # by key
        self._listings: dict[str | None, list[Listing]] = {}  # by table; None is for all tables

    def take_heads(self, found: Iterable[dict[str, str]]) -> None:
        """Replaces the cache with the rows that were read for `heads_of_lists`."""
        self._from_database = {key: text for rows in found for key, text in rows.items()}
        self._entries = {key: entry for key, entry in self._entries.items() if key in self._from_database}
        self.look_again()

    def note_moved(self, items: dict[str, str]) -> None:
        """Keeps games in the cache that have just moved from the small store to the database."""
        self._from_database |= {key: text for key, text in items.items() if key.startswith(GAME)}

    def look_again(self) -> None:
        self._keys, self._listings = None, {}

    def top(self, table: Table, most: int = TOP) -> list[Entry]:
        """The best games. One that was carried on in two tabs has two endings, and ranks by the better."""
        games: dict[tuple[int, int], Entry] = {}
        for entry in self._read(self._best_first(table)):
            if table.seed in (None, seed := entry.summary.setup.seed):
                games.setdefault((entry.summary.played_at, seed), entry)
            if len(games) == most:
                break
        return list(games.values())

    def best(self, table: Table) -> Entry | None:
        return next(iter(self.top(table, 1)), None)

    def recent(self, older_than: str = "") -> RecentPage:
        """The newest games, or those before the game with this id."""
        start = older_than and age_of(older_than)
        listings = sorted((each for each in self.listings() if each.age > start), key=attrgetter("age"))
        return RecentPage(list(islice(self._read(listings), RECENT)), len(listings) > RECENT)

    def progress(self, table: Table) -> list[tuple[int, int]]:
        """The `played_at` and `result` of the latest games that rank, on any seed, oldest first."""
        worst_first = reversed(self._best_first(table))
        better_endings = {each.played_at: each.result or 0 for each in worst_first}
        return sorted(better_endings.items())[-MOST_CHARTED:]

    def placing(self, entry: Entry) -> Placing:
        top = self.top(entry.table)
        rank = next((rank for rank, each in enumerate(top, 1) if each.id == entry.id), None)
        return Placing(entry, rank, next((each for each in top if each.id != entry.id), None))

    def _best_first(self, table: Table) -> list[Listing]:
        ranked = [each for each in self.listings(table.name) if each.result is not None]
        return sorted(ranked, key=lambda each: each.standing(table.lowest_first))

    def listings(self, table: str | None = None) -> list[Listing]:
        """The cached games of the table with this name, or of all tables. Only their keys are parsed."""
        if self._keys is None:
            self._keys = {}
            for key in {*self._from_database, *self._small_store.keys(GAME)}:
                self._keys.setdefault(key.removeprefix(GAME).partition(":")[0], []).append(key)
        if table not in self._listings:
            listings = []
            for key in chain(*self._keys.values()) if table is None else self._keys.get(table, ()):
                with suppress(ValueError):  # a bad key is set aside when it moves to the database
                    listings.append(listing_of(key))
            # A game that kept going is here twice, until its later result has taken the place of its win.
            listings.sort(key=lambda each: each.result or 0)
            self._listings[table] = list({each.id: each for each in listings}.values())
        return self._listings[table]

    def _read(self, listings: Iterable[Listing]) -> Iterator[Entry]:
        for key in map(attrgetter("key"), listings):
            if key not in self._entries and (
                text := self._from_database.get(key) or self._small_store.get(key)
            ):
                with suppress(ValueError):
                    self._entries[key] = read_entry(key, text)
            if key in self._entries:
                yield self._entries[key]
