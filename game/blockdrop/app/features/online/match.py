"""A room's match on the screen. Nothing here can pause it, as its clock is the room's."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from blockdrop.app import words
from blockdrop.app.features import settings
from blockdrop.app.live.aiming import AimingScreen
from blockdrop.app.live.drivers import Person, Thinking
from blockdrop.app.live.session import COUNTDOWN_MS, Listener, Session
from blockdrop.app.live.watching import WatchingScreen
from blockdrop.app.page.clock import Still
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.atmosphere import Atmosphere
from blockdrop.app.stage.buttons import mute_button
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import Action, button
from blockdrop.online.following import LEAD_IN_MS, Following
from blockdrop.online.room import Room
from blockdrop.online.state import GRACE_MS
from blockdrop.play.contest import Contest
from blockdrop.play.engine import Engine
from blockdrop.replay.recording import Recording
from blockdrop.text import Text, _, catalog, joined

_SPREAD_FRAME_MS = 33  # between looks at a lone rival whose keys come by a relay


class Connection(Protocol):
    """What a match needs of connection.py."""

    @property
    def is_offline(self) -> bool: ...
    def advance(self) -> None: ...
    def flush(self) -> None: ...
    def show_results(self) -> None: ...
    def state_with(self, contest: Contest) -> dict[str, Any]: ...


class RoomSession(Session):
    """It follows a game that the room moves on."""

    def __init__(
        self,
        recording: Recording,
        people: Sequence[Person],
        listeners: Sequence[Listener],
        clock: Callable[[], int],
    ) -> None:
        """`clock` gives the time in the match, which is negative in the lead-in."""
        super().__init__(recording, people, listeners)
        self._clock = clock

    def advance(self, ms: int) -> None:
        time = self._clock()
        if self.phase == "countdown" and time < 0:
            self._count_to(min(COUNTDOWN_MS, -(time * COUNTDOWN_MS // LEAD_IN_MS)))
        elif self.phase == "countdown":
            self._count_to(0)
            self._move_on(self._cause())
        if self.phase == "ending":
            self.ms_left -= ms
        elif self.phase in ("playing", "break"):
            self._follow_the_game()

    def resume(self) -> None:
        if self.phase == "playing":
            self._take_controls()
        elif self.phase == "countdown" and self._clock() < 0:
            self._tell_beat()


class MatchScreen(WatchingScreen, AimingScreen):
    can_pause = False

    def __init__(
        self, app: App, connection: Connection, room: Room, following: Following, thinking: Thinking
    ) -> None:
        self._connection, self._room, self._following, self._game = (
            connection,
            room,
            following,
            following.game,
        )
        self._rooms_thinking = thinking
        self._trouble: Node | None = None
        self._trouble_cause: object = None
        self._advanced_to = room.now
        self._shown_time = 0  # of the rival who is shown move by move
        super().__init__(app, following.game)

    def _own_seats(self) -> list[int]:
        return [] if (seat := self._following.own_seat) is None else [seat]

    def _start(self, people: Sequence[Person], listeners: Sequence[Listener]) -> tuple[Session, Thinking]:
        return RoomSession(self._game, people, listeners, self._clock), self._rooms_thinking

    def _clock(self) -> int:
        return self._room.now - self._following.starts_at

    # Time

    def enter(self) -> None:
        self._connection.advance()
        self._advanced_to = self._room.now
        super().enter()

    def advance(self, ms: int) -> None:
        """By the room's clock, which unlike the page's drops no time at a stall."""
        self._connection.advance()
        ms, self._advanced_to = self._room.now - self._advanced_to, self._room.now
        self.uses_workers = self._thinking.uses_workers  # it may have inherited a bot
        super().advance(ms)
        if self.app.screen is self:
            self._look_for_trouble()

    def stalled(self) -> None:
        self.advance(0)

    def interrupt(self) -> None:
        """The keys have been let go, and the match goes on."""

    def update_stage(self, is_redrawn: bool) -> Still:
        """This follows every event, so a key goes out before its own frame is drawn."""
        self._connection.flush()
        rival = self._rival_on_show()
        if rival and rival.time != self._shown_time:  # its clock jumps, so nothing of it can be foreseen
            self._shown_time, self._still_until = rival.time, 0
            if not self.plays or rival.falling is None or rival.playfield.incoming.attacks:
                self._unchanged_until = 0
        still_ms, large_ms = super().update_stage(is_redrawn)
        return min(still_ms, _SPREAD_FRAME_MS) if rival and self._game.is_spreading else still_ms, large_ms

    def _rival_on_show(self) -> Engine | None:
        seats, wells = self._views.seats, self.contest.wells
        return wells[seats[0]] if not self.plays else wells[seats[1]] if len(seats) == 2 else None

    # Ways out

    def shortcuts(self) -> dict[str, Action]:
        return {}

    def escape(self) -> None:
        if self._session.phase == "ending":
            self._end()
        elif self.is_in_the_match:
            self.app.push(MatchMenu(self.app, self))
        else:
            self.app.back()

    @property
    def is_in_the_match(self) -> bool:
        """Whether its player has a well, or will have one in the next round."""
        seat = self._following.own_seat
        if seat is None or self.contest.contestants[seat].has_left or self._game.is_leaving(seat):
            return False
        return self.contest.setup.mode.has_rounds or self.contest.wells[seat].status == "playing"

    def forfeit(self) -> None:
        if (seat := self._following.own_seat) is not None:
            self._game.leave(seat)

    def _end(self) -> None:
        self._session.close()
        self._connection.show_results()

    def _while_watching(self) -> list[Child]:
        label = _("Menu") if self.is_in_the_match else _("Back to the room")
        return [button("to-the-room", label, self.escape)]

    # What it shows

    def _look_for_trouble(self) -> None:
        room, entrants = self._room, self._following.match.entrants
        away = [seat for seat, each in enumerate(entrants) if room.is_away(each.author)]
        cause = (self._connection.is_offline, room.phase == "in", list(filter(self._game.is_awaited, away)))
        if (cause, catalog.in_use.tag) != self._trouble_cause:
            self._trouble_cause, trouble = (cause, catalog.in_use.tag), self._words_for(*cause)
            self._trouble, self._unchanged_until = el("p.notice.trouble", trouble) if trouble else None, 0
            if trouble:
                self.app.out.send.announce(trouble)

    def _words_for(self, is_offline: bool, is_in: bool, awaited: list[int]) -> Text | None:
        seconds = GRACE_MS // 1000
        if is_offline and self.is_in_the_match:
            return _("No connection. Play on: it has {seconds} seconds to come back.", seconds=seconds)
        if is_offline or not is_in:
            return _("No connection. Trying again.")
        names = joined(", ", [words.seat_name(self.contest.setup, seat) for seat in awaited])
        return (
            _("Waiting up to {seconds} seconds for {names}.", seconds=seconds, names=names)
            if awaited
            else None
        )

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        scene = super()._scene_of(contest, count)
        if self._trouble is None:
            return scene
        return (scene[0]._replace(note=el(".slot", scene[0].note, self._trouble)), *scene[1:])

    def state(self) -> dict[str, Any]:
        return self._connection.state_with(self.contest)


class MatchMenu(Screen):
    """It takes the place of the pause."""

    name = "match_menu"
    first_focus = "resume"
    pause_escapes = True
    keeps_awake = True

    def __init__(self, app: App, game: MatchScreen) -> None:
        super().__init__(app)
        self._game = game

    def atmosphere(self) -> Atmosphere:
        return Atmosphere(presence="still")

    def _forfeit(self) -> None:
        self._game.forfeit()
        self.app.back(1 if len(self._game.contest.wells) == 2 else 2)

    def view(self) -> Node:
        rules = self._game.contest.setup.rules
        to_settings = button(
            "settings", _("Settings"), partial(settings.show_settings, self.app, rules), "quiet", "settings"
        )
        return el(
            ".page.centred.card",
            el("div", el("h1", _("Still playing")), el("p.note", _("An online match can't be paused."))),
            el(
                ".stacked",
                button("resume", _("Back to the game"), self.escape, "primary", "play"),
                button("forfeit", _("Give up the match"), self._forfeit),
            ),
            el(".slot", *self._game.in_the_pause()),
            el(".row", to_settings, mute_button(self.app.settings)),
        )
