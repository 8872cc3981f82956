"""Painting a board by keys or a pad, which have no pointer."""

from collections.abc import Callable

from blockdrop.app.input.devices import Devices
from blockdrop.app.page.messages import Mark
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH, Cell
from blockdrop.text import Text, _

_MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


class PaintCursor:
    at: Cell | None = None  # while it is in use

    def start(self) -> None:
        self.at = (WIDTH // 2, 0)

    def stop(self) -> None:
        self.at = None

    def command(self, name: str, paint: Callable[[int, int], object]) -> bool:
        """Returns whether it took the command."""
        if self.at and name == "confirm":
            paint(*self.at)
        elif self.at and name in _MOVES:
            (x, y), (dx, dy) = self.at, _MOVES[name]
            self.at = (min(max(x + dx, 0), WIDTH - 1), min(max(y + dy, 0), VISIBLE_ROWS - 1))
        else:
            return False
        return True

    def marks(self) -> tuple[Mark, ...]:
        return (("cursor", (self.at,)),) if self.at else ()

    def how_to_paint(self, devices: Devices) -> Text:
        if self.at is None:
            return _("Drag to paint; start on the same colour to erase.")
        if devices.is_by_touch:
            return _("This needs a keyboard or a gamepad. Touch the well to paint by hand.")
        return _("Arrows move, Enter paints, Esc ends.")
