"""How numbers, times and dates are written, in the language in use."""

from blockdrop.text import catalog

SECONDS_A_DAY = 86_400
_DAYS_IN_400_YEARS = 146_097
_DAY_0 = 3  # the first of January 1970 was a Thursday


def number(value: int) -> str:
    return f"{value:,}".replace(",", catalog.in_use.group_mark)


def decimal(value: float, places: int) -> str:
    return f"{value:.{places}f}".replace(".", catalog.in_use.decimal_mark)


def rate(amount: int, per: int, places: int) -> str:
    """It is 0 while there is nothing to divide by."""
    return decimal(amount / per if per else 0, places)


def shortest(value: float) -> str:
    return f"{value:g}".replace(".", catalog.in_use.decimal_mark)


def percent(part: int, whole: int, places: int = 0) -> str:
    return catalog.in_use.percentage.format(decimal(part / whole * 100, places))


def clock(ms: int, decimals: int = 0) -> str:
    """Such as "1:05.3". It never rounds up, so a clock doesn't run ahead."""
    minutes, seconds = divmod(ms // 1000, 60)
    whole = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    return whole + f"{catalog.in_use.decimal_mark}{ms % 1000:03}"[: 1 + decimals] if decimals else whole


def split(ms: int) -> str:
    """A time difference in seconds, with its sign, such as "+1.25"."""
    return f"{'−' if ms < 0 else '+'}{decimal(abs(ms) / 1000, 2)}"


def rounds(wins: tuple[int, int]) -> str:
    return f"{wins[0]}–{wins[1]}"


def date(unix_seconds: float) -> str:
    year, month, day = year_month_day(unix_seconds)
    return catalog.in_use.date.format(year=year, month=month, day=day)


def iso_date(unix_seconds: float) -> str:
    """Such as "2026-03-01", in any language: for the names of files."""
    return "{:04}-{:02}-{:02}".format(*year_month_day(unix_seconds))


def year_month_day(unix_seconds: float) -> tuple[int, int, int]:
    """In UTC. Importing `datetime` for this would make the page larger and slower to start."""
    cycles, day = divmod(int(unix_seconds // SECONDS_A_DAY), _DAYS_IN_400_YEARS)
    year, month = 1970 + 400 * cycles, 1
    while day >= (days := 365 + _is_leap(year)):
        year, day = year + 1, day - days
    for days in (31, 28 + _is_leap(year), 31, 30, 31, 30, 31, 31, 30, 31, 30):
        if day < days:
            break
        month, day = month + 1, day - days
    return year, month, day + 1


def weekday_of(day: int) -> int:
    """The weekday of a day counted from 1970. Monday is 0."""
    return (day + _DAY_0) % 7


def _is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
