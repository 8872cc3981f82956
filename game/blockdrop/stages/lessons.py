"""The lessons, in the order in which they build on one another."""

from blockdrop.modes.stage import Stage
from blockdrop.stages.packs import Pack
from blockdrop.text import _


def _lesson(id: str, **fields: object) -> Stage:
    """Nothing falls, and it has only its own pieces."""
    return Stage(id=id, gravity=0, deal="nothing", landscape="garden", **fields)


_STAGES = (
    _lesson(
        "move",
        name=_("Mind the gap"),
        hint=_("Move the piece until its outline sits in the gap, then drop it."),
        teaches="move",
        count=2,
        queue="O",
        board=(
            "XXXXXXX..X",
            "XXXXXXX..X",
        ),
        solution="right right right",
    ),
    _lesson(
        "turn",
        name=_("Upside down"),
        hint=_("Turn the piece twice, so that its foot points into the deeper hole."),
        teaches="turn",
        count=2,
        queue="L",
        board=(
            "X...XXXXXX",
            "X.XXXXXXXX",
        ),
        solution="rotate_cw rotate_cw left left",
    ),
    _lesson(
        "quad",
        name=_("Four at once"),
        words=_("Clear four rows with one piece: a Quad."),
        hint=_("Fill in with the J, but leave the right-hand column open for the I."),
        goal="quads",
        queue="JI",
        board=(
            "XXXXXX....",
            "XXXXXXXX..",
            "XXXXXXXXX.",
            "XXXXXXXXX.",
        ),
        solution="rotate_cw rotate_cw right right right, rotate_cw right right right right",
    ),
    _lesson(
        "hold",
        name=_("Save it for later"),
        hint=_("The O doesn’t fit yet. Put it in hold and play the J first."),
        teaches="hold",
        count=3,
        queue="OJ",
        board=(
            "XXXXXXX...",
            "XXXXXXX...",
            "XXXXXXXX..",
        ),
        solution="hold right right right right, right right right right",
    ),
    _lesson(
        "tuck",
        name=_("Under the roof"),
        hint=_("A soft drop doesn’t lock the piece. Lower the first O, then slide it under the roof."),
        teaches="soft_drop",
        count=2,
        queue="OO",
        board=(
            "XXXX......",
            "XX....XXXX",
            "XX....XXXX",
        ),
        solution="soft_drop left left,",
    ),
    _lesson(
        "twist",
        name=_("A twist"),
        hint=_("Turn the S clockwise, lower its foot into the gap, then turn it clockwise again."),
        count=2,
        queue="S",
        board=(
            "XXXX..XXXX",
            "XXX..XXXXX",
        ),
        solution="rotate_cw left soft_drop rotate_cw",
    ),
    _lesson(
        "t-spin-single",
        name=_("T-spin Single"),
        hint=_("Lower the T with its back to the roof, and make your last move a turn that points it down."),
        goal="t-spins",
        queue="T",
        board=(
            "XXXX......",
            "XXX...XXX.",
            "XXXX.XXXXX",
        ),
        solution="rotate_cw soft_drop rotate_cw",
    ),
    _lesson(
        "t-spin-double",
        name=_("T-spin Double"),
        hint=_("This roof is on the right, so point the T left on the way down."),
        goal="t-spin-doubles",
        queue="T",
        board=(
            "........XX",
            "XXXXXX...X",
            "XXXXXXX.XX",
        ),
        solution="rotate_ccw right right right soft_drop rotate_ccw",
    ),
    _lesson(
        "build-a-slot",
        name=_("Build the slot"),
        words=_("Build a roof, then make a T-spin Double."),
        hint=_("A T-spin needs three filled corners. Let the Z hang over the slot by one cell."),
        goal="t-spin-doubles",
        queue="ZT",
        board=(
            "XX...XXXXX",
            "XXX.XXXXXX",
        ),
        solution="left left left, rotate_cw left soft_drop rotate_cw",
    ),
    _lesson(
        "t-spin-triple",
        name=_("T-spin Triple"),
        hint=_("Land the T flat, slide it under the roof and turn it clockwise. It kicks two rows down."),
        goal="t-spin-triples",
        queue="T",
        board=(
            "XX........",
            "X.........",
            "X.XXXXXXXX",
            "X..XXXXXXX",
            "X.XXXXXXXX",
        ),
        solution="soft_drop left left rotate_cw",
    ),
    _lesson(
        "combo",
        name=_("Keep it going"),
        hint=_("Leave a shape that suits the next piece. Start with the T against the right side."),
        goal="combo",
        count=3,
        queue="TSZL",
        board=(
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXXXXX.XXX",
        ),
        solution="rotate_ccw right right, , rotate_ccw, rotate_cw right",
    ),
    _lesson(
        "back-to-back",
        name=_("Back-to-back"),
        words=_("Follow a T-spin with a Quad, with no lesser clear between."),
        hint=_("Hold the I. The T-spin Double opens the way for it."),
        goal="back-to-backs",
        queue="IT",
        board=(
            "XXXX......",
            "XXX...XXXX",
            "XXXX.XXXXX",
            "XXXX.XXXXX",
            "XXXX.XXXXX",
            "XXXX.XXXXX",
            "XXXX.XXXXX",
        ),
        solution="hold rotate_cw soft_drop rotate_cw, rotate_ccw",
    ),
    _lesson(
        "perfect-clear",
        name=_("Perfect clear"),
        words=_("Leave the board empty."),
        hint=_("Stand the T in the deepest hole, pointing right. Lay the S flat beside it."),
        goal="perfect-clears",
        queue="TSL",
        board=(
            "XXX.....XX",
            "XXX....XXX",
            "XXXX..XXXX",
            "XXXX.XXXXX",
        ),
        solution="rotate_cw, right right, rotate_cw rotate_cw",
    ),
)

LESSONS = Pack(_("Lessons").english, _STAGES, "lessons")
