"""How the deck stands, and one of its cards being played."""

from blockdrop.app.dialogs import SLICE_SECONDS
from blockdrop.app.features.mistakes.card import Attempt
from blockdrop.app.features.mistakes.deck import Deck, Standing
from blockdrop.app.features.mistakes.kinds import kinds_section
from blockdrop.app.live.puzzle import PuzzleScreen
from blockdrop.app.page.messages import Mark
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action, back_button, button, entry, figure_list
from blockdrop.base.jobs import Job, advance_for
from blockdrop.bot.review import Verdict, judge
from blockdrop.text import Text, _, figures, joined, ngettext, pgettext

_TITLE = _("Your mistakes")
_EMPTY = _("Review a game of yours, and the moves that cost most come back here.")


def _how_it_stands(standing: Standing) -> Text:
    if count := len(standing.due):
        return ngettext("{count} to try today", "{count} to try today", count)
    if standing.waits:
        days = min(standing.waits)
        return ngettext("Done for today. More in {count} day.", "Done for today. More in {count} days.", days)
    return _EMPTY


def deck_entry(app: App) -> Node:
    line = _how_it_stands(Deck(app).standing())
    return entry("your-mistakes", _TITLE, line, lambda: app.push(DeckScreen(app)), icon("review"))


class DeckScreen(Screen):
    name = "deck"

    def saves_changed(self) -> None:
        self.app.redraw()

    def _start(self) -> None:
        if due := Deck(self.app).standing().due:
            self.app.push(CardScreen(self.app, due[0]))

    def view(self) -> Node:
        standing = Deck(self.app).standing()
        self.first_focus = "start" if standing.due else "back"
        counts = [
            (pgettext("when a card is due", "Today"), len(standing.due)),
            (_("Later"), len(standing.waits)),
            (_("Learned"), standing.learned),
        ]
        rule = _(
            "Any move about as good as the coach's passes. A position comes back until you solve it "
            "with no hint, at the first try, twice in a row."
        )
        return self.page(
            _TITLE,
            el(
                ".card.stacked",
                figure_list([(name, figures.number(count)) for name, count in counts]),
                button("start", _("Start"), self._start, "primary", "play")
                if standing.due
                else el("p", _how_it_stands(standing)),
                el("p.note", rule),
            ),
            kinds_section(self.app),
        )


class CardScreen(PuzzleScreen[Attempt]):
    name = "mistake"
    uses_workers = True

    def __init__(self, app: App, key: str) -> None:
        self._deck, self._key = Deck(app), key
        super().__init__(app, Attempt(self._deck.cards[key]), _TITLE)
        self._left = len(self._deck.standing().due)
        self._judging: Job[Verdict] | None = None
        self._remark: Text | None = None
        self._hinting = False

    def locked(self) -> None:
        board, played = self.board, self.board.played
        if played and (played.cells, played.spin) == (board.card.better.cells, board.card.better.spin):
            self._rule(Verdict(0, (), None))
        elif played:
            self._judging = self.app.workers.helper.do(judge, board.position, played, board.card.style)
            self.works = True

    def work(self, spent: float) -> None:
        if self._judging and (
            verdict := advance_for(self._judging, self.app.host.stopwatch, SLICE_SECONDS)[1]
        ):
            self._rule(verdict)

    def _rule(self, verdict: Verdict) -> None:
        self._judging, self.works = None, False
        self.board.outcome = "solved" if verdict.is_good else "failed"
        self._deck.note(self._key, is_solved=verdict.is_good)
        if not verdict.is_good:
            self._remark = verdict.fault.words if verdict.fault else _("The coach sees a better move.")
        elif (days := self._deck.days_until(self._key)) is None:
            self._remark = _("You have learned this one.")
        else:
            self._remark = ngettext("It comes back in {count} day.", "It comes back in {count} days.", days)
        self.app.out.send.sound("solved" if verdict.is_good else "fault")
        self.app.redraw()

    def _restart(self) -> None:
        """A move that is taken back before its verdict was no unaided answer either."""
        if self._judging:
            self._judging.close()
            self._deck.note(self._key, is_solved=False)
        self._judging, self.works, self._remark = None, False, None
        self.play_on()
        self.board.restart()

    def _hint(self) -> None:
        if self.board.played:
            self._restart()
        self._hinting = True
        self._deck.note(self._key, is_solved=False)

    def _onward(self) -> None:
        if due := [key for key in self._deck.standing().due if key != self._key]:
            self.app.push_or_replace(CardScreen(self.app, due[0]))
        else:
            self.app.back()

    def commands(self) -> list[Command]:
        return [Command("hint", _("Hint"), self._hint), Command("retry", _("Retry"), self._restart)]

    def shortcuts(self) -> dict[str, Action]:
        onward: dict[str, Action] = {"redo": self._onward} if self.board.outcome else {}
        return {"hint": self._hint, "restart": self._restart, "undo": self._restart, **onward}

    def marks(self) -> tuple[Mark, ...]:
        return (("target", self.board.card.better.cells),) if self._hinting and not self.board.played else ()

    def watched(self) -> object:
        return super().watched(), self._hinting, self._must_hold, self._judging is None

    @property
    def _must_hold(self) -> bool:
        falling = self.board.engine.falling
        return self._hinting and falling is not None and falling.piece.letter != self.board.card.better.letter

    def _coaching(self) -> Text:
        if self._judging:
            return _("{task}…", task=_("The coach is looking"))
        if self._remark:
            return self._remark
        if self._hinting:
            return joined(
                ". ", [_("Hold first") if self._must_hold else None, _("The outline is the coach's move.")]
            )
        return _("You went wrong here. Find a good move.")

    def view(self) -> Node:
        hint, retry = (button(each.id, each.label, each.run) for each in self.commands())
        label, kind = _("Finish") if self._left == 1 else _("Next"), "primary" * self.is_solved
        onward = button("onward", label, self._onward, kind) if self.board.outcome else None
        left = ngettext("{count} to try today", "{count} to try today", self._left)
        return el(
            ".dock",
            el(".roomy", el("p.note", left), el("h1", _TITLE)),
            el("p.coaching", el("strong", self._coaching()), role="status"),
            el(".row", back_button(self.app.back), None if self.is_solved else hint, retry, onward),
            self.key_line(hint=_("hint"), restart=_("retry")),
        )
