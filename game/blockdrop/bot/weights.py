"""What the bot values, by style of play and by rules. docs/bot.md says how tools/tune_bot made each set."""

from typing import NamedTuple

from blockdrop.core.attack import MultipliedAttack
from blockdrop.core.rules import RuleSet
from blockdrop.play.goals import Style


class Weights(NamedTuple):
    """The score for each of a feature. They are integers, so that no choice depends on rounding."""

    # Heights, with the waiting garbage. The first three are times the square of the rows above a safe height.
    danger: int = 0
    middle_danger: int = 0  # by the height of the four columns in which a piece spawns
    bulk: int = 0  # by the mean height
    lift: int = 0  # a row of that garbage
    height: int = 0
    block: int = 0
    garbage_row: int = 0  # on the board
    # Holes.
    hole: int = 0  # an empty cell under a block
    hole_row: int = 0  # a row with any hole
    open_hole: int = 0  # a hole that a piece could slide into
    ceiling: int = 0  # a hole right under a block
    cover: int = 0  # a block above a hole
    cover_row: int = 0  # a row with any cover
    top_cover: int = 0  # a block above the highest hole, which is the next to dig out
    buried_quad: int = 0  # four holes in a column, which an I will clear
    pressed_ceiling: int = 0  # added to `ceiling` for each row of a tall stack
    pressed_cover_row: int = 0  # added to `cover_row` in the same way
    # The surface.
    edge: int = 0  # a change between block and space along a row
    step: int = 0  # a row of difference between neighbouring columns, leaving out the Quad column
    cliff: int = 0  # a row of such a difference, beyond the first
    dip: int = 0  # a row, beyond the first, of a one-wide gap other than the Quad column
    shaft: int = 0  # such a row beyond the second
    ready_row: int = 0  # a row that is full but for the Quad column; up to four count
    ready_quad: int = 0  # all four are
    quad_wait: int = 0  # each piece to wait for the I then, up to three
    quad_late: int = 0  # each piece beyond those
    column_0: int = 0  # with any ready row, by the columns between the Quad column and the nearer wall
    column_1: int = 0
    column_2: int = 0
    column_3: int = 0
    column_4: int = 0
    # Places for spins.
    notch: int = 0  # for a T-spin Double, but with no overhang yet
    slot_0: int = 0  # for a T, by the rows that it would clear
    slot_1: int = 0
    slot_2: int = 0
    slot_wait: int = 0  # as for the Quad
    slot_late: int = 0
    second_slot: int = 0  # added for one that another spin must first uncover
    nook_1: int = 0  # for an S, Z, J or L, by the rows that it would clear
    nook_2: int = 0  # or more
    nook_wait: int = 0
    nook_late: int = 0
    second_nook: int = 0
    # The chain and the held piece.
    back_to_back: int = 0  # the next difficult clear would be a back-to-back
    link: int = 0  # each back-to-back of a chain that has no charge yet
    charged: int = 0  # it has one
    charge: int = 0  # a row that its surge would send
    run: int = 0  # each piece of a combo that is still going, up to four
    kept_t: int = 0
    kept_i: int = 0
    kept_o: int = 0
    # Each move on the way to that board.
    landing: int = 0  # times the row that the piece locks on
    exposure: int = 0  # like `danger`, since garbage may come at any piece
    altitude: int = 0  # times the height, with the waiting garbage
    attack: int = 0  # a row of it
    combo: int = 0  # a row of it that is due to a combo, on top of `attack`
    press: int = 0  # a row of it that takes some of the last of the rival's room, likewise
    finish: int = 0  # a row of it for which the rival has no room
    points: int = 0  # a hundred points at level 1
    dug: int = 0  # a row that counts toward the win
    clear_1: int = 0  # with no spin, by the rows
    clear_2: int = 0
    clear_3: int = 0
    clear_4: int = 0
    spin_1: int = 0  # with a full spin, by the rows
    spin_2: int = 0
    spin_3: int = 0
    mini: int = 0  # any clear by a mini
    wasted_t: int = 0  # a T that makes no difficult clear
    wasted_i: int = 0


# fmt: off
WEIGHTS = {
    "rows": Weights(
        danger=-9, height=-7, hole=-154, hole_row=-269, open_hole=55, cover=-15, top_cover=-19, edge=-23,
        step=-19, cliff=-14, shaft=-21, ready_row=12, column_0=9, landing=-21, dug=39,
    ),
    "garbage": Weights(
        danger=-1, height=-10, hole=-64, hole_row=-211, open_hole=33, cover=-3, top_cover=-49, edge=-25,
        step=-15, cliff=-4, shaft=-21, landing=-12, dug=53,
    ),
    "points": Weights(
        danger=-13, height=-5, hole=-100, hole_row=-294, open_hole=56, cover=-12, top_cover=-20, edge=-17,
        step=-16, cliff=-13, shaft=-47, ready_row=39, slot_0=70, slot_1=183, slot_2=487, second_slot=-362,
        back_to_back=202, kept_t=45, kept_i=23, landing=-9, points=47, clear_1=-195, clear_2=-166,
        clear_3=-206, wasted_t=-204,
    ),
    "attack": Weights(
        danger=-13, height=-5, hole=-101, hole_row=-287, open_hole=76, cover=-12, top_cover=-14, edge=-13,
        step=-16, cliff=-14, shaft=-39, ready_row=60, slot_0=54, slot_1=135, slot_2=391, second_slot=-323,
        back_to_back=146, kept_t=44, kept_i=14, landing=-4, attack=125, clear_1=-150, clear_2=-119,
        clear_3=-166, wasted_t=-105,
    ),
    "surge": Weights(
        danger=-10, height=-6, hole=-148, hole_row=-263, open_hole=75, cover=-15, top_cover=-21, edge=-14,
        step=-25, cliff=-19, shaft=-31, ready_row=48, slot_0=74, slot_1=174, slot_2=400, second_slot=-325,
        nook_1=32, nook_2=96, nook_wait=-22, nook_late=-27, second_nook=-114, back_to_back=132, link=78,
        charge=125, kept_t=48, kept_i=14, landing=-5, attack=125, finish=125, clear_1=-149, clear_2=-163,
        clear_3=-201, wasted_t=-158,
    ),
    "expert_attack": Weights(
        danger=-12, middle_danger=6, bulk=-30, lift=26, height=261, block=45, garbage_row=103, hole=85,
        hole_row=-268, open_hole=136, ceiling=-73, cover=-182, cover_row=28, top_cover=-1, buried_quad=195,
        pressed_ceiling=-30, edge=-155, step=44, cliff=31, dip=-47, shaft=-46, ready_row=10, ready_quad=1006,
        quad_wait=-431, quad_late=-290, column_0=146, column_1=312, column_2=426, column_3=402, column_4=392,
        notch=556, slot_0=6, slot_1=1280, slot_2=1929, slot_wait=-556, slot_late=-1287, second_slot=-1816,
        back_to_back=148, run=298, kept_t=172, kept_i=304, kept_o=-116, exposure=-15, altitude=-10,
        attack=600, combo=300, press=400, finish=800, clear_1=-350, clear_2=-425, clear_3=-575, clear_4=50,
        spin_1=-50, spin_2=325, spin_3=300, mini=-250, wasted_t=-525, wasted_i=-100,
    ),
    "expert_surge": Weights(
        danger=-28, middle_danger=19, bulk=-39, lift=13, height=356, block=63, garbage_row=220, hole=16,
        hole_row=-466, open_hole=254, ceiling=-195, cover=-156, cover_row=-214, top_cover=29, buried_quad=590,
        pressed_ceiling=-53, pressed_cover_row=6, edge=-294, step=76, cliff=80, dip=-228, shaft=109,
        ready_row=-108, ready_quad=1881, quad_wait=-679, quad_late=-163, column_0=402, column_1=492,
        column_2=564, column_3=547, column_4=451, notch=451, slot_0=-347, slot_1=1970, slot_2=2553,
        slot_wait=-1259, slot_late=116, second_slot=-2087, nook_1=642, nook_2=1276, nook_wait=-909,
        nook_late=-191, second_nook=-1154, back_to_back=838, link=542, charged=440, charge=736, run=528,
        kept_t=484, kept_i=547, kept_o=-205, exposure=-14, altitude=-45, attack=676, combo=285, finish=1332,
        clear_1=-316, clear_2=-385, clear_3=-520, clear_4=50, spin_1=-50, spin_2=325, spin_3=300,
        wasted_t=-317, wasted_i=-100,
    ),
}
# fmt: on


def weights_for(style: Style, rules: RuleSet, *, is_expert: bool = False) -> Weights:
    """A fight has other weights if a chain builds a charge, and an expert has its own if there are spins."""
    if style != "attack":
        return WEIGHTS[style]
    name = "surge" if rules.bonuses and isinstance(rules.attack, MultipliedAttack) else "attack"
    return WEIGHTS[f"expert_{name}" if is_expert and rules.spins else name]
