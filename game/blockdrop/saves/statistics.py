"""The figures of every stored game that the player played alone or against the bot, for adding up.

There may be tens of thousands. They were validated when stored, so only the fields needed are read here.
"""

from functools import partial
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.core.rules import RULE_SETS
from blockdrop.replay.tally import feats_in
from blockdrop.saves.entries import GAME, VERSION
from blockdrop.saves.game_rows import Listing, listing_of
from blockdrop.saves.small_store import Data, unpack
from blockdrop.saves.storage import Saves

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


def played_games(saves: Saves) -> Job[list[Played]]:
    """Every game, oldest first. If the database refuses, only those in the small store."""
    games: dict[str, Played] = {}

    def count(key: str, text: str) -> None:
        if game := unpack(text, partial(_played, listing_of(key)), VERSION):
            games[game.listing.id] = game

    yield from saves.history.task.settled()
    yield from saves.history.go_through(GAME, count)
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
