"""Reading the files of TETR.IO, which is someone else's game: its replays, and its settings."""

import re
from typing import Literal

_OPENS_AN_OBJECT = re.compile(r'[\s\ufeff]*\{\s*"')
_NAME = re.compile(r"\.tt(c|rm?)(\.\w+)?$", re.IGNORECASE)  # a browser or a chat app may add an ending


def kind_of(text: str, file_name: str = "") -> Literal["replay", "settings"] | None:
    """By what it holds. By its name only if it holds nothing of ours either, so that the refusal is apt."""
    if _OPENS_AN_OBJECT.match(text):
        if any(key in text for key in ('"events"', '"replay"', '"endcontext"', '"gamemode"')):
            return "replay"
        if '"handling"' in text or '"controls"' in text:
            return "settings"
    if (named := _NAME.search(file_name)) and "blockdrop-" not in text:
        return "settings" if named[1].lower() == "c" else "replay"
    return None
