"""A screen, and the app as a screen sees it."""

from collections.abc import Callable, Sequence
from math import inf
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from blockdrop.app.input.devices import Devices
from blockdrop.app.page.clock import Still
from blockdrop.app.page.host import Host
from blockdrop.app.page.messages import Layout
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.choice import SavedChoice
from blockdrop.app.player.persistence import Persistence
from blockdrop.app.player.settings import Settings
from blockdrop.app.stage.atmosphere import QUIET, Atmosphere
from blockdrop.app.stage.scene import Scene
from blockdrop.app.stage.stage import Stage
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import Action, back_button
from blockdrop.app.workers.pool import Workers
from blockdrop.base.jobs import Job
from blockdrop.core.rules import RuleSet
from blockdrop.saves.storage import Saves
from blockdrop.text import Text

if TYPE_CHECKING:
    from blockdrop.app.input.seating import Seating


T = TypeVar("T")
P = ParamSpec("P")


class Command(NamedTuple):
    """A button that one screen describes for another to show, such as an answer to a question."""

    id: str
    label: Text
    run: Action = lambda: None
    kind: str = ""  # as `button` takes it


class App(Protocol):
    """What every screen and route is given: the shared services, and the stack. shell.py implements it."""

    host: Host
    out: Outbox
    saves: Saves
    settings: Settings
    choice: SavedChoice
    persistence: Persistence
    devices: Devices
    stage: Stage
    workers: Workers
    screens: "list[Screen]"  # from the menu up
    screen: "Screen"  # the top one
    timestamp: float  # the browser's, of the latest event that had one

    def shared(self, make: "Callable[[App], T]") -> T:
        """The one `make(app)` of this visit, for state that a feature keeps between its screens."""

    def load_documents(self) -> None:
        """Read the settings and the menu's choice again, after an import or a deletion."""

    def push(self, screen: "Screen") -> None: ...
    def replace(self, screen: "Screen") -> None:
        """In place of the top one."""

    def push_or_replace(self, screen: "Screen") -> None:
        """It replaces the top screen if that is of the same class."""

    def back(self, screens: int = 1) -> None: ...
    def back_to(self, name: str) -> None:
        """To the nearest screen of that name."""

    def home(self, *then: "Screen") -> None:
        """Close every screen but the menu, and then open these."""

    def redraw(self) -> None:
        """Ask the top screen for its view again. Using a control does this by itself."""

    def refocus(self) -> None:
        """Put the top screen's focus back where it was when the screen opened."""

    def interrupt(self) -> None:
        """Act as if the player had looked away: let go of every key, and pause any game."""

    def complain(self, problem: Text) -> None:
        """Show a problem on the top screen, or as a toast if that has no place for one."""

    def run(
        self, title: Text, job: Job[T], then: Callable[[T], object], *, cancellable_until: float = inf
    ) -> None:
        """Do long work, behind a progress bar unless it ends at once. A PlayerError is complained of.

        It can be cancelled until its progress reaches `cancellable_until`.
        """

    def ask(self, title: Text, line: Text, answers: Sequence[Command], *, is_urgent: bool = False) -> None:
        """The first answer has the focus, and must lose nothing. Links and files wait for an urgent one."""

    def pass_time(self, timestamp: float) -> bool:
        """Returns whether the screen is still the one that the player was looking at."""

    def put_off(self, chore: Callable[[], None]) -> None:
        """Do it at the next input, or else in a later frame than the one that is about to be drawn."""

    def link_changed(self) -> None:
        """Ends `keep_link`, and leaves the address as it is."""

    def keep_link(self, screen_name: str, *, until_used: bool = False) -> None:
        """Keep the link that is being opened in the address, while a screen of that name is in the stack.

        So a reload opens it again, and so does a chat app's "open in the browser".
        """


class Screen:
    """Each overrides only what it needs. This one is an empty page."""

    name = ""  # as `window.blockdrop.state().screen` gives it
    layout: Layout = "page"
    first_focus = "back"
    mode_in_play = ""  # its key, if this is a live game

    # The page's frame loop
    animates = False  # whether time passes
    keeps_awake = False  # whether the device's screen stays on even if it doesn't animate
    works = False  # whether `work` is called after each frame
    uses_workers = False  # if so, they stay while it is in the stack, and `work` is called as they answer

    # Where input goes; see dispatch.py and opening.py
    plays = False  # whether the game's controls steer a piece, rather than the menus
    can_pause = True  # if not, the pause button beside its well is called Menu
    pause_escapes = False  # whether the pause key does as Esc does
    seating: "Seating | None" = None  # if two people share the devices
    takes_files = True  # if not, a file waits until a screen does
    takes_links = True

    def __init__(self, app: App) -> None:
        self.app = app
        self.focus = ""  # the control used last, to come back to
        self.problem: Text | None = None

    # What it shows

    def view(self) -> Node | None:
        """Asked again after a control is used, after `app.redraw`, and when `watched` changes."""
        return None

    def is_ready_to_show(self) -> bool:
        """Until this screen is ready, the last screen stays in the page."""
        return True

    def watched(self) -> object:
        """Whatever the view depends on that can change without a control being used."""
        return None

    def scene(self) -> Scene | None:
        """None leaves the stage as it is."""
        return None

    def update_stage(self, is_redrawn: bool) -> Still:
        """After each event. It returns how long the stage stays so, for the page to leave out those frames.

        An override may save work, but must leave on the stage just what `scene` describes.
        """
        if scene := self.scene():
            self.app.stage.show(scene)
        return 0, 0

    def steered_rules(self) -> RuleSet | None:
        """The rule set to show touch buttons for."""
        return None

    def atmosphere(self) -> Atmosphere:
        return QUIET

    def state(self) -> dict[str, Any] | None:
        return None

    def page(self, title: Text | str, *children: Child, kind: str = "") -> Node:
        header = el("header", back_button(self.escape), el("h1", title))
        return el(f".page.{kind}", header, self.problem_box(), *children)

    def opens(
        self, make: "Callable[Concatenate[App, P], Screen]", *args: P.args, **kwargs: P.kwargs
    ) -> Action:
        """For a button that opens another screen of the same feature."""
        return lambda: self.app.push(make(self.app, *args, **kwargs))

    def problem_box(self) -> Node:
        """The slot is there even when empty, so that the page keeps the elements that follow it."""
        return el(".slot", el("p.problem", self.problem, role="alert") if self.problem else None)

    # What happens to it

    def enter(self) -> None:
        """It has come to the top."""

    def leave(self) -> None:
        """It is about to be covered or closed."""

    def advance(self, ms: int) -> None:
        """Time has passed."""

    def work(self, spent: float) -> None:
        """Do a slice of long work. `spent` is the seconds that the page has worked since the last began."""

    def saves_changed(self) -> None:
        """Games may have come or gone, in this tab or another. A covered screen is told too."""

    def interrupt(self) -> None:
        """The window lost focus, or the pad was unplugged."""

    def stalled(self) -> None:
        """The page froze for a while, and that time is dropped."""

    def resized(self) -> None:
        """`Devices.window` has changed."""

    def press(self, player: int, action: str) -> None:
        """Only while it `plays`. With no `seating`, the player is 0."""

    def release(self, player: int, action: str) -> None:
        """The press may have gone to an earlier screen."""

    def shortcuts(self) -> dict[str, Action]:
        """What the bound commands, such as "restart", do on this screen."""
        return {}

    def command(self, name: str) -> bool:
        """A bound command such as "pause", or a menu's such as "left". Returns whether it was used."""
        action = self.escape if name == "pause" and self.pause_escapes else self.shortcuts().get(name)
        if action:
            action()
        return action is not None

    def capture(self, device: str, control: str) -> bool:
        """Sees each key or pad control before anything else does. Returns whether it took it."""
        return False

    def point(self, phase: str, x: int, y: int) -> bool:
        """Sees a pointer on the stage, by its cell, before the gestures do. Returns whether it took it."""
        return False

    def escape(self) -> None:
        self.app.back()

    def step_back(self) -> None:
        """The browser's Back. Unlike Esc, it must lead to the menu when it is pressed again and again."""
        self.escape()
