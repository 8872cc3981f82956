"""The pause menu. It hides the board, so that a pause is no way to think."""

from functools import partial
from typing import TYPE_CHECKING

from blockdrop.app import words
from blockdrop.app.input.bindings import MENU_COMMANDS
from blockdrop.app.screens import routes
from blockdrop.app.screens.screen import Screen
from blockdrop.app.stage.buttons import mute_button
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button

if TYPE_CHECKING:
    from blockdrop.app.app import App
    from blockdrop.app.screens.game import GameScreen

WORTH_ASKING = 10  # pieces, before Quit asks


class PauseScreen(Screen):
    name = "paused"
    first_focus = "resume"  # even when it asks a question: the next drop may already be on its way
    pause_escapes = True

    def __init__(
        self, app: "App", game: "GameScreen", *, asks_restart: bool = False, asks_quit: bool = False
    ) -> None:
        super().__init__(app)
        self._game = game
        self._asks_restart, self._asks_quit = asks_restart, asks_quit

    def command(self, name: str) -> bool:
        if name != "restart":
            return super().command(name)
        self._restart()
        return True

    def _restart(self) -> None:
        if self._asks_restart or self._game.restarts_at_once:
            self._game.restart()
        else:
            self._ask(asks_restart=True)

    def _quit(self) -> None:
        game, recording = self._game, self._game.recording
        is_slight = (
            game.restarts_at_once or recording.origin == "bot" or recording.tally.pieces < WORTH_ASKING
        )
        if self._asks_quit or is_slight:
            game.quit()
        else:
            self._ask(asks_quit=True)

    def _ask(self, **question: bool) -> None:
        self.app.replace(PauseScreen(self.app, self._game, **question))

    def _how_to_restart(self) -> str:
        controls = self.app.controls
        bound = self.app.settings.bindings[controls.bound_device].controls["restart"]
        key = next((each for each in bound if each not in MENU_COMMANDS), None)
        return f"{f'Press {controls.labels[key]} again' if key else 'Choose Restart'} to give this game up."

    def view(self) -> Node:
        app, game = self.app, self._game
        setup = game.contest.setup
        title, line = "Paused", words.game_title(setup, game.recording.origin)
        ways_out = [button("Restart", self._restart), button("Quit to Menu", self._quit)]
        # Cancel takes the place of the button that asked, so that pressing there again is never a yes.
        if self._asks_restart:
            title, line = "Restart?", self._how_to_restart()
            ways_out = [button("Cancel", self._ask), ways_out[0]]
        elif self._asks_quit:
            title, line = "Quit?", "This game ends here, and its result is kept."
            ways_out = [ways_out[1], button("Cancel", self._ask)]
        return el(
            ".page.centred",
            el("div", el("h1", title), el("p.note", line)),
            self.problem_box(),
            el(".stacked", button("Resume", self.escape, "primary", "play"), *ways_out),
            el(
                ".row",
                button("Settings", partial(routes.settings, app, setup.rules), "quiet", "settings"),
                button("Help", partial(routes.how_to_play, app, setup.rules), "quiet", "help"),
                mute_button(app),
            ),
        )
