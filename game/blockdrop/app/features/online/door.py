"""The way in: making a room, or joining one. Nothing connects until one of those is pressed."""

from functools import partial

from blockdrop.app.features.online.connection import Connection
from blockdrop.app.features.online.inviting import spelt_code
from blockdrop.app.features.online.lobby import RoomScreen
from blockdrop.app.features.online.party import Party
from blockdrop.app.features.online.servers import Servers, ServersScreen
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, entry, listing, setting, switch, text_box
from blockdrop.base.errors import PlayerError
from blockdrop.online.invitation import Invitation, new_code, read_invitation
from blockdrop.text import _


def open_invitation(app: App, text: str) -> None:
    try:
        invitation = read_invitation(text)
    except PlayerError as error:
        app.push_or_replace(DoorScreen(app))
        app.complain(error.text)
        return
    door, room = DoorScreen(app, invitation), RoomScreen(app, Servers(app).completed(invitation))
    if any(isinstance(each, RoomScreen) and each.is_open(invitation.code) for each in app.screens):
        app.link_changed()  # the address stays as it is
    elif invitation.code and app.shared(Connection).resume(invitation.code, room):
        app.link_changed()
        app.home(door, room)
    else:
        app.push_or_replace(door)


class DoorScreen(Screen):
    name = "online"

    def __init__(self, app: App, offered: Invitation | None = None) -> None:
        super().__init__(app)
        self._offered, self._servers = offered or Invitation(), Servers(app)
        self._typed = ""
        self.first_focus = "join" if self._offered.code else "create-room"

    @property
    def _invitation(self) -> Invitation:
        """It has the servers that this screen names."""
        return self._servers.completed(self._offered)

    def _create(self) -> None:
        self._go_in(self._invitation._replace(code=new_code(self.app.host.draw_id)), creates=True)

    def _type(self, text: str) -> None:
        """The box reports each change, and Enter comes as a line break."""
        is_enter = "\n" in text and text.replace("\n", "", 1) == self._typed
        self._typed = text.replace("\n", " ")
        if is_enter:
            self._join_by_text()

    def _join_by_text(self) -> None:
        try:
            typed, told = read_invitation(self._typed), self._invitation
        except PlayerError as error:
            self.app.complain(error.text)
            return
        invitation = typed if typed.relays else told._replace(code=typed.code)
        if typed.code and {*invitation.relays} <= {*told.relays} and invitation.uses_stun <= told.uses_stun:
            self._go_in(invitation)
        else:  # the player hasn't been told of its servers yet
            self.app.push(DoorScreen(self.app, invitation))

    def _go_in(self, invitation: Invitation, *, creates: bool = False) -> None:
        room = RoomScreen(self.app, invitation)
        self.app.link_changed()  # the connection keeps the address from here on
        self.app.home(self, room)
        room.connect(creates=creates)

    def view(self) -> Node:
        servers, party = self._servers, self.app.shared(Party)
        label, line = _("Relay only"), _("Hides your address from the others, but the game lags more.")
        relay_only = switch("relay-only", label, servers.is_relay_only, partial(servers.set, "relay-only"))
        told = el("p.note", servers.who_sees_the_address(self._invitation), id="who-sees")
        return self.page(
            _("Play online"),
            el(
                ".card.stacked.door",
                spelt_code(self._offered.code) if self._offered.code else None,
                party.name_row(),
                *self._ways_in(),
                told,
            ),
            listing(
                setting(label, line, relay_only),
                entry(
                    "servers",
                    _("Servers"),
                    _("Relays, STUN and TURN"),
                    self.opens(ServersScreen),
                    icon("globe"),
                ),
            ),
            kind="online.narrow",
        )

    def _ways_in(self) -> list[Child]:
        way_in = partial(button, aria_describedby="who-sees")
        if self._offered.code:
            return [way_in("join", _("Join"), partial(self._go_in, self._invitation), "primary.big")]
        label = _("Link or code")
        box = text_box(
            "room-code", label, self._typed, self._type, label, rows=1, enterkeyhint="go", wrap="off"
        )
        return [
            way_in("create-room", _("Create a room"), self._create, "primary.big", "plus"),
            el(".by-code", box, way_in("join", _("Join"), self._join_by_text)),
        ]
