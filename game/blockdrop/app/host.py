"""What the app is told about the outside, so that it runs the same in a page and in a test."""

from collections.abc import Callable
from typing import NamedTuple

from blockdrop.saves.daily import date_text
from blockdrop.saves.store import Store


class Host(NamedTuple):
    store: Store
    unix_seconds: Callable[[], float]
    stopwatch: Callable[[], float]  # seconds; only ever used to size a slice of work
    draw_seed: Callable[[], int]
    site_url: str = ""
    hosted: bool = False
    installed: bool = False  # opened from the home screen
    touch: bool = False
    vibrates: bool = False
    utc_offset_minutes: int = 0

    def local_date(self, unix_seconds: float) -> str:
        return date_text(max(0, unix_seconds + 60 * self.utc_offset_minutes))
