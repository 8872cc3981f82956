"""Which games compete with one another."""

from itertools import product
from typing import NamedTuple

from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import MODES
from blockdrop.play.mode import Mode
from blockdrop.play.setup import Setup
from blockdrop.text.figures import SECONDS_A_DAY


class Table(NamedTuple):
    name: str  # in the keys of its games, such as "sprint/modern" or "dig/simple/18"
    lowest_first: bool
    seed: int | None = None  # in a dated mode, only the games on one date's pieces compete

    @property
    def ranking_name(self) -> str:
        return self.name if self.seed is None else f"{self.name}/{self.seed}"


def table_of(setup: Setup) -> Table:
    mode = setup.mode
    if setup.is_online:  # none of these ranks, but Progress charts each table apart
        options = [str(getattr(mode, each.name)) for each in mode.options_for_two() if mode.title_for_two]
        return Table("/".join(["online", mode.key, setup.rules, *options]), lowest_first=True)
    return Table(
        mode.table(setup.rules), mode.to_win().ranking.lowest_first, setup.seed if mode.is_dated else None
    )


def usual_tables(unix_seconds: float) -> set[Table]:
    """Of every mode, ranked option and rule set; of a dated mode, today's, yesterday's and all days'."""
    tables = set()
    for kind in MODES.values():
        for mode in variants(kind):
            seeds = {mode.seed_at(day) or 0 for day in (unix_seconds - SECONDS_A_DAY, unix_seconds)}
            tables |= {table_of(Setup(rules, mode, seed)) for rules in RULE_SETS for seed in seeds}
    return tables | {table._replace(seed=None) for table in tables}


def variants(kind: type[Mode]) -> list[Mode]:
    """One for each table of a rule set."""
    ranked = {option.name: option.choices for option in kind.ranked_options()}
    return [kind(**dict(zip(ranked, values, strict=True))) for values in product(*ranked.values())]
