"""The way in to everything that trains."""

from functools import partial
from typing import TYPE_CHECKING, Any

from blockdrop.app import words
from blockdrop.app.choice import DAILY
from blockdrop.app.screens import routes
from blockdrop.app.screens.finesse import FinesseScreen
from blockdrop.app.screens.game import start_game
from blockdrop.app.screens.importing import ImportScreen
from blockdrop.app.screens.lessons import LessonsScreen
from blockdrop.app.screens.screen import Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.widgets import button, choices, entry, listing, setting, stepper
from blockdrop.app.words import MODE_TITLES, RULES_TITLES
from blockdrop.play.modes import MAX_STRENGTH
from blockdrop.train.lesson_book import LESSONS

if TYPE_CHECKING:
    from blockdrop.app.app import App


class TrainScreen(Screen):
    name = "train"
    first_focus = "lessons"

    def view(self) -> Node:
        app = self.app
        solved = sum(lesson.id in app.progress.solved for lesson in LESSONS)
        rules = app.choice.rule_set
        return self.page(
            "Train",
            listing(
                entry(
                    icon("book"),
                    "Lessons",
                    f"Puzzles, from hold to T-spins. {solved} of {len(LESSONS)} solved",
                    lambda: app.push(LessonsScreen(app)),
                ),
                entry(
                    icon("paint"),
                    "Practice",
                    "A board with no pressure: undo, paint, and ask for a hint",
                    partial(routes.last_practice, app),
                ),
                entry(
                    icon("target"),
                    "Finesse",
                    "Place each piece in the fewest presses",
                    lambda: app.push(FinesseScreen(app, rules)),
                ),
                entry(
                    icon("download"),
                    "Open a fumen",
                    "Step through a shared board, or play from it",
                    lambda: app.push(ImportScreen(app, routes.fumen)),
                ),
                entry(icon("bot"), "Watch the bot", "It plays any mode", lambda: app.push(WatchScreen(app))),
            ),
        )


class WatchScreen(Screen):
    name = "watch"
    first_focus = "watch"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        mode = "sprint" if app.choice.mode == DAILY else app.choice.mode
        self._choice = app.choice._replace(mode=mode, strength=MAX_STRENGTH)

    def _choose(self, name: str, value: Any) -> None:
        self._choice = self._choice._replace(**{name: value})

    def view(self) -> Node:
        choice = self._choice
        modes = {mode: title for mode, title in MODE_TITLES.items() if mode != DAILY}
        return self.page(
            "Watch the bot",
            listing(
                setting(
                    "Mode",
                    words.MODE_LINES[choice.mode],
                    stepper("Mode", modes, choice.mode, partial(self._choose, "mode"), wraps=True),
                ),
                setting(
                    "Rules",
                    "",
                    choices("Rules", RULES_TITLES, choice.rule_set, partial(self._choose, "rules")),
                ),
                setting(
                    "Strength",
                    "",
                    stepper("Strength", words.STRENGTHS, choice.strength, partial(self._choose, "strength")),
                ),
            ),
            button("Watch", partial(start_game, self.app, choice.setup(0, 0), "bot"), "primary", "play"),
        )
