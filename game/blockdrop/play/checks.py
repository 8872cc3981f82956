"""Argument checks. Each raises a ValueError that names the argument and what is allowed."""

from collections.abc import Collection

_LONGEST_QUOTE = 40


def refuse(name: str, allowed: str, value: object) -> ValueError:
    return ValueError(f"{name} must be {allowed}, not {_quoted(value)}")


def _quoted(value: object) -> str:
    """One short line, whatever the value."""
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
        raise refuse(name, f"a whole number from {least} to {most}", value)


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        raise refuse(name, "one of " + ", ".join(map(str, choices)), value)


def check_switch(name: str, value: object) -> None:
    check_choice(name, value, (True, False))
