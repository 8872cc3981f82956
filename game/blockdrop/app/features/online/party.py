"""The people in the room, as every screen of it shows and announces them."""

from typing import NamedTuple

from blockdrop.app import words
from blockdrop.app.features import challenges
from blockdrop.app.features.online import reactions, troubles
from blockdrop.app.features.online.connection import Connection
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, field, setting
from blockdrop.base.options import Choice
from blockdrop.online.members import Row
from blockdrop.online.room import Room
from blockdrop.online.state import Options
from blockdrop.play.handicaps import WINS, options_for
from blockdrop.play.seats import NAME
from blockdrop.text import Text, _, joined, ngettext, pgettext

READY = pgettext("to play", "Ready")
_DELAY_STEP_MS = 10
_MOST_NAMED = 3  # in a sentence


class Person(NamedTuple):
    row: Row  # its delay is a steady one
    name: Text | str  # unlike anyone else's here
    place: int  # among all who have been in the room, so it stays when others leave
    handicaps: list[Text]


def handicaps_in(options: Options) -> list[Choice[int]]:
    """Those that make a difference to the room's game."""
    usual = options_for(has_garbage=bool(options.mode.rivals))
    return [each for each in usual if each is not WINS or options.mode.has_rounds]


def _steady(shown_ms: int | None, delay_ms: int | None) -> int | None:
    """It follows only a change that matters, so that the list holds still."""
    if delay_ms is None or (shown_ms and abs(delay_ms - shown_ms) <= max(_DELAY_STEP_MS, shown_ms // 4)):
        return shown_ms
    return max(1, round(delay_ms / _DELAY_STEP_MS)) * _DELAY_STEP_MS


class Party:
    """`app.shared(Party)`"""

    def __init__(self, app: App) -> None:
        self._app, self._connection = app, app.shared(Connection)
        self._number = 10 + int(app.host.draw_id(), 16) % 90
        self._delays: dict[str, int | None] = {}
        self._announced: dict[str, Person] = {}

    @property
    def room(self) -> Room | None:
        """Only while the player is in it."""
        room = self._connection.room
        return room if room and room.phase == "in" else None

    @property
    def ending(self) -> troubles.Trouble | None:
        room = self._connection.room
        return troubles.ENDINGS.get(room.ending) if room and room.ending else None

    # The player's name

    @property
    def own_name(self) -> str:
        return challenges.own_name(self._app) or self._stand_in

    @property
    def _stand_in(self) -> str:
        return str(_("Player {number}", number=self._number))[: NAME.LONGEST]

    def _rename(self, typed: str) -> None:
        challenges.rename(self._app, words.typed_name(typed))
        if self.room:
            self.room.set_name(self.own_name)

    def name_row(self) -> Node:
        label, name = _("Your name"), challenges.own_name(self._app)
        stand_in = self.room.card.name if self.room and not name else self._stand_in
        return setting(label, None, field("your-name", label, name, self._rename, placeholder=stand_in))

    # Who is there

    def people(self) -> list[Person]:
        room = self.room
        if not (room and room.state):
            return []
        places = {member.id: place for place, member in enumerate(room.state.members)}
        rows, people, taken = room.roster(), [], set[str]()
        in_force = handicaps_in(room.state.options)
        self._delays = {row.id: _steady(self._delays.get(row.id), row.delay_ms) for row in rows}
        for row in rows:
            name = words.person_name(words.typed_name(row.name), places[row.id])
            while str(name).casefold() in taken:
                name = joined(" ", [name, f"({places[row.id] + 1})"])
            taken.add(str(name).casefold())
            handicaps = [
                _("{name}: {result}", name=each.label, result=each.choices[value])
                for each in in_force
                if (value := row.handicap.changes.get(each.name)) is not None
            ]
            people.append(
                Person(row._replace(delay_ms=self._delays[row.id]), name, places[row.id], handicaps)
            )
        return people

    def watched(self) -> object:
        room = self.room
        return room and (room.state, room.can_start, room.is_ready, room.game is None, self.people())

    def announce_changes(self) -> None:
        """Nothing is said of those who were there when the player came in."""
        before, send = self._announced, self._app.out.send
        now = self._announced = {each.row.id: each for each in self.people()}
        if before == now or not any(each.row.is_you and id in now for id, each in before.items()):
            return
        arrivals = [_("{name} has joined", name=each.name) for id, each in now.items() if id not in before]
        departures = [_("{name} has left", name=each.name) for id, each in before.items() if id not in now]
        news = arrivals + departures
        for id in filter(before.__contains__, now):
            row, name, old = now[id].row, now[id].name, before[id].row
            if row.is_host and not old.is_host:
                news.append(_("The host is now {name}", name=name))
            if row.status == "ready" and old.status != "ready" and not row.is_you:
                news.append(_("{name} is ready", name=name))
            if row.reaction is not None and row.reaction != old.reaction:
                news.append(_("{name}: {result}", name=name, result=reactions.WORDS[row.reaction]))
        if arrivals:
            send.sound("countdown")
        if news:
            send.announce(joined(". ", news))

    def awaited(self) -> list[Person]:
        """The others without whom the next match won't start by itself."""
        return [each for each in self.people() if each.row.status == "not_ready" and not each.row.is_you]

    def outlook(self, room: Room) -> Node:
        """What the next match waits for."""
        players = sum(each.row.status not in ("watching", "away") for each in self.people())
        bots = len(room.state.options.bots) if room.state and players else 0
        names = [each.name for each in self.awaited()]
        if room.is_match_on:
            line = _("A match is under way.")
        elif players + bots < 2:
            line = _("It takes two to play, or one and a bot.")
        elif names and not (room.is_ready or room.card.is_watching):
            line = _("It starts when everyone is ready.")
        elif len(names) > _MOST_NAMED:
            line = ngettext("Waiting for {count} player", "Waiting for {count} players", len(names))
        elif names:
            line = _("Waiting for {names}", names=joined(", ", names))
        else:
            line = _("It starts as soon as you are ready.")
        return el("p.note.awaited", line, role="status")


def ready_button(id: str, label: Text, room: Room, *, is_the_next_step: bool = True) -> Node:
    """Once it is pressed it says so, and a second press takes that back."""
    if room.is_ready:
        return button(id, READY, room.toggle_ready, "big.is-ready", "tick", aria_pressed=True)
    return button(
        id, label, room.toggle_ready, "big.primary" if is_the_next_step else "big", aria_pressed=False
    )
