"""The right control for an option, and an Undo for a screen of them."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar

from blockdrop.app.ui.nodes import Child, Node
from blockdrop.app.ui.widgets import button, choices, field, setting, slider, stepper, switch, tenths_slider
from blockdrop.app.words import RULES_TITLES, typed_name
from blockdrop.base.options import Choice, Option, Switch, Tenths, Whole
from blockdrop.play.mode import Mode
from blockdrop.text import Text, _

_MOST_SIDE_BY_SIDE = 7
_MOST_STEPS = 20
T = TypeVar("T")


def steps_of(option: Option[Any]) -> Mapping[Any, Text | str]:
    """Each value with its label. It is empty if they are too many to step through."""
    if isinstance(option, Whole) and option.span[1] - option.span[0] < _MOST_STEPS:
        return {value: str(value) for value in range(option.span[0], option.span[1] + 1)}
    return option.choices if isinstance(option, Choice) else {}


def sole_option(mode: Mode) -> Option[Any] | None:
    """The mode's only option, if a stepper can set it. An extra one counts once it is changed."""
    options = [each for name, each in mode.options.items() if not each.extra or name in mode.changes]
    return options[0] if len(options) == 1 and steps_of(options[0]) else None


def rules_choices(rules: str, on: Callable[[str], object]) -> Node:
    return choices("rules", _("Rules"), RULES_TITLES, rules, on)


def option_row(id: str, option: Option[Any], value: Any, on: Callable[[Any], object]) -> Node:
    if isinstance(option, Choice):
        widget = choices if len(option.choices) <= _MOST_SIDE_BY_SIDE else stepper
        control = widget(id, option.label, option.choices, value, on)
    elif isinstance(option, Whole):
        control = slider(id, option.label, option.span, value, option.unit, on)
    elif isinstance(option, Tenths):
        control = tenths_slider(id, option.label, option.span, value, on)
    elif isinstance(option, Switch):
        control = switch(id, option.label, value, on)
    else:
        control = field(id, option.label, value, lambda text: on(typed_name(text)))
    return setting(option.label, option.line, control)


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
