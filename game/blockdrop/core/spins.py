"""Whether a turn left a piece in a spin."""

from typing import Literal, NamedTuple

from blockdrop.core.board import Board
from blockdrop.core.kicks import Kick
from blockdrop.core.pieces import HALF_TURN, Cells, Piece

Spin = Literal["mini", "full"] | None
SPINS_BY_WORTH: tuple[Spin, ...] = (None, "mini", "full")

# Clockwise from the top left, so a T in state n points between corners n and n + 1.
CORNERS = ((0, 2), (2, 2), (2, 0), (0, 0))


class SpinRule(NamedTuple):
    """What makes a spin, beyond the corners of a T."""

    # The kicks of a quarter turn that make a T's spin full, where its corners alone would not.
    always_full: Cells = ()
    full_with_three_corners: Cells = ()
    any_piece: bool = False  # whether a piece that has turned and is immobile is at least a mini


def spin_of(board: Board, kicked: Kick, rule: SpinRule | None) -> Spin:
    if rule is None:
        return None
    spin = _t_spin(board, kicked, rule) if kicked.piece.letter == "T" else None
    return spin or ("mini" if rule.any_piece and _is_immobile(board, kicked.piece) else None)


def _t_spin(board: Board, kicked: Kick, rule: SpinRule) -> Spin:
    _, state, x, y = kicked.piece
    offset = None if kicked.turn == HALF_TURN else kicked.offset
    if offset in rule.always_full:
        return "full"
    filled = [board.is_filled(x + dx, y + dy) for dx, dy in CORNERS]
    if sum(filled) < 3:
        return None
    points_at_blocks = filled[state] and filled[(state + 1) % 4]
    return "full" if points_at_blocks or offset in rule.full_with_three_corners else "mini"


def _is_immobile(board: Board, piece: Piece) -> bool:
    return not any(board.fits(piece.moved(dx, dy)) for dx, dy in ((0, 1), (0, -1), (-1, 0), (1, 0)))
