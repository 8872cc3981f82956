"""The lessons, in the order in which they build on one another, and an attempt at one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blockdrop.core.scoring import Clear
from blockdrop.play.events import Locked
from blockdrop.play.handling import DEFAULT_HANDLING, Handling
from blockdrop.play.setup import Setup
from blockdrop.text import Text, _
from blockdrop.train.boards import Checkpoint, PuzzleBoard

RULES = "guideline"


class Objective(NamedTuple):
    """To clear `rows` rows in all, with one clear that meets all the other fields."""

    rows: int = 0
    clear: str | None = None  # a `Clear.name`
    combo: int = 0
    back_to_back: bool = False
    perfect: bool = False

    def is_met_by(self, clears: Sequence[Clear]) -> bool:
        return sum(clear.rows for clear in clears) >= self.rows and any(
            self.clear in (None, clear.name)
            and clear.combo >= self.combo
            and clear.back_to_back >= self.back_to_back
            and clear.perfect >= self.perfect
            for clear in clears
        )


class Lesson(NamedTuple):
    id: str  # stored with a player's progress, so it never changes
    title: Text
    task: Text  # the goal, as a sentence
    hint: Text
    board: tuple[str, ...]  # top first
    queue: str
    goal: Objective
    solution: tuple[str, ...]  # each piece's taps before its hard drop; "soft_drop" goes to the ground


class LessonAttempt(PuzzleBoard):
    def __init__(self, lesson: Lesson, handling: Handling = DEFAULT_HANDLING) -> None:
        self.lesson = lesson
        setup = Setup(RULES, board=lesson.board, queue=lesson.queue).with_handling(handling)
        super().__init__(setup, len(lesson.queue))

    def restart(self) -> None:
        self._play_from(Checkpoint.opening(self.engine.setup), 0)

    def show_solution(self) -> None:
        self._play_from(Checkpoint.opening(self.engine.setup), 0, self._solution())

    def advance(self, ms: int) -> None:
        super().advance(ms)
        self._judge()

    def _solution(self) -> Iterator[str]:
        for piece in self.lesson.solution:
            for tap in (*piece.split(), "hard_drop"):
                yield tap
                while tap == "soft_drop" and self.engine.falling and not self.engine.falling.grounded:
                    yield tap

    def _locked(self, lock: Locked, after: Checkpoint) -> None:
        self.locks.append(lock)
        self._judge()
        self._deal_on()

    def _judge(self) -> None:
        if self.lesson.goal.is_met_by([lock.clear for lock in self.locks]):
            self.outcome = "solved"
        elif self._unplaced == 0 or self.engine.status == "lost":
            self.outcome = "failed"


LESSONS = (
    Lesson(
        id="move",
        title=_("Mind the gap"),
        task=_("Clear both rows."),
        hint=_("Move the piece until its outline sits in the gap, then drop it."),
        board=(
            "XXXXXXX..X",
            "XXXXXXX..X",
        ),
        queue="O",
        goal=Objective(rows=2),
        solution=("right right right",),
    ),
    Lesson(
        id="turn",
        title=_("Upside down"),
        task=_("Clear both rows."),
        hint=_("Turn the piece twice, so that its foot points into the deeper hole."),
        board=(
            "X...XXXXXX",
            "X.XXXXXXXX",
        ),
        queue="L",
        goal=Objective(rows=2),
        solution=("rotate_cw rotate_cw left left",),
    ),
    Lesson(
        id="quad",
        title=_("Four at once"),
        task=_("Clear four rows with one piece: a Quad."),
        hint=_("Fill in with the J, but leave the right-hand column open for the I."),
        board=(
            "XXXXXX....",
            "XXXXXXXX..",
            "XXXXXXXXX.",
            "XXXXXXXXX.",
        ),
        queue="JI",
        goal=Objective(clear="Quad"),
        solution=("rotate_cw rotate_cw right right right", "rotate_cw right right right right"),
    ),
    Lesson(
        id="hold",
        title=_("Save it for later"),
        task=_("Clear all three rows."),
        hint=_("The O doesn’t fit yet. Put it in hold and play the J first."),
        board=(
            "XXXXXXX...",
            "XXXXXXX...",
            "XXXXXXXX..",
        ),
        queue="OJ",
        goal=Objective(rows=3),
        solution=("hold right right right right", "right right right right"),
    ),
    Lesson(
        id="tuck",
        title=_("Under the roof"),
        task=_("Clear the two bottom rows."),
        hint=_("A soft drop doesn’t lock the piece. Lower the first O, then slide it under the roof."),
        board=(
            "XXXX......",
            "XX....XXXX",
            "XX....XXXX",
        ),
        queue="OO",
        goal=Objective(rows=2),
        solution=("soft_drop left left", ""),
    ),
    Lesson(
        id="twist",
        title=_("A twist"),
        task=_("Clear both rows."),
        hint=_("Turn the S clockwise, lower its foot into the gap, then turn it clockwise again."),
        board=(
            "XXXX..XXXX",
            "XXX..XXXXX",
        ),
        queue="S",
        goal=Objective(rows=2),
        solution=("rotate_cw left soft_drop rotate_cw",),
    ),
    Lesson(
        id="t-spin-single",
        title=_("T-spin Single"),
        task=_("Clear a row with a T-spin."),
        hint=_("Lower the T with its back to the roof, and make your last move a turn that points it down."),
        board=(
            "XXXX......",
            "XXX...XXX.",
            "XXXX.XXXXX",
        ),
        queue="T",
        goal=Objective(clear="T-spin Single"),
        solution=("rotate_cw soft_drop rotate_cw",),
    ),
    Lesson(
        id="t-spin-double",
        title=_("T-spin Double"),
        task=_("Clear two rows with a T-spin."),
        hint=_("This roof is on the right, so point the T left on the way down."),
        board=(
            "........XX",
            "XXXXXX...X",
            "XXXXXXX.XX",
        ),
        queue="T",
        goal=Objective(clear="T-spin Double"),
        solution=("rotate_ccw right right right soft_drop rotate_ccw",),
    ),
    Lesson(
        id="build-a-slot",
        title=_("Build the slot"),
        task=_("Build a roof, then make a T-spin Double."),
        hint=_("A T-spin needs three filled corners. Let the Z hang over the slot by one cell."),
        board=(
            "XX...XXXXX",
            "XXX.XXXXXX",
        ),
        queue="ZT",
        goal=Objective(clear="T-spin Double"),
        solution=("left left left", "rotate_cw left soft_drop rotate_cw"),
    ),
    Lesson(
        id="t-spin-triple",
        title=_("T-spin Triple"),
        task=_("Clear three rows with a T-spin."),
        hint=_("Land the T flat, slide it under the roof and turn it clockwise. It kicks two rows down."),
        board=(
            "XX........",
            "X.........",
            "X.XXXXXXXX",
            "X..XXXXXXX",
            "X.XXXXXXXX",
        ),
        queue="T",
        goal=Objective(clear="T-spin Triple"),
        solution=("soft_drop left left rotate_cw",),
    ),
    Lesson(
        id="combo",
        title=_("Keep it going"),
        task=_("Clear a row with each of the four pieces: a combo."),
        hint=_("Leave a shape that suits the next piece. Start with the T against the right side."),
        board=(
            "XXX....XXX",
            "XXX....XXX",
            "XXX....XXX",
            "XXXXXX.XXX",
        ),
        queue="TSZL",
        goal=Objective(combo=3),
        solution=("rotate_ccw right right", "", "rotate_ccw", "rotate_cw right"),
    ),
    Lesson(
        id="back-to-back",
        title=_("Back-to-back"),
        task=_("Follow a T-spin with a Quad, with no lesser clear between."),
        hint=_("Hold the I. The T-spin Double opens the way for it."),
        board=(
            "XXXX......",
            "XXX...XXXX",
            "XXXX.XXXXX",
            "XXXX.XXXXX",
            "XXXX.XXXXX",
            "XXXX.XXXXX",
            "XXXX.XXXXX",
        ),
        queue="IT",
        goal=Objective(back_to_back=True),
        solution=("hold rotate_cw soft_drop rotate_cw", "rotate_ccw"),
    ),
    Lesson(
        id="perfect-clear",
        title=_("Perfect clear"),
        task=_("Leave the board empty."),
        hint=_("Stand the T in the deepest hole, pointing right. Lay the S flat beside it."),
        board=(
            "XXX.....XX",
            "XXX....XXX",
            "XXXX..XXXX",
            "XXXX.XXXXX",
        ),
        queue="TSL",
        goal=Objective(perfect=True),
        solution=("rotate_cw", "right right", "rotate_cw rotate_cw"),
    ),
)
