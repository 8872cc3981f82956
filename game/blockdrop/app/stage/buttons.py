"""The buttons around the well."""

from blockdrop.app.player.settings import Settings
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button
from blockdrop.app.words import ACTION_NAMES
from blockdrop.core.rules import RuleSet
from blockdrop.text import _

_MOVING = ("left", "right", "hold", "soft_drop")
_TURNING = ("rotate_ccw", "rotate_cw", "rotate_180", "hard_drop")


def thumb_actions(rules: RuleSet) -> list[list[str]]:
    """The actions that have a touch button, for each of the two thumbs."""
    return [list(filter(rules.has_action, cluster)) for cluster in (_MOVING, _TURNING)]


def thumb_buttons(rules: RuleSet) -> list[Node]:
    return [
        el(".cluster", *[_action_button("button.thumb", action, -1) for action in cluster])
        for cluster in thumb_actions(rules)
    ]


def pause_button() -> Node:
    return _action_button("button.button.square", "pause")


def menu_button() -> Node:
    return el("button.button.square", icon("more"), type="button", data_action="pause", aria_label=_("Menu"))


def mute_button(settings: Settings) -> Node:
    label, symbol = (_("Unmute"), "muted") if settings["muted"] else (_("Mute"), "sound")
    return button("mute", label, settings.toggle_mute, "quiet.square", symbol)


def _action_button(selector: str, action: str, tabindex: int | None = None) -> Node:
    """It acts as a finger lands, not on a click, so it works while other fingers are down."""
    label = ACTION_NAMES[action]
    return el(selector, icon(action), type="button", data_action=action, aria_label=label, tabindex=tabindex)
