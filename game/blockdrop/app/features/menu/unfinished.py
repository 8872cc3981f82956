"""The games that can be carried on: the card that offers one, and the list of them all."""

from functools import partial

from blockdrop.app import games, words
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action, button
from blockdrop.saves.journals import Unfinished
from blockdrop.text import Text, _, figures, joined, ngettext, pgettext


def offer_card(title: Text, line: Text, carry_on: Action, ask_to_give_up: Action, tag: str = "") -> Node:
    """`tag` tells apart the ids of several cards."""
    return el(
        ".card.unfinished",
        el("div", el("strong", title), el("p.note", line)),
        button(f"carry-on{tag}", _("Carry on"), carry_on, "primary"),
        button(f"discard{tag}", _("Give this game up"), ask_to_give_up, "quiet.square", "close"),
    )


class Offers:
    def __init__(self, app: App) -> None:
        self.app = app
        self._asking_about = ""  # the id of the game whose card is asking "Give it up?"

    def stop_asking(self) -> None:
        self._asking_about = ""

    def card(self, game: Unfinished, *, in_list: bool = False) -> Node:
        tag = f"-{game.id}" if in_list else ""
        title = joined(" · ", [words.heading(game.setup), figures.clock(game.time_ms)])
        if game.id == self._asking_about:
            # Keep is where the cross was, so that a double click gives nothing up.
            return el(
                ".card.unfinished",
                el("div", el("strong", _("Give it up?")), el("p.note", title)),
                button("give-up", _("Give up"), partial(games.give_up_unfinished, self.app, game)),
                button(f"discard{tag}", pgettext("don't give up", "Keep"), self.stop_asking, "primary"),
            )
        line = joined(
            " · ",
            [_standing(game), self.app.host.local_date(game.played_at, game.setup.mode) if in_list else None],
        )
        return offer_card(title, line, partial(games.carry_on, self.app, game), partial(self._ask, game), tag)

    def _ask(self, game: Unfinished) -> None:
        self._asking_about = game.id


def _standing(game: Unfinished) -> Text:
    if not game.setup.is_match:
        return ngettext("{count} point", "{count} points", game.score)
    return _("{rounds} in rounds", rounds=figures.rounds(game.wins)) if game.wins else _("As you left it")


class UnfinishedScreen(Screen):
    name = "unfinished"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._offers = Offers(app)

    def view(self) -> Node:
        cards = [self._offers.card(game, in_list=True) for game in self.app.saves.autosaves.unfinished()]
        return self.page(
            _("Unfinished games"),
            el(".stacked", *cards) if cards else el("p.empty", _("There is none left.")),
        )
