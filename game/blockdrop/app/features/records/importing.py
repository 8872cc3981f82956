"""A place to paste or pick whatever the game can open."""

from collections.abc import Callable

from blockdrop.app.opening import open_text
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import (
    button,
    text_box,
)
from blockdrop.base.errors import PlayerError
from blockdrop.text import _


class ImportScreen(Screen):
    name = "import"
    first_focus = "link-or-code"

    def __init__(self, app: App, expected: Callable[[App, str], None]) -> None:
        super().__init__(app)
        self._expected = expected
        self._text = ""

    def _type(self, text: str) -> None:
        self._text = text

    def _open(self) -> None:
        if not self._text.strip():
            raise PlayerError(_("The box is empty. Paste a link or a code into it first."))
        open_text(self.app, self._text, expected=self._expected)

    def view(self) -> Node:
        return self.page(
            _("Import"),
            el("p", _("Open a replay, a friend's challenge, a fumen, a bot or a backup.")),
            el(
                ".stacked",
                text_box(
                    "link-or-code", _("Link or code"), self._text, self._type, _("Paste a link or a code")
                ),
                el(
                    ".row",
                    button("open", _("Open"), self._open, "primary"),
                    button("choose-a-file", _("Choose a file"), self.app.out.send.pick_file),
                ),
            ),
            el("p.note", _("You can also drop a file on the game, or paste on any screen.")),
        )
