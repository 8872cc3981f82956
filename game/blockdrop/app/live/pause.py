"""The pause menu. It hides the board, so that a pause is no way to think."""

from functools import partial
from typing import TYPE_CHECKING, Literal, Protocol

from blockdrop.app import words
from blockdrop.app.features import menu, settings
from blockdrop.app.games import WORTH_KEEPING
from blockdrop.app.player.controls import MENU_COMMANDS
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.atmosphere import Atmosphere
from blockdrop.app.stage.buttons import mute_button
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button
from blockdrop.replay.recording import Recording
from blockdrop.text import Text, _

if TYPE_CHECKING:
    from blockdrop.app.input.seating import Seating

Confirming = Literal["restart", "quit"]


class LiveGame(Protocol):
    """What the pause and the results may ask of the game that they belong to."""

    recording: Recording
    seating: "Seating | None"
    quit_label: Text
    restart_warning: Text | None
    play_again_label: Text
    quits_without_loss: bool

    @property
    def restarts_at_once(self) -> bool:
        """Whether so little would be lost that a restart needs no question."""

    def in_the_pause(self) -> list[Child]:
        """What its pause shows beyond the usual."""

    def restart(self) -> None: ...
    def quit(self) -> None: ...
    def play_again(self) -> None: ...
    def keep_going(self) -> None: ...


class PauseScreen(Screen):
    name = "paused"
    first_focus = "resume"  # even when it asks a question: the next drop may already be on its way
    pause_escapes = True

    def __init__(self, app: App, game: LiveGame, question: Confirming | None = None) -> None:
        super().__init__(app)
        self._game, self._question = game, question
        self.seating = game.seating

    def _ask(self, question: Confirming | None) -> None:
        self.app.push_or_replace(PauseScreen(self.app, self._game, question))

    def watched(self) -> object:
        return self.seating and (self.seating.standing, self.app.devices.window)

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
            self.app.home()
        else:
            self._game.quit()

    def _restart(self) -> None:
        if self._question == "restart" or self._game.restarts_at_once:
            self._game.restart()
        else:
            self._ask("restart")

    def _quit(self) -> None:
        game, recording = self._game, self._game.recording
        is_slight = game.restarts_at_once or recording.pieces < WORTH_KEEPING
        loses_nothing = game.quits_without_loss or not recording.contest.setup.has_person
        if self._question == "quit" or is_slight or loses_nothing:
            game.quit()
        else:
            self._ask("quit")

    def _how_to_restart(self) -> Text:
        bound = self.app.settings.bindings[self.app.devices.bound_device].controls_that_do("restart")
        key = next((each for each in bound if each not in MENU_COMMANDS), None)
        if key is None or self.app.devices.is_by_touch or self.seating:
            return _("Choose Restart to give this game up.")
        return _("Press {key} again to give this game up.", key=self.app.devices.labels[key])

    def view(self) -> Node:
        recording = self._game.recording
        setup = recording.contest.setup
        title, line = _("Paused"), words.game_title(setup)
        ways_out = [
            button("restart", _("Restart"), self._restart),
            button("quit-to-menu", self._game.quit_label, self._quit),
        ]
        cancel = button("cancel", _("Cancel"), partial(self._ask, None))
        # Cancel takes the place of the button that asked, so that pressing there again is never a yes.
        if self._question == "restart":
            title, line = _("Restart?"), self._game.restart_warning or self._how_to_restart()
            ways_out = [cancel, ways_out[0]]
        elif self._question == "quit":
            title, line = _("Quit?"), _("This game ends here, and its result is kept.")
            ways_out = [ways_out[1], cancel]
        solo_help = button("help", _("Help"), partial(menu.show_help, self.app, setup.rules), "quiet", "help")
        return el(
            ".page.centred.card",
            el("div", el("h1", title), el("p.note", line)),
            self.problem_box(),
            el(".stacked", button("resume", _("Resume"), self.escape, "primary", "play"), *ways_out),
            el(".slot", *self._game.in_the_pause()),
            el(
                ".row",
                button(
                    "settings",
                    _("Settings"),
                    partial(settings.show_settings, self.app, setup.rules),
                    "quiet",
                    "settings",
                ),
                None if self.seating else solo_help,
                mute_button(self.app.settings),
            ),
        )
