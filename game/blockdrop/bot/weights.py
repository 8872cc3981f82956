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
    attack: int = 0  # a row of it
    combo: int = 0  # a row of it that is due to a combo, on top of `attack`
    finish: int = 0  # a row of it for which the rival has no room, likewise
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
        danger=-12, height=-15, hole=-150, hole_row=-300, open_hole=60, cover=-15, top_cover=-20, edge=-20,
        step=-20, cliff=-14, shaft=-40, ready_row=10, column_0=12, landing=-12, dug=40,
    ),
    "garbage": Weights(
        danger=-1, height=-10, hole=-64, hole_row=-211, open_hole=33, cover=-3, top_cover=-49, edge=-25,
        step=-15, cliff=-4, shaft=-21, landing=-12, dug=53,
    ),
    "points": Weights(
        danger=-14, height=-6, hole=-120, hole_row=-280, open_hole=70, cover=-12, top_cover=-20, edge=-10,
        step=-20, cliff=-14, shaft=-40, ready_row=40, slot_0=70, slot_1=170, slot_2=440, second_slot=-330,
        back_to_back=170, kept_t=50, kept_i=20, landing=-6, points=40, clear_1=-190, clear_2=-190,
        clear_3=-190, wasted_t=-170,
    ),
    "attack": Weights(
        danger=-12, height=-6, hole=-120, hole_row=-260, open_hole=70, cover=-12, top_cover=-20, edge=-10,
        step=-20, cliff=-14, shaft=-40, ready_row=45, slot_0=60, slot_1=150, slot_2=400, second_slot=-300,
        back_to_back=130, kept_t=50, kept_i=20, landing=-6, attack=125, clear_1=-140, clear_2=-140,
        clear_3=-140, wasted_t=-150,
    ),
    "surge": Weights(
        danger=-12, height=-6, hole=-120, hole_row=-260, open_hole=70, cover=-12, top_cover=-20, edge=-10,
        step=-20, cliff=-14, shaft=-40, ready_row=45, slot_0=60, slot_1=150, slot_2=400, second_slot=-300,
        nook_1=40, nook_2=120, nook_wait=-25, nook_late=-25, second_nook=-120, back_to_back=130, link=60,
        charge=125, kept_t=50, kept_i=20, landing=-6, attack=125, finish=125, clear_1=-140, clear_2=-140,
        clear_3=-140, wasted_t=-150,
    ),
    "expert_attack": Weights(
        danger=-7, middle_danger=-29, bulk=-27, height=7, hole=-11, hole_row=-548, open_hole=160,
        ceiling=-403, cover=-36, cover_row=-66, top_cover=-23, buried_quad=293, pressed_ceiling=-32,
        pressed_cover_row=-10, edge=-127, step=-48, cliff=-49, dip=-89, shaft=-125, ready_row=186,
        ready_quad=69, column_0=44, column_1=-171, column_2=-23, column_3=130, column_4=10, notch=593,
        slot_0=246, slot_1=757, slot_2=1459, slot_wait=-161, slot_late=-161, second_slot=-1127,
        back_to_back=295, run=133, kept_t=341, kept_i=91, landing=2, exposure=-4, attack=623, combo=307,
        clear_1=-541, clear_2=-652, clear_3=-885, clear_4=63, spin_1=-68, spin_2=503, spin_3=460, mini=-405,
        wasted_t=-817, wasted_i=-147,
    ),
    "expert_surge": Weights(
        danger=-7, middle_danger=-29, bulk=-27, height=7, hole=-11, hole_row=-548, open_hole=160,
        ceiling=-403, cover=-36, cover_row=-66, top_cover=-23, buried_quad=293, pressed_ceiling=-32,
        pressed_cover_row=-10, edge=-127, step=-48, cliff=-49, dip=-89, shaft=-125, ready_row=186,
        ready_quad=69, column_0=44, column_1=-171, column_2=-23, column_3=130, column_4=10, notch=593,
        slot_0=246, slot_1=757, slot_2=1459, slot_wait=-161, slot_late=-161, second_slot=-1127, nook_1=500,
        nook_2=900, nook_wait=-130, nook_late=-130, second_nook=-900, back_to_back=500, link=450, charge=750,
        run=133, kept_t=341, kept_i=91, landing=2, exposure=-4, attack=623, combo=307, finish=1200,
        clear_1=-541, clear_2=-652, clear_3=-885, clear_4=63, spin_1=-68, spin_2=503, spin_3=460,
        wasted_t=-817, wasted_i=-147,
    ),
}
# fmt: on


def weights_for(style: Style, rules: RuleSet, *, is_expert: bool = False) -> Weights:
    """A fight has other weights if a chain builds a charge, and an expert has its own if there are spins."""
    if style != "attack":
        return WEIGHTS[style]
    name = "surge" if rules.bonuses and isinstance(rules.attack, MultipliedAttack) else "attack"
    return WEIGHTS[f"expert_{name}" if is_expert and rules.spins else name]
