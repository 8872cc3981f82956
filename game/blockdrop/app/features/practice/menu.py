"""The practice board's menu: its queue, hold, timers, rules and garbage, its odds, fumens and positions."""

from collections.abc import Callable
from functools import partial

from blockdrop.app.dialogs import with_delete
from blockdrop.app.features import practice, stages
from blockdrop.app.features.practice.fumen import as_fumen
from blockdrop.app.features.practice.saved_boards import POSITIONS, KeptPosition
from blockdrop.app.player.shelves import NameField
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.option_rows import option_row, rules_choices
from blockdrop.app.ui.pictures import diagram
from blockdrop.app.ui.widgets import (
    Action,
    button,
    entry,
    field,
    listing,
    section,
    setting,
    switch,
    text_box,
)
from blockdrop.app.words import RULES_TITLES
from blockdrop.base.checks import shortened
from blockdrop.base.errors import PlayerError
from blockdrop.core.board import EMPTY_ROW
from blockdrop.play.garbage_training import GarbageTraining
from blockdrop.text import Text, _, joined, pgettext
from blockdrop.train.practice import Practice, setup_at

_MOST_LINES = 6  # of the queue's box, which scrolls after that
# Translators: the first rules of TETR.IO's ranked play, under which some imported games were played.
_FIRST_SEASON = _("Season 1")
_LEAST_ROWS = 4  # of a picture


class PracticeMenu(Screen):
    name = "practice_menu"
    first_focus = "resume"
    pause_escapes = True

    def __init__(self, app: App, board: Practice, paint: Action) -> None:
        super().__init__(app)
        self._board, self._start_painting = board, paint
        rules = board.first_rules
        self._rule_sets = RULES_TITLES if rules in RULES_TITLES else RULES_TITLES | {rules: _FIRST_SEASON}
        # Each is keyed by its position, so that it shows only while the position is unchanged.
        self._odds: dict[object, Text] = {}
        self._fumen: dict[object, str] = {}
        self._refusals: dict[str, PlayerError] = {}  # by field, while it shows a text that wasn't taken

    def leave(self) -> None:
        self._refusals.clear()

    def _take(self, name: str, set_to: Callable[[str], None], text: str) -> None:
        self._refusals.pop(name, None)
        try:
            set_to(text)
        except PlayerError as error:
            self._refusals[name] = error
            raise

    def _check_fields(self) -> None:
        """While a field shows a refused text, nothing may act on the old queue or hold."""
        for error in self._refusals.values():
            raise error

    def _paint(self) -> None:
        self._start_painting()
        self.app.back()

    def _clear(self) -> None:
        self._board.clear_board()
        self.app.back()

    def _mirror(self) -> None:
        self._check_fields()
        self._board.mirror()
        self.app.back()

    def _open_kept_positions(self) -> None:
        self._check_fields()
        self.app.push(KeptPositionsScreen(self.app, self._board))

    def _make_a_stage(self) -> None:
        self._check_fields()
        stages.make_from(self.app, setup_at(self._board.engine))

    def _count_the_odds(self) -> None:
        from blockdrop.train.perfect_clear_odds import Odds

        def show(verdict: Text) -> None:
            self._odds = {position: verdict}

        self._check_fields()
        odds, position = Odds(self._board), self._position()
        self.app.run(odds.task, self.app.workers.helper.do(odds.verdict), show)

    def _position(self) -> object:
        """All that the odds and the fumen depend on."""
        board, engine = self._board, self._board.engine
        pieces = board.queue_text, board.known_queue, engine.hold, engine.hold_used
        return engine.playfield.board, pieces, engine.rules.name, bool(self._refusals)

    def _export(self) -> None:
        self._check_fields()
        fumen = as_fumen(self._board)
        self._fumen = {self._position(): fumen}
        self.app.out.send.copy(fumen)

    def view(self) -> Node:
        fumen, open_fumen = self._fumen.get(self._position()), partial(practice.ask_for_fumen, self.app)
        return self.page(
            _("Practice"),
            el(
                ".row",
                button("resume", _("Resume"), self.escape, "primary", "play"),
                button("leave", _("Leave"), partial(self.app.back, 2)),
            ),
            el(
                ".row",
                button("paint", _("Paint"), self._paint),
                button("clear-the-board", _("Clear the board"), self._clear),
                button("mirror", _("Mirror"), self._mirror),
                button("kept-positions", _("Kept positions"), self._open_kept_positions),
                button("make-a-stage", _("Make a stage"), self._make_a_stage),
            ),
            listing(*self._piece_rows(), *self._rule_rows()),
            section(_("Garbage training"), listing(*self._garbage_rows())),
            section(
                _("Fumen"),
                text_box("fumen", _("Fumen"), fumen) if fumen else None,
                el(
                    ".row",
                    button("open-a-fumen", _("Open a fumen"), open_fumen, "", "download"),
                    button("copy-as-a-fumen", _("Copy as a fumen"), self._export, "", "copy"),
                ),
            ),
        )

    def _piece_rows(self) -> list[Node]:
        board, hold = self._board, pgettext("the held piece", "Hold")
        set_queue = partial(self._take, "queue", board.set_queue)
        set_hold = partial(self._take, "held", board.set_hold)
        lines = min(board.queue_text.count("\n") + 2, _MOST_LINES)
        queue = text_box("queue", _("Queue"), board.queue_text, set_queue, rows=lines, data_mendable="")
        letters = _("Letters out of IJLOSTZ, the piece in play first, or a pattern such as T,*p4.")
        odds = self._odds.get(self._position()) or _("Its chance, over every queue of the pattern.")
        work_it_out = button("odds", _("Work it out"), self._count_the_odds)
        return [
            setting(_("Queue"), letters, queue),
            setting(hold, _("One letter, or none."), field("held", hold, board.engine.hold or "", set_hold)),
            setting(_("Perfect clear"), odds, work_it_out, is_live=True),
        ]

    def _rule_rows(self) -> list[Node]:
        board = self._board
        gravity = switch("gravity", _("Gravity"), board.gravity, board.set_gravity)
        lock_delay = switch("lock-delay", _("Lock delay"), board.auto_lock, board.set_auto_lock)
        return [
            setting(_("Gravity"), _("The piece falls by itself."), gravity),
            setting(_("Lock delay"), _("A piece on the ground locks by itself."), lock_delay),
            setting(
                _("Rules"), None, rules_choices(board.engine.rules.name, board.set_rules, self._rule_sets)
            ),
        ]

    def _garbage_rows(self) -> list[Node]:
        mode, set_garbage = self._board.mode, self._board.set_garbage
        return [
            option_row(name, mode.options[name], getattr(mode, name), partial(set_garbage, name))
            for name in GarbageTraining._fields
        ]


class KeptPositionsScreen(Screen):
    """The positions that the player has named and kept."""

    name = "kept_positions"

    def __init__(self, app: App, board: Practice) -> None:
        super().__init__(app)
        self._board = board
        self._naming = NameField(app.saves, POSITIONS, lambda number: _("Position {number}", number=number))
        self.first_focus = "kept-0" if POSITIONS.all(app.saves) else "name"

    def _keep(self) -> None:
        engine = self._board.engine
        rows = tuple(engine.playfield.board.picture())
        new = KeptPosition(self._naming.name(), rows, self._board.queue_text, engine.hold)
        POSITIONS.keep(self.app.saves, new)
        self._naming.typed = ""
        self.app.out.send.announce(_("“{name}” is kept.", name=new.name))

    def _open(self, kept: KeptPosition) -> None:
        self._board.load(kept.board, kept.queue, kept.hold)
        self.app.back(2)

    def _row(self, number: int, kept: KeptPosition) -> Node:
        hold = _("Hold {letter}", letter=kept.hold) if kept.hold else None
        line = joined(" · ", [_("Queue {queue}", queue=shortened(kept.queue.replace("\n", "; "))), hold])
        picture = diagram([EMPTY_ROW] * (_LEAST_ROWS - len(kept.board)) + list(kept.board), is_framed=True)
        row = entry(f"kept-{number}", kept.name, line, partial(self._open, kept), picture)
        return with_delete(self.app, row, number, kept.name, partial(POSITIONS.delete, self.app.saves, kept))

    def view(self) -> Node:
        rows = [self._row(*each) for each in enumerate(POSITIONS.all(self.app.saves))]
        return self.page(
            _("Kept positions"),
            self._naming.view(_("For the board, queue and hold as they are now.")),
            el(".row", button("keep", _("Keep this position"), self._keep, "primary", "plus")),
            el(".slot", listing(*rows) if rows else None),
        )
