"""The fixed reactions that stand in for chat. They travel as numbers, so each member reads a translation."""

from collections.abc import Callable
from functools import partial

from blockdrop.app.ui.nodes import Node, el
from blockdrop.text import _, pgettext

# Each has its words, the piece whose colour it takes, and its face on a 24 by 24 grid.
_REACTIONS = (
    (pgettext("a reaction", "Hello!"), "S", "M8 9v1.5M16 9v1.5M7.5 14.5q4.5 4.5 9 0"),
    (pgettext("a reaction", "Good game!"), "I", "M8 9v1.5M14 10h3.5M7.5 14.5q5.5 4.5 9.5-.5"),
    (
        pgettext("a reaction", "Ha ha!"),
        "O",
        "M6.5 7.5l3 1.5-3 1.5M17.5 7.5l-3 1.5 3 1.5M7.5 14h9a4.5 4.5 0 0 1-9 0z",
    ),
    (pgettext("a reaction", "Wow!"), "T", "M8 7.5V10M16 7.5V10M12 13a2.3 2.8 0 1 0 .01 0z"),
    (pgettext("a reaction", "Oh no!"), "Z", "M6.5 10.5l3-1.5M17.5 10.5l-3-1.5M8 17q4-4.5 8 0"),
    (pgettext("a reaction", "One moment"), "L", "M12 6v6.5l4 2.5"),
)
WORDS = [each[0] for each in _REACTIONS]


def _face(number: int) -> Node:
    _words, piece, features = _REACTIONS[number]
    head = el("rect", x=1, y=1, width=22, height=22, rx=7)
    return el(
        "svg.reaction",
        head,
        el("path", d=features),
        viewBox="0 0 24 24",
        aria_hidden=True,
        var_colour=f"var(--{piece})",
    )


def bubble(number: int) -> Node:
    return el("span.bubble", _face(number), WORDS[number])


def buttons(react: Callable[[int], object]) -> Node:
    def one(number: int) -> Node:
        send, words = partial(react, number), WORDS[number]
        named = {"id": f"react-{number}", "aria_label": words, "title": words}
        return el(
            "button.button.quiet.square", _face(number), on=lambda value: send(), type="button", **named
        )

    return el(".reactions", *map(one, range(len(WORDS))), role="group", aria_label=_("Reactions"))
