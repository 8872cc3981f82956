"""A Sprint that starts again at a finesse fault, if the player has asked for that."""

from functools import partial

from blockdrop.app import late_modules
from blockdrop.app.features.play.game import GameScreen
from blockdrop.app.player.options import RESTART_ON_FAULT
from blockdrop.app.screen import App
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import setting, switch
from blockdrop.base.jobs import finish
from blockdrop.modes import MODES
from blockdrop.play.contest import Contest
from blockdrop.play.events import Locked
from blockdrop.play.mode import Mode
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.text import _, joined

_TOO_MANY = _("Too many presses.")


def _is_for(mode: Mode) -> bool:
    """Not the Daily, whose result counts for the day."""
    return mode.coaches_speed and not mode.is_dated


def may_restart(setup: Setup) -> bool:
    """A restart would lose a position that the game started from."""
    return _is_for(setup.mode) and setup.has_person and not (setup.is_match or setup.has_position)


def switch_row(app: App) -> Node:
    name, label = RESTART_ON_FAULT.name, RESTART_ON_FAULT.label
    modes = joined(", ", [kind.title for kind in MODES.values() if _is_for(kind())])
    line = _("{mode} starts again when a piece takes an extra press.", mode=modes)
    return setting(
        label, line, switch("restart-on-fault", label, app.settings[name], partial(app.settings.set, name))
    )


class SprintScreen(GameScreen):
    """A race against another game has a screen of its own, so it is never restarted."""

    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__(app, recording)
        self._is_carried_on = recording.pieces > 0  # the player came back to finish it
        self._extra_presses = 0
        self._note: Node | None = None  # on the fault that ended the last game

    def locked(self, seat: int, locks: list[Locked]) -> None:
        """The restart waits for `work`, as other listeners have yet to hear of this lock."""
        super().locked(seat, locks)
        self._note = None
        if (extra := self.recording.tally.extra_presses) > self._extra_presses:
            self._extra_presses = extra
            self.works = self._restarts and self.app.settings[RESTART_ON_FAULT.name]

    @property
    def _restarts(self) -> bool:
        return self.recording.has_finesse and not self._is_carried_on

    def work(self, spent: float) -> None:
        """A game that has just ended is kept, even if its last piece was a fault."""
        is_due, self.works = self.works and self.name == "playing" and self._restarts, False
        if not is_due:
            return
        self._session.close()
        self.app.saves.autosaves.forget(self.recording)
        self.play_again()
        self.app.out.send.sound("fault")
        if isinstance(self.app.screen, SprintScreen) and late_modules.have_arrived():
            self.app.screen.explain(self.recording.replay())

    def explain(self, last_game: Replay) -> None:
        """Until the first piece locks. The countdown takes any keys that were meant for the last game."""
        from blockdrop.app.live.keys import KEY_NAMES, SHORTER, keys_of, placement
        from blockdrop.replay.pieces import log_pieces

        fault = [each for each in finish(log_pieces(last_game, 0)).pieces if each.extra][-1]
        self._note = el(".fault-note", el("strong.bad", _TOO_MANY), placement(fault), keys_of(fault))
        keys = joined(", ", [KEY_NAMES[name] for name in fault.shorter or ["hard_drop"]])
        self.app.out.send.announce(joined(" ", [_TOO_MANY, _("{name}: {result}", name=SHORTER, result=keys)]))

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        scene = super()._scene_of(contest, count)
        if self._note is None:
            return scene
        return (scene[0]._replace(note=el(".slot", el(".slot", scene[0].note), self._note)),)

    def in_the_pause(self) -> list[Child]:
        return [self._note, switch_row(self.app) if self._restarts else None]
