"""What is printed on a key or a pad's control, and which key has that printed on it."""

from blockdrop.text import Text, _, pgettext

_NAMES: dict[str, Text | str] = {
    "ArrowLeft": "←",
    "ArrowRight": "→",
    "ArrowUp": "↑",
    "ArrowDown": "↓",
    "Space": pgettext("key", "Space"),
    "Enter": pgettext("key", "Enter"),
    "Backspace": pgettext("key", "Backspace"),
    "ShiftLeft": pgettext("key", "Shift"),
    "ShiftRight": pgettext("key", "Right Shift"),
    "Escape": pgettext("key", "Esc"),
    "axis0-": _("Stick ←"),
    "axis0+": _("Stick →"),
    "axis1-": _("Stick ↑"),
    "axis1+": _("Stick ↓"),
    "axis2-": _("Right stick ←"),
    "axis2+": _("Right stick →"),
    "axis3-": _("Right stick ↑"),
    "axis3+": _("Right stick ↓"),
}
_STANDARD_PAD: tuple[Text | str, ...] = (
    *("A", "B", "X", "Y", "LB", "RB", "LT", "RT"),
    *(pgettext("pad", "Select"), pgettext("pad", "Start"), "L3", "R3"),
    *(_("Pad ↑"), _("Pad ↓"), _("Pad ←"), _("Pad →"), pgettext("pad", "Home")),
)
_NAMES |= {f"button{number}": name for number, name in enumerate(_STANDARD_PAD)}

_SIGNS = "Space Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash"
_CODES = dict(zip(" -=[]\\;'`,./", _SIGNS.split(), strict=True)) | {"Shift": "ShiftLeft"}
# Until the layout is known, a punctuation key shows its US sign, since its code is an English word.
_NAMES = {code: sign for sign, code in _CODES.items()} | _NAMES


class Labels:
    def __init__(self) -> None:
        self._learnt: dict[str, str] = {}

    def learn(self, code: str, key: str) -> None:
        """From the browser's map of the layout, or from a key as it is pressed."""
        if len(key) != 1 or key.isspace() or code.startswith(("Numpad", "Digit")):
            return
        if key.isalpha() or code not in self._learnt:  # a later sign may only be the shifted one
            self._learnt[code] = key.upper() if len(key.upper()) == 1 else key

    def code_of(self, key: str) -> str:
        """For a key that comes with no position: where it is on this layout, or else on a US one."""
        label = key.upper() if len(key) == 1 else key
        if code := next((code for code, learnt in self._learnt.items() if learnt == label), None):
            return code
        if len(label) == 1 and label.isascii() and label.isalnum():
            return ("Digit" if label.isdigit() else "Key") + label
        return _CODES.get(label, label)

    def __getitem__(self, control: str) -> Text | str:
        if label := self._learnt.get(control) or _NAMES.get(control):
            return label
        if control.startswith("Numpad"):
            return _("Num {key}", key=control.removeprefix("Numpad"))
        if control.startswith("button"):
            return _("Button {number}", number=control.removeprefix("button"))
        if control.startswith("axis"):
            return _("Axis {number}", number=control.removeprefix("axis"))
        return control.removeprefix("Key").removeprefix("Digit")
