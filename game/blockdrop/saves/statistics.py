"""Going through the stored games, and the figures of those played alone or against the bot, for adding up.

There may be tens of thousands. They were validated when stored, so only the fields needed are read here.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from blockdrop.base.jobs import Job, stage, step
from blockdrop.core.rules import RULE_SETS
from blockdrop.replay.tally import feats_in
from blockdrop.saves.database import RefusedError, in_parts, keys_from
from blockdrop.saves.entries import GAME, VERSION
from blockdrop.saves.game_rows import Listing, listing_of
from blockdrop.saves.small_store import Data, unpack
from blockdrop.saves.storage import Saves

_GAMES_A_READ = 250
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


def go_through_games(saves: Saves, start: str, take: Callable[[str, str], object]) -> Job[None]:
    """Gives `take` the key and text of each game, in either store, whose key begins with `start`.

    It may raise ValueError for one that it can't read. If the database refuses, its games are left out.
    """

    def taking(texts: dict[str, str]) -> Job[None]:
        for done, (key, text) in enumerate(texts.items(), 1):
            with suppress(ValueError):
                take(key, text)
            if done % _GAMES_A_SLICE == 0:
                yield done / len(texts)

    with suppress(RefusedError):
        (keys,) = yield from stage(saves.database.read([keys_from(start, with_texts=False)]), 0, 0)
        parts = in_parts(keys, _GAMES_A_READ)
        for done, part in enumerate(parts):
            (texts,) = yield from step(saves.database.read([part]), done, len(parts))
            yield from step(taking(texts), done, len(parts))
    yield from taking(saves.small_store.items(saves.small_store.keys(start)))


def played_games(saves: Saves) -> Job[list[Played]]:
    """Every game, oldest first. If the database refuses, only those in the small store."""
    games: dict[str, Played] = {}

    def count(key: str, text: str) -> None:
        if game := unpack(text, partial(_played, listing_of(key)), VERSION):
            games[game.listing.id] = game

    yield from saves.history.task.settled()
    yield from go_through_games(saves, GAME, count)
    return sorted(games.values(), key=lambda game: game.listing.played_at)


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
