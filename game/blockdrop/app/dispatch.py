"""Routes keys, pads, on-screen buttons and strokes to the top screen.

A player's action is down for as long as anything that is bound to it is. Time is passed before every input,
so that it acts at its own millisecond; that can pause the game, and a press meant for it then does nothing.
"""

from math import floor
from typing import NamedTuple

from blockdrop.app.input.carry_over import CarryOver
from blockdrop.app.input.devices import Hold, Source
from blockdrop.app.input.pads import Pads
from blockdrop.app.player.controls import DIRECTIONS_IN_MENUS, ESCAPE, MENU_COMMANDS
from blockdrop.app.screen import Screen
from blockdrop.app.shell import Shell
from blockdrop.core.pieces import WIDTH
from blockdrop.play.engine import ACTIONS

THUMB_BUZZ_MS = 8

_ROLLING = ("left", "right", "soft_drop")  # a thumb may slide between these buttons, but never onto hard drop
_LEAVING = ("back", "pause")


class _Well(NamedTuple):
    """Where a player's well is in the window."""

    left: float
    bottom: float
    cell: float
    is_upside_down: bool  # for a player across the table


class Dispatch:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._out, self._settings = shell, shell.out, shell.settings
        self._devices = devices = shell.devices
        self._cues = shell.stage.cues
        self._labels, self._carry_over, self._held = devices.labels, devices.carry_over, devices.held
        self._pads = Pads()
        self._wells = [_Well(0, 0, 1, False)] * 2  # by player

    # Keyboard

    def key_down(self, code: str, key: str, repeat: bool, time: float) -> bool:
        if code:
            self._labels.learn(code, key)
        else:
            code = self._labels.code_of(key)
        is_meant = self._shell.pass_time(time)
        if not repeat:
            return self._press(("keys", 0, code), time, is_meant=is_meant)
        if not is_meant or self._carry_over_of(("keys", 0, code)).is_held_over(code):
            return True
        screen = self._shell.screen
        if code == ESCAPE["keys"]:  # used, so that the browser doesn't take it for Back
            return True
        if screen.plays:
            return self._binding(("keys", 0, code))[1] is not None
        return MENU_COMMANDS.get(code) in DIRECTIONS_IN_MENUS and screen.command(MENU_COMMANDS[code])

    def key_up(self, code: str, time: float, key: str = "") -> bool:
        code = code or self._labels.code_of(key)
        self._shell.pass_time(time)
        self._devices.released(code, time)
        if code.startswith("Meta"):  # macOS sends no release for a key that came up under Cmd
            self._shell.release_all()
        return self._release(("keys", 0, code)) and self._shell.screen.plays

    def chord(self, code: str, key: str, shifted: bool) -> bool:
        """A key with Ctrl or Cmd is the browser's, unless it is undo or redo on a screen that has them."""
        letter = key if key.isascii() else code.removeprefix("Key")  # as browsers do in other alphabets
        command = {"z": "redo" if shifted else "undo", "y": "redo"}.get(letter.lower())
        return command is not None and self._command(command)

    # Pads

    def pad(self, number: int, is_standard: bool, buttons: str, axes: str, time: float) -> bool:
        """Returns whether the pad began a move through a menu, which repeats."""
        screen, before = self._shell.screen, self._devices.repeating
        self._shell.pass_time(time)
        changes = self._pads.read(number, is_standard, buttons, axes, time, keeps_echoes=bool(screen.seating))
        for change, control in changes:
            source: Source = ("pad", number, control)
            if change == "release":
                self._devices.released(control, time)
                self._release(source)
                if screen.seating:
                    screen.seating.pad_released(number)
            elif self._may_act(screen, source, is_standard, time) and (
                change == "press" or self._meaning(source) != "hard_drop"
            ):
                self._press(source, time, is_meant=self._shell.screen is screen)
        return self._devices.repeating not in (None, before)

    def _may_act(self, screen: Screen, source: Source, is_standard: bool, time: float) -> bool:
        """With two people, only a seated pad acts. The press that seats a pad never confirms in a menu."""
        (_, pad, control), seating = source, screen.seating
        if seating is None:
            return True
        had_seat = seating.seat_of_pad(pad) is not None
        is_first = not seating.pads
        seating.pad_pressed(pad, is_standard, control, time)
        return had_seat or (is_first and self._meaning(source) != "confirm")

    def pad_repeat(self) -> bool:
        if self._shell.screen.plays:
            self._devices.repeating = None
        if self._devices.repeating:
            self._steer(self._devices.repeating)
        return self._devices.repeating is not None

    def pad_unplugged(self, *numbers: int) -> None:
        for number in numbers:
            self._pads.forget(number)
            if (seating := self._devices.seating) and (seat := seating.pad_unplugged(number)) is not None:
                self._devices.seat_carry_overs[seat].end()
        self._shell.interrupt()
        if self._devices.last_used == "pad":  # the first press once it is back is meant for the pause menu
            self._carry_over.end()

    # Touch

    def measured(self, player: int, left: float, bottom: float, cell: float, is_upside_down: bool) -> None:
        self._wells[player] = _Well(left, bottom, cell, is_upside_down)

    def thumb(self, finger: int, action: str, time: float, player: int = 0) -> None:
        """A finger is on the button of this action. The action is empty once it has lifted."""
        is_meant = self._shell.pass_time(time)
        source: Source = ("thumb", finger, "")
        before = self._held[source][1] if source in self._held else None
        if not (action and is_meant) or self._is_second_escape(source, action, time):
            self._release(source)
        elif action != before and (before is None or (before in _ROLLING and action in _ROLLING)):
            self._release(source)
            if action not in ACTIONS:
                self._command(action)
            elif self._shell.screen.plays:
                self._hold(source, (player, action))
                self._cues.buzz(THUMB_BUZZ_MS)
        self._out.show.pressed([hold for each, hold in self._held.items() if each[0] == "thumb"])

    def pointer(
        self, phase: str, finger: int, is_mouse: bool, x: float, y: float, time: float, player: int = 0
    ) -> None:
        """A stroke begins with "down", or with "stray" if it must not count as a tap."""
        self._shell.pass_time(time)
        screen, settings = self._shell.screen, self._settings
        left, bottom, cell, is_upside_down = self._wells[player]
        if (
            screen.point(phase, floor((x - left) / cell), floor((bottom - y) / cell))
            or is_mouse
            or not screen.plays
        ):
            return
        reader, way = self._devices.gestures[player], -1 if is_upside_down else 1
        if phase == "cancel":
            reader.cancel(finger)
            return
        reader.cell_px, reader.sensitivity = cell, settings["sensitivity"] / 100
        reader.split_x = way * (left + cell * WIDTH / 2) if settings["split_tap"] else None
        read = {"down": reader.down, "stray": reader.stray, "move": reader.move, "up": reader.up}[phase]
        for action in read(finger, way * x, way * y, time):
            self._hold(("gesture", 0, ""), (player, action))
            self._release(("gesture", 0, ""))

    # All of them

    def _binding(self, source: Source) -> tuple[int, str | None]:
        """The player who owns this key or pad control, and the action that it is bound to."""
        if seating := self._shell.screen.seating:
            return seating.binding(*source)
        return 0, self._settings.bindings[source[0]].action(source[2])

    def _carry_over_of(self, source: Source) -> CarryOver:
        if self._shell.screen.seating:
            player, bound = self._binding(source)
            if source[0] == "pad" or bound in ACTIONS:
                return self._devices.seat_carry_overs[player]
        return self._carry_over

    def _is_second_escape(self, source: Source, meaning: str, time: float) -> bool:
        seating = self._shell.screen.seating
        return seating is not None and meaning in _LEAVING and seating.is_second_escape(source, time)

    def _press(self, source: Source, time: float, *, is_meant: bool) -> bool:
        """`is_meant` is false if the screen changed while the clock was catching up with this press."""
        screen, carry_over, control = self._shell.screen, self._carry_over_of(source), source[2]
        self._release(source)  # in case its release was lost
        player, bound = self._binding(source)
        meaning, action = self._meaning(source, bound), bound if bound in ACTIONS else None
        if not is_meant:
            carry_over.acted(control, action or meaning, time, steers=True)
            return True
        if screen.seating and self._is_second_escape(source, meaning, time):
            return True
        meant = carry_over.meant(control, action, time, in_play=screen.plays)
        if meant is not None and not _may_repeat(screen, meant, meaning):
            carry_over.ignored(control, meant, time, in_play=screen.plays)
            return meaning != "" or meant in ACTIONS
        steers = meaning in ACTIONS or (not meaning and control != "Tab")  # an unbound key can be mashed too
        carry_over.acted(control, meaning, time, steers=screen.plays and steers)
        if carry_over is not self._carry_over and not screen.plays:  # the next screen may be for one player
            self._carry_over.acted(control, meaning, time, steers=False)
        return self._act(source, player, bound)

    def _meaning(self, source: Source, bound: str | None = None) -> str:
        """What the control would do on this screen. It is empty for a key that is left to the browser."""
        (device, _, control), screen = source, self._shell.screen
        if control == ESCAPE[device]:
            return "pause" if screen.layout == "game" else "back"
        if not screen.plays and control in MENU_COMMANDS:
            return f"go_{command}" if (command := MENU_COMMANDS[control]) in DIRECTIONS_IN_MENUS else command
        return bound or self._binding(source)[1] or ""

    def _act(self, source: Source, player: int, action: str | None) -> bool:
        screen, (device, number, control) = self._shell.screen, source
        self._devices.last_used, self._devices.last_pad = device, number if device == "pad" else None
        if screen.capture(device, control):
            return True
        if control == ESCAPE[device]:
            self._shell.redraw()
            screen.escape()
            return True
        plays = screen.plays
        if action in ACTIONS:
            self._hold(source, (player, action))
        if not plays and control in MENU_COMMANDS:
            return self._steer(source)
        if action in ACTIONS:
            return plays or screen.seating is not None  # the second player's "/" would start Firefox's search
        return action is not None and self._command(action)

    def _steer(self, source: Source) -> bool:
        """A menu's own key or button. The page moves the focus for keys itself, even before Python is up."""
        device, _, control = source
        command, screen = MENU_COMMANDS[control], self._shell.screen
        if device == "pad" and command in DIRECTIONS_IN_MENUS:
            self._devices.repeating = source
        if screen.command(command):
            return True
        if command == "back":
            self._shell.redraw()
            screen.escape()
        elif device == "pad":
            self._out.send.navigate(command)
        return False

    def _command(self, name: str) -> bool:
        if name == "mute":
            self._settings.toggle_mute()
            self._shell.redraw()
            return True
        return self._shell.screen.command(name)

    def _hold(self, source: Source, hold: Hold) -> None:
        was_down, screen = hold in self._held.values(), self._shell.screen
        self._held[source] = hold
        if screen.plays and not was_down:
            self._devices.last_used = source[0]
            screen.press(*hold)

    def _release(self, source: Source) -> bool:
        if source == self._devices.repeating:
            self._devices.repeating = None
        hold = self._held.pop(source, None)
        if hold is not None and hold not in self._held.values():
            self._shell.screen.release(*hold)
        return hold is not None


def _may_repeat(screen: Screen, meant: str, meaning: str) -> bool:
    """Whether a repeated press may act on the new screen. Esc may, so that tapping it goes back several."""
    if meant in _LEAVING and meaning in _LEAVING:
        return meant == meaning or screen.pause_escapes
    return screen.name == "countdown" or (meant == meaning and meaning not in ("confirm", "", *ACTIONS))
