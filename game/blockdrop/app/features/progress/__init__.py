"""What all the stored games add up to: medals, trends, and what to practise next. It stores nothing."""

from blockdrop.app.features import Feature, MenuButton
from blockdrop.app.screen import App
from blockdrop.text import _


def show_progress(app: App) -> None:
    from blockdrop.app.features.progress.screen import open_progress

    open_progress(app)


FEATURE = Feature(menu_button=MenuButton("my-progress", _("Progress"), "chart", show_progress))
