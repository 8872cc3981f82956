"""The three games of each day, and the streak that any of them keeps going. Days count from 1970, in UTC."""

from functools import partial
from typing import NamedTuple

from blockdrop.app import games
from blockdrop.app.features import training
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.screen import App
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action
from blockdrop.modes import DAILY_GAME
from blockdrop.play.setup import Setup
from blockdrop.saves.game_rows import Listing
from blockdrop.saves.tables import Table, table_of
from blockdrop.stages import twists
from blockdrop.text import Text, _, ngettext, pgettext
from blockdrop.text.figures import SECONDS_A_DAY, weekday_of

DAILY = GameChoice(DAILY_GAME())

_DAYS_AT_HAND = 40  # read at start-up; a longer streak or an earlier month reads more


class Day(NamedTuple):
    daily: Listing | None = None  # the best of its games, or else one that took no rank
    has_solved_the_puzzle: bool = False
    twist: Listing | None = None

    @property
    def games_played(self) -> int:
        return sum(map(bool, self))


class DayGame(NamedTuple):
    id: str
    symbol: str
    title: Text
    name: Text | str  # of today's
    line: Text | str
    result: Text | str | None
    play: Action


def twist_choice(day: int) -> GameChoice:
    twist = twists.twist_on(day)
    return GameChoice(twist.custom, twist.rules)


def written(choice: GameChoice, game: Listing) -> Text | str | None:
    return None if game.result is None else choice.mode.to_win().ranking.written(game.result)


def streak_title(days: int) -> Text:
    return ngettext("{count}-day streak", "{count}-day streak", days)


class Days:
    def __init__(self, app: App) -> None:
        self.app = app
        self._daily_table = table_of(DAILY.setup())
        self._twist_tables = {weekday_of(day): table_of(twist_choice(day).setup()) for day in range(7)}
        self._since = self.today + 1
        self.reach_back_to(self.today - _DAYS_AT_HAND)

    @property
    def today(self) -> int:
        return self.app.host.today

    def reach_back_to(self, day: int) -> None:
        """Read the games from this day on. The screens are redrawn when the database has answered."""
        if day < self._since:
            self._since = day
            tables = [each.name for each in (self._daily_table, *self._twist_tables.values())]
            self.app.saves.history.follow_since(tables, day * SECONDS_A_DAY)

    def played(self) -> dict[int, Day]:
        """The days on which any of the three was played, as far back as has been read."""
        days = {day: Day(has_solved_the_puzzle=True) for day in training.puzzle_days(self.app)}
        for day, game in self._best_by_day(self._daily_table).items():
            days[day] = days.get(day, Day())._replace(daily=game)
        for weekday, table in self._twist_tables.items():
            for day, game in self._best_by_day(table).items():
                if weekday_of(day) == weekday and game.result:
                    days[day] = days.get(day, Day())._replace(twist=game)
        return days

    def streak(self, played: dict[int, Day]) -> int:
        """If nothing has been played today, the streak up to yesterday still counts."""
        last = day = self.today if self.today in played else self.today - 1
        while day in played:
            day -= 1
        if day < self._since:
            self.reach_back_to(2 * day - last)
        return last - day

    def is_of_today(self, setup: Setup, played_at: int) -> bool:
        tables = self._daily_table.name, self._twist_tables[weekday_of(self.today)].name
        return played_at // SECONDS_A_DAY == self.today and table_of(setup).name in tables

    def games_of(self, day: Day) -> list[DayGame]:
        def play_the_twist() -> None:
            games.start(self.app, twist_choice(self.today))  # the day may have turned since this was drawn

        twist = twists.twist_on(self.today)
        daily_result = day.daily and (written(DAILY, day.daily) or _("Played"))
        twist_result = day.twist and written(twist_choice(self.today), day.twist)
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
                partial(games.start, self.app, DAILY),
            ),
            DayGame(
                "todays-puzzle",
                "sparkle",
                _("Puzzle"),
                _("Clear it all"),
                puzzle,
                solved,
                partial(training.start_todays_puzzle, self.app),
            ),
            DayGame(
                "todays-twist",
                "dice",
                pgettext("odd rules of the day", "Twist"),
                twist.heading,
                twist.said(twist.words),
                twist_result,
                play_the_twist,
            ),
        ]

    def card(self, show_today: Action) -> Node:
        """For the menu. Its second lines wait for the database, so the first paint has no date in it."""
        is_known, played = self.app.saves.history.has_heard, self.played()
        streak = self.streak(played)

        def tile(id: str, symbol: str, title: Text, line: Text | str, on: Action, is_lit: bool) -> Node:
            content = icon(symbol), el("strong", title), el("span", line if is_known else "\xa0")
            return el(
                "button.lit" if is_lit and is_known else "button",
                *content,
                on=lambda value: on(),
                type="button",
                id=id,
            )

        tiles = [
            tile(id, "tick" if result else symbol, title, result or name, play, bool(result))
            for id, symbol, title, name, _line, result, play in self.games_of(played.get(self.today, Day()))
        ]
        line = streak_title(streak) if streak else _("Calendar")
        heading = tile("today", "flame" if streak else "calendar", _("Today"), line, show_today, streak > 0)
        return el(".card.today", heading, *tiles, role="group", aria_label=_("Today"))

    def _best_by_day(self, table: Table) -> dict[int, Listing]:
        def merit(game: Listing) -> tuple[bool, int]:
            return game.result is not None, (game.result or 0) * (-1 if table.lowest_first else 1)

        worst_first = sorted(self.app.saves.records.listings(table.name), key=merit)
        return {game.played_at // SECONDS_A_DAY: game for game in worst_first}
