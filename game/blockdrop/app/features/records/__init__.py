"""The top tens and the recent games, and the screen on which anything can be pasted or picked."""

from collections.abc import Callable

from blockdrop.app.features import Feature, MenuButton, replays
from blockdrop.app.screen import App
from blockdrop.text import _


def show_records(app: App) -> None:
    from blockdrop.app.features.records.screen import RecordsScreen

    app.push(RecordsScreen(app))


def show_import(app: App, expected: Callable[[App, str], None] = replays.open_replay) -> None:
    """A text of no known kind goes to the `expected` reader."""
    from blockdrop.app.features.records.screen import ImportScreen

    app.push(ImportScreen(app, expected))


FEATURE = Feature(menu_button=MenuButton("records", _("Records"), "records", show_records))
