"""The room's own screen: getting in, inviting, who is there, and getting ready."""

from functools import partial
from typing import Any

from blockdrop.app import words
from blockdrop.app.features.online import reactions, troubles
from blockdrop.app.features.online.arranging import (
    GAME_LINES,
    MemberScreen,
    PartyScreen,
    SetUpScreen,
    terms_of,
)
from blockdrop.app.features.online.connection import Connection
from blockdrop.app.features.online.inviting import invitation_card, spelt_code
from blockdrop.app.features.online.party import Person, person_line, ready_button
from blockdrop.app.features.online.servers import Servers
from blockdrop.app.features.online.troubles import Trouble
from blockdrop.app.screen import App, Command
from blockdrop.app.ui.faces import bot_stepper, face
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import back_button, button, entry
from blockdrop.online.invitation import Invitation
from blockdrop.online.packets import Card
from blockdrop.online.room import Room
from blockdrop.online.state import Options, RoomState
from blockdrop.play.engine import Engine
from blockdrop.play.seats import BOT_NAMES, MOST_SEATS, OPPONENT, STRENGTHS
from blockdrop.text import _

_PATIENCE_SECONDS = 6  # before silence is called a failure
_SYMBOLS = {"versus": "sword", "battle": "crosshair", "sprint": "flag"}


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
        self._is_inviting = False
        self._stage = ""
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._verdicts: dict[str, str] = {}  # each relay's latest state, other than "connecting"
        self._began_at = self.app.host.unix_seconds()
        self._has_met = False  # whether any relay has been up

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
            options=Options(rules=self.app.choice.by_mode["versus"].rules),
        )

    def is_open(self, code: str) -> bool:
        room = self._connection.room
        return code == self._invitation.code and not (room and room.ending)

    def state(self) -> dict[str, Any]:
        room = self._connection.room
        members = (
            [row._asdict() | {"handicap": row.handicap.changes} for row in room.roster()] if room else []
        )
        return Engine(self.app.choice.current.setup()).state() | {
            "room": {
                "invitation": self._invitation.fragment,
                "code": self._invitation.code,
                "phase": room.phase if room else "knocking",
                "members": members if self.party.room else [],
            }
        }

    # How it stands

    def watched(self) -> object:
        relays = self._connection.relays
        self._verdicts |= {url: state for url, state in relays.items() if state != "connecting"}
        self._has_met |= "up" in relays.values()
        trouble = self._trouble()
        stage = (
            "in" if self.party.room and self._has_met else "retry" if trouble and trouble.can_retry else "out"
        )
        if stage != self._stage:
            self._stage, self.first_focus = stage, {"in": "ready", "retry": "try-again", "out": "back"}[stage]
            self.app.refocus()
        return super().watched(), trouble, self._has_met

    def _trouble(self) -> Trouble | None:
        connection, room = self._connection, self._connection.room
        if connection.has_failed:
            return troubles.NOT_STARTED
        if room and room.ending:
            return self.party.ending
        if "up" in connection.relays.values():
            is_unanswered = room and room.knocked_ms >= 1000 * _PATIENCE_SECONDS
            return troubles.UNANSWERED if is_unanswered else None
        if len(self.party.people()) > 1 and self._has_met:
            return troubles.LOST if connection.is_offline else troubles.CLOSED_TO_NEWCOMERS
        have_all_failed = len(self._verdicts) >= len(self._invitation.relays)
        is_late = self.app.host.unix_seconds() >= self._began_at + _PATIENCE_SECONDS
        return troubles.of_relays(self._verdicts.values()) if have_all_failed or is_late else None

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

    def _set_bot(self, number: int, strength: int | None) -> None:
        """The number after the last adds one, and no strength removes it."""
        room = self.party.room
        if room and room.state:
            bots = list(room.state.options.bots)
            bots[number : number + 1] = [strength] if strength else []
            room.set_options(room.state.options._replace(bots=tuple(bots)))

    # What it shows

    def view(self) -> Node:
        return super().view() if self._stage == "in" else self._outside(self._trouble())

    def _inside(self, room: Room, state: RoomState) -> Node:
        people, trouble = self.party.people(), self._trouble()
        is_alone = len(people) == 1
        invite = button(
            "invite", _("Invite"), self._toggle_inviting, "", "plus", aria_expanded=self._is_inviting
        )
        locked = el("span.note.locked", _("Locked")) if state.is_locked else None
        return el(
            ".page.wide.online.gathering",
            el(
                "header",
                back_button(self.escape),
                el("h1", _("Room"), " ", locked),
                None if is_alone else invite,
            ),
            self.problem_box(),
            el(
                ".slot",
                trouble
                and el(
                    ".card.setback", el("strong", trouble.title), el("p.note", trouble.advice), role="alert"
                ),
            ),
            el(
                ".slot",
                invitation_card(self.app, self._invitation) if is_alone or self._is_inviting else None,
            ),
            el(
                ".columns",
                el(".card.stacked.next-match", self._set_up(room, state.options), *self._getting_ready(room)),
                el(
                    ".stacked",
                    self._roster(room, state, people),
                    None if is_alone else reactions.buttons(room.react),
                ),
            ),
        )

    def _outside(self, trouble: Trouble | None) -> Node:
        room = self._connection.room
        is_over = self._connection.has_failed or bool(room and room.ending)
        waiting = _("Knocking") if self._has_met else _("Connecting")
        title = trouble.title if trouble else _("{task}…", task=waiting)
        retry = button("try-again", _("Try again"), self.connect, "primary")
        return el(
            ".page.centred.online.outside",
            el(
                ".slot",
                None
                if is_over
                else el(".hopping", *[el("i", var_turn=turn) for turn in range(4)], aria_hidden=True),
            ),
            el(".stacked", el("h1", title), el("p.note", trouble.advice) if trouble else None, role="status"),
            el(".slot", spelt_code(self._invitation.code) if trouble is troubles.UNANSWERED else None),
            self.problem_box(),
            el(".slot", retry if trouble and trouble.can_retry else None),
            button("back", _("Back") if is_over else _("Cancel"), self.escape),
        )

    def _set_up(self, room: Room, options: Options) -> Node:
        title, symbol = words.ROOM_GAMES[options.game], icon(_SYMBOLS[options.game])
        if room.is_host:
            return entry(
                "set-up",
                title,
                terms_of(options),
                self.opens(SetUpScreen),
                symbol,
                el("span.unseen", _("Set up")),
            )
        lines = [el("span.note", each) for each in (terms_of(options), GAME_LINES[options.game])]
        return el(".entry", symbol, el("span.words", el("strong", title), *lines))

    def _getting_ready(self, room: Room) -> list[Child]:
        is_watching = room.card.is_watching
        watch = button("watch-match", _("Watch the match"), self._connection.watch, "", "play")
        start = button("start-now", _("Start now"), partial(_start_now, room), "", "play")
        watch_only = partial(room.set_watching, not is_watching)
        return [
            ready_button(
                "ready", _("Play next") if room.is_match_on or is_watching else _("I'm ready"), room
            ),
            self.party.outlook(room),
            el(
                ".row",
                el(".slot", watch if room.is_match_on and room.game else None),
                el(".slot", start if room.can_start and self.party.awaited() else None),
                button(
                    "watching",
                    _("Just watch"),
                    watch_only,
                    "",
                    "tick" if is_watching else "",
                    aria_pressed=is_watching,
                ),
            ),
        ]

    def _roster(self, room: Room, state: RoomState, people: list[Person]) -> Node:
        bots = state.options.bots
        free = MOST_SEATS - sum(each.row.status != "watching" for each in people)
        add = partial(self._set_bot, len(bots), bots[-1] if bots else OPPONENT.default)
        can_add = room.is_host and len(bots) < min(free, MOST_SEATS - 1)
        places = {member.id: place for place, member in enumerate(state.members)}
        return el(
            ".card.roster",
            el("ul", *[self._person(room, each, places[each.row.id]) for each in people]),
            el(
                ".slot",
                el("ul", *[self._bot(room, number, each, number < free) for number, each in enumerate(bots)])
                if bots
                else None,
            ),
            button("add-bot", _("Add a bot"), add, "quiet", "bot") if can_add else None,
        )

    def _person(self, room: Room, person: Person, place: int) -> Node:
        if not (room.is_host or person.row.is_you):
            return el("li", el(".member", *person_line(person)))
        show = self.opens(MemberScreen, person.row.id)
        line = [*person_line(person), icon("right")]
        return el(
            "li", el("button.member", *line, on=lambda value: show(), type="button", id=f"member-{place}")
        )

    def _bot(self, room: Room, number: int, strength: int, has_seat: bool) -> Node:
        label, change = _("Bot {number}", number=number + 1), partial(self._set_bot, number)
        no_seat = None if has_seat else el("span.presence", _("No seat"))
        if not room.is_host:
            who = el("span.words", el("strong", BOT_NAMES[strength]), el("span.note", STRENGTHS[strength]))
            return el("li", el(".member", face(strength), who, no_seat))
        remove = button(
            f"remove-bot-{number}",
            _("Delete {name}", name=label),
            partial(change, None),
            "quiet.square",
            "close",
        )
        return el(
            "li", el(".member.bot", bot_stepper(f"bot-{number}", label, strength, change), no_seat, remove)
        )
