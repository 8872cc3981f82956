"""Checks of arguments and stored values. Each refusal names the value and what is allowed."""

from collections.abc import Collection

from blockdrop.base.errors import PlayerError
from blockdrop.text import _

_LONGEST_QUOTE = 40


def refuse(name: str, allowed: str, value: object) -> ValueError:
    """An untranslated error, for a bad value that only a program or a damaged store can supply."""
    return ValueError(f"{name} must be {allowed}, not {quoted(value)}")


def quoted(value: object) -> str:
    """The value's repr, cut to one short line for an error message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "such a large number"
    try:
        return shortened(repr(value))
    except (ValueError, RecursionError):  # it holds a number too long to print, or is nested too deep
        return f"such a large {type(value).__name__}"


def shortened(text: str) -> str:
    line = " ".join(text[:_LONGEST_QUOTE].splitlines())
    return line + "…" if len(text) > _LONGEST_QUOTE else line


def check_whole(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise PlayerError(
            _(
                "{name} must be a whole number from {least} to {most}, not {value}",
                name=name,
                least=str(least),
                most=str(most),
                value=quoted(value),
            )
        )


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        listed = ", ".join(map(str, choices))
        raise PlayerError(
            _("{name} must be one of {choices}, not {value}", name=name, choices=listed, value=quoted(value))
        )


def check_switch(name: str, value: object) -> None:
    check_choice(name, value, (True, False))
