"""Four-wide: a combo down a gap of four columns, between walls that never run out."""

from blockdrop.base.jobs import Job, stage
from blockdrop.core.board import EMPTY, GARBAGE, Board, mirrored
from blockdrop.core.pieces import Piece
from blockdrop.core.placements import places_for
from blockdrop.core.queue import some_bag
from blockdrop.core.randomness import Dice
from blockdrop.core.reach import Mobility
from blockdrop.text import Text, _
from blockdrop.train.drills.drill import Case, CaseState, Drill, Hand, Locks, Way

GOAL = 10  # the combo that passes. It counts the clears after the first, as in any game

_WALL_ROWS = 10
_WALL = GARBAGE * 3
_OPEN_ROW = _WALL + EMPTY * 4 + _WALL
# Three cells stay in the gap for ever, since each piece brings four and each row takes four. Floor first.
_STARTS = (("XXX.",), ("XX..", "X..."), ("X...", "XX.."), ("X..X", "X..."), ("XX.X",))


def _walled(board: Board) -> Board:
    return Board.of_rows([*board.rows, *[_OPEN_ROW] * (_WALL_ROWS - board.height)])


class FourWideCase(Case):
    is_endless = True

    def __init__(self, board: Board, queue: str) -> None:
        super().__init__(board, queue)
        self._clearing: dict[tuple[int, str, bool], list[tuple[Piece, Board]]] = {}

    def task(self, locks: Locks) -> Text:
        if self.is_passed(locks):
            return _("That passes. Keep it going for as long as you can.")
        return _("Clear a row with every piece. A combo of {goal} passes.", goal=GOAL)

    def score(self, locks: Locks) -> int:
        return max([lock.clear.combo for lock in locks[-2:]], default=0)

    def is_passed(self, locks: Locks) -> bool:
        return self.score(locks) >= GOAL

    def is_over(self, locks: Locks) -> bool:
        return self.is_passed(locks) and not locks[-1].clear.rows

    def renewed(self, board: Board) -> Board:
        return _walled(board)

    def fault(self, locks: Locks) -> Text:
        return _(
            "The {letter} cleared no row, so the combo ended at {combo}.",
            letter=locks[-1].piece.letter,
            combo=self.score(locks),
        )

    def way_on(self, turn: CaseState, mobility: Mobility) -> Job[Way | None]:
        """The longest combo that can be found, which may be empty. Only a broken combo loses the case."""
        if turn.locks and not turn.locks[-1].clear.rows:
            return None
        return Way((yield from self._longest(turn.board, turn.hand, GOAL + 1, mobility, {})))

    def _longest(
        self, board: Board, hand: Hand, most: int, mobility: Mobility, known: dict[object, list[Piece]]
    ) -> Job[list[Piece]]:
        key, best = (board.bits, hand), list[Piece]()
        if key in known or not most:
            return known.get(key, [])
        yield 0.0
        for letter, rest in hand.choices():
            for piece, after in self._clears(board, letter, mobility):
                if len(best) < most:
                    run = yield from self._longest(after, rest, most - 1, mobility, known)
                    best = max(best, [piece, *run], key=len)
        known[key] = best
        return best

    def _clears(self, board: Board, letter: str, mobility: Mobility) -> list[tuple[Piece, Board]]:
        key = board.bits, letter, mobility.instant_drop
        if key not in self._clearing:
            pieces = dict.fromkeys([piece for piece, _spin in places_for(board.bits, letter, mobility)])
            boards = [(piece, board.after(piece)) for piece in pieces if piece.lowest_row < _WALL_ROWS - 4]
            self._clearing[key] = [
                (piece, _walled(after)) for piece, after in boards if after.height < board.height
            ]
        return self._clearing[key]


class FourWide(Drill):
    key = "four-wide"
    title = _("Four-wide")
    about = _("A combo is a run of pieces that each clear a row, and a gap four cells wide keeps one going.")

    def deal(self, seed: int, mobility: Mobility) -> Job[Case]:
        dice = Dice(seed)
        while True:
            rows = [_WALL + row + _WALL for row in dice.pick(_STARTS)]
            board = _walled(Board.of_rows(mirrored(rows) if dice.below(2) else rows))
            case = FourWideCase(board, some_bag(dice) + some_bag(dice))
            way = yield from stage(case.way_on(CaseState(board, Hand(case.queue)), mobility), 0, 0)
            if way and len(way.moves) > GOAL:
                return case


FOUR_WIDE = FourWide()
