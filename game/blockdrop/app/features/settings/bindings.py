"""Rebinding the keys and the pad."""

from functools import partial

from blockdrop.app.player.controls import ESCAPE, UNBINDABLE, Bindings, Controls
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.option_rows import Undoable
from blockdrop.app.ui.widgets import button, choices, listing
from blockdrop.app.words import ACTION_NAMES
from blockdrop.text import Text, _, joined

_DEVICES = {"keys": _("Keyboard"), "pad": _("Gamepad")}
_ALWAYS = {
    "keys": _("Esc always pauses, and the arrows and Enter always work the menus."),
    "pad": _("Start always pauses, and the D-pad, the stick, A and B always work the menus."),
}
_BY_TOUCH = _("These are for a keyboard or a gamepad. The buttons on the screen are set under Touch.")
_TAKEN = _("Tab, Ctrl, Alt and Cmd belong to the browser. Choose another key.")


class BindingsScreen(Screen):
    name = "controls"

    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        self._controls = controls
        self._device = app.devices.bound_device
        self._listening_for: str | None = None
        self._refusal: Text | None = None
        self._resets = {device: self._undoable(device) for device in _DEVICES}

    def _undoable(self, device: str) -> Undoable[dict[str, list[str]]]:
        controls = self._controls
        return Undoable(lambda: controls.bindings[device].controls, partial(controls.set_bindings, device))

    @property
    def _bindings(self) -> Bindings:
        return self._controls.bindings[self._device]

    def capture(self, device: str, control: str) -> bool:
        action = self._listening_for
        if action is None:
            return False
        if device == self._device and (refusal := self._why_not(control)):
            self._refusal = refusal
            self.app.redraw()
            return True
        self._listen(None)
        if device == self._device and control != ESCAPE[device]:
            self._controls.set_bindings(device, self._bindings.adding(action, control))
            added = _("{key} added.", key=self.app.devices.labels[control])
            self.app.out.send.announce(joined(" ", [added, self._clashes(action)]))
        return True

    def _why_not(self, control: str) -> Text | None:
        if owner := self._controls.other_owner(self._device, control):
            return _(
                "{name} has {key}. Choose another key.", name=owner, key=self.app.devices.labels[control]
            )
        return _TAKEN if control.startswith(UNBINDABLE) else None

    def interrupt(self) -> None:
        self._listen(None)

    def _listen(self, action: str | None) -> None:
        self._listening_for = None if action == self._listening_for else action
        self._refusal = None
        self.app.devices.carry_over.begin()  # a double press of Enter mustn't bind it, or listen again
        self.app.redraw()

    def _show(self, device: str) -> None:
        self._device, self._listening_for = device, None

    def _reset(self) -> None:
        self._listening_for = None
        self._resets[self._device].replace({})

    def _remove(self, action: str, control: str, _value: str) -> None:
        self._controls.set_bindings(self._device, self._bindings.removing(action, control))
        self.focus, self._listening_for = f"add-{action}", None

    def view(self) -> Node:
        owner = self._controls.owner
        return self.page(
            _("Controls of {name}", name=owner) if owner else _("Controls"),
            choices("device", _("Device"), _DEVICES, self._device, self._show),
            el("p.note", _BY_TOUCH if self.app.devices.is_by_touch else _ALWAYS[self._device]),
            listing(*map(self._row, self._bindings.controls)),
            el(
                ".row",
                button("reset-to-the-defaults", _("Reset to the defaults"), self._reset),
                self._resets[self._device].button("undo", _("Undo")),
            ),
        )

    def _row(self, action: str) -> Node:
        name, labels, bound = ACTION_NAMES[action], self.app.devices.labels, self._bindings.controls[action]
        chips = [
            el(
                "button.button.clash" if len(self._bindings.actions(control)) > 1 else "button.button",
                labels[control],
                icon("close"),
                on=partial(self._remove, action, control),
                type="button",
                id=f"{action}-{control}",
                aria_label=_("Remove {key} from {action}", key=labels[control], action=name),
            )
            for control in bound
        ]
        listen = partial(self._listen, action)
        if self._listening_for == action:
            by_key = _("Press one, or {key}", key=labels[ESCAPE[self._device]])
            prompt = _("Press one, or tap here") if self.app.devices.is_by_touch else by_key
            add = button(f"add-{action}", prompt, listen, "primary")
        else:
            add = button(f"add-{action}", _("Add to {action}", action=name), listen, "quiet.square", "plus")
        clashes = self._clashes(action)
        words = el("div", el("strong", name), el("p.note.bad", clashes) if clashes else None)
        is_refused = self._refusal and self._listening_for == action
        refusal = el("p.note.bad.refusal", self._refusal, role="alert") if is_refused else None
        return el(".setting", words, el(".bound", *chips, add), refusal)

    def _clashes(self, action: str) -> Text | None:
        lines = []
        for control in self._bindings.controls[action]:
            winner, *losers = self._bindings.actions(control)
            label = self.app.devices.labels[control]
            if owner := self._controls.other_owner(self._device, control):
                lines.append(_("Clash: {name} has {key} too.", name=owner, key=label))
            elif winner != action:
                lines.append(_("Clash: {key} does {action} instead.", key=label, action=ACTION_NAMES[winner]))
            elif losers:
                lines.append(
                    _("Clash: {key} is also set for {action}.", key=label, action=ACTION_NAMES[losers[0]])
                )
        return joined(" ", lines) if lines else None
