"""Setting up a match against bots: the opponent, the rounds, the pace, the garbage and the ramps."""

from blockdrop.app.features import Feature
from blockdrop.app.screen import App


def show_setup(app: App) -> None:
    """Of the mode that the menu has chosen."""
    from blockdrop.app.features.match_setup.screen import MatchSetupScreen

    app.push(MatchSetupScreen(app))


FEATURE = Feature()
