"""What the screens for two people share: who they are, whose each device is, and whether there is room."""

from blockdrop.app.input.devices import Devices
from blockdrop.app.input.seating import Seating
from blockdrop.app.page.host import Host
from blockdrop.app.player.evening import Evening
from blockdrop.app.player.pair import Pair
from blockdrop.app.player.settings import Settings
from blockdrop.play.setup import Setup
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _

LEAST_WIDTH, LEAST_HEIGHT = 600, 320  # of the window, in CSS px. Most phones have this on their side


class TwoPlayers:
    def __init__(self, host: Host, saves: Saves, settings: Settings, devices: Devices) -> None:
        self._host, self._saves, self.devices = host, saves, devices
        self.pair = Pair(saves, settings)
        self.seating = devices.seating = Seating(self.pair.players, settings)

    @property
    def evening(self) -> Evening:
        return Evening(self._saves, self._host.unix_seconds())

    def seated(self, setup: Setup) -> Setup:
        self.pair.load()
        return setup._replace(seats=tuple([player.seat(setup.rules) for player in self.pair.players]))

    def lack_of_room(self) -> Text | None:
        """What to tell them, if the window is too small for two wells."""
        width, height = self.devices.window
        if width >= LEAST_WIDTH and height >= LEAST_HEIGHT:
            return None
        if not self.devices.has_touch:
            return _(
                "This window is a little small for two wells. Make it larger, or zoom out, and you can play."
            )
        if height >= LEAST_WIDTH and width >= LEAST_HEIGHT:
            return _("This screen is a little narrow for two wells. Try it on its side, or use a tablet.")
        return _("This screen is a little small for two wells. A tablet or a computer has the room.")
