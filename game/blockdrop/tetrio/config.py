"""A settings file of TETR.IO, `.ttc`: its handling as ours, and its keys by their codes."""

from string import ascii_uppercase, digits
from typing import Any, NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.play.handling import SLOWEST_BASE, Handling
from blockdrop.replay.untrusted import read_json
from blockdrop.tetrio import options
from blockdrop.tetrio.file import ACTIONS, SHAPE_ERRORS, quoted
from blockdrop.text import _

MOST_KILOBYTES = 500  # a real one has 2
_MOST_LISTED = 12  # of an action's keys, and of what is left out
_SAFE_FRAMES = 7

_ACTIONS = ACTIONS | {"retry": "restart"}
# The file has no keys for these styles. Each text has those of `_ACTIONS`, in order.
_PRESETS = {
    "guideline": "ArrowLeft Numpad4, ArrowRight Numpad6, ArrowDown Numpad2, Space Numpad8,"
    "ArrowUp KeyX Numpad1 Numpad5 Numpad9, KeyZ ControlLeft Numpad3 Numpad7, KeyA,"
    "KeyC ShiftLeft ShiftRight Numpad0, KeyR",
    "wasd": "KeyA Numpad4, KeyD Numpad6, KeyW Numpad8, KeyS Numpad5, ArrowRight Numpad9, ArrowLeft Numpad7,"
    "ArrowUp Numpad2, ShiftLeft ShiftRight NumpadEnter, KeyR",
}

# The file has each code in capitals.
_CODES = {
    code.upper(): code
    for start, ends in {
        "Key": ascii_uppercase,
        "Digit": digits,
        "F": [str(number) for number in range(1, 25)],
        "Numpad": [*digits, "Add", "Subtract", "Multiply", "Divide", "Decimal", "Enter", "Equal", "Comma"],
        "Arrow": ["Left", "Right", "Up", "Down"],
        "Intl": ["Backslash", "Ro", "Yen"],
        "Page": ["Up", "Down"],
        **dict.fromkeys(["Shift", "Control", "Alt", "Meta", "Bracket"], ("Left", "Right")),
        "": "Space Enter Tab Escape Backspace Delete Insert Home End CapsLock NumLock ScrollLock Pause "  # noqa: SIM905
        "ContextMenu Minus Equal Backslash Semicolon Quote Backquote Comma Period Slash Convert "
        "NonConvert KanaMode".split(),
    }.items()
    for code in [start + end for end in ends]
}


class Config(NamedTuple):
    handling: Handling | None
    keys: dict[str, list[str]]  # by our action
    unknown_keys: list[str]  # such as a pad's buttons, as the file names them
    left_out: list[str]  # options, in the file's own words


def read_config(text: str) -> Config:
    """Raises a PlayerError that says why it can't be read."""
    if len(text) > 1000 * MOST_KILOBYTES:
        raise PlayerError(
            _("These TETR.IO settings are too large: the limit is {most} KB.", most=MOST_KILOBYTES)
        )
    try:
        return _config_of(read_json(text.lstrip("\ufeff")))
    except PlayerError:
        raise
    except SHAPE_ERRORS:
        raise PlayerError(_("These TETR.IO settings are damaged or cut short. Export them again.")) from None


def _config_of(data: dict[str, Any]) -> Config:
    fields, controls = data.get("handling") or {}, data.get("controls", {})
    if not (fields or controls):
        raise ValueError("no settings")
    theirs = options.handling_of(fields) if fields else None
    left_out = [name for name in fields if name not in options.Handling._fields]
    # A turn or a hold that is tapped between two pieces is kept here too, and there is no other choice.
    left_out += [
        f"{name} = {fields[name]}" for name in ("irs", "ihs") if theirs and getattr(theirs, name) != "tap"
    ]
    style = controls.get("style", "custom")
    named: dict[str, list[str]] = {}
    if style == "custom":
        named = {
            ours: controls.get("custom", {}).get(name, [])[:_MOST_LISTED] for name, ours in _ACTIONS.items()
        }
    elif style in _PRESETS:
        named = dict(zip(_ACTIONS.values(), map(str.split, _PRESETS[style].split(",")), strict=True))
    else:
        left_out.append(f"style = {style}")
    keys = {
        action: [*dict.fromkeys([_CODES[each.upper()] for each in names if each.upper() in _CODES])]
        for action, names in named.items()
    }
    unknown = dict.fromkeys(
        [each for names in named.values() for each in names if each and each.upper() not in _CODES]
    )
    return Config(theirs and _as_ours(theirs), keys, _listed([*unknown]), _listed(left_out))


def _listed(names: list[str]) -> list[str]:
    return [quoted(name) for name in names[:_MOST_LISTED]]


def _as_ours(theirs: options.Handling) -> Handling:
    factor = theirs.sdf % options.INSTANT_FACTOR
    return Handling(
        das=max(1, _ms(theirs.das)),
        arr=_ms(theirs.arr),
        soft_drop=factor and round(SLOWEST_BASE[0] / SLOWEST_BASE[1] / factor),
        soft_drop_factor=factor,
        das_cut=_ms(theirs.dcd),
        cut_if_blocked=True,
        drop_guard=_ms(_SAFE_FRAMES) * theirs.safelock,
        guard_if_timed_out=True,
        on_release="cancel" if theirs.cancel else "resume",
        drop_before_slide=theirs.may20g,
    )


def _ms(frames: float) -> int:
    return round(frames * 1000 / 60)
