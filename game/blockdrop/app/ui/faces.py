"""Our bots' faces, on a 32 by 32 grid, and the controls that choose a bot by them."""

from collections.abc import Callable, Mapping

from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import stepper
from blockdrop.play.seats import BOT_NAMES, STRENGTHS
from blockdrop.text import Text

# By strength: the piece whose colour it has, its head, its dark features, and its lights.
_FACES = {
    1: (
        "S",
        "M16 11a10 9 0 1 0 .01 0zV6m0-3a1.5 1.5 0 1 0 .01 0z",
        "M12 17.5v1.5M20 17.5v1.5M13.5 23q2.5 3 5 0z",
        "",
    ),
    2: (
        "O",
        "M6.5 11h19v17h-19zM11 11L8 4M21 11l3-7M3 18v4M29 18v4",
        "M12.5 15a2.2 2.2 0 1 0 .01 0zM21 16.5v1.5M13 24q5 1.5 8-1.5-3 2-8 1.5",
        "M13 16.7h.01",
    ),
    3: (
        "I",
        "M10 9.5h12l7 9.5-7 9.5H10L3 19zM16 9V4M12 3.5h8",
        "M10 15.5h3v1.5h-3zM19 15.5h3v1.5h-3zM11 23.5h10M14 22v3M18 22v3",
        "",
    ),
    4: (
        "L",
        "M5 28v-8a11 9 0 0 1 22 0v8zM16 11l3-4.5h-5.5L17 2z",
        "M9 16.5h14v4H9zM14 25h5l1-.5z",
        "M11 18.5h2.5M18.5 18.5H21",
    ),
    5: (
        "T",
        "M4 3.5l7 7h10l7-7-1 17.5-11 8-11-8z",
        "M9 14.5l4.5 2.5-3.5 1zM23 14.5L18.5 17l3.5 1zM13 22.5l3 1.5 3-1.5-3 1z",
        "",
    ),
    6: (
        "Z",
        "M5 24V5l6 6 5-8 5 8 6-6v19l-5 5H10z",
        "M8.5 15.5h15v3L16 21l-7.5-2.5zM13.5 25.5h5",
        "M11 17l2.5.8M21 17l-2.5.8",
    ),
}


def face(strength: int | None) -> Node | None:
    """It is an ornament, so a name goes beside it. Only our bots have one."""
    if strength is None:
        return None
    colour, *paths = _FACES[strength]
    parts = [el("path", d=path) for path in paths if path]
    return el("svg.bot-face", *parts, viewBox="0 0 32 32", aria_hidden=True, var_colour=f"var(--{colour})")


def with_face(strength: int | None, name: Child) -> Node:
    return el("span.with-face", face(strength), el("span", name))


def bot_stepper(
    id: str,
    label: Text,
    strength: int,
    on: Callable[[int], object],
    *,
    strengths: Mapping[int, Text] = STRENGTHS,
    **attributes: object,
) -> Node:
    """It shows the face, and the name over the strength."""
    plain = stepper(id, label, strengths, strength, on, wraps=False, **attributes)
    previous, spinner, following = plain.children
    assert isinstance(spinner, Node)
    who = with_face(strength, el("span", el("strong", BOT_NAMES[strength]), " ", strengths[strength]))
    return el(".stepper.bots", previous, spinner._replace(children=(who,)), following)
