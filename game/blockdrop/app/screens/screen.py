"""What a screen can be asked. Each overrides only what it needs; this one is an empty page."""

from typing import TYPE_CHECKING, Any, Literal

from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button
from blockdrop.core.rules import RuleSet

if TYPE_CHECKING:
    from blockdrop.app.app import App

Layout = Literal["page", "game", "tool", "form"]  # see web/css/layout.css


class Screen:
    name = ""  # as `window.blockdrop.state().screen` gives it
    layout: Layout = "page"
    first_focus = "back"
    plays = False  # whether the game's controls steer a piece, rather than the menus
    animates = False  # whether time passes
    works = False  # whether `work` is called after each frame
    takes_files = True  # if not, a file or a link waits until a screen does
    takes_links = True
    pause_escapes = False  # whether the pause key does as Esc does

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = ""  # the control used last, to come back to
        self.problem = ""

    # What it shows

    def view(self) -> Node | None:
        """Asked again after a control is used, after `App.redraw`, and when `watched` changes."""
        return None

    def is_ready_to_show(self) -> bool:
        """Until it is, the last screen stays in the page."""
        return True

    def watched(self) -> object:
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

    def music_level(self) -> int:
        return 0

    def state(self) -> dict[str, Any] | None:
        return None

    def page(self, title: str, *children: Child, kind: str = "") -> Node:
        header = el("header", button("Back", self.escape, "square", "back"), el("h1", title))
        return el(f".page.{kind}", header, self.problem_box(), *children)

    def problem_box(self) -> Node:
        """Its place is always there, so that the elements after it are kept when it comes and goes."""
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

    def press(self, action: str) -> None:
        """Only while it `plays`."""

    def release(self, action: str) -> None:
        """It may not have seen the press."""

    def command(self, name: str) -> bool:
        """A bound command such as "pause", or a menu's such as "left". Returns whether it was used."""
        if used := name == "pause" and self.pause_escapes:
            self.escape()
        return used

    def capture(self, device: str, control: str) -> bool:
        """First refusal of any key or pad control."""
        return False

    def point(self, phase: str, x: int, y: int) -> bool:
        """First refusal of a pointer on the stage, by the cell that it is over."""
        return False

    def escape(self) -> None:
        self.app.back()
