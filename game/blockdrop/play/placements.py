"""The placements of a piece in play, which has only so many lock restarts and upward kicks left.

`Reach` counts neither, so its answer stands only when no route is long enough to run out. Otherwise, and for
a piece that sinks, the answer is that of `walk`.
"""

from collections.abc import Iterator

from blockdrop.core.kicks import MAX_UPWARD_KICKS
from blockdrop.core.locking import lock
from blockdrop.core.pieces import WIDTH, Cells, Piece
from blockdrop.core.placements import LockResult, Placement, listed
from blockdrop.core.reach import Mobility, Places, Reach, piece_at
from blockdrop.core.routes import Route, RouteFinder
from blockdrop.core.rules import MAX_LOCK_RESTARTS
from blockdrop.core.spins import Spin
from blockdrop.core.walk import Place, Start, place_of, walk
from blockdrop.play.engine import Engine
from blockdrop.play.falling import FallingPiece


def mobility_of(engine: Engine) -> Mobility:
    may_rise = engine.falling is None or engine.falling.upward_kicks < MAX_UPWARD_KICKS
    return Mobility(engine.rules, may_rise, instant_drop=engine.handling.soft_drop == 0)


def placements(engine: Engine, *, hold: bool = False) -> list[Placement]:
    """With `hold`, those that only a hold gives come after the others."""
    return [each for choice in choices(engine, hold=hold) for each in choice.placements()]


def placement_on(engine: Engine, cells: Cells, spin: Spin) -> Placement | None:
    """The one with these cells and this spin, through hold if need be."""
    return next(filter(None, (choice.on(cells, spin) for choice in choices(engine, hold=True))), None)


def choices(engine: Engine, *, hold: bool) -> "Iterator[Choice]":
    """The piece in play, and with `hold` the one that a hold would bring."""
    if engine.falling is None or engine.status != "playing":
        return
    own = Choice(engine, engine.falling, holds=False)
    yield own
    if not (hold and engine.rules.has_hold) or engine.hold_used:
        return
    held = engine.copy()
    held.release("hold")
    held.press("hold")
    if held.falling and held.hold_used and held.playfield.pieces == engine.playfield.pieces:
        other = Choice(held, held.falling, holds=True)
        if other.letter == own.letter:
            other.leave_out(own.places)
        yield other


def walked_route(falling: FallingPiece, mobility: Mobility, target: Piece, spin: Spin) -> Route | None:
    """The fewest taps that lock the piece on the target's cells with that spin, if there are any."""
    wanted = place_of(target, spin)
    return next((route for place, route in walk(_start(falling), mobility) if place == wanted), None)


def _start(falling: FallingPiece) -> Start:
    spent = falling.restarts, falling.lowest_row, falling.upward_kicks
    return Start(falling.board, falling.piece, falling.spin, *spent, falling.sinks)


class Choice:
    """One piece that could be played at one moment, with its places. Later moves don't change it."""

    def __init__(self, engine: Engine, falling: FallingPiece, *, holds: bool) -> None:
        self.letter, self.holds = falling.piece.letter, holds
        self._start, self._mobility = _start(falling), mobility_of(engine)
        self._chain, self._multiplier = engine.playfield.chain, engine.playfield.multiplier(engine.time)
        self._safe_presses = MAX_LOCK_RESTARTS - 1 - falling.restarts
        if self._mobility.may_rise:
            self._safe_presses = min(self._safe_presses, MAX_UPWARD_KICKS - falling.upward_kicks)
        self._walked: dict[Place, Route] = {}
        self.places = self._search()

    def __deepcopy__(self, memo: object) -> "Choice":
        """Its answers never change, so copies of a placement can share it."""
        return self

    def _search(self) -> Places:
        start = self._start
        if not start.sinks and self._safe_presses >= 1:
            reach = Reach(start.board.bits, start.piece, self._mobility)
            places = reach.resting(start.spin)
            if reach.waves <= self._safe_presses:
                return places
        self._walked = dict(walk(start, self._mobility))
        return list(self._walked)

    def leave_out(self, places: Places) -> None:
        taken: dict[tuple[int, Spin], int] = {}
        for state, positions, spin in places:
            taken[state, spin] = taken.get((state, spin), 0) | positions
        self.places = [
            (state, positions & ~taken.get((state, spin), 0), spin) for state, positions, spin in self.places
        ]

    def placements(self) -> list[Placement]:
        return [Placement(piece, spin, self) for piece, spin in listed(self.places, self.letter)]

    def on(self, cells: Cells, spin: Spin) -> Placement | None:
        """The placement with these cells and this spin, if there is one."""
        index = min(y for _, y in cells) * WIDTH + cells[0][0]
        for state, positions, made in self.places:
            if made == spin and index >= 0 and positions >> index & 1:
                piece = piece_at(self.letter, state, 1 << index)
                if piece.cells == cells:
                    return Placement(piece, spin, self)
        return None

    def outcome(self, piece: Piece, spin: Spin) -> LockResult:
        locked = lock(self._mobility.rules, self._start.board, self._chain, piece, spin, self._multiplier)
        return LockResult(locked.board, locked.clear.rows, locked.clear.attack)

    def actions(self, piece: Piece, spin: Spin) -> Route:
        return ("hold",) * self.holds + self._route(piece, spin)

    def _route(self, piece: Piece, spin: Spin) -> Route:
        start = self._start
        if not self._walked:
            route = RouteFinder(start.board, start.piece, start.spin, self._mobility).route(piece, spin)
            if route and len(route) - route.count("soft_drop") - 1 <= self._safe_presses:
                return route
            self._walked = dict(walk(start, self._mobility))
        return self._walked[place_of(piece, spin)]
