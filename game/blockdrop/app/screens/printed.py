"""What a player's bot has printed."""

from blockdrop.app.ui.nodes import Node, el
from blockdrop.text import _


def printed_box(text: str) -> Node | None:
    """It can take the focus, so that keys can scroll it."""
    if not text:
        return None
    lines = el("pre", text.removesuffix("\n") or " ", translate="no")
    return el(
        ".printed.scrolls", lines, id="printed", role="group", tabindex=0, aria_label=_("What it printed")
    )
