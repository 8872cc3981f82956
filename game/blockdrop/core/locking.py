"""What locking a piece does to the board and the chain, for the engine and for all that looks ahead."""

from typing import NamedTuple

from blockdrop.core.attack import ONE
from blockdrop.core.board import GARBAGE, Board
from blockdrop.core.pieces import Piece
from blockdrop.core.rules import RuleSet
from blockdrop.core.scoring import Chain, Clear
from blockdrop.core.spins import Spin


class Lock(NamedTuple):
    board: Board  # without its full rows, and before any garbage rises
    clear: Clear
    chain: Chain
    full_rows: tuple[int, ...] = ()
    dug: int = 0  # how many of the cleared rows were garbage


def entering(rules: RuleSet, board: Board, chain: Chain, piece: Piece) -> Piece | None:
    """Where a new piece starts after the lock that left this board and chain. None for a block-out."""
    return board.entering(piece) or (board.lifted(piece) if rules.losing.clutch and chain.run else None)


def lock(rules: RuleSet, board: Board, chain: Chain, piece: Piece, spin: Spin, multiplier: int = ONE) -> Lock:
    filled = board.painted(piece.cells, piece.letter)
    if not (full_rows := filled.full_rows()):
        return Lock(filled, *rules.judge(chain, piece.letter, 0, spin))
    # Rows that were painted full in practice go with the rest, but earn nothing.
    painted, after = board.full_rows(), filled.cleared()
    earned = [filled.rows[y] for y in full_rows if y not in painted]
    dug = sum([GARBAGE in row for row in earned])
    judged = rules.judge(
        chain, piece.letter, len(earned), spin, emptied=not after.rows, dug=dug, multiplier=multiplier
    )
    return Lock(after, *judged, full_rows, dug)
