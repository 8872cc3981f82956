"""The yardsticks for `placements()`: searches that try one tap at a time, and perft."""

from copy import copy

from blockdrop.core.board import Board
from blockdrop.core.kicks import MAX_UPWARD_KICKS, TURNS, kick
from blockdrop.core.pieces import HEIGHT, Cells, Piece
from blockdrop.core.routes import Route
from blockdrop.core.rules import RuleSet
from blockdrop.core.spins import Spin, spin_of
from blockdrop.game import Game
from blockdrop.play.falling import FallingPiece
from blockdrop.play.handling import DIRECTIONS

PERFT = (
    ("guideline", "IOL", 5_266),
    ("guideline", "TSZ", 10_609),
    ("guideline", "IOLJ", 188_374),
    ("guideline", "SZTT", 392_417),
    ("modern", "IOLJ", 188_561),
)


def plain_search(
    board: Board, start: Piece, rules: RuleSet, spin: Spin = None, *, instant_drop: bool = False
) -> set[tuple[Cells, Spin]]:
    seen, waiting, found = {(start, spin)}, [(start, spin)], set()
    while waiting:
        piece, spin = waiting.pop()
        below = piece.moved(0, -1)
        if not board.fits(below):
            found.add((piece.cells, spin))
        elif instant_drop:
            below = board.dropped(piece)
        moves = (piece.moved(-1, 0), piece.moved(1, 0), below)
        steps: list[tuple[Piece, Spin]] = [(each, None) for each in moves if board.fits(each)]
        for turn in TURNS.values():
            if kicked := kick(board, piece, turn, rules.kicks):
                steps.append((kicked.piece, spin_of(board, kicked, rules.spins)))
        for step in steps:
            if step not in seen:
                seen.add(step)
                waiting.append(step)
    return found


def plain_walk(start: FallingPiece, rules: RuleSet, *, instant_drop: bool) -> list[tuple[Cells, Spin, Route]]:
    """Taps copies of the real piece, breadth first. A position is visited again only with less spent."""
    visits: dict[tuple[Piece, Spin, bool], list[tuple[int, int, int]]] = {}
    waiting: list[tuple[FallingPiece, Route]] = [(start, ())]
    routes: dict[tuple[Cells, Spin], Route] = {}
    for falling, taps in waiting:
        restarts, depth, kicks = falling.restarts, -falling.lowest_row, falling.upward_kicks
        earlier = visits.setdefault((falling.piece, falling.spin, kicks < MAX_UPWARD_KICKS), [])
        if any(r <= restarts and d <= depth and k <= kicks for r, d, k in earlier):
            continue
        earlier.append((restarts, depth, kicks))
        routes.setdefault((falling.ghost.cells, falling.spin if falling.grounded else None), taps)
        for tap in (*DIRECTIONS, *TURNS, "soft_drop"):
            after = copy(falling)
            if tap in DIRECTIONS:
                after.shift(DIRECTIONS[tap], 0)
            elif tap in TURNS:
                after.turn(TURNS[tap], rules, 0)
            else:
                after.descend(HEIGHT if instant_drop else 1, 0)
            if after.piece != falling.piece and not after.locks_on_contact:
                waiting.append((after, (*taps, tap)))
    return [(cells, spin, (*taps, "hard_drop")) for (cells, spin), taps in routes.items()]


def perft(rules: str, queue: str, board: Board = Board()) -> int:  # noqa: B008
    """How many sequences of distinct cell sets the queue can be played in."""
    game = Game(rules=rules, board=board.picture(), queue=queue)
    cell_sets = {placement.cells for placement in game.placements()}
    if len(queue) == 1:
        return len(cell_sets)
    return sum(perft(rules, queue[1:], board.painted(cells, queue[0]).cleared()) for cells in cell_sets)
