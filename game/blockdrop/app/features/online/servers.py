"""The servers that rooms go through: the defaults, the player's own, and the screen that edits them."""

import re
from contextlib import suppress
from functools import partial

from blockdrop.app.player.preferences import Preferences
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, field, listing, section, setting, switch, text_box
from blockdrop.base.checks import check_switch, refuse, shortened
from blockdrop.base.errors import PlayerError
from blockdrop.online.invitation import HOST_NAME, Invitation, read_relays
from blockdrop.saves.documents import DEVICE, read_text
from blockdrop.saves.small_store import Data, pack, unpack
from blockdrop.text import Text, _, joined, ngettext

DEFAULT_RELAYS = (
    "wss://relay.primal.net",
    "wss://purplerelay.com",
    "wss://relay.mostr.pub",
    "wss://bucket.coracle.social",
    "wss://nos.lol",
)
STUN_HOSTS = ("stun:stun.cloudflare.com:3478", "stun:stun.l.google.com:19302")

_TURN_KEY = f"{DEVICE}turn"  # it holds a password, and no backup carries such a key
_TURN_FIELDS = {"address": _("Address"), "user": _("User name"), "password": _("Password")}
_TURN_ADDRESS = rf"turns?:{HOST_NAME}(?::([0-9]{{1,5}}))?(?:\?transport=(?:udp|tcp))?"
_LONGEST_FIELD = 120


def _check(stored: Data) -> None:
    if "relays" in stored and not (isinstance(stored["relays"], list) and read_relays(stored["relays"])):
        raise refuse("relays", "a list of addresses", stored["relays"])
    for name in ("stun", "relay-only"):
        check_switch(name, stored.get(name, False))


ONLINE = Preferences("online", _check)


def _turn_address(typed: str) -> str:
    address = typed.strip().lower()
    address = address if not address or address.startswith(("turn:", "turns:")) else f"turn:{address}"
    found = re.fullmatch(_TURN_ADDRESS, address)
    if address and not (found and 0 < int(found[2] or 1) < 65536):
        raise PlayerError(
            _(
                "“{address}” isn't a TURN server's address, which is like {example}.",
                address=shortened(typed),
                example="turn:turn.example:3478",
            )
        )
    return address


def _read_turn(stored: Data) -> dict[str, str]:
    turn = {name: read_text(name, stored[name]) for name in _TURN_FIELDS}
    return turn | {"address": _turn_address(turn["address"])}


def _host_of(address: str) -> str:
    """The name alone, of a relay, a STUN host or a TURN server."""
    return re.sub(r"^\w+:(//)?|(:\d+)?([/?].*)?$", "", address)


class Servers:
    """It reads the store each time, as another tab or an import may change that."""

    def __init__(self, app: App) -> None:
        self._saves, self._host = app.saves, app.host

    @property
    def _stored(self) -> Data:
        return self._saves.documents.read(ONLINE)

    def set(self, name: str, value: object) -> None:
        self._saves.documents.write(ONLINE, {name: value})

    @property
    def relays(self) -> tuple[str, ...]:
        return read_relays(self._stored.get("relays", DEFAULT_RELAYS))

    @property
    def uses_stun(self) -> bool:
        return bool(self._stored.get("stun", True))

    @property
    def is_relay_only(self) -> bool:
        return bool(self._stored.get("relay-only"))

    @property
    def turn(self) -> dict[str, str]:
        with suppress(ValueError):
            return unpack(self._saves.small_store.get(_TURN_KEY) or "", _read_turn)
        return dict.fromkeys(_TURN_FIELDS, "")

    def set_turn(self, name: str, typed: str) -> None:
        value = _turn_address(typed) if name == "address" else typed.strip()
        self._saves.small_store.put(_TURN_KEY, pack(self.turn | {name: value}))

    def reset(self) -> None:
        self._saves.documents.write(ONLINE, dict.fromkeys(self._stored.keys() & {"relays", "stun"}))
        self._saves.small_store.remove(_TURN_KEY)

    def completed(self, invitation: Invitation) -> Invitation:
        """One that names no relay gets the player's, or else that of the server that this page came from."""
        if invitation.relays:
            return invitation
        if self._host.relay:
            return Invitation(invitation.code, (self._host.relay,))
        return Invitation(invitation.code, self.relays, self.uses_stun)

    def is_found_by_code(self, invitation: Invitation) -> bool:
        """Whether a friend who has changed nothing would meet it with the code alone."""
        usual = (self._host.relay,) if self._host.relay else DEFAULT_RELAYS
        return any(each in usual for each in invitation.relays)

    def ice_servers(self, invitation: Invitation) -> list[dict[str, str]]:
        if self.is_relay_only:
            return []
        servers = [{"urls": each} for each in STUN_HOSTS if invitation.uses_stun and self.uses_stun]
        if all((turn := self.turn).values()):  # browsers refuse one with no user or no password
            servers.append(
                {"urls": turn["address"], "username": turn["user"], "credential": turn["password"]}
            )
        return servers

    def who_sees_the_address(self, invitation: Invitation) -> Text:
        addresses = [*invitation.relays, *[each["urls"] for each in self.ice_servers(invitation)]]
        hosts = dict.fromkeys(map(_host_of, addresses))
        names = ", ".join(hosts)
        if self.is_relay_only:
            return ngettext(
                "Your IP address will be seen only by this server: {names}.",
                "Your IP address will be seen only by these servers: {names}.",
                len(hosts),
                names=names,
            )
        return ngettext(
            "Your IP address will be seen by the others in the room, and by this server: {names}.",
            "Your IP address will be seen by the others in the room, and by these servers: {names}.",
            len(hosts),
            names=names,
        )


class ServersScreen(Screen):
    name = "servers"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._servers = Servers(app)

    def _set_relays(self, typed: str) -> None:
        relays = read_relays(typed.replace(",", " ").split())
        self._servers.set("relays", list(relays) if relays not in ((), DEFAULT_RELAYS) else None)

    def view(self) -> Node:
        servers = self._servers
        return self.page(
            _("Servers"),
            *[] if self.app.host.relay else self._meeting(),
            section(
                _("TURN server"),
                el("p.note", self._about_turn()),
                listing(*[self._turn_row(name, label) for name, label in _TURN_FIELDS.items()]),
            ),
            button("reset-to-the-defaults", _("Reset to the defaults"), servers.reset),
            kind="online",
        )

    def _meeting(self) -> list[Node]:
        servers, label = self._servers, _("Relays")
        rows = len(servers.relays) + 1
        box = text_box(
            "relays", label, "\n".join(servers.relays), self._set_relays, rows=rows, data_mendable=""
        )
        stun = switch("stun", _("STUN"), servers.uses_stun, partial(servers.set, "stun"))
        return [
            section(
                label, el("p.note", _("Nostr relays, where your rooms meet. A link brings its own.")), box
            ),
            listing(setting(_("STUN"), _("Finds a direct way to players on other networks."), stun)),
        ]

    def _about_turn(self) -> Text:
        filled = [bool(each) for each in self._servers.turn.values()]
        return joined(
            " ",
            [
                _("Optional. It carries your game where there is no direct way, and is in no backup."),
                _("It is used once all three are filled in.") if any(filled) and not all(filled) else None,
            ],
        )

    def _turn_row(self, name: str, label: Text) -> Node:
        value, change = self._servers.turn[name], partial(self._servers.set_turn, name)
        return setting(label, None, field(f"turn-{name}", label, value, change, maxlength=_LONGEST_FIELD))
