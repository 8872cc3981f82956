"""The journey: the garden."""

from blockdrop.stages.journey.chapter import PUZZLE, chapter, starred
from blockdrop.text import _

CHAPTER = chapter(
    "garden",
    _("Shapes to build"),
    bed=dict(
        name=_("Flower bed"),
        words=_("Every piece must lie inside the outline."),
        goal="shape",
        queue="IOLLII",
        board=(
            "..??????..",
            "..??????..",
            "..??????..",
            "..??????..",
        ),
        solution="right, left left, right, hold left, left, rotate_ccw right right right",
        **starred("seconds", 90, 40),
        **PUZZLE,
    ),
    quad=dict(
        name=_("Trellis"),
        words=_("Leave one column open, and wait for an I."),
        goal="quads",
        count=2,
        queue="OI",
        seed=8,
        board=(
            "XXXXXXXXX.",
            "XXXXXXXXX.",
            "XXXXXXXXX.",
            "XXXXXXXXX.",
            "XXXXXXXXX.",
        ),
        **starred("pieces", 36, 20),
    ),
    house=dict(
        name=_("Greenhouse"),
        goal="shape",
        queue="JLOLTJTZ",
        board=(
            "....??....",
            "...????...",
            "..??????..",
            ".????????.",
            "..??????..",
            "..??????..",
        ),
        solution="rotate_ccw left, rotate_cw, left, rotate_cw right right, hold rotate_cw right, "
        "rotate_ccw left left, right, rotate_cw right right right",
        **starred("seconds", 120, 50),
        **PUZZLE,
    ),
    weeds=dict(
        name=_("Weeds"),
        words=_("Any piece may come, and there is no hold."),
        count=16,
        deal="chance",
        hold=False,
        gravity=2,
        seed=12,
        **starred("pieces", 56, 46),
    ),
    vase=dict(
        name=_("The vase"),
        goal="shape",
        queue="TTOJIOJTT",
        board=(
            ".????????.",
            "..??????..",
            "...????...",
            "...????...",
            "..??????..",
            ".????????.",
        ),
        solution="left left, right right right, , rotate_cw rotate_cw right, rotate_ccw left, right, "
        "rotate_cw, rotate_cw rotate_cw left left, rotate_cw rotate_cw right right right",
        **starred("seconds", 150, 60),
        **PUZZLE,
    ),
    sweep=dict(
        name=_("Raked sand"),
        words=_("Leave the board empty."),
        goal="perfect-clears",
        queue="TJII",
        board=(
            ".....I....",
            "JJZ..I.LS.",
            "JZZT.I.LSS",
            "JZTTTI.LLS",
        ),
        solution="rotate_ccw, hold rotate_cw right, hold rotate_cw rotate_cw right right right right, left"
        " left left",
        **PUZZLE,
    ),
    heart=dict(
        name=_("Topiary"),
        goal="shape",
        queue="ITLJIJTJJJ",
        board=(
            ".??....??.",
            ".????????.",
            ".????????.",
            ".????????.",
            ".X??????X.",
            ".XX????XX.",
            ".XXX??XXX.",
        ),
        solution="rotate_ccw, rotate_cw right, rotate_cw right right, rotate_cw right, rotate_ccw left, "
        "rotate_ccw right right right right, rotate_ccw left left, rotate_cw rotate_cw left, "
        "rotate_cw left left left, rotate_cw right right right",
        **starred("seconds", 180, 75),
        **PUZZLE,
    ),
    match=dict(
        name=_("The moon gate"), goal="beat", opponent=2, pps=0.5, burden=10, **starred("seconds", 150, 75)
    ),
)
