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
    danger=-7, middle_danger=-29, bulk=-27, hole=-11, hole_row=-548, open_hole=160, ceiling=-403, cover=-36,
    cover_row=-66, top_cover=-23, buried_quad=293, pressed_ceiling=-32, pressed_cover_row=-10, height=7,
    edge=-127, step=-48, cliff=-49, dip=-89, shaft=-125, ready_row=186, ready_quad=69,
    well=(44, -171, -23, 130, 10), notch=593, slot=(246, 757, 1459), slot_wait=-161, back_to_back=295,
    run=133, kept_t=341, kept_i=91, landing=2, exposure=-4, attack=623, combo=307,
    clear=(-541, -652, -885, 63), spin=(-68, 503, 460), mini=-405, wasted_t=-817, wasted_i=-147,
)
# fmt: on
