"""The card that asks friends in: the link, its QR code, and the code to read aloud."""

from functools import partial

from blockdrop.app.features.online.servers import Servers
from blockdrop.app.page.host import Host
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import sending_row
from blockdrop.online.invitation import Invitation, groups_of
from blockdrop.text import _, arranged, joined

_PASTED = _("A friend pastes the invitation into their own copy of the game.")
_OTHER_RELAYS = _("The code alone works only for a friend who uses the same relays.")


def _site_of(host: Host) -> str:
    """A server that has a relay has the page at the same address, and may have no internet."""
    return f"http{host.relay.removeprefix('ws')}/" if host.relay else host.site_url or host.lan_url


def spelt_code(code: str) -> Node:
    return el("p.room-code.selectable", "-".join(groups_of(code)), translate="no")


def invitation_card(app: App, invitation: Invitation, *, is_the_next_step: bool) -> Node:
    """With no site to link to, it offers the fragment alone, which any copy opens when that is pasted."""
    site, send = _site_of(app.host), app.out.send
    link = f"{site}#{invitation.fragment}"
    share = partial(send.share, arranged("{link}", link=link)) if app.host.shares else None
    copy = _("Copy the link") if site else _("Copy the invitation")
    notes = [None if site else _PASTED, None if Servers(app).is_found_by_code(invitation) else _OTHER_RELAYS]
    return el(
        "section.card.invitation",
        el("qr-code", text=link, role="img", aria_label=_("QR code")),
        el(".stacked", el("h2", _("Invite friends")), spelt_code(invitation.code)),
        el(
            ".stacked.ways",
            sending_row(share, copy, partial(send.copy, link), None, has_primary=is_the_next_step),
            el(
                "input", id="invitation", type="text", readonly="", value=link, aria_label=_("Invite friends")
            ),
            el("p.note", joined(" ", notes)) if any(notes) else None,
        ),
    )
