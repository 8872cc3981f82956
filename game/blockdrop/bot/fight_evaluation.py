"""How strength 6 scores a position in a match. docs/bot.md says where the weights come from.

It takes several times as long over a board as `evaluation.py`, which has pictures of the bit tricks that both
use. Unlike that one, its search lets waiting garbage rise as pieces lock.
"""

from functools import partial
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.bot.beam import BeamNode, Budget, Counts, Place, Ply, SearchResult, beam_search
from blockdrop.bot.bitboard import (
    LEFT_WALL,
    NOT_RIGHT,
    RIGHT_WALL,
    WALLS,
    above,
    full_rows,
    notch,
    quad_column,
    ready_rows,
    rows_with_any,
    t_slot,
    without_rows,
)
from blockdrop.bot.position import Position
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH
from blockdrop.core.reach import COLUMNS, ROWS_BELOW, shadow
from blockdrop.core.rules import GarbageRule
from blockdrop.core.scoring import Chain
from blockdrop.core.spins import Spin

MIDDLE = sum(COLUMNS[3:7])
SAFE_HEIGHT = 9
_SAFE_MEAN_HEIGHT = 6
_UNPRESSED_HEIGHT = 7
_PIECES_BETWEEN_TS = 7

# The square of the rows above a limit. A list is faster than `max`, and an index below 0 finds a 0.
EXCESS_SQUARED = [rows * rows for rows in range(100)] + [0] * SAFE_HEIGHT

_TOPPED_OUT = -50_000
_LONGEST_RUN = 4  # a longer combo scores no more
_MOST_INCOMING = 2 * VISIBLE_ROWS  # more garbage than this can't make a position worse
_LONGEST_WAIT = 9


class FightWeights(NamedTuple):
    """The score for each of a feature. A field that `Weights` also has means the same here."""

    # Heights. Each is times the square of the rows above a safe height, counting waiting garbage.
    danger: int
    middle_danger: int  # the height of the four columns in which a piece spawns
    bulk: int  # the mean height
    # Holes.
    hole: int
    hole_row: int
    open_hole: int
    ceiling: int  # a hole right under a block
    cover: int
    cover_row: int  # a row with any cover
    top_cover: int
    buried_quad: int  # four holes in a column, which an I will clear
    pressed_ceiling: int  # added to `ceiling` for each row of a tall stack
    pressed_cover_row: int  # added to `cover_row` in the same way
    # The surface.
    height: int
    edge: int
    step: int
    cliff: int
    dip: int  # a row, beyond the first, of a one-wide gap other than the Quad column
    shaft: int
    ready_row: int
    ready_quad: int  # all four rows are ready
    column: tuple[int, ...]  # with any ready row, by the columns between the Quad column and the nearer wall
    notch: int  # a place for a T-spin Double that lacks only its overhang
    slot: tuple[int, ...]  # by the rows that its T would clear
    slot_wait: int  # each piece to wait for that T
    # The chain and the held piece.
    back_to_back: int
    run: int  # each piece of a combo that is still going, up to four
    kept_t: int
    kept_i: int
    # Each move on the way.
    landing: int
    exposure: int  # like `danger`, since garbage may come at any piece
    attack: int
    combo: int  # a row sent for a combo, on top of `attack`
    clear: tuple[int, ...]  # with no spin, by the rows from one up
    spin: tuple[int, ...]  # with a full spin, by the rows from one up
    mini: int
    wasted_t: int
    wasted_i: int  # an I that is not a Quad


# fmt: off
W = FightWeights(
    danger=-7, middle_danger=-29, bulk=-27, hole=-11, hole_row=-548, open_hole=160, ceiling=-403, cover=-36,
    cover_row=-66, top_cover=-23, buried_quad=293, pressed_ceiling=-32, pressed_cover_row=-10, height=7,
    edge=-127, step=-48, cliff=-49, dip=-89, shaft=-125, ready_row=186, ready_quad=69,
    column=(44, -171, -23, 130, 10), notch=593, slot=(246, 757, 1459), slot_wait=-161, back_to_back=295,
    run=133, kept_t=341, kept_i=91, landing=2, exposure=-4, attack=623, combo=307,
    clear=(-541, -652, -885, 63), spin=(-68, 503, 460), mini=-405, wasted_t=-817, wasted_i=-147,
)
# fmt: on


def evaluate(bits: int, lift: int, t_wait: int) -> int:
    """Scores a board. `lift` is the garbage that will rise under it; `t_wait` is the pieces until a T."""
    covered = shadow(bits)
    height = (bits.bit_length() + WIDTH - 1) // WIDTH
    middle = ((bits & MIDDLE).bit_length() + WIDTH - 1) // WIDTH
    pressure = max(0, height + lift - _UNPRESSED_HEIGHT)
    value = (
        W.danger * EXCESS_SQUARED[height + lift - SAFE_HEIGHT]
        + W.middle_danger * EXCESS_SQUARED[middle + lift - SAFE_HEIGHT]
        + W.bulk * EXCESS_SQUARED[covered.bit_count() // WIDTH + lift - _SAFE_MEAN_HEIGHT]
    )

    # A slot is judged by the board that its T would leave, where a Double may have uncovered another.
    for wait in (t_wait, _PIECES_BETWEEN_TS):
        if not (slot := t_slot(bits, covered)):
            break
        rows = full_rows(bits | slot)
        cleared = rows.bit_count()
        value += W.slot[cleared] + W.slot_wait * wait
        bits = without_rows(bits | slot, rows)
        covered, height = shadow(bits), height - cleared
        if cleared < 2:
            break

    if covered != bits:
        value += _holes(bits, covered, pressure)
    return value + _surface(bits, covered, height)


def _holes(bits: int, covered: int, pressure: int) -> int:
    holes, sky = covered ^ bits, ~covered
    cover, tall = above(holes) & bits, holes & holes >> WIDTH
    return (
        W.hole * holes.bit_count()
        + W.hole_row * rows_with_any(holes).bit_count()
        + W.open_hole * (holes & ((sky & NOT_RIGHT) << 1 | sky >> 1 & NOT_RIGHT)).bit_count()
        + (W.ceiling + W.pressed_ceiling * pressure) * (holes & bits >> WIDTH).bit_count()
        + W.cover * cover.bit_count()
        + (W.cover_row + W.pressed_cover_row * pressure) * rows_with_any(cover).bit_count()
        + W.top_cover * (bits >> holes.bit_length() - 1 & LEFT_WALL).bit_count()
        + W.buried_quad * bool(tall & tall >> 2 * WIDTH)
    )


def _surface(bits: int, covered: int, height: int) -> int:
    value = W.height * height
    if (t := notch(bits, covered)) and full_rows(bits | t).bit_count() == 2:
        value += W.notch
    row, column = quad_column(covered)
    if ready := ready_rows(bits, row, column):
        value += W.ready_row * ready + W.ready_quad * (ready == 4) + W.column[min(column, WIDTH - 1 - column)]
    flanked = (covered << 1 | LEFT_WALL) & (covered >> 1 | RIGHT_WALL)
    surface = covered | flanked & COLUMNS[column]
    steps, shafts = (surface ^ surface >> 1) & NOT_RIGHT, flanked & ~surface
    edges = ((bits ^ bits >> 1) & NOT_RIGHT).bit_count() + (ROWS_BELOW[height] & WALLS & ~bits).bit_count()
    return (
        value
        + W.edge * edges
        + W.step * steps.bit_count()
        + W.cliff * (steps & steps >> WIDTH).bit_count()
        + W.dip * (shafts & shafts >> WIDTH).bit_count()
        + W.shaft * (shafts & shafts >> 2 * WIDTH).bit_count()
    )


_KEPT = {"T": W.kept_t, "I": W.kept_i}
_WASTED = {"T": W.wasted_t, "I": W.wasted_i}


def fight(position: Position, budget: Budget) -> Job[SearchResult]:
    position = position._replace(incoming=min(position.incoming, _MOST_INCOMING))
    return beam_search(position, partial(_FightPly, position), budget)


def _pieces_until_a_t(letters: str, played: int) -> int:
    """The wait for a T after the next move. With none in sight it guesses, longer if one just came."""
    to_come = letters[played + 2 :]
    wait = to_come.index("T") if "T" in to_come else len(to_come) + 1 + 2 * ("T" in letters[2:])
    return min(wait, _LONGEST_WAIT)


def _after_rising(counts: Counts) -> Counts:
    rows = min(counts.incoming, GarbageRule().most_rising)
    return counts._replace(incoming=counts.incoming - rows, risen=counts.risen + rows)


class _FightPly(Ply):
    def __init__(self, position: Position, width: int, played: int) -> None:
        super().__init__(position, width, seeks_spins=True)
        self._t_wait = _pieces_until_a_t(position.letters, played)

    def _add(self, parent: BeamNode, letter: str, spare: str, places: list[Place]) -> None:
        known, in_hand, wasted = self._earned_by_board[spare], _KEPT.get(spare, 0), _WASTED.get(letter, 0)
        t_wait, room = 0 if spare == "T" else self._t_wait, VISIBLE_ROWS - parent.counts.risen
        uncleared = wasted, Chain(0, parent.chain.streak), _after_rising(parent.counts)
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
            standing = earned + in_hand + W.back_to_back * (chain.streak > 0)
            standing += W.run * min(chain.run, _LONGEST_RUN)
            if parent.first and bits in known and known[bits] >= standing:  # reached by another order
                continue
            known[bits] = standing
            if (value := standing + evaluate(bits, lift, t_wait)) > self._value_to_beat:
                self._keep(parent, (letter, state, position, spin), value, earned, bits, spare, chain, counts)

    def _clear(
        self, parent: BeamNode, rows: int, spin: Spin, wasted: int, *, emptied: bool
    ) -> tuple[int, Chain, Counts]:
        """Returns the clear's reward, and the chain and the counts after it."""
        counts, by_combo = parent.counts, (0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
        own = (rows & ~full_rows(parent.bits)).bit_count()  # rows that were painted full earn nothing
        clear, chain = self._rules.judge(parent.chain, "T", own, spin, emptied=emptied and not counts.risen)
        attack = clear.attack
        reward = W.attack * attack + W.combo * by_combo[min(clear.combo, len(by_combo) - 1)]
        if own:
            reward += W.mini if clear.spin == "mini" else (W.spin if clear.spin else W.clear)[own - 1]
        if not clear.is_difficult:
            reward += wasted
        return reward, chain, counts._replace(incoming=max(0, counts.incoming - attack))
