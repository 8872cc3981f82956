"""The room's own screen: getting in, inviting, who is there, and getting ready."""

from functools import partial
from typing import Any

from blockdrop.app.features.online import reactions, troubles
from blockdrop.app.features.online.arranging import (
    MemberScreen,
    PartyScreen,
    SetUpScreen,
    terms_of,
)
from blockdrop.app.features.online.connection import Connection
from blockdrop.app.features.online.inviting import invitation_card, spelt_code
from blockdrop.app.features.online.party import ready_button
from blockdrop.app.features.online.roster import roster_card
from blockdrop.app.features.online.servers import Servers
from blockdrop.app.features.online.troubles import Trouble
from blockdrop.app.screen import App, Command
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import back_button, button
from blockdrop.online.invitation import Invitation
from blockdrop.online.packets import Card
from blockdrop.online.room import Room
from blockdrop.online.state import GAMES, Options, RoomState
from blockdrop.play.engine import Engine
from blockdrop.text import _, joined

_PATIENCE_SECONDS = 6  # before silence is called a failure
_SPACIOUS = (900, 700)  # the least window that keeps the invitation on show
_SENDING = ("send", "copy")  # the buttons of the invitation


def _start_now(room: Room) -> None:
    """A host who isn't just watching means to be in it."""
    if not room.card.is_watching:
        room.set_ready(True)
    room.start()


class RoomScreen(PartyScreen):
    name = "room"
    uses_workers = True  # the bots' worker stays from one match to the next

    def __init__(self, app: App, invitation: Invitation) -> None:
        super().__init__(app)
        self._invitation, self._connection = invitation, app.shared(Connection)
        self._is_inside = self._is_inviting = False
        self._trouble: Trouble | None = None
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._verdicts: dict[str, str] = {}  # each relay's latest state, other than "connecting"
        self._began_at = self.app.host.unix_seconds()
        self._has_met = False  # whether it has reached a relay, or anyone

    def connect(self, *, creates: bool = False) -> None:
        servers, invitation = Servers(self.app), self._invitation
        self._start_afresh()
        self._connection.open(
            invitation.code,
            invitation.relays,
            servers.ice_servers(invitation),
            Card(self.party.own_name, is_relay_only=servers.is_relay_only),
            creates=creates,
            screen=self,
            fragment=invitation.fragment,
            options=Options(rules=self.app.choice.by_mode[Options().game].rules),
        )

    def enter(self) -> None:
        """Another link may have taken the address meanwhile, and a reload finds the room by it."""
        if self._is_inside:
            self.app.link_changed()
            self.app.out.send.show_link(self._invitation.fragment)

    def is_open(self, code: str) -> bool:
        room = self._connection.room
        return code == self._invitation.code and not (room and room.ending)

    def state(self) -> dict[str, Any]:
        room = self._connection.room
        rows = room.roster() if room and room.phase == "in" else []
        return Engine(self.app.choice.current.setup()).state() | {
            "room": {
                "invitation": self._invitation.fragment,
                "code": self._invitation.code,
                "phase": room.phase if room else "knocking",
                "members": [row._asdict() | {"handicap": row.handicap.changes} for row in rows],
            }
        }

    # How it stands

    def watched(self) -> object:
        relays, people = self._connection.relays, self.party.people()
        self._verdicts |= {url: state for url, state in relays.items() if state != "connecting"}
        self._has_met |= "up" in relays.values() or len(people) > 1
        self._tell_of(self._find_trouble())
        if (is_inside := bool(people) and self._has_met) != self._is_inside:
            self._is_inside = is_inside
            self.app.refocus()
        step = self._next_step()
        if step != self.first_focus and self.first_focus in _SENDING and self.focus in ("", *_SENDING):
            self.app.refocus()  # the invitation has done its work
        self.first_focus = step
        return super().watched(), self._trouble, self._has_met, self._is_spacious

    def _find_trouble(self) -> Trouble | None:
        connection, room = self._connection, self._connection.room
        if connection.has_failed:
            return troubles.NOT_STARTED
        if room and room.ending:
            return self.party.ending
        if "up" in connection.relays.values():
            is_unanswered = room and room.knocked_ms >= 1000 * _PATIENCE_SECONDS
            return troubles.UNANSWERED if is_unanswered else None
        is_early = self.app.host.unix_seconds() < self._began_at + _PATIENCE_SECONDS
        if is_early and len(self._verdicts) < len(connection.relays):
            return None
        if room and len(self.party.people()) > 1:
            return troubles.CLOSED_TO_NEWCOMERS if room.is_in_touch else troubles.LOST
        return troubles.of_relays(self._verdicts.values())

    def _tell_of(self, trouble: Trouble | None) -> None:
        if trouble and trouble != self._trouble:
            self.app.out.send.announce(joined(". ", [trouble.title, trouble.advice]))
            if trouble.can_retry:
                self.app.refocus()
        self._trouble = trouble

    def _next_step(self) -> str:
        """The id of its button."""
        room = self.party.room
        if not (room and room.state and self._is_inside):
            return "try-again" if self._trouble and self._trouble.can_retry else "back"
        if room.is_match_on and room.game:
            return "watch-match"
        if len(room.state.present) + len(room.state.options.bots) > 1:
            return "ready"
        return "send" if self.app.host.shares else "copy"

    @property
    def _is_spacious(self) -> bool:
        return all(has >= needs for has, needs in zip(self.app.devices.window, _SPACIOUS, strict=True))

    # What the player does

    def escape(self) -> None:
        others = [each for each in self.party.people() if not each.row.is_you]
        if not others:
            self._leave()
            return
        is_host = self.party.room and self.party.room.is_host
        self.app.ask(
            _("Leave the room?"),
            _("Someone else will be the host.") if is_host else _("The others can play on without you."),
            [Command("stay", _("Stay")), Command("leave", _("Leave"), self._leave)],
        )

    def _leave(self) -> None:
        self._connection.leave()
        self.app.back()

    def _toggle_inviting(self) -> None:
        self._is_inviting = not self._is_inviting

    def _show_member(self, id: str) -> None:
        self.app.push(MemberScreen(self.app, id))

    # What it shows

    def view(self) -> Node:
        return super().view() if self._is_inside else self._outside()

    def _outside(self) -> Node:
        room, trouble = self._connection.room, self._trouble
        is_over = self._connection.has_failed or bool(room and room.ending)
        title = (
            trouble.title
            if trouble
            else _("{task}…", task=_("Knocking") if self._has_met else _("Connecting"))
        )
        blocks = el(".hopping", *[el("i", var_turn=turn) for turn in range(4)], aria_hidden=True)
        retry = button("try-again", _("Try again"), self.connect, "primary")
        return el(
            ".page.centred.online.outside",
            el(".slot", None if is_over else blocks),
            el(".stacked", el("h1", title), el("p.note", trouble.advice) if trouble else None),
            el(".slot", spelt_code(self._invitation.code) if trouble is troubles.UNANSWERED else None),
            self.problem_box(),
            el(".slot", retry if trouble and trouble.can_retry else None),
            button("back", _("Back") if is_over else _("Cancel"), self.escape),
        )

    def _inside(self, room: Room, state: RoomState) -> Node:
        """Once others have come, the invitation goes to the foot of a large window, or behind a button."""
        people, trouble = self.party.people(), self._trouble
        is_alone, is_asked = len(people) == 1, self._is_inviting and not self._is_spacious
        invitation = invitation_card(
            self.app, self._invitation, is_the_next_step=self.first_focus in _SENDING
        )
        invite = button("invite", _("Invite"), self._toggle_inviting, "", "plus", aria_expanded=is_asked)
        title = el("h1", _("Room"), " ", el("span.note.locked", _("Locked")) if state.is_locked else None)
        setback = trouble and el(".card.setback", el("strong", trouble.title), el("p.note", trouble.advice))
        roster = roster_card(room, people, self._show_member)
        return el(
            ".page.wide.online.gathering",
            el("header", back_button(self.escape), title, None if is_alone or self._is_spacious else invite),
            self.problem_box(),
            el(".slot", setback),
            el(".slot", invitation if is_alone or is_asked else None),
            el(
                ".columns",
                el(".card.stacked.next-match", self._set_up(room, state.options), *self._getting_ready(room)),
                el(".stacked", roster, None if is_alone else reactions.buttons(room.react)),
            ),
            invitation if self._is_spacious and not is_alone else None,
        )

    def _set_up(self, room: Room, options: Options) -> Node:
        symbol, terms = icon(GAMES[options.game].icon), el("span.note", terms_of(options))
        game = [el("strong", GAMES[options.game].title), terms]
        if not room.is_host:
            return el(".entry", symbol, el("span.words", *game, el("span.note", GAMES[options.game].line)))
        show, label = self.opens(SetUpScreen), el("span.note", _("Set up"))
        line = [symbol, el("span.words", *game), label, icon("right")]
        return el("button.entry", *line, on=lambda value: show(), type="button", id="set-up")

    def _getting_ready(self, room: Room) -> list[Child]:
        step, is_watching = self.first_focus, room.card.is_watching
        watch = button("watch-match", _("Watch the match"), self._connection.watch, "big.primary", "play")
        label = _("Play next") if room.is_match_on or is_watching else _("I'm ready")
        start = button("start-now", _("Start now"), partial(_start_now, room), "", "play")
        toggle, tick = partial(room.set_watching, not is_watching), "tick" if is_watching else ""
        just_watch = button("watching", _("Just watch"), toggle, "", tick, aria_pressed=is_watching)
        can_start = room.can_start and self.party.awaited()
        has_company = is_watching or len(self.party.people()) > 1
        return [
            el(".slot", watch if step == "watch-match" else None),
            ready_button("ready", label, room, is_the_next_step=step == "ready"),
            self.party.outlook(room),
            el(".row", el(".slot", start if can_start else None), just_watch) if has_company else None,
        ]
