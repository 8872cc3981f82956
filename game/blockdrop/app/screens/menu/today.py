"""Today's three games, the streak on its calendar, and the day's results to share."""

from collections.abc import Callable
from functools import partial

from blockdrop.app import words
from blockdrop.app.career.days import Day, Days
from blockdrop.app.flows.day_report import report
from blockdrop.app.flows.games import Games
from blockdrop.app.navigator import Navigator
from blockdrop.app.page.host import Host
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.challenges import Challenges
from blockdrop.app.screens.day_games import DayGame, day_games
from blockdrop.app.screens.screen import Screen
from blockdrop.app.ui.calendar import calendar, month_of, month_title
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, entry, listing, section, stepper, text_box
from blockdrop.replay.challenge import Challenge
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _, joined


class TodayScreen(Screen):
    name = "today"

    def __init__(
        self,
        go: Navigator,
        out: Outbox,
        host: Host,
        saves: Saves,
        games: Games,
        days: Days,
        day: Day,
        challenge: Challenge | None,
    ) -> None:
        super().__init__(go)
        self._out, self._host, self._saves, self._games, self._days = out, host, saves, games, days
        self._challenge, self._day_at_first = challenge, day
        self._month = month_of(days.today)

    def watched(self) -> object:
        return self._days.today

    def _turn_to(self, first_day: int) -> None:
        self._month = month_of(first_day)
        self._days.reach_back_to(first_day)

    def view(self) -> Node:
        played = self._days.played()
        day, streak = played.get(self._days.today, Day()), self._days.streak(played)
        hours, minutes = divmod(self._host.utc_offset_minutes % (24 * 60), 60)
        time = f"{hours:02}:{minutes:02}"
        turns = _(
            "Any one of them keeps your streak going. They change at {time}, your time.",
            time=time,
        )
        games = listing(*map(self._row, day_games(self.go, self._games, self._days, day)))
        return self.page(
            _("Today"),
            el(
                ".columns",
                el(".stacked", games, el("p.note", turns)),
                self._calendar(played, streak),
                self._sharing(day, streak) if day.games_played else None,
            ),
            kind="wide",
        )

    @staticmethod
    def _row(game: DayGame) -> Node:
        result = el("span.note.standing", game.result) if game.result else None
        lead = icon("tick" if game.result else game.symbol)
        return entry(game.id, joined(" · ", [game.title, game.name]), game.line, game.play, lead, result)

    def _calendar(self, played: dict[int, Day], streak: int) -> Node:
        """Only the months beside the one on show are listed: the stepper needs no more."""
        month, today = self._month, self._days.today
        firsts = [month_of(max(0, month.start - 1)).start, month.start, month.stop]
        months = {first: month_title(first) for first in firsts if first <= today}
        return el(
            ".card.stacked.month",
            el(
                "p.streak.lit" if streak else "p.streak",
                icon("flame"),
                words.streak(streak) if streak else _("A streak starts with one game"),
            ),
            stepper("month", _("Month"), months, month.start, self._turn_to),
            calendar(
                month, today, {number: played[number].games_played for number in month if number in played}
            ),
        )

    def _sharing(self, day: Day, streak: int) -> Child:
        today, shares = self._days.today, self._host.shares
        # Another tab, or midnight, may have changed the games since the challenge was made.
        is_current = (day.daily, day.twist) == (self._day_at_first.daily, self._day_at_first.twist)
        challenge = self._challenge if is_current else None
        text = report(today, day, streak, challenge, self._host.site_url)

        def hand_on(send: Callable[[Text], object]) -> None:
            if challenge:
                Challenges(self._saves).note_own(challenge.setup, challenge.outcome)
            send(text)

        share = partial(hand_on, self._out.send.share)
        copy = partial(hand_on, lambda text: self._out.send.copy(str(text)))
        return section(
            _("Share your day"),
            text_box("day-report", _("Today's results"), str(text), rows=str(text).count("\n") + 2),
            el(
                ".row",
                button("send", _("Send…"), share, "primary", "share") if shares else None,
                button("copy", _("Copy the results"), copy, "" if shares else "primary", "copy"),
            ),
        )
