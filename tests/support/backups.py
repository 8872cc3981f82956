"""Exporting and importing a backup through the screens, as a player does."""

from tests.support.browser_storage import Tab
from tests.support.saved_games import export
from tests.support.visit import Visit


def backup_from(visit):
    return export(Tab(visit.store))


def imported(text, visit=None, *answers):
    """It stops at a question that offers none of the `answers`."""
    visit = visit or Visit()
    visit.send("opened", text)
    while True:
        while visit.screen == "working":
            visit.wait(16)
        offered = [each["id"] for each in visit.attributes() if each.get("id") in answers]
        if visit.screen != "question" or not offered:
            return visit
        visit.use(offered[0])
