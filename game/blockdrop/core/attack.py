"""The rows of garbage that a clear sends: by a table of sums, or by multipliers."""

from functools import cache
from typing import NamedTuple

from blockdrop.core.scoring import Clear
from blockdrop.core.spins import Spin

ONE = 1_000_000  # multipliers are in millionths, since platforms might round a float differently

_BY_ROWS: dict[Spin, tuple[int, ...]] = {None: (0, 0, 1, 2, 4), "mini": (0, 0, 1, 2, 4), "full": (0, 2, 4, 6)}
_LONGEST_COMBO = 64  # a longer one's least attack is no greater


@cache
def _ln(top: int, bottom: int) -> int:
    """The natural logarithm of a fraction above 1, in millionths. It is a series, summed in whole numbers."""
    power, total, odd = ONE**3 * (top - bottom) // (top + bottom), 0, 1
    while power:
        total += 2 * power // odd
        power, odd = power * (top - bottom) ** 2 // (top + bottom) ** 2, odd + 2
    return total // ONE**2


def _multiplied(clear: Clear, bonus: int, multiplier: int) -> int:
    """The table's rows and the chain's `bonus`, in millionths, times the combo and the multiplier."""
    combo = clear.combo
    rows = (_BY_ROWS[clear.spin][clear.rows] * ONE + bonus) * (4 + combo) // 4
    least = _ln(4 + 5 * min(combo, _LONGEST_COMBO), 4) if combo > 1 else 0
    return max(rows, least) * multiplier // ONE**2


class AddedAttack(NamedTuple):
    """The combo and the back-to-back each add rows."""

    by_combo: tuple[int, ...]  # longer combos use the last entry
    perfect: int  # replaces all the other terms

    @property
    def charged_at(self) -> None:
        """No chain has a charge."""

    def keeps_chain(self, clear: Clear) -> bool:
        return clear.is_difficult

    def charge(self, streak: int, multiplier: int = ONE) -> int:
        return 0

    def of(self, clear: Clear, dug: int, multiplier: int) -> tuple[int, ...]:
        if clear.perfect:
            return (self.perfect,)
        combo = self.by_combo[min(clear.combo, len(self.by_combo) - 1)]
        return (_BY_ROWS[clear.spin][clear.rows] + clear.back_to_back + combo,)


class MultipliedAttack(NamedTuple):
    """The combo multiplies an attack, and a long chain builds up a charge that is released when it ends."""

    perfect: int  # an attack of its own
    charged_at: int  # the shortest streak that has a charge
    # A room of TETR.IO's may have set these otherwise.
    uncharged: int = 1  # clears of the streak, which add no row to its charge
    dig_bonus: bool = True
    perfect_keeps_chain: bool = True

    def keeps_chain(self, clear: Clear) -> bool:
        return clear.is_difficult or (clear.perfect and self.perfect_keeps_chain)

    def charge(self, streak: int, multiplier: int = ONE) -> int:
        """The rows that a surge would send, were a chain of this streak to end."""
        return (streak - self.uncharged) * multiplier // ONE if streak >= self.charged_at else 0

    def of(self, clear: Clear, dug: int, multiplier: int) -> tuple[int, ...]:
        """`dug` is how many of the cleared rows were garbage."""
        own = _multiplied(clear, clear.back_to_back * ONE, multiplier)
        own += self.dig_bonus and dug > 0 and clear.is_difficult
        return own, clear.perfect * self.perfect * multiplier // ONE


class LevelledAttack(NamedTuple):
    """The combo multiplies an attack, and the chain adds more the longer it is."""

    perfect: int  # an attack of its own

    @property
    def charged_at(self) -> None:
        """No chain has a charge."""

    def keeps_chain(self, clear: Clear) -> bool:
        return clear.is_difficult

    def charge(self, streak: int, multiplier: int = ONE) -> int:
        return 0

    def of(self, clear: Clear, dug: int, multiplier: int) -> tuple[int, ...]:
        bonus = clear.back_to_back * ONE
        if clear.streak > 2:
            level, part = divmod(ONE + _ln(1 + 4 * clear.streak, 5), ONE)
            bonus = level * ONE + (ONE + part) // 3
        return _multiplied(clear, bonus, multiplier), clear.perfect * self.perfect * multiplier // ONE


AttackRule = AddedAttack | MultipliedAttack | LevelledAttack


def in_thirds(surge: int) -> tuple[int, int, int]:
    third = (surge + 1) // 3  # rounded to the nearest
    return third, third, surge - 2 * third
