"""What evens out a match between two people. Each seat has its own."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from blockdrop.base.checks import check_choice
from blockdrop.base.options import Choice
from blockdrop.core.rules import RuleSet
from blockdrop.text import _, arranged, pgettext

USUAL_WINS, MOST_WINS = 2, 7

WINS = Choice(
    _("Rounds to win"),
    USUAL_WINS,
    {rounds: str(rounds) for rounds in range(1, MOST_WINS + 1)},
    name="wins",
    extra=True,
)
SPEED = Choice(
    pgettext("of falling", "Speed"),
    100,
    {percent: arranged("{factor}×", factor=percent / 100) for percent in (25, 50, 100, 200, 500, 1000, 2000)},
    name="speed",
)
GARBAGE = Choice(
    _("Garbage taken"),
    100,
    {
        0: pgettext("garbage", "None"),
        **{percent: _("{share}%", share=percent) for percent in (25, 50, 75, 100, 150, 200)},
    },
    name="garbage",
)
OPTIONS = {option.name: option for option in (WINS, SPEED, GARBAGE)}


def options_for(*, has_garbage: bool) -> list[Choice[int]]:
    """Those that make a difference to a match."""
    return [option for option in OPTIONS.values() if has_garbage or option is not GARBAGE]


class Handicap(NamedTuple):
    wins: int | None = None  # that take the match, if not as many as its mode asks
    speed: int = SPEED.default  # of gravity, in percent
    garbage: int = GARBAGE.default  # how much of each attack arrives, in percent

    @property
    def changes(self) -> dict[str, int]:
        return {name: value for name, value in self._asdict().items() if value != getattr(EVEN, name)}

    def check(self) -> None:
        for name, value in self._asdict().items():
            if (name, value) != ("wins", None):
                OPTIONS[name].check(value)

    def adapt(self, rules: RuleSet) -> RuleSet:
        if self.speed == SPEED.default:
            return rules
        gravity = [each and (each[0] * 100, each[1] * self.speed) for each in rules.gravity]
        ramps = rules.ramps and rules.ramps._replace(
            gravity=rules.ramps.gravity * self.speed // 100,
            gravity_gain=rules.ramps.gravity_gain * self.speed // 100,
        )
        return rules._replace(gravity=tuple(gravity), ramps=ramps)


EVEN = Handicap()


def handicap_of(changes: Mapping[str, Any]) -> Handicap:
    """Raises a PlayerError for a name or a value that handicaps don't have."""
    for name in changes:
        check_choice("a handicap", name, OPTIONS)
    handicap = Handicap(**changes)
    handicap.check()
    return handicap
