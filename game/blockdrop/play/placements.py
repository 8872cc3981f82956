"""The placements of a piece in play, which has only so many lock restarts and upward kicks left.

The bitboard search counts neither, so its answer stands only when no route is long enough to run out.
Otherwise, which is rare, the real piece is walked one tap at a time. So is a piece that sinks.
"""

from collections import deque
from collections.abc import Iterator
from copy import copy

from blockdrop.core.kicks import MAX_UPWARD_KICKS, TURNS
from blockdrop.core.pieces import HEIGHT, Cells, Piece
from blockdrop.core.placements import LockResult, Placement, resting_places
from blockdrop.core.reach import Mobility, Reach
from blockdrop.core.routes import RouteFinder
from blockdrop.core.rules import MAX_LOCK_RESTARTS
from blockdrop.core.scoring import Chain, judge
from blockdrop.core.spins import Spin
from blockdrop.play.engine import Engine
from blockdrop.play.falling import FallingPiece
from blockdrop.play.handling import DIRECTIONS

_Route = tuple[str, ...]
_Routes = dict[tuple[Cells, Spin], tuple[Piece, _Route]]


def mobility_of(engine: Engine) -> Mobility:
    may_rise = engine.falling is None or engine.falling.upward_kicks < MAX_UPWARD_KICKS
    return Mobility(engine.rules, may_rise, instant_drop=engine.handling.soft_drop == 0)


def placements(engine: Engine, *, hold: bool = False) -> list[Placement]:
    """With `hold`, those that only a hold gives come after the others."""
    own = _of_the_piece_in_play(engine, holds=False)
    if not (hold and own and engine.rules.has_hold) or engine.hold_used:
        return own
    held = engine.copy()
    held.release("hold")
    held.press("hold")
    if held.playfield.pieces != engine.playfield.pieces or not held.hold_used:
        return own
    others = _of_the_piece_in_play(held, holds=True)
    is_the_same_piece = others and others[0].letter == own[0].letter
    return own + ([each for each in others if each not in own] if is_the_same_piece else others)


def placement_on(engine: Engine, cells: Cells, spin: Spin) -> Placement | None:
    """The one with these cells and this spin, through hold if need be."""
    for hold in (False, True):
        for each in placements(engine, hold=hold):
            if each.spin == spin and each.cells == cells:
                return each
    return None


def _of_the_piece_in_play(engine: Engine, *, holds: bool) -> list[Placement]:
    if engine.falling is None or engine.status != "playing":
        return []
    finder = _Finder(copy(engine.falling), mobility_of(engine), engine.playfield.chain, holds)
    return [Placement(piece, spin, finder) for piece, spin in finder.places()]


def walked_route(falling: FallingPiece, mobility: Mobility, target: Piece, spin: Spin) -> _Route | None:
    """The fewest taps that lock the piece on the target's cells with that spin, if there are any."""
    wanted = target.cells, spin
    return next((taps for end, made, taps in _walk(falling, mobility) if (end.cells, made) == wanted), None)


class _Finder:
    """What the placements of one moment share. It is a class, as a closure could not be pickled."""

    def __init__(self, falling: FallingPiece, mobility: Mobility, chain: Chain, holds: bool) -> None:
        self._falling, self._mobility, self._chain, self.holds = falling, mobility, chain, holds
        self._safe_presses = MAX_LOCK_RESTARTS - 1 - falling.restarts
        if mobility.may_rise:
            self._safe_presses = min(self._safe_presses, MAX_UPWARD_KICKS - falling.upward_kicks)
        self._walked: _Routes = {}

    def places(self) -> list[tuple[Piece, Spin]]:
        falling = self._falling
        if not falling.sinks:
            reach = Reach(falling.board.bits, falling.piece, self._mobility)
            places = resting_places(reach, falling.piece.letter, falling.spin)
            if reach.waves <= self._safe_presses and self._safe_presses >= 1:
                return places
        self._walked = _all_routes(falling, self._mobility)
        return [(piece, spin) for (_, spin), (piece, _) in self._walked.items()]

    def outcome(self, piece: Piece, spin: Spin) -> LockResult:
        rules, filled = self._mobility.rules, self._falling.board.painted(piece.cells, piece.letter)
        if not (rows := len(filled.full_rows())):
            return LockResult(filled, 0, 0)
        board = filled.cleared()
        clear, _ = judge(self._chain, rows, spin, emptied=not board.rows, bonuses=rules.bonuses)
        return LockResult(board, rows, rules.attack.of(clear))

    def actions(self, piece: Piece, spin: Spin) -> _Route:
        return ("hold",) * self.holds + self._route(piece, spin)

    def _route(self, piece: Piece, spin: Spin) -> _Route:
        falling = self._falling
        if not self._walked:
            route = RouteFinder(falling.board, falling.piece, falling.spin, self._mobility).route(piece, spin)
            if route and len(route) - route.count("soft_drop") - 1 <= self._safe_presses:
                return route
            self._walked = _all_routes(falling, self._mobility)
        return self._walked[piece.cells, spin][1]


def _all_routes(start: FallingPiece, mobility: Mobility) -> _Routes:
    routes: _Routes = {}
    for end, spin, taps in _walk(start, mobility):
        routes.setdefault((end.cells, spin), (end, taps))
    return routes


def _walk(start: FallingPiece, mobility: Mobility) -> Iterator[tuple[Piece, Spin, _Route]]:
    """Breadth first. A position is visited again only with more left of some allowance."""
    visits: dict[tuple[Piece, Spin, bool], list[tuple[int, int, int]]] = {}
    waiting: deque[tuple[FallingPiece, _Route]] = deque([(start, ())])
    while waiting:
        falling, taps = waiting.popleft()
        restarts, depth, kicks = falling.restarts, -falling.lowest_row, falling.upward_kicks
        earlier = visits.setdefault((falling.piece, falling.spin, kicks < MAX_UPWARD_KICKS), [])
        if any(r <= restarts and d <= depth and k <= kicks for r, d, k in earlier):
            continue
        earlier.append((restarts, depth, kicks))
        yield falling.ghost, falling.spin if falling.grounded else None, (*taps, "hard_drop")
        waiting += [(after, (*taps, tap)) for tap, after in _taps(falling, mobility)]


def _taps(falling: FallingPiece, mobility: Mobility) -> Iterator[tuple[str, FallingPiece]]:
    """Those that move the piece, and leave it to be dropped."""
    for tap in (*DIRECTIONS, *TURNS, "soft_drop"):
        after = copy(falling)
        if tap in DIRECTIONS:
            after.shift(DIRECTIONS[tap], 0)
        elif tap in TURNS:
            after.turn(TURNS[tap], mobility.rules, 0)
        else:
            after.descend(HEIGHT if mobility.instant_drop else 1, 0)
        if after.piece != falling.piece and not after.locks_on_contact:
            yield tap, after
