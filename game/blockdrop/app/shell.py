"""The app itself: its services, the stack of screens, and what the page is shown of the top one.

After every event, `present` sends the page whatever differs from what that screen wants.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any, NamedTuple, TypeVar

from blockdrop.app import features, late_modules
from blockdrop.app.dialogs import QuestionScreen, WorkingScreen
from blockdrop.app.features.menu.home import HomeScreen
from blockdrop.app.input.devices import Devices
from blockdrop.app.page.clock import Clock
from blockdrop.app.page.host import Host
from blockdrop.app.page.messages import Slot
from blockdrop.app.page.outbox import Message, Outbox
from blockdrop.app.player.choice import MENU, SavedChoice
from blockdrop.app.player.persistence import BROWSER, Persistence
from blockdrop.app.player.settings import SETTINGS, Settings
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.stage.buttons import menu_button, mute_button, pause_button, thumb_buttons
from blockdrop.app.stage.stage import Stage
from blockdrop.app.ui.form import Form
from blockdrop.app.ui.nodes import Node
from blockdrop.app.workers.pool import Workers
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.play.engine import Engine
from blockdrop.saves.counts import LINEAGES
from blockdrop.saves.documents import Document
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, catalog, joined
from blockdrop.text.catalog import Language

T = TypeVar("T")

_FRAME_MS = 17  # a frame that comes within this of a chore being put off may be the one that it waits for


def every_document() -> list[Document[Any]]:
    """It imports each one's module, so it is called only for a backup or an upgrade."""
    if not late_modules.have_arrived():
        return []  # an upgrade then leaves the old texts as they are, and takes them in another time
    from blockdrop.app.player.identity import IDS

    of_features = [document for feature in features.declared() for document in feature.documents()]
    return [SETTINGS, MENU, *of_features, IDS, BROWSER, LINEAGES]


class _KeptLink(NamedTuple):
    screen_name: str
    until_used: bool
    earlier: list[Screen]  # the stack as it was when the link came


class Shell(App):
    def __init__(self, host: Host, menu: Callable[[App], Screen] = HomeScreen) -> None:
        self.host = host
        self.out = out = Outbox()
        self.saves = saves = Saves(
            host.store,
            out.send.database,
            host.unix_seconds,
            host.draw_id,
            every_document,
            self._saves_changed,
        )
        saves.upgrade.take_changes()
        self.settings = Settings(saves)
        self.choice = SavedChoice(saves)
        self.persistence = Persistence(saves, out, host)
        self.devices = Devices(has_touch=host.touch, window=(host.width, host.height))
        self.stage = Stage(out, self.settings)
        self.workers = Workers(out, host.stopwatch)
        self._shared: dict[object, Any] = {}
        self._clock, self.timestamp = Clock(), 0.0
        self._form = Form()
        self._used = ""  # the control that was used since the last description
        self._serial = 0
        self._watched: object = None
        self._needs: object = None
        self._chores: list[Callable[[], None]] = []
        self._put_off_at = 0
        self._stale = True
        self._link: _KeptLink | None = None
        self.screen = menu(self)
        self.screens = [self.screen]
        saves.refresh()

    def shared(self, make: Callable[[App], T]) -> T:
        if make not in self._shared:
            self._shared[make] = make(self)
        made: T = self._shared[make]
        return made

    def load_documents(self) -> None:
        self.settings.load()
        self.choice.load()
        self.redraw()

    def _saves_changed(self) -> None:
        self.load_documents()
        for screen in self.screens:
            screen.saves_changed()

    def use_language(self, language: Language) -> None:
        """Texts are translated as they are sent, so whatever the page has is sent again."""
        catalog.use(language)
        self.stage.show_again()
        self.workers.tell_language()
        self.redraw()

    # The stack

    def push(self, screen: Screen) -> None:
        self._show([*self.screens, screen])

    def replace(self, screen: Screen) -> None:
        self._show([*self.screens[:-1], screen])

    def push_or_replace(self, screen: Screen) -> None:
        (self.replace if type(self.screen) is type(screen) else self.push)(screen)

    def back(self, screens: int = 1) -> None:
        self._show(self.screens[:-screens] or self.screens[:1])

    def back_to(self, name: str) -> None:
        if above := [screen.name for screen in reversed(self.screens)].index(name):
            self.back(above)

    def home(self, *then: Screen) -> None:
        self._show([self.screens[0], *then])

    def _show(self, screens: list[Screen]) -> None:
        if refusals := self._form.close():
            self.out.send.toast(joined(" ", refusals))
        self.screen.leave()
        self.screen.problem = None
        self.screens, self.screen, self._form.handlers = screens, screens[-1], {}
        self._serial += 1
        self._clock.stop()
        self.devices.forget_strokes()
        self.stage.reset()
        if not any(screen.uses_workers for screen in screens):
            self.workers.stop()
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
            self.out.send.toast(problem)

    def run(
        self, title: Text, job: Job[T], then: Callable[[T], object], *, cancellable_until: float = inf
    ) -> None:
        working = WorkingScreen(self, title, job, then, cancellable_until)
        if working.begin():
            self.push(working)

    def ask(self, title: Text, line: Text, answers: Sequence[Command], *, is_urgent: bool = False) -> None:
        self.push(QuestionScreen(self, title, line, answers, is_urgent=is_urgent))

    def state(self) -> dict[str, Any]:
        """Of the nearest screen that has a game; from the menu, of the game that it offers, at seed 0."""
        game = next(filter(None, (screen.state() for screen in reversed(self.screens))), None)
        return (game or Engine(self.choice.current.setup()).state()) | {"screen": self.screen.name}

    # The address

    def link_changed(self) -> None:
        self._link = None

    def keep_link(self, screen_name: str, *, until_used: bool = False) -> None:
        self._link = _KeptLink(screen_name, until_used, self.screens)

    def _is_link_open(self, link: _KeptLink) -> bool:
        names = (link.screen_name, WorkingScreen.name)
        return any(screen.name in names and screen not in link.earlier for screen in self.screens)

    def _forget_link(self) -> None:
        self._link = None
        self.out.send.forget_link()

    # Events

    def pass_time(self, timestamp: float, *, is_frame: bool = False) -> bool:
        screen, self.timestamp = self.screen, timestamp
        if self._chores and (not is_frame or timestamp > self._put_off_at + _FRAME_MS):
            chores, self._chores = self._chores, []
            for chore in chores:
                chore()
        if screen.animates:
            ms = self._clock.passed(timestamp, is_frame=is_frame)
            if ms is None:
                screen.stalled()
            else:
                screen.advance(ms)
        return screen is self.screen

    def put_off(self, chore: Callable[[], None]) -> None:
        self._chores.append(chore)
        self._put_off_at = self._clock.reading or 0

    def use_control(self, name: str, value: str) -> None:
        """A control that has left the screen since the page reported it is passed over."""
        self._form.commit()
        if self._link and self._link.until_used:
            self._forget_link()
        if handler := self._form.handlers.get(name):
            self.screen.focus, self.screen.problem, self._used = name, None, name
            self.redraw()
            if late_modules.is_early_control(self, name, value) or late_modules.have_arrived():
                self._call(handler, value)
            else:
                late_modules.wait(self, partial(self._call, handler, value))

    def _call(self, handler: Callable[[str], object], value: str) -> None:
        try:
            handler(value)
        except PlayerError as error:  # a toast, since a box would move the controls under the pointer
            self.out.send.toast(error.text)

    def type_in(self, name: str, text: str) -> None:
        self._form.type(name, text)
        self.screen.focus = name
        self.redraw()

    def leave_field(self, name: str) -> bool:
        """Returns whether anything had been typed in it."""
        self.redraw()
        return self._form.is_typing_in(name) and self._form.commit()

    def interrupt(self) -> None:
        """The window has lost the focus, so it won't hear of the keys being released."""
        if self._form.commit():
            self.redraw()
        self.release_all()
        self.screen.interrupt()

    def release_all(self) -> None:
        for hold in self.devices.let_go():
            self.screen.release(*hold)
        self.out.show.pressed([])

    # The page

    def present(self) -> list[Message]:
        screen, out = self.screen, self.out
        if self._link and not self._is_link_open(self._link):
            self._forget_link()
        if (watched := screen.watched()) != self._watched:
            self._watched, self._stale = watched, True
        is_redrawn = self._stale
        if is_redrawn and screen.is_ready_to_show():
            self._describe(screen)
        still = screen.update_stage(is_redrawn)
        if not screen.animates:
            self._clock.stop()
        out.show.rest(*self._clock.rest(still))
        atmosphere = screen.atmosphere()
        # With two controls down, releasing one may let the other move the piece, which must show at once.
        releases_wait = screen.plays and screen.animates and len(self.devices.held) < 2
        if (needs := (screen.animates, screen.works, atmosphere, releases_wait)) != self._needs or is_redrawn:
            self._needs = needs
            out.show.releases_wait(releases_wait)
            out.show.frames(screen.animates)
            out.show.working(screen.works)
            self.stage.set_atmosphere(atmosphere)
            out.show.awake(screen.animates or screen.keeps_awake)
        return out.take()

    def _describe(self, screen: Screen) -> None:
        form, out = self._form, self.out
        self._stale, form.handlers = False, {}
        out.show.look(self.settings.look)
        out.show.language(self.settings["language"])
        out.show.volumes(self.settings.volumes)
        out.show.catch_back(len(self.screens) > 1)
        self._describe_buttons(screen)
        view = screen.view()
        nodes = form.describe([view] if view else [])
        used, self._used = self._used, ""
        if out.changed("occasion", (self._serial, screen.plays)) or (used and used not in form.handlers):
            self.devices.begin_carry_overs()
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
        if screen.layout != "game" and (notices := self.saves.notices.take()):  # never over a live well
            out.send.toast(joined(" ", notices))

    def _describe_buttons(self, screen: Screen) -> None:
        rules, is_game = screen.steered_rules(), screen.layout == "game"
        has_thumbs = self.devices.has_touch and self.settings["buttons"] != "hidden"
        thumbs = thumb_buttons(rules) if rules and has_thumbs else []
        is_for_two = is_game and screen.seating is not None
        self.stage.cues.is_steered = rules is not None and not is_for_two  # a buzz would be felt by both
        self._fill("thumbs", [] if is_for_two else thumbs)
        self._fill("own-thumbs", thumbs if is_for_two else [])
        pause = pause_button() if screen.can_pause else menu_button()
        buttons = [pause] if is_for_two else [pause, mute_button(self.settings)]
        self._fill("stage-buttons", buttons if is_game else [])

    def _fill(self, slot: Slot, nodes: list[Node]) -> None:
        if self.out.changed(slot, flat := self._form.describe(nodes)):
            self.out.send.slot(slot, flat)
