"""Where the player stands in a mode that keeps its position, and all the rows ever cleared there."""

from typing import Any, NamedTuple

from blockdrop.base.checks import check_whole
from blockdrop.core.pieces import LETTERS
from blockdrop.core.queue import SHOWN
from blockdrop.modes import MODES
from blockdrop.play.engine import Engine
from blockdrop.play.setup import Setup
from blockdrop.replay.summary import LARGEST
from blockdrop.saves.counts import SHARE, own_share, shares
from blockdrop.saves.documents import Document
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves

# EARLIER_WELL is what an older release stored, and may still be changing. It is used only if WELL is absent.
WELL, EARLIER_WELL, _ROWS = "well", "earlier-well", "rows"


class SavedPosition(NamedTuple):
    board: tuple[str, ...] = ()  # top first
    queue: str = ""  # from the piece in play on
    hold: str | None = None
    lifetime_rows: int = 0

    def put_in(self, setup: Setup) -> Setup:
        return setup._replace(board=self.board, queue=self.queue, hold=self.hold)


def _read(key: str, value: Any) -> SavedPosition:
    """An entry is the well, or one device's rows."""
    if key not in (WELL, EARLIER_WELL):
        check_whole(key, value, 0, LARGEST)
        return SavedPosition(lifetime_rows=value)
    position = SavedPosition(tuple(value["board"]), value["queue"], value["hold"])
    position.put_in(Setup()).checked()
    return position


def _earlier(stored: Data) -> Data:
    well = {name: stored[name] for name in ("board", "queue", "hold")}
    return {EARLIER_WELL: well, _ROWS + SHARE: stored["rows_for_life"]}


MODE_POSITIONS = {
    key: Document(f"position-{key}", _read, earlier=_earlier, title=mode.title)
    for key, mode in MODES.items()
    if mode.keeps_position
}


class Positions:
    def __init__(self, saves: Saves) -> None:
        self._documents = saves.documents

    def well(self, mode: str) -> SavedPosition:
        """The stored position, without the lifetime count of rows."""
        entries = self._documents.read(MODE_POSITIONS[mode])
        return entries.get(WELL) or entries.get(EARLIER_WELL, SavedPosition())

    def of(self, mode: str) -> SavedPosition:
        parts = shares(self._documents, MODE_POSITIONS[mode], lambda share: share.lifetime_rows)
        return self.well(mode)._replace(
            lifetime_rows=sum(share.lifetime_rows for share in parts.get(_ROWS, ()))
        )

    def save(self, mode: str, well: Engine | None, new_rows: int) -> None:
        """With no well, the rows are counted and the stored well stays."""
        documents, document = self._documents, MODE_POSITIONS[mode]
        changes: Data = {}
        if well:
            changes[WELL] = {
                "board": well.playfield.board.picture(),
                "queue": _queue(well),
                "hold": well.hold,
            }
        if new_rows:
            own = own_share(documents, _ROWS)
            changes[own] = new_rows + max(
                [0, *[each.lifetime_rows for each in documents.versions(document).get(own, ())]]
            )
        documents.write(document, changes)

    def empty_the_well(self, mode: str) -> None:
        self._documents.write(MODE_POSITIONS[mode], {WELL: {"board": [], "queue": "", "hold": None}})


def _queue(well: Engine) -> str:
    """Up to the end of the last bag on show. Otherwise it would grow each time that the game is resumed."""
    letters = (well.falling.piece.letter if well.falling else "") + well.queue.letters
    unseen_bags = max(0, len(letters) - 1 - SHOWN) // len(LETTERS)
    return letters[: len(letters) - unseen_bags * len(LETTERS)]
