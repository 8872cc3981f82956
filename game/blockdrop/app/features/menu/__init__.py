"""The first screen, the unfinished games that it offers, and the help."""

from blockdrop.app.features import Feature, MenuButton
from blockdrop.app.screen import App
from blockdrop.text import _


def show_help(app: App, rules: str = "") -> None:
    """For the rule set of the menu's choice, unless another is given."""
    from blockdrop.app.features.menu.help import HelpScreen

    app.push(HelpScreen(app, rules or app.choice.current.rules))


FEATURE = Feature(menu_button=MenuButton("how-to-play", _("Help"), "help", show_help))
