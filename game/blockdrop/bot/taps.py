"""Turns a chosen move into timed taps. They are rehearsed on a copy of the game, as gravity may interfere."""

from functools import partial
from typing import NamedTuple

from blockdrop.bot.pace import Pace
from blockdrop.bot.position import Move, observe
from blockdrop.core.placements import resting_places
from blockdrop.core.routes import RouteFinder
from blockdrop.core.rules import INSTANT
from blockdrop.play.engine import Engine
from blockdrop.play.falling import NEVER
from blockdrop.play.placements import walked_route

_SOFT_DROPS_PER_TAP = 6  # they stand for a key held down, so they come faster


class Tap(NamedTuple):
    time: int  # on the well's clock
    action: str


def plan(engine: Engine, moves: list[Move], pace: Pace, drop_at: int) -> tuple[Move | None, list[Tap]]:
    """The first move that can still be played, and its taps. If none can, None and a hard drop."""
    starts = {}
    for move in moves:
        if move.letter not in starts:
            starts[move.letter] = _Start(engine, move.letter)
        route = starts[move.letter].route(move)
        if route and (taps := timed(engine, move, route, pace, drop_at)):
            return move, taps
    return None, [Tap(max(engine.time + 1, drop_at), "hard_drop")]


def timed(engine: Engine, move: Move, route: tuple[str, ...], pace: Pace, drop_at: int) -> list[Tap]:
    """Times a route's taps: at the pace if that works, or else all at once. Empty if neither works."""
    for gap in (_longest_gap(engine, pace.tap_ms), 0):
        taps = _spaced(route[:-1], engine.time, gap)
        if _arrives(engine, taps, move):
            last = taps[-1].time if taps else engine.time
            # A piece that is left to lock by itself ends in the same place, so a steady pace can wait for it.
            patience = NEVER if pace.is_steady else engine.rules.lock_delay_ms(engine.playfield.level) - 1
            return [*taps, Tap(min(max(last + gap, drop_at), last + patience), "hard_drop")]
    return []


def _longest_gap(engine: Engine, tap_ms: int) -> int:
    """Between two taps, the piece should fall no more than a row, and be in no danger of locking."""
    gap = min(tap_ms, engine.rules.lock_delay_ms(engine.playfield.level) // 2)
    interval = engine.playfield.fall_interval(engine.time)
    return min(gap, interval[0] // interval[1]) if interval and interval != INSTANT else gap


class _Start:
    """Finds routes for one letter: the piece in play, or the one that hold would bring."""

    def __init__(self, engine: Engine, letter: str) -> None:
        self._first: tuple[str, ...] = ()
        self._in_reach: set[Move] = set()
        if engine.falling and engine.falling.piece.letter != letter:
            self._first, engine = ("hold",), engine.copy()
            engine.press("hold")
        if (falling := engine.falling) and falling.piece.letter == letter and (position := observe(engine)):
            places = resting_places(position.reach(falling.board.bits, falling.piece), letter, falling.spin)
            self._in_reach = {Move(*place) for place in places}
            self._route_to = (
                partial(walked_route, falling, position.mobility)
                if falling.sinks
                else RouteFinder(falling.board, falling.piece, falling.spin, position.mobility).route
            )

    def route(self, move: Move) -> tuple[str, ...] | None:
        route = self._route_to(*move) if move in self._in_reach else None
        return route and self._first + route


def _spaced(actions: tuple[str, ...], time: int, gap: int) -> list[Tap]:
    taps = []
    for action in actions:
        taps.append(Tap(time, action))
        time += gap // _SOFT_DROPS_PER_TAP if action == "soft_drop" else gap
    return taps


def _arrives(engine: Engine, taps: list[Tap], move: Move) -> bool:
    """Whether a hard drop after the taps would make the move, lifted by any rows that rise meanwhile."""
    rehearsal = engine.copy()
    for time, action in taps:
        rehearsal.advance_to(time)
        rehearsal.press(action)
        rehearsal.release(action)
    falling = rehearsal.falling
    if falling is None or rehearsal.playfield.pieces != engine.playfield.pieces:
        return False
    landing = falling.ghost.moved(0, engine.playfield.floor.dealt - rehearsal.playfield.floor.dealt)
    return (landing.cells, falling.spin if falling.grounded else None) == (move.cells, move.spin)
