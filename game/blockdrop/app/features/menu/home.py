"""The first screen: every mode with its best, the chosen one's options, and Play.

Every mode's part is described, and all but one hidden by `data-when`, so that the page can switch between
them before Python is up.
"""

from functools import partial
from typing import Any

from blockdrop.app import features, games, medals, words
from blockdrop.app.features import custom_rules, match_setup, stages, today, two_players
from blockdrop.app.features.menu.unfinished import Offers, UnfinishedScreen
from blockdrop.app.player.choice import GameChoice, key_of, rules_key_of
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.atmosphere import Atmosphere, at_rest, place_of
from blockdrop.app.stage.buttons import mute_button
from blockdrop.app.ui.faces import bot_stepper
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.pictures import emblem
from blockdrop.app.ui.widgets import button, choices, stepper, steps_of
from blockdrop.base.options import Option
from blockdrop.modes import MODES, modes_for_two
from blockdrop.play.seats import OPPONENT
from blockdrop.text import Text, _, joined, ngettext

_BUTTONS = [feature.menu_button for feature in features.declared() if feature.menu_button]
_MOST_STEPPERS = 2
_EMBLEMS = {key: emblem(mode.emblem) for key, mode in MODES.items()}


def _when(name: str, values: list[str], current: str, selector: str, *children: Child) -> Node:
    """It shows while the control of that name has one of these values."""
    return el(
        selector, *children, data_when=" ".join([name, *values]), hidden=None if current in values else ""
    )


def _line_of(choice: GameChoice) -> Node:
    """A match that is set up says how. Before Python is up, the page hides a line that may not be true."""
    mode = choice.mode
    extras = " ".join([key_of(mode.key, name) for name, each in mode.options.items() if each.extra])
    terms = mode.terms(choice.rules)
    return el("p.note", el("span", joined(" · ", terms) if terms else mode.line, data_unless=extras or None))


class HomeScreen(Screen):
    name = "menu"
    first_focus = "play"
    shows_faces = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._offers, self._today = Offers(app), today.menu_card(app)

    def enter(self) -> None:
        self.focus = ""  # back on Play, where the arrows and Enter are the menu's

    def leave(self) -> None:
        self._offers.stop_asking()

    def escape(self) -> None:
        self.problem = None
        self._offers.stop_asking()

    def watched(self) -> object:
        return self.app.host.today

    def atmosphere(self) -> Atmosphere:
        mode = self.app.choice.current.mode
        return at_rest(place_of(mode, mode.start_level))

    def view(self) -> Node:
        chosen = self.app.choice.current.mode.key
        lines = [
            _when("mode", [key], chosen, ".mode", el("h2", choice.mode.title), _line_of(choice))
            for key, choice in self.app.choice.by_mode.items()
        ]
        options = [
            _when("mode", [key], chosen, ".mode-option", *self._own_option(choice))
            for key, choice in self.app.choice.by_mode.items()
        ]
        play = button("play", _("Play"), self._play, "primary", "play", data_keys="Enter")
        two = button("two-players", _("Two players"), self._set_up_for_two, "", "friends")
        with_two = _when("mode", list(modes_for_two()), chosen, ".for-two", two)
        chooser = el(
            ".card.chooser",
            self._tiles(),
            el(
                ".chosen",
                *lines,
                el("p.aim", self._aim()),
                *self._rules(),
                *options,
                el(".go", play, with_two),
            ),
        )
        nav = [
            button(id, label, partial(route, self.app), "quiet", symbol)
            for id, label, symbol, route in _BUTTONS
        ]
        return el(
            ".home",
            el("h1.wordmark", "Bl", el("i"), "ck Dr", el("i"), "p", aria_label="Block Drop", translate="no"),
            self.problem_box(),
            el(".slot", *self.offers()),
            self._journey_button(),
            chooser,
            self._today(),
            el("nav", *nav),
            self._download_button(),
            mute_button(self.app.settings),
        )

    def _journey_button(self) -> Node:
        return el(
            "button.card.to-the-journey",
            icon("map"),
            el("strong", _("Journey")),
            el("span.note", _("64 stages, from your first piece on")),
            on=lambda value: stages.show_journey(self.app),
            type="button",
            id="journey",
        )

    def _download_button(self) -> Child:
        if not (self.app.host.hosted and self.app.host.runs_saved_pages):
            return None
        download = self.app.out.send.download_game
        return button("download", _("Download for offline play"), download, "quiet", "download")

    def _play(self) -> None:
        games.start(self.app, self.app.choice.current)

    def _set_up_for_two(self) -> None:
        choice = self.app.choice.current
        two_players.show_lobby(self.app, choice if choice.mode.title_for_two else None)

    def _aim(self) -> Text | None:
        choice = self.app.choice.current
        held = medals.held(self.app.saves.records, type(choice.mode))
        return medals.aim(choice, held) if self.app.saves.history.has_heard else None

    def _tiles(self) -> Node:
        tiles = [self._tile(choice) for choice in self.app.choice.by_mode.values()]
        keys = "ArrowLeft:-1 ArrowRight:1"
        return el(".modes", *tiles, role="radiogroup", aria_label=_("Mode"), data_keys=keys, data_wraps="")

    def _tile(self, choice: GameChoice) -> Node:
        mode, best = choice.mode, games.best_of(self.app, choice)
        is_chosen = mode.key == self.app.choice.current.mode.key
        medal = medals.held(self.app.saves.records, type(mode))
        # Other rules or options may have earned a medal, and a dash under it would look like a lost record.
        no_best = medals.MEDALS[medal].title if medal else "–" if self.app.saves.history.has_heard else "\xa0"
        return el(
            "button",
            _EMBLEMS[mode.key],
            el("strong", mode.title),
            medals.medal_icon(medal) if medal else None,
            el("span.best", best) if best else el("span.best.none", no_best, aria_hidden=True),
            on=self.app.choice.choose_mode,
            type="button",
            role="radio",
            id=f"mode-{mode.key}",
            data_control="mode",
            data_value=mode.key,
            data_keys="",
            aria_checked=is_chosen,
            tabindex=0 if is_chosen else -1,
        )

    def _rules(self) -> list[Node]:
        """The modes that suggest the same rule set share one row of them."""
        chosen, parts = self.app.choice.current.mode.key, []
        sharing: dict[tuple[str, str], list[str]] = {}
        for key, mode in MODES.items():
            if mode.has_fixed_rules:
                parts.append(_when("mode", [key], chosen, ".rules", el("p.note", mode.about)))
            else:
                sharing.setdefault((rules_key_of(mode), mode.suggested_rules), []).append(key)
        for (name, suggested), keys in sharing.items():
            rules, pick = self.app.choice.by_mode[keys[0]].rules, self.app.choice.choose_rules
            row = choices(name, _("Rules"), words.RULES_TITLES, rules, pick, within=f"{suggested}-")
            lines = [_when(name, [each], rules, "p.note", line) for each, line in words.RULES_LINES.items()]
            parts.append(_when("mode", keys, chosen, ".rules", row, *lines))
        return parts

    def _own_option(self, choice: GameChoice) -> list[Child]:
        """There is room for two steppers. A mode with more to set has a screen for it."""
        mode = choice.mode
        if not mode.options:
            return [el("span.note.ranking", mode.to_win().ranking.line)]
        options = mode.menu_options()
        if len(options) > _MOST_STEPPERS or not all(map(steps_of, options)):
            change = partial(custom_rules.show_rules, self.app, choice)
            is_nameless = mode.name_option() and not mode.given_name
            return [
                el("span", _("Your rules") if is_nameless else mode.heading),
                button(f"{mode.key}-set-up", _("Set up"), change, "", "settings"),
            ]
        steppers = [self._stepper(choice, option, has_keys=option is options[0]) for option in options]
        pair = el(".two-steppers", *steppers) if len(steppers) > 1 else None
        if len(options) == len(mode.options):
            return [pair] if pair else [options[0].label, *steppers]
        set_up = partial(match_setup.show_setup, self.app)
        return [pair or steppers[0], button(f"{mode.key}-set-up", _("Set up"), set_up, "square", "settings")]

    def _stepper(self, choice: GameChoice, option: Option[Any], *, has_keys: bool) -> Node:
        key, value = choice.mode.key, getattr(choice.mode, option.name)
        id, choose = f"{key}-{option.name}", partial(self.app.choice.choose_option, key, option.name)
        more: dict[str, Any] = {
            "data_control": key_of(key, option.name),
            "data_keys": "ArrowDown:-1 ArrowUp:1" if has_keys else None,
        }
        if option is OPPONENT and self.shows_faces:
            return bot_stepper(id, option.label, value, choose, **more)
        return stepper(id, option.label, steps_of(option), value, choose, **more)

    def offers(self) -> list[Child]:
        games = self.app.saves.autosaves.unfinished()
        if not games:
            return []
        label = ngettext("{count} more unfinished game", "{count} more unfinished games", len(games) - 1)
        more = button("more-unfinished", label, self.opens(UnfinishedScreen), "quiet")
        return [self._offers.card(games[0]), more if len(games) > 1 else None]
