"""Garbage training: what stands in for a rival in a game alone. Immutable values.

A mode declares the options, and gives them as its `garbage_training`. The playfield then keeps a `Trainer`,
whose attacks arrive as a rival's would.
"""

from typing import TYPE_CHECKING, NamedTuple

from blockdrop.base.options import Choice, Whole
from blockdrop.core.randomness import MAX_SEED, RIVALS, draw
from blockdrop.core.rules import RuleSet
from blockdrop.play.falling import NEVER
from blockdrop.play.goals import Goal, Readout, Standing, Style
from blockdrop.play.rankings import Outcome, Ranking
from blockdrop.text import Text, _, figures, ngettext, pgettext

if TYPE_CHECKING:
    from blockdrop.play.garbage_script import Script

BURST_ROWS = (1, 1, 2, 2, 2, 4, 4, 4, 4, 5, 6, 7)  # the sizes to draw from, much as a rival's attacks come
MOST_WAITING = 200  # rows, at which bursts pause until a lock, so that an idle game doesn't grow for ever

_MINUTE_MS = 60_000
_AUTO = "auto"
_SHARES: dict[int | str, Text] = {share: _("{share}%", share=share) for share in range(0, 101, 10)}

BACKFIRE = Whole(
    # Translators: the player's own attacks are sent back to them.
    _("Backfire"),
    0,
    (0, 200),
    _("How much of what you send comes back to you."),
    unit="%",
)
# Translators: players' word for garbage with scattered holes.
CHEESE = Whole(_("Cheese"), 0, (0, 15), _("Grey rows that refill to this height as you dig."))
APM = Whole(
    pgettext("of garbage", "Bursts"),
    0,
    (0, 200),
    _("Timed attacks, of so many rows a minute. Your clears cancel them."),
)
MESSINESS = Choice(
    pgettext("of garbage", "Messiness"),
    _AUTO,
    {_AUTO: pgettext("set by the game", "Auto"), **_SHARES},
    _("How often the hole moves from row to row. On Auto, cheese is messy and attacks are clean."),
)


class GarbageTraining(NamedTuple):
    backfire: int = BACKFIRE.default
    cheese: int = CHEESE.default
    apm: int = APM.default
    messiness: int | str = MESSINESS.default

    @property
    def has_attacks(self) -> bool:
        return bool(self.backfire or self.apm)

    @property
    def is_on(self) -> bool:
        return self.has_attacks or bool(self.cheese)

    @property
    def floor_messiness(self) -> int:
        """Of cheese, and of rows that rise by the clock."""
        return self.messiness if isinstance(self.messiness, int) else 100

    def adapt(self, rules: RuleSet) -> RuleSet:
        if isinstance(self.messiness, str):
            return rules
        return rules._replace(garbage=rules.garbage._replace(messiness=self.messiness))

    def goal(self) -> Goal:
        """For a game with no other. Time won't do, since this garbage waits for a player who stalls."""
        return MostAttack() if self.has_attacks else MostDug() if self.cheese else Goal()


class Trainer(NamedTuple):
    training: GarbageTraining
    seed: int
    owed: int = 0  # the hundredths of a row that backfire has left over
    bursts: int = 0  # so far
    bursts_at: int = NEVER
    script: "Script | None" = None  # the attacks of a game that is being tried again

    @staticmethod
    def start(training: GarbageTraining, seed: int) -> "Trainer":
        """It has a seed of its own, or the holes of the cheese would tell those of the attacks."""
        return Trainer(training, draw(seed, RIVALS, 0, MAX_SEED + 1)).resumed(0)

    @property
    def burst_rows(self) -> int:
        """Of the next burst."""
        return BURST_ROWS[draw(self.seed, RIVALS, self.bursts, len(BURST_ROWS))]

    @property
    def burst_ms(self) -> int:
        """The whole wait for the next burst. A larger one takes longer, which keeps the rate."""
        return self.burst_rows * _MINUTE_MS // self.training.apm

    def resumed(self, now: int) -> "Trainer":
        """With the next burst on its way, if it wasn't."""
        if self.bursts_at == NEVER and self.training.apm:
            return self._replace(bursts_at=now + self.burst_ms)
        return self

    def after_burst(self, now: int, waiting: int) -> "Trainer":
        paused = self._replace(bursts=self.bursts + 1, bursts_at=NEVER)
        return paused.resumed(now) if waiting < MOST_WAITING else paused

    def returned(self, sent: int) -> "tuple[int, Trainer]":
        """The rows of an attack that come back."""
        rows, owed = divmod(self.owed + sent * self.training.backfire, 100)
        return rows, self._replace(owed=owed)

    def shifted(self, ms: int) -> "Trainer":
        """On a clock that reads so much more."""
        return self if self.bursts_at == NEVER else self._replace(bursts_at=self.bursts_at + ms)

    def as_seen(self) -> "Trainer":
        """With no bursts to come, as a player can't know when they will."""
        return Trainer(self.training._replace(apm=0), 0, self.owed)


class _ByProgress(Ranking):
    def result(self, outcome: Outcome) -> int | None:
        return outcome.progress or None


class _ByAttack(_ByProgress):
    line = _("Ranked by attack.")

    def written(self, result: int) -> Text:
        return _("Attack {count}", count=result)


class _ByRowsDug(_ByProgress):
    line = _("Ranked by the rows dug.")

    def written(self, result: int) -> Text:
        return ngettext("{count} row dug", "{count} rows dug", result)


class _Most(Goal):
    """As much as can be had before the top-out."""

    def readout(self, well: Standing, time_ms: int) -> Readout:
        return Readout(self.measure, figures.number(well.progress))

    def how_far(self, progress: int) -> Text | str:
        return self.ranking.written(progress)


class MostAttack(_Most):
    ranking = _ByAttack()
    bot_style: Style = "attack"
    measure = _("Attack")

    def progress(self, well: Standing) -> int:
        return well.attack


class MostDug(_Most):
    ranking = _ByRowsDug()
    bot_style: Style = "garbage"
    measure = pgettext("garbage rows cleared", "Dug")

    def progress(self, well: Standing) -> int:
        return well.floor.dug
