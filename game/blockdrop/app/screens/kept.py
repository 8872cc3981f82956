"""A row of a list of things that the player has named and kept."""

from functools import partial

from blockdrop.app.navigator import KEEP_IT, Command, Navigator
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action, button
from blockdrop.text import Text, _


def with_delete(
    go: Navigator, row: Node, number: int, name: str, delete: Action, line: Text | None = None
) -> Node:
    """Its button asks first, and the `line` says what would be lost."""
    answers = [KEEP_IT, Command("delete-it", _("Delete it"), delete, "bad")]
    ask = partial(go.ask, _("Delete “{name}”?", name=name), line or _("This can't be undone."), answers)
    return el(
        ".kept", row, button(f"delete-{number}", _("Delete {name}", name=name), ask, "quiet.square", "bin")
    )
