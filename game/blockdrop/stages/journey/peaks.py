"""The journey: the peaks."""

from blockdrop.stages.journey.chapter import PUZZLE, chapter, starred
from blockdrop.text import _

CHAPTER = chapter(
    "peaks",
    _("A rising floor"),
    snow=dict(
        name=_("First snow"),
        words=_("The floor rises, so dig as you go."),
        goal="survive",
        count=60,
        garbage=6,
        seed=19,
        **starred("seconds", 90, 120),
    ),
    slope=dict(name=_("Downhill"), count=25, gravity=5, seed=20, **starred("seconds", 80, 50)),
    lost=dict(
        name=_("Mountain rescue"),
        goal="rescue",
        garbage=10,
        seed=21,
        board=(
            ".XXXXXXXXX",
            "XX.XXXXXXX",
            "X.XXXX*XXX",
            "XXX.XXXXXX",
            "XXXXX.XXXX",
            "XXX*.XXXXX",
            ".XXXXXXXXX",
            "XXX.XXX*XX",
        ),
        **starred("seconds", 80, 40),
    ),
    summit=dict(
        name=_("The summit"),
        goal="shape",
        queue="OLJLJJILOIO",
        board=(
            "....??....",
            "....??....",
            "...????...",
            "..??????..",
            "..??????..",
            ".????????.",
            ".????????.",
            ".????????.",
        ),
        solution="hold right, left left, rotate_cw, hold right, rotate_ccw left, , hold rotate_ccw left "
        "left, right right right, , , rotate_cw right right right",
        **starred("seconds", 180, 75),
        **PUZZLE,
    ),
    avalanche=dict(
        name=_("Avalanche"), goal="survive", count=60, garbage=3, seed=22, **starred("seconds", 85, 110)
    ),
    air=dict(
        name=_("Thin air"),
        goal="score",
        count=4000,
        seconds=90,
        gravity=10,
        seed=23,
        **starred("score", 8000, 14000),
    ),
    glacier=dict(
        name=_("Glacier"),
        goal="grey-rows",
        count=15,
        garbage=8,
        seed=24,
        board=(
            "XXXXX.XXXX",
            "XX.XXXXXXX",
            "XXXXXXX.XX",
            ".XXXXXXXXX",
            "XX.XXXXXXX",
            "XXXXXXXXX.",
            "X.XXXXXXXX",
            "XXXXXX.XXX",
        ),
        **starred("seconds", 95, 70),
    ),
    match=dict(name=_("The col"), goal="beat", opponent=3, pps=0.7, burden=8, **starred("seconds", 150, 75)),
)
