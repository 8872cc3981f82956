"""What is printed on a key or a pad's control, and which key has that printed on it."""

_NAMES = {
    "ArrowLeft": "←",
    "ArrowRight": "→",
    "ArrowUp": "↑",
    "ArrowDown": "↓",
    "ShiftLeft": "Shift",
    "ShiftRight": "Right Shift",
    "Escape": "Esc",
    "axis0-": "Stick ←",
    "axis0+": "Stick →",
    "axis1-": "Stick ↑",
    "axis1+": "Stick ↓",
    "axis2-": "Right stick ←",
    "axis2+": "Right stick →",
    "axis3-": "Right stick ↑",
    "axis3+": "Right stick ↓",
}
_STANDARD_PAD = "A,B,X,Y,LB,RB,LT,RT,Select,Start,L3,R3,Pad ↑,Pad ↓,Pad ←,Pad →,Home"
_NAMES |= {f"button{number}": name for number, name in enumerate(_STANDARD_PAD.split(","))}

_SIGNS = "Space Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash"
_CODES = dict(zip(" -=[]\\;'`,./", _SIGNS.split(), strict=True)) | {"Shift": "ShiftLeft"}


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

    def __getitem__(self, control: str) -> str:
        plain = control.removeprefix("Key").removeprefix("Digit").replace("Numpad", "Num ")
        plain = plain.replace("button", "Button ").replace("axis", "Axis ")
        return self._learnt.get(control) or _NAMES.get(control) or plain
