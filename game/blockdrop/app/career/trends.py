"""The lines of the progress page. A point is a game's number in the list that was given, and a figure."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from blockdrop.saves.statistics import Played

Line = list[tuple[int, int]]

_MOST_POINTS = 30


def bests(games: Sequence[Played], *, lowest_first: bool) -> Line:
    """Through each new best, and on from the last to the latest game."""
    line: Line = []
    for number, game in enumerate(games):
        result, best = game.listing.result, line[-1][1] if line else None
        if result is not None and (best is None or (result < best if lowest_first else result > best)):
            line.append((number, result))
    return [*line, (len(games) - 1, line[-1][1])] if line else []


def pace(games: Sequence[Played]) -> Line:
    """In hundredths of a piece a second."""
    return _by_the_piece(games, lambda game: game.pace * game.pieces)


def finesse(games: Sequence[Played]) -> Line:
    """Extra presses in a hundred pieces."""
    return _by_the_piece(games, lambda game: None if game.extra_presses is None else 100 * game.extra_presses)


def rows_in_all(games: Sequence[Played]) -> Line:
    totals = list(accumulate(game.rows for game in games))
    return [(run[-1], totals[run[-1]]) for run in _runs(len(games))]


def _by_the_piece(games: Sequence[Played], amount_of: Callable[[Played], int | None]) -> Line:
    """An average over pieces, so that a game of ten doesn't count as much as one of a thousand."""
    line = []
    for run in _runs(len(games)):
        counted = [(amount, games[at].pieces) for at in run if (amount := amount_of(games[at])) is not None]
        if pieces := sum(each for _amount, each in counted):
            line.append((run[-1], round(sum(amount for amount, _pieces in counted) / pieces)))
    return line


def _runs(count: int) -> list[range]:
    parts = min(count, _MOST_POINTS)
    return [range(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
