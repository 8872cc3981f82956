"""The Workshop's trial: running its ten games, and their figures beside those of the trial before."""

from blockdrop.app.features.workshop.runs import RunResults, Runs
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import table
from blockdrop.base.jobs import Job, step
from blockdrop.play.seats import STRENGTHS
from blockdrop.text import Text, _, figures
from blockdrop.workshop.trial import PIECES_ALONE, SEEDS, Score


def running_trial(runs: Runs, source: str, outcome: RunResults) -> Job[None]:
    """A person can't sit ten matches, so against one the trial is played alone."""
    strength = runs.strength if runs.rival == "bot" else None
    scores = []
    for done, seed in enumerate(SEEDS):
        scores.append((yield from step(runs.sandbox.try_out(source, seed, strength), done, len(SEEDS))))
    total = Score(*map(sum, zip(*scores, strict=True)))
    outcome.totals[strength] = [total, *outcome.totals.get(strength, [])[:1]]
    outcome.tried_against, outcome.shows_trial = strength, True


def trial_card(outcome: RunResults) -> Node | None:
    if not outcome.shows_trial:
        return None
    strength = outcome.tried_against
    totals = outcome.totals[strength]
    columns = [_figures(total, strength) for total in totals]
    head = [_("Trial"), _("Now"), _("Before")][: 1 + len(columns)]
    rows = [[name, *[column[name] for column in columns]] for name in columns[0]]
    notes = [_praise(totals[0], strength), el("p.note", _method(strength))]
    return el(".card.stacked.trial", table(head, rows), *notes, role="status")


def _praise(total: Score, strength: int | None) -> Node | None:
    if not strength or total.won <= len(SEEDS) / 2:
        return None
    if strength + 1 not in STRENGTHS:
        return el("strong", _("Your bot beat our strongest."))
    return el(
        "strong", _("Your bot beat strength {this}. Can it beat {next}?", this=strength, next=strength + 1)
    )


def _method(strength: int | None) -> Text:
    if strength:
        return _(
            "The same ten matches each time, against {rival}, with both at the same speed.",
            rival=STRENGTHS[strength],
        )
    return _("The same ten games each time, alone, for up to {pieces} pieces.", pieces=PIECES_ALONE)


def _figures(total: Score, strength: int | None) -> dict[Text, Text | str]:
    games, pieces = len(SEEDS), max(1, total.pieces)
    won = _("{some} of {all}", some=total.won, all=games)
    return {
        _("Matches won") if strength else _("Games survived"): won,
        _("Pieces per game"): figures.decimal(total.pieces / games, 1),
        _("Lines per game"): figures.decimal(total.lines / games, 1),
        _("Attack per piece"): figures.decimal(total.attack / pieces, 2),
        _("Time to choose"): _("{time} ms", time=figures.decimal(total.thinking_us / pieces / 1000, 1)),
    }
