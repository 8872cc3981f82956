"""The menu of a first visit, for the build to put in the page, so that it shows before Python is up."""

from blockdrop.app.features.menu.home import HomeScreen
from blockdrop.app.features.menu.unfinished import offer_card
from blockdrop.app.page.host import Host
from blockdrop.app.page.outbox import to_json
from blockdrop.app.shell import Shell
from blockdrop.app.ui.nodes import Child
from blockdrop.saves.store import MemoryStore
from blockdrop.text import _


class FirstMenu(HomeScreen):
    shows_faces = False  # it would need all six, and has no room for them

    def offers(self) -> list[Child]:
        """The page takes this away unless there is such a game."""
        return [offer_card(_("Unfinished game"), _("As you left it"), bool, bool)]


def first_paint() -> str:
    app = Shell(
        Host(MemoryStore(), unix_seconds=float, stopwatch=float, draw_seed=int, draw_id=str), FirstMenu
    )
    wanted = {message[0]: message[1] for message in app.present() if message[0] in ("screen", "look")}
    return to_json(wanted)
