"""How strengths 1 to 5, hints and reviews score a position: the weights, and the search that uses them.

tools/tune_bot.py improves the weights by self-play. Scoring is the inner loop, so each feature of a board
takes only a few operations on all its bits. `core/reach.py` explains the layout, and the pictures.
"""

from collections.abc import Callable
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.bot.beam import WIN, BeamNode, Budget, Counts, Place, Ply, SearchResult, beam_search
from blockdrop.bot.bitboard import (
    LEFT_WALL,
    NOT_RIGHT,
    RIGHT_WALL,
    WALLS,
    above,
    full_rows,
    quad_column,
    ready_rows,
    rows_with_any,
    t_slot,
    without_rows,
)
from blockdrop.bot.position import Move, Position
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH
from blockdrop.core.reach import COLUMNS, ROWS_BELOW, shadow
from blockdrop.core.scoring import Chain
from blockdrop.core.spins import Spin
from blockdrop.play.goals import Style

SAFE_HEIGHT = 9

_TOO_HIGH = -20_000
_WELL = ROWS_BELOW[VISIBLE_ROWS]


class Weights(NamedTuple):
    """The score for each of a feature. They are integers, so that no choice depends on rounding."""

    # Features of the board that is left.
    hole: int  # an empty cell under a block
    hole_row: int  # a row with any hole
    open_hole: int  # a hole that a piece could slide into
    cover: int  # a block above a hole
    top_cover: int  # a block above the highest hole, which is the next to dig out
    edge: int  # a change between block and space along a row
    step: int  # a row of difference between neighbouring columns, leaving out the Quad column
    cliff: int  # a row of such a difference, beyond the first
    shaft: int  # a row, beyond the second, of a one-wide gap other than the Quad column
    height: int
    danger: int  # times the square of the rows above the safe height, counting waiting garbage
    ready_row: int  # a row that is full but for the Quad column; up to four count
    side_column: int  # such a row, if the Quad column is at a wall
    slot_0: int  # a place for a T-spin, by the rows that it would clear
    slot_1: int
    slot_2: int
    back_to_back: int  # the next difficult clear would be a back-to-back
    kept_t: int
    kept_i: int
    # Features of each move on the way to that board.
    landing: int  # times the row that the piece locks on
    attack: int  # a row sent
    points: int  # a hundred points at level 1
    burn: int  # a clear that is not difficult
    dug: int  # a row that counts toward the win
    wasted_t: int  # a T that clears nothing by a spin


# fmt: off
WEIGHTS: dict[Style, Weights] = {
    "attack": Weights(
        hole=-120, hole_row=-260, open_hole=70, cover=-12, top_cover=-20, edge=-10, step=-20, cliff=-14,
        shaft=-40, height=-6, danger=-12, ready_row=45, side_column=0, slot_0=60, slot_1=150, slot_2=400,
        back_to_back=130, kept_t=50, kept_i=20, landing=-6, attack=125, points=0, burn=-140, dug=0,
        wasted_t=-150,
    ),
    "points": Weights(
        hole=-120, hole_row=-280, open_hole=70, cover=-12, top_cover=-20, edge=-10, step=-20, cliff=-14,
        shaft=-40, height=-6, danger=-14, ready_row=40, side_column=0, slot_0=70, slot_1=170, slot_2=440,
        back_to_back=170, kept_t=50, kept_i=20, landing=-6, attack=0, points=40, burn=-190, dug=0,
        wasted_t=-170,
    ),
    "rows": Weights(
        hole=-150, hole_row=-300, open_hole=60, cover=-15, top_cover=-20, edge=-20, step=-20, cliff=-14,
        shaft=-40, height=-15, danger=-12, ready_row=10, side_column=5, slot_0=0, slot_1=0, slot_2=0,
        back_to_back=0, kept_t=0, kept_i=0, landing=-12, attack=0, points=0, burn=0, dug=40, wasted_t=0,
    ),
    "garbage": Weights(
        hole=-64, hole_row=-211, open_hole=33, cover=-3, top_cover=-49, edge=-25, step=-15, cliff=-4,
        shaft=-21, height=-10, danger=-1, ready_row=0, side_column=0, slot_0=0, slot_1=0, slot_2=0,
        back_to_back=0, kept_t=0, kept_i=0, landing=-12, attack=0, points=0, burn=0, dug=53, wasted_t=0,
    ),
}
# fmt: on


def evaluator(w: Weights, *, spins: bool) -> Callable[[int, int], int]:
    """Returns a function that scores a board from its bits and the number of garbage rows waiting."""
    slots = (w.slot_0, w.slot_1, w.slot_2)
    seeks_slots = spins and any(slots)

    def evaluate(bits: int, incoming: int) -> int:
        covered = shadow(bits)
        height = (bits.bit_length() + WIDTH - 1) // WIDTH
        excess = height + incoming - SAFE_HEIGHT
        value = w.danger * excess * excess if excess > 0 else 0

        # A slot is judged by the board that its T would leave, so its overhang is not taken for a hole.
        if seeks_slots and (slot := t_slot(bits, covered)):
            rows = full_rows(bits | slot)
            value += slots[rows.bit_count()]
            bits = without_rows(bits | slot, rows)
            covered = shadow(bits)
            height -= rows.bit_count()

        # A hole is an empty cell under a block. It is open if a cell beside it can be reached from above.
        #     XX..             XX..
        #     oX..  closed     Xo..  open
        #     XXX.             XXX.
        if holes := covered ^ bits:
            sky = ~covered
            beside_sky = (sky & NOT_RIGHT) << 1 | sky >> 1 & NOT_RIGHT
            # Top cover: shifting the highest hole (h) to bit 0 puts the blocks above it in the first column.
            #     ..X.      o...
            #     .XX.  ->  o...
            #     XXhX      h...
            value += (
                w.hole * holes.bit_count()
                + w.hole_row * rows_with_any(holes).bit_count()
                + w.open_hole * (holes & beside_sky).bit_count()
                + w.cover * (above(holes) & bits).bit_count()
                + w.top_cover * (bits >> holes.bit_length() - 1 & LEFT_WALL).bit_count()
            )

        row, column = quad_column(covered)
        if ready := ready_rows(bits, row, column):
            value += ready * (w.ready_row if 0 < column < WIDTH - 1 else w.ready_row + w.side_column)

        # A cell is flanked if it has a covered cell or a wall on both sides. Those in the Quad column (w)
        # count as surface, so that the Quad column costs nothing. Empty ones in other columns (s) are shafts.
        #     X....
        #     XsXwX
        #     XXXwX
        flanked = (covered << 1 | LEFT_WALL) & (covered >> 1 | RIGHT_WALL)
        surface = covered | flanked & COLUMNS[column]
        # A row XORed with itself, shifted by a column, has a bit wherever a cell differs from the next.
        #     X...               o...
        #     X...  surface      o...  steps
        #     XXX.               ..o.
        steps = (surface ^ surface >> 1) & NOT_RIGHT
        shafts = flanked & ~surface
        # Edges (|) are found as steps are, but on the board itself. An empty cell at a wall adds one.
        #     |.|X|. .|
        #      X X|.|X
        #      X X X|.|
        edges = ((bits ^ bits >> 1) & NOT_RIGHT).bit_count() + (
            ROWS_BELOW[height] & WALLS & ~bits
        ).bit_count()
        # A set ANDed with itself, shifted down, keeps what is tall: a cliff is a step right under another,
        # and a shaft counts only where it is still a shaft two rows up.
        #     o...             ....               ....
        #     o.o.  the set    o...  as cliffs    ....  as shafts
        #     o.o.             o.o.               o...
        return (
            value
            + w.height * height
            + w.edge * edges
            + w.step * steps.bit_count()
            + w.cliff * (steps & steps >> WIDTH).bit_count()
            + w.shaft * (shafts & shafts >> 2 * WIDTH).bit_count()
        )

    return evaluate


def search(
    position: Position, weights: Weights, budget: Budget, only: Move | None = None
) -> Job[SearchResult]:
    """Finds the best line of moves, or with `only`, the best line that starts with that move."""
    return beam_search(position, lambda width, _played: _WeightedPly(position, weights, width), budget, only)


class _WeightedPly(Ply):
    def __init__(self, position: Position, weights: Weights, width: int) -> None:
        seeks_spins = position.mobility.rules.spins is not None and weights.slot_2 > 0
        super().__init__(position, width, seeks_spins=seeks_spins)
        self._weights, self._evaluate = weights, evaluator(weights, spins=seeks_spins)

    def _add(self, parent: BeamNode, letter: str, spare: str, places: list[Place]) -> None:
        w, evaluate, known = self._weights, self._evaluate, self._earned_by_board[spare]
        _, _, earned_before, bits_before, _, chain_before, counts_before, first, _ = parent
        unbroken = Chain(0, chain_before.streak)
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
            if first and known.get(bits, -WIN) >= earned:  # already reached by another order of moves
                continue
            known[bits] = earned
            incoming, risen, rows_to_win, _ = counts
            value = earned + evaluate(bits, incoming + risen) + in_hand + w.back_to_back * (chain.streak > 0)
            if rows_to_win <= 0:
                value += WIN
            if value > self._value_to_beat:
                self._keep(parent, (letter, state, position, spin), value, earned, bits, spare, chain, counts)

    def _clear(self, parent: BeamNode, rows: int, spin: Spin, *, emptied: bool) -> tuple[int, Chain, Counts]:
        """Returns the clear's reward, and the chain and the counts after it."""
        w, rules = self._weights, self._rules
        incoming, risen, rows_to_win, dig_rows = parent.counts
        if parent.first is None:  # rows that were painted full go with the rest, but earn nothing
            rows &= ~full_rows(parent.bits)
        clear, chain = rules.judge(parent.chain, "T", rows.bit_count(), spin, emptied=emptied)
        dug = (rows & ROWS_BELOW[dig_rows]).bit_count()
        counted = dug if dig_rows else clear.rows
        attack = clear.attack
        reward = w.attack * attack + w.points * clear.points(1) // 100 + w.dug * counted
        if clear.rows < 4 and not spin:
            reward += w.burn
        return reward, chain, Counts(max(0, incoming - attack), risen, rows_to_win - counted, dig_rows - dug)
