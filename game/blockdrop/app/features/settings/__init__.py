"""The screens of the settings, and About."""

from typing import TYPE_CHECKING

from blockdrop.app.features import Feature, MenuButton
from blockdrop.app.player.controls import Controls
from blockdrop.app.screen import App
from blockdrop.text import _

if TYPE_CHECKING:
    from blockdrop.app.input.seating import Seating


def show_settings(app: App, rules: str = "") -> None:
    """Handling opens on the rule set of the menu's choice, unless another is given."""
    from blockdrop.app.features.settings.pages import SettingsScreen

    app.push(SettingsScreen(app, rules or app.choice.current.rules))


def show_bindings(app: App, controls: Controls) -> None:
    from blockdrop.app.features.settings.bindings import BindingsScreen

    app.push(BindingsScreen(app, controls))


def show_handling(app: App, rules: str, controls: Controls, seating: "Seating | None" = None) -> None:
    from blockdrop.app.features.settings.handling import HandlingScreen

    app.push(HandlingScreen(app, rules, controls, seating))


def show_about(app: App, licences: str) -> None:
    from blockdrop.app.features.settings.pages import AboutScreen

    app.push(AboutScreen(app, licences))


FEATURE = Feature(menu_button=MenuButton("settings", _("Settings"), "settings", show_settings))
