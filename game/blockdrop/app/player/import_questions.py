"""What a feature needs in order to ask the player about its own document, before a backup is merged in."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from blockdrop.saves.documents import Document
from blockdrop.saves.edits import Edit, Standing, merge
from blockdrop.saves.small_store import Data
from blockdrop.text import Text


class Answer(NamedTuple):
    id: str
    label: Text
    changes: Mapping[Any, Data]  # by document, to make after the merge. They reach other devices too
    restores_games: bool = False
    adds_counts: bool = False


class Question(NamedTuple):
    title: Text
    line: Text
    answers: list[Answer]


class Copies:
    """One document as it is here, as the backup has it, and merged. A deleted entry has the value None."""

    def __init__(self, document: Document[Any], my_edits: list[Edit], their_edits: list[Edit]) -> None:
        self.document, self.my_edits, self.their_edits = document, my_edits, their_edits
        self.merged_edits = merge(my_edits + their_edits)
        self.mine, self.theirs = _values(merge(my_edits)), _values(merge(their_edits))
        self.merged = _values(self.merged_edits)

    @property
    def their_latest(self) -> list[Edit]:
        """The backup's edits, without those that it has replaced itself."""
        return [edit for edits in merge(self.their_edits).values() for edit in edits]

    @property
    def news(self) -> list[Edit]:
        """The backup's edits that are neither here nor replaced here."""
        known = {each.name for each in self.my_edits}
        return [edit for edits in self.merged_edits.values() for edit in edits if edit.name not in known]


def _values(standing: Standing) -> Data:
    return {
        key: next((each.value for each in reversed(edits) if each.value is not None), None)
        for key, edits in standing.items()
    }


def field_of(value: object, name: str) -> object:
    """None if the entry is damaged, or is a later release's and has another shape."""
    return value.get(name) if isinstance(value, dict) else None
