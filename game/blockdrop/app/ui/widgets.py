"""The controls that every screen is made of. Each takes its id first, so that no id depends on a text."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.base.errors import PlayerError
from blockdrop.base.options import Choice, Option, Whole
from blockdrop.text import Text, _

T = TypeVar("T")
Action = Callable[[], object]
_MOST_STEPS = 20
_PLAIN_TEXT: dict[str, object] = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": False}


def button(
    id: str,
    label: Text,
    on: Action,
    kind: str = "",
    symbol: str = "",
    *,
    enabled: bool = True,
    **attributes: object,
) -> Node:
    """`kind` may hold "primary", "quiet", "bad", "tool" (symbol over label) and "square" (symbol alone)."""
    attributes = {"id": id, "aria_disabled": None if enabled else True} | attributes
    if "square" in kind:
        attributes |= {"aria_label": label, "title": label}
    content = (icon(symbol) if symbol else None, None if "square" in kind else label)
    return el(
        f"button.button.{kind}", *content, on=lambda value: enabled and on(), type="button", **attributes
    )


def back_button(on: Action, kind: str = "square") -> Node:
    return button("back", _("Back"), on, kind, "back")


def sending_row(
    share: Action | None,
    copy_label: Text,
    copy: Action | None,
    save: Action | None,
    *,
    has_primary: bool = True,
) -> Node:
    """The ways to hand something on. The first that is given is the primary one."""
    ways = [
        ("send", _("Send…"), share, "share"),
        ("copy", copy_label, copy, "copy"),
        ("save-as-a-file", _("Save as a file"), save, "download"),
    ]
    buttons: list[Node] = []
    for id, label, on, symbol in ways:
        if on:
            buttons.append(button(id, label, on, "primary" if has_primary and not buttons else "", symbol))
    return el(".row", *buttons)


def entry(id: str, title: Text | str, line: Text | str, on: Action, lead: Child, *more: Child) -> Node:
    """A row of a list that opens something."""
    words = el("span.words", el("strong", title), el("span.note", line), *more)
    return el("button.entry", lead, words, icon("right"), on=lambda value: on(), type="button", id=id)


def _picking(options: Iterable[T], on: Callable[[T], object]) -> Callable[[str], object]:
    by_text = {str(option): option for option in options}
    return lambda text: text in by_text and on(by_text[text])


def steps_of(option: Option[Any]) -> Mapping[Any, Text | str]:
    """Each value with its label. It is empty if they are too many to step through."""
    if isinstance(option, Whole) and option.span[1] - option.span[0] < _MOST_STEPS:
        return {value: str(value) for value in range(option.span[0], option.span[1] + 1)}
    return option.choices if isinstance(option, Choice) else {}


def stepper(
    id: str,
    label: Text,
    options: Mapping[T, Text | str],
    value: T,
    on: Callable[[T], object],
    *,
    wraps: bool = False,
    **attributes: object,
) -> Node:
    def arrow(name: Text, symbol: str, by: int) -> Node:
        return el(
            "button.button.quiet.square",
            icon(symbol),
            type="button",
            tabindex=-1,
            aria_label=name,
            data_step=by,
        )

    attributes = {
        "id": id,
        "role": "spinbutton",
        "tabindex": 0,
        "aria_label": label,
        "aria_valuemin": 1,
        "aria_valuemax": len(options),
        "aria_valuenow": list(options).index(value) + 1,
        "aria_valuetext": options[value],
        "data_options": json.dumps(
            [[str(each), str(text)] for each, text in options.items()],
            separators=(",", ":"),
            ensure_ascii=False,
        ),
        "data_wraps": "" if wraps else None,
    } | attributes
    spinner = el("div", options[value], on=_picking(options, on), **attributes)
    previous = arrow(_("Previous {setting}", setting=label), "left", -1)
    return el(".stepper", previous, spinner, arrow(_("Next {setting}", setting=label), "right", 1))


def choices(
    id: str,
    label: Text,
    options: Mapping[T, Child],
    value: T,
    on: Callable[[T], object],
    within: str = "",
    swatches: bool = False,
) -> Node:
    """`within` tells apart the ids of rows that set the same thing. `swatches` are piece letters."""
    pick = _picking(options, on)
    radios = [
        el(
            "button",
            text,
            on=pick,
            type="button",
            role="radio",
            id=f"{within}{id}-{option}",
            data_control=id,
            data_value=option,
            aria_checked=option == value,
            var_swatch=f"var(--{option})" if swatches else None,
            translate="no" if swatches else None,
            tabindex=0 if option == value else -1,
        )
        for option, text in options.items()
    ]
    return el(".choices", *radios, role="radiogroup", aria_label=label)


def switch(id: str, label: Text, value: bool, on: Callable[[bool], object]) -> Node:
    return el(
        "button.switch",
        on=lambda text: on(not value),
        type="button",
        role="switch",
        id=id,
        aria_label=label,
        aria_checked=value,
    )


def track(
    id: str,
    label: Text,
    span: tuple[int, int],
    value: int,
    on: Callable[[int], object],
    on_hold: Callable[[bool], object] | None = None,
    **attributes: object,
) -> Node:
    """`on_hold` is told when a finger or the mouse takes hold of it, and when that lets go."""

    def used(text: str) -> object:
        return on_hold(text == "held") if on_hold and text in ("held", "released") else on(int(text))

    least, most = span
    fill = round((value - least) / max(1, most - least), 3)
    attributes |= {"id": id, "min": least, "max": most, "value": value, "var_fill": fill}
    attributes["data_holds"] = "" if on_hold else None
    return el("input", on=used, type="range", aria_label=label, **attributes)


def slider(
    id: str, label: Text, span: tuple[int, int], value: int, unit: Text | str, on: Callable[[int], object]
) -> Node:
    """A track, and a box to type the exact number in."""
    least, most = span

    def typed(text: str) -> None:
        digits = text.strip().removesuffix(str(unit)).strip()
        if not (digits.isdecimal() and len(digits) < 9 and least <= int(digits) <= most):
            # The limits are written as they must be typed, with no separators.
            raise PlayerError(
                _(
                    "{setting} takes a whole number from {least} to {most}.",
                    setting=label,
                    least=str(least),
                    most=str(most),
                )
            )
        on(int(digits))

    exact_label = _("{setting} in {unit}", setting=label, unit=unit) if unit else label
    exact = field(f"{id}-exact", exact_label, str(value), typed, inputmode="numeric")
    return el(
        ".slider", track(id, label, span, value, on), exact, el("span.note.unit", unit, aria_hidden=True)
    )


def field(id: str, label: Text, value: str, on: Callable[[str], object], **attributes: object) -> Node:
    """One line, which commits as form.py says. `on` refuses it with a PlayerError."""
    attributes = _PLAIN_TEXT | {"id": id} | attributes
    return el("input", on=on, type="text", value=value, aria_label=label, **attributes)


def text_box(
    id: str,
    label: Text,
    value: str,
    on: Callable[[str], object] | None = None,
    placeholder: Text | None = None,
    rows: int = 3,
    **more: object,
) -> Node:
    """Reported as it is typed in; without `on`, it is only there to be copied from."""
    attributes = _PLAIN_TEXT | {"placeholder": placeholder, "readonly": None if on else ""} | more
    return el("textarea", on=on, id=id, value=value, rows=rows, aria_label=label, **attributes)


def setting(label: Text | str, line: Text | str | None, control: Node, *, is_live: bool = False) -> Node:
    """A control with a visible label; a control's own is only for screen readers.

    A line that `is_live` is read out when it changes.
    """
    note = el("p.note", line, role="status" if is_live else None) if line else None
    return el(".setting", el("div", el("strong", label), note), control)


def section(title: Text, *children: Child) -> Node:
    return el("section.section", el("h2", title), *children)


def listing(*rows: Child) -> Node:
    return el(".card.list", *rows)


def figure_list(named: Iterable[tuple[Text, str]], kind: str = "") -> Node:
    return el(f"dl.figures.{kind}", *[el("div", el("dt", name), el("dd", value)) for name, value in named])


def keycaps(labels: Iterable[Text | str]) -> Node:
    return el("span.keys", *[el("kbd", label, translate="no") for label in labels])


def table(head: Sequence[Text | str], rows: Iterable[Iterable[Child]]) -> Node:
    """The first cell of each row names it."""
    titles = el("thead", el("tr", *[el("th", each, scope="col") for each in head])) if head else None
    body = [
        el("tr", el("th", name, scope="row"), *[el("td", each) for each in cells]) for name, *cells in rows
    ]
    return el("table", titles, el("tbody", *body))
