"""Whether a turn left a T in a spin."""

from typing import Literal, NamedTuple

from blockdrop.core.board import Board
from blockdrop.core.kicks import Kick
from blockdrop.core.pieces import HALF_TURN

Spin = Literal["mini", "full"] | None
SPINS_BY_WORTH: tuple[Spin, ...] = (None, "mini", "full")

# Clockwise from the top left, so a T in state n points between corners n and n + 1.
CORNERS = ((0, 2), (2, 2), (2, 0), (0, 0))


class SpinRule(NamedTuple):
    """Which kick tests of a quarter turn make a full spin where the corners alone would not."""

    always_full: tuple[int, ...]
    full_with_three_corners: tuple[int, ...]


def spin_of(board: Board, kicked: Kick, rule: SpinRule | None) -> Spin:
    letter, state, x, y = kicked.piece
    if rule is None or letter != "T":
        return None
    test = 1 if kicked.turn == HALF_TURN else kicked.test
    if test in rule.always_full:
        return "full"
    filled = [board.is_filled(x + dx, y + dy) for dx, dy in CORNERS]
    if sum(filled) < 3:
        return None
    points_at_blocks = filled[state] and filled[(state + 1) % 4]
    return "full" if points_at_blocks or test in rule.full_with_three_corners else "mini"
