"""The coach: it goes through a replay, charts one seat's board, and lists the moves that cost most.

A move's cost is how much better the best line is than the best line that starts with it. A quick search
looks at every move; a move is only listed if a deep one agrees, and a plain reason can be given.
"""

from collections.abc import Iterator
from typing import NamedTuple

from blockdrop.base.jobs import Job, stage
from blockdrop.bot.beam import WIN, Budget, Line, search
from blockdrop.bot.bitboard import LEFT_WALL, NOT_RIGHT, RIGHT_WALL, quad_column, ready_rows, t_slot
from blockdrop.bot.hint import COACH_BUDGET
from blockdrop.bot.played_pieces import PlayedPiece, played_pieces
from blockdrop.bot.position import NO_GOAL, Move, Position
from blockdrop.bot.weights import Weights, weights_for
from blockdrop.core.board import Board
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH, spawn
from blockdrop.core.placements import resting_places
from blockdrop.core.reach import COLUMNS, shadow
from blockdrop.core.scoring import Clear
from blockdrop.play.engine import Engine
from blockdrop.replay.replay import Replay
from blockdrop.text import Text, _, ngettext

MOST_MISTAKES = 5

_QUICK = Budget(3, 3)
_SUSPECT_COST = 100
_MISTAKE_COST = 170  # in the weights' units: a hole costs about 400
_MOST_SUSPECTS = 20
_QUICK_SHARE = 0.6  # of the progress bar


class Step(NamedTuple):
    """A move, as it is shown."""

    board: Board  # before it
    move: Move
    holds: bool  # first
    clear: Clear


class Mistake(NamedTuple):
    piece_number: int  # from 1, through all rounds
    time: int  # when that piece's turn began
    well: Engine  # as it was then, to try again
    played: Step
    better: tuple[Step, ...]  # the move in its place, then the follow-up with the pieces that were in sight
    reason: Text
    cost: int


class Review(NamedTuple):
    replay: Replay
    seat: int
    health: list[tuple[int, int]]  # the time of each lock, and the board's health after it
    mistakes: list[Mistake]  # in the order of the game


def review(replay: Replay, seat: int | None = None) -> Job[Review]:
    """Of the lead seat, unless another is given. It yields each millisecond or so. To cancel, stop asking."""
    seat = replay.setup.lead if seat is None else seat
    is_fight = replay.setup.mode.to_win().bot_style == "attack"
    weights = weights_for(replay.setup.mode.to_win().bot_style, replay.setup.rule_set)
    chart: list[tuple[int, int]] = []
    suspects: list[tuple[int, PlayedPiece, Move]] = []
    progress = 0.0
    for turn in played_pieces(replay, seat):
        yield progress
        if turn is None:
            continue
        progress = _QUICK_SHARE * turn.locked_at / max(replay.end_time, 1)
        chart.append((turn.locked_at, health(turn.left)))
        if turn.played is None:
            continue
        cost, _ = yield from stage(_cost(turn.position, turn.played, weights, _QUICK), progress, progress)
        if cost >= _SUSPECT_COST:
            suspects = sorted([*suspects, (cost, turn, turn.played)], key=lambda each: -each[0])[
                :_MOST_SUSPECTS
            ]

    mistakes = []
    for number, (quick_cost, turn, played) in enumerate(suspects):
        start, end = (_QUICK_SHARE + (1 - _QUICK_SHARE) * n / len(suspects) for n in (number, number + 1))
        deep_cost, line = yield from stage(_cost(turn.position, played, weights, COACH_BUDGET), start, end)
        cost = (3 * deep_cost + quick_cost) // 4  # a repair that only a deep search finds is no full excuse
        if (
            deep_cost > 0
            and cost >= _MISTAKE_COST
            and (words := reason(turn.position, played, line[0], is_fight))
        ):
            made, better = next(_steps(turn, (played,))), tuple(_steps(turn, line))
            mistakes.append(Mistake(turn.number, turn.began_at, turn.well, made, better, words, cost))
    costliest = sorted(mistakes, key=lambda each: -each.cost)[:MOST_MISTAKES]
    return Review(replay, seat, chart, sorted(costliest, key=lambda each: each.piece_number))


def health(board: Board) -> int:
    """From 100 for a low, flat, solid stack, down to 0 for one that has reached the top."""
    bits = board.bits | t_slot(board.bits, shadow(board.bits))
    covered = shadow(bits)
    holes = (covered ^ bits).bit_count()
    roughness = max(0, ((covered ^ covered >> 1) & NOT_RIGHT).bit_count() - 12)
    headroom = max(0, 100 - 100 * board.height**3 // VISIBLE_ROWS**3)
    return headroom * 60 // (60 + 4 * holes + roughness)


def _cost(position: Position, played: Move, weights: Weights, budget: Budget) -> Job[tuple[int, Line]]:
    """And the best line, if that is better."""
    best = yield from stage(search(position, weights, budget), 0, 0.5)
    if not best.moves or (best.moves[0].cells, best.moves[0].spin) == (played.cells, played.spin):
        return 0, ()
    own = yield from stage(search(position, weights, budget, only=played), 0.5, 1)
    if own.value > WIN // 2:
        return 0, ()
    if best.value > WIN // 2:  # finishing a piece later is no blunder, so judge the board alone
        return (
            yield from stage(_cost(position._replace(rows_to_win=NO_GOAL), played, weights, budget), 1, 1)
        )
    return best.value - own.value, best.line


def _steps(turn: PlayedPiece, line: Line) -> Iterator[Step]:
    position, held, queue = turn.position, turn.well.hold, turn.well.queue
    in_play = position.letters[0]
    for move in line:
        holds = move.letter != in_play
        yield Step(position.board, move, holds, position.outcome(move)[1])
        if holds:
            held, queue = in_play, queue if held else queue.take()[1]
        position, (in_play, queue) = position.after(move), queue.take()


_LEAST_COLUMN_ROWS = 2

# By the clear's name. Each is a whole sentence, as the words around a name depend on it in other languages.
_MISSED = {
    "Single": _("This move misses a Single."),
    "Double": _("This move misses a Double."),
    "Triple": _("This move misses a Triple."),
    "Quad": _("This move misses a Quad."),
    "T-spin Single": _("This move misses a T-spin Single."),
    "T-spin Double": _("This move misses a T-spin Double."),
    "T-spin Triple": _("This move misses a T-spin Triple."),
    "T-spin Mini Single": _("This move misses a T-spin Mini Single."),
    "T-spin Mini Double": _("This move misses a T-spin Mini Double."),
}


def _missed(clear: Clear) -> Text | None:
    if clear.spin and clear.letter != "T":
        return _("This move misses a spin with the {piece}.", piece=clear.letter)
    return _MISSED.get(clear.name)


class _Facts(NamedTuple):
    """Measurements of the board that a move leaves."""

    clear: Clear
    keeps_chain: bool
    height: int
    holes: int  # empty cells under a block
    cover: int  # blocks above a hole
    has_slot: bool  # for a T-spin Double
    blocks_column: bool
    shafts: int  # columns at least three lower than both neighbours
    steps: int  # the differences in height between neighbouring columns, added up


def _allows_double(board: Board, position: Position) -> bool:
    start = board.entering(spawn("T"))
    places = resting_places(position.reach(board.bits, start), "T") if start else []
    return any(spin == "full" and len(board.painted(t.cells, "T").full_rows()) == 2 for t, spin in places)


def _facts(position: Position, move: Move) -> _Facts:
    board, clear, chain = position.outcome(move)
    bits, covered = board.bits, shadow(board.bits)
    holes = covered ^ bits
    gaps = (covered << 1 | LEFT_WALL) & (covered >> 1 | RIGHT_WALL) & ~covered
    row, column = quad_column(shadow(position.board.bits))
    had_column = ready_rows(position.board.bits, row, column) >= _LEAST_COLUMN_ROWS
    cover = 0
    for each in COLUMNS:
        if lowest := holes & each & -(holes & each):
            cover += ((bits & each) >> lowest.bit_length()).bit_count()
    return _Facts(
        clear,
        chain.streak > 0,
        board.height,
        holes.bit_count(),
        cover,
        _allows_double(board, position),
        had_column and bool((holes & COLUMNS[column]) >> row * WIDTH),
        sum(bool(gaps & gaps >> 2 * WIDTH & each) for each in COLUMNS),
        ((covered ^ covered >> 1) & NOT_RIGHT).bit_count(),
    )


def reason(position: Position, played_move: Move, better_move: Move, is_fight: bool = False) -> Text | None:
    """Why the played move is worse, by the most important difference. None if there is no clear one.

    A surge matters only in a fight. When to release one is the player's call, so only harm to the board is
    held against a move that does.
    """
    played, better = _facts(position, played_move), _facts(position, better_move)
    before = position.board.bits
    holes = played.holes - (shadow(before) ^ before).bit_count()
    special = better.clear.is_difficult
    more_holes = played.holes > better.holes
    missed = _missed(better.clear)
    streak, charge = position.chain.streak, position.mobility.rules.attack.charge
    breaks_chain = streak > 0 and better.keeps_chain > played.keeps_chain
    stacks_out = (
        played.height > VISIBLE_ROWS >= better.height,
        _("This move stacks above the top of the well."),
    )
    covers_holes = (
        more_holes and (holes > 1 or (holes == 1 and not played.has_slot)),
        # Translators: it makes them, by covering empty cells.
        ngettext("This move covers {count} hole.", "This move covers {count} holes.", holes),
    )
    if is_fight and played.clear.surge and not better.clear.surge:
        return next((words for is_true, words in (stacks_out, covers_holes) if is_true), None)
    reasons = (
        stacks_out,
        (better.clear.perfect and not played.clear.perfect, _("This move misses a perfect clear.")),
        (
            is_fight and breaks_chain and not charge(streak) and charge(streak + 1),
            # Translators: a long back-to-back chain holds a charge, which its end releases as a surge.
            _("This move breaks the chain one clear short of its charge."),
        ),
        (
            special and better.clear.attack > played.clear.attack and better.clear.name != played.clear.name,
            missed,
        ),
        # Translators: the column that is kept open for a Quad.
        (played.blocks_column and not better.blocks_column, _("This move blocks the Quad column.")),
        covers_holes,
        (
            is_fight and better.clear.surge and not played.clear.surge,
            _("This move misses the moment for a surge."),
        ),
        (
            better.has_slot and not played.has_slot and not played.clear.spin,
            _("This move misses a slot for a T-spin Double."),
        ),
        (more_holes and holes <= 0, _("This move leaves a hole that could have been filled or opened.")),
        (played.cover > better.cover and not more_holes, _("This move leaves more blocks above a hole.")),
        (breaks_chain, _("This move breaks the back-to-back chain.")),
        (played.shafts > max(better.shafts, 1), _("This move leaves more deep, narrow gaps.")),
        (better.clear.rows > played.clear.rows == 0, missed),
        (played.height >= better.height + 2, _("This move stacks higher.")),
        (played.steps >= better.steps + 3, _("This move leaves a rougher surface.")),
    )
    return next((words for is_true, words in reasons if is_true), None)
