"""What all the stored games add up to: medals, trends, and what to practise next. It stores nothing."""

from blockdrop.app.features import Feature, MenuButton
from blockdrop.app.screen import App
from blockdrop.text import _


def show_progress(app: App) -> None:
    from blockdrop.app.features.progress.screen import ProgressScreen, looking_back

    app.run(
        _("Adding up your games"),
        looking_back(app.saves),
        lambda career: app.push(ProgressScreen(app, career)),
    )


FEATURE = Feature(menu_button=MenuButton("my-progress", _("Progress"), "chart", show_progress))
