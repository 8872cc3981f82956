"""The three rule sets. Everything in which they differ, or that a mode may change, is a field here."""

from typing import NamedTuple

from blockdrop.core.kicks import HALF_TURNS, PLAIN, SRS, KickTable
from blockdrop.core.pieces import HALF_TURN, LETTERS
from blockdrop.core.queue import SHOWN
from blockdrop.core.scoring import STANDARD_ATTACK, AttackTable
from blockdrop.core.spins import SpinRule

# Milliseconds a row, as numerator and denominator: a float's rounding could move a fall by a millisecond.
Interval = tuple[int, int]
INSTANT: Interval = (0, 1)  # the piece is on the stack from the moment that it appears, and after every move

LINES_PER_LEVEL = 10
MAX_LOCK_RESTARTS = 15


class RuleSet(NamedTuple):
    name: str
    kicks: KickTable
    first_pieces: str
    das: int
    arr: int
    clear_pause_ms: int
    entry_delay_ms: int
    gravity: tuple[Interval | None, ...]  # by level, from 1; higher levels use the last. None is no fall
    spins: SpinRule | None
    bonuses: bool  # back-to-back, combos and perfect clears
    levels_by_effective_lines: bool
    lock_out: bool  # true: a piece locked wholly above the well loses; false: any block left there does
    lock_delays_ms: tuple[int, ...] = (500,)  # by level, as for gravity
    attack: AttackTable = STANDARD_ATTACK
    previews: int = SHOWN  # SHOWN is also the maximum
    has_hold: bool = True
    deals_bags: bool = True  # if false, each piece is drawn independently

    @property
    def has_half_turn(self) -> bool:
        return ("T", 0, HALF_TURN) in self.kicks

    def has_action(self, action: str) -> bool:
        return {"rotate_180": self.has_half_turn, "hold": self.has_hold}.get(action, True)

    def fall_interval(self, level: int) -> Interval | None:
        return self.gravity[min(level, len(self.gravity)) - 1]

    def lock_delay_ms(self, level: int) -> int:
        return self.lock_delays_ms[min(level, len(self.lock_delays_ms)) - 1]


_SIMPLE = RuleSet(
    name="simple",
    kicks=PLAIN,
    first_pieces=LETTERS,
    das=160,
    arr=40,
    clear_pause_ms=0,
    entry_delay_ms=0,
    gravity=tuple((1000 * 82**step, 100**step) for step in range(20)),
    spins=None,
    bonuses=False,
    levels_by_effective_lines=False,
    lock_out=False,
)

_GUIDELINE = RuleSet(
    name="guideline",
    kicks=SRS,
    first_pieces="IJLT",
    das=300,
    arr=50,
    clear_pause_ms=300,
    entry_delay_ms=100,
    gravity=tuple((ms, 1) for ms in (1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 5)),
    spins=SpinRule(always_full=(4, 5), full_with_three_corners=()),
    bonuses=True,
    levels_by_effective_lines=True,
    lock_out=True,
)

_MODERN = _GUIDELINE._replace(
    name="modern",
    kicks=SRS | HALF_TURNS,
    first_pieces=LETTERS,
    das=133,
    arr=10,
    clear_pause_ms=0,
    entry_delay_ms=0,
    spins=SpinRule(always_full=(), full_with_three_corners=(5,)),
    levels_by_effective_lines=False,
)

RULE_SETS = {rules.name: rules for rules in (_SIMPLE, _GUIDELINE, _MODERN)}
