"""Every text that a player reads is made by `_`, `ngettext` or `pgettext`, as in gettext.

They return a `Text`, which is translated only when it is shown. So a text can be a module's constant, and the
command and the Python API can stay in English whatever the page speaks.
"""

from collections.abc import Iterable

from blockdrop.text import figures
from blockdrop.text.catalog import CONTEXT_MARK, translation

_WIDE_MARKS = "。、，！？：）」"  # Chinese and Japanese put no space after these
_SENTENCE_ENDS = tuple(".!?…。！？")


class Text:
    """A message and the values of its placeholders. `str()` translates it, and formats its numbers."""

    __slots__ = ("_count", "_english", "_key", "_places")

    def __init__(self, key: str, english: str, places: dict[str, object], count: int = 1) -> None:
        self._key, self._english, self._places, self._count = key, english, places, count

    def __str__(self) -> str:
        message = translation(self._key, self._count) or self._english
        if not self._places:
            return message
        return message.format_map({name: _written(each) for name, each in self._places.items()})

    @property
    def english(self) -> str:
        if not self._places:
            return self._english
        return self._english.format_map({name: _in_english(each) for name, each in self._places.items()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and (self._key, self._places) == (other._key, other._places)

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"_({self.english!r})"


class _Spaced(Text):
    __slots__ = ()

    def __str__(self) -> str:
        parts = map(_written, self._places.values())
        return "".join([each if each[-1:] in _WIDE_MARKS else each + " " for each in parts]).removesuffix(" ")


class _Sentences(Text):
    __slots__ = ()

    def __str__(self) -> str:
        parts = [_written(each) for each in self._places.values()]
        ended = [each if each.endswith(_SENTENCE_ENDS) else each + "." for each in parts[:-1]]
        return " ".join(ended + parts[-1:])


def _(message: str, /, **places: object) -> Text:
    """`_("Level {level}", level=3)`. The message is a literal, so that it can be extracted."""
    return Text(message, message, places)


def pgettext(context: str, message: str, /, **places: object) -> Text:
    """For a word that means two things, such as the "Left" of a hand and of a clock."""
    return Text(context + CONTEXT_MARK + message, message, places)


def ngettext(singular: str, plural: str, count: int, /, **places: object) -> Text:
    """A message with plural forms. `count` also fills the placeholder `{count}`."""
    return Text(singular, singular if count == 1 else plural, places | {"count": count}, count)


def arranged(pattern: str, /, **places: object) -> Text:
    """A text whose pattern needs no translation, such as code. Its placeholders are still translated."""
    return Text(pattern, pattern, places)


def joined(separator: str, parts: Iterable[Text | str | None]) -> Text:
    """Whole sentences, or the items of a list, one after another. Empty ones are left out.

    With ". " as the separator, a sentence that already ends in punctuation gets no extra full stop.
    """
    places: dict[str, object] = {f"part{index}": part for index, part in enumerate(parts) if part}
    pattern = separator.join(["{" + name + "}" for name in places])
    return {" ": _Spaced, ". ": _Sentences}.get(separator, Text)(pattern, pattern, places)


def _written(value: object) -> str:
    if type(value) is int:
        return figures.number(value)
    return figures.shortest(value) if type(value) is float else str(value)


def _in_english(value: object) -> str:
    if isinstance(value, Text):
        return value.english
    return f"{value:,}" if type(value) is int else f"{value:g}" if type(value) is float else str(value)
