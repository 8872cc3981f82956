"""Documents of choices. In memory each is a tree, and each leaf is an entry, such as `keys/left`.

So two tabs that change different things keep both, and a value from a later release spoils no other.
"""

from collections.abc import Callable
from typing import Any

from blockdrop.base.checks import refuse
from blockdrop.saves.documents import Document, Documents
from blockdrop.saves.small_store import Data

_DEEPEST = 8


def entries_of(tree: Data) -> Data:
    entries: Data = {}
    for name, value in tree.items():
        if isinstance(value, dict) and value:
            entries |= {f"{name}/{path}": leaf for path, leaf in entries_of(value).items()}
        elif value is not None:
            entries[name] = value
    return entries


def tree_of(entries: Data) -> Data:
    tree: Data = {}
    for path, value in sorted(entries.items(), key=lambda entry: entry[1] != {}):
        *branches, name = path.split("/")
        branch = tree
        for each in branches:
            if not isinstance(branch.get(each), dict):
                branch[each] = {}
            branch = branch[each]
        branch[name] = {} if value == {} else value  # a new one, since other entries may be put in it
    return tree


def differences(before: Data, after: Data) -> Data:
    """The changes that turn the first entries into the second."""
    return {path: after.get(path) for path in before | after if before.get(path) != after.get(path)}


class Preferences(Document[Any]):
    def __init__(
        self,
        name: str,
        check: Callable[[Data], object],
        earlier: Callable[[Data], Data] = entries_of,
        *,
        was: str = "",
        asks_about: tuple[str, ...] = (),
    ) -> None:
        """`check` takes a tree. An import asks whose settings to keep if a branch of `asks_about` differs."""

        def read(path: str, value: object) -> object:
            if path.count("/") >= _DEEPEST or (isinstance(value, dict) and value):
                raise refuse("an entry", "a leaf", path)
            check(tree_of({path: value}))
            return value

        super().__init__(name, read, earlier=earlier, was=was)
        self.asks_about = asks_about

    def load(self, documents: Documents) -> Data:
        return tree_of(documents.read(self))

    def change(self, documents: Documents, before: Data, after: Data) -> Data:
        """Stores only what differs. Returns the tree, with whatever another tab has changed meanwhile."""
        documents.write(self, differences(entries_of(before), entries_of(after)))
        return self.load(documents)
