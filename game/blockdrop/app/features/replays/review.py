"""The coach's review: the health of the board, and the few moves that cost most."""

from collections.abc import Sequence
from functools import partial

from blockdrop.app.features import practice, replays
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.pictures import chart, diagram
from blockdrop.app.ui.widgets import button, choices, section
from blockdrop.app.words import clear_label, is_you, seat_name, who_played
from blockdrop.bot.review import Mistake, Review, Step
from blockdrop.core.board import EMPTY_ROW
from blockdrop.text import Text, _, figures, joined

_LEAST_ROWS = 6
_MOST_CHARTED = 400


class ReviewScreen(Screen):
    name = "review"

    def __init__(self, app: App, found: Review) -> None:
        super().__init__(app)
        self._review, self._setup = found, found.replay.setup

    def _whose(self) -> Node | None:
        names = {seat: seat_name(self._setup, seat) for seat in range(len(self._setup.seats))}
        show = partial(replays.show_review, self.app, self._review.replay)
        return (
            el(".whose", choices("seat", _("Whose game"), names, self._review.seat, show))
            if len(names) > 1
            else None
        )

    def view(self) -> Node:
        health, mistakes = self._review.health, self._review.mistakes
        if not health:
            return self.page(
                _("Review"), self._whose(), el("p.empty", _("No piece was placed in this well."))
            )
        dots = [health[min(mistake.piece_number, len(health)) - 1] for mistake in mistakes]
        points = sorted({*health[:: 1 + len(health) // _MOST_CHARTED], *dots, health[-1]})
        legend = _("Dots: the moves below") if dots else None
        plot = chart(
            _("The health of the board over time"),
            points,
            figures.clock,
            str,
            dots=dots,
            legend=legend,
            y_span=(0, 100),
        )
        is_yours = is_you(self._setup, self._review.seat)
        all_clear = _("No move cost much. Well played.") if is_yours else _("No move cost much.")
        return self.page(
            _("Review"),
            self._whose(),
            el(".card", section(_("Health of the board"), plot)),
            section(_("The moves that cost most"), el(".columns", *map(self._card, mistakes)))
            if mistakes
            else el("p.empty", all_clear),
            kind="wide",
        )

    def _card(self, mistake: Mistake) -> Node:
        better, *follow_up = mistake.better
        height = _height_for([mistake.played, *mistake.better])
        compared = [
            el("div", el(".label", title), *_shown(step, title, height))
            for title, step in (
                (who_played(self._setup, self._review.seat), mistake.played),
                (_("Better"), better),
            )
        ]
        moment = _("Piece {number} · {time}", number=mistake.piece_number, time=figures.clock(mistake.time))
        return el(
            ".card.mistake",
            el("div", el("p.note", moment), el("strong", mistake.reason)),
            el(".compared", *compared),
            _follow_up(follow_up, height) if follow_up else None,
            button(f"retry-{mistake.piece_number}", _("Try it again"), partial(self._retry, mistake)),
        )

    def _retry(self, mistake: Mistake) -> None:
        from blockdrop.train.practice import setup_at

        advice = {step.board.bits: step.move for step in mistake.better}
        practice.show_board(self.app, setup_at(mistake.well), advice)


def _height_for(steps: Sequence[Step]) -> int:
    """One for all of a card's boards, with a row to spare."""
    tops = [max(step.board.height, *[y + 1 for _x, y in step.move.cells]) for step in steps]
    return max(_LEAST_ROWS, max(tops) + 1)


def _follow_up(steps: Sequence[Step], height: int) -> Node:
    boards = [el("div", *_shown(step, _("Then"), height)) for step in steps]
    return el("div", el(".label", _("After the better move")), el(".compared.follow-up", *boards))


def _shown(step: Step, title: Text, height: int) -> tuple[Node, Node | None]:
    """The board with the move on it, and what else there is to say of the move."""
    move, rows = step.move, step.board.picture()
    columns = [x + 1 for x, _y in move.cells]
    first, last = min(columns), max(columns)
    label = (
        _("{move}: {piece} in column {column}", move=title, piece=move.letter, column=first)
        if first == last
        else _(
            "{move}: {piece} in columns {first} to {last}",
            move=title,
            piece=move.letter,
            first=first,
            last=last,
        )
    )
    notes = [
        _("Hold first") if step.holds else None,
        clear_label(step.clear.name) if step.clear.rows else None,
    ]
    return (
        diagram([EMPTY_ROW] * (height - len(rows)) + rows, (move.letter, move.cells), label),
        el("p.note", joined(" · ", notes)) if any(notes) else None,
    )
