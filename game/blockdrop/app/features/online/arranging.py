"""The screens over the room's on which things are changed: its set-up, and one member."""

from functools import partial
from typing import Any

from blockdrop.app import words
from blockdrop.app.features.online import troubles
from blockdrop.app.features.online.party import Party, handicaps_in
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.option_rows import option_row, rules_choices
from blockdrop.app.ui.widgets import button, choices, listing, setting, stepper, switch
from blockdrop.online.room import Room
from blockdrop.online.state import GAMES, ROWS, Options, RoomState
from blockdrop.play import handicaps
from blockdrop.play.handicaps import WINS
from blockdrop.text import Text, _, joined, ngettext


def terms_of(options: Options) -> Text:
    """All of the set-up but the game itself."""
    rows = ngettext("{count} row", "{count} rows", options.rows) if options.has_rows else None
    rounds = _("First to {rounds}", rounds=options.wins) if options.mode.has_rounds else None
    return joined(" · ", [words.RULES_TITLES[options.rules], rows, rounds])


class PartyScreen(Screen):
    """It follows the room."""

    keeps_awake = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.party = app.shared(Party)

    def watched(self) -> object:
        self.party.announce_changes()
        return self.party.watched(), self.party.ending

    def view(self) -> Node:
        room, ending = self.party.room, self.party.ending
        if room and room.state:
            return self._inside(room, room.state)
        trouble = ending or troubles.LOST
        return self.page(trouble.title, el("p.note", trouble.advice, role="alert"), kind="online.narrow")

    def _inside(self, room: Room, state: RoomState) -> Node:
        raise NotImplementedError


class SetUpScreen(PartyScreen):
    name = "room_setup"
    first_focus = "done"

    def _set(self, name: str, value: Any) -> None:
        room = self.party.room
        if room and room.state:
            room.set_options(room.state.options._replace(**{name: value}))

    def _inside(self, room: Room, state: RoomState) -> Node:
        rows = self._rows(room, state) if room.is_host else []
        done = button("done", _("Done"), self.escape, "primary")
        return self.page(_("Set up"), listing(*rows) if rows else None, done, kind="online")

    def _rows(self, room: Room, state: RoomState) -> list[Child]:
        options = state.options
        titles = {key: each.title for key, each in GAMES.items()}
        game = choices("game", _("Game"), titles, options.game, partial(self._set, "game"))
        rules = rules_choices(options.rules, partial(self._set, "rules"))
        lock = switch("lock", _("Lock the room"), state.is_locked, room.set_locked)
        return [
            setting(_("Game"), GAMES[options.game].line, game),
            setting(_("Rules"), words.RULES_LINES[options.rules], rules),
            option_row("rows", ROWS, options.rows, partial(self._set, "rows")) if options.has_rows else None,
            option_row("wins", WINS, options.wins, partial(self._set, "wins"))
            if options.mode.has_rounds
            else None,
            setting(_("Lock the room"), _("Nobody new can join."), lock),
        ]


class MemberScreen(PartyScreen):
    """Everyone can change their own name here, and the host anyone's handicap."""

    name = "member"

    def __init__(self, app: App, id: str) -> None:
        super().__init__(app)
        self._id = id
        self._name: Text | str = ""

    def _set_handicap(self, name: str, value: Any) -> None:
        room = self.party.room
        if room and room.state and (member := room.state.member(self._id)):
            is_even = name == WINS.name and value == room.state.options.wins
            room.set_handicap(
                self._id,
                handicaps.handicap_of(member.handicap._asdict() | {name: None if is_even else value}),
            )

    def _ask_to_remove(self, room: Room) -> None:
        def remove() -> None:
            room.remove(self._id)
            self.app.back()

        self.app.ask(
            _("Remove {name}?", name=self._name),
            _("Anyone who has the invitation can join again, unless you lock the room."),
            [Command("cancel", _("Cancel")), Command("remove-them", _("Remove"), remove, "bad")],
        )

    def _inside(self, room: Room, state: RoomState) -> Node:
        person = next((each for each in self.party.people() if each.row.id == self._id), None)
        if person is None:
            gone = el("p.empty", _("{name} has left", name=self._name))
            return self.page(joined("", [self._name]), gone, kind="online.narrow")
        self._name, row = person.name, person.row
        rows = [self.party.name_row()] if row.is_you else []
        rows += self._handicap_rows(state.options, row.handicap) if room.is_host else []
        remove = button("remove", _("Remove"), partial(self._ask_to_remove, room), "bad", "close")
        return self.page(
            joined("", [person.name]),
            listing(*rows) if rows else None,
            button("done", _("Done"), self.escape, "primary"),
            remove if room.is_host and not row.is_you else None,
            kind="online.narrow",
        )

    def _handicap_rows(self, options: Options, handicap: handicaps.Handicap) -> list[Node]:
        values = handicap._replace(wins=handicap.wins or options.wins)._asdict()
        return [
            setting(
                each.label,
                None,
                stepper(
                    each.name,
                    each.label,
                    each.choices,
                    values[each.name],
                    partial(self._set_handicap, each.name),
                ),
            )
            for each in handicaps_in(options)
        ]
