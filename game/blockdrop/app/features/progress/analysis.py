"""What the games show: the one thing to practise next, and the lines of the charts."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from blockdrop.app.features.training import Topic
from blockdrop.core.rules import RULE_SETS
from blockdrop.saves.statistics import Played
from blockdrop.text import Text, _, figures, ngettext

LATEST = 20  # games

_ENOUGH_ROWS = 20  # to judge by
_ENOUGH_PIECES = 50
_FEW_IN_QUADS = 0.2  # of the rows
_MANY_EXTRA_PRESSES = 0.4  # a piece
_FEW_SPINS = 0.05  # a row
Line = list[tuple[int, int]]  # each point is a game's index in the list that was given, and a figure
_MOST_POINTS = 30


class Advice(NamedTuple):
    topic: Topic
    title: Text
    reason: Text


def advice_from(games: Sequence[Played]) -> Advice:
    """The first weakness that the latest games show, from the most basic up."""
    latest = games[-LATEST:]
    rows, quads, spins = (sum(getattr(game, name) for game in latest) for name in ("rows", "quads", "spins"))
    spins += sum(game.other_spins for game in latest)
    by_keys = [game for game in latest if game.extra_presses is not None]
    pieces, extra = sum(game.pieces for game in by_keys), sum(game.extra_presses or 0 for game in by_keys)
    if rows < _ENOUGH_ROWS:
        return Advice(
            "basics", _("The basics"), _("Short puzzles show how to move, turn and hold, and clear rows.")
        )
    if 4 * quads + 2 * spins < _FEW_IN_QUADS * rows:
        reason = _(
            "Lately, {share} of your rows went four at once. Four together score twice what four singles do.",
            share=figures.percent(4 * quads, rows),
        )
        return Advice("quads", _("Quads"), reason)
    if pieces >= _ENOUGH_PIECES and extra > _MANY_EXTRA_PRESSES * pieces:
        reason = _(
            "Lately, you pressed {count} keys too many in a hundred pieces.",
            count=round(100 * extra / pieces),
        )
        return Advice("finesse", _("Finesse"), reason)
    return _for_a_sound_stacker([game for game in latest if game.has_spins])


def _for_a_sound_stacker(latest: Sequence[Played]) -> Advice:
    rows, spins = sum(game.rows for game in latest), sum(game.spins for game in latest)
    if rows < _ENOUGH_ROWS:
        return Advice("finesse", _("Finesse"), _("Your stacking is sound. Speed comes from fewer presses."))
    if spins < _FEW_SPINS * rows:
        reason = ngettext(
            "Lately, {rows} rows had {count} T-spin. With one, two rows score more than a Quad.",
            "Lately, {rows} rows had {count} T-spins. With one, two rows score more than a Quad.",
            spins,
            rows=rows,
        )
        return Advice("spins", _("T-spin Doubles"), reason)
    if not any(game.perfect_clears for game in latest):
        reason = ngettext(
            "Your latest games had none. In a fight, one sends {count} row.",
            "Your latest games had none. In a fight, one sends {count} rows.",
            RULE_SETS[latest[-1].rules].attack.perfect,
        )
        return Advice("perfect_clears", _("Perfect clears"), reason)
    return Advice(
        "openers", _("Openers"), _("Your stacking is sound. A set opening puts you ahead from the first bag.")
    )


def bests(games: Sequence[Played], *, lowest_first: bool) -> Line:
    """A point at each new best, and one at the latest game."""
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
