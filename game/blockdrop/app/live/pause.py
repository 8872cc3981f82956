"""The pause menu. It hides the board, so that a pause is no way to think."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.games import WORTH_KEEPING
from blockdrop.app.input.devices import Devices
from blockdrop.app.navigator import Navigator, PauseQuestion
from blockdrop.app.player.controls import MENU_COMMANDS
from blockdrop.app.player.settings import Settings
from blockdrop.app.screen import Screen
from blockdrop.app.session.live_game import LiveGame
from blockdrop.app.stage.atmosphere import Atmosphere
from blockdrop.app.stage.buttons import mute_button
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button
from blockdrop.saves.journals import is_sitting
from blockdrop.text import Text, _


class PauseScreen(Screen):
    name = "paused"
    first_focus = "resume"  # even when it asks a question: the next drop may already be on its way
    pause_escapes = True

    def __init__(
        self,
        go: Navigator,
        settings: Settings,
        devices: Devices,
        game: LiveGame,
        question: PauseQuestion | None,
    ) -> None:
        super().__init__(go)
        self._settings, self._devices, self._game, self._question = settings, devices, game, question
        self.seating = game.seating

    def watched(self) -> object:
        return self.seating and (self.seating.standing, self._devices.window)

    def atmosphere(self) -> Atmosphere:
        return Atmosphere(presence="still")

    def command(self, name: str) -> bool:
        if name != "restart":
            return super().command(name)
        self._restart()
        return True

    def step_back(self) -> None:
        """A game that is under way is not given up: the menu offers to carry it on."""
        recording = self._game.recording
        if recording.pieces and not recording.contest.setup.has_guest:
            self.go.home()
        else:
            self._game.quit()

    def _restart(self) -> None:
        if self._question == "restart" or self._game.restarts_at_once:
            self._game.restart()
        else:
            self.go.pause(self._game, "restart")

    def _quit(self) -> None:
        game, recording = self._game, self._game.recording
        is_slight = game.restarts_at_once or recording.pieces < WORTH_KEEPING
        setup = recording.contest.setup
        loses_nothing = is_sitting(recording) or not setup.has_person or setup.has_guest
        if self._question == "quit" or is_slight or loses_nothing:
            game.quit()
        else:
            self.go.pause(game, "quit")

    def _way_out(self) -> Text:
        recording = self._game.recording
        if recording.contest.setup.has_guest:
            return _("Back to the Workshop")
        return _("Stop for now") if is_sitting(recording) else _("Quit to Menu")

    def _how_to_restart(self) -> Text:
        if is_sitting(self._game.recording):
            return _("This starts again from an empty well. Your rows stay counted.")
        bound = self._settings.bindings[self._devices.bound_device].controls_that_do("restart")
        key = next((each for each in bound if each not in MENU_COMMANDS), None)
        if key is None or self._devices.is_by_touch or self.seating:
            return _("Choose Restart to give this game up.")
        return _("Press {key} again to give this game up.", key=self._devices.labels[key])

    def view(self) -> Node:
        recording = self._game.recording
        setup = recording.contest.setup
        title, line = _("Paused"), words.game_title(setup)
        ways_out = [
            button("restart", _("Restart"), self._restart),
            button("quit-to-menu", self._way_out(), self._quit),
        ]
        cancel = button("cancel", _("Cancel"), partial(self.go.pause, self._game))
        # Cancel takes the place of the button that asked, so that pressing there again is never a yes.
        if self._question == "restart":
            title, line = _("Restart?"), self._how_to_restart()
            ways_out = [cancel, ways_out[0]]
        elif self._question == "quit":
            title, line = _("Quit?"), _("This game ends here, and its result is kept.")
            ways_out = [ways_out[1], cancel]
        solo_help = button("help", _("Help"), partial(self.go.help, setup.rules), "quiet", "help")
        return el(
            ".page.centred.card",
            el("div", el("h1", title), el("p.note", line)),
            self.problem_box(),
            el(".stacked", button("resume", _("Resume"), self.escape, "primary", "play"), *ways_out),
            el(".slot", *self._game.in_the_pause()),
            el(
                ".row",
                button(
                    "settings", _("Settings"), partial(self.go.settings, setup.rules), "quiet", "settings"
                ),
                None if self.seating else solo_help,
                mute_button(self._settings),
            ),
        )
