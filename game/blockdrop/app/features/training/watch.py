"""Choosing a game for the bot to play."""

from functools import partial
from typing import Any

from blockdrop.app import games
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.faces import bot_stepper
from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.option_rows import rules_choices, sole_option
from blockdrop.app.ui.widgets import button, listing, setting, stepper, steps_of
from blockdrop.base.options import Option
from blockdrop.modes import undated_modes
from blockdrop.play.seats import USUAL_STRENGTH
from blockdrop.text import _


class WatchScreen(Screen):
    name = "watch"
    first_focus = "watch"

    def __init__(self, app: App) -> None:
        """It starts from the menu's choice, and leaves that as it is."""
        super().__init__(app)
        self._choice = app.choice.current._replace(mode=app.choice.current.mode.undated())
        self._strength = USUAL_STRENGTH

    def _choose_mode(self, key: str) -> None:
        self._choice = self._choice._replace(mode=self.app.choice.by_mode[key].mode)

    def _choose_rules(self, rules: str) -> None:
        self._choice = self._choice._replace(wanted_rules=rules)

    def _choose_strength(self, strength: int) -> None:
        self._strength = strength

    def view(self) -> Node:
        choice, mode = self._choice, self._choice.mode
        titles = {key: each.title for key, each in undated_modes().items()}
        option = sole_option(mode)
        line = _("With the rules that are set up in the menu.") if mode.options and not option else mode.line
        modes = stepper("mode", _("Mode"), titles, mode.key, self._choose_mode, wraps=True)
        rules = rules_choices(choice.rules, self._choose_rules)
        strength = bot_stepper("strength", _("Strength"), self._strength, self._choose_strength)
        rows = listing(
            setting(_("Mode"), line, modes),
            None if mode.has_fixed_rules else setting(_("Rules"), None, rules),
            setting(_("Strength"), None, strength),
            self._option_row(option) if option else None,
        )
        watch = partial(games.watch, self.app, choice, self._strength)
        return self.page(_("Watch the bot"), rows, button("watch", _("Watch"), watch, "primary", "play"))

    def _option_row(self, option: Option[Any]) -> Node:
        def choose(value: object) -> None:
            self._choice = self._choice.setting(option.name, value)

        value = self._choice.mode.values[option.name]
        return setting(option.label, None, stepper("option", option.label, steps_of(option), value, choose))
