"""Perfect-clear drills, from the last three pieces of an opening to all ten, and the daily puzzle."""

from functools import reduce
from typing import NamedTuple

from blockdrop.base.jobs import Job, stage
from blockdrop.core.board import EMPTY, GARBAGE, Board
from blockdrop.core.pieces import WIDTH, Piece
from blockdrop.core.queue import some_bag
from blockdrop.core.randomness import Dice
from blockdrop.core.reach import ROWS_BELOW, Mobility, shadow
from blockdrop.core.rules import RULE_SETS
from blockdrop.solver.gaps import fits, rows_of
from blockdrop.solver.search import Search, perfect_clear
from blockdrop.text import Text, _, ngettext
from blockdrop.text.figures import weekday_of
from blockdrop.train.drills.drill import Case, CaseState, Drill, Locks, Way

ROWS = 4
WHOLE = ROWS * WIDTH // 4  # pieces, from an empty board

_TIDIEST = 3  # each piece of a stack goes to one of this many of its tidiest places
_QUEUES_A_STACK = 24  # queues to try on one stack before building another


def perfect_fault(locks: Locks) -> Text:
    return _(
        "Move {number}, the {letter}, made a perfect clear impossible.",
        number=len(locks),
        letter=locks[-1].piece.letter,
    )


def perfect_way(turn: CaseState, mobility: Mobility) -> Job[Way | None]:
    moves = yield from perfect_clear(turn.board, turn.hand.pieces, mobility)
    return Way(moves) if moves else None


class PerfectCase(Case):
    def task(self, locks: Locks) -> Text:
        return ngettext(
            "Clear the whole board with {count} piece. One more can stay in hold.",
            "Clear the whole board with {count} pieces. One more can stay in hold.",
            len(self.queue) - 1,
        )

    def is_passed(self, locks: Locks) -> bool:
        return bool(locks) and locks[-1].clear.perfect

    def way_on(self, turn: CaseState, mobility: Mobility) -> Job[Way | None]:
        return perfect_way(turn, mobility)

    def fault(self, locks: Locks) -> Text:
        return perfect_fault(locks)


def solvable_case(dice: Dice, pieces: int, search: Search) -> Job[PerfectCase]:
    """Stacks the start of a game from real bags, until `pieces` more could clear four rows."""
    placed = WHOLE - pieces
    while True:
        yield 0.0
        first_bag = some_bag(dice)
        board = _stacked(dice, first_bag[:placed])
        if board is None:
            continue
        for _try in range(_QUEUES_A_STACK):
            queue = (first_bag + some_bag(dice))[placed : WHOLE + 1]
            if (yield from stage(search.solution(ROWS_BELOW[ROWS] ^ board.bits, queue), 0, 0)):
                return PerfectCase(board, queue)


def _stacked(dice: Dice, letters: str) -> Board | None:
    """Stacks these pieces as a player would, with no hole and no row cleared. None if it gets stuck."""
    gaps, pieces = ROWS_BELOW[ROWS], []
    for letter in letters:
        places = [
            fit
            for fit in fits(gaps, letter)
            if rows_of(fit.left) == ROWS and not shadow(ROWS_BELOW[ROWS] ^ fit.left) & fit.left
        ]
        if not places:
            return None
        pieces.append((fit := dice.pick(places[:_TIDIEST])).piece(letter))
        gaps = fit.left
    return reduce(Board.after, pieces, Board())


class PerfectClears(Drill):
    def __init__(self, pieces: int, about: Text) -> None:
        self.key, self.about, self._pieces = f"perfect-{pieces}", about, pieces
        self.emblem = [GARBAGE * (WHOLE - pieces) + EMPTY * pieces] * ROWS
        self.title = _("A whole opener") if pieces == WHOLE else _("Perfect clear in {count}", count=pieces)

    def deal(self, seed: int, mobility: Mobility) -> Job[Case]:
        return solvable_case(Dice(seed), self._pieces, Search(mobility))


PERFECT_CLEARS = (
    PerfectClears(3, _("Three pieces fill the last gap, and leave the board empty.")),
    PerfectClears(4, _("Four pieces to go: the usual end of an opener.")),
    PerfectClears(5, _("Half of four rows stand, and five pieces clear them all.")),
    PerfectClears(6, _("Six pieces to plan before you drop the first.")),
    PerfectClears(7, _("A bag's worth of pieces, to an empty board.")),
    PerfectClears(WHOLE, _("From an empty board to an empty board, in ten pieces.")),
)


class Weekday(NamedTuple):
    name: Text
    pieces: int
    first_moves: range  # how many different first moves may lead to the clear


WEEK = (
    Weekday(_("Monday"), 3, range(2, 5)),
    Weekday(_("Tuesday"), 4, range(2, 5)),
    Weekday(_("Wednesday"), 4, range(1, 2)),
    Weekday(_("Thursday"), 5, range(2, 4)),
    Weekday(_("Friday"), 5, range(1, 2)),
    Weekday(_("Saturday"), 6, range(1, 2)),
    Weekday(_("Sunday"), 7, range(1, 2)),
)

# The moves that every player has: no half turn, and no stopping halfway down.
EVERYONE_S_MOVES = Mobility(RULE_SETS["guideline"], instant_drop=True)


def weekday(day: int) -> Weekday:
    return WEEK[weekday_of(day)]


class DailyPuzzle(Drill):
    """One perfect clear for everyone on a UTC date. Its seed is the number of the day.

    Every release must deal the same puzzle on a date, and tests/train/test_drills.py pins some.
    """

    key = "daily"
    title = _("Daily puzzle")
    about = _("One board to clear completely, the same for everyone: easy on Monday, and hard on Sunday.")

    def deal(self, seed: int, mobility: Mobility) -> Job[Case]:
        dice, (_name, pieces, first_moves) = Dice(seed), weekday(seed)
        search = Search(EVERYONE_S_MOVES)  # one for all the tries, which meet many of the same gaps
        while True:
            case = yield from solvable_case(dice, pieces, search)
            if (yield from stage(_good_first_moves(case, first_moves.stop, search), 0, 0)) in first_moves:
                break
        # League's I tries its kicks in another order, and so misses a few of the places that others reach.
        if not (yield from stage(perfect_clear(case.board, case.queue, mobility), 0, 0)):
            case.rules = "modern"
        return case


def _good_first_moves(case: Case, enough: int, search: Search) -> Job[int]:
    found: list[Piece] = []
    while len(found) < enough and (
        way := (yield from search.perfect_clear(case.board, case.queue, lambda p: p not in found))
    ):
        found.append(way[0])
    return len(found)


DAILY = DailyPuzzle()
