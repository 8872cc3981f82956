"""The controls that every screen is made of. Each is named by its label, unless it is given a name."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el

T = TypeVar("T")
Action = Callable[[], object]


def name_of(label: str) -> str:
    return "-".join("".join(each for each in label.lower() if each.isalnum() or each == " ").split())


def button(
    label: str, on: Action, kind: str = "", symbol: str = "", *, enabled: bool = True, **attributes: object
) -> Node:
    """`kind` may hold "primary", "quiet", "bad", "tool" (symbol over label) and "square" (symbol alone)."""
    attributes = {"id": name_of(label), "aria_disabled": None if enabled else True} | attributes
    if "square" in kind:
        attributes |= {"aria_label": label, "title": label}
    content = (icon(symbol) if symbol else None, None if "square" in kind else label)
    return el(f"button.button.{kind}", *content, on=lambda _: enabled and on(), type="button", **attributes)


def entry(lead: Child, title: str, line: str, on: Action, name: str = "") -> Node:
    """A row of a list that opens something."""
    words = el("span.words", el("strong", title), el("span.note", line))
    return el(
        "button.entry",
        lead,
        words,
        icon("right"),
        on=lambda _: on(),
        type="button",
        id=name or name_of(title),
    )


def _picking(options: Iterable[T], on: Callable[[T], object]) -> Callable[[str], object]:
    by_text = {str(option): option for option in options}
    return lambda text: text in by_text and on(by_text[text])


def stepper(
    label: str,
    options: Mapping[T, str],
    value: T,
    on: Callable[[T], object],
    *,
    wraps: bool = False,
    **attributes: object,
) -> Node:
    def arrow(word: str, symbol: str, by: int) -> Node:
        name = f"{word} {label.lower()}"
        return el(
            "button.button.quiet.square",
            icon(symbol),
            type="button",
            tabindex=-1,
            aria_label=name,
            data_step=by,
        )

    attributes = {
        "id": name_of(label),
        "role": "spinbutton",
        "tabindex": 0,
        "aria_label": label,
        "aria_valuemin": 1,
        "aria_valuemax": len(options),
        "aria_valuenow": list(options).index(value) + 1,
        "aria_valuetext": options[value],
        "data_options": json.dumps(
            [[str(each), text] for each, text in options.items()], separators=(",", ":")
        ),
        "data_wraps": "" if wraps else None,
    } | attributes
    spinner = el("div", options[value], on=_picking(options, on), **attributes)
    return el(".stepper", arrow("Previous", "left", -1), spinner, arrow("Next", "right", 1))


def choices(
    label: str,
    options: Mapping[T, str],
    value: T,
    on: Callable[[T], object],
    within: str = "",
    swatches: bool = False,
) -> Node:
    """`within` tells apart the ids of rows that set the same thing. `swatches` are piece letters."""
    name, pick = name_of(label), _picking(options, on)
    radios = [
        el(
            "button",
            text,
            on=pick,
            type="button",
            role="radio",
            id=f"{within}{name}-{option}",
            data_control=name,
            data_value=option,
            aria_checked=option == value,
            var_swatch=f"var(--{option})" if swatches else None,
            translate="no" if swatches else None,
            tabindex=0 if option == value else -1,
        )
        for option, text in options.items()
    ]
    return el(".choices", *radios, role="radiogroup", aria_label=label)


def switch(label: str, value: bool, on: Callable[[bool], object]) -> Node:
    return el(
        "button.switch",
        on=lambda _: on(not value),
        type="button",
        role="switch",
        id=name_of(label),
        aria_label=label,
        aria_checked=value,
    )


def track(
    label: str, span: tuple[int, int], value: int, on: Callable[[int], object], **attributes: object
) -> Node:
    least, most = span
    fill = round((value - least) / max(1, most - least), 3)
    attributes |= {"id": name_of(label), "min": least, "max": most, "value": value, "var_fill": fill}
    return el("input", on=lambda text: on(int(text)), type="range", aria_label=label, **attributes)


def slider(label: str, span: tuple[int, int], value: int, unit: str, on: Callable[[int], object]) -> Node:
    """A track, and a box to type the exact number in."""

    def typed(text: str) -> None:
        digits = text.strip().removesuffix(unit).strip()
        if not (digits.isdecimal() and len(digits) < 9 and span[0] <= int(digits) <= span[1]):
            raise ValueError(f"{label} takes a whole number from {span[0]} to {span[1]}.")
        on(int(digits))

    exact = field(f"{label} in {unit}", str(value), typed, id=f"{name_of(label)}-exact", inputmode="numeric")
    return el(".slider", track(label, span, value, on), exact, el("span.note.unit", unit, aria_hidden=True))


_PLAIN_TEXT: dict[str, object] = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": False}


def field(label: str, value: str, on: Callable[[str], object], **attributes: object) -> Node:
    """One line, which commits as form.py says. `on` refuses it with a ValueError."""
    attributes = _PLAIN_TEXT | {"id": name_of(label)} | attributes
    return el("input", on=on, type="text", value=value, aria_label=label, **attributes)


def text_box(
    label: str, value: str, on: Callable[[str], object] | None = None, placeholder: str = ""
) -> Node:
    """Reported as it is typed in; without `on`, it is only there to be copied from."""
    attributes = _PLAIN_TEXT | {"placeholder": placeholder or None, "readonly": None if on else ""}
    return el("textarea", on=on, id=name_of(label), value=value, rows=3, aria_label=label, **attributes)


def setting(label: str, line: str, control: Node) -> Node:
    return el(".setting", el("div", el("strong", label), el("p.note", line) if line else None), control)


def section(title: str, *children: Child) -> Node:
    return el("section.section", el("h2", title), *children)


def listing(*rows: Child) -> Node:
    return el(".card.list", *rows)


def keycaps(labels: Iterable[str]) -> Node:
    return el("span.keys", *[el("kbd", label, translate="no") for label in labels])


def table(head: Sequence[str], rows: Iterable[Iterable[Child]]) -> Node:
    """The first cell of each row names it."""
    titles = el("thead", el("tr", *[el("th", each, scope="col") for each in head])) if head else None
    body = [
        el("tr", el("th", name, scope="row"), *[el("td", each) for each in cells]) for name, *cells in rows
    ]
    return el("table", titles, el("tbody", *body))
