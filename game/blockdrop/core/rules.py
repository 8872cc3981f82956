"""The rule sets, and the parts that they are made of: turning, spins, attack, garbage, ramps and losing.

Everything in which they differ, or that a mode may change, is a field here.
"""

from collections import ChainMap
from collections.abc import Callable
from typing import NamedTuple

from blockdrop.core.attack import ONE, AddedAttack, AttackRule, LevelledAttack, MultipliedAttack, in_thirds
from blockdrop.core.board import Board
from blockdrop.core.kicks import HALF_TURNS, LEAGUE, PLAIN, SRS, KickTable
from blockdrop.core.pieces import HALF_TURN, LETTERS, VISIBLE_ROWS, Piece
from blockdrop.core.queue import SHOWN
from blockdrop.core.scoring import Chain, Clear
from blockdrop.core.spins import Spin, SpinRule

# Milliseconds a row, as numerator and denominator: a float's rounding could move a fall by a millisecond.
Interval = tuple[int, int]
INSTANT: Interval = (0, 1)  # the piece is on the stack from the moment that it appears, and after every move

LINES_PER_LEVEL = 10
MAX_LOCK_RESTARTS = 15

_NOTHING = Clear()  # what most locks achieve


class GarbageRule(NamedTuple):
    """What becomes of an attack in the well that it was sent to."""

    travel_ms: int = 500  # before it may rise. It can be cancelled from the start
    most_rising: int = 8  # at one lock
    opener_pieces: int = 0  # for which a well that is on the defence cancels double
    messiness: int = 0  # the chance, in percent, that an attack's hole moves from one row to the next


class Ramps(NamedTuple):
    """How a fight is hurried to its end: first its gravity grows, and then every attack."""

    gravity_from_ms: int = 120_000
    attack_from_ms: int = 180_000
    gravity: int = 1_200_000_000  # billionths of a row a second
    gravity_gain: int = 210_000  # each millisecond, as is the next
    attack_gain: int = 8  # millionths

    def fall_interval(self, now: int) -> Interval:
        return 1000 * 10**9, self.gravity + self.gravity_gain * max(0, now - self.gravity_from_ms)

    def multiplier(self, now: int) -> int:
        return ONE + self.attack_gain * max(0, now - self.attack_from_ms)


class Losing(NamedTuple):
    """What loses a game, besides a blocked new piece and garbage that pushes the stack out of the top."""

    locks_out: Callable[[Piece, Board], bool]  # given the piece that has locked, and the board after it
    clutch: bool = False  # whether, just after a clear, a blocked new piece moves up until it fits


def _any_block_above(piece: Piece, board: Board) -> bool:
    return board.height > VISIBLE_ROWS


def _wholly_above(piece: Piece, board: Board) -> bool:
    return piece.lowest_row >= VISIBLE_ROWS


def _never(piece: Piece, board: Board) -> bool:
    return False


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
    attack: AttackRule
    losing: Losing
    garbage: GarbageRule = GarbageRule()
    ramps: Ramps | None = None  # they act only in a fight, where their gravity replaces the levels'
    lock_delays_ms: tuple[int, ...] = (500,)  # by level, as for gravity
    previews: int = SHOWN  # SHOWN is also the maximum
    has_hold: bool = True
    deals_bags: bool = True  # if false, each piece is drawn independently
    deals_on: bool = True  # if false, the pieces end with the queue that the game starts with

    @property
    def has_half_turn(self) -> bool:
        return ("T", 0, HALF_TURN) in self.kicks

    def has_action(self, action: str) -> bool:
        return {"rotate_180": self.has_half_turn, "hold": self.has_hold}.get(action, True)

    def fall_interval(self, level: int) -> Interval | None:
        return self.gravity[min(level, len(self.gravity)) - 1]

    def lock_delay_ms(self, level: int) -> int:
        return self.lock_delays_ms[min(level, len(self.lock_delays_ms)) - 1]

    def judge(
        self,
        chain: Chain,
        letter: str,
        rows: int,
        spin: Spin,
        *,
        emptied: bool = False,
        dug: int = 0,
        multiplier: int = ONE,
    ) -> tuple[Clear, Chain]:
        """What a lock achieved, with its attack, and the chain after it. `dug` of the `rows` were garbage."""
        if not rows:
            clear = Clear(0, spin, letter=letter) if spin else _NOTHING
            return clear, Chain(0, chain.streak) if chain.run else chain
        letter = letter if spin else "T"
        if not self.bonuses:
            return Clear(rows, attacks=_sent(self.attack.of(Clear(rows), dug, multiplier))), chain
        is_kept = self.attack.keeps_chain(Clear(rows, spin, perfect=emptied))
        streak, surge = (
            (chain.streak + 1, 0) if is_kept else (0, self.attack.charge(chain.streak, multiplier))
        )
        facts = rows, spin, streak > 1, chain.run, emptied, letter, streak
        attacks = _sent(in_thirds(surge) + self.attack.of(Clear(*facts), dug, multiplier))
        return Clear(*facts, attacks, surge), Chain(chain.run + 1, streak)


def _sent(attacks: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(filter(None, attacks))


_STANDARD_ATTACK = AddedAttack(by_combo=(0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5), perfect=10)

# The kicks that move a T by two rows: straight, or with a step aside.
_STRAIGHT, _ASIDE_DOWN, _ASIDE_UP = ((0, 2), (0, -2)), ((-1, -2), (1, -2)), ((-1, 2), (1, 2))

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
    attack=_STANDARD_ATTACK,
    losing=Losing(_any_block_above),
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
    spins=SpinRule(always_full=_STRAIGHT + _ASIDE_DOWN + _ASIDE_UP),
    bonuses=True,
    levels_by_effective_lines=True,
    attack=_STANDARD_ATTACK,
    losing=Losing(_wholly_above),
)

_MODERN = _GUIDELINE._replace(
    name="modern",
    kicks=SRS | HALF_TURNS,
    first_pieces=LETTERS,
    das=133,
    arr=10,
    clear_pause_ms=0,
    entry_delay_ms=0,
    spins=SpinRule(full_with_three_corners=_ASIDE_DOWN + _ASIDE_UP),
    levels_by_effective_lines=False,
)

_LEAGUE = _MODERN._replace(
    name="league",
    kicks=LEAGUE,
    spins=SpinRule(full_with_three_corners=_ASIDE_DOWN, any_piece=True),
    attack=MultipliedAttack(perfect=5, charged_at=5),
    losing=Losing(_never, clutch=True),
    garbage=GarbageRule(travel_ms=333, opener_pieces=14),
    ramps=Ramps(),
)

_FIRST_SEASON = _LEAGUE._replace(
    name="first_season",
    spins=SpinRule(full_with_three_corners=_ASIDE_DOWN),
    attack=LevelledAttack(perfect=10),
    garbage=GarbageRule(travel_ms=333),
)

RULE_SETS = {rules.name: rules for rules in (_SIMPLE, _GUIDELINE, _MODERN, _LEAGUE)}
# No game is started under the last. It is for imported games, and for training on their positions.
EVERY_RULE_SET = ChainMap({_FIRST_SEASON.name: _FIRST_SEASON}, RULE_SETS)
