"""Something that a player can set, declared once. Its widget, validation and text form are derived.

As an attribute of a class, an option takes the attribute's name, and an instance holds its value.
"""

from collections.abc import Mapping
from typing import Generic, Self, TypeVar, overload

from blockdrop.base.checks import check_choice, check_switch, check_whole, quoted
from blockdrop.base.errors import PlayerError
from blockdrop.text import Text, _

T = TypeVar("T")
Value = bool | int | float | str

_LONGEST_NUMBER = 20  # digits


class Option(Generic[T]):
    def __init__(
        self,
        label: Text,
        default: T,
        line: Text | None = None,
        *,
        name: str = "",
        ranked: bool = False,
        extra: bool = False,
        when: tuple[str, Value] | None = None,
    ) -> None:
        """`line` is the help text. A `ranked` option has separate records for each of its values.

        An `extra` one is kept off the menu, and a game that changes it is not the standard one.
        With `when`, a pair of a name and a value, this option applies only while that one has that value.
        """
        self.name, self.label, self.default, self.line = name, label, default, line
        self.ranked, self.extra, self.when = ranked, extra, when

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, holder: None, owner: type) -> Self: ...
    @overload
    def __get__(self, holder: object, owner: type) -> T: ...
    def __get__(self, holder: object, owner: type) -> Self | T:
        return self if holder is None else self.default

    def check(self, value: object) -> None:
        """Raises a PlayerError that names the option and what is allowed."""
        raise NotImplementedError

    def allowed(self) -> str:
        """The allowed values in words, for the command's help."""
        raise NotImplementedError

    def parse(self, text: str) -> object:
        """Reads a value from a link or a command-line flag. The result still needs `check`."""
        return number_or_text(text)

    def written(self, value: T) -> str:
        """The reverse of `parse`."""
        return str(value)


class Choice(Option[T]):
    def __init__(
        self,
        label: Text,
        default: T,
        choices: Mapping[T, Text | str],
        line: Text | None = None,
        *,
        name: str = "",
        ranked: bool = False,
        extra: bool = False,
    ) -> None:
        """`choices` maps each value to its label. A plain string is a number, which needs no translation."""
        super().__init__(label, default, line, name=name, ranked=ranked, extra=extra)
        self.choices = choices

    def check(self, value: object) -> None:
        check_choice(self.name, value, self.choices)

    def allowed(self) -> str:
        return ", ".join(map(str, self.choices))


class Whole(Option[int]):
    def __init__(
        self,
        label: Text,
        default: int,
        span: tuple[int, int],
        line: Text | None = None,
        *,
        unit: Text | str = "",
        name: str = "",
        extra: bool = False,
        when: tuple[str, Value] | None = None,
    ) -> None:
        super().__init__(label, default, line, name=name, extra=extra, when=when)
        self.span, self.unit = span, unit

    def check(self, value: object) -> None:
        check_whole(self.name, value, *self.span)

    def allowed(self) -> str:
        return "{} to {}".format(*self.span)


class Tenths(Option[float]):
    """A number with one decimal at most, or else 0, which leaves the choice to the game."""

    def __init__(
        self, label: Text, default: float, span: tuple[float, float], line: Text, *, extra: bool = False
    ) -> None:
        super().__init__(label, default, line, extra=extra)
        self.span = span

    def check(self, value: object) -> None:
        least, most = self.span
        number = value if isinstance(value, int | float) and not isinstance(value, bool) else -1
        if number and not (least <= number <= most and round(number, 1) == number):
            raise PlayerError(
                _(
                    "{name} must be a number from {least} to {most}, in steps of 0.1, not {value}",
                    name=self.name,
                    least=str(least),
                    most=str(most),
                    value=quoted(value),
                )
            )

    def allowed(self) -> str:
        return "{} to {} in steps of 0.1, or 0 for automatic".format(*self.span)

    def parse(self, text: str) -> object:
        return float(text) if isinstance(number_or_text(text.replace(".", "", 1)), int) else text

    def written(self, value: float) -> str:
        return f"{value:g}"


class Switch(Option[bool]):
    def check(self, value: object) -> None:
        check_switch(self.name, value)

    def allowed(self) -> str:
        return "true, false"

    def parse(self, text: str) -> object:
        return {"true": True, "false": False, "1": True, "0": False}.get(text.lower(), text)

    def written(self, value: bool) -> str:
        return str(value).lower()


class Name(Option[str]):
    """Free text typed by the player. It has no effect on play."""

    LONGEST = 30

    @classmethod
    def is_allowed(cls, value: object) -> bool:
        return isinstance(value, str) and len(value) <= cls.LONGEST and is_one_line(value)

    def check(self, value: object) -> None:
        _check_line(self.name, value, self.LONGEST)

    def allowed(self) -> str:
        return f"up to {self.LONGEST} characters"

    def parse(self, text: str) -> object:
        return text


class Words(Option[str]):
    """Free text of a sentence or two."""

    def __init__(self, label: Text, longest: int, line: Text | None = None, *, name: str = "") -> None:
        super().__init__(label, "", line, name=name)
        self.longest = longest

    def check(self, value: object) -> None:
        _check_line(self.name, value, self.longest)


def _check_line(name: str, value: object, longest: int) -> None:
    if not (isinstance(value, str) and len(value) <= longest and is_one_line(value)):
        raise PlayerError(
            _(
                "{name} must be one line of at most {most} characters, not {value}",
                name=name,
                most=longest,
                value=quoted(value),
            )
        )


def file_name_of(name: str, otherwise: str) -> str:
    """Without what some system refuses in one."""
    return "".join(["-" if each in '\\/:*?"<>|' else each for each in name]).strip(". ") or otherwise


def number_or_text(text: str) -> int | str:
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= _LONGEST_NUMBER else text


def is_one_line(text: str) -> bool:
    """No control character, and no half of a surrogate pair, which UTF-8 can't hold."""
    return not any(each < " " or "\x7f" <= each < "\xa0" or "\ud800" <= each <= "\udfff" for each in text)
