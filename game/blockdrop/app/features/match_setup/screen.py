"""Every option of a match against bots. Each change is the menu's choice at once, and so is remembered."""

from functools import partial

from blockdrop.app import games
from blockdrop.app.links import link_to
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.faces import face
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.option_rows import Undoable, option_rows, rules_choices
from blockdrop.app.ui.widgets import button, choices, listing, setting
from blockdrop.app.words import RULES_LINES, RULES_TITLES
from blockdrop.bot import strengths
from blockdrop.modes.fight import PPS
from blockdrop.play.handicaps import MOST_WINS, WINS
from blockdrop.play.seats import BOT_NAMES, OPPONENT, STRENGTHS
from blockdrop.text import _, figures, joined

_RANKED_RULES = "league"


class MatchSetupScreen(Screen):
    name = "match_setup"
    first_focus = "play"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._key = app.choice.current.mode.key  # another tab may change the menu's
        self._undoable = Undoable(lambda: self._choice, app.choice.choose)

    @property
    def _choice(self) -> GameChoice:
        return self.app.choice.by_mode[self._key]

    def _set_option(self, name: str, value: object) -> None:
        self.app.choice.choose(self._choice.setting(name, value))

    def _set_rules(self, rules: str) -> None:
        self.app.choice.choose(self._choice._replace(wanted_rules=rules))

    def _copy(self) -> None:
        self.app.out.send.copy(link_to(self._choice, self.app.host.site_url))

    def view(self) -> Node:
        choice, mode = self._choice, self._choice.mode
        extras = mode.extra_options(choice.rules)
        others = [each for each in mode.menu_options() if each is not OPPONENT]
        rules = setting(_("Rules"), RULES_LINES[choice.rules], rules_choices(choice.rules, self._set_rules))
        copy = _("Copy a link") if self.app.host.site_url else _("Copy a code")
        return self.page(
            mode.title,
            self._opponents(),
            el(
                ".row.start",
                button("play", _("Play"), partial(games.start, self.app, choice), "primary", "play"),
                self._ranked_button(),
            ),
            listing(rules, *option_rows(mode, [*others, *extras], self._set_option)),
            el("p.note", self._standing(), role="status"),
            el(
                ".row",
                button(
                    "reset-to-the-defaults",
                    _("Reset to the defaults"),
                    partial(self._undoable.replace, choice._replace(mode=mode.standard())),
                ),
                button("copy-the-rules", copy, self._copy, "", "copy"),
                self._undoable.button("undo", _("Undo")),
            ),
            kind="match-setup",
        )

    def _opponents(self) -> Node:
        cards: dict[int, Child] = {
            strength: el(".slot", face(strength), el("strong", name), " ", el("span", STRENGTHS[strength]))
            for strength, name in BOT_NAMES.items()
        }
        chosen, choose = getattr(self._choice.mode, OPPONENT.name), partial(self._set_option, OPPONENT.name)
        pps = self._choice.mode.rivals_pace or 1000 / strengths.STRENGTHS[chosen].pace.piece_ms
        pace = _("{rate} pieces a second", rate=figures.decimal(pps, 1))
        return el(
            ".opponents",
            choices(OPPONENT.name, OPPONENT.label, cards, chosen, choose),
            el("p.note", _("{name}: {result}", name=BOT_NAMES[chosen], result=pace)),
        )

    def _ranked_button(self) -> Child:
        """What ranked play is, in one press. The opponent and its pace are the player's to choose."""
        choice = self._choice
        if WINS not in choice.mode.options.values():
            return None
        mode = choice.mode.standard().setting(WINS.name, MOST_WINS)
        mode = mode.setting(PPS.name, choice.mode.rivals_pace or PPS.default)
        ranked = GameChoice(mode, _RANKED_RULES)
        label = joined(" · ", [RULES_TITLES[_RANKED_RULES], mode.term(WINS)])
        symbol = "tick" if ranked == choice else "sword"
        return button("ranked", label, partial(self._undoable.replace, ranked), "", symbol)

    def _standing(self) -> Child:
        choice = self._choice
        best = games.best_of(self.app, choice)
        apart = _("This set-up has records of its own, and earns no medals.")
        return joined(
            " ",
            [
                apart if choice.mode.extras(choice.rules) else None,
                _("Your best is {result}.", result=best) if best else _("You have no best yet."),
            ],
        )
