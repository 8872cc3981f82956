"""Choosing whose game to look at, in a replay of a match."""

from collections.abc import Callable

from blockdrop.app import words
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import choices, stepper
from blockdrop.play.setup import Setup
from blockdrop.text import _

_MOST_IN_A_ROW = 3


def seat_chooser(setup: Setup, seat: int, choose: Callable[[int], object]) -> Node | None:
    if not setup.is_match:
        return None
    names = {each: words.seat_name(setup, each) for each in range(len(setup.seats))}
    if len(names) > _MOST_IN_A_ROW:
        return stepper("seat", _("Whose game"), names, seat, choose, wraps=True)
    return el(".whose", choices("seat", _("Whose game"), names, seat, choose))
