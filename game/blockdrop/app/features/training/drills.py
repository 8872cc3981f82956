"""Choosing a drill's next case, dealing it, and counting how it went."""

from collections.abc import Sequence
from functools import partial

from blockdrop.app.features.training.drill_results import DrillResults, TrainingStats
from blockdrop.app.navigator import Navigator
from blockdrop.app.page.host import Host
from blockdrop.app.player.settings import Settings
from blockdrop.app.screen import Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.pictures import diagram
from blockdrop.app.ui.widgets import Action, entry, listing
from blockdrop.base.jobs import Job
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RULE_SETS
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _, joined
from blockdrop.train.drills.drill import Case, Dealt, Drill
from blockdrop.train.drills.perfect_clears import DAILY


class Drills:
    def __init__(self, go: Navigator, host: Host, saves: Saves, settings: Settings, rules: str) -> None:
        self._go, self._host, self._settings = go, host, settings
        self.rules = rules if RULE_SETS[rules].spins else "guideline"  # most drills need kicks and spins
        self.results = DrillResults(saves)

    @property
    def today(self) -> int:
        return self._host.today

    def deal(self, drill: Drill, seed: int) -> Job[Case]:
        """For the keys' soft drop, since no other is more restricted."""
        is_instant = self._settings.handling(self.rules, "keys").soft_drop == 0
        return drill.deal(seed, Mobility(RULE_SETS[self.rules], instant_drop=is_instant))

    def start(self, drill: Drill, last_seed: int | None = None) -> None:
        record, is_daily = self.results.read(), drill is DAILY
        missed = None if is_daily and last_seed is None else record.of(drill.key).due(but=last_seed)
        if missed is not None:
            seed = missed
        else:
            seed = self._next_day(last_seed, record.days_tried) if is_daily else self._host.draw_seed()
        counts = missed is not None or not (is_daily and seed in record.days_tried)
        is_today = seed == self.today
        self._go.run(
            _("Dealing"),
            self.deal(drill, seed),
            lambda case: self._go.drill(Dealt(drill, seed, case, missed is not None, counts, is_today)),
        )

    def start_todays_puzzle(self) -> None:
        self.start(DAILY)

    def count(self, dealt: Dealt, has_passed: bool) -> None:
        """The first try at a case."""
        if dealt.counts:
            self.results.count(dealt.drill.key, dealt.seed, has_passed)
        if dealt.drill is DAILY:
            self.results.mark_day(dealt.seed, is_solved=False, is_today=dealt.was_of_the_day)

    def solved(self, dealt: Dealt) -> None:
        """At any try."""
        if dealt.drill is DAILY:
            self.results.mark_day(dealt.seed, is_solved=True, is_today=dealt.was_of_the_day)

    def _next_day(self, last: int | None, tried: tuple[int, ...]) -> int:
        """Today's puzzle, and then the earlier ones that are new to the player."""
        earlier = () if last is None else range(last - 1, 0, -1)
        return next((day for day in earlier if day not in tried), self.today)


def drill_entry(
    drill: Drill, record: TrainingStats, on: Action, lead: Node, news: Text | None = None
) -> Node:
    result = record.of(drill.key)
    rate = _(
        "First tries passed: {passed} of the last {total}", passed=result.passed, total=len(result.recent)
    )
    best = _("Best combo {count}", count=result.best) if result.best else None
    figures = [each for each in (news, rate if result.recent else None, best) if each]
    standing = el("span.note.standing", joined(" · ", figures)) if figures else None
    return entry(f"drill-{drill.key}", drill.title, drill.about, on, lead, standing)


class DrillsScreen(Screen):
    name = "drills"

    def __init__(
        self, go: Navigator, drills: Drills, title: Text, about: Text, listed: Sequence[Drill]
    ) -> None:
        super().__init__(go)
        self._drills, self._title, self._about, self._listed = drills, title, about, listed
        self.first_focus = f"drill-{listed[0].key}"

    def view(self) -> Node:
        record = self._drills.results.read()
        rows = [
            drill_entry(
                drill, record, partial(self._drills.start, drill), diagram(drill.emblem, is_framed=True)
            )
            for drill in self._listed
        ]
        return self.page(self._title, el("p", self._about), listing(*rows))
