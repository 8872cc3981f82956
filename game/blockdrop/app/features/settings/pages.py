"""The list of the settings' pages, and those that are simple: options, live figures, language and About."""

from functools import partial

from blockdrop import __version__
from blockdrop.app.features import settings, stages
from blockdrop.app.player.options import (
    AIDS,
    BLOCKS,
    BUTTONS,
    FIGURES,
    GESTURES,
    LANGUAGE,
    LOOK,
    MOST_PICKED,
    SOUND,
    VIBRATION,
)
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.atmosphere import Atmosphere
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.option_rows import option_row
from blockdrop.app.ui.pictures import board_picture, some_pieces
from blockdrop.app.ui.widgets import button, choices, entry, listing, setting, stepper, switch
from blockdrop.app.words import MODE_TITLES
from blockdrop.base.errors import PlayerError
from blockdrop.base.options import Value
from blockdrop.modes import MODES
from blockdrop.play.mode import Figure
from blockdrop.text import _, catalog

_PAGES = {
    "touch": (_("Touch"), BUTTONS | GESTURES | VIBRATION),
    "look": (_("Look"), LOOK | AIDS),
    "sound": (_("Sound"), SOUND),
}
_EVERY_PIECE = ("I..................", "I..J.L.....S..T...Z", "I..J.L..OO.SS.TT.ZZ", "I.JJ.LL.OO..S.T..Z.")
_THREE_PIECES = (".TOO", "TTOO", "JT..", "JJJ.")


class SettingsScreen(Screen):
    name = "settings"
    first_focus = "handling"

    def __init__(self, app: App, rules: str) -> None:
        super().__init__(app)
        self._rules = rules

    def view(self) -> Node:
        app, opens = self.app, self.opens
        handling = _("Slide delay and interval, soft drop, and a well to try them in")
        look = _("Blocks, colours, theme, motion, ghost and next pieces")
        figures = _("What is counted beside the well, in each mode")
        language = app.host.languages[catalog.in_use.tag]
        show_handling = partial(settings.show_handling, app, self._rules, app.settings)
        show_bindings = partial(settings.show_bindings, app, app.settings)
        about = app.out.send.fetch_notices  # the page answers with the licences, and that opens About
        rows = [
            entry("handling", _("Handling"), handling, show_handling, icon("settings")),
            entry("controls", _("Controls"), _("Keys and gamepad buttons"), show_bindings, icon("keyboard")),
            entry("touch", _("Touch"), _("Buttons and gestures"), opens(OptionsScreen, "touch"), icon("tap")),
            entry("look", _("Look"), look, opens(OptionsScreen, "look"), icon("look")),
            entry("figures", _("Live figures"), figures, opens(FiguresScreen), icon("gauge")),
            entry("sound", _("Sound"), _("Effects and music"), opens(OptionsScreen, "sound"), icon("sound")),
            entry("language", _("Language"), language, opens(LanguageScreen), icon("globe")),
            entry("about", _("About"), _("The version, and licences"), about, icon("book")),
        ]
        return self.page(_("Settings"), listing(*rows))


class OptionsScreen(Screen):
    def __init__(self, app: App, page: str) -> None:
        super().__init__(app)
        self.name = page
        self._title, options = _PAGES[page]
        self._options = {
            id: option for id, option in options.items() if app.host.vibrates or id not in VIBRATION
        }

    def view(self) -> Node:
        rows = [
            option_row(id, option, self.app.settings[option.name], partial(self._set, option.name))
            for id, option in self._options.items()
        ]
        return self.page(self._title, self._blocks() if self.name == "look" else None, listing(*rows))

    def _blocks(self) -> Node:
        def sample(style: str, *caption: Child) -> Node:
            return el("span", board_picture(some_pieces(_THREE_PIECES, 14, style)), *caption)

        locked = stages.locked_looks(self.app)
        locked.pop(self.app.settings["blocks"], None)  # a backup's settings may have brought it
        styles = {
            style: sample(style, title) for style, title in BLOCKS.choices.items() if style not in locked
        }
        coming = [sample(style, el("span", icon("star"), str(stars))) for style, stars in locked.items()]
        to_earn = el(".to-earn", el("p.note", _("The journey's stars earn more looks.")), *coming)
        return el(
            ".card.stacked.styles",
            el(".sample", board_picture(some_pieces(_EVERY_PIECE, 28))),
            choices(
                "blocks", BLOCKS.label, styles, self.app.settings["blocks"], partial(self._set, "blocks")
            ),
            to_earn if coming else None,
        )

    def _set(self, name: str, value: Value) -> None:
        self.app.settings.set(name, value)
        if name == "effects_volume":
            self.app.out.show.volumes(self.app.settings.volumes)
            self.app.out.send.sound("rotate")

    def atmosphere(self) -> Atmosphere:
        return Atmosphere(has_music=self.focus.startswith(("music", "tune")))  # while it is being set


class FiguresScreen(Screen):
    name = "figures"
    first_focus = "mode"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        paused = max(screen.mode_in_play for screen in app.screens)
        self._mode = MODES[paused or app.choice.current.mode.key]()

    def _choose_mode(self, key: str) -> None:
        self._mode = MODES[key]()

    def _show(self, name: Figure, is_shown: bool) -> None:
        picked = [each for each in self.app.settings.live_figures(self._mode) if each != name]
        if is_shown and len(picked) >= MOST_PICKED:
            raise PlayerError(_("There is room for {most} figures. Turn one off first.", most=MOST_PICKED))
        self.app.settings.pick_figures(self._mode, [*picked, name] if is_shown else picked)

    def view(self) -> Node:
        mode, picked = self._mode, self.app.settings.live_figures(self._mode)
        has_clock = mode.to_win().clock_decimals is not None
        rows = [
            setting(title, line, switch(f"show-{name}", title, name in picked, partial(self._show, name)))
            for name, (_label, title, line) in FIGURES.items()
            if has_clock or name != "time"
        ]
        reset = partial(self.app.settings.pick_figures, mode, mode.live_figures)
        room = _("Each mode shows up to {most} beside the well. A short screen shows 4.", most=MOST_PICKED)
        return self.page(
            _("Live figures"),
            el("p.note", room),
            el(
                ".card.filters",
                stepper("mode", _("Mode"), MODE_TITLES, mode.key, self._choose_mode, wraps=True),
                button("usual-figures", _("Reset this mode"), reset, enabled=picked != mode.live_figures),
            ),
            listing(*rows),
        )


class LanguageScreen(Screen):
    name = "language"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._names = app.host.languages
        self.first_focus = f"language-{self._chosen()}"

    def _chosen(self) -> str:
        """A later release may have stored a language that this one lacks."""
        stored: str = self.app.settings[LANGUAGE.name]
        return stored if stored in self._names else LANGUAGE.default

    def view(self) -> Node:
        own_names = {tag: el("strong", name, lang=tag, translate="no") for tag, name in self._names.items()}
        names = {LANGUAGE.default: el("strong", _("Same as the browser"))} | own_names
        return self.page(
            LANGUAGE.label,
            listing(*[self._row(tag, name) for tag, name in names.items()]),
            el("p.note", _("An AI model made the translations. About says how to correct one.")),
        )

    def _row(self, tag: str, name: Node) -> Node:
        """A button and not a radio, so that the arrows pass over a language without choosing it."""
        is_chosen = tag == self._chosen()
        return el(
            "button.entry.language",
            el("span.words", name),
            icon("tick") if is_chosen else None,
            on=lambda value: self.app.settings.set(LANGUAGE.name, tag),
            type="button",
            id=f"language-{tag}",
            aria_pressed=is_chosen,
        )


class AboutScreen(Screen):
    name = "about"

    def __init__(self, app: App, notices: str) -> None:
        super().__init__(app)
        self._notices = notices

    def view(self) -> Node:
        line = _(
            "Block Drop {version}. It runs on this device alone, and sends nothing anywhere.",
            version=__version__,
        )
        translations = _(
            "Every language but English is model-translated: an AI model wrote it, and another checked it. "
            "To correct a text, edit that language's .po file, in the locales folder of the game's source."
        )
        return self.page(
            _("About"), el("p", line), el("p", translations), el("pre.card", self._notices, lang="en")
        )
