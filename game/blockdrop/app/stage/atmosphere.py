"""The landscape and the music of a game, and how tense they are."""

from typing import NamedTuple

from blockdrop.app.page.messages import Presence, Tune
from blockdrop.play.engine import Engine
from blockdrop.play.mode import Mode, Place
from blockdrop.replay.summary import Summary
from blockdrop.text import Text, _

DANGER_ROWS = 16
LEVELS_A_PLACE = 3
JOURNEY: tuple[Place, ...] = ("shore", "forest", "canyon", "peaks", "city", "orbit")

_TENSE_ROWS = (12, DANGER_ROWS)  # the heights at which the tension goes up a step
_EASING_ROWS = 2  # it goes down only this far below those, so that a stack at the edge doesn't flicker
_MOST_PACE = 5


class Landscape(NamedTuple):
    title: Text
    tune: Tune


PLACES: dict[Place, Landscape] = {
    "shore": Landscape(_("The shore"), "tide"),
    "forest": Landscape(_("The forest"), "canopy"),
    "canyon": Landscape(_("The canyon"), "caravan"),
    "peaks": Landscape(_("The peaks"), "summit"),
    "city": Landscape(_("The city"), "neon"),
    "orbit": Landscape(_("In orbit"), "summit"),
    "cavern": Landscape(_("The cavern"), "canopy"),
    "garden": Landscape(_("The garden"), "still"),
}


class Atmosphere(NamedTuple):
    place: Place | None = None  # None keeps the present one
    presence: Presence = "faint"
    has_music: bool = False
    pace: int = 0
    tension: int = 0
    ahead: tuple[Place, ...] = ()  # the places still to come, for the page to paint before play begins


QUIET = Atmosphere()


def place_of(mode: Mode, level: int) -> Place:
    return mode.place or JOURNEY[_leg(level)]


def place_reached(summary: Summary) -> Place:
    return place_of(summary.setup.mode, summary.level_reached or 1)


def _leg(level: int) -> int:
    return min((level - 1) // LEVELS_A_PLACE, len(JOURNEY) - 1)


def at_rest(place: Place) -> Atmosphere:
    return Atmosphere(place, "still")


def in_play(wells: list[Engine], tension_before: int, *, has_music: bool) -> Atmosphere:
    """The tension follows whichever of these wells is nearest the top."""
    mode, level = wells[0].playfield.mode, wells[0].playfield.level
    pace = (level - 1) // LEVELS_A_PLACE if mode.place else level - 1 - _leg(level) * LEVELS_A_PLACE
    rows = max([rows_at_stake(well) for well in wells]) if has_music else 0
    tension = sum(
        [rows >= at - _EASING_ROWS * (step < tension_before) for step, at in enumerate(_TENSE_ROWS)]
    )
    is_setting_out = mode.levels_rise and not (mode.place or has_music) and wells[0].status == "playing"
    ahead = JOURNEY[_leg(level) + 1 :] if is_setting_out else ()
    return Atmosphere(place_of(mode, level), "moving", has_music, min(pace, _MOST_PACE), tension, ahead)


def rows_at_stake(well: Engine) -> int:
    """0 if a top-out can't lose."""
    return 0 if well.playfield.mode.forgives_top_out else well.playfield.coming_height
