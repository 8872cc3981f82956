"""The search of the first five strengths, Hint and the review: a beam, weighed by `Weights`."""

from blockdrop.base.jobs import Job
from blockdrop.bot.beam import WIN, Budget, Counts, Node, Place, Ply, Verdict, beam_search
from blockdrop.bot.evaluation import evaluator
from blockdrop.bot.position import Move, Position
from blockdrop.bot.shapes import full_rows, without_rows
from blockdrop.bot.weights import Weights
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH
from blockdrop.core.reach import ROWS_BELOW
from blockdrop.core.scoring import Chain, judge
from blockdrop.core.spins import Spin

_TOO_HIGH = -20_000
_WELL = ROWS_BELOW[VISIBLE_ROWS]


def search(position: Position, weights: Weights, budget: Budget, only: Move | None = None) -> Job[Verdict]:
    """With `only`, the value is that of the best line that starts with that move."""
    return beam_search(position, lambda width, _played: _Weighing(position, weights, width), budget, only)


class _Weighing(Ply):
    def __init__(self, position: Position, weights: Weights, width: int) -> None:
        seeks_spins = position.mobility.rules.spins is not None and weights.slot_2 > 0
        super().__init__(position, width, seeks_spins=seeks_spins)
        self._weights, self._evaluate = weights, evaluator(weights, spins=seeks_spins)

    def _add(self, parent: Node, letter: str, spare: str, places: list[Place]) -> None:
        w, evaluate, known = self._weights, self._evaluate, self._earned_by_board[spare]
        _, _, earned_before, bits_before, _, chain_before, counts_before, first, _ = parent
        unbroken = Chain(0, chain_before.difficult)
        in_hand = w.kept_t if spare == "T" and self._spins else w.kept_i if spare == "I" else 0
        wasted = w.wasted_t if letter == "T" and self._spins else 0
        for state, position, spin, cells in places:
            bits = bits_before | cells
            earned = earned_before + w.landing * ((position.bit_length() - 1) // WIDTH)
            if rows := full_rows(bits):
                bits = without_rows(bits, rows)
                reward, chain, counts = self._clear(parent, rows, spin, emptied=not bits)
                earned += reward if spin else reward + wasted
            else:
                chain, counts = unbroken, counts_before
                earned += wasted
            if bits > _WELL:
                earned += _TOO_HIGH
            if first and known.get(bits, -WIN) >= earned:  # the same pieces, in another order
                continue
            known[bits] = earned
            incoming, risen, rows_to_win, _ = counts
            value = earned + evaluate(bits, incoming + risen) + in_hand + w.back_to_back * chain.difficult
            if rows_to_win <= 0:
                value += WIN
            if value > self._value_to_beat:
                self._keep(parent, (letter, state, position, spin), value, earned, bits, spare, chain, counts)

    def _clear(self, parent: Node, rows: int, spin: Spin, *, emptied: bool) -> tuple[int, Chain, Counts]:
        """The reward, and what the clear leaves."""
        w, rules = self._weights, self._rules
        incoming, risen, rows_to_win, dig_rows = parent.counts
        if parent.first is None:  # rows that were painted full go with the rest, but earn nothing
            rows &= ~full_rows(parent.bits)
        clear, chain = judge(parent.chain, rows.bit_count(), spin, emptied=emptied, bonuses=rules.bonuses)
        dug = (rows & ROWS_BELOW[dig_rows]).bit_count()
        counted = dug if dig_rows else clear.rows
        attack = rules.attack.of(clear)
        reward = w.attack * attack + w.points * clear.points(1) // 100 + w.dug * counted
        if clear.rows < 4 and not spin:
            reward += w.burn
        return reward, chain, Counts(max(0, incoming - attack), risen, rows_to_win - counted, dig_rows - dug)
