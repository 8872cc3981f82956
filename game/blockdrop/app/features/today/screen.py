"""Today's three games, the streak on its calendar, and the day's results to share."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from blockdrop.app import medals, words
from blockdrop.app.features import challenges, stages
from blockdrop.app.features.today.days import DAILY, Day, DayGame, Days, streak_title, twist_choice, written
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import entry, listing, section, sending_row, stepper, text_box
from blockdrop.base.jobs import Job, stage
from blockdrop.replay.challenge import Challenge
from blockdrop.replay.challenge_codec import pace_link, whole_link
from blockdrop.stages.twists import twist_on
from blockdrop.text import Text, _, catalog, figures, joined, ngettext, pgettext
from blockdrop.text.figures import SECONDS_A_DAY, weekday_of

_MONTHS = (
    _("January"), _("February"), _("March"), _("April"), _("May"), _("June"),
    _("July"), _("August"), _("September"), _("October"), _("November"), _("December"),
)  # fmt: skip
_WEEKDAYS = (
    pgettext("weekday", "Mon"), pgettext("weekday", "Tue"), pgettext("weekday", "Wed"),
    pgettext("weekday", "Thu"), pgettext("weekday", "Fri"), pgettext("weekday", "Sat"),
    pgettext("weekday", "Sun"),
)  # fmt: skip
_LONGEST_MESSAGE = 2000  # Discord's


def _date(day: int) -> tuple[int, int, int]:
    return figures.year_month_day(day * SECONDS_A_DAY)


def month_of(day: int) -> range:
    first = day - _date(day)[2] + 1
    return range(first, first + 31 - _date(first + 31)[2] + 1)


def month_title(day: int) -> Text:
    year, month, _day = _date(day)
    return _("{month} {year}", month=_MONTHS[month - 1], year=str(year))


def calendar(month: range, today: int, games_by_day: Mapping[int, int]) -> Node:
    """A month as a table. A day has a mark for each of its games that was played."""

    def cell(day: int) -> Node:
        if day not in month:
            return el("td")
        count = games_by_day.get(day, 0)
        label = ngettext("{count} of the three played", "{count} of the three played", count)
        marks = el("span.played", *[el("i")] * count, role="img", aria_label=label) if count else None
        kind = "td.kept-day" if count else "td.to-come" if day > today else "td"
        return el(
            kind, el("div", str(day - month.start + 1), marks), aria_current="date" if day == today else None
        )

    first_day = month.start - (weekday_of(month.start) - catalog.in_use.first_weekday) % 7
    weeks = [range(start, start + 7) for start in range(first_day, month.stop, 7)]
    return el(
        "table.calendar",
        el("thead", el("tr", *[el("th", _WEEKDAYS[weekday_of(day)], scope="col") for day in weeks[0]])),
        el("tbody", *[el("tr", *map(cell, week)) for week in weeks]),
        aria_label=month_title(month.start),
    )


class TodayScreen(Screen):
    name = "today"

    def __init__(self, app: App, day: Day, challenge: Challenge | None) -> None:
        super().__init__(app)
        self._days = app.shared(Days)
        self._challenge, self._day_at_first = challenge, day
        self._month = month_of(self._days.today)

    def watched(self) -> object:
        return self._days.today

    def _turn_to(self, first_day: int) -> None:
        self._month = month_of(first_day)
        self._days.reach_back_to(first_day)

    def view(self) -> Node:
        played = self._days.played()
        day, streak = played.get(self._days.today, Day()), self._days.streak(played)
        hours, minutes = divmod(self.app.host.utc_offset_minutes % (24 * 60), 60)
        time = f"{hours:02}:{minutes:02}"
        turns = _("Any one of them keeps your streak going. They change at {time}, your time.", time=time)
        games = listing(*[self._row(each, day) for each in self._days.games_of(day)])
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

    def _row(self, game: DayGame, day: Day) -> Node:
        result = el("span.note.standing", game.result) if game.result else None
        is_twist = game.id == "todays-twist"
        best = (day.twist and day.twist.result) or 0
        stars = stages.twist_stars(twist_on(self._days.today), best) if is_twist else None
        lead = icon("tick" if game.result else game.symbol)
        return entry(
            game.id, joined(" · ", [game.title, game.name]), game.line, game.play, lead, result, stars
        )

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
                streak_title(streak) if streak else _("A streak starts with one game"),
            ),
            stepper("month", _("Month"), months, month.start, self._turn_to),
            calendar(
                month, today, {number: played[number].games_played for number in month if number in played}
            ),
        )

    def _sharing(self, day: Day, streak: int) -> Child:
        # Another tab, or midnight, may have changed the games since the challenge was made.
        is_current = (day.daily, day.twist) == (self._day_at_first.daily, self._day_at_first.twist)
        challenge = self._challenge if is_current else None
        text = _report(self._days.today, day, streak, challenge, self.app.host.site_url)

        def hand_on(send: Callable[[Text], object]) -> None:
            if challenge:
                challenges.note_sent(self.app, challenge)
            send(text)

        share = partial(hand_on, self.app.out.send.share) if self.app.host.shares else None
        copy = partial(hand_on, lambda text: self.app.out.send.copy(str(text)))
        return section(
            _("Share your day"),
            text_box("day-report", _("Today's results"), str(text), rows=str(text).count("\n") + 2),
            sending_row(share, _("Copy the results"), copy, None),
        )


def open_today(app: App) -> None:
    day = app.shared(Days).played().get(app.host.today, Day())
    app.run(words.OPENING, _challenge_of(app, day), lambda made: app.push(TodayScreen(app, day, made)))


def _challenge_of(app: App, day: Day) -> Job[Challenge | None]:
    """A challenge made of the day's best race, or else of its best twist."""
    game = day.daily if day.daily and (day.daily.result or not day.twist) else day.twist
    if game is None:
        return None
    with suppress(ValueError):
        entry = yield from stage(app.saves.history.entry_under(game.key), 0, 0.1)
        return (yield from stage(challenges.challenge_to(app, entry), 0.1, 1))
    return None


def _report(number: int, day: Day, streak: int, challenge: Challenge | None, site_url: str) -> Text:
    """A day's results as a few lines of text, with a challenge to one of its games."""
    lines = [_("Block Drop, {date}", date=figures.date(number * SECONDS_A_DAY))]
    if day.daily:
        medal = medals.earned_by(DAILY.mode, DAILY.rules, day.daily.result)
        result = joined(
            " ", [written(DAILY, day.daily) or _("topped out"), medals.MEDALS[medal].emoji if medal else None]
        )
        lines.append(_("{game}: {result}", game=DAILY.mode.title, result=result))
    if day.has_solved_the_puzzle:
        lines.append(_("Puzzle: solved"))
    if day.twist:
        best = written(twist_choice(number), day.twist)
        lines.append(_("{game}: {result}", game=twist_on(number).heading, result=best))
    if streak > 1:
        lines.append(joined(" ", [streak_title(streak), "🔥"]))
    if challenge is None:
        return joined("\n", [*lines, site_url])
    links = filter(None, [whole_link(challenge, site_url), pace_link(challenge, site_url)])
    reports = [joined("\n", [*lines, _("Race me: {link}", link=link)]) for link in links]
    return next((each for each in reports if len(str(each)) <= _LONGEST_MESSAGE), joined("\n", lines))
