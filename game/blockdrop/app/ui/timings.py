"""A control for a time of the handling, in the units of other games too."""

import re
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import field, setting, track
from blockdrop.base.errors import PlayerError
from blockdrop.base.options import Value, Whole
from blockdrop.play.handling import MOST_FACTOR, SLOWEST_BASE, Handling
from blockdrop.text import Text, _, figures, joined, pgettext

FRAME_MS = 1000 / 60
INSTANT = "∞"

_WIDE_MARKS = str.maketrans("．。，、", "..,,")  # as a Chinese or Japanese keyboard types them
_TYPED = re.compile(r"(?:(\d{0,8}[.,]?\d{1,8})|∞|inf[a-z]*|instant)\s*(\D*)")


class Unit(NamedTuple):
    sign: Text | str
    spellings: tuple[str, ...]
    to_ms: Callable[[float], float]
    of_ms: Callable[[float], float]
    steps: int  # of its slider, in one whole unit

    def written(self, ms: float) -> str:
        """With as few decimals as will be read back as the same time."""
        amount = self.of_ms(ms)
        if amount == inf:
            return INSTANT
        places = next(each for each in range(4) if round(self.to_ms(round(amount, each))) == round(ms))
        return figures.decimal(amount, places)


MS = Unit(_("ms"), ("ms",), round, float, 1)
FRAMES = Unit(pgettext("frames", "f"), ("f", "frame", "frames"), FRAME_MS.__mul__, FRAME_MS.__rtruediv__, 10)


def exact_soft_drop(handling: Handling) -> float:
    """In ms a row, under weak gravity."""
    top, bottom = handling.soft_drop_interval(None) or (0, 1)
    return top / bottom


def _inverse(amount: float) -> float:
    return SLOWEST_BASE[0] / SLOWEST_BASE[1] / amount if amount else inf


# Of a soft drop, as TETR.IO counts it. There, the number after the last stands for instant.
FACTOR = Unit(
    "×", ("x", "×", "*"), lambda factor: 0 if factor == MOST_FACTOR + 1 else _inverse(factor), _inverse, 1
)


def soft_drop_fields(ms: float) -> dict[str, Value]:
    """A whole factor is kept as it is, since whole milliseconds can't tell the high ones apart."""
    factor = round(_inverse(ms)) if ms else 0
    is_a_factor = 0 < factor <= MOST_FACTOR and ms == _inverse(factor)
    return {"soft_drop": round(ms), "soft_drop_factor": factor} if is_a_factor else {"soft_drop": round(ms)}


def timing_row(
    id: str, option: Whole, ms: float, other: Unit, is_in_other: bool, on: Callable[[float], object]
) -> Node:
    """It is set in one of the two units, and read in both. A number that is typed may name either.

    `on` is given the milliseconds, before any rounding.
    """
    unit, second = (other, MS) if is_in_other else (MS, other)
    low, high = sorted(map(unit.of_ms, option.span))
    span = (
        max(round(low * unit.steps), int(low > 0)),
        MOST_FACTOR + 1 if high == inf else round(high * unit.steps),
    )

    def slid(step: int) -> None:
        on(unit.to_ms(step / unit.steps))

    def typed(text: str) -> None:
        exact = _read(text, unit, second)
        if exact is None or not option.span[0] <= round(min(exact, 10**9)) <= option.span[1]:
            raise PlayerError(_refusal(option, unit))
        on(exact)

    amount = unit.of_ms(ms)
    step = span[1] if amount == inf else min(round(amount * unit.steps), span[1] - (high == inf))
    reading = joined(" ", [unit.written(ms), unit.sign])
    label = _("{setting} in {unit}", setting=option.label, unit=unit.sign)
    control = el(
        ".slider",
        track(id, option.label, span, step, slid, aria_valuetext=reading),
        field(
            f"{id}-exact", label, unit.written(ms), typed, inputmode="decimal" if is_in_other else "numeric"
        ),
        el("span.note.unit", unit.sign, aria_hidden=True),
        el("span.note.also", joined(" ", [second.written(ms), second.sign])),
    )
    return setting(option.label, option.line, control)


def _read(text: str, unit: Unit, second: Unit) -> float | None:
    """In milliseconds."""
    if not (found := _TYPED.fullmatch(text.strip().lower().translate(_WIDE_MARKS))):
        return None
    digits, sign = (found[1] or "").replace(",", "."), found[2].strip(". ")
    named = [each for each in (unit, second) if not sign or sign in (*each.spellings, str(each.sign).lower())]
    if not digits:
        return 0 if any(each.of_ms(0) == inf for each in named) else None
    if not named or (named[0] is MS and "." in digits):
        return None
    return named[0].to_ms(float(digits))


def _refusal(option: Whole, unit: Unit) -> Text:
    least, most = map(unit.written, sorted(option.span, key=unit.of_ms))
    if unit is MS:
        return _(
            "{setting} takes a whole number from {least} to {most}.",
            setting=option.label,
            least=least,
            most=most,
        )
    return _("{setting} takes a number from {least} to {most}.", setting=option.label, least=least, most=most)
