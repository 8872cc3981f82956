"""What the sixth strength values in a fight. docs/bot.md says where the figures come from."""

from typing import NamedTuple


class FightWeights(NamedTuple):
    """Whole numbers, and higher is better. A name that `Weights` has too means the same."""

    # Heights. Each is times the square of the rows above a safe height, counting waiting garbage.
    danger: int
    middle_danger: int  # of the four columns in which a piece appears
    bulk: int  # of the mean height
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
    pressed_cover_row: int  # and to `cover_row`
    # The surface.
    height: int
    edge: int
    step: int
    cliff: int
    dip: int  # a row, beyond the first, of a one-wide gap other than the well
    shaft: int
    ready_row: int
    ready_quad: int  # there are four
    well: tuple[int, ...]  # with any ready row, by the columns between the well and the nearer wall
    notch: int  # a place for a T-spin Double that lacks only its overhang
    slot: tuple[int, ...]  # by the rows that its T would clear
    slot_wait: int  # a piece until that T
    # What is in hand.
    back_to_back: int
    run: int  # a piece of a combo that is still going, up to four
    kept_t: int
    kept_i: int
    # Each move on the way.
    landing: int
    exposure: int  # like `danger`, since garbage may come at any piece
    attack: int
    combo: int  # a row sent for a combo, on top of `attack`
    clear: tuple[int, ...]  # with no spin, by the rows from one up
    spin: tuple[int, ...]  # likewise
    mini: int
    wasted_t: int
    wasted_i: int  # an I that is not a Quad


# fmt: off
FIGHT = FightWeights(
    danger=-18, middle_danger=-26, bulk=-23, hole=-76, hole_row=-562, open_hole=192, ceiling=-408, cover=-36,
    cover_row=-51, top_cover=-39, buried_quad=246, pressed_ceiling=-34, pressed_cover_row=-10, height=-10,
    edge=-118, step=-70, cliff=-58, dip=-84, shaft=-136, ready_row=126, ready_quad=240,
    well=(-40, -116, 0, 116, 48), notch=436, slot=(402, 744, 1345), slot_wait=-94, back_to_back=533, run=220,
    kept_t=281, kept_i=78, landing=-8, exposure=-2, attack=531, combo=201, clear=(-404, -582, -659, 84),
    spin=(-50, 342, 524), mini=-252, wasted_t=-735, wasted_i=-129,
)
# fmt: on
