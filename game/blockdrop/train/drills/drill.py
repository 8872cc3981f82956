"""What every drill provides, and an attempt at one of its cases.

A `Drill` deals a `Case` from a seed. After each move, the attempt asks the case for a `Way` to pass from
there. That search is slow, so the player may be some moves ahead of it. The first turn that has no way ends
the attempt, and the board goes back to the move that led there.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blockdrop.base.jobs import Job, finish
from blockdrop.core.board import Board
from blockdrop.core.pieces import Cells, Piece
from blockdrop.core.reach import Mobility
from blockdrop.core.spins import SPINS_BY_WORTH
from blockdrop.play.events import Locked
from blockdrop.play.handling import Handling
from blockdrop.play.placements import placements
from blockdrop.play.setup import MAX_QUEUE, Setup
from blockdrop.text import Text
from blockdrop.train.boards import Checkpoint, PuzzleBoard

Locks = Sequence[Locked]

_PIECES_AHEAD = 12  # how many pieces an endless case may plan with


class Hand(NamedTuple):
    """The pieces that are left to play."""

    queue: str  # from the piece in play
    hold: str = ""

    @property
    def pieces(self) -> str:
        """The held piece, then the queue. With hold, either of the first two can be played next."""
        return self.hold + self.queue

    def choices(self) -> "list[tuple[str, Hand]]":
        """Each letter that can be played now, with the hand that it leaves. The piece in play is first."""
        queue, hold = self
        if not queue:
            return [(hold, Hand(""))] if hold else []
        other, rest = (hold, queue[1:]) if hold else (queue[1:2], queue[2:])
        through_hold = [(other, Hand(rest, queue[0]))] if other and other != queue[0] else []
        return [(queue[0], Hand(queue[1:], hold)), *through_hold]


class CaseState(NamedTuple):
    """A case as it stands before a move."""

    board: Board
    hand: Hand
    locks: Locks = ()


class Way(NamedTuple):
    moves: Sequence[Piece]  # as they lock, each on the board that those before it have left
    outline: Sequence[tuple[str, Cells]] = ()  # the shape that is being built, in the order of play


class Case:
    is_endless = False  # whether bags follow its queue
    has_outline = False
    rules: str | None = None  # if it can't be played under just any that the player has chosen

    def __init__(self, board: Board, queue: str) -> None:
        self.board, self.queue = board, queue

    def task(self, locks: Locks) -> Text:
        """What to do now, as a sentence."""
        raise NotImplementedError

    def advice_on(self, letter: str, locks: Locks, *, is_best_held: bool) -> Text | None:
        """Advice for the piece in play, which is shown in place of the task."""
        return None

    def is_passed(self, locks: Locks) -> bool:
        raise NotImplementedError

    def is_over(self, locks: Locks) -> bool:
        return self.is_passed(locks)

    def way_on(self, turn: CaseState, mobility: Mobility) -> Job[Way | None]:
        """Finds a way to pass from this state. None proves that the case is lost."""
        raise NotImplementedError

    def fault(self, locks: Locks) -> Text:
        """Explains why the last of these moves lost the case."""
        raise NotImplementedError

    def renewed(self, board: Board) -> Board:
        """The board for the next move, from what the last one left."""
        return board

    def score(self, locks: Locks) -> int | None:
        """The score so far, or None if the drill keeps no best score."""
        return None


class Drill:
    key: str  # stored with a player's results, so it never changes
    title: Text | str
    variant: Text | None = None  # tells apart two drills that have the same title
    about: Text  # one sentence, for someone who has never heard its name
    emblem: Sequence[str]  # a small board, top first, for a list that shows one

    def deal(self, seed: int, mobility: Mobility) -> Job[Case]:
        """Deals a case that can be passed with this mobility. A seed always gives the same case."""
        raise NotImplementedError


class Dealt(NamedTuple):
    drill: Drill
    seed: int
    case: Case
    was_missed: bool
    counts: bool  # whether the result is recorded; false for a daily puzzle that is opened again
    was_of_the_day: bool  # for a daily puzzle, whether it was dealt on its own day


class DrillAttempt(PuzzleBoard):
    def __init__(self, case: Case, rules: str, handling: Handling, seed: int) -> None:
        setup = Setup(rules, seed=seed, board=tuple(case.board.picture()), queue=case.queue)
        super().__init__(setup.with_handling(handling), MAX_QUEUE if case.is_endless else len(case.queue))
        self.case = case
        self.wrong_move: Locked | None = None  # once the attempt has failed, the move that followed `locks`
        self._turns = [Checkpoint.opening(self.engine.setup)]  # before each move, and after the last
        self._ways: list[Way] = []  # from each of the turns that have been judged
        self.judging: Job[None] | None = self._judge()

    @property
    def way(self) -> Way | None:
        """The way to pass from the present turn. None until the search has found it."""
        return self._ways[len(self.locks)] if len(self._ways) > len(self.locks) else None

    @property
    def can_undo(self) -> bool:
        return bool(self.locks or self.wrong_move)

    @property
    def _unplaced(self) -> int:
        return super()._unplaced - (self.wrong_move is not None)

    def restart(self) -> None:
        self._go_back_to(0)

    def undo(self) -> None:
        self._go_back_to(max(len(self.locks) - (self.wrong_move is None), 0))

    def put_piece_back(self) -> None:
        """Returns the piece to its spawn and undoes this turn's hold, so that the way can be followed."""
        self._go_to(self._turns[-1])

    def show_solution(self) -> None:
        """Plays a solution from the latest turn that leads furthest, so that the player's good moves stay."""
        if not self._ways and self.judging:
            finish(self.judging)
        turns = range(1 if self.outcome == "solved" else len(self._ways))
        start = max(turns, key=lambda turn: (turn + len(self._ways[turn].moves), turn))
        self._go_back_to(start, self._taps_for(self._ways[start].moves))

    def _go_back_to(self, turn: int, solution: Iterator[str] | None = None) -> None:
        del self._turns[turn + 1 :], self._ways[turn + 1 :]
        self.wrong_move = None
        self._play_from(self._turns[turn], turn, solution)
        self.judging = None if solution else self._judge()

    def _taps_for(self, moves: Sequence[Piece]) -> Iterator[str]:
        for move in moves:
            if self.engine.falling and self.engine.falling.piece.letter != move.letter:
                yield "hold"
            ways_in = [each for each in placements(self.engine) if each.cells == move.cells]
            if not ways_in:  # the player has since made the soft drop instant
                return
            yield from max(ways_in, key=lambda each: SPINS_BY_WORTH.index(each.spin)).actions

    def _solution_ended(self) -> None:
        self.outcome = "solved"

    def _locked(self, lock: Locked, after: Checkpoint) -> None:
        self.locks.append(lock)
        board = self.case.renewed(after.playfield.board)
        if self._unplaced == 1:
            after = Checkpoint(after.playfield, after.queue.led_by(after.hold), None)
        if board != after.playfield.board:
            self._go_to(after := after.with_board(board))
        self._turns.append(after)
        if self.case.is_over(self.locks):
            self.outcome, self.judging = "solved", None
        elif not self.showing_solution:
            self.judging = self.judging or self._judge()
        self._deal_on()

    def _judge(self) -> Job[None]:
        while (moves_made := len(self._ways)) < len(self._turns):
            mobility = Mobility(self.engine.rules, instant_drop=self.engine.handling.soft_drop == 0)
            way = yield from self.case.way_on(self._turn(moves_made), mobility)
            if way is None and moves_made:
                self._fail(moves_made - 1)
                break
            self._ways.append(way or Way(()))
        self.judging = None

    def _turn(self, moves_made: int) -> CaseState:
        playfield, queue, hold = self._turns[moves_made]
        left = self._pieces - moves_made - (hold is not None)
        left = min(left, _PIECES_AHEAD) if self.case.is_endless else left
        hand = Hand(queue.dealt_to(left).letters[:left], hold or "")
        return CaseState(playfield.board, hand, self.locks[:moves_made])

    def _fail(self, turn: int) -> None:
        """Ends the attempt, with the board from before the wrong move, and the queue and hold from after."""
        wrong_move, after = self.locks[turn], self._turns[turn + 1]
        self._go_back_to(turn)
        self._go_to(after._replace(playfield=self._turns[turn].playfield))
        self.outcome, self.wrong_move = "failed", wrong_move
        self.engine.stop_dealing()
