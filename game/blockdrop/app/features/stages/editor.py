"""The editor's first screen: painting a stage's board. Every change is kept at once."""

from functools import partial

from blockdrop.app.features.stages.draft import Draft
from blockdrop.app.features.stages.settings import StageSettingsScreen
from blockdrop.app.features.stages.stored import KeptPack
from blockdrop.app.live.painting import PaintCursor
from blockdrop.app.page.messages import Layout
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.atmosphere import Atmosphere, place_of
from blockdrop.app.stage.scene import Scene, View
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action, back_button, button, choices
from blockdrop.core.board import EMPTY, EMPTY_ROW, GARBAGE, cells_between
from blockdrop.core.pieces import LETTERS, VISIBLE_ROWS, WIDTH, Cell
from blockdrop.core.queue import SHOWN
from blockdrop.modes.stage import GEM, OUTLINE, Stage
from blockdrop.stages.playing import task_of
from blockdrop.text import _, pgettext

_BRUSHES = {"block": _("Blocks"), "gem": _("Gem"), "outline": _("Outline"), "eraser": _("Eraser")}
_MARKS = {"block": GARBAGE, "gem": GEM, "outline": OUTLINE, "eraser": EMPTY}
_GOALS = {GEM: "rescue", OUTLINE: "shape"}


class EditorScreen(Screen):
    name = "stage_editor"
    layout: Layout = "tool"
    first_focus = "try"

    def __init__(self, app: App, kept: KeptPack, number: int, stage: Stage) -> None:
        super().__init__(app)
        self._draft, self._cursor, self._brush = Draft(app, kept, number, stage), PaintCursor(), "block"
        self._stroke: tuple[str, Cell] | None = None  # its mark, and where it has got to
        self._painted: Stage | None = None  # by that stroke so far

    def point(self, phase: str, x: int, y: int) -> bool:
        self._cursor.stop()
        if phase == "down":
            self._begin_stroke(x, y)
        elif phase == "move":
            self._extend_stroke(x, y)
        else:
            self._end_stroke()
        return True

    def _begin_stroke(self, x: int, y: int) -> None:
        """It erases if it starts on the brush's own mark."""
        self._end_stroke()
        mark = _MARKS[self._brush]
        self._stroke = EMPTY if (x, y) in self._draft.stage.cells_with(mark) else mark, (x, y)
        self._extend_stroke(x, y)

    def _extend_stroke(self, x: int, y: int) -> None:
        if self._stroke:
            (mark, last), stage = self._stroke, self._painted or self._draft.stage
            rows = [list(row) for row in [*reversed(stage.rows), *[EMPTY_ROW] * VISIBLE_ROWS][:VISIBLE_ROWS]]
            for column, row in cells_between(last, (x, y)):
                if row < VISIBLE_ROWS:
                    rows[row][column] = mark
            self._stroke, self._painted = (mark, (x, y)), _with_rows(stage, rows, mark)

    def _end_stroke(self) -> None:
        if self._painted:
            self._draft.change(self._painted)
            self.app.redraw()
        self._stroke = self._painted = None

    def _dab(self, x: int, y: int) -> None:
        self._begin_stroke(x, y)
        self._end_stroke()

    def leave(self) -> None:
        self._end_stroke()
        self._cursor.stop()

    def interrupt(self) -> None:
        self._end_stroke()

    def command(self, name: str) -> bool:
        return self._cursor.command(name, self._dab) or super().command(name)

    def shortcuts(self) -> dict[str, Action]:
        return {"undo": self._draft.undo}

    def escape(self) -> None:
        if self._cursor.at:
            self._cursor.stop()
        else:
            super().escape()

    def watched(self) -> object:
        return self._draft.stage, self._cursor.at is None, self.app.devices.last_used

    def atmosphere(self) -> Atmosphere:
        return Atmosphere(place_of(self._draft.stage, 1))

    def scene(self) -> Scene:
        stage = self._painted or self._draft.stage
        marks = (
            ("gem", stage.cells_with(GEM)),
            ("outline", stage.cells_with(OUTLINE)),
            *self._cursor.marks(),
        )
        upcoming = "" if stage.queue.upper().strip(LETTERS + " ,") else stage.queue.upper()
        return (
            View(
                rows=stage.plain_rows[::-1],
                marks=marks,
                hold=stage.held or None,
                has_hold=stage.hold,
                next="".join(filter(str.isalpha, upcoming))[:SHOWN],
            ),
        )

    def view(self) -> Node:
        draft, stage = self._draft, self._draft.stage
        brushes = choices("brush", _("Brush"), _BRUSHES, self._brush, partial(setattr, self, "_brush"))
        is_blank = self._cursor.at or not stage.rows
        line = self._cursor.how_to_paint(self.app.devices) if is_blank else task_of(stage)
        clear = partial(draft.change, _with_rows(stage, [], EMPTY))
        return el(
            ".dock",
            el("h1.roomy", stage.heading),
            el("p.note.two-lines", line, role="status"),
            brushes,
            el(
                ".row",
                back_button(self.app.back, "tool"),
                button("undo", _("Undo"), draft.undo, "tool", "undo", enabled=draft.can_undo),
                button("clear", pgettext("the board", "Clear"), clear, "tool", "close"),
                None
                if self.app.devices.is_by_touch
                else button("cursor", _("By keys"), self._cursor.start, "tool", "keyboard"),
                button("set-up", _("Set up"), self.opens(StageSettingsScreen, draft), "tool", "settings"),
                button("try", _("Try it"), partial(draft.try_out, self.name), "primary.tool", "play"),
            ),
        )


def _with_rows(stage: Stage, floor_up: list[list[str]], painted: str) -> Stage:
    """The goal follows the marks: painting a gem makes it a rescue, and erasing the last one ends that."""
    cells = "".join(["".join(row) for row in reversed(floor_up)])
    top = (len(cells) - len(cells.lstrip(EMPTY))) // WIDTH * WIDTH
    rows = [cells[at : at + WIDTH] for at in range(top, len(cells), WIDTH)]
    goals = [goal for mark, goal in _GOALS.items() if mark in cells]
    goal = stage.goal
    if painted in _GOALS and painted in cells:
        goal = _GOALS[painted]
    elif goal in _GOALS.values() and goal not in goals:
        goal = next(iter(goals), Stage.goal.default)
    return Stage(**stage.changes | {"board": rows, "goal": goal})
