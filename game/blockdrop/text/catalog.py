"""The language in use: its translations and number formats. tools/languages/ compiles the catalogs."""

from collections.abc import Mapping
from typing import NamedTuple

CONTEXT_MARK = "\x04"  # as in gettext's own files
PLURAL_CYCLE = 100  # plural rules repeat with this period, but for a few languages' whole millions


class Language(NamedTuple):
    tag: str = "en"
    # A key is the English message, after its context and CONTEXT_MARK if it has one. A plural has its forms.
    translations: Mapping[str, str | list[str]] = {}
    plural_forms: str = ""  # for each count from 0 to 199, the index of its plural form
    decimal_mark: str = "."
    group_mark: str = ","
    percentage: str = "{}%"
    date: str = "{year:04}-{month:02}-{day:02}"  # English-speaking countries disagree on any other order
    first_weekday: int = 0  # Monday


ENGLISH = Language()
in_use = ENGLISH


def use(language: Language) -> None:
    global in_use
    in_use = language


def translation(key: str, count: int) -> str | None:
    found = in_use.translations.get(key)
    if not isinstance(found, list):
        return found
    return found[int(in_use.plural_forms[min(count, PLURAL_CYCLE + count % PLURAL_CYCLE)])]
