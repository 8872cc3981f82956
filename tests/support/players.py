"""Sources of input for whole games: a tidy player, and strategies for one who mashes keys."""

from hypothesis import strategies as st

from blockdrop import Handling
from blockdrop.core.board import Board
from blockdrop.core.pieces import Piece, spawn
from blockdrop.play.engine import ACTIONS
from tests.support.rule_tables import RULES

KEYS = {
    "left": "ArrowLeft",
    "right": "ArrowRight",
    "soft_drop": "ArrowDown",
    "hard_drop": "Space",
    "rotate_cw": "ArrowUp",
    "rotate_ccw": "KeyZ",
    "rotate_180": "KeyA",
    "hold": "KeyC",
}


def tidy_steps(state):
    """Steps that drop a freshly spawned piece where it leaves the stack low, flat and free of holes."""
    board, letter = Board.of_picture(state["board"]), state["piece"]
    start = spawn(letter)
    choices = [
        (turns, shift, board.dropped(piece))
        for turns in range(4)
        for shift in range(-5, 6)
        if board.fits(piece := Piece(letter, turns, start.x + shift, start.y))
    ]
    turns, shift, _ = min(choices, key=lambda choice: _untidiness(board, choice[2]))
    return [*["rotate_cw"] * turns, *["left" if shift < 0 else "right"] * abs(shift), "hard_drop"]


def _untidiness(board, piece):
    after = board.painted(piece.cells, "X").cleared()
    heights = [len("".join(row[x] for row in after.rows).rstrip(".")) for x in range(10)]
    holes = sum(heights) - after.bits.bit_count()
    return 8 * holes + sum(abs(heights[x] - heights[x + 1]) for x in range(9)) + 2 * piece.lowest_row


handlings = st.just(Handling()) | st.builds(
    Handling,
    das=st.sampled_from([None, 1, 60]),
    arr=st.sampled_from([None, 0, 0, 7]),
    soft_drop=st.sampled_from([50, 0, 3, 500]),
    das_cut=st.sampled_from([0, 30]),
    drop_guard=st.sampled_from([0, 120]),
    keep_charge=st.booleans(),
    drop_before_slide=st.booleans(),
    soft_drop_factor=st.sampled_from([0, 0, 6, 40]),
    cut_if_blocked=st.booleans(),
    guard_if_timed_out=st.booleans(),
    on_release=st.sampled_from(["restart", "resume", "cancel"]),
)
rows = st.integers(0, 1022).map(lambda bits: f"{bits:010b}".replace("0", ".").replace("1", "X"))
narrow_wells = st.sampled_from(["XXX....XXX", "XXXX..XXXX", "XXX...XXXX", "XXXX.XXXXX"])
games = st.fixed_dictionaries(
    {
        "rules": st.sampled_from(RULES),
        "mode": st.sampled_from(["endless", "marathon", "sprint", "ultra", "dig"]),
        "seed": st.integers(0, 2**32 - 1),
        "level": st.integers(1, 15),
        "board": st.lists(rows | narrow_wells, max_size=19),
        "handling": handlings,
    }
)
steps = st.lists(
    st.sampled_from([sign + action for action in ACTIONS for sign in ("", "", "+", "-")])
    | st.integers(0, 700),
    min_size=20,
    max_size=80,
)
