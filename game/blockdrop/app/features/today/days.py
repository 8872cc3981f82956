"""The three games of each day, and the streak that any of them keeps going. Days count from 1970, in UTC."""

from functools import partial
from typing import NamedTuple

from blockdrop.app.features.training.drill_results import DrillResults
from blockdrop.app.games import Games
from blockdrop.app.navigator import Navigator
from blockdrop.app.page.host import Host
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.ui.widgets import Action
from blockdrop.modes import DAILY_GAME, twists
from blockdrop.modes.twists import twist_on
from blockdrop.play.setup import Setup
from blockdrop.saves.game_rows import Listing
from blockdrop.saves.storage import Saves
from blockdrop.saves.tables import Table, table_of
from blockdrop.text import Text, _, pgettext
from blockdrop.text.figures import SECONDS_A_DAY, weekday_of

DAILY = GameChoice(DAILY_GAME())

_DAYS_AT_HAND = 40  # at first; a longer streak or an earlier month brings more


class Day(NamedTuple):
    daily: Listing | None = None  # the best of its games, or else one that took no rank
    has_solved_the_puzzle: bool = False
    twist: Listing | None = None

    @property
    def games_played(self) -> int:
        return sum(map(bool, self))


def twist_choice(day: int) -> GameChoice:
    return GameChoice(twists.twist_on(day).mode, twists.RULES)


def written(choice: GameChoice, game: Listing) -> Text | str | None:
    return None if game.result is None else choice.mode.to_win().ranking.written(game.result)


class Days:
    def __init__(self, host: Host, saves: Saves) -> None:
        self._host, self._saves = host, saves
        self._daily_table = table_of(DAILY.setup())
        self._twist_tables = {weekday_of(day): table_of(twist_choice(day).setup()) for day in range(7)}
        self._since = self.today + 1
        self.reach_back_to(self.today - _DAYS_AT_HAND)

    @property
    def today(self) -> int:
        return self._host.today

    def reach_back_to(self, day: int) -> None:
        """The screens are told when the database has answered."""
        if day < self._since:
            self._since = day
            tables = [each.name for each in (self._daily_table, *self._twist_tables.values())]
            self._saves.history.follow_since(tables, day * SECONDS_A_DAY)

    def played(self) -> dict[int, Day]:
        """The days on which anything was, as far back as has been reached."""
        days = {day: Day(has_solved_the_puzzle=True) for day in DrillResults(self._saves).read().days_kept}
        for day, game in self._best_by_day(self._daily_table).items():
            days[day] = days.get(day, Day())._replace(daily=game)
        for weekday, table in self._twist_tables.items():
            for day, game in self._best_by_day(table).items():
                if weekday_of(day) == weekday and game.result:
                    days[day] = days.get(day, Day())._replace(twist=game)
        return days

    def streak(self, played: dict[int, Day]) -> int:
        """Until today has ended, it runs to yesterday."""
        last = day = self.today if self.today in played else self.today - 1
        while day in played:
            day -= 1
        if day < self._since:
            self.reach_back_to(2 * day - last)
        return last - day

    def is_of_today(self, setup: Setup, played_at: int) -> bool:
        tables = self._daily_table.name, self._twist_tables[weekday_of(self.today)].name
        return played_at // SECONDS_A_DAY == self.today and table_of(setup).name in tables

    def _best_by_day(self, table: Table) -> dict[int, Listing]:
        def merit(game: Listing) -> tuple[bool, int]:
            return game.result is not None, (game.result or 0) * (-1 if table.lowest_first else 1)

        worst_first = sorted(self._saves.records.listings(table.name), key=merit)
        return {game.played_at // SECONDS_A_DAY: game for game in worst_first}


class DayGame(NamedTuple):
    id: str
    symbol: str
    title: Text
    name: Text  # of today's
    line: Text
    result: Text | str | None
    play: Action


def day_games(go: Navigator, games: Games, days: Days, day: Day) -> list[DayGame]:
    def play_the_twist() -> None:
        games.play(twist_choice(days.today))  # the day may have turned since this was drawn

    twist = twist_on(days.today)
    daily_result = day.daily and (written(DAILY, day.daily) or _("Played"))
    twist_result = day.twist and written(twist_choice(days.today), day.twist)
    solved = _("Solved") if day.has_solved_the_puzzle else None
    puzzle = _("One board to clear completely, the same for everyone.")
    return [
        DayGame(
            "todays-race",
            "flag",
            DAILY.mode.title,
            _("40 rows"),
            DAILY.mode.line,
            daily_result,
            partial(games.play, DAILY),
        ),
        DayGame("todays-puzzle", "sparkle", _("Puzzle"), _("Clear it all"), puzzle, solved, go.todays_puzzle),
        DayGame(
            "todays-twist",
            "dice",
            pgettext("odd rules of the day", "Twist"),
            twist.title,
            twist.line,
            twist_result,
            play_the_twist,
        ),
    ]
