"""The player's best at a game, in a few characters."""

from blockdrop.app import words
from blockdrop.app.player.choice import Choice
from blockdrop.app.player.positions import Positions
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, ngettext


def best_of(choice: Choice, saves: Saves, unix_seconds: float) -> Text | str | None:
    """None if there is none, or if the database has yet to answer. The screen is drawn again when it has."""
    if choice.mode.keeps_position:
        rows = Positions(saves).of(choice.mode.key).rows_for_life
        return ngettext("{count} row", "{count} rows", rows) if rows else None
    table = choice.table_at(unix_seconds)
    saves.history.follow(table)
    best = saves.records.best(table)
    return words.result(best.summary) if best else None
