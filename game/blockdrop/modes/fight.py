"""What the modes against bots share: how a match may be set up beyond its opponent."""

from typing import Any, ClassVar

from blockdrop.base.options import Choice, Option, Tenths, Whole
from blockdrop.core.rules import RULE_SETS, Ramps, RuleSet
from blockdrop.play.goals import BuryTheRivals, Goal
from blockdrop.play.medals import Target
from blockdrop.play.mode import Mode
from blockdrop.text import Text, _, figures, pgettext

PPS = Tenths(
    pgettext("of a bot", "Pace"),
    0,
    (0.5, 5),
    _("The bot's pieces a second. On Auto, a stronger bot is faster."),
    extra=True,
)
MESSINESS = Whole(
    pgettext("of garbage", "Messiness"),
    0,
    (0, 100),
    _("The chance that an attack's hole moves from one row to the next."),
    unit="%",
    extra=True,
)

_STARTS: dict[int | str, Text | str] = {
    **{seconds: figures.clock(seconds * 1000) for seconds in (0, 30, 60, 90, 120, 180, 240, 300, 600)},
    "never": _("Never"),
}
RAMPS = Choice(
    # Translators: the time in a round from which it gets harder and harder.
    _("Ramps"),
    Ramps().gravity_from_ms // 1000,
    _STARTS,
    _("When pieces start to fall faster. A minute later, attacks start to grow."),
    extra=True,
)


class Fight(Mode):
    """A subclass declares these options, in its own order."""

    strength: ClassVar[Choice[int]]
    pps: ClassVar[Tenths]
    messiness: ClassVar[Whole]
    ramps: ClassVar[Choice[int | str]]

    @property
    def rivals_pace(self) -> float | None:
        return self.pps or None

    def to_win(self) -> Goal:
        return BuryTheRivals()

    def adapt(self, rules: RuleSet) -> RuleSet:
        if not (self.messiness or self.ramps != RAMPS.default):
            return rules
        garbage = rules.garbage._replace(messiness=self.messiness)
        return rules._replace(garbage=garbage, ramps=rules.ramps and self._moved(rules.ramps))

    def _moved(self, ramps: Ramps) -> Ramps:
        """Ramps that never start still give a fight its gravity."""
        if isinstance(self.ramps, str):
            return ramps._replace(gravity_gain=0, attack_gain=0)
        start = self.ramps * 1000
        delay = ramps.attack_from_ms - ramps.gravity_from_ms
        return ramps._replace(gravity_from_ms=start, attack_from_ms=start + delay)

    @classmethod
    def extra_options(cls, rules: str) -> list[Option[Any]]:
        return [each for each in super().extra_options(rules) if each is not RAMPS or RULE_SETS[rules].ramps]

    @classmethod
    def extras_for_two(cls, rules: str) -> list[Option[Any]]:
        return [each for each in cls.extra_options(rules) if each is not PPS]

    def for_two(self) -> Mode:
        return self.setting(PPS.name, PPS.default)

    def term(self, option: Option[Any]) -> Text:
        if option is PPS:
            return _("{rate} pieces a second", rate=figures.decimal(self.pps, 1))
        value = _STARTS[self.ramps] if option is RAMPS else _("{share}%", share=self.messiness)
        return _("{name}: {result}", name=option.label, result=value)

    def medal_targets(self, rules: str) -> list[Target]:
        """Only the standard game has medals, or a slowed bot would give them away."""
        return [] if self.extras(rules) else self._standard_targets()

    def _standard_targets(self) -> list[Target]:
        raise NotImplementedError
