"""The sixth strength's search. Unlike the others, it lets waiting garbage rise as its pieces lock."""

from functools import partial

from blockdrop.base.jobs import Job
from blockdrop.bot.beam import Budget, Counts, Node, Place, Ply, Verdict, beam_search
from blockdrop.bot.position import Position
from blockdrop.bot.shapes import full_rows, without_rows
from blockdrop.bot.sixth.evaluation import EXCESS_SQUARED, MIDDLE, SAFE_HEIGHT, evaluate
from blockdrop.bot.sixth.weights import FIGHT as W
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH
from blockdrop.core.scoring import Chain, judge
from blockdrop.core.spins import Spin
from blockdrop.play.garbage import MOST_RISING_AT_ONCE

_TOPPED_OUT = -50_000
_LONGEST_RUN = 4  # that is worth more than a shorter one
_MOST_INCOMING = 2 * VISIBLE_ROWS  # more makes no position worse
_LONGEST_WAIT = 9
_KEPT = {"T": W.kept_t, "I": W.kept_i}
_WASTED = {"T": W.wasted_t, "I": W.wasted_i}


def fight(position: Position, budget: Budget) -> Job[Verdict]:
    position = position._replace(incoming=min(position.incoming, _MOST_INCOMING))
    return beam_search(position, partial(_Fighting, position), budget)


def _pieces_until_a_t(letters: str, played: int) -> int:
    """After one more is played. Out of sight, a T is further off if the previews have just had one."""
    to_come = letters[played + 2 :]
    wait = to_come.index("T") if "T" in to_come else len(to_come) + 1 + 2 * ("T" in letters[2:])
    return min(wait, _LONGEST_WAIT)


def _after_rising(counts: Counts) -> Counts:
    rows = min(counts.incoming, MOST_RISING_AT_ONCE)
    return counts._replace(incoming=counts.incoming - rows, risen=counts.risen + rows)


class _Fighting(Ply):
    def __init__(self, position: Position, width: int, played: int) -> None:
        super().__init__(position, width, seeks_spins=True)
        self._t_wait = _pieces_until_a_t(position.letters, played)

    def _add(self, parent: Node, letter: str, spare: str, places: list[Place]) -> None:
        known, in_hand, wasted = self._earned_by_board[spare], _KEPT.get(spare, 0), _WASTED.get(letter, 0)
        t_wait, room = 0 if spare == "T" else self._t_wait, VISIBLE_ROWS - parent.counts.risen
        uncleared = wasted, Chain(0, parent.chain.difficult), _after_rising(parent.counts)
        for state, position, spin, cells in places:
            bits, row = parent.bits | cells, (position.bit_length() - 1) // WIDTH
            if rows := full_rows(bits):
                bits = without_rows(bits, rows)
                reward, chain, counts = self._clear(parent, rows, spin, wasted, emptied=not bits)
            else:
                reward, chain, counts = uncleared
            lift, height = counts.incoming + counts.risen, (bits.bit_length() + WIDTH - 1) // WIDTH
            earned = parent.earned + reward + W.landing * row
            earned += W.exposure * EXCESS_SQUARED[height + lift - SAFE_HEIGHT]
            if row >= room or (bits & MIDDLE).bit_length() > (VISIBLE_ROWS - counts.risen) * WIDTH:
                earned += _TOPPED_OUT
            standing = earned + in_hand + W.back_to_back * chain.difficult
            standing += W.run * min(chain.run, _LONGEST_RUN)
            if parent.first and bits in known and known[bits] >= standing:  # the same pieces, reordered
                continue
            known[bits] = standing
            if (value := standing + evaluate(bits, lift, t_wait)) > self._value_to_beat:
                self._keep(parent, (letter, state, position, spin), value, earned, bits, spare, chain, counts)

    def _clear(
        self, parent: Node, rows: int, spin: Spin, wasted: int, *, emptied: bool
    ) -> tuple[int, Chain, Counts]:
        """The reward, and what the clear leaves."""
        table, counts = self._rules.attack, parent.counts
        own = (rows & ~full_rows(parent.bits)).bit_count()  # rows that were painted full earn nothing
        clear, chain = judge(parent.chain, own, spin, emptied=emptied and not counts.risen, bonuses=True)
        attack = table.of(clear)
        reward = W.attack * attack + W.combo * table.by_combo[min(clear.combo, len(table.by_combo) - 1)]
        if own:
            reward += W.mini if clear.spin == "mini" else (W.spin if clear.spin else W.clear)[own - 1]
        if not clear.is_difficult:
            reward += wasted
        return reward, chain, counts._replace(incoming=max(0, counts.incoming - attack))
