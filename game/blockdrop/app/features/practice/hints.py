"""A hint for a practice board, from when it is asked for until the board has moved on."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.workers.helper import Helper
from blockdrop.base.jobs import ENDED, Job, advance_for
from blockdrop.play.engine import Engine
from blockdrop.text import _
from blockdrop.train.practice import Practice

if TYPE_CHECKING:
    from blockdrop.bot.hint import Advice, Suggestion

_SLICE_SECONDS = 0.012  # after each frame
_UNSEEN_SECONDS = 0.4  # work that ends within this shows no progress


def _situation(engine: Engine) -> tuple[object, ...]:
    return engine.playfield.board, engine.queue, engine.hold, engine.rules


class Hints:
    def __init__(self, stopwatch: Callable[[], float], helper: Helper, advice: "Advice | None") -> None:
        self._stopwatch, self._helper, self._advice = stopwatch, helper, advice
        self._thinking: Job[Suggestion | None] | None = None
        self._suggestion: Suggestion | None = None
        self._asked_at: tuple[object, ...] = ()
        self._after_hold: tuple[object, ...] = ()
        self._is_slow_from = 0.0
        self.progress: float | None = None  # once the wait is long enough to notice

    def ask(self, board: Practice) -> None:
        from blockdrop.bot.hint import suggest

        if board.engine.falling and not self._thinking:
            self._thinking = self._helper.do(suggest, board.engine.copy(), self._advice, board.known_queue)
            self._suggestion, held = None, board.engine.copy()
            held.press("hold")
            self._asked_at, self._after_hold = _situation(board.engine), _situation(held)
            self._is_slow_from = self._stopwatch() + _UNSEEN_SECONDS

    def cancel(self) -> None:
        self._thinking = self.progress = None

    def think(self, board: Practice) -> bool:
        """Returns whether there is more to do."""
        if self._thinking is None or self._asked_at != _situation(board.engine):
            self.cancel()
            return False
        progress, self._suggestion = advance_for(self._thinking, self._stopwatch, _SLICE_SECONDS)
        if progress == ENDED:
            self.cancel()
        elif self._stopwatch() >= self._is_slow_from:
            self.progress = round(progress, 2)
        return progress != ENDED

    def current(self, board: Practice) -> "Suggestion | None":
        """A hint lasts until the position changes. It outlasts a hold that brings its piece into play."""
        hint, engine = self._suggestion, board.engine
        if hint is None or self._asked_at == _situation(engine):
            return hint
        is_in_play = engine.falling and engine.falling.piece.letter == hint.letter
        return hint if is_in_play and self._after_hold == _situation(engine) else None

    def note(self, board: Practice) -> Node | None:
        """The note to show over the well."""
        hint, falling = self.current(board), board.engine.falling
        if self.progress is not None:
            looking = _("Looking for a perfect clear")
            bar = el("progress", max=1, value=self.progress, aria_label=looking)
            return el(".verdict", el("small", looking), bar)
        if not (hint and falling):
            return None
        perfect = _("Perfect clear in {count}", count=hint.perfect_in) if hint.perfect_in else None
        if falling.piece.letter != hint.letter:
            return el(".verdict", _("Hold first"), el("small", perfect) if perfect else None, role="status")
        return el(".verdict", perfect, role="status") if perfect else None
