"""Asks the browser never to erase the saves. Where it won't promise, the player is advised, once."""

from blockdrop.app.page.host import Host
from blockdrop.app.page.outbox import Outbox
from blockdrop.saves.documents import Document
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _, joined

# It is about this browser alone, so it is not taken from a backup.
BROWSER = Document("browser", lambda key, value: bool(value), earlier=dict)

_RISK = _("This browser may erase your saves if it runs short of room, or if you stay away.")


class Persistence:
    def __init__(self, saves: Saves, out: Outbox, host: Host) -> None:
        self._saves, self._out = saves, out
        self._is_installed = host.installed
        self._can_install = host.hosted and host.touch and not host.installed
        self._has_asked = self._owes_an_answer = False
        self.is_granted: bool | None = None  # until the browser has answered

    def ask(self, *, for_the_player: bool = False) -> None:
        self._has_asked, self._owes_an_answer = True, for_the_player
        self._out.send.persist(True)

    def look(self) -> None:
        """Find out whether the browser has agreed, without asking it to."""
        self._out.send.persist(False)

    def ask_once(self) -> None:
        """Firefox puts the question to the player, so after a no it is asked again only on a home screen."""
        if not self._has_asked and (self._is_installed or not self._has_advised()):
            self.ask()

    def hear(self, is_granted: bool) -> None:
        if self._owes_an_answer and not is_granted:
            self._out.send.toast(_("The browser did not agree. Some only do for sites that you use often."))
        self.is_granted, self._owes_an_answer = is_granted, False

    def standing(self) -> Text:
        if self.is_granted:
            return _("This browser has agreed to keep your saves until you delete them.")
        if self._can_install:
            remedy = _("To be safe, add the game to your home screen, and move them there with a backup.")
        else:
            remedy = _("To be safe, export a backup now and then.")
        return joined(" ", [_RISK, remedy])

    def take_advice(self) -> Text | None:
        if not self._has_asked or self.is_granted is not False or self._has_advised():
            return None
        self._saves.documents.write(BROWSER, {"advised": True})
        return joined(" ", [self.standing(), _("Backups are in Records.")])

    def _has_advised(self) -> bool:
        return self._saves.documents.read(BROWSER).get("advised", False)
