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
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.stage.atmosphere import Atmosphere
from blockdrop.app.stage.buttons import mute_button
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import Action, button
from blockdrop.online.following import LEAD_IN_MS, Following
from blockdrop.online.room import Room
from blockdrop.play.contest import Contest
from blockdrop.play.engine import Engine
from blockdrop.replay.recording import Recording
from blockdrop.text import _, catalog, figures, joined

_BACK = _("Back to the game")
_CUT_OFF = _("No connection. Trying again.")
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
        self._connection, self._room, self._rooms_thinking = connection, room, thinking
        self._following, self._game = following, following.game
        self._trouble: Node | None = None
        self._trouble_cause: tuple[bool, dict[int, int], str] = (False, {}, "")
        self._advanced_to = room.now
        self._shown_times: list[int] = []  # of the rivals on show
        self._shown_lengths = [*map(len, following.game.logs)]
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
        rivals = self._rivals_on_show()
        if (times := [well.time for well in rivals]) != self._shown_times:  # they jump, and can't be foreseen
            self._shown_times, self._still_until = times, 0
            if not self.plays or (
                rivals and (rivals[0].falling is None or rivals[0].playfield.incoming.attacks)
            ):
                self._unchanged_until = 0
        still_ms, large_ms = super().update_stage(is_redrawn)
        self._show_the_crowds_keys()
        return min(still_ms, _SPREAD_FRAME_MS) if rivals and self._game.is_spreading else still_ms, large_ms

    def _show_the_crowds_keys(self) -> None:
        """A person's, as they come. What a well does by itself waits for the next tenth of a second."""
        before, self._shown_lengths = self._shown_lengths, [*map(len, self._game.logs)]
        if before != self._shown_lengths and self._session.phase == "playing":
            for seat in self._following.signed:
                if before[seat] != self._shown_lengths[seat]:
                    self._views.show_move(self.contest, seat)

    def _rivals_on_show(self) -> list[Engine]:
        """The wells of other devices that have a large or a medium view."""
        seats = self._views.seats
        return [self.contest.wells[seat] for seat in seats[self.plays : 2 if len(seats) == 2 else 1]]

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
        graces = {seat: room.grace_left_ms(each.author) for seat, each in enumerate(entrants)}
        awaited = {
            seat: ms // 1000 for seat, ms in graces.items() if ms is not None and self._game.is_awaited(seat)
        }
        is_cut_off = self._connection.is_offline or room.phase != "in"
        cause = (is_cut_off, awaited, catalog.in_use.tag)
        if cause == self._trouble_cause:
            return
        names = joined(", ", [words.seat_name(self.contest.setup, seat) for seat in awaited])
        trouble = _CUT_OFF if is_cut_off else _("Waiting for {names}", names=names) if awaited else None
        seconds = 0 if is_cut_off else max(awaited.values(), default=0)
        was_cut_off, were_awaited, _language = self._trouble_cause
        if trouble and (is_cut_off != was_cut_off or awaited.keys() != were_awaited.keys()):
            self.app.out.send.announce(trouble)
        note = joined(" · ", [trouble, figures.clock(1000 * seconds) if seconds else None])
        self._trouble = el("p.notice.trouble", note) if trouble else None
        self._trouble_cause, self._unchanged_until = cause, 0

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

    def _ask(self) -> None:
        """The game goes on behind this menu, so its keys may still be coming."""
        self.app.ask(
            _("Give up the match?"),
            _("You lose it, and stay in the room."),
            [
                Command("resume", _BACK, self.app.back),
                Command("give-up", _("Give up the match"), self._forfeit),
            ],
        )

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
                button("resume", _BACK, self.escape, "primary", "play"),
                button("forfeit", _("Give up the match"), self._ask),
            ),
            el(".slot", *self._game.in_the_pause()),
            el(".row", to_settings, mute_button(self.app.settings)),
        )
