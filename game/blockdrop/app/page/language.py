"""Reads a language as the page hands it over. tools/page/texts.py writes it.

There are two texts. One is the checksums of all keys, end to end. The other has the language's figures as
JSON, then a translation for each checksum. Single separators pack smaller than JSON's quotes and commas.
"""

import json
from typing import Any
from zlib import crc32

from blockdrop.text.catalog import ENGLISH, Language

BETWEEN_MESSAGES = "\x1e"
BETWEEN_FORMS = "\x1f"
_DIGITS = 8


def checksum(key: str) -> str:
    """It stands for a message's key in the page, as the English of them all would take twice the bytes."""
    return f"{crc32(key.encode()):0{_DIGITS}x}"


class _ByChecksum(dict[str, Any]):
    def get(self, key: str, default: Any = None, /) -> Any:
        return super().get(checksum(key), default)


def read_language(checksums: str, content: str) -> Language:
    """Both are empty for English."""
    if not content:
        return ENGLISH
    fields, *messages = content.split(BETWEEN_MESSAGES)
    keys = (checksums[start : start + _DIGITS] for start in range(0, len(checksums), _DIGITS))
    texts = (each.split(BETWEEN_FORMS) if BETWEEN_FORMS in each else each for each in messages)
    return Language(translations=_ByChecksum(zip(keys, texts, strict=True)), **json.loads(fields))
