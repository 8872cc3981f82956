"""The menu of a first visit, for the build to put in the page, so that it shows before Python is up."""

import json

from blockdrop.app.app import App
from blockdrop.app.host import Host
from blockdrop.app.screens.home import HomeScreen
from blockdrop.app.screens.unfinished import offer_card
from blockdrop.app.ui.nodes import Child
from blockdrop.saves.store import MemoryStore


class FirstMenu(HomeScreen):
    def offers(self) -> list[Child]:
        """The page takes this away unless there is such a game."""
        return [offer_card("Unfinished game", "As you left it", bool, bool)]


def first_paint() -> str:
    app = App(Host(MemoryStore(), unix_seconds=float, stopwatch=float, draw_seed=int))
    app.replace(FirstMenu(app))
    wanted = {message[0]: message[1] for message in app.present() if message[0] in ("screen", "look")}
    wanted["screen"]["serial"] = 0  # as Python will number its own menu, so that the elements are kept
    return json.dumps(wanted, separators=(",", ":"))
