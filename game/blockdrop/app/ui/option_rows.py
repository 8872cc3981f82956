"""The right control for an option, and an Undo for a screen of them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar

from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, choices, field, setting, slider, stepper, steps_of, switch, track
from blockdrop.app.words import RULES_TITLES, typed_name
from blockdrop.base.errors import PlayerError
from blockdrop.base.options import Choice, Option, Switch, Tenths, Whole, Words
from blockdrop.play.mode import Mode
from blockdrop.text import Text, _, figures, pgettext

_MOST_SIDE_BY_SIDE = 7
T = TypeVar("T")


def sole_option(mode: Mode) -> Option[Any] | None:
    """The mode's only option, if a stepper can set it. An extra one counts once it is changed."""
    options = [each for name, each in mode.options.items() if not each.extra or name in mode.changes]
    return options[0] if len(options) == 1 and steps_of(options[0]) else None


def rules_choices(rules: str, on: Callable[[str], object], titles: dict[str, Text] = RULES_TITLES) -> Node:
    return choices("rules", _("Rules"), titles, rules, on)


def option_row(id: str, option: Option[Any], value: Any, on: Callable[[Any], object]) -> Node:
    if isinstance(option, Choice):
        widget = choices if len(option.choices) <= _MOST_SIDE_BY_SIDE else stepper
        control = widget(id, option.label, option.choices, value, on)
    elif isinstance(option, Whole):
        control = slider(id, option.label, option.span, value, option.unit, on)
    elif isinstance(option, Tenths):
        control = _tenths_slider(id, option.label, option.span, value, on)
    elif isinstance(option, Switch):
        control = switch(id, option.label, value, on)
    elif isinstance(option, Words):
        control = field(id, option.label, value, lambda text: on(" ".join(text.split())))
    else:
        control = field(id, option.label, value, lambda text: on(typed_name(text)))
    return setting(option.label, option.line, control)


def _tenths_slider(
    id: str, label: Text, span: tuple[float, float], value: float, on: Callable[[float], object]
) -> Node:
    """As `slider`, for a number with one decimal. One step below the least is 0, which is shown as Auto."""
    least, most = (round(10 * each) for each in span)
    auto = pgettext("set by the game", "Auto")

    def typed(text: str) -> None:
        digits = text.strip().replace(",", ".") or "0"
        is_number = digits.replace(".", "", 1).isdecimal() and len(digits) < 9
        tenths = round(10 * float(digits)) if is_number else -1
        if tenths and not least <= tenths <= most:
            limits = {"least": float(span[0]), "most": float(span[1])}
            raise PlayerError(_("{setting} takes a number from {least} to {most}.", setting=label, **limits))
        on(tenths / 10)

    def moved(tenths: int) -> None:
        on(tenths / 10 if tenths >= least else 0)

    written, at = figures.decimal(value, 1) if value else "", max(least - 1, round(10 * value))
    return el(
        ".slider",
        track(id, label, (least - 1, most), at, moved, aria_valuetext=written or auto),
        field(f"{id}-exact", label, written, typed, inputmode="decimal", placeholder=auto),
        el("span.note.unit", aria_hidden=True),
    )


def option_rows(
    mode: Mode, options: Iterable[Option[Any]], on: Callable[[str, Any], object], prefix: str = ""
) -> list[Node]:
    """`on` is given the option's name, and its new value. `prefix` goes before each id."""
    return [
        option_row(prefix + each.name, each, getattr(mode, each.name), partial(on, each.name))
        for each in options
    ]


class Undoable(Generic[T]):
    """Undo, for a button that replaces many settings at once. It is offered until they change again."""

    def __init__(self, read: Callable[[], T], write: Callable[[T], object]) -> None:
        self._read, self._write = read, write
        self._change: tuple[T, T] | None = None  # from, to

    def replace(self, settings: T) -> None:
        """Several in a row are undone together, back to what the player had made."""
        before = self._change[0] if self._change and self._change[1] == self._read() else self._read()
        self._write(settings)
        self._change = (before, self._read())

    def button(self, id: str, label: Text) -> Child:
        if self._change is None:
            return None
        before, after = self._change
        return button(id, label, lambda: self._write(before)) if before != after == self._read() else None
