"""What a lock achieved, and what that is worth in points and effective lines."""

from typing import NamedTuple

from blockdrop.core.spins import Spin

SOFT_DROP_POINTS = 1
HARD_DROP_POINTS = 2
COMBO_POINTS = 50
BACK_TO_BACK_PERFECT_POINTS = 3200

# The tuples of these two tables are indexed by the number of rows cleared.
CLEAR_POINTS: dict[Spin, tuple[int, ...]] = {
    None: (0, 100, 300, 500, 800),
    "mini": (100, 200, 400, 800, 1600),
    "full": (400, 800, 1200, 1600),
}
PERFECT_POINTS = (0, 800, 1200, 1800, 2000)


class Chain(NamedTuple):
    """The state of the combo and the back-to-back, carried from one lock to the next."""

    run: int = 0  # how many pieces in succession have cleared rows
    streak: int = 0  # how many clears in succession were difficult: see `Clear.is_difficult`

    @property
    def back_to_backs(self) -> int:
        return max(0, self.streak - 1)


NO_CHAIN = Chain()


class Clear(NamedTuple):
    """What one lock achieved, which may be nothing."""

    rows: int = 0
    spin: Spin = None
    back_to_back: bool = False
    combo: int = 0
    perfect: bool = False
    letter: str = "T"  # of the piece that spun
    streak: int = 0  # of the chain, with this clear
    attacks: tuple[int, ...] = ()  # the rows of each separate one, before any cancelling
    surge: int = 0  # how many of those rows the end of a chain released

    @property
    def attack(self) -> int:
        return sum(self.attacks)

    @property
    def effective_lines(self) -> int:
        return self._own_points() // 100

    @property
    def name(self) -> str:
        """Such as "Double", "T-spin Mini Single" or "S-spin Double"; empty for an ordinary lock.

        It is a key in stored results, and is never shown as it is.
        """
        spin = f"{self.letter}-spin" if self.spin else ""
        spin += " Mini" * (self.spin == "mini" and self.letter == "T")  # the others have no full spin
        return f"{spin} {('', 'Single', 'Double', 'Triple', 'Quad')[self.rows]}".strip()

    def points(self, level: int) -> int:
        if not (self.rows or self.spin):
            return 0
        return (self._own_points() + COMBO_POINTS * self.combo + self._perfect_points()) * level

    @property
    def is_difficult(self) -> bool:
        """Whether it cleared four rows, or any by a spin. Two such clears in a row are a back-to-back."""
        return self.rows == 4 or (self.rows > 0 and self.spin is not None)

    def _own_points(self) -> int:
        points = CLEAR_POINTS[self.spin][self.rows]
        return points * 3 // 2 if self.back_to_back and self.is_difficult else points

    def _perfect_points(self) -> int:
        if not self.perfect:
            return 0
        return (
            BACK_TO_BACK_PERFECT_POINTS if self.back_to_back and self.rows == 4 else PERFECT_POINTS[self.rows]
        )
