"""The rows of garbage that a clear sends: by a table of sums, or by multipliers, with a surge."""

from typing import NamedTuple

from blockdrop.core.scoring import Clear
from blockdrop.core.spins import Spin

ONE = 1_000_000  # multipliers are in millionths, since platforms might round a float differently

_BY_ROWS: dict[Spin, tuple[int, ...]] = {None: (0, 0, 1, 2, 4), "mini": (0, 0, 1, 2, 4), "full": (0, 2, 4, 6)}

# The least that a combo of c sends, in millionths: ln(1 + 1.25c), from c = 2.
_LEAST_BY_COMBO = (
    0, 0, 1252762, 1558144, 1791759, 1981001, 2140066, 2277267, 2397895, 2505525, 2602689, 2691243, 2772588,
    2847812, 2917770, 2983153, 3044522, 3102342, 3157000, 3208825, 3258096, 3305053, 3349904, 3392829,
    3433987, 3473518, 3511545, 3548179, 3583518, 3617651, 3650658, 3682609, 3713572, 3743604, 3772760,
    3801091, 3828641, 3855452, 3881563, 3907010, 3931825, 3956039, 3979681, 4002777, 4025351, 4047427,
    4069026, 4090169, 4110873, 4131158, 4151039, 4170533, 4189654, 4208417, 4226833, 4244917, 4262679,
    4280132, 4297285, 4314149, 4330733, 4347046, 4363098, 4378896, 4394449,
)  # fmt: skip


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

    def keeps_chain(self, clear: Clear) -> bool:
        return clear.is_difficult or clear.perfect

    def charge(self, streak: int, multiplier: int = ONE) -> int:
        """The rows that a surge would send, were a chain of this streak to end."""
        return (streak - 1) * multiplier // ONE if streak >= self.charged_at else 0

    def of(self, clear: Clear, dug: int, multiplier: int) -> tuple[int, ...]:
        """`dug` is how many of the cleared rows were garbage."""
        rows = (_BY_ROWS[clear.spin][clear.rows] + clear.back_to_back) * (4 + clear.combo) * ONE // 4
        rows = max(rows, _LEAST_BY_COMBO[min(clear.combo, len(_LEAST_BY_COMBO) - 1)])
        own = rows * multiplier // ONE**2 + (dug > 0 and clear.is_difficult)
        return own, clear.perfect * self.perfect * multiplier // ONE


AttackRule = AddedAttack | MultipliedAttack


def in_thirds(surge: int) -> tuple[int, int, int]:
    third = (surge + 1) // 3  # rounded to the nearest
    return third, third, surge - 2 * third
