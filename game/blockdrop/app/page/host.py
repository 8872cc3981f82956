"""What the app is told about the outside, so that it runs the same in a page and in a test."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from blockdrop.play.mode import Mode
from blockdrop.saves.store import Store
from blockdrop.stages import twists
from blockdrop.text import figures


class Host(NamedTuple):
    store: Store
    unix_seconds: Callable[[], float]
    stopwatch: Callable[[], float]  # seconds; only ever used to size a slice of work
    draw_seed: Callable[[], int]
    draw_id: Callable[[], str]  # ten random hex digits
    site_url: str = ""
    lan_url: str = ""  # of a page on plain HTTP that isn't this machine's own; it won't last as a site does
    hosted: bool = False
    installed: bool = False  # opened from the home screen
    runs_saved_pages: bool = True  # iOS can save an HTML file, but won't run it
    touch: bool = False  # at the start; `Devices.has_touch` also knows of a later touch
    vibrates: bool = False
    shares: bool = False  # whether there is a share sheet
    width: int = 1280  # of the window, at the start; see `Devices.window`
    height: int = 800
    utc_offset_minutes: int = 0
    open_bot: str = ""  # the id of the bot that this tab's Workshop had before a reload
    kept_room: str = ""  # what `room_keep` left in this tab before a reload
    relay: str = ""  # the one that `blockdrop serve --relay` names in the page
    languages: Mapping[str, str] = {"en": "English"}  # each in its own name, by its tag

    @property
    def today(self) -> int:
        """Days count from 1970, in UTC."""
        return int(self.unix_seconds() // figures.SECONDS_A_DAY)

    @property
    def local_day(self) -> int:
        """Counted from 1970, and turning at the player's own midnight."""
        return int(self._local(self.unix_seconds(), None) // figures.SECONDS_A_DAY)

    def local_date(self, unix_seconds: float, mode: Mode | None = None) -> str:
        return figures.date(self._local(unix_seconds, mode))

    def file_date(self, unix_seconds: float, mode: Mode | None = None) -> str:
        return figures.iso_date(self._local(unix_seconds, mode))

    def _local(self, unix_seconds: float, mode: Mode | None) -> float:
        """In local time, except for a game of the day, which keeps its UTC date everywhere."""
        is_of_a_day = mode and (mode.is_dated or twists.title_of(mode))
        return max(0, unix_seconds + (0 if is_of_a_day else 60 * self.utc_offset_minutes))
