"""One player's bindings and handling, over whichever document holds them.

Keys are named by position (`KeyboardEvent.code`), whatever the layout. The menus' own keys and buttons are
fixed and come first there, so no binding can lock a player out.
"""

from typing import Any, Literal

from blockdrop.app.page.messages import Direction
from blockdrop.app.words import ACTION_NAMES
from blockdrop.base.checks import check_choice, refuse
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.handling import DEFAULT_HANDLING, Handling
from blockdrop.text import Text

# Whoever has tuned Modern's handling expects the same feel from League, until they set that apart.
BORROWS_FROM = {"league": "modern"}

DEFAULT_BINDINGS: dict[str, dict[str, list[str]]] = {
    "keys": {
        "left": ["ArrowLeft"],
        "right": ["ArrowRight"],
        "soft_drop": ["ArrowDown"],
        "hard_drop": ["Space"],
        "rotate_cw": ["ArrowUp", "KeyX"],
        "rotate_ccw": ["KeyZ"],
        "rotate_180": ["KeyA"],
        "hold": ["KeyC", "ShiftLeft", "ShiftRight"],
        "pause": ["KeyP"],
        "restart": ["KeyR"],
        "mute": ["KeyM"],
        "undo": ["KeyU"],
        "redo": ["KeyI"],
        "hint": ["KeyH"],
        "aim": ["KeyV"],
    },
    # No hard drop is bound to the stick, because a diagonal lean would set it off.
    "pad": {
        "left": ["button14", "axis0-"],
        "right": ["button15", "axis0+"],
        "soft_drop": ["button13", "axis1+"],
        "hard_drop": ["button12", "button3"],
        "rotate_cw": ["button1"],
        "rotate_ccw": ["button0"],
        "rotate_180": ["button2"],
        "hold": ["button4", "button5"],
        "pause": [],
        "restart": ["button8"],
        "mute": [],
        "undo": ["button6"],
        "redo": ["button7"],
        "hint": ["button11"],
        "aim": ["button10"],
    },
}

# A player's bindings may be older than "aim", and use its default. So it gets the first of these left free.
_SPARE_FOR_AIM = {"keys": ["KeyV", "KeyB", "KeyG", "KeyT"], "pad": ["button10", "axis2+", "axis2-"]}

# These pause a game and leave a menu, whatever else is bound.
ESCAPE = {"keys": "Escape", "pad": "button9"}

DIRECTIONS_IN_MENUS = ("left", "right", "up", "down")
MENU_COMMANDS: dict[str, Direction | Literal["confirm", "back"]] = {
    "ArrowLeft": "left",
    "ArrowRight": "right",
    "ArrowUp": "up",
    "ArrowDown": "down",
    "Enter": "confirm",
    "NumpadEnter": "confirm",
    "Space": "confirm",
    "button14": "left",
    "button15": "right",
    "button12": "up",
    "button13": "down",
    "axis0-": "left",
    "axis0+": "right",
    "axis1-": "up",
    "axis1+": "down",
    "button0": "confirm",
    "button1": "back",
}

# The browser's own: Tab moves the focus, and the others start its shortcuts.
UNBINDABLE = ("Tab", "Control", "Alt", "Meta", "OS")
Device = Literal["keys", "pad", "thumb", "gesture"]
Fields = dict[str, Any]  # of a `Handling`
ALL_RULES = "all"
TOUCH_SLIDE = {"das": 160, "arr": 40}


def check_bindings(stored: dict[str, object]) -> None:
    for action, controls in stored.items():
        check_choice("action", action, ACTION_NAMES)
        if not isinstance(controls, list) or not all(isinstance(each, str) for each in controls):
            raise refuse(action, "a list of keys", controls)


class Bindings:
    def __init__(self, controls: dict[str, list[str]]) -> None:
        self.controls = controls
        self._actions: dict[str, list[str]] = {}
        for action, bound in controls.items():
            for control in bound:
                self._actions.setdefault(control, []).append(action)

    def actions(self, control: str) -> list[str]:
        """Every action that is bound to this control. More than one is a clash."""
        return self._actions.get(control, [])

    def action(self, control: str) -> str | None:
        """What the control does. In a clash, that is the action that is listed first."""
        actions = self._actions.get(control)
        return actions[0] if actions else None

    def controls_that_do(self, action: str) -> list[str]:
        """The controls that are bound to this action, without those that it has lost in a clash."""
        return [control for control in self.controls[action] if self.action(control) == action]

    def adding(self, action: str, control: str) -> dict[str, list[str]]:
        return self.controls | {action: [*self.removing(action, control)[action], control]}

    def removing(self, action: str, control: str) -> dict[str, list[str]]:
        return self.controls | {action: [each for each in self.controls[action] if each != control]}


def check_controls(stored: dict[str, Any]) -> None:
    for rules, fields in stored.get("handling", {}).items():
        check_choice("rules", rules, (ALL_RULES, *RULE_SETS))
        Handling(**fields)
    for device in DEFAULT_BINDINGS:
        check_bindings(stored.get(device, {}))


class Controls:
    owner: Text | str | None = None  # to be named on the screens that change them

    @property
    def handlings(self) -> dict[str, Fields]:
        """By rule set. An entry for `ALL_RULES` overrides the others, which are kept for when it goes."""
        return dict(self._stored.get("handling", {}))

    @property
    def shares_handling(self) -> bool:
        return ALL_RULES in self.handlings or not self.handlings

    def set_handlings(self, handlings: dict[str, Fields]) -> None:
        check_controls({"handling": handlings})
        self._store("handling", handlings or None)

    def own_handling(self, rules: str) -> Fields:
        """The fields that the player has set, and that hold under this rule set."""
        rules = rules if rules in RULE_SETS else "league"  # an imported game's has no handling of its own
        sources = (ALL_RULES, rules, BORROWS_FROM.get(rules, rules))
        return dict(next((self.handlings[each] for each in sources if each in self.handlings), {}))

    def with_handling(self, rules: str, fields: Fields) -> dict[str, Fields]:
        return self.handlings | {ALL_RULES if self.shares_handling else rules: fields}

    def set_handling(self, rules: str, fields: Fields) -> None:
        self.set_handlings(self.with_handling(rules, fields))

    def handling(self, rules: str, device: Device) -> Handling:
        if (rules, device) not in self._handlings:
            fields = self.own_handling(rules)
            if device in ("thumb", "gesture"):
                fields = TOUCH_SLIDE | fields
            if device == "gesture" and fields.get("soft_drop") == 0:  # a drag goes row by row
                fields["soft_drop"] = DEFAULT_HANDLING.soft_drop
            self._handlings[rules, device] = Handling(**fields)
        return self._handlings[rules, device]

    def set_bindings(self, device: str, controls: dict[str, list[str]]) -> None:
        self._store(device, controls)

    def other_owner(self, device: str, control: str) -> Text | str | None:
        """Who else at this screen has the control bound."""
        return None

    def _store(self, name: str, value: object) -> None:
        """It must call `_take_controls` with what is then stored."""
        raise NotImplementedError

    def _take_controls(self, stored: dict[str, Any], defaults: dict[str, dict[str, list[str]]]) -> None:
        self._stored = stored
        self._handlings: dict[tuple[str, Device], Handling] = {}
        self.bindings: dict[str, Bindings] = {}
        for device, usual in defaults.items():
            own = stored.get(device, {})
            controls = usual | own
            if "aim" in usual and "aim" not in own:
                taken = {control for bound in own.values() for control in bound}
                controls["aim"] = [each for each in _SPARE_FOR_AIM[device] if each not in taken][:1]
            self.bindings[device] = Bindings(controls)
