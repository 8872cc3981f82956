"""The twist of each day of the week.

Each asks no more than a Custom game can, and is played as one, so that it is kept, ranked and raced. A day's
streak is read from the games under these rules, so a weekday keeps its options for good.
"""

from blockdrop.modes.stage import Stage
from blockdrop.play.mode import Mode
from blockdrop.text import Text, _
from blockdrop.text.figures import weekday_of


def _twist(name: Text, words: Text, marks: tuple[int, int, int], **options: object) -> Stage:
    """Each ranks however it ends, so a top-out still has a result to share."""
    goal, stars = ("score", "score") if "seconds" in options else ("survive", "seconds")
    starred = dict(zip(("count", "two_stars", "three_stars"), marks, strict=True))
    return Stage(id="twist", name=name, words=words, goal=goal, stars=stars, seed=0, **starred, **options)


_LONG, _SHORT = (2000, 6000, 14000), (1000, 3000, 7000)  # points, in two minutes and in one

# From Monday.
TWISTS = (
    _twist(_("Hands full"), _("Score for two minutes, with no hold."), _LONG, seconds=120, hold=False),
    _twist(
        _("No peeking"),
        _("Score for two minutes, with the next pieces hidden."),
        _LONG,
        seconds=120,
        previews=0,
    ),
    _twist(
        _("Lucky dip"),
        _("Score for two minutes. Any piece may come, any number of times."),
        _LONG,
        seconds=120,
        deal="chance",
    ),
    _twist(
        _("High water"),
        _("A grey row rises every two seconds. Last as long as you can."),
        (30, 50, 90),
        garbage=2,
    ),
    _twist(
        _("Heavy"),
        _("Score for two minutes. Pieces fall fast, but are slow to lock."),
        _LONG,
        seconds=120,
        gravity=20,
        lock_delay=1000,
    ),
    _twist(
        _("Lights out"),
        _("Score for a minute, on a stack that you can't see."),
        (500, 1200, 2500),
        seconds=60,
        invisible=True,
    ),
    _twist(
        _("Weightless"),
        _("Score for a minute. Nothing falls until you drop it."),
        _SHORT,
        seconds=60,
        gravity=0,
    ),
)


def title_of(mode: Mode) -> Text | str | None:
    """If it is a twist's game."""
    name = mode.given_name
    return next((each.heading for each in TWISTS if each.name == name and each.custom == mode), None)


def twist_on(day: int) -> Stage:
    """Days count from 1970, in UTC."""
    return TWISTS[weekday_of(day)]
