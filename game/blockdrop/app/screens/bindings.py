"""Rebinding the keys and the pad."""

from functools import partial
from typing import TYPE_CHECKING

from blockdrop.app.input.bindings import ESCAPE, UNBINDABLE, Bindings
from blockdrop.app.screens.screen import Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.way_back import WayBack
from blockdrop.app.ui.widgets import button, choices, listing
from blockdrop.app.words import ACTION_NAMES

if TYPE_CHECKING:
    from blockdrop.app.app import App

_DEVICES = {"keys": "Keyboard", "pad": "Gamepad"}
_ALWAYS = {
    "keys": "Esc always pauses, and the arrows and Enter always work the menus.",
    "pad": "Start always pauses, and the D-pad, the stick, A and B always work the menus.",
}
_TAKEN = "Tab, Ctrl, Alt and Cmd belong to the browser. Choose another key."


class BindingsScreen(Screen):
    name = "controls"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._device = app.controls.bound_device
        self._listening_for: str | None = None
        self._refusal = ""
        self._ways_back = {device: self._way_back(device) for device in _DEVICES}

    def _way_back(self, device: str) -> WayBack[dict[str, list[str]]]:
        settings = self.app.settings
        return WayBack(lambda: settings.bindings[device].controls, partial(settings.set_bindings, device))

    @property
    def _bindings(self) -> Bindings:
        return self.app.settings.bindings[self._device]

    def capture(self, device: str, control: str) -> bool:
        action = self._listening_for
        if action is None:
            return False
        if device == self._device and control.startswith(UNBINDABLE):
            self._refusal = _TAKEN
            self.app.redraw()
            return True
        self._listen(None)
        if device == self._device and control != ESCAPE[device]:
            self.app.settings.set_bindings(device, self._bindings.adding(action, control))
            self.app.out.send(
                "announce", f"{self.app.controls.labels[control]} added. {self._clashes(action)}"
            )
        return True

    def interrupt(self) -> None:
        self._listen(None)

    def _listen(self, action: str | None) -> None:
        self._listening_for = None if action == self._listening_for else action
        self._refusal = ""
        self.app.controls.tail.begin()  # a double press of Enter mustn't bind it, or listen again
        self.app.redraw()

    def _show(self, device: str) -> None:
        self._device, self._listening_for = device, None

    def _reset(self) -> None:
        self._listening_for = None
        self._ways_back[self._device].replace({})

    def _remove(self, action: str, control: str) -> None:
        self.app.settings.set_bindings(self._device, self._bindings.removing(action, control))
        self.focus, self._listening_for = f"add-{action}", None

    def view(self) -> Node:
        return self.page(
            "Controls",
            choices("Device", _DEVICES, self._device, self._show),
            el("p.note", _ALWAYS[self._device]),
            listing(*map(self._row, ACTION_NAMES)),
            el(".row", button("Reset to the defaults", self._reset), self._ways_back[self._device].button()),
        )

    def _row(self, action: str) -> Node:
        name, labels, bound = ACTION_NAMES[action], self.app.controls.labels, self._bindings.controls[action]
        chips = [
            el(
                "button.button.clash" if len(self._bindings.actions(control)) > 1 else "button.button",
                labels[control],
                icon("close"),
                on=lambda _, control=control: self._remove(action, control),  # type: ignore[misc]
                type="button",
                id=f"{action}-{control}",
                aria_label=f"Remove {labels[control]} from {name}",
            )
            for control in bound
        ]
        listen = partial(self._listen, action)
        if self._listening_for == action:
            prompt = f"Press one, or {labels[ESCAPE[self._device]]}"
            add = button(prompt, listen, "primary", id=f"add-{action}")
        else:
            add = button(f"Add to {name}", listen, "quiet.square", "plus", id=f"add-{action}")
        clashes = self._clashes(action)
        words = el("div", el("strong", name), el("p.note.bad", clashes) if clashes else None)
        is_refused = self._refusal and self._listening_for == action
        refusal = el("p.note.bad.refusal", self._refusal, role="alert") if is_refused else None
        return el(".setting", words, el(".bound", *chips, add), refusal)

    def _clashes(self, action: str) -> str:
        lines = []
        for control in self._bindings.controls[action]:
            winner, *losers = self._bindings.actions(control)
            label = self.app.controls.labels[control]
            if winner != action:
                lines.append(f"Clash: {label} does {ACTION_NAMES[winner]} instead.")
            elif losers:
                lines.append(f"Clash: {label} is also set for {ACTION_NAMES[losers[0]]}.")
        return " ".join(lines)
