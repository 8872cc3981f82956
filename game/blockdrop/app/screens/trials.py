"""The Workshop's trial: running its ten games, and their figures beside those of the trial before."""

from blockdrop.app.session.runs import Runs
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import table
from blockdrop.base.jobs import Job, step
from blockdrop.play.seats import STRENGTHS
from blockdrop.text import Text, _, figures
from blockdrop.workshop.trial import PIECES_ALONE, SEEDS, Score


class Trials:
    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._totals: dict[int | None, list[Score]] = {}  # by the rival's strength: now, and before
        self._strength: int | None = None
        self._is_shown = False

    def hide(self) -> None:
        self._is_shown = False

    def run(self, source: str) -> Job[None]:
        """A person can't sit ten matches, so against one the trial is played alone."""
        strength = self._runs.strength if self._runs.rival == "bot" else None
        scores = []
        for done, seed in enumerate(SEEDS):
            scores.append(
                (yield from step(self._runs.sandbox.try_out(source, seed, strength), done, len(SEEDS)))
            )
        total = Score(*map(sum, zip(*scores, strict=True)))
        self._totals[strength] = [total, *self._totals.get(strength, [])[:1]]
        self._strength, self._is_shown = strength, True

    def view(self) -> Node | None:
        if not self._is_shown:
            return None
        columns = [self._figures(total) for total in self._totals[self._strength]]
        head = [_("Trial"), _("Now"), _("Before")][: 1 + len(columns)]
        rows = [[name, *[column[name] for column in columns]] for name in columns[0]]
        notes = [self._praise(), el("p.note", self._method())]
        return el(".card.stacked.trial", table(head, rows), *notes, role="status")

    def _praise(self) -> Node | None:
        if not self._strength or self._totals[self._strength][0].won <= len(SEEDS) / 2:
            return None
        if self._strength + 1 not in STRENGTHS:
            return el("strong", _("Your bot beat our strongest."))
        return el(
            "strong",
            _(
                "Your bot beat strength {this}. Can it beat {next}?",
                this=self._strength,
                next=self._strength + 1,
            ),
        )

    def _method(self) -> Text:
        if self._strength:
            return _(
                "The same ten matches each time, against {rival}, with both at the same speed.",
                rival=STRENGTHS[self._strength],
            )
        return _("The same ten games each time, alone, for up to {pieces} pieces.", pieces=PIECES_ALONE)

    def _figures(self, total: Score) -> dict[Text, Text | str]:
        games, pieces = len(SEEDS), max(1, total.pieces)
        won = _("{some} of {all}", some=total.won, all=games)
        return {
            _("Matches won") if self._strength else _("Games survived"): won,
            _("Pieces per game"): figures.decimal(total.pieces / games, 1),
            _("Lines per game"): figures.decimal(total.lines / games, 1),
            _("Attack per piece"): figures.decimal(total.attack / pieces, 2),
            _("Time to choose"): _("{time} ms", time=figures.decimal(total.thinking_us / pieces / 1000, 1)),
        }
