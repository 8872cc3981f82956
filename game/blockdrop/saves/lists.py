"""The orders that games are kept in, so that any top ten is one short read however many games there are.

A game's key is `game:TABLE:ID:RESULT`, so it can be put in order without reading its entry.
"""

from typing import NamedTuple

from blockdrop.replay.codec import MAX_PLAYED_AT
from blockdrop.saves.entries import DAILY, LARGEST, Entry, is_timed

NEWEST = "newest:"


class Listing(NamedTuple):
    key: str
    table: str
    id: str
    played_at: int
    result: int | None

    @property
    def age(self) -> str:
        """Sorts the newest first."""
        return f"{MAX_PLAYED_AT - self.played_at:012}:{self.id}:"

    @property
    def standing(self) -> str:
        """Sorts the best first; of equals, the earlier."""
        result = self.result or 0
        return f"{result if is_timed(self.table) else LARGEST - result:016}:{self.played_at:012}:{self.id}"


def listing_of(key: str) -> Listing:
    """Raises ValueError for a key that is no game's."""
    _, table, entry_id, result = key.split(":")
    return Listing(key, table, entry_id, _played_at(entry_id), int(result) if result else None)


def age_of(entry_id: str) -> str:
    return Listing("", "", entry_id, _played_at(entry_id), None).age


def best_in(table: str) -> str:
    return f"best:{table}:"


def best_of_daily(seed: int) -> str:
    return best_in(f"{DAILY}/{seed}")


def newest_in(table: str) -> str:
    return f"ranked:{table}:"


def places_of(entry: Entry) -> list[str]:
    listing = listing_of(entry.key)
    places = [NEWEST + listing.age]
    if listing.result is not None:
        places += [best_in(listing.table) + listing.standing, newest_in(listing.table) + listing.age]
        if listing.table == DAILY:
            places.append(best_of_daily(entry.summary.seed) + listing.standing)
    return places


def _played_at(entry_id: str) -> int:
    return int(entry_id.partition("-")[0])
