"""Dealing a case of a drill, and playing it."""

from collections.abc import Callable, Sequence

from blockdrop.app.features.training.drill_results import DrillResults
from blockdrop.app.live.puzzle import PuzzleScreen
from blockdrop.app.page.messages import Mark
from blockdrop.app.screen import App, Command
from blockdrop.app.stage.scene import Stats, View
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import Action, back_button, button
from blockdrop.app.words import RULES_TITLES
from blockdrop.base.jobs import Job, advance_for
from blockdrop.core.pieces import Cell, Piece
from blockdrop.core.queue import SHOWN
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RULE_SETS
from blockdrop.text import Text, _, figures, joined, pgettext
from blockdrop.train.drills.drill import Case, Dealt, Drill, DrillAttempt
from blockdrop.train.drills.perfect_clears import DAILY, weekday

_JUDGING_SECONDS = 0.008  # after each frame
_KNOWN_AFTER = 3  # passes in a row, after which the outline goes
_SYMBOLS = {"hint": "hint", "undo": "undo", "retry": "rotate_ccw", "solution": "play", "onward": "next"}
# Made once, as each frame compares them.
_THEN, _SUCCESS, _STREAK, _COMBO, _BEST = (
    pgettext("later pieces", "Then"),
    pgettext("rate", "Success"),
    _("Streak"),
    _("Combo"),
    _("Best"),
)


def _middle(cells: Sequence[Cell]) -> Cell:
    return min(cells, key=lambda cell: sum([abs(x - cell[0]) + abs(y - cell[1]) for x, y in cells]))


class Drills:
    """Chooses a drill's next case, and deals it."""

    def __init__(self, app: App) -> None:
        self.app, rules = app, app.choice.current.rules
        self.rules = rules if RULE_SETS[rules].spins else "guideline"  # most drills need kicks and spins
        self.results = DrillResults(app.saves)

    def deal(self, drill: Drill, seed: int) -> Job[Case]:
        """The case is made solvable with the keyboard's soft drop, which is the most restrictive."""
        is_instant = self.app.settings.handling(self.rules, "keys").soft_drop == 0
        return drill.deal(seed, Mobility(RULE_SETS[self.rules], instant_drop=is_instant))

    def start(self, drill: Drill, last_seed: int | None = None) -> None:
        record, is_daily = self.results.read(), drill is DAILY
        missed = None if is_daily and last_seed is None else record.of(drill.key).due(but=last_seed)
        if missed is not None:
            seed = missed
        else:
            seed = self._next_day(last_seed, record.days_tried) if is_daily else self.app.host.draw_seed()
        counts = missed is not None or not (is_daily and seed in record.days_tried)
        is_today = seed == self.app.host.today

        def show(case: Case) -> None:
            dealt = Dealt(drill, seed, case, missed is not None, counts, is_today)
            self.app.push_or_replace(DrillScreen(self.app, self, dealt))

        self.app.run(_("Dealing"), self.deal(drill, seed), show)

    def _next_day(self, last: int | None, tried: tuple[int, ...]) -> int:
        """Today's puzzle, and then the earlier ones that are new to the player."""
        earlier = () if last is None else range(last - 1, 0, -1)
        return next((day for day in earlier if day not in tried), self.app.host.today)


class DrillScreen(PuzzleScreen[DrillAttempt]):
    name = "drill"
    works = True

    def __init__(self, app: App, drills: Drills, dealt: Dealt) -> None:
        rules = dealt.case.rules or drills.rules
        attempt = DrillAttempt(dealt.case, rules, app.settings.handling(rules, "keys"), dealt.seed)
        super().__init__(app, attempt, dealt.drill.title)
        self._drills, self._dealt, self._case = drills, dealt, dealt.case
        self._result = drills.results.read().of(dealt.drill.key)
        self._shows_outline = self._case.has_outline and self._result.streak < _KNOWN_AFTER
        self._outline: tuple[Mark, ...] = ()
        self._order: tuple[Mark, ...] = ()  # a number on each piece of the outline, while that order holds
        self._has_passed: bool | None = None  # until the first try has ended
        self._is_helped = False  # a score that was helped is never a best
        self._is_hinting = False
        self._best_before = self._result.best

    # Judging

    def work(self, spent: float) -> None:
        board = self.board
        if board.judging:
            advance_for(board.judging, self.app.host.stopwatch, _JUDGING_SECONDS)
            if board.outcome == "failed":
                self._stage.reset()
                self.app.out.send.sound("fault")
                self._count(has_passed=False)
        self._order = ()
        if board.way:
            self._outline = tuple(board.way.outline)
            numbered = enumerate(self._outline, 1)
            self._order = tuple([(str(number), (_middle(cells),)) for number, (_letter, cells) in numbered])
        self.works = board.judging is not None

    def locked(self) -> None:
        self._is_hinting = False
        self.work(0)
        if self.board.showing_solution:
            return
        score = self._case.score(self.board.locks)
        if score and score > self._result.best and not self._is_helped:
            self._drills.results.set_best(self._dealt.drill.key, score)
            self._result = self._result._replace(best=score)
        if self._case.is_passed(self.board.locks):
            self._count(has_passed=True)
        if self.is_solved:
            self._mark_day(is_solved=True)
            self.app.out.send.sound("solved")

    def _count(self, *, has_passed: bool) -> None:
        """Only the first try counts, and any help ends it."""
        if self._has_passed is None:
            self._has_passed = has_passed
            results, key = self._drills.results, self._dealt.drill.key
            if self._dealt.counts:
                results.count(key, self._dealt.seed, has_passed)
            self._mark_day(is_solved=False)
            self._result = results.read().of(key)

    def _mark_day(self, *, is_solved: bool) -> None:
        if (dealt := self._dealt).drill is DAILY:
            self._drills.results.mark_day(dealt.seed, is_solved=is_solved, is_today=dealt.was_of_the_day)

    # Commands

    def _go_back(self, how: Callable[[], None], *, is_help: bool) -> None:
        if is_help or self.board.locks:
            self._count(has_passed=False)
        self._is_helped |= is_help
        self._is_hinting, self._outline = False, ()
        self.play_on()
        how()
        self.work(0)

    def _retry(self) -> None:
        self._best_before = self._result.best
        self._go_back(self.board.restart, is_help=False)

    def _undo(self) -> None:
        if self.board.can_undo:
            self._go_back(self.board.undo, is_help=True)

    def _show_solution(self) -> None:
        self._go_back(self.board.show_solution, is_help=True)

    def _hint(self) -> None:
        """After a wrong move, it undoes that move first."""
        if self.board.outcome != "solved" and not self.board.showing_solution:
            self._go_back(self.board.undo if self.board.outcome else self.board.put_piece_back, is_help=True)
            self._is_hinting = True

    def _next(self) -> None:
        if self.board.locks:
            self._count(has_passed=False)
        self._drills.start(self._dealt.drill, self._dealt.seed)

    def commands(self) -> list[Command]:
        return [
            Command("hint", _("Hint"), self._hint),
            Command("undo", _("Undo"), self._undo),
            Command("retry", _("Retry"), self._retry),
            Command("solution", _("Solution"), self._show_solution),
            Command(
                "onward",
                _("Another") if self._dealt.drill is DAILY else pgettext("on to another case", "Next"),
                self._next,
            ),
        ]

    def shortcuts(self) -> dict[str, Action]:
        return {"hint": self._hint, "undo": self._undo, "restart": self._retry, "redo": self._next}

    # What it shows

    @property
    def _in_play(self) -> str:
        """Between pieces, the one that is about to come, so that the words don't flicker."""
        engine = self.board.engine
        return engine.falling.piece.letter if engine.falling else engine.queue.letters[0]

    @property
    def _is_best_held(self) -> bool:
        way, engine = self.board.way, self.board.engine
        is_spent = engine.falling and engine.hold_used
        return bool(way and way.moves and way.moves[0].letter != self._in_play and not is_spent)

    @property
    def _hinted(self) -> Piece | None:
        way = self.board.way if self._is_hinting else None
        return way.moves[0] if way and way.moves else None

    def marks(self) -> tuple[Mark, ...]:
        board = self.board
        if wrong := board.wrong_move:
            outline = self._outline + self._order if self._case.has_outline else ()
            return (*outline, ("fault", wrong.piece.cells))
        is_clearing = board.engine.falling is None and bool(board.locks and board.locks[-1].full_rows)
        if is_clearing or board.outcome or board.showing_solution:
            return ()
        outline, hinted = self._outline + self._order if self._shows_outline else (), self._hinted
        return (*outline, ("target", hinted.cells)) if hinted else outline

    def stats(self) -> Stats:
        result, case = self._result, self._case
        success = _SUCCESS, figures.percent(result.passed, len(result.recent)) if result.recent else "–"
        if (score := case.score(self.board.locks)) is not None:
            return (_COMBO, str(score)), (_BEST, str(result.best)), success
        then = _THEN, self.board.pieces_left[SHOWN : 2 * SHOWN] or "–"
        return *[then] * (len(case.queue) > SHOWN + 1), success, (_STREAK, str(result.streak))

    def board_view(self) -> View:
        # The verdict rests on the pieces to come, so no setting hides them.
        view = super().board_view()._replace(previews=SHOWN)
        if self._is_hinting and self._is_best_held:
            return view._replace(note=el(".verdict", _("Hold first"), role="status"))
        if self.is_solved and (score := self._case.score(self.board.locks)):
            best = el("small", _("Your best yet")) if self._result.best > self._best_before else None
            return view._replace(
                note=el(".verdict.won", _("Combo {count}", count=score), best, role="status")
            )
        return view

    def watched(self) -> object:
        board = self.board
        turn = len(board.locks), self._in_play, self._is_best_held
        return super().watched(), turn, self._is_hinting and board.way

    def _coaching(self) -> list[Child]:
        board, case = self.board, self._case
        if board.wrong_move:
            return [el("strong.bad", case.fault([*board.locks, board.wrong_move]))]
        if board.showing_solution:
            return [_("That was one way.") if board.outcome else _("The solution is playing.")]
        if board.outcome:
            return [el("strong", self._praise())]
        if self._is_hinting and board.way and not board.way.moves:
            return [_("No piece that you can play now clears a row.")]
        advice = case.advice_on(self._in_play, board.locks, is_best_held=self._is_best_held)
        if not advice and self._shows_outline and self._order and self._is_best_held:
            # Translators: the letter is a piece's, such as T.
            advice = _("Hold this {letter}. Its turn comes later.", letter=self._in_play)
        return [el("strong", advice or case.task(board.locks))]

    def _praise(self) -> Text:
        if self._dealt.drill is DAILY:
            is_today = self._dealt.seed == self.app.host.today
            return _("Solved. There is a new one at midnight UTC.") if is_today else _("Solved.")
        if self._shows_outline and self._result.streak >= _KNOWN_AFTER:
            return _("{count} in a row. Try the next with no outline.", count=self._result.streak)
        return (
            _("Passed at the first try.") if self._has_passed else _("Solved, but only a first try passes.")
        )

    def _occasion(self) -> Text:
        drill, seed, was_missed = self._dealt.drill, self._dealt.seed, self._dealt.was_missed
        day = _(
            "{weekday} {date}", weekday=weekday(seed).name, date=figures.date(seed * figures.SECONDS_A_DAY)
        )
        from_memory = _("From memory") if self._case.has_outline and not self._shows_outline else None
        missed = _("One that you missed") if was_missed else None
        rules = _("{rules} rules", rules=RULES_TITLES[self._case.rules]) if self._case.rules else None
        return joined(" · ", [day if drill is DAILY else drill.variant, rules, from_memory, missed])

    def view(self) -> Node:
        outcome = self.board.outcome
        hidden = {None: ["undo"], "failed": ["hint"], "solved": ["hint", "undo"]}[outcome]
        main = ("onward" if self.is_solved else "retry") if outcome else ""
        buttons = [
            button(id, label, run, "primary.tool" if id == main else "tool", _SYMBOLS[id])
            for id, label, run, _kind in self.commands()
            if id not in hidden
        ]
        onward = _("another") if self._dealt.drill is DAILY else _("next")
        return el(
            ".dock",
            el(".roomy", el("p.note", self._occasion()), el("h1", self.title)),
            el("p.coaching", *self._coaching(), role="status"),
            el(".row", back_button(self.app.back), *buttons),
            el("p.note.roomy", self._dealt.drill.about),
            self.key_line(hint=_("hint"), undo=_("undo"), restart=_("retry"), redo=onward),
        )
