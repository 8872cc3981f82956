"""A month as a table of days, which count from 1970."""

from collections.abc import Mapping

from blockdrop.app.ui.nodes import Node, el
from blockdrop.text import Text, _, catalog, figures, ngettext, pgettext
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


def _date(day: int) -> tuple[int, int, int]:
    return figures.year_month_day(day * SECONDS_A_DAY)


def month_of(day: int) -> range:
    first = day - _date(day)[2] + 1
    return range(first, first + 31 - _date(first + 31)[2] + 1)


def month_title(day: int) -> Text:
    year, month, _day = _date(day)
    return _("{month} {year}", month=_MONTHS[month - 1], year=str(year))


def calendar(month: range, today: int, games_by_day: Mapping[int, int]) -> Node:
    """A day has a mark for each of its games that was played."""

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
