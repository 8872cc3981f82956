"""Finding a perfect clear for a queue, and the chance of one over a pattern of queues.

The search plays many queues at once. A set of them is an integer with a bit for each. They go down one tree
of boards together: at a move, those that can't play its letter drop out, and so do those that an earlier move
has solved. So a board is looked at once, however many queues come to it.

Hold is modelled as a *spare* piece: of the first two pieces that are left, either can be played, and the
other is then the spare for the next move.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from blockdrop.base.checks import check_whole
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage, step
from blockdrop.core.board import Board
from blockdrop.core.pieces import LETTERS, WIDTH, Piece
from blockdrop.core.reach import ROWS_BELOW, Mobility, Positions
from blockdrop.solver.gaps import ONE, Fit, Gaps, Supply, Tilings, fits, reachable, without_full_rows
from blockdrop.solver.patterns import Pattern
from blockdrop.text import _

Queues = int

_NONE = "-"  # what follows the end of a queue
_MOST_KNOWN = 400_000  # answers kept, so that a long search can't use up a phone's memory
_AS_BINARY = {
    letter: str.maketrans({each: str(int(each == letter)) for each in LETTERS + _NONE})
    for letter in LETTERS + _NONE
}

USUAL_ROWS = 4
MOST_ROWS = 16  # which leaves a new piece room to turn above them
MOST_QUEUES = 5_000_000  # `*p7,*p4`, every start of a game, has 4,233,600

_QUEUES_AT_ONCE = 5040  # a bag's worth; wider sets make every step slower


class Search:
    def __init__(self, mobility: Mobility) -> None:
        self._mobility = mobility._replace(rules=mobility.rules._replace(spins=None))
        self._tilings = Tilings()
        self._fits: dict[tuple[Gaps, str], list[Fit]] = {}
        self._reachable: dict[tuple[Gaps, str], list[Positions]] = {}
        # These are reset for each batch of queues.
        self._with_letter: list[dict[str, Queues]] = []  # by place in the queue
        self._failed: dict[tuple[Gaps, str], Queues] = {}  # by board and spare
        self._moves: dict[Gaps, tuple[str, Fit]] = {}
        self._may_start: Callable[[Piece], bool] | None = None

    def solvable(
        self, gaps: Gaps, queues: Sequence[str], may_start: Callable[[Piece], bool] | None = None
    ) -> Job[list[bool]]:
        """Whether each queue can fill the gaps. All have one piece for every four gaps, or one more."""
        if not gaps:
            return [True] * len(queues)
        length = gaps.bit_count() // 4 + 1
        lead = "" if self._mobility.rules.has_hold else _NONE  # a spare that can never be played
        letters = "".join([(lead + queue)[:length].ljust(length, _NONE) for queue in reversed(queues)])
        self._with_letter = [_sets_by_letter(letters[place::length]) for place in range(length)]
        self._failed, self._moves, self._may_start = {}, {}, may_start
        supply = sum([one * max([queue.count(letter) for queue in queues]) for letter, one in ONE.items()])
        solved = yield from self._solved(gaps, self._with_letter[0], supply, 1, 0, 1)
        return [digit == "1" for digit in reversed(f"{solved:0{len(queues)}b}")]

    def solution(
        self, gaps: Gaps, queue: str, may_start: Callable[[Piece], bool] | None = None
    ) -> Job[list[Piece] | None]:
        """The pieces as they lock, each on the board that those before it have left."""
        if not (yield from self.solvable(gaps, [queue[: gaps.bit_count() // 4 + 1]], may_start))[0]:
            return None
        pieces = []
        while gaps:
            letter, fit = self._moves[gaps]
            pieces.append(fit.piece(letter))
            gaps = fit.left
        return pieces

    def perfect_clear(
        self, board: Board, pieces: str, may_start: Callable[[Piece], bool] | None = None
    ) -> Job[list[Piece] | None]:
        """As the function of this name, with what this search has already learnt of gaps."""
        tried = heights(board, len(pieces))
        for done, rows in enumerate(tried):
            if way := (
                yield from step(self.solution(gaps_of(board, rows), pieces, may_start), done, len(tried))
            ):
                return way
        return None

    def _solved(
        self, gaps: Gaps, by_spare: dict[str, Queues], supply: Supply, place: int, done: float, share: float
    ) -> Job[Queues]:
        """The queues that can fill the gaps. Progress goes from `done` to `done + share` meanwhile."""
        if not gaps:
            return reduce(or_, by_spare.values())
        yield done
        self._forget_if_full()
        failed, solved = self._failed, 0
        by_spare = {
            spare: untried
            for spare, queues in by_spare.items()
            if (untried := queues & ~failed.get((gaps, spare), 0))
        }
        moves = [
            (fit, letter, spares)
            for letter, spares in _choices(by_spare, self._with_letter[place]).items()
            for fit in self._fits_of(gaps, letter)
        ]
        if place == 1 and (may_start := self._may_start):
            moves = [(fit, letter, spares) for fit, letter, spares in moves if may_start(fit.piece(letter))]
        moves.sort(key=lambda move: move[0].untidiness)
        share /= len(moves) or 1
        for index, (fit, letter, spares) in enumerate(moves):
            waiting = {spare: left for spare, queues in spares.items() if (left := queues & ~solved)}
            if waiting and self._is_worth_playing(gaps, letter, fit, supply - ONE[letter]):
                newly = yield from self._solved(
                    fit.left, waiting, supply - ONE[letter], place + 1, done + index * share, share
                )
                if newly:
                    solved |= newly
                    self._moves[gaps] = letter, fit
        for spare, queues in by_spare.items():
            failed[gaps, spare] = failed.get((gaps, spare), 0) | queues & ~solved
        return solved

    def _fits_of(self, gaps: Gaps, letter: str) -> list[Fit]:
        if (found := self._fits.get((gaps, letter))) is None:
            found = self._fits[gaps, letter] = fits(gaps, letter)
        return found

    def _is_worth_playing(self, gaps: Gaps, letter: str, fit: Fit, supply: Supply) -> bool:
        if not self._tilings.may_fill(fit.left, supply):
            return False
        if fit.is_roofed and (gaps, letter) not in self._reachable:
            self._reachable[gaps, letter] = reachable(gaps, letter, self._mobility)
        return not fit.is_roofed or bool(self._reachable[gaps, letter][fit.state] & fit.position)

    def _forget_if_full(self) -> None:
        for known in (self._tilings.known, self._fits, self._reachable, self._failed):
            if len(known) > _MOST_KNOWN:
                known.clear()


def _sets_by_letter(letters: str) -> dict[str, Queues]:
    return {each: int(letters.translate(table), 2) for each, table in _AS_BINARY.items() if each in letters}


def _choices(by_spare: dict[str, Queues], by_next: dict[str, Queues]) -> dict[str, dict[str, Queues]]:
    """For each letter, the queues that can play it now, by the spare that this leaves them."""
    choices: dict[str, dict[str, Queues]] = {}
    for spare, queues in by_spare.items():
        for coming, having in by_next.items():
            if both := queues & having:
                for played, kept in ((spare, coming), (coming, spare)):
                    spares = choices.setdefault(played, {})
                    spares[kept] = spares.get(kept, 0) | both
    choices.pop(_NONE, None)
    return choices


class Chance(NamedTuple):
    total: int
    failed: list[str]

    @property
    def solved(self) -> int:
        return self.total - len(self.failed)


def gaps_of(board: Board, rows: int) -> Gaps:
    """The gaps in the lowest `rows` rows. Raises a PlayerError unless whole pieces could fill them."""
    check_whole("rows", rows, 1, MOST_ROWS)
    if board.height > rows:
        raise PlayerError(
            _("The stack is {height} rows high, above the {rows} to clear.", height=board.height, rows=rows)
        )
    gaps = ROWS_BELOW[rows] ^ board.bits
    if gaps.bit_count() % 4:
        raise PlayerError(
            _(
                "The rows to clear have {cells} empty cells, and pieces fill four each.",
                cells=gaps.bit_count(),
            )
        )
    return without_full_rows(gaps)


def heights(board: Board, most_pieces: int) -> list[int]:
    """The heights at which at most `most_pieces` pieces could clear the board, lowest first."""
    empty_cells = {
        rows: rows * WIDTH - board.bits.bit_count() for rows in range(max(board.height, 1), MOST_ROWS + 1)
    }
    return [rows for rows, cells in empty_cells.items() if cells % 4 == 0 and 0 < cells <= 4 * most_pieces]


def perfect_clear(
    board: Board, pieces: str, mobility: Mobility, may_start: Callable[[Piece], bool] | None = None
) -> Job[list[Piece] | None]:
    """A way to empty a board that has no full row, in the fewest of these pieces; None if there is none.

    Either of the first two can be played first, so a held piece goes at the front.
    """
    return Search(mobility).perfect_clear(board, pieces, may_start)


def queues_to_try(gaps: Gaps, pattern: Pattern, has_hold: bool = True) -> Pattern:
    """The pattern cut to the pieces that fill the gaps, and one to hold. It may raise a PlayerError."""
    needed = gaps.bit_count() // 4
    if pattern.length < needed:
        raise PlayerError(
            _(
                "This perfect clear takes {needed} pieces, and the pattern gives {given}.",
                needed=needed,
                given=pattern.length,
            )
        )
    cut = pattern.cut_to(needed + has_hold)
    if cut.size > MOST_QUEUES:
        raise PlayerError(
            _("The pattern has {count} queues. The most is {most}.", count=cut.size, most=MOST_QUEUES)
        )
    return cut


def chance(
    gaps: Gaps, pattern: Pattern, mobility: Mobility, may_start: Callable[[Piece], bool] | None = None
) -> Job[Chance]:
    """Tries every queue of a pattern from `queues_to_try`, with hold empty at the start."""
    search, queues, size = Search(mobility), pattern.queues(), pattern.size
    total, failed = 0, []
    while some := list(islice(queues, _QUEUES_AT_ONCE)):
        span = total / size, (total + len(some)) / size
        solvable = yield from stage(search.solvable(gaps, some, may_start), *span)
        failed += [queue for queue, is_solvable in zip(some, solvable, strict=True) if not is_solvable]
        total += len(some)
    return Chance(total, failed)
