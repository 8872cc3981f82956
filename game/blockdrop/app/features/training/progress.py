"""What the player has in training beside the drills' results: finesse misses, and their own openers.

Earlier releases kept the lessons that were solved here too. Those are still read.
"""

from typing import Any, NamedTuple

from blockdrop.app.player.preferences import differences
from blockdrop.app.player.shelves import Shelf, checked_name
from blockdrop.base.checks import check_switch
from blockdrop.play.setup import check_rows
from blockdrop.saves.documents import Document
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves
from blockdrop.text import _
from blockdrop.train.finesse import checked_misses

_SOLVED, _MISSES = "solved/", "misses/"


def _read(key: str, value: Any) -> int:
    if key.startswith(_MISSES):
        return max(checked_misses({key.removeprefix(_MISSES): value}).values())
    check_switch(key, value)
    return 1


def _earlier(stored: Data) -> Data:
    misses = {_MISSES + target: count for target, count in stored["misses"].items()}
    return {_SOLVED + lesson: True for lesson in stored["solved"]} | misses


TRAINING = Document("training", _read, earlier=_earlier, title=_("training"))


class TrainingProgress:
    def __init__(self, saves: Saves) -> None:
        self._documents = saves.documents

    @property
    def solved(self) -> list[str]:
        return list(self._under(_SOLVED))

    @property
    def misses(self) -> dict[str, int]:
        return self._under(_MISSES)

    def change_misses(self, before: dict[str, int], after: dict[str, int]) -> None:
        """Only the changed targets are written, so changes from another tab or a backup are kept."""
        changes = differences(before, after)
        self._documents.write(TRAINING, {_MISSES + target: count for target, count in changes.items()})

    def _under(self, start: str) -> dict[str, int]:
        entries = self._documents.versions(TRAINING).items()
        return {key.removeprefix(start): max(counts) for key, counts in entries if key.startswith(start)}


class OwnOpener(NamedTuple):
    name: str
    pictures: tuple[tuple[str, ...], ...]  # each is its rows, top first


def _opener(key: str, stored: Data) -> OwnOpener:
    name, pictures = stored["name"], stored["pictures"]
    for picture in pictures:
        check_rows(tuple(picture))
    return OwnOpener(checked_name(name), tuple(map(tuple, pictures)))


OPENERS = Shelf("own-openers", _opener)
