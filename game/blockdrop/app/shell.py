"""The stack of screens, and what the page is shown of the top one.

After every event, `present` sends the page whatever differs from what that screen wants.
"""

from typing import Any, NamedTuple

from blockdrop.app.dialogs import WorkingScreen
from blockdrop.app.input.devices import Devices
from blockdrop.app.page.clock import Clock
from blockdrop.app.page.messages import Slot
from blockdrop.app.page.outbox import Message, Outbox
from blockdrop.app.player.settings import Settings
from blockdrop.app.screen import Screen
from blockdrop.app.stage.buttons import mute_button, pause_button, thumb_buttons
from blockdrop.app.stage.stage import Stage
from blockdrop.app.ui.form import Form
from blockdrop.app.ui.nodes import Node, flatten
from blockdrop.app.workers.pool import Workers
from blockdrop.base.errors import PlayerError
from blockdrop.saves.notices import Notices
from blockdrop.text import Text, joined


class _KeptLink(NamedTuple):
    screen_name: str
    until_used: bool
    earlier: list[Screen]  # the stack as it was when the link came


class Shell:
    screen: Screen  # the top one, once the shell has been started

    def __init__(
        self,
        out: Outbox,
        settings: Settings,
        devices: Devices,
        stage: Stage,
        notices: Notices,
        workers: Workers,
    ) -> None:
        self._out, self._settings, self._devices, self._stage = out, settings, devices, stage
        self._notices, self._workers = notices, workers
        self._screens: list[Screen] = []
        self._clock = Clock()
        self._form = Form()
        self._used = ""  # the control that was used since the last description
        self._serial = 0
        self._descriptions = 0  # any of them may follow a change of settings
        self._stale = True
        self._link: _KeptLink | None = None

    # The stack

    def start(self, menu: Screen) -> None:
        self._screens, self.screen = [menu], menu

    def push(self, screen: Screen) -> None:
        self._show([*self._screens, screen])

    def push_or_replace(self, screen: Screen) -> None:
        """It takes the place of a top screen of its own kind."""
        below = self._screens[:-1] if type(self.screen) is type(screen) else self._screens
        self._show([*below, screen])

    def back(self, screens: int = 1) -> None:
        self._show(self._screens[:-screens] or self._screens[:1])

    def back_to(self, name: str) -> None:
        self.back([screen.name for screen in reversed(self._screens)].index(name))

    def home(self, *then: Screen) -> None:
        self._show([self._screens[0], *then])

    def _show(self, screens: list[Screen]) -> None:
        if refusals := self._form.close():
            self._out.send.toast(joined(" ", refusals))
        self.screen.leave()
        self.screen.problem = None
        self._screens, self.screen, self._form.handlers = screens, screens[-1], {}
        self._serial += 1
        self._clock.stop()
        self._devices.forget_strokes()
        self._stage.reset()
        if not any(screen.uses_workers for screen in screens):
            self._workers.stop()
        self.redraw()
        self.screen.enter()

    def redraw(self) -> None:
        self._stale = True

    def refocus(self) -> None:
        self.screen.focus = ""
        self._serial += 1
        self.redraw()

    def complain(self, problem: Text) -> None:
        if self.screen.layout == "page":
            self.screen.problem = problem
            self.redraw()
        else:
            self._out.send.toast(problem)

    def game_state(self) -> dict[str, Any] | None:
        """Of the nearest screen that has a game."""
        return next(filter(None, (screen.state() for screen in reversed(self._screens))), None)

    def mode_in_play(self) -> str:
        """Of the game that is under the pause, if there is one."""
        return max(screen.mode_in_play for screen in self._screens)

    # The address

    def link_changed(self) -> None:
        self._link = None

    def keep_link(self, screen_name: str, *, until_used: bool = False) -> None:
        """The link stays in the address while the screen that it opens is in the stack.

        So a reload opens it again, and so does a chat app's "open in the browser".
        """
        self._link = _KeptLink(screen_name, until_used, self._screens)

    def _is_link_open(self, link: _KeptLink) -> bool:
        names = (link.screen_name, WorkingScreen.name)
        return any(screen.name in names and screen not in link.earlier for screen in self._screens)

    def _forget_link(self) -> None:
        self._link = None
        self._out.send.forget_link()

    # Events

    def pass_time(self, timestamp: float, *, is_frame: bool = False) -> bool:
        """Returns whether the screen is still the one that the player was looking at."""
        screen = self.screen
        if screen.animates:
            ms = self._clock.passed(timestamp, is_frame=is_frame)
            if ms is None:
                screen.stalled()
            else:
                screen.advance(ms)
        return screen is self.screen

    def use_control(self, name: str, value: str) -> None:
        """A control that has left the screen since the page reported it is passed over."""
        self._form.commit()
        if self._link and self._link.until_used:
            self._forget_link()
        if handler := self._form.handlers.get(name):
            self.screen.focus, self.screen.problem, self._used = name, None, name
            self.redraw()
            try:
                handler(value)
            except PlayerError as error:  # a toast, since a box would move the controls under the pointer
                self._out.send.toast(error.text)

    def type_in(self, name: str, text: str) -> None:
        self._form.type(name, text)
        self.screen.focus = name
        self.redraw()

    def leave_field(self, name: str) -> bool:
        """Returns whether anything had been typed in it."""
        self.redraw()
        return self._form.is_typing_in(name) and self._form.commit()

    def interrupt(self) -> None:
        """The player has gone, and the releases of their keys will go elsewhere."""
        if self._form.commit():
            self.redraw()
        self.release_all()
        self.screen.interrupt()

    def release_all(self) -> None:
        for hold in self._devices.let_go():
            self.screen.release(*hold)
        self._out.show.pressed([])

    def saves_changed(self) -> None:
        for screen in self._screens:
            screen.saves_changed()
        self.redraw()

    # The page

    def present(self) -> list[Message]:
        screen, out = self.screen, self._out
        if self._link and not self._is_link_open(self._link):
            self._forget_link()
        if (out.changed("watched", screen.watched()) or self._stale) and screen.is_ready_to_show():
            self._describe(screen)
        if scene := screen.scene():
            self._stage.show(scene)
        if not screen.animates:
            self._clock.stop()
        out.show.rest(self._clock.after(screen.still_for()))
        atmosphere = screen.atmosphere()
        if out.changed("needs", (screen.animates, screen.works, atmosphere, self._descriptions)):
            out.show.frames(screen.animates)
            out.show.working(screen.works)
            self._stage.set_atmosphere(atmosphere)
            out.show.awake(screen.animates)
        return out.take()

    def _describe(self, screen: Screen) -> None:
        form, out = self._form, self._out
        self._stale, form.handlers = False, {}
        self._descriptions += 1
        out.show.look(self._settings.look)
        out.show.language(self._settings["language"])
        out.show.volumes(self._settings.volumes)
        out.show.catch_back(len(self._screens) > 1)
        self._describe_buttons(screen)
        view = screen.view()
        nodes = form.describe([view] if view else [])
        used, self._used = self._used, ""
        if out.changed("occasion", (self._serial, screen.plays)) or (used and used not in form.handlers):
            self._devices.begin_tails()
        if out.changed("screen", (self._serial, screen.layout, nodes)):
            returns = screen.focus in form.handlers
            focus = "" if screen.plays else screen.focus if returns else screen.first_focus
            out.send.screen(
                {
                    "serial": self._serial,
                    "layout": screen.layout,
                    "nodes": nodes,
                    "focus": focus,
                    "returns": returns,
                }
            )
        if screen.layout != "game" and (notices := self._notices.take()):  # never over a live well
            out.send.toast(joined(" ", notices))

    def _describe_buttons(self, screen: Screen) -> None:
        rules, is_game = screen.steered_rules(), screen.layout == "game"
        has_thumbs = self._devices.has_touch and self._settings["buttons"] != "hidden"
        thumbs = thumb_buttons(rules) if rules and has_thumbs else []
        is_for_two = is_game and screen.seating is not None
        self._stage.cues.is_steered = rules is not None and not is_for_two  # a buzz would be felt by both
        self._fill("thumbs", [] if is_for_two else thumbs)
        self._fill("own-thumbs", thumbs if is_for_two else [])
        buttons = [pause_button()] if is_for_two else [pause_button(), mute_button(self._settings)]
        self._fill("stage-buttons", buttons if is_game else [])
        seconds = [flatten(nodes if is_for_two else [], {}) for nodes in (thumbs, buttons)]
        if self._out.changed("second buttons", seconds):
            self._out.send.second_slot("own-thumbs", seconds[0])
            self._out.send.second_slot("stage-buttons", seconds[1])

    def _fill(self, slot: Slot, nodes: list[Node]) -> None:
        if self._out.changed(slot, flat := self._form.describe(nodes)):
            self._out.send.slot(slot, flat)
