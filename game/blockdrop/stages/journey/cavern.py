"""The journey: the cavern."""

from blockdrop.stages.journey.chapter import PUZZLE, chapter, starred
from blockdrop.text import _

CHAPTER = chapter(
    "cavern",
    _("Playing in the dark"),
    dark=dict(
        name=_("Lamps out"),
        words=_("Pieces vanish as they lock. Remember where they went."),
        count=4,
        invisible=True,
        gravity=0,
        queue="OOOOOIILJO",
        seed=25,
        **starred("pieces", 20, 12),
    ),
    shaft=dict(
        name=_("The shaft"), goal="grey-rows", count=20, cheese=8, gravity=2, seed=26, **starred("pieces", 85, 60)
    ),
    echo=dict(
        name=_("Cave painting"),
        goal="shape",
        invisible=True,
        queue="LJOJLOJJ",
        board=(
            ".????????.",
            ".????????.",
            ".????????.",
            ".????????.",
        ),
        solution="right right right, , , rotate_ccw left left, rotate_cw rotate_cw, right right, rotate_cw"
        " left left left, rotate_cw rotate_cw right right right",
        **starred("seconds", 120, 50),
        **PUZZLE,
    ),
    blind=dict(
        name=_("Round the bend"),
        words=_("The next pieces are hidden."),
        goal="score",
        count=5000,
        seconds=90,
        previews=0,
        gravity=3,
        seed=27,
        **starred("score", 8000, 12000),
    ),
    seam=dict(
        name=_("The deep seam"),
        goal="rescue",
        seconds=180,
        gravity=3,
        seed=28,
        board=(
            "XXXXXXX.XX",
            "XXXXXXXXX.",
            "XXXXXXX.XX",
            "XXXXXXXX.*",
            "XXX.XXXXXX",
            "XX.XXXXXXX",
            "XXXXXXXXX.",
            "XX*XXXX.XX",
            "X.XXXXXXXX",
            "XXXXXXXX.X",
            "XX*X.XXXXX",
        ),
        **starred("seconds", 80, 40),
    ),
    black=dict(name=_("Pitch black"), count=7, invisible=True, seed=29, **starred("pieces", 34, 24)),
    drip=dict(
        name=_("Drip, drip"),
        goal="combo",
        count=8,
        queue="SJTLZIOTSOZ",
        board=(
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXXXXX.XXX",
        ),
        solution="rotate_ccw, right, rotate_ccw right right, hold rotate_cw right, rotate_ccw left, , "
        "rotate_ccw right right, hold, left, hold rotate_cw right",
        **PUZZLE,
    ),
    match=dict(name=_("The dragon's den"), goal="beat", opponent=3, burden=3, **starred("seconds", 150, 75)),
)
