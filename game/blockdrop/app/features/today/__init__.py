"""The three games of each day, the streak, and the day's results to share."""

from collections.abc import Callable
from functools import partial

from blockdrop.app.features import Feature
from blockdrop.app.features.today.days import Days, streak_title
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button
from blockdrop.replay.summary import Summary
from blockdrop.text import _, joined


def show_today(app: App) -> None:
    from blockdrop.app.features.today.screen import open_today

    open_today(app)


def menu_card(app: App) -> Callable[[], Node]:
    """Call it before the database is first read, so that the latest days are read with the rest."""
    return partial(app.shared(Days).card, partial(show_today, app))


def is_of_today(app: App, summary: Summary) -> bool:
    return app.shared(Days).is_of_today(summary.setup, summary.played_at)


def share_button(app: App) -> Child:
    """For the results of one of today's games."""
    days = app.shared(Days)
    if days.today not in (played := days.played()):
        return None
    label = joined(" · ", [streak_title(days.streak(played)), _("Share your day")])
    return el(".row", button("today", label, partial(show_today, app), "", "flame"))


FEATURE = Feature()
