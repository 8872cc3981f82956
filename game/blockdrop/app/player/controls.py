"""One player's bindings and handling, over whichever document holds them."""

from typing import Any, Literal

from blockdrop.app.player.bindings import DEFAULT_BINDINGS, Bindings, check_bindings
from blockdrop.base.checks import check_choice
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.handling import DEFAULT_HANDLING, Handling
from blockdrop.text import Text

Device = Literal["keys", "pad", "thumb", "gesture"]
Fields = dict[str, Any]  # of a `Handling`

ALL_RULES = "all"
TOUCH_SLIDE = {"das": 160, "arr": 40}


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
        """By rule set. One for `ALL_RULES` holds in place of the others, until they are parted again."""
        return dict(self._stored.get("handling", {}))

    @property
    def shares_handling(self) -> bool:
        return ALL_RULES in self.handlings or not self.handlings

    def set_handlings(self, handlings: dict[str, Fields]) -> None:
        check_controls({"handling": handlings})
        self._store("handling", handlings or None)

    def own_handling(self, rules: str) -> Fields:
        """The fields that the player has set, and that hold under this rule set."""
        return dict(self.handlings.get(ALL_RULES, self.handlings.get(rules, {})))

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
        """It must end in `_take_controls`."""
        raise NotImplementedError

    def _take_controls(self, stored: dict[str, Any], defaults: dict[str, dict[str, list[str]]]) -> None:
        self._stored = stored
        self._handlings: dict[tuple[str, Device], Handling] = {}
        self.bindings = {device: Bindings(each | stored.get(device, {})) for device, each in defaults.items()}
