"""What the player has done in training: the lessons solved, and the finesse targets missed."""

from typing import Any

from blockdrop.app.player.preferences import differences
from blockdrop.base.checks import check_switch
from blockdrop.saves.documents import Document
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves
from blockdrop.text import _

_SOLVED, _MISSES = "solved/", "misses/"


def _read(key: str, value: Any) -> int:
    from blockdrop.train.finesse import checked_misses  # only a player who has trained pays for this import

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

    def solve(self, lesson_id: str) -> None:
        if lesson_id not in self.solved:
            self._documents.write(TRAINING, {_SOLVED + lesson_id: True})

    def change_misses(self, before: dict[str, int], after: dict[str, int]) -> None:
        """Only the targets that differ are taken, so what another tab or a backup has done since stays."""
        changes = differences(before, after)
        self._documents.write(TRAINING, {_MISSES + target: count for target, count in changes.items()})

    def _under(self, start: str) -> dict[str, int]:
        entries = self._documents.versions(TRAINING).items()
        return {key.removeprefix(start): max(counts) for key, counts in entries if key.startswith(start)}
