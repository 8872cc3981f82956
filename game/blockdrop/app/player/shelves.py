"""Documents of things that the player names and keeps, and may delete but never changes."""

from collections.abc import Callable
from itertools import count
from typing import Any, Protocol, TypeVar

from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.widgets import field, listing, setting
from blockdrop.base.errors import PlayerError
from blockdrop.base.options import Name
from blockdrop.saves.documents import Document
from blockdrop.saves.edits import fingerprint
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _


class _Named(Protocol):
    @property
    def name(self) -> str: ...
    def _asdict(self) -> Data: ...


Kept = TypeVar("Kept", bound=_Named)


def checked_name(name: str) -> str:
    if not Name.is_allowed(name):
        raise PlayerError(_("A name is one line of at most {most} characters.", most=Name.LONGEST))
    return name.strip()


def each_by_its_content(stored: Data) -> Data:
    """Entries keyed by a hash of their content, so two different things of one name are both kept."""
    return {fingerprint(each): each for each in stored["kept"]}


class Shelf(Document[Kept]):
    def __init__(self, name: str, read: Callable[[str, Data], Kept]) -> None:
        super().__init__(name, read, earlier=each_by_its_content, grows=True, title=_("training"))

    def all(self, saves: Saves) -> list[Kept]:
        return list(saves.documents.read(self).values())

    def keep(self, saves: Saves, new: Kept) -> None:
        if any(each.name == new.name for each in self.all(saves)):
            raise PlayerError(_("“{name}” is taken. Choose another name, or delete that one.", name=new.name))
        saves.documents.write(self, each_by_its_content({"kept": [new._asdict()]}))

    def delete(self, saves: Saves, old: Kept) -> None:
        saves.documents.write(
            self, {key: None for key, each in saves.documents.read(self).items() if each == old}
        )


class NameField:
    """The name for a thing that is to be kept. Left empty, it is numbered, since a gamepad can't type."""

    def __init__(self, saves: Saves, shelf: Shelf[Any], numbered: Callable[[int], Text]) -> None:
        self._saves, self._shelf, self._numbered = saves, shelf, numbered
        self.typed = ""

    def name(self) -> str:
        return checked_name(self.typed) or self._free_name()

    def view(self, line: Text | None = None) -> Node:
        box = field("name", _("Name"), self.typed, self._type, placeholder=self._free_name())
        return listing(setting(_("Name"), line, box))

    def _type(self, text: str) -> None:
        self.typed = text  # a refused name stays in its field, and is refused again if it is used
        checked_name(text)

    def _free_name(self) -> str:
        taken = {each.name for each in self._shelf.all(self._saves)}
        return next(name for name in map(str, map(self._numbered, count(1))) if name not in taken)
