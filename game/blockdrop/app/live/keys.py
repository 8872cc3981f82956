"""The keys that steer a piece, as small signs: those that were pressed, and those that would have done."""

from collections.abc import Sequence

from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.pictures import diagram
from blockdrop.core.board import EMPTY_ROW
from blockdrop.replay.pieces import Key, Placed
from blockdrop.text import Text, _

KEY_NAMES = {
    "left": _("Tap left"),
    "right": _("Tap right"),
    "slide_left": _("Slide left"),
    "slide_right": _("Slide right"),
    "rotate_cw": _("Turn ↻"),
    "rotate_ccw": _("Turn ↺"),
    "rotate_180": _("Half turn"),
    "hold": _("Hold"),
    "soft_drop": _("Soft drop"),
    "hard_drop": _("Hard drop"),
}
# Translators: heads the keys that would have placed a piece in fewer presses.
SHORTER = _("Shorter")

_MOST_KEYS = 12
_ROWS_SHOWN = 6


def sign(name: str, kind: str = "", label: Text | None = None) -> Node:
    """A slide is its arrow, with a wall that the style sheet draws."""
    label, symbol = label or KEY_NAMES[name], icon(name.removeprefix("slide_"))
    return el(f"span.key.{name.replace('_', '-')}.{kind}", symbol, role="img", aria_label=label, title=label)


def _signs(keys: Sequence[Key]) -> Node:
    shown = [sign(name, "" if counts else "free") for name, counts in keys[:_MOST_KEYS]]
    return el("span.signs", *shown, "…" if len(keys) > _MOST_KEYS else None)


def shorter_keys(placed: Placed) -> Node:
    """The drop shows only for a piece that needed nothing else."""
    keys = [Key(name, counts=name != "hold") for name in placed.shorter]
    return _signs(keys or [Key("hard_drop", counts=True)])


def _line(label: Text, signs: Node, kind: str = "") -> Node:
    return el(f"span.key-line.{kind}", el("span.note", label), signs)


def keys_of(placed: Placed) -> Node:
    """Those that were pressed, over the shorter ones if there are any."""
    return el(
        "span.key-lines",
        # Translators: heads the keys that the player pressed for one piece.
        _line(_("Pressed"), _signs(placed.keys)) if placed.keys else None,
        _line(SHORTER, shorter_keys(placed), "shorter") if placed.extra else None,
    )


def placement(placed: Placed) -> Node:
    """The few rows around the piece."""
    piece = placed.piece
    floor = max(0, piece.lowest_row - 2)
    rows = [*placed.board.rows[floor:], *[EMPTY_ROW] * _ROWS_SHOWN][:_ROWS_SHOWN]
    return diagram(rows[::-1], (piece.letter, tuple([(x, y - floor) for x, y in piece.cells])))
