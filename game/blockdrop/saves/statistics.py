"""Searching the stored games, and the figures of those that were the player's alone, for adding up.

There may be tens of thousands. They were validated when stored, so only the fields needed are read here.
"""

from contextlib import suppress
from functools import partial
from itertools import islice
from math import inf
from operator import attrgetter
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.setup import Setup
from blockdrop.replay.tally import OTHER_PIECES, feats_in, spins_in
from blockdrop.saves.database import RefusedError, Shape, listed
from blockdrop.saves.entries import GAME, VERSION, Entry, read_entry
from blockdrop.saves.game_rows import NEWEST, Listing, listing_of
from blockdrop.saves.small_store import Data, unpack
from blockdrop.saves.storage import Saves

_FIRST_PAGE, _LATER_PAGES = 250, 2000  # games
_GAMES_A_SLICE = 25
_MOST_TABLES = 60  # of those played last; every set of custom rules is one
# What `_played` reads of a game.
_FIELDS = "rules origin seats room_seat watched time_ms lines pieces pieces_per_second extra_presses clears"
_NEEDED: Shape = {"version": None, "data": {"summary": dict.fromkeys(_FIELDS.split())}}
_RULES_WITH_SPINS = [name for name, rules in RULE_SETS.items() if rules.spins]


class Played(NamedTuple):
    listing: Listing
    time_ms: int
    rows: int
    pieces: int
    pace: int  # hundredths of a piece a second
    extra_presses: int | None
    quads: int
    spins: int  # of the T
    perfect_clears: int
    has_spins: bool  # whether its rules have spins and perfect clears
    other_spins: int = 0
    rules: str = "modern"


class Career(NamedTuple):
    games: list[Played]  # oldest first
    setups: dict[str, Setup]  # by table, the latest played first
    is_complete: bool  # if not, these are only the latest games


class _Page(NamedTuple):
    texts: dict[str, str]
    last: str | None  # its last key, if more may follow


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
        self._next_page: Job[_Page] | None = self._first_page()

    def reading(self, enough: float = inf) -> Job[Career]:
        """Reads on, until it has the latest `enough` games or all. It yields the progress of each page."""
        while self._next_page and len(self._games) < enough:
            texts, last = yield from self._next_page
            self._next_page = self._page(_LATER_PAGES, listing_of(last).age) if last else None
            if self._next_page and enough == inf:
                yield next(self._next_page)  # sends the request, so the database works during the count
            yield from self._counting(texts)
        games = sorted(self._games.values(), key=attrgetter("listing.played_at", "listing.key"))
        return Career(games, (yield from self._setups_of(games)), self._next_page is None)

    def _setups_of(self, games: list[Played]) -> Job[dict[str, Setup]]:
        latest: dict[str, str] = {}
        for game in reversed(games):
            latest.setdefault(game.listing.table, game.listing.key)
        keys = dict(islice(latest.items(), _MOST_TABLES))
        texts, setups = self._saves.small_store.items(keys.values()), {}
        with suppress(RefusedError):
            texts = (yield from self._saves.database.texts(keys.values())) | texts
        for table, key in keys.items():
            with suppress(ValueError):
                setups[table] = read_entry(key, texts.get(key, "")).summary.setup
        return setups

    def _first_page(self) -> Job[_Page]:
        small_store = self._saves.small_store
        yield from self._saves.history.task.settled()
        # The small store is first, so that a game can't be missed by moving to the database meanwhile.
        yield from self._counting(small_store.items(small_store.keys(GAME)))
        return (yield from self._page(_FIRST_PAGE, ""))

    def _page(self, size: int, after: str) -> Job[_Page]:
        try:
            (texts,) = yield from self._saves.database.read(
                [listed(NEWEST, size, after=after)._replace(shape=_NEEDED)]
            )
        except RefusedError:
            texts = {}
        return _Page(texts, next(reversed(texts)) if len(texts) == size else None)

    def _counting(self, texts: dict[str, str]) -> Job[None]:
        for done, (key, text) in enumerate(texts.items(), 1):
            with suppress(ValueError):
                self._count(key, text)
            if done % _GAMES_A_SLICE == 0:
                yield done / len(texts)

    def _count(self, key: str, text: str) -> None:
        if game := unpack(text, partial(_played, listing_of(key)), VERSION):
            self._games.setdefault(game.listing.id, game)  # one in the small store is the later result


def _played(listing: Listing, data: Data) -> Played | None:
    summary = data["summary"]
    people = [seat for seat in summary.get("seats", ()) if seat["kind"] == "person"]
    is_shared = len(people) > 1 and summary.get("room_seat") is None
    if summary["origin"] == "bot" or is_shared or summary.get("watched"):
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
        other_spins=spins_in(summary["clears"], OTHER_PIECES),
        rules=summary["rules"],
    )
