"""What a screen can be asked. Each overrides only what it needs; this one is an empty page."""

from typing import TYPE_CHECKING, Any

from blockdrop.app.navigator import Navigator
from blockdrop.app.page.messages import Layout
from blockdrop.app.stage.atmosphere import QUIET, Atmosphere
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import back_button
from blockdrop.core.rules import RuleSet
from blockdrop.text import Text

if TYPE_CHECKING:
    from blockdrop.app.input.seating import Seating


class Screen:
    name = ""  # as `window.blockdrop.state().screen` gives it
    layout: Layout = "page"
    first_focus = "back"
    mode_in_play = ""  # its key, if this is a live game

    # The page's frame loop
    animates = False  # whether time passes
    works = False  # whether `work` is called after each frame
    uses_workers = False  # if so, they stay while it is in the stack, and `work` is called as they answer

    # Where input goes; see dispatch.py and arrivals.py
    plays = False  # whether the game's controls steer a piece, rather than the menus
    pause_escapes = False  # whether the pause key does as Esc does
    seating: "Seating | None" = None  # if two people share the devices
    takes_files = True  # if not, a file waits until a screen does
    takes_links = True

    def __init__(self, go: Navigator) -> None:
        self.go = go
        self.focus = ""  # the control used last, to come back to
        self.problem: Text | None = None

    # What it shows

    def view(self) -> Node | None:
        """Asked again after a control is used, after `go.redraw`, and when `watched` changes."""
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

    def still_for(self) -> int:
        """For how many ms nothing will change by itself, so that the page can leave out those frames."""
        return 0

    def steered_rules(self) -> RuleSet | None:
        """The rule set to show touch buttons for."""
        return None

    def atmosphere(self) -> Atmosphere:
        return QUIET

    def state(self) -> dict[str, Any] | None:
        return None

    def page(self, title: Text, *children: Child, kind: str = "") -> Node:
        header = el("header", back_button(self.escape), el("h1", title))
        return el(f".page.{kind}", header, self.problem_box(), *children)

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

    def command(self, name: str) -> bool:
        """A bound command such as "pause", or a menu's such as "left". Returns whether it was used."""
        if used := name == "pause" and self.pause_escapes:
            self.escape()
        return used

    def capture(self, device: str, control: str) -> bool:
        """Sees each key or pad control before anything else does. Returns whether it took it."""
        return False

    def point(self, phase: str, x: int, y: int) -> bool:
        """Sees a pointer on the stage, by its cell, before the gestures do. Returns whether it took it."""
        return False

    def escape(self) -> None:
        self.go.back()

    def step_back(self) -> None:
        """The browser's Back. Unlike Esc, it must lead to the menu when it is pressed again and again."""
        self.escape()
