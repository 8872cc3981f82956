"""The journey: the forest."""

from blockdrop.stages.journey.chapter import PUZZLE, chapter, starred
from blockdrop.text import _

CHAPTER = chapter(
    "forest",
    _("Gems to rescue"),
    gems=dict(
        name=_("Something shines"),
        goal="rescue",
        seed=2,
        board=(
            "XX....XXXX",
            "X*X....XXX",
            "XXXX....*X",
            "....XXXXXX",
            "XX*XX....X",
        ),
        **starred("pieces", 22, 13),
    ),
    rows=dict(name=_("A walk in the woods"), count=14, gravity=2, seed=7, **starred("seconds", 110, 70)),
    tuck=dict(
        name=_("Under the roots"),
        words=_("Lower a piece, then slide it under the roof."),
        teaches="soft_drop",
        goal="rescue",
        queue="OOOOOO",
        hold=False,
        board=(
            "XXXX......",
            "X*....XXXX",
            "XX....XXXX",
            "XX....XXXX",
            "XX....XX*X",
            "XX....XXXX",
            "*X....XXXX",
        ),
        solution="soft_drop left left, , soft_drop left left, , soft_drop left left,",
        **PUZZLE,
    ),
    points=dict(
        name=_("Acorns"), goal="score", count=1200, pieces=40, seed=11, **starred("score", 2200, 3600)
    ),
    tree=dict(
        name=_("Treetop"),
        words=_("Build up to it."),
        goal="rescue",
        seed=4,
        board=(
            "....*.....",
            "...XXX....",
            "....X.....",
            "....X.....",
            "....X.....",
            "....X.....",
        ),
        **starred("pieces", 30, 18),
    ),
    dig=dict(
        name=_("Burrow"),
        words=_("Don't cover the hole that you need next."),
        goal="dig",
        count=6,
        seed=9,
        board=(
            "X....XXXXX",
            "XXX....XXX",
            "....XXXXXX",
            "XXXXXX....",
            "XXX....XXX",
            "XXXX....XX",
        ),
        **starred("pieces", 28, 15),
    ),
    dusk=dict(
        name=_("Before dusk"),
        goal="rescue",
        seconds=150,
        gravity=2,
        seed=6,
        board=(
            "XXX....XXX",
            "XX*XX....X",
            "XX....XXXX",
            "X....*XXXX",
            "XXXXXX....",
            "....XXXXXX",
            "XXX....X*X",
        ),
        **starred("seconds", 70, 35),
    ),
    match=dict(name=_("The clearing"), goal="beat", opponent=1, burden=7, **starred("seconds", 150, 75)),
)
