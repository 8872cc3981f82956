"""How the bot, hints and reviews score a position: a sum of features, each times one of the `Weights`.

Scoring is the inner loop of the search, so each feature of a board takes only a few operations on all its
bits. `core/reach.py` explains the layout, and the pictures. The tuner relies on every score being linear in
the weights.
"""

from functools import lru_cache
from typing import NamedTuple

from blockdrop.bot.bitboard import (
    LEFT_WALL,
    MIDDLE,
    NOT_RIGHT,
    RIGHT_WALL,
    WALLS,
    above,
    full_rows,
    notch,
    open_holes,
    quad_column,
    ready_rows,
    rows_with_any,
    t_slot,
    without_rows,
)
from blockdrop.bot.nooks import Nooks
from blockdrop.bot.position import Position
from blockdrop.bot.weights import Weights
from blockdrop.core.attack import ONE, AttackRule
from blockdrop.core.board import GARBAGE
from blockdrop.core.pieces import LETTERS, VISIBLE_ROWS, WIDTH
from blockdrop.core.reach import COLUMNS, Mobility, shadow
from blockdrop.core.rules import EVERY_RULE_SET, RuleSet
from blockdrop.core.scoring import Chain
from blockdrop.core.spins import Spin, SpinRule

_SAFE_HEIGHT = 9
_SAFE_MEAN_HEIGHT = 6
_UNPRESSED_HEIGHT = 7
_LONGEST_RUN = 4  # a longer combo scores no more
_SHORT_WAIT = 3
_MOST_INCOMING = 2 * VISIBLE_ROWS  # more garbage than this can't make a position worse
_THREATENING_ROWS = 8  # on either side of the top of the rival's well
_CACHED_OTHERS = 256
_CACHED_BOARDS = 4096  # a search meets many of the boards of the one before

# The square of the rows above a limit. A list is faster than `max`, and an index below 0 finds a 0.
_EXCESS_SQUARED = [rows * rows for rows in range(100)] + [0] * _SAFE_HEIGHT


class Counts(NamedTuple):
    """The counts of rows that a search keeps up to date. Most mean the same as in `Position`."""

    incoming: int
    risen: int
    rows_to_win: int
    dig_rows: int
    rival_room: int
    garbage: int  # the rightmost cell of each garbage row on the board


def counts_of(position: Position) -> Counts:
    garbage = sum(1 << (y + 1) * WIDTH - 1 for y, row in enumerate(position.board.rows) if GARBAGE in row)
    incoming, rest = min(position.incoming, _MOST_INCOMING), (position.rows_to_win, position.dig_rows)
    return Counts(incoming, position.risen, *rest, position.rival_room, garbage)


class Evaluation:
    """One set of weights under one set of rules."""

    def __init__(self, weights: Weights, rules: RuleSet) -> None:
        w, spins = weights, rules.spins
        self.weights, self._rules = weights, rules
        self.seeks_slots = bool(spins and w.slot_2)
        self.nooks = Nooks(Mobility(rules)) if spins and spins.any_piece and w.nook_2 else None
        self.exposure = [
            w.exposure * _EXCESS_SQUARED[rows - _SAFE_HEIGHT] + w.altitude * rows for rows in range(100)
        ]
        self.wasted = dict.fromkeys(LETTERS, 0) | {"T": w.wasted_t * bool(spins), "I": w.wasted_i}
        self.board = lru_cache(_CACHED_BOARDS)(self._board)
        self.clear = lru_cache(_CACHED_OTHERS)(self._clear)
        self.waiting = lru_cache(_CACHED_OTHERS)(self._waiting)
        self.threat = lru_cache(_CACHED_OTHERS)(self._threat)
        self._waits = {"T": (w.slot_wait, w.slot_late), "I": (w.quad_wait, w.quad_late)}
        self._kept = {"T": w.kept_t * bool(spins), "I": w.kept_i, "O": w.kept_o}
        self._slots, self._nooks = [w.slot_0, w.slot_1, w.slot_2], [0, w.nook_1, w.nook_2, w.nook_2]
        columns = (w.column_0, w.column_1, w.column_2, w.column_3, w.column_4)
        self._columns = columns + columns[::-1]

    def of(self, position: Position) -> int:
        """Scores a position as it stands, as the search does after a move."""
        counts, letters = counts_of(position), position.letters
        value, wanted = self.board(position.board.bits, counts.incoming + counts.risen)
        value += self.waiting(wanted, letters, position.bag) if wanted else 0
        return value + self.standing(letters[0], position.chain, counts)

    def _board(self, bits: int, lift: int) -> tuple[int, str]:
        """Scores a board, under which `lift` rows will rise. Also returns the pieces that it waits for."""
        w, covered = self.weights, shadow(bits)
        height = (bits.bit_length() + WIDTH - 1) // WIDTH
        top = height + lift
        value = w.danger * _EXCESS_SQUARED[top - _SAFE_HEIGHT]
        if w.bulk:
            middle = ((bits & MIDDLE).bit_length() + WIDTH - 1) // WIDTH
            value += (
                w.middle_danger * _EXCESS_SQUARED[middle + lift - _SAFE_HEIGHT]
                + w.bulk * _EXCESS_SQUARED[covered.bit_count() // WIDTH + lift - _SAFE_MEAN_HEIGHT]
                + w.block * bits.bit_count()
                + w.lift * lift
            )

        # A place for a spin is judged by the board that its piece would leave, so its overhang is not taken
        # for a hole. A clear there may uncover a second place.
        wanted = ""
        while self.seeks_slots and covered != bits:
            if cells := t_slot(bits, covered):
                letters, scores, second = "T", self._slots, w.second_slot
            elif self.nooks and (found := self.nooks.best(bits, open_holes(covered ^ bits, covered))):
                (letters, cells), scores, second = found, self._nooks, w.second_nook
            else:
                break
            rows = full_rows(bits | cells)
            cleared = rows.bit_count()
            value += scores[cleared]
            bits = without_rows(bits | cells, rows)
            covered, height = shadow(bits), (bits.bit_length() + WIDTH - 1) // WIDTH
            if wanted:
                value += second
                break
            wanted = letters
            if cleared < 2 and letters == "T":
                break

        if holes := covered ^ bits:
            cover = above(holes) & bits
            # Top cover: shifting the highest hole (h) to bit 0 puts the blocks above it in the first column.
            #     ..X.      o...
            #     .XX.  ->  o...
            #     XXhX      h...
            value += (
                w.hole * holes.bit_count()
                + w.hole_row * rows_with_any(holes).bit_count()
                + w.open_hole * open_holes(holes, covered).bit_count()
                + w.cover * cover.bit_count()
                + w.top_cover * (bits >> holes.bit_length() - 1 & LEFT_WALL).bit_count()
            )
            if w.ceiling:
                pressure = top - _UNPRESSED_HEIGHT if top > _UNPRESSED_HEIGHT else 0
                tall = holes & holes >> WIDTH
                value += (
                    (w.ceiling + w.pressed_ceiling * pressure) * (holes & bits >> WIDTH).bit_count()
                    + (w.cover_row + w.pressed_cover_row * pressure) * rows_with_any(cover).bit_count()
                    + w.buried_quad * bool(tall & tall >> 2 * WIDTH)
                )

        row, column = quad_column(covered)
        if ready := ready_rows(bits, row, column):
            value += w.ready_row * ready + self._columns[column]
            if ready == 4:
                value, wanted = value + w.ready_quad, wanted or "I"
        return value + self._surface(bits, covered, height, column), wanted

    def _surface(self, bits: int, covered: int, height: int, column: int) -> int:
        """`column` is the Quad column."""
        w = self.weights
        value = w.height * height
        if w.notch and (t := notch(bits, covered)) and full_rows(bits | t).bit_count() == 2:
            value += w.notch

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
        # Edges (|) are found as steps are, but on the board itself. An empty cell at a wall adds one.
        #     |.|X|. .|
        #      X X|.|X
        #      X X X|.|
        edges = ((bits ^ bits >> 1) & NOT_RIGHT).bit_count() + 2 * height - (bits & WALLS).bit_count()
        # A set ANDed with itself, shifted down, keeps what is tall: a cliff is a step right under another,
        # and a shaft counts only where it is still a shaft two rows up.
        #     o...             ....               ....
        #     o.o.  the set    o...  as cliffs    ....  as shafts
        #     o.o.             o.o.               o...
        value += w.edge * edges + w.step * steps.bit_count() + w.cliff * (steps & steps >> WIDTH).bit_count()
        if shafts := flanked & ~surface:
            value += w.dip * (shafts & shafts >> WIDTH).bit_count()
            value += w.shaft * (shafts & shafts >> 2 * WIDTH).bit_count()
        return value

    def _waiting(self, wanted: str, in_sight: str, bag: str) -> int:
        """The cost of waiting for one of the `wanted` pieces. The first of those `in_sight` is in hand."""
        wait = min(_wait_for(letter, in_sight, bag) for letter in wanted)
        soon, late = self._waits.get(wanted, (self.weights.nook_wait, self.weights.nook_late))
        return soon * min(wait, _SHORT_WAIT) + late * max(0, wait - _SHORT_WAIT)

    def standing(self, spare: str, chain: Chain, counts: Counts) -> int:
        """Scores what there is besides the board."""
        w, attack = self.weights, self._rules.attack
        value = self._kept.get(spare, 0) + w.run * min(chain.run, _LONGEST_RUN)
        value += w.garbage_row * counts.garbage.bit_count()
        if chain.streak:
            charge = attack.charge(chain.streak)
            value += w.back_to_back + (
                w.charged + w.charge * charge if charge else w.link * (chain.streak - 1)
            )
        return value

    def _clear(
        self, chain: Chain, letter: str, rows: int, spin: Spin, emptied: bool, digs: bool, multiplier: int
    ) -> tuple[int, int, Chain]:
        """Scores a clear. Also returns its attack, and the chain after it."""
        w = self.weights
        (clear, after), (alone, _) = (
            self._rules.judge(each, letter, rows, spin, emptied=emptied, dug=digs, multiplier=multiplier)
            for each in (chain, Chain(0, chain.streak))
        )
        # The rival's attacks grow by the same multiplier, so the rows are counted at their first worth.
        attack, attack_alone = (-(-each.attack * ONE // multiplier) for each in (clear, alone))
        value = w.attack * attack + w.combo * (attack - attack_alone) + w.points * clear.points(1) // 100
        if clear.spin == "mini":
            value += w.mini
        elif clear.spin:
            value += (0, w.spin_1, w.spin_2, w.spin_3)[clear.rows]
        else:
            value += (0, w.clear_1, w.clear_2, w.clear_3, w.clear_4)[clear.rows]
        return value if clear.is_difficult else value + self.wasted[letter], clear.attack, after

    def _threat(self, room: int) -> int:
        """Scores the rival's having only so many rows of room, which may be fewer than none."""
        pressed, beyond = (min(max(0, rows - room), _THREATENING_ROWS) for rows in (_THREATENING_ROWS, 0))
        return self.weights.press * pressed + self.weights.finish * beyond


def _wait_for(letter: str, in_sight: str, bag: str) -> int:
    """How many other pieces must be played first. Beyond those in sight it is the mean."""
    if letter in in_sight:
        return max(0, in_sight.index(letter) - 1)
    unseen = (len(bag) - 1) // 2 if letter in bag else len(bag) + len(LETTERS) // 2
    return max(0, len(in_sight) - 1) + unseen


def evaluation_of(weights: Weights, rules: RuleSet) -> Evaluation:
    """The last few are kept, with the boards that they have scored."""
    return _cached(weights, rules.name, rules.spins, rules.attack)


@lru_cache(maxsize=3)
def _cached(weights: Weights, name: str, spins: SpinRule | None, attack: AttackRule) -> Evaluation:
    """A whole rule set can't be a key, as its kicks are a dictionary."""
    return Evaluation(weights, EVERY_RULE_SET[name]._replace(spins=spins, attack=attack))
