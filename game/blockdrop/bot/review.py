"""The coach: it goes through a replay, charts one seat's board, and lists the moves that cost most.

A move's cost is how much better the best line is than the best line that starts with it. A quick search
looks at every move; a move is only listed if a deep one agrees, and a plain reason can be given.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from blockdrop.base.jobs import Job, stage
from blockdrop.bot.beam import WIN, Budget, Line, search
from blockdrop.bot.bitboard import NOT_RIGHT, t_slot
from blockdrop.bot.faults import Fault, Kind, fault_of
from blockdrop.bot.hint import COACH_BUDGET
from blockdrop.bot.played_pieces import PlayedPiece, played_pieces
from blockdrop.bot.position import NO_GOAL, Move, Position
from blockdrop.bot.weights import Weights, weights_for
from blockdrop.core.board import Board
from blockdrop.core.pieces import VISIBLE_ROWS
from blockdrop.core.reach import shadow
from blockdrop.core.scoring import Clear
from blockdrop.play.engine import Engine
from blockdrop.play.goals import Style
from blockdrop.replay.replay import Replay
from blockdrop.text import Text

MOST_MISTAKES = 5

_DEAL_LETTERS = 21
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


class RoundCount(NamedTuple):
    """The mistakes of one round, listed or not. Those beyond the suspects rest on the quick search alone."""

    deal: str  # its first pieces, which tell it from other rounds
    pieces: int
    kinds: dict[Kind, int]


class Verdict(NamedTuple):
    cost: int
    better: Line
    fault: Fault | None  # if a plain reason can be given

    @property
    def is_good(self) -> bool:
        """Whether the move is about as good as the coach's: a review would never list it."""
        return self.cost < _MISTAKE_COST


class Review(NamedTuple):
    replay: Replay
    seat: int
    health: list[tuple[int, int]]  # the time of each lock, and the board's health after it
    mistakes: list[Mistake]  # in the order of the game
    counts: list[RoundCount]


def review(replay: Replay, seat: int | None = None) -> Job[Review]:
    """Of the lead seat, unless another is given. It yields each millisecond or so. To cancel, stop asking."""
    seat = replay.setup.lead if seat is None else seat
    style = replay.setup.mode.to_win().bot_style
    weights = weights_for(style, replay.setup.rule_set)
    chart: list[tuple[int, int]] = []
    suspects: list[tuple[int, PlayedPiece, Move]] = []
    rounds: dict[int, tuple[str, list[int]]] = {}  # each one's deal, and the numbers of its pieces
    kinds: dict[int, Kind | None] = {}  # by the piece's number
    progress = 0.0
    for turn in played_pieces(replay, seat):
        yield progress
        if turn is None:
            continue
        progress = _QUICK_SHARE * turn.locked_at / max(replay.end_time, 1)
        chart.append((turn.locked_at, health(turn.left)))
        if turn.round not in rounds:
            rounds[turn.round] = turn.well.queue.dealt_to(_DEAL_LETTERS).letters[:_DEAL_LETTERS], []
        rounds[turn.round][1].append(turn.number)
        if turn.played is None:
            continue
        cost, line = yield from stage(_cost(turn.position, turn.played, weights, _QUICK), progress, progress)
        if cost >= _MISTAKE_COST and (
            fault := fault_of(turn.position, turn.played, line[0], style == "attack")
        ):
            kinds[turn.number] = fault.kind
        if cost >= _SUSPECT_COST:
            suspects = sorted([*suspects, (cost, turn, turn.played)], key=lambda each: -each[0])
            del suspects[_MOST_SUSPECTS:]

    mistakes = []
    for number, (quick_cost, turn, played) in enumerate(suspects):
        start, end = (_QUICK_SHARE + (1 - _QUICK_SHARE) * n / len(suspects) for n in (number, number + 1))
        cost, line, fault = yield from stage(_judging(turn.position, played, style, quick_cost), start, end)
        kinds[turn.number] = fault.kind if fault and cost >= _MISTAKE_COST else None
        if fault and cost >= _MISTAKE_COST:
            made, better = next(_steps(turn, (played,))), tuple(_steps(turn, line))
            mistakes.append(Mistake(turn.number, turn.began_at, turn.well, made, better, fault.words, cost))
    costliest = sorted(mistakes, key=lambda each: -each.cost)[:MOST_MISTAKES]
    counts = [
        RoundCount(deal, len(numbers), dict(Counter(filter(None, map(kinds.get, numbers)))))
        for deal, numbers in rounds.values()
    ]
    return Review(replay, seat, chart, sorted(costliest, key=lambda each: each.piece_number), counts)


def judge(position: Position, played: Move, style: Style) -> Job[Verdict]:
    """One move, by the same measure as a review."""
    weights = weights_for(style, position.mobility.rules)
    quick_cost, _line = yield from stage(_cost(position, played, weights, _QUICK), 0, 0.1)
    return (yield from stage(_judging(position, played, style, quick_cost), 0.1, 1))


def _judging(position: Position, played: Move, style: Style, quick_cost: int) -> Job[Verdict]:
    weights = weights_for(style, position.mobility.rules)
    deep_cost, line = yield from _cost(position, played, weights, COACH_BUDGET)
    if deep_cost <= 0:
        return Verdict(0, line, None)
    cost = (3 * deep_cost + quick_cost) // 4  # a repair that only a deep search finds is no full excuse
    return Verdict(cost, line, fault_of(position, played, line[0], style == "attack"))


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
    position, held, queue = turn.position, turn.well.hold, turn.well.queue.dealt_to(1)
    in_play = position.letters[0]
    for move in line:
        holds = move.letter != in_play
        yield Step(position.board, move, holds, position.outcome(move)[1])
        if holds:
            held, queue = in_play, queue if held else queue.take()[1]
        position, (in_play, queue) = position.after(move), queue.take()
