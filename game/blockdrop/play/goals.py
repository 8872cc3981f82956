"""What a game is played for: when it is won, what it measures, how it ranks, and what shows beside the well.

These are the goals that several modes share. A mode with a goal of its own keeps that in its module.
"""

from typing import Literal, NamedTuple, Protocol

from blockdrop.core.pieces import Cells
from blockdrop.core.rules import LINES_PER_LEVEL
from blockdrop.core.scoring import Clear
from blockdrop.play.falling import NEVER
from blockdrop.play.garbage import Floor
from blockdrop.play.rankings import FastestWin, LongestLife, Outcome, Ranking
from blockdrop.text import Text, _, figures, ngettext, pgettext

Style = Literal["points", "rows", "garbage", "attack"]  # each has its weights in bot/weights.py

_MOST_SPLITS = 100  # rows; a stored game has room for no more exact points


class Standing(Protocol):
    """What a goal may read of a well."""

    score: int
    lines: int
    pieces: int
    attack: int
    progress: int  # as of the last lock
    level: int
    level_lines: int  # toward the next level
    floor: Floor
    last_clear: Clear  # of the last lock, which may have cleared nothing
    marked: Cells  # what is left of the mode's `marked_cells`
    pieces_dealt: int  # in the whole game, if they ever end


class Readout(NamedTuple):
    label: Text | str
    value: Text | str
    fraction: float | None = None  # of a bar


class Lead(NamedTuple):
    """Over a game that is being raced."""

    sign: int  # below 0, it is a lag
    figure: Text | str


def remaining(label: Text, left: int, total: int) -> Readout:
    left = max(0, left)
    return Readout(label, figures.number(left), round(1 - left / total, 3))


class Goal:
    """None at all: play for points until the top-out. Every other goal overrides what differs."""

    has_end = False  # whether a game ends however well it is played
    time_limit_ms = NEVER
    last_level: int | None = None  # the level never rises more than one past it
    sequel: "Goal | None" = None  # what the player may keep going for after the win

    ranking = Ranking()
    bot_style: Style = "points"

    measure = _("Score")  # what `progress` counts
    won_title = _("Complete!")
    lost_title = _("Topped out")
    clock_decimals: int | None = 0  # None hides the clock
    readout_step_ms = 1000  # the time that `readout` is given goes up in these steps
    has_splits = False  # whether each step of progress is timed against the best game's
    is_brief = False  # if so, restarting needs no asking, and a game that is given up is not kept

    def is_reached(self, well: Standing) -> bool:
        """Asked after each lock."""
        return False

    def is_missed(self, well: Standing) -> bool:
        """Asked after each lock that hasn't reached it."""
        return False

    def is_won_on_time(self, well: Standing) -> bool:
        """Asked at the time limit."""
        return True

    def progress(self, well: Standing) -> int:
        """Asked once at each lock, so it may add to `well.progress`. It is charted against time, from 0."""
        return well.score

    def written(self, progress: int) -> str:
        return figures.number(progress)

    def facts(self, progress: int) -> dict[str, object]:
        """More keys for `state()` and for `verify --json`."""
        return {}

    def rows_left(self, well: Standing) -> int | None:
        """For the bot, which takes a win when it sees one."""
        return None

    def readout(self, well: Standing, time_ms: int) -> Readout | None:
        return None

    def limits(self, well: Standing, time_ms: int) -> tuple[Readout, ...]:
        """What is running out, to show under the readout."""
        return ()

    def lead(self, progress: int, theirs: int, time_ms: int, their_end_ms: int) -> Lead:
        """`theirs` is the other game's progress at this time."""
        return Lead((progress > theirs) - (progress < theirs), figures.number(abs(progress - theirs)))

    def headline(self, outcome: Outcome) -> Text | str:
        """The one figure that a game is judged by, whether or not it ranks."""
        result = self.ranking.result(outcome)
        return self.how_far(outcome.progress) if result is None else self.ranking.written(result)

    def how_far(self, progress: int) -> Text | str:
        """The headline of a game that takes no rank, such as a race that was lost."""
        return self.written(progress)


class ClearRows(Goal):
    has_end = True
    ranking = FastestWin()
    bot_style: Style = "rows"
    measure = _("Rows")
    clock_decimals = 1

    def __init__(self, rows: int) -> None:
        self.rows = rows
        self.has_splits, self.is_brief = rows <= _MOST_SPLITS, rows <= 40

    def is_reached(self, well: Standing) -> bool:
        return self.rows_left(well) <= 0

    def progress(self, well: Standing) -> int:
        return well.lines

    def rows_left(self, well: Standing) -> int:
        return self.rows - self.progress(well)

    def readout(self, well: Standing, time_ms: int) -> Readout:
        return remaining(_("To go"), self.rows_left(well), self.rows)

    def how_far(self, progress: int) -> Text:
        return ngettext("{done} of {count} row", "{done} of {count} rows", self.rows, done=progress)


class BeatTheClock(Goal):
    """Score as much as there is time for."""

    has_end = True
    won_title = _("Time's up")

    def __init__(self, ms: int) -> None:
        self.time_limit_ms = ms

    def readout(self, well: Standing, time_ms: int) -> Readout:
        left = figures.clock(self.time_limit_ms - time_ms)
        return Readout(pgettext("time", "Left"), left, round(time_ms / self.time_limit_ms, 3))


class ClimbLevels(Goal):
    def readout(self, well: Standing, time_ms: int) -> Readout:
        return remaining(_("Level up"), LINES_PER_LEVEL - well.level_lines, LINES_PER_LEVEL)


class FinishLevel(Goal):
    has_end = True
    last_level: int

    def __init__(self, first_level: int, last_level: int, sequel: Goal | None = None) -> None:
        self._levels, self.last_level, self.sequel = last_level + 1 - first_level, last_level, sequel

    def is_reached(self, well: Standing) -> bool:
        return well.level > self.last_level

    def readout(self, well: Standing, time_ms: int) -> Readout:
        left = (self.last_level + 1 - well.level) * LINES_PER_LEVEL - well.level_lines
        return remaining(_("To win"), left, self._levels * LINES_PER_LEVEL)


class Outlast(Goal):
    """Stay alive on a floor that rises by the clock."""

    ranking = LongestLife()
    bot_style: Style = "garbage"
    measure = _("Rows")
    readout_step_ms = 100

    def progress(self, well: Standing) -> int:
        return well.lines

    def readout(self, well: Standing, time_ms: int) -> Readout:
        floor = well.floor
        left = floor.rises_at - time_ms
        waited = max(0, 1 - left / (floor.rises_at - floor.rose_at))
        return Readout(_("Rises in"), figures.decimal(left / 1000, 1), round(waited, 2))

    def lead(self, progress: int, theirs: int, time_ms: int, their_end_ms: int) -> Lead:
        """Only the time counts, so the lag is what is left to outlast."""
        return Lead(1 if time_ms > their_end_ms else -1, figures.clock(abs(time_ms - their_end_ms)))


class BuryTheRivals(Goal):
    has_end = True
    ranking = FastestWin()
    bot_style: Style = "attack"
    measure = _("Attack")

    def progress(self, well: Standing) -> int:
        return well.attack

    def how_far(self, progress: int) -> Text:
        return ngettext("{count} row sent", "{count} rows sent", progress)
