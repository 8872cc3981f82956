"""The results of the match that has just ended, with a rematch one tap away."""

from functools import partial
from typing import Any

from blockdrop.app import words
from blockdrop.app.features.online import reactions
from blockdrop.app.features.online.arranging import terms_of
from blockdrop.app.features.online.connection import Connection
from blockdrop.app.features.online.party import Party, ready_button
from blockdrop.app.features.online.roster import person_row
from blockdrop.app.features.online.troubles import LOST
from blockdrop.app.live.room_results import RoomResults
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Child, el
from blockdrop.app.ui.widgets import Action, button
from blockdrop.online.game import OnlineGame
from blockdrop.online.state import GAMES, Options
from blockdrop.text import Text, _, joined


class RematchScreen(RoomResults):
    first_focus = "rematch"
    keeps_awake = True

    def __init__(self, app: App, recording: OnlineGame, options: Options) -> None:
        super().__init__(app, recording)
        self._party = app.shared(Party)
        self._options = options
        self._astray = [words.seat_name(self._setup, seat) for seat in sorted(recording.astray)]
        self._party.announce_changes()  # those made during the match, which the result then speaks over
        self.announce()

    def watched(self) -> object:
        self._party.announce_changes()
        return super().watched(), self._party.watched(), self._party.ending

    def state(self) -> dict[str, Any]:
        return self.app.shared(Connection).state_with(self._contest)

    def shortcuts(self) -> dict[str, Action]:
        room = self._party.room
        return {"restart": partial(room.set_ready, True)} if room else {}

    def _standing(self) -> Text | None:
        if not self._astray:
            return None
        return _(
            "This device lost track of these wells, so its results may differ from the others': {names}.",
            names=joined(", ", self._astray),
        )

    def _ways_on(self) -> list[Child]:
        party, room = self._party, self._party.room
        back = button("to-the-room", _("Room"), self.escape, "", "back")
        if room is None:
            return [
                el(".stacked.again", back, el("p.note.awaited", (party.ending or LOST).title, role="alert"))
            ]
        people = party.people()
        options = room.state.options if room.state else self._options
        is_the_same = self._options._replace(bots=options.bots) == options
        label = _("Rematch") if is_the_same and not self._setup.is_watched else _("Play next")
        rematch = ready_button("rematch", label, room)
        change = joined(" · ", [GAMES[options.game].title, terms_of(options)])
        return [
            el(
                ".stacked.online.again",
                el(".row", rematch, back),
                el(".slot", None if is_the_same else el("p", el("strong", change))),
                party.outlook(room),
                el("ul", *[person_row(each, is_brief=True) for each in people]),
                reactions.buttons(room.react) if len(people) > 1 else None,
            )
        ]
