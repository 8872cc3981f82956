"""The coach's review. Its part on speed shows at once; the part on stacking follows a search."""

from collections.abc import Sequence
from functools import partial

from blockdrop.app.dialogs import SLICE_SECONDS
from blockdrop.app.features import mistakes, play, replays
from blockdrop.app.features.replays.practising import practise_from
from blockdrop.app.features.replays.seats import seat_chooser
from blockdrop.app.features.replays.speed import SpeedReview, moment
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.pictures import chart, diagram
from blockdrop.app.ui.widgets import button, choices, listing, section
from blockdrop.app.words import clear_label, is_you, who_played
from blockdrop.base.jobs import advance_for
from blockdrop.bot.review import Mistake, Review, Step, review
from blockdrop.core.board import EMPTY_ROW
from blockdrop.replay.pieces import PieceLog, Placed, log_pieces
from blockdrop.replay.replay import Replay
from blockdrop.text import Text, _, figures, joined, pgettext

_LEAST_ROWS = 6
_MOST_CHARTED = 400
_REVIEWING = _("Reviewing the game")
_IN_THE_DECK = _("These will come back as drills, under Train.")
_PARTS = {
    "stacking": pgettext("part of a review", "Stacking"),
    "speed": pgettext("part of a review", "Speed"),
}


def open_review(app: App, replay: Replay, seat: int, part: str = "") -> None:
    part = part or ("speed" if replay.setup.mode.coaches_speed else "stacking")
    job = log_pieces(replay, seat)
    app.run(_REVIEWING, job, lambda log: app.push_or_replace(ReviewScreen(app, replay, seat, log, part)))


class ReviewScreen(Screen):
    name = "review"

    def __init__(self, app: App, replay: Replay, seat: int, log: PieceLog, part: str) -> None:
        super().__init__(app)
        self._replay, self._setup, self._seat, self._part = replay, replay.setup, seat, part
        self._speed = (
            SpeedReview(log, has_keys=not replay.may_have_gestures(seat), watch=self._watch)
            if log.pieces
            else None
        )
        self._review: Review | None = None
        self._progress, self._is_in_the_deck = 0.0, False
        if isinstance(app.screen, ReviewScreen):  # another seat has been chosen
            self.focus = "seat"
        self.works = self.uses_workers = self._speed is not None

    def enter(self) -> None:
        self._search = self.app.workers.helper.do(review, self._replay, self._seat)

    def leave(self) -> None:
        """The worker may be needed for something else, so a search that is cut short starts afresh."""
        self._search.close()

    def work(self, spent: float) -> None:
        if self.works:
            self._progress, self._review = advance_for(self._search, self.app.host.stopwatch, SLICE_SECONDS)
            self.works = self.uses_workers = self._review is None
            if self._review and is_you(self._setup, self._seat):
                self._is_in_the_deck = mistakes.take_in(self.app, self._review)

    def watched(self) -> object:
        return self._part == "stacking" and round(self._progress, 2)

    def _show(self, part: str) -> None:
        self._part = part

    def _watch(self, placed: Placed) -> None:
        replays.show_viewer(self.app, self._replay, at=placed.began_at, seat=self._seat, paused=True)

    def _whose(self) -> Node | None:
        return seat_chooser(
            self._setup, self._seat, partial(open_review, self.app, self._replay, part=self._part)
        )

    def view(self) -> Node:
        if self._speed is None:
            return self.page(
                _("Review"), self._whose(), el("p.empty", _("No piece was placed in this well."))
            )
        parts = choices("part", _("Review"), _PARTS, self._part, self._show)
        shown = [*self._speed.view, self._restarting()] if self._part == "speed" else self._stacking()
        return self.page(_("Review"), self._whose(), parts, *shown, kind="wide.review")

    def _restarting(self) -> Child:
        row = None if self._replay.gestures else play.restart_on_fault_row(self.app, self._setup)
        return row and listing(row)

    def _stacking(self) -> list[Child]:
        if self._review is None:
            bar = el("progress", max=1, value=round(self._progress, 2), aria_label=_REVIEWING)
            return [el(".card.stacked", el("p.note", _("{task}…", task=_REVIEWING)), bar)]
        health, costliest = self._review.health, self._review.mistakes
        dots = [health[min(mistake.piece_number, len(health)) - 1] for mistake in costliest]
        points = sorted({*health[:: 1 + len(health) // _MOST_CHARTED], *dots, *health[-1:]})
        legend = _("Dots: the moves below") if dots else None
        label = _("The health of the board over time")
        plot = (
            chart(label, points, figures.clock, str, dots=dots, legend=legend, y_span=(0, 100))
            if points
            else None
        )
        is_yours = is_you(self._setup, self._seat)
        all_clear = _("No move cost much. Well played.") if is_yours else _("No move cost much.")
        in_the_deck = el("p.note", _IN_THE_DECK) if self._is_in_the_deck else None
        return [
            plot and el(".card", section(_("Health of the board"), plot)),
            section(_("The moves that cost most"), in_the_deck, el(".columns", *map(self._card, costliest)))
            if costliest
            else el("p.empty", all_clear),
        ]

    def _card(self, mistake: Mistake) -> Node:
        better, *follow_up = mistake.better
        height = _height_for([mistake.played, *mistake.better])
        compared = [
            el("div", el(".label", title), *_shown(step, title, height))
            for title, step in (
                (who_played(self._setup, self._seat), mistake.played),
                (_("Better"), better),
            )
        ]
        return el(
            ".card.mistake",
            el("div", el("p.note", moment(mistake.piece_number, mistake.time)), el("strong", mistake.reason)),
            el(".compared", *compared),
            _follow_up(follow_up, height) if follow_up else None,
            button(f"retry-{mistake.piece_number}", _("Try it again"), partial(self._retry, mistake)),
        )

    def _retry(self, mistake: Mistake) -> None:
        advice = {step.board.bits: step.move for step in mistake.better}
        practise_from(self.app, self._replay, self._seat, mistake.time, mistake.well, advice)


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
