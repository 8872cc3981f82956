"""Every setting, as data: the settings screens are drawn from these, and stored values checked by them.

Each group lists its options by the id of their control. An option's `name` is its key in the store.
"""

from typing import Any, NamedTuple

from blockdrop.base.checks import refuse
from blockdrop.base.options import Choice, Name, Option, Switch, Value, Whole
from blockdrop.core.queue import SHOWN
from blockdrop.play.handling import RANGES_MS
from blockdrop.play.mode import Figure
from blockdrop.text import Text, _, joined, pgettext

Group = dict[str, Option[Any]]

_SYSTEM = _("System")

LOOK: Group = {
    "theme": Choice(
        _("Theme"), "system", {"system": _SYSTEM, "dark": _("Dark"), "light": _("Light")}, name="theme"
    ),
    "contrast": Choice(
        _("Contrast"),
        "system",
        {"system": _SYSTEM, "normal": _("Normal"), "high": _("High")},
        name="contrast",
    ),
    "motion": Choice(
        _("Motion"),
        "system",
        {"system": _SYSTEM, "full": _("Full"), "reduced": _("Reduced")},
        _("Reduced has no trails, shakes or flashes."),
        name="motion",
    ),
    "colours": Choice(
        _("Colours"),
        "standard",
        {"standard": _("Standard"), "original": _("Original"), "safe": _("Colour-blind safe")},
        _("Standard has the hues that most stackers use."),
        name="palette",
    ),
    "patterns": Switch(
        _("Patterns"), False, _("A mark on each block tells the pieces apart."), name="patterns"
    ),
    "grid": Switch(_("Grid"), True, name="grid"),
    "landscapes": Switch(
        _("Scenery"), True, _("A landscape behind the game. High contrast has none."), name="scenery"
    ),
}

BLOCKS = Choice(
    _("Blocks"),
    "glazed",
    {
        "glazed": _("Glazed"),
        "joined": _("Joined"),
        "flat": _("Flat"),
        "gem": _("Gem"),
        "glass": _("Glass"),
        "bubble": _("Bubble"),
        "brick": _("Brick"),
        "pixel": _("Pixel"),
    },
    name="blocks",
)
EARNED_BLOCKS = {"bubble": 12, "brick": 50, "pixel": 120}  # with the journey's stars that each takes

AIDS: Group = {
    "ghost": Switch(_("Ghost"), True, _("An outline where the piece would land."), name="ghost"),
    "next-pieces": Choice(
        _("Next pieces"), SHOWN, {count: str(count) for count in range(SHOWN + 1)}, name="previews"
    ),
}

SOUND: Group = {
    "tune": Choice(
        pgettext("music", "Track"),
        "place",
        {
            "place": _("Match the scenery"),
            "tide": _("Tide"),
            "canopy": _("Canopy"),
            "caravan": _("Caravan"),
            "summit": _("Summit"),
            "neon": _("Neon"),
            "still": _("Still water"),
        },
        _("Each landscape has its music, unless you choose one track for all."),
        name="tune",
    ),
    "effects": Whole(_("Effects"), 80, (0, 100), unit="%", name="effects_volume"),
    "music": Whole(_("Music"), 50, (0, 100), unit="%", name="music_volume"),
    "mute": Switch(_("Mute"), False, name="muted"),
}

BUTTONS: Group = {
    "buttons": Choice(
        _("Buttons"),
        "medium",
        {"hidden": _("Hidden"), "small": _("Small"), "medium": _("Medium"), "large": _("Large")},
        _("Hidden gives the well the room."),
        name="buttons",
    ),
    "handedness": Choice(
        _("Handedness"),
        "right",
        {"left": pgettext("hand", "Left"), "right": pgettext("hand", "Right")},
        _("Left puts the turns under the left thumb."),
        name="hand",
    ),
}

GESTURES: Group = {
    "sensitivity": Whole(
        _("Sensitivity"),
        100,
        (50, 200),
        _("At 100, the piece keeps pace with your finger."),
        unit="%",
        name="sensitivity",
    ),
    "tap-either-way": Switch(
        _("Tap either way"), False, _("Tap the left half to turn the other way."), name="split_tap"
    ),
}

VIBRATION: Group = {
    "vibration": Switch(
        _("Vibration"), True, _("A short buzz on a press, a drop and a clear."), name="vibration"
    ),
}

# The game sets these itself, so they have no control and an empty label.
SEEN_GUIDES: Group = {
    name: Switch(joined("", []), False, name=name) for name in ("seen_gestures", "seen_keys")
}

# Each of these is set on the screen that it changes.
UNITS = Choice(
    _("Units"),
    "ms",
    {"ms": _("Milliseconds"), "frames": _("Frames")},
    _("A frame is a sixtieth of a second. With frames, soft drop is a factor, as in TETR.IO."),
    name="handling_units",
)
# A tag such as "pt-BR". Any is allowed, so that one from a later release doesn't spoil the other settings.
LANGUAGE = Name(_("Language"), "system", name="language")
ALL_THE_FIGURES = Switch(_("All the figures"), False, name="all_the_figures")

RESTART_ON_FAULT = Switch(_("Restart on a fault"), False, name="restart_on_fault")

OPTIONS: Group = {
    option.name: option for option in (BLOCKS, UNITS, LANGUAGE, ALL_THE_FIGURES, RESTART_ON_FAULT)
} | {
    option.name: option
    for group in (LOOK, AIDS, SOUND, BUTTONS, GESTURES, VIBRATION, SEEN_GUIDES)
    for option in group.values()
}


def _timing(name: str, label: Text, line: Text) -> Whole:
    return Whole(label, 0, RANGES_MS[name], line, unit=_("ms"), name=name)


# These are kept for each rule set, and their defaults are those of `Handling`.
HANDLING: Group = {
    "slide-delay-das": _timing(
        "das", _("Slide delay (DAS)"), _("How long a direction is held before the piece slides.")
    ),
    "slide-interval-arr": _timing(
        "arr", _("Slide interval (ARR)"), _("Time for each cell of a slide. 0 goes straight to the wall.")
    ),
    "soft-drop": _timing(
        "soft_drop", _("Soft drop"), _("How fast a soft drop falls. At 0 ms it is instant.")
    ),
    "das-cut": _timing("das_cut", _("DAS cut"), _("A slide waits this long after a new piece or a turn.")),
    "cut-if-blocked": Switch(
        _("Cut only at a wall"),
        False,
        _("DAS cut acts only if a wall or the stack was stopping the slide."),
        name="cut_if_blocked",
    ),
    "drop-guard": _timing(
        "drop_guard", _("Drop guard"), _("A hard drop this soon after a lock is ignored, as a slip.")
    ),
    "guard-if-timed-out": Switch(
        _("Guard only after a time-out"),
        False,
        _("The drop guard acts only when a piece has locked by itself."),
        name="guard_if_timed_out",
    ),
    "on-release": Choice(
        _("Both directions held"),
        "restart",
        {
            "restart": pgettext("a slide's delay", "Restart"),
            "resume": pgettext("a slide's delay", "Resume"),
            "cancel": pgettext("a slide's delay", "Cancel"),
        },
        _(
            "When you let go of the newer key, the older one restarts its delay, or resumes it. "
            "With Cancel, letting go of either restarts the other."
        ),
        name="on_release",
    ),
    "keep-the-charge": Switch(
        _("Keep the charge"),
        False,
        _("Changing direction doesn't start the delay again."),
        name="keep_charge",
    ),
    "drop-before-slide": Switch(
        _("Drop before slide"),
        False,
        _("With both instant, the piece falls into the first gap."),
        name="drop_before_slide",
    ),
}

COMPETITIVE: dict[str, Value] = {
    "das": 100,
    "arr": 0,
    "soft_drop": 0,
    "das_cut": 0,
    "drop_guard": 50,
    "keep_charge": False,
    "drop_before_slide": True,
}


MOST_PICKED = 6


class Named(NamedTuple):
    label: Text  # beside the well
    title: Text
    line: Text | None = None


# The figures that can stand beside the well. The player picks some for each mode.
FIGURES: dict[Figure, Named] = {
    "score": Named(_("Score"), _("Score")),
    "level": Named(_("Level"), _("Level")),
    "lines": Named(_("Rows"), _("Rows")),
    "pieces": Named(_("Pieces"), _("Pieces")),
    "pps": Named(_("PPS"), _("Pieces a second"), _("Shown as PPS.")),
    "apm": Named(
        _("APM"), _("Attack a minute"), _("Shown as APM: the rows of garbage that your clears are worth.")
    ),
    "kpp": Named(_("KPP"), _("Keys a piece"), _("Shown as KPP.")),
    "finesse": Named(
        _("Finesse"), _("Finesse"), _("Extra key presses. Not with gestures, or instant gravity.")
    ),
    "back_to_back": Named(
        _("B2B"),
        _("Back-to-back"),
        _("Shown as B2B: a run of Quads and spins. Not under the Simple rules."),
    ),
    "combo": Named(_("Combo"), _("Combo"), _("A run of pieces that each clear. Not under the Simple rules.")),
    "time": Named(_("Time"), _("Time")),
}


def check_picks(picks: object) -> None:
    """Unknown modes and figures are allowed, as a later release may have stored them."""
    is_sound = isinstance(picks, dict) and all(
        isinstance(names, list) and all(isinstance(name, str) for name in names) for names in picks.values()
    )
    if not is_sound:
        raise refuse("figures", "a list of names for each mode", picks)
