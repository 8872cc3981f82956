"""What has gone wrong with a room, and what to try."""

from collections.abc import Collection
from typing import NamedTuple

from blockdrop.online.invitation import NEWER, OLDER
from blockdrop.online.state import GRACE_MS, MOST_MEMBERS
from blockdrop.text import Text, _


class Trouble(NamedTuple):
    title: Text
    advice: Text
    can_retry: bool = False  # whether knocking again may help


_OTHER_VERSION = _("Another version")
_CANT_CONNECT = _("Can't connect")

# By `Room.ending`.
ENDINGS = {
    "locked": Trouble(_("The room is locked"), _("Ask its host to unlock it."), can_retry=True),
    "full": Trouble(
        _("The room is full"),
        _("It holds {most} people. Wait for one to leave.", most=MOST_MEMBERS),
        can_retry=True,
    ),
    "removed": Trouble(_("The host has removed you"), _("You can create a room of your own.")),
    "newer": Trouble(_OTHER_VERSION, NEWER),
    "older": Trouble(_OTHER_VERSION, OLDER),
    "other_rules": Trouble(
        _OTHER_VERSION, _("The host's game has other rules than yours. Both of you should update it.")
    ),
    "moved": Trouble(
        _("The room is open in another tab"), _("Carry on there, or join again here."), can_retry=True
    ),
}

NOT_STARTED = Trouble(
    _CANT_CONNECT, _("Online play couldn't be started. Reload the page, or get a fresh copy of the game.")
)
UNANSWERED = Trouble(
    _("Nobody answers yet"),
    _(
        "The code may be wrong, the room may have ended, or the host's phone may have the game in the "
        "background. This keeps trying."
    ),
)
LOST = Trouble(
    _("Connection lost"),
    _("Trying again. Your place is kept for {seconds} seconds.", seconds=GRACE_MS // 1000),
)
CLOSED_TO_NEWCOMERS = Trouble(
    _("No relay answers"), _("You can play on, but nobody new can reach you. This keeps trying.")
)
_SILENT = Trouble(
    _("No relay answers"),
    _("Check your connection, or try another network or other relays. This keeps trying."),
)
_REFUSED = Trouble(
    _("The relays refuse this device"), _("Check that its date and time are right, or try other relays.")
)
_INSECURE = Trouble(
    _CANT_CONNECT,
    _(
        "A page on https can't use a relay whose address starts with ws://. Open the invitation in the "
        "offline file, or in the page that the host uses."
    ),
)


def of_relays(states: Collection[str]) -> Trouble:
    """Why none of them is up."""
    if "refusing" in states:
        return _REFUSED
    return _INSECURE if {*states} == {"insecure"} else _SILENT
