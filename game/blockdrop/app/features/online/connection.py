"""The room that this tab is in. It goes on whichever screen is on top, and while the tab is hidden.

It joins the protocol to the transport's news and the clock, and keeps it across a reload.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from blockdrop.app.features.online.attendance import Attendance
from blockdrop.app.features.online.keeping import Keeping, Kept
from blockdrop.app.screen import App, Screen
from blockdrop.online.following import Following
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
        self._attendance: Attendance | None = None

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
        self._attend(None)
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
            self._attend(None)
        else:
            self._close()

    def _close(self) -> None:
        self._attend(None)
        self._is_open = False
        self._send.room_close()
        self._keeping.forget()

    def watch(self) -> None:
        if self._attendance:
            self._attendance.watch()

    def show_results(self) -> None:
        if self._attendance:
            self._attendance.show_results()

    def state_with(self, contest: Contest) -> dict[str, Any]:
        """For `window.blockdrop.state()`: a game's, and the room's own part."""
        of_the_room = self._screen.state() if self._screen else None
        return contest.state() | ({"room": of_the_room["room"]} if of_the_room else {})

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
        if not (self._attendance and app.screen is self._attendance.screen):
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
            self._attend(room.following)
            if self._attendance:
                self._attendance.has_ended = self._attendance.is_stored = kept["room"]["is_stored"]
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
        if self._is_hidden and self._screen:
            is_stored = self._attendance is not None and self._attendance.is_stored
            if snapshot := self._snapshots.take_if_changed(room, is_stored=is_stored):
                kept = {"opening": self._opening, "room": snapshot}
                self._keeping.keep(kept, room.me, is_closing=self._is_closing)
        room.flush()

    # The match

    def _keep_up_with(self, room: Room) -> None:
        before = self._attendance
        if room.ending:
            self._close()
        elif self._screen and room.game is not (before.game if before else None):
            self._attend(room.following)
        if before and before is not self._attendance:
            before.take_off_the_screen()
        game = self._attendance.game if self._attendance else None
        is_crowd = game is not None and len(game.logs) > 2 and not game.contest.is_over
        if self._is_open and (gather_ms := _CROWD_GATHER_MS * is_crowd) != self._gather_ms:
            self._gather_ms = gather_ms
            self._send.room_pace(gather_ms)
        if self._attendance:
            self._attendance.keep_up(is_hidden=self._is_hidden)

    def _attend(self, following: Following | None) -> None:
        """A match that is being fetched afresh has the same `following`, and hasn't ended."""
        if self._attendance and self._attendance.following is not following:
            self._attendance.end()
        self._attendance = None
        if following and self.room and self._screen:
            self._attendance = Attendance(self._app, self, self.room, following, self._screen)
