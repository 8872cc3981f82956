"""The controls in five lines: for the help, for a first game, and for each of two players."""

from blockdrop.app.input.devices import Devices
from blockdrop.app.input.labels import Labels
from blockdrop.app.player.controls import Bindings
from blockdrop.app.player.settings import Settings
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import keycaps
from blockdrop.core.rules import RuleSet
from blockdrop.text import Text, _, catalog

SHOWN_MS = 7000

# An action, its icon and its words.
_GESTURES = (
    # Translators: The part between the asterisks is set in bold. In a game, it has a line of its own.
    ("left", "sideways", _("*Drag sideways* to move")),
    ("rotate_cw", "tap", _("*Tap* to turn")),
    ("soft_drop", "drag_down", _("*Drag down* to soft drop")),
    ("hard_drop", "flick_down", _("*Flick down* to hard drop")),
    ("hold", "flick_up", _("*Flick up* to hold")),
)
_KEYS = (
    (_("Move"), ("left", "right")),
    (_("Turn"), ("rotate_cw", "rotate_ccw")),
    (_("Soft drop"), ("soft_drop",)),
    (_("Hard drop"), ("hard_drop",)),
    (_("Hold"), ("hold",)),
)


def gesture_guide(rules: RuleSet) -> Node:
    lines = [
        el("li", icon(symbol), _with_bold(line))
        for action, symbol, line in _GESTURES
        if rules.has_action(action)
    ]
    return el("ul.gestures", *lines)


def _with_bold(line: Text) -> Node:
    parts = str(line).split("*")
    return el("span", *[el("strong", part) if index % 2 else part for index, part in enumerate(parts)])


def key_guide(bindings: Bindings, labels: Labels, rules: RuleSet) -> Node:
    lines = [el("li", *_keys_for(bindings, labels, *each)) for each in _KEYS if rules.has_action(each[1][0])]
    return el("ul.gestures.by-key", *lines)


def _keys_for(bindings: Bindings, labels: Labels, name: Text, actions: tuple[str, ...]) -> list[Child]:
    keys = [labels[key] for action in actions for key in bindings.controls_that_do(action)[:1]]
    return [el("strong", name), keycaps(keys) if keys else _("Not set")]


def control_guide(settings: Settings, devices: Devices, action: str) -> Node:
    """One line of the guide, for the device in hand. By touch, it shows the buttons that do the same."""
    name, actions = next(each for each in _KEYS if each[1][0] == action)
    if not devices.is_by_touch:
        return el(
            "p.taught", *_keys_for(settings.bindings[devices.bound_device], devices.labels, name, actions)
        )
    symbol, line = next(each[1:] for each in _GESTURES if each[0] == action)
    signs = [el("span.thumb-sign", icon(each)) for each in actions]
    buttons = el("span.or", _("or press"), *signs) if settings["buttons"] != "hidden" else None
    return el("p.taught", icon(symbol), _with_bold(line), buttons)


class FirstGameGuide:
    """Shows for a few seconds: once for touch, and once for keys or a pad."""

    def __init__(self, settings: Settings, devices: Devices, rules: RuleSet) -> None:
        self._settings, self._devices, self._rules = settings, devices, rules
        self._by_touch = devices.has_touch and devices.last_used != "pad"
        self._seen = "seen_gestures" if self._by_touch else "seen_keys"
        self._left_ms = SHOWN_MS
        self._is_showing = not settings[self._seen]
        self._nodes: dict[str, Node] = {}  # by language, which may be changed in a pause

    @property
    def node(self) -> Node | None:
        if not self._is_showing:
            return None
        if (tag := catalog.in_use.tag) not in self._nodes:
            self._nodes[tag] = el(".guide", self._lines())
        return self._nodes[tag]

    def _lines(self) -> Node:
        if self._by_touch:
            return gesture_guide(self._rules)
        return key_guide(
            self._settings.bindings[self._devices.bound_device], self._devices.labels, self._rules
        )

    def stays(self, ms: int) -> bool:
        """Lets that time pass, and returns whether it still shows."""
        self._left_ms -= ms
        if self._left_ms <= 0:
            self.dismiss()
        return self._is_showing

    def dismiss(self) -> None:
        if self._is_showing:
            self._is_showing = False
            self._settings.set(self._seen, True)
