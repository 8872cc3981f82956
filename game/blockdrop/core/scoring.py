"""What a locked piece is worth: points, effective lines and attack."""

from typing import NamedTuple

from blockdrop.core.spins import Spin

SOFT_DROP_POINTS = 1
HARD_DROP_POINTS = 2
COMBO_POINTS = 50
BACK_TO_BACK_PERFECT_POINTS = 3200

# The tuples of these three tables are indexed by the number of rows cleared.
CLEAR_POINTS: dict[Spin, tuple[int, ...]] = {
    None: (0, 100, 300, 500, 800),
    "mini": (100, 200, 400),
    "full": (400, 800, 1200, 1600),
}
PERFECT_POINTS = (0, 800, 1200, 1800, 2000)


class Chain(NamedTuple):
    """The state of the combo and the back-to-back, carried from one lock to the next."""

    run: int = 0  # how many pieces in succession have cleared rows
    difficult: bool = False  # whether the last clear was difficult: see `Clear.is_difficult`


class Clear(NamedTuple):
    """What one lock achieved, which may be nothing."""

    rows: int = 0
    spin: Spin = None
    back_to_back: bool = False
    combo: int = 0
    perfect: bool = False

    @property
    def effective_lines(self) -> int:
        return self._own_points() // 100

    @property
    def name(self) -> str:
        """Such as "Double", "Quad" or "T-spin Mini Single"; empty for an ordinary lock.

        It is a key in stored results, and is never shown as it is.
        """
        spin = {None: "", "mini": "T-spin Mini", "full": "T-spin"}[self.spin]
        return f"{spin} {('', 'Single', 'Double', 'Triple', 'Quad')[self.rows]}".strip()

    def points(self, level: int) -> int:
        return (self._own_points() + COMBO_POINTS * self.combo + self._perfect_points()) * level

    @property
    def is_difficult(self) -> bool:
        """Whether it cleared four rows, or any by a spin. Two such clears in a row are a back-to-back."""
        return self.rows == 4 or (self.rows > 0 and self.spin is not None)

    def _own_points(self) -> int:
        points = CLEAR_POINTS[self.spin][self.rows]
        return points * 3 // 2 if self.back_to_back else points

    def _perfect_points(self) -> int:
        if not self.perfect:
            return 0
        return (
            BACK_TO_BACK_PERFECT_POINTS if self.back_to_back and self.rows == 4 else PERFECT_POINTS[self.rows]
        )


class AttackTable(NamedTuple):
    """The rows of garbage that a clear sends."""

    by_rows: dict[Spin, tuple[int, ...]]
    by_combo: tuple[int, ...]  # added; longer combos use the last entry
    back_to_back: int  # added
    perfect: int  # replaces all the other terms

    def of(self, clear: Clear) -> int:
        if clear.perfect:
            return self.perfect
        combo = self.by_combo[min(clear.combo, len(self.by_combo) - 1)]
        return self.by_rows[clear.spin][clear.rows] + self.back_to_back * clear.back_to_back + combo


STANDARD_ATTACK = AttackTable(
    by_rows={None: (0, 0, 1, 2, 4), "mini": (0, 0, 1), "full": (0, 2, 4, 6)},
    by_combo=(0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5),
    back_to_back=1,
    perfect=10,
)


def judge(chain: Chain, rows: int, spin: Spin, *, emptied: bool, bonuses: bool) -> tuple[Clear, Chain]:
    """What a lock achieved, and the chain after it. Without `bonuses`, only the rows count."""
    if not bonuses:
        return Clear(rows), chain
    if not rows:
        return Clear(0, spin), Chain(0, chain.difficult)
    if spin == "mini" and rows == 3:
        spin = "full"
    difficult = rows == 4 or spin is not None
    return Clear(rows, spin, difficult and chain.difficult, chain.run, emptied), Chain(
        chain.run + 1, difficult
    )
