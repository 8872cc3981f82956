"""The list of the settings' pages."""

from functools import partial

from blockdrop.app.navigator import Navigator
from blockdrop.app.page.host import Host
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.screen import Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.widgets import entry, listing
from blockdrop.text import _, catalog


class SettingsScreen(Screen):
    name = "settings"
    first_focus = "handling"

    def __init__(self, go: Navigator, out: Outbox, host: Host, rules: str) -> None:
        super().__init__(go)
        self._out, self._host, self._rules = out, host, rules

    def view(self) -> Node:
        go = self.go
        handling = _("Slide delay and interval, soft drop, and a well to try them in")
        look = _("Blocks, colours, theme, motion, ghost and next pieces")
        figures = _("What is counted beside the well, in each mode")
        language = self._host.languages[catalog.in_use.tag]
        about = self._out.send.fetch_notices  # the page answers with the licences, and that opens About
        return self.page(
            _("Settings"),
            listing(
                entry(
                    "handling", _("Handling"), handling, partial(go.handling, self._rules), icon("settings")
                ),
                entry(
                    "controls", _("Controls"), _("Keys and gamepad buttons"), go.bindings, icon("keyboard")
                ),
                entry(
                    "touch", _("Touch"), _("Buttons and gestures"), partial(go.options, "touch"), icon("tap")
                ),
                entry("look", _("Look"), look, partial(go.options, "look"), icon("look")),
                entry("figures", _("Live figures"), figures, go.live_figures, icon("gauge")),
                entry(
                    "sound", _("Sound"), _("Effects and music"), partial(go.options, "sound"), icon("sound")
                ),
                entry("language", _("Language"), language, go.language, icon("globe")),
                entry("about", _("About"), _("The version, and licences"), about, icon("book")),
            ),
        )
