"""Searching the stored games, and the figures of those played alone or against the bot, for adding up.

There may be tens of thousands. They were validated when stored, so only the fields needed are read here.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import inf
from operator import attrgetter
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.setup import Setup
from blockdrop.replay.tally import feats_in
from blockdrop.saves.database import RefusedError, listed
from blockdrop.saves.entries import GAME, VERSION, Entry, read_entry
from blockdrop.saves.game_rows import NEWEST, Listing, listing_of
from blockdrop.saves.small_store import Data, unpack
from blockdrop.saves.storage import Saves

_FIRST_PAGE, _LATER_PAGES = 250, 2000  # games
_GAMES_A_SLICE = 25
_RULES_WITH_SPINS = [name for name, rules in RULE_SETS.items() if rules.spins]


class Played(NamedTuple):
    listing: Listing
    time_ms: int
    rows: int
    pieces: int
    pace: int  # hundredths of a piece a second
    extra_presses: int | None
    quads: int
    spins: int
    perfect_clears: int
    has_spins: bool  # whether its rules have spins and perfect clears


def games_on_seed(saves: Saves, table: str, seed: int) -> Job[list[Entry]]:
    """A table's games on this seed, in either store. If the database refuses, its games are left out."""
    start, part = f"{GAME}{table}:", f'"seed":{seed},'  # as every release has written it
    small = saves.small_store.items(saves.small_store.keys(start))  # first, as one may move meanwhile
    texts = [(key, text) for key, text in small.items() if part in text]
    with suppress(RefusedError):
        texts[:0] = (yield from saves.database.find(start, part)).items()
    games = []
    for done, (key, text) in enumerate(texts):
        with suppress(ValueError):
            games.append(read_entry(key, text))
        yield done / len(texts)
    return games


class Census:
    """The games of both stores, read a page at a time from the newest, so that the latest are known at once.

    Nothing is kept from one census to the next. If the database refuses, its games are left out.
    """

    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._games: dict[str, Played] = {}  # by id
        self._latest: dict[str, tuple[int, str, str]] = {}  # by table: its latest game's date, key and text
        self.is_complete = False
        self._reading = self._reading_all()

    def reading(self, enough: float = inf) -> Job[None]:
        """Reads on, until it has the latest `enough` games or all of them. Its progress says nothing."""
        for progress in self._reading:
            if progress is not None:
                yield progress
            elif len(self._games) >= enough:
                return

    def games(self) -> list[Played]:
        """Those read so far, oldest first."""
        return sorted(self._games.values(), key=attrgetter("listing.played_at", "listing.key"))

    def setups(self, most: int) -> dict[str, Setup]:
        """By table, that of its latest game, for the tables that were played last. The latest is first."""
        setups = {}
        for _played_at, key, text in sorted(self._latest.values(), reverse=True)[:most]:
            with suppress(ValueError):
                setups[listing_of(key).table] = read_entry(key, text).summary.setup
        return setups

    def _reading_all(self) -> Iterator[float | None]:
        """A job that also yields None after each page but the last."""
        saves = self._saves
        yield from saves.history.task.settled()
        # The small store is first, so that a game can't be missed by moving to the database meanwhile.
        yield from self._counting(saves.small_store.items(saves.small_store.keys(GAME)))
        with suppress(RefusedError):
            (page,) = yield from saves.database.read([listed(NEWEST, size := _FIRST_PAGE)])
            while len(page) == size:
                after, size = listing_of(next(reversed(page))).age, _LATER_PAGES
                following = saves.database.read([listed(NEWEST, size, after=after)])
                yield next(
                    following
                )  # this sends the request, so the database works while the page is counted
                yield from self._counting(page)
                yield None
                (page,) = yield from following
            yield from self._counting(page)
        self.is_complete = True

    def _counting(self, texts: dict[str, str]) -> Job[None]:
        for done, (key, text) in enumerate(texts.items(), 1):
            with suppress(ValueError):
                self._count(key, text)
            if done % _GAMES_A_SLICE == 0:
                yield done / len(texts)

    def _count(self, key: str, text: str) -> None:
        listing = listing_of(key)
        if game := unpack(_without_pace(text), partial(_played, listing), VERSION):
            self._games.setdefault(listing.id, game)  # one in the small store is the later result
            latest = listing.played_at, key, text
            self._latest[listing.table] = max(latest, self._latest.get(listing.table, latest))


def _without_pace(text: str) -> str:
    """The points of a game's pace are most of the work of parsing it, and are not needed here."""
    before, opening, rest = text.partition('"pace":[[')
    return f'{before}"pace":[]{rest.partition("]]")[2]}' if opening else text


def _played(listing: Listing, data: Data) -> Played | None:
    summary = data["summary"]
    people = [seat for seat in summary.get("seats", ()) if seat["kind"] == "person"]
    if summary["origin"] == "bot" or len(people) > 1:
        return None
    extra = summary["extra_presses"]
    return Played(
        listing,
        int(summary["time_ms"]),
        int(summary["lines"]),
        int(summary["pieces"]),
        round(summary["pieces_per_second"] * 100),
        None if extra is None else int(extra),
        *feats_in(summary["clears"]),
        has_spins=summary["rules"] in _RULES_WITH_SPINS,
    )
