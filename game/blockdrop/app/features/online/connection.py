"""The room that this tab is in. It goes on whichever screen is on top, and while the tab is hidden.

It joins the protocol to the transport's news, the clock, the bots' worker, the saves and the screens.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from blockdrop.app import games
from blockdrop.app.features import online
from blockdrop.app.features.online.keeping import Keeping, Kept
from blockdrop.app.features.online.match import MatchScreen
from blockdrop.app.live.drivers import Thinking
from blockdrop.app.screen import App, Screen
from blockdrop.base.jobs import Waiting
from blockdrop.online.following import Following
from blockdrop.online.game import OnlineGame
from blockdrop.online.packets import Card
from blockdrop.online.reloading import Snapshots, restore
from blockdrop.online.room import Room
from blockdrop.online.state import Options
from blockdrop.play.contest import Contest

_HICCUP_MS = 2500  # not worth a word: a relay that limits its rate refuses for a second or two
_CROWD_GATHER_MS = 25  # waking Python costs more than a packet does, so a crowd's packets come together


class Connection:
    def __init__(self, app: App) -> None:
        self._app, self._send = app, app.out.send
        self.room: Room | None = None  # once the transport has opened
        self.relays: dict[str, str] = {}  # the state of each
        self.has_failed = False
        self._screen: Screen | None = None  # the room's, until the player leaves
        self._is_open = False
        self._opening: dict[str, Any] = {}  # what it takes to open the same room again
        self._kept: Kept | None = None  # by the page that was in this room before
        self._options: Options | None = None  # of a room that is to be created
        self._card: Card | None = None  # as the player chose at the door
        self._was_online = self._is_hidden = self._is_closing = False
        self._clock_offset = 0.0  # add it to a timestamp for the room's clock
        self._clocks_at_hiding = (0.0, 0.0)  # the room's, and the calendar's
        self._keeping, self._snapshots = Keeping(app), Snapshots()
        self._gather_ms = 0
        self._following: Following | None = None
        self._game: OnlineGame | None = None
        self._thinking: Thinking | None = None
        self._match_screen: MatchScreen | None = None
        self._results: Screen | None = None
        self._was_shown = self._has_ended = self._is_stored = False  # of the match

    # For the room's screens

    def open(
        self,
        code: str,
        relays: Sequence[str],
        ice_servers: Sequence[Mapping[str, str]],
        card: Card,
        *,
        creates: bool,
        screen: Screen,
        fragment: str,
        options: Options | None = None,
    ) -> None:
        """The room lasts while `screen` is in the stack. `fragment` is kept in the address.

        A player who has just closed a tab in this room is the same member again.
        """
        kept = self._keeping.take_from_a_closed_tab(code)
        opening = {"code": code, "relays": relays, "ice_servers": ice_servers, "fragment": fragment}
        self._open(opening | {"secret": kept["opening"]["secret"] if kept else ""}, screen, kept)
        self._card, self._options = card, (options or Options()) if creates else None

    def resume(self, code: str, screen: Screen) -> bool:
        """If this tab was in that room before a reload, it goes on there. The player has agreed already."""
        if kept := self._keeping.take_after_a_reload(code):
            self._open(kept["opening"], screen, kept)
            self._card = None
        return kept is not None

    def _open(self, opening: dict[str, Any], screen: Screen, kept: Kept | None) -> None:
        if self.room and self._is_open:
            self.room.leave_at_once()
        self._follow(None)
        self.room, self.relays, self._kept = None, dict.fromkeys(opening["relays"], "connecting"), kept
        self._opening, self._screen, self._is_open, self._gather_ms = opening, screen, True, 0
        self.has_failed = self._was_online = False
        self._send.room_open(opening["code"], opening["relays"], opening["ice_servers"], opening["secret"])
        self._send.show_link(opening["fragment"])

    @property
    def is_offline(self) -> bool:
        """Whether it has been in touch, and now has neither a relay nor a direct link."""
        return self._was_online and self.room is not None and self.room.out_of_touch_ms > _HICCUP_MS

    def leave(self) -> None:
        """The goodbye goes out behind whatever screen comes next."""
        if self._screen:
            self._send.forget_link()
            self._depart()

    def _depart(self) -> None:
        self._screen = None
        if self.room and not self.room.ending:
            self.room.leave()
            self._follow(None)
        else:
            self._close()

    def _close(self) -> None:
        self._follow(None)
        self._is_open = False
        self._send.room_close()
        self._keeping.forget()

    def watch(self) -> None:
        """Opens the match in progress over the room's screen, in place of any other there."""
        if self._screen and self.room and self._following and self._thinking and not self._has_ended:
            self._was_shown = True
            self._match_screen = MatchScreen(self._app, self, self.room, self._following, self._thinking)
            self._show(self._match_screen)

    def show_results(self) -> None:
        if self._game and self._following:
            self._has_ended = True
            self._show()
            self._app.persistence.ask_once()
            online.show_results(self._app, self._game, self._following.match.options)
            self._results = self._app.screen

    def state_with(self, contest: Contest) -> dict[str, Any]:
        """For `window.blockdrop.state()`: a game's, and the room's own part."""
        of_the_room = self._screen.state() if self._screen else None
        return contest.state() | ({"room": of_the_room["room"]} if of_the_room else {})

    def _show(self, *over: Screen) -> None:
        screens = self._app.screens
        if self._screen in screens:
            self._app.home(*screens[1 : screens.index(self._screen) + 1], *over)

    # Time, and the transport's news

    def advance(self) -> None:
        if self.room:
            self.room.advance(self._now())

    def _now(self) -> int:
        return int(self._app.timestamp + self._clock_offset)

    def hear(self, news_json: str, timestamp: float) -> None:
        if not self._is_open:
            return
        app = self._app
        app.timestamp = timestamp
        if self.room and self._keeping.has_moved:
            self.room.ending = "moved"
        if self._is_hidden:
            self._count_the_sleep()
        for kind, *values in json.loads(news_json):
            self._take(kind, values)
        app.pass_time(timestamp)
        if app.screen is not self._match_screen:
            self.advance()
        if self._screen and self._screen not in app.screens:
            self._depart()
        if (room := self.room) and self._is_open:
            self._keep_up_with(room)
            self.flush()

    def _count_the_sleep(self) -> None:
        """A browser's own clock may stop while the device sleeps, but a well's must not."""
        now, unix_seconds = self._clocks_at_hiding
        by_the_calendar = now + 1000 * (self._app.host.unix_seconds() - unix_seconds)
        if (slept_ms := by_the_calendar - self._now()) > 1000:
            self._clock_offset += slept_ms

    def _take(self, kind: str, values: list[Any]) -> None:
        if kind == "opened":
            self._enter(*values)
        elif kind == "relay":
            self.relays[values[0]] = values[1]
        elif kind == "hidden":
            self._hide(*values)
        elif kind == "closing":
            self._hide(True)
            self._is_closing = True
        elif kind == "failed":
            self.has_failed = True
        if self.room:
            self.room.take_news(kind, values, self._now())
            self._was_online |= self.room.card.has_relay

    def _enter(self, me: str, secret: str) -> None:
        host, kept, card = self._app.host, self._kept, self._card or Card()
        self._opening["secret"], self._snapshots = secret, Snapshots()
        if kept:
            away_ms = max(1, 1000 * (host.unix_seconds() - kept["at"]))
            self._clock_offset = kept["room"]["now"] + away_ms - self._app.timestamp
        self._clocks_at_hiding = (self._now(), host.unix_seconds())
        self.room = room = Room(me, card, self._send, self._now(), host.draw_seed, host.unix_seconds)
        if kept:
            restore(room, kept["room"])
            if self._card:
                room.set_card(room.card._replace(name=card.name, is_relay_only=card.is_relay_only))
            self._follow(room.following)
            self._has_ended = self._is_stored = kept["is_stored"]
            self._keeping.forget()
        elif self._options:
            room.create(self._options)

    def _hide(self, is_hidden: bool) -> None:
        self._is_hidden, self._is_closing = is_hidden, is_hidden and self._is_closing
        self._clocks_at_hiding = (self._now(), self._app.host.unix_seconds())
        self._snapshots.forget()
        if not is_hidden and self.room:
            self._keeping.forget()

    def flush(self) -> None:
        """A hidden tab may be ended without warning, so it keeps what it is about to say."""
        room = self.room
        if room is None or not self._is_open:
            return
        if self._is_hidden and self._screen and (snapshot := self._snapshots.take_if_changed(room)):
            kept = {"opening": self._opening, "room": snapshot, "is_stored": self._is_stored}
            self._keeping.keep(kept, room.me, is_closing=self._is_closing)
        room.flush()

    # The match

    def _keep_up_with(self, room: Room) -> None:
        app = self._app
        is_showing = self._match_screen in app.screens
        if room.ending:
            self._close()
        elif self._screen and (room.following, room.game) != (self._following, self._game):
            self._follow(room.following)
        if is_showing and self._match_screen is None:
            self._show()
        game, following = self._game, self._following
        is_crowd = game is not None and len(game.logs) > 2 and not game.contest.is_over
        if self._is_open and (gather_ms := _CROWD_GATHER_MS * is_crowd) != self._gather_ms:
            self._gather_ms = gather_ms
            self._send.room_pace(gather_ms)
        if game and following and self._thinking and not (self._has_ended and self._is_stored):
            self._attend_to(following, self._thinking, is_showing=is_showing)

    def _attend_to(self, following: Following, thinking: Thinking, *, is_showing: bool) -> None:
        app, game = self._app, following.game
        thinking.take_in()
        if app.screen is not self._match_screen or self._is_hidden:
            thinking.think(0)
        if app.screen is not self._match_screen:
            game.take_events()
        is_at_hand = app.screen in (self._screen, self._results)
        if not game.contest.is_over:
            is_watchable = is_at_hand and not following.match.is_over and following.is_caught_up
            if not self._was_shown and (following.own_seat is not None or is_watchable):
                self.watch()
            return
        # Until it is settled, the room may rule that this device forfeited. But a hidden tab can't wait.
        if following.is_settled or self._is_hidden:
            self._store(game)
        if not self._has_ended and app.screen is not self._match_screen:
            self._has_ended = True
            if is_showing or (is_at_hand and not game.contest.setup.is_watched):
                self.show_results()

    def _follow(self, following: Following | None) -> None:
        """The last match is kept if it ended here, or if the player had a seat and got far in it."""
        app, game = self._app, self._game
        if game and following is not self._following:
            game.take_events()
            if game.contest.is_over or (not game.contest.setup.is_watched and games.is_worth_keeping(game)):
                self._store(game)
        self._following, self._game = following, following.game if following else None
        self._thinking = Thinking(following.game, app.workers, app.host.stopwatch) if following else None
        self._match_screen = None
        self._was_shown = self._has_ended = self._is_stored = False

    def _store(self, game: OnlineGame) -> None:
        """At once, as the next match would close a progress bar. The job then only waits for its rank."""
        if not self._is_stored:
            self._is_stored = True
            self._snapshots.forget()
            next((each for each in self._app.saves.finish_game(game) if isinstance(each, Waiting)), None)
