"""Reading an opener from pictures, as players draw them in fumens.

A picture continues the latest earlier one whose uncleared cells it shows, in their colours or in grey. A
picture that continues none starts from scratch, on its grey cells. Each picture that no other continues is
the end of a `Build`, and the player may make any of those builds. What floats above an empty row is a note
for the reader, and is left out.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, takewhile
from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, step
from blockdrop.core.board import EMPTY, EMPTY_ROW, GARBAGE, Board
from blockdrop.core.pieces import LETTERS, SHAPES, Cell, Cells
from blockdrop.core.placements import places_for
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RULE_SETS
from blockdrop.text import Text, _
from blockdrop.train.drills.openers.builder import Build, PlannedPiece, open_rows

Picture = Sequence[str]  # top first

MOST_PAGES = 200
MOST_PIECES = 70  # in one build

_MOST_TRIES = 5000  # tries at dividing one colour of one picture into pieces
_ANY_MOVES = Mobility(RULE_SETS["guideline"])


class _Drawn(NamedTuple):
    """A picture, with the pieces of all the pictures that lead to it."""

    build: Build
    stack: Board  # once it is built


def _check_pages(pages: int) -> None:
    if pages > MOST_PAGES:
        raise PlayerError(_("An opener has at most {most} pages, not {count}.", most=MOST_PAGES, count=pages))


def _too_many_pieces() -> PlayerError:
    return PlayerError(_("An opener has at most {most} pieces.", most=MOST_PIECES))


def builds_of(pictures: Sequence[Picture]) -> Job[list[Build]]:
    """The builds in these pictures that start on the same board as the first. It may raise a PlayerError."""
    _check_pages(len(pictures))
    drawn: list[_Drawn] = []
    followed = set()
    for number, picture in enumerate(pictures, 1):
        yield (number - 1) / len(pictures)
        page = Board.of_rows(takewhile(EMPTY_ROW.__ne__, reversed(picture)))
        before = next((each for each in reversed(drawn) if _follows(page, each.stack.cleared())), None)
        now = _added(page, before or _from_scratch(page), number)
        if before and now.build.left != before.build.left:
            followed.add(before)
        drawn.append(now)
    ends = [each for each in dict.fromkeys(drawn) if each not in followed and each.stack.bits]
    if not ends:
        raise PlayerError(_("This fumen has no pieces to build."))
    ends = [each for each in ends if each.build.left] or [ends[0]._replace(build=_all_grey(ends[0].stack))]
    builds = [_with_its_slot_filled(each, len(pictures) + 1).build for each in ends]
    return [each for each in builds if each.stack == builds[0].stack]


def emblem_of(pictures: Sequence[Picture]) -> list[str]:
    """The first picture, or the last of the run that adds to it a piece at a time, until a row clears."""
    shown = Board()
    for board in map(Board.of_picture, pictures):
        added = board.bits & ~shown.bits
        if shown.bits and (added.bit_count() > 4 or not _follows(board, shown)):
            break
        shown = board
    return shown.picture() or [EMPTY_ROW]


def _marks(board: Board) -> dict[Cell, str]:
    return {(x, y): mark for y, row in enumerate(board.rows) for x, mark in enumerate(row) if mark != EMPTY}


def _follows(page: Board, leftovers: Board) -> bool:
    if not leftovers.bits or leftovers.bits & ~page.bits:
        return False
    old = _marks(leftovers)
    return all(
        mark in (old[cell], GARBAGE) if cell in old else mark != GARBAGE
        for cell, mark in _marks(page).items()
    )


def _from_scratch(page: Board) -> _Drawn:
    grey = Board().painted(tuple([cell for cell, mark in _marks(page).items() if mark == GARBAGE]), GARBAGE)
    return _Drawn(Build(grey), grey)


def _added(page: Board, before: _Drawn, number: int) -> _Drawn:
    stack, targets, has_spin = before.stack, list(before.build.left), False
    # A page that starts from scratch shows any full grey rows, and one that follows another doesn't.
    old = stack if stack.bits & ~page.bits == 0 and not targets else stack.cleared()
    rows = range(page.height) if old is stack else open_rows(stack)
    new = {cell: mark for cell, mark in _marks(page).items() if not old.is_filled(*cell)}
    if len(targets) + len(new) // 4 > MOST_PIECES:
        raise _too_many_pieces()
    for letter in LETTERS:
        pieces = _divided(
            {cell for cell in new if new[cell] == letter}, letter * MOST_PIECES, page.full_rows()
        )
        if pieces is None:
            raise PlayerError(
                _(
                    "On page {page}, the cells of the {letter} don't make whole pieces.",
                    page=number,
                    letter=letter,
                )
            )
        for _letter, cells in pieces:
            placed, spin_rows = tuple([(x, rows[y]) for x, y in cells]), _spin_rows(letter, cells, page)
            targets.append(
                PlannedPiece(
                    letter, placed, number, sum([each.letter == letter for each in targets]), spin_rows
                )
            )
            stack, has_spin = stack.painted(placed, letter), has_spin or spin_rows > 0
    return _Drawn(Build(before.build.stack, tuple(targets), has_spin), stack) if new else before


def _with_its_slot_filled(end: _Drawn, number: int) -> _Drawn:
    """Adds the T of a final T-spin, as people often draw only its slot. A Single's may be an accident."""
    board = end.stack.cleared()
    places = () if end.build.ends_with_spin else places_for(board.bits, "T", _ANY_MOVES)
    pages = [board.painted(piece.cells, "T") for piece, spin in places if spin == "full"]
    page = max(pages, key=lambda each: len(each.full_rows()), default=board)
    return _added(page, end, number) if len(page.full_rows()) > 1 else end


def _all_grey(stack: Board) -> Build:
    """Divides an all-grey picture into pieces that come from as few bags as possible."""
    cells = set(_marks(stack))
    bags = -(-len(cells) // (4 * len(LETTERS)))
    if len(cells) > 4 * MOST_PIECES:
        raise _too_many_pieces()
    # Pieces that hook under one another may have no order, so those that can be dropped are tried first.
    supply = LETTERS * bags
    pieces = (
        _divided(cells, supply, (), are_dropped=True)
        or _divided(cells, supply * (bags - 1), (), are_dropped=True)  # a large shape may need more
        or _divided(cells, supply, stack.full_rows())
    )
    if pieces is None:
        raise PlayerError(
            _("This fumen is all grey, and no bag of pieces fits it. Draw its pieces in colour.")
        )
    letters = [letter for letter, _cells in pieces]
    targets = [PlannedPiece(*each, 1, letters[:index].count(each[0])) for index, each in enumerate(pieces)]
    return Build(Board(), tuple(targets))


def _spin_rows(letter: str, cells: Cells, page: Board) -> int:
    rows = len({y for _x, y in cells}.intersection(page.full_rows()))
    if letter != "T" or not rows:
        return 0
    places = places_for(page.painted(cells, EMPTY).bits, letter, _ANY_MOVES)
    return rows * any(piece.cells == cells and spin == "full" for piece, spin in places)


def _divided(
    cells: set[Cell], supply: str, full_rows: Sequence[int], *, are_dropped: bool = False
) -> list[tuple[str, Cells]] | None:
    """Divides cells into pieces out of the supply, from the floor up, using the letters evenly as bags do."""
    tries = count()

    def divide(cells: set[Cell], supply: str) -> list[tuple[str, Cells]] | None:
        if not cells:
            return []
        corner = min(cells, key=lambda cell: cell[::-1])
        for letter in sorted(dict.fromkeys(supply), key=supply.count, reverse=True):
            for piece in _pieces_from(corner, letter, cells, full_rows):
                others = cells.difference(piece)
                if are_dropped and any((x, y - 1) in others for x, y in piece):
                    continue
                if next(tries) > _MOST_TRIES:
                    return None
                if (rest := divide(others, supply.replace(letter, "", 1))) is not None:
                    return [(letter, piece), *rest]
        return None

    return None if len(cells) % 4 else divide(cells, supply)


def _pieces_from(corner: Cell, letter: str, within: set[Cell], full_rows: Sequence[int]) -> Iterator[Cells]:
    """The placements whose lowest, leftmost cell is `corner`. One may skip rows cleared before its turn."""

    def grown(shape: Cells, dx: int, dy: int, y: int) -> Iterator[Cells]:
        layer = tuple([(x + dx, y) for x, row in shape if row == dy])
        if within.issuperset(layer):
            if all(row <= dy for _x, row in shape):
                yield layer
                return
            for above in count(y + 1):
                yield from (layer + rest for rest in grown(shape, dx, dy + 1, above))
                if above not in full_rows:
                    return

    found = set()
    for shape in SHAPES[letter]:
        x, y = min(shape, key=lambda cell: cell[::-1])
        for cells in map(tuple, map(sorted, grown(shape, corner[0] - x, y, corner[1]))):
            if cells not in found:
                found.add(cells)
                yield cells


class Usable(NamedTuple):
    pages: int  # how many of the first pages make an opener
    fault: Text | None = None  # why the next page can't be used


def usable(pages: int, trial: Callable[[int], Job[object]]) -> Job[Usable]:
    """Finds how many pages make an opener, as the later ones of a shared fumen are often sketches.

    `trial(n)` deals from the first n pages, or raises a PlayerError. So does this, if no pages can be used.
    """
    _check_pages(pages)
    good, bad, trying, fault = 0, pages + 1, pages, None
    for done in range(most_trials := pages.bit_length() + 1):
        try:
            yield from step(trial(trying), done, most_trials)
            good = trying
        except PlayerError as error:
            bad, fault = trying, error.text
        if (trying := (good + bad) // 2) == good:
            break
    if fault and not good:
        raise PlayerError(fault)
    return Usable(good, fault)
