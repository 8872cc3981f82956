"""The one kind of error that a player is shown. Any other is a bug, and is reported as one."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from blockdrop.text import Text

P = ParamSpec("P")
T = TypeVar("T")


class PlayerError(ValueError):
    """An error caused by the player's input or browser. `str()` gives the message in English."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return self.text.english


def public(function: Callable[P, T]) -> Callable[P, T]:
    """Marks a function of the Python API, which raises a plain ValueError in place of a PlayerError."""

    @wraps(function)
    def refusing_plainly(*arguments: P.args, **named: P.kwargs) -> T:
        try:
            return function(*arguments, **named)
        except PlayerError as error:
            raise ValueError(str(error)) from None

    return refusing_plainly
