"""A move for a player's piece: toward a perfect clear if there is one, or else the bot's choice."""

from collections.abc import Mapping
from typing import NamedTuple

from blockdrop.base.jobs import Job, stage
from blockdrop.bot.beam import Budget, search
from blockdrop.bot.pace import AT_ONCE
from blockdrop.bot.position import Move, observe
from blockdrop.bot.taps import plan
from blockdrop.bot.weights import weights_for
from blockdrop.core.pieces import Cells, Piece
from blockdrop.play.engine import ACTIONS, Engine
from blockdrop.play.placements import mobility_of, placements
from blockdrop.solver.search import perfect_clear

COACH_BUDGET = Budget(16, 5)  # the review uses the same budget, so that the two agree
_MOST_PLANNED = 11  # pieces: four rows from an empty board, and one to hold

Advice = Mapping[int, Move]  # the review's move for each of some boards, by their bits


class Suggestion(NamedTuple):
    letter: str  # if it isn't the piece in play, hold comes first
    cells: Cells
    perfect_in: int = 0  # if the move begins a perfect clear, how many pieces that takes


def suggest(engine: Engine, advice: Advice | None = None, queue: str = "") -> Job[Suggestion | None]:
    """Suggests a move for the game as it is at this call. The result is None if no piece is in play.

    A move in the review's `advice` is preferred if it can still be played. A perfect clear may use the
    `queue` that the player knows of, from the piece in play on, as well as the pieces in sight.
    """
    return _suggest(engine.copy(), advice.get(engine.playfield.board.bits) if advice else None, queue)


def _suggest(engine: Engine, advised: Move | None, queue: str) -> Job[Suggestion | None]:
    for action in ACTIONS:
        engine.release(action)
    position = observe(engine)
    if position is None:
        return None
    if advised and (suggestion := _first_playable(engine, [advised])):
        return suggestion
    if way := (yield from stage(_perfect_way(engine, queue), 0, 0.9)):
        return Suggestion(way[0].letter, way[0].cells, len(way))
    thinking = search(position, weights_for(engine.playfield.goal.bot_style, engine.rules), COACH_BUDGET)
    result = yield from stage(thinking, 0.9, 1)
    yield 1.0
    return _first_playable(engine, result.moves)


def _perfect_way(engine: Engine, queue: str) -> Job[list[Piece] | None]:
    """The moves of a perfect clear, of which the first can still be made from where the piece is."""
    board, held = engine.playfield.board, engine.copy()
    if engine.falling is None or board.full_rows() or engine.playfield.expects_garbage:
        return None
    held.press("hold")
    playable = {
        (well.falling.piece.letter, each.cells)
        for well in (engine, held)
        if well.falling
        for each in placements(well)
    }
    known = max(queue, engine.falling.piece.letter + engine.upcoming, key=len)
    pieces = ((engine.hold or "") + known)[:_MOST_PLANNED]
    mobility = mobility_of(engine)._replace(may_rise=True)
    return (
        yield from perfect_clear(
            board, pieces, mobility, lambda piece: (piece.letter, piece.cells) in playable
        )
    )


def _first_playable(engine: Engine, moves: list[Move]) -> Suggestion | None:
    move, _ = plan(engine, moves, AT_ONCE, drop_at=engine.time)
    return move and Suggestion(move.letter, move.cells)
