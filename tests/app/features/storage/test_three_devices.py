"""Random edits on three devices, in two tabs each, with backups passed among them in any order."""

import random
from collections import Counter
from itertools import count, permutations

import pytest

from blockdrop.app.features.custom_rules.kept_rules import KeptRules
from blockdrop.app.features.practice.saved_boards import POSITIONS, KeptPosition
from blockdrop.app.features.training.drill_results import DrillResults
from blockdrop.app.features.training.progress import OPENERS, TRAINING, OwnOpener, TrainingProgress
from blockdrop.app.features.zen.positions import Positions
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.shell import every_document
from blockdrop.modes.custom import Custom
from blockdrop.play.engine import Engine
from blockdrop.play.setup import Setup
from tests.support.backups import backup_from, imported
from tests.support.browser_storage import BrowserStorage
from tests.support.visit import Visit

DRILLS = ("four-wide", "tki")
SETTINGS = {"theme": ("dark", "light"), "previews": (1, 3, 5), "grid": (True, False)}


class Household:
    """It does things at random, and notes what must come of them."""

    def __init__(self, seed):
        self.chance, self._numbers = random.Random(seed), count(1)
        stores = [BrowserStorage() for _ in range(3)]
        self.tabs = [Visit(store=store) for store in stores for _ in range(2)]
        for tab in self.tabs:
            tab.now = self.chance.randrange(10**8)  # their clocks disagree
        self.backups = []
        self.rows, self.tried, self.best = 0, Counter(), Counter()
        self.lessons, self.days, self.made, self.deleted = set(), set(), set(), set()

    def act(self):
        tab = self.chance.choice(self.tabs)
        tab.now += self.chance.randrange(5000)
        if self.chance.random() < 0.5:  # or it has yet to hear of what its neighbour did
            tab.send("stored_elsewhere", "")
        acts = [self.clear_rows, self.drill, self.learn, self.make, self.delete, self.set, self.reload]
        self.chance.choice([*acts, self.export, self.take_any, self.take_any])(tab)
        if self.chance.random() < 0.8:  # or the database has yet to be asked
            tab.send("pointing")

    def clear_rows(self, tab):
        rows = self.chance.randrange(5)
        Positions(tab.app.saves).save("zen", Engine(Setup(seed=next(self._numbers))), rows)
        self.rows += rows

    def drill(self, tab):
        results, drill, number = DrillResults(tab.app.saves), self.chance.choice(DRILLS), next(self._numbers)
        score = self.chance.randrange(100)
        results.count(drill, number, self.chance.random() < 0.5)
        results.set_best(drill, score)
        results.mark_day(number, is_solved=True, is_today=True)
        self.tried[drill] += 1
        self.best[drill] = max(self.best[drill], score)
        self.days.add(number)

    def learn(self, tab):
        self.lessons.add(lesson := f"lesson {self.chance.randrange(9)}")
        tab.app.saves.documents.write(TRAINING, {f"solved/{lesson}": True})

    def make(self, tab):
        saves, name = tab.app.saves, f"thing {next(self._numbers)}"
        self.made.add(name)
        self.chance.choice(
            [
                lambda: POSITIONS.keep(saves, KeptPosition(name, ("X.........",), "TI", None)),
                lambda: OPENERS.keep(saves, OwnOpener(name, (("IIII......",),))),
                lambda: KeptRules(saves).keep(GameChoice(Custom(name=name))),
            ]
        )()

    def delete(self, tab):
        if kept := POSITIONS.all(tab.app.saves):
            POSITIONS.delete(tab.app.saves, old := self.chance.choice(kept))
            self.deleted.add(old.name)

    def set(self, tab):
        name = self.chance.choice(list(SETTINGS))
        tab.app.settings.set(name, self.chance.choice(SETTINGS[name]))

    def reload(self, tab):
        """The tab is killed, with whatever it had not yet asked of the database."""
        self.tabs[self.tabs.index(tab)] = again = Visit(store=tab.store)
        again.now = tab.now

    def export(self, tab):
        self.backups.append(backup_from(tab))

    def take_any(self, tab):
        if self.backups:
            self.take(tab, self.chance.choice(self.backups))

    def take(self, tab, backup, *, keeps_own=None):
        keeps_own = self.chance.random() < 0.5 if keeps_own is None else keeps_own
        answers = ["keep-my-settings", "keep-my-well"] if keeps_own else ["use-its-settings", "use-its-well"]
        tab.send("stored_elsewhere", "")
        imported(backup, tab, *answers, "go-without")


def names_kept(saves):
    rules = [each.mode.given_name for each in KeptRules(saves).of("custom")]
    return sorted(rules + [each.name for each in POSITIONS.all(saves) + OPENERS.all(saves)])


def contents(tab):
    return {each.name: tab.app.saves.documents.read(each) for each in every_document()}


@pytest.mark.parametrize("seed", range(5))
def test_they_end_the_same_with_nothing_lost_and_nothing_counted_twice(seed):
    household = Household(seed)
    for _ in range(80):
        household.act()
    devices = [Visit(store=tab.store) for tab in household.tabs[::2]]
    passes = list(permutations(devices, 2))
    for source, target in household.chance.sample(passes, len(passes)):
        household.take(target, backup_from(source))
    for target in devices[1:]:
        household.take(devices[0], backup_from(target), keeps_own=True)
    last = backup_from(devices[0])
    for target in devices[1:]:
        household.take(target, last, keeps_own=False)
    ending = contents(devices[0])

    for device in devices:
        for old in household.chance.sample(household.backups, min(2, len(household.backups))):
            household.take(device, old, keeps_own=True)
        visit = Visit(store=device.store)
        saves, record = visit.app.saves, DrillResults(visit.app.saves).read()
        assert contents(visit) == ending
        assert Positions(saves).of("zen").lifetime_rows == household.rows
        assert [(record.of(each).tried, record.of(each).best) for each in DRILLS] == [
            (household.tried[each], household.best[each]) for each in DRILLS
        ]
        assert (set(record.days_kept), set(TrainingProgress(visit.app.saves).solved)) == (
            household.days,
            household.lessons,
        )
        assert names_kept(saves) == sorted(household.made - household.deleted)
