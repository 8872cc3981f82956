"""What every drill and every case must provide."""

from collections.abc import Sequence
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.core.board import Board
from blockdrop.core.pieces import Cells, Piece
from blockdrop.core.reach import Mobility
from blockdrop.play.events import Locked
from blockdrop.text import Text

Locks = Sequence[Locked]


class Hand(NamedTuple):
    """The pieces that are left to play."""

    queue: str  # from the piece in play
    hold: str = ""

    @property
    def pieces(self) -> str:
        """Either of the first two can be played."""
        return self.hold + self.queue

    def choices(self) -> "list[tuple[str, Hand]]":
        """Each letter that can be played now, with the hand that it leaves. The piece in play is first."""
        queue, hold = self
        if not queue:
            return [(hold, Hand(""))] if hold else []
        other, rest = (hold, queue[1:]) if hold else (queue[1:2], queue[2:])
        through_hold = [(other, Hand(rest, queue[0]))] if other and other != queue[0] else []
        return [(queue[0], Hand(queue[1:], hold)), *through_hold]


class Turn(NamedTuple):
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

    def __init__(self, board: Board, queue: str) -> None:
        self.board, self.queue = board, queue

    def task(self, locks: Locks) -> Text:
        """What to do now, as a sentence."""
        raise NotImplementedError

    def advice_on(self, letter: str, locks: Locks, *, is_best_held: bool) -> Text | None:
        """For this piece, in place of the task."""
        return None

    def is_passed(self, locks: Locks) -> bool:
        raise NotImplementedError

    def is_over(self, locks: Locks) -> bool:
        return self.is_passed(locks)

    def way_on(self, turn: Turn, mobility: Mobility) -> Job[Way | None]:
        """None proves that the case is lost."""
        raise NotImplementedError

    def fault(self, locks: Locks) -> Text:
        """Why the last of these moves lost it."""
        raise NotImplementedError

    def renewed(self, board: Board) -> Board:
        """The board for the next move, from what the last one left."""
        return board

    def score(self, locks: Locks) -> int | None:
        """In a drill that keeps a best."""
        return None


class Drill:
    key: str  # stored with a player's results, so it never changes
    title: Text | str
    variant: Text | None = None  # where two have one title
    about: Text  # one sentence, for someone who has never heard its name
    emblem: Sequence[str]  # a small board, top first, for a list that shows one

    def deal(self, seed: int, mobility: Mobility) -> Job[Case]:
        """A case that can be passed with these moves. A seed always gives the same."""
        raise NotImplementedError


class Dealt(NamedTuple):
    drill: Drill
    seed: int
    case: Case
    was_missed: bool
    counts: bool  # a day's puzzle doesn't when it is only opened again
    was_of_the_day: bool  # of a day's puzzle: whether it was dealt on that day
