"""This tab at one match of its room: when that is on the screen, its bots, its results and its replay."""

from blockdrop.app import games
from blockdrop.app.features import online
from blockdrop.app.features.online.match import Connection, MatchScreen
from blockdrop.app.live.drivers import Thinking
from blockdrop.app.live.room_results import RoomResults
from blockdrop.app.screen import App, Screen
from blockdrop.base.jobs import Waiting
from blockdrop.online.following import Following
from blockdrop.online.room import Room


class Attendance:
    def __init__(
        self, app: App, connection: Connection, room: Room, following: Following, lobby: Screen
    ) -> None:
        self._app, self._connection, self._room, self._lobby = app, connection, room, lobby
        self.following, self.game = following, following.game
        self._thinking = Thinking(self.game, app.workers, app.host.stopwatch)
        self.screen: MatchScreen | None = None  # once it has been shown
        self.has_ended = self.is_stored = False

    def keep_up(self, *, is_hidden: bool) -> None:
        """Runs the bots, and shows or stores the match when that is due, whichever screen is on top."""
        app, following, game = self._app, self.following, self.game
        if self.has_ended and self.is_stored:
            return
        is_on_top = app.screen is self.screen
        self._thinking.take_in()
        if is_hidden or not is_on_top:
            self._thinking.think(0)
        if not is_on_top:
            game.take_events()
        if not game.contest.is_over:
            is_watchable = self._is_at_hand and not following.match.is_over and following.is_caught_up
            if self.screen is None and (following.own_seat is not None or is_watchable):
                self.watch()
            return
        # Until it is settled, the room may rule that this device forfeited. But a hidden tab can't wait.
        if following.is_settled or is_hidden:
            self._store()
        if not self.has_ended and not is_on_top:
            self.has_ended = True
            if self.screen in app.screens or (self._is_at_hand and not game.contest.setup.is_watched):
                self.show_results()

    @property
    def _is_at_hand(self) -> bool:
        """Whether the player is on the room's screen or its last results, and not busy with another."""
        screens = self._app.screens
        return self._lobby is screens[-2 if isinstance(screens[-1], RoomResults) else -1]

    def watch(self) -> None:
        """Opens the match over the room's screen, in place of any other there."""
        if not self.has_ended:
            self.screen = MatchScreen(self._app, self._connection, self._room, self.following, self._thinking)
            self._show(self.screen)

    def show_results(self) -> None:
        self.has_ended = True
        self._show()
        self._app.persistence.ask_once()
        online.show_results(self._app, self.game, self.following.match.options)

    def take_off_the_screen(self) -> None:
        if self.screen in self._app.screens:
            self._show()

    def _show(self, *over: Screen) -> None:
        screens = self._app.screens
        if self._lobby in screens:
            self._app.home(*screens[1 : screens.index(self._lobby) + 1], *over)

    def end(self) -> None:
        """The match is kept if it ended here, or if the player had a seat and got far in it."""
        game = self.game
        game.take_events()
        if game.contest.is_over or (not game.contest.setup.is_watched and games.is_worth_keeping(game)):
            self._store()

    def _store(self) -> None:
        """At once, as the next match would close a progress bar. The job then only waits for its rank."""
        if not self.is_stored:
            self.is_stored = True
            next((each for each in self._app.saves.finish_game(self.game) if isinstance(each, Waiting)), None)
