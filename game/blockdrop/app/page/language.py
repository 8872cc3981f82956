"""Reads a language as the page hands it over. tools/page/texts.py writes it.

There are two texts. One is the checksums of all keys, end to end. The other has a translation for each
checksum, then the language's figures as JSON. Single separators pack smaller than JSON's quotes and commas.
"""

import json
import re
from typing import Any
from zlib import crc32

from blockdrop.text.catalog import ENGLISH, Language

BETWEEN_MESSAGES = "\x1e"
BETWEEN_FORMS = "\x1f"
_DIGITS = 7
_PLACE_MARKS = "\x10\x11\x12\x13\x14\x15\x16\x17"


def checksum(key: str) -> str:
    """It stands for a message's key in the page, as the English of them all would take twice the bytes."""
    return f"{crc32(key.encode()) % 16**_DIGITS:0{_DIGITS}x}"


def place_marks(key: str) -> dict[str, str]:
    """The character that stands for each of a key's first places, such as "{name}", in its translations."""
    return dict(zip(_PLACE_MARKS, re.findall(r"\{\w+\}", key), strict=False))


class _Translations(dict[str, Any]):
    """Holds those that have been asked for, since only a key tells the names of its places."""

    def __init__(self, by_checksum: dict[str, str]) -> None:
        self._by_checksum = by_checksum

    def get(self, key: str, default: Any = None, /) -> Any:
        if key not in self and (text := self._by_checksum.get(checksum(key))):
            for mark, place in place_marks(key).items():
                text = text.replace(mark, place)
            self[key] = text.split(BETWEEN_FORMS) if BETWEEN_FORMS in text else text
        return super().get(key, default)


def read_language(checksums: str, content: str) -> Language:
    """Both are empty for English."""
    if not content:
        return ENGLISH
    *messages, fields = content.split(BETWEEN_MESSAGES)
    keys = (checksums[start : start + _DIGITS] for start in range(0, len(checksums), _DIGITS))
    return Language(translations=_Translations(dict(zip(keys, messages, strict=True))), **json.loads(fields))
