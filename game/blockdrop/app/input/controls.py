"""Routes keys, pads, on-screen buttons and strokes to the top screen.

An action is down for as long as anything that is bound to it is. Time is passed before every input, so that
it acts at its own millisecond; that can pause the game, and a press that was meant for it then does nothing.
"""

from math import floor
from typing import TYPE_CHECKING

from blockdrop.app.input.bindings import ESCAPE, MENU_COMMANDS
from blockdrop.app.input.gestures import GestureReader
from blockdrop.app.input.labels import Labels
from blockdrop.app.input.pads import Pads
from blockdrop.app.input.tail import Tail, bears_repeating
from blockdrop.app.settings import Device
from blockdrop.core.pieces import WIDTH
from blockdrop.play.engine import ACTIONS

if TYPE_CHECKING:
    from blockdrop.app.app import App

THUMB_BUZZ_MS = 8

_ROLLING = ("left", "right", "soft_drop")  # a thumb may roll between these, and never onto a hard drop
_DIRECTIONS = ("left", "right", "up", "down")

Source = tuple[Device, int, str]  # the device, which pad or finger, and the control


class Controls:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.labels = Labels()
        self.gestures = GestureReader()
        self.tail = Tail()
        self.device: Device = "thumb" if app.host.touch else "keys"  # that was used last
        self._held: dict[Source, str] = {}  # oldest first
        self._pads = Pads()
        self._repeating: Source | None = None
        self._well = (0.0, 0.0, 1.0)  # left, bottom, cell

    @property
    def bound_device(self) -> str:
        """Whose bindings to show."""
        return "pad" if self.device == "pad" else "keys"

    def actions_down(self) -> list[str]:
        return list(dict.fromkeys(self._held.values()))

    def release_all(self) -> None:
        for source in list(self._held):
            self._release(source)
        self._repeating = None
        self.forget_strokes()
        self._show_thumbs()

    def forget_strokes(self) -> None:
        self.gestures.reset()

    # Keyboard

    def key_down(self, code: str, key: str, repeat: bool, time: float) -> bool:
        if code:
            self.labels.learn(code, key)
        else:
            code = self.labels.code_of(key)
        is_meant = self._app.pass_time(time)
        if not repeat:
            return self._press(("keys", 0, code), time, is_meant=is_meant)
        if not is_meant or self.tail.is_held_over(code):
            return True
        screen = self._app.screen
        if code == ESCAPE["keys"]:  # or the browser would take it for Back
            return True
        if screen.plays:
            return self._app.settings.bindings["keys"].action(code) is not None
        return MENU_COMMANDS.get(code) in _DIRECTIONS and screen.command(MENU_COMMANDS[code])

    def key_up(self, code: str, time: float, key: str = "") -> bool:
        code = code or self.labels.code_of(key)
        self._app.pass_time(time)
        self.tail.released(code, time)
        if code.startswith("Meta"):  # macOS sends no release for a key that came up under Cmd
            self.release_all()
        return self._release(("keys", 0, code)) and self._app.screen.plays

    def chord(self, code: str, key: str, shifted: bool) -> bool:
        """A key with Ctrl or Cmd is the browser's, unless it is undo or redo on a screen that has them."""
        letter = key if key.isascii() else code.removeprefix("Key")  # as browsers do in other alphabets
        command = {"z": "redo" if shifted else "undo", "y": "redo"}.get(letter.lower())
        return command is not None and self._command(command)

    # Pads

    def pad(self, number: int, is_standard: bool, buttons: str, axes: str, time: float) -> bool:
        """Returns whether it began a move through a menu, which repeats."""
        app, before = self._app, self._repeating
        screen = app.screen
        app.pass_time(time)
        for change, control in self._pads.read(number, is_standard, buttons, axes, time):
            source: Source = ("pad", number, control)
            if change == "release":
                self.tail.released(control, time)
                self._release(source)
            elif change == "press" or self._meaning("pad", control) != "hard_drop":
                self._press(source, time, is_meant=app.screen is screen)
        return self._repeating not in (None, before)

    def pad_repeat(self) -> bool:
        if self._app.screen.plays:
            self._repeating = None
        if self._repeating:
            self._steer(self._repeating)
        return self._repeating is not None

    def pad_unplugged(self, *numbers: int) -> None:
        for number in numbers:
            self._pads.forget(number)
        self._app.interrupt()
        if self.device == "pad":  # what it presses when it is back is meant for the pause
            self.tail.end()

    # Touch

    def measured(self, left: float, bottom: float, cell: float) -> None:
        self._well = (left, bottom, cell)

    def thumb(self, finger: int, action: str, time: float) -> None:
        """A finger is now on this button; on none once it has lifted."""
        is_meant = self._app.pass_time(time)
        source: Source = ("thumb", finger, "")
        before = self._held.get(source)
        if not (action and is_meant):
            self._release(source)
        elif action != before and (before is None or (before in _ROLLING and action in _ROLLING)):
            self._release(source)
            if action not in ACTIONS:
                self._command(action)
            elif self._app.screen.plays:
                self._hold(source, action)
                self._app.stage.cues.buzz(THUMB_BUZZ_MS)
        self._show_thumbs()

    def pointer(self, phase: str, finger: int, is_mouse: bool, x: float, y: float, time: float) -> None:
        """A stroke begins with "down", or with "stray" if as a tap it would be meant for something else."""
        self._app.pass_time(time)
        screen, settings, (left, bottom, cell) = self._app.screen, self._app.settings, self._well
        if (
            screen.point(phase, floor((x - left) / cell), floor((bottom - y) / cell))
            or is_mouse
            or not screen.plays
        ):
            return
        reader = self.gestures
        if phase == "cancel":
            reader.cancel(finger)
            return
        reader.cell_px, reader.sensitivity = cell, settings["sensitivity"] / 100
        reader.split_x = left + cell * WIDTH / 2 if settings["split_tap"] else None
        read = {"down": reader.down, "stray": reader.stray, "move": reader.move, "up": reader.up}[phase]
        for action in read(finger, x, y, time):
            self._hold(("gesture", 0, ""), action)
            self._release(("gesture", 0, ""))

    def _show_thumbs(self) -> None:
        self._app.out.show(
            "pressed", [action for source, action in self._held.items() if source[0] == "thumb"]
        )

    # All of them

    def _press(self, source: Source, time: float, *, is_meant: bool) -> bool:
        """It isn't meant if the screen changed as time was passed for it."""
        (device, _, control), screen, tail = source, self._app.screen, self.tail
        self._release(source)  # in case its release was lost
        meaning = self._meaning(device, control)
        bound = self._app.settings.bindings[device].action(control)
        action = bound if bound in ACTIONS else None
        if not is_meant:
            tail.acted(control, action or meaning, time, steers=True)
            return True
        meant = tail.meant(control, action, time, in_play=screen.plays)
        if meant is not None and not bears_repeating(screen, meant, meaning):
            tail.ignored(control, meant, time, in_play=screen.plays)
            return meaning != "" or meant in ACTIONS
        steers = meaning in ACTIONS or (not meaning and control != "Tab")  # an unbound key can be mashed too
        tail.acted(control, meaning, time, steers=screen.plays and steers)
        return self._act(source)

    def _meaning(self, device: Device, control: str) -> str:
        """What it would do on this screen; nothing, if it is the browser's."""
        screen = self._app.screen
        if control == ESCAPE[device]:
            return "pause" if screen.layout == "game" else "back"
        if not screen.plays and control in MENU_COMMANDS:
            return f"go_{command}" if (command := MENU_COMMANDS[control]) in _DIRECTIONS else command
        return self._app.settings.bindings[device].action(control) or ""

    def _act(self, source: Source) -> bool:
        app, (device, _, control) = self._app, source
        self.device = device
        if app.screen.capture(device, control):
            return True
        if control == ESCAPE[device]:
            app.redraw()
            app.screen.escape()
            return True
        action, plays = app.settings.bindings[device].action(control), app.screen.plays
        if action in ACTIONS:
            self._hold(source, action)
        if not plays and control in MENU_COMMANDS:
            return self._steer(source)
        return plays if action in ACTIONS else action is not None and self._command(action)

    def _steer(self, source: Source) -> bool:
        """A menu's own key or button. The page sees to keys itself, as it must before Python is up."""
        device, _, control = source
        command, screen = MENU_COMMANDS[control], self._app.screen
        if device == "pad" and command in _DIRECTIONS:
            self._repeating = source
        if screen.command(command):
            return True
        if command == "back":
            self._app.redraw()
            screen.escape()
        elif device == "pad":
            self._app.out.send("navigate", command)
        return False

    def _command(self, name: str) -> bool:
        if name == "mute":
            self._app.toggle_mute()
            return True
        return self._app.screen.command(name)

    def _hold(self, source: Source, action: str) -> None:
        was_down = action in self._held.values()
        self._held[source] = action
        if self._app.screen.plays and not was_down:
            self.device = source[0]
            self._app.screen.press(action)

    def _release(self, source: Source) -> bool:
        if source == self._repeating:
            self._repeating = None
        action = self._held.pop(source, None)
        if action is not None and action not in self._held.values():
            self._app.screen.release(action)
        return action is not None
