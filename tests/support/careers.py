"""Stores that hold a history of games, dated by the days before a visit's today."""

import json

from blockdrop.app.features.today.days import twist_choice
from blockdrop.modes import DAILY_GAME
from blockdrop.replay.summary import summarise
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.setups import setup_of
from tests.support.stacker import played
from tests.support.visit import NOON

DAY = 86_400
TODAY = NOON // DAY


class Career:
    def __init__(self):
        self.store = BrowserStorage()
        self._tab, self._games = Tab(self.store, NOON), 0

    def add(self, setup, days_ago=0, **claims):
        """The saves believe the summary that they are given. The replay is a short one of that game."""
        self._games += 1
        at = NOON - days_ago * DAY - 10_000 + self._games
        summary = summarise(played())._replace(setup=setup, played_at=at, **claims)
        replay = played().replay()._replace(setup=setup, played_at=at, origin=summary.origin)
        self._tab.run(self._tab.history.add(summary, replay, bool))
        return self

    def game(self, rules, mode, days_ago=0, options=None, **claims):
        return self.add(setup_of(rules, mode, **options or {}), days_ago, **claims)

    def daily(self, days_ago, **claims):
        return self.add(
            setup_of("modern", "daily", DAILY_GAME().seed_at(NOON - days_ago * DAY)), days_ago, **claims
        )

    def twist(self, days_ago, of_days_ago=None):
        return self.add(
            twist_choice(TODAY - (days_ago if of_days_ago is None else of_days_ago)).setup(), days_ago
        )

    def document(self, name, data):
        self.store.items[f"blockdrop:{name}"] = json.dumps({"version": 1, "data": data})
        return self
