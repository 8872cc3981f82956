"""Reading and writing a player's bot as a `.py` file or as a link. docs/formats.md has the link's format."""

import json
import re
import zlib
from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.base.options import Name
from blockdrop.replay.envelope import BOT, altered, from_base_64, to_base_64, unwrap, wrap
from blockdrop.replay.untrusted import read_json
from blockdrop.text import _

LONGEST_SOURCE = 100_000  # characters
_MOST_BYTES_A_CHARACTER = 12  # in JSON


class OwnBot(NamedTuple):
    name: str
    source: str

    @property
    def file_name(self) -> str:
        return (re.sub(r'[\\/:*?"<>|]', "-", self.name).strip(". ") or "bot") + ".py"


def of_file(file_name: str, text: str) -> OwnBot:
    """A bot from a file's text. `file_name` is empty for pasted code."""
    if "\0" in text:
        raise PlayerError(_("This isn't a Python program: it is not text."))
    if not text.strip():
        raise PlayerError(_("This is empty: there is no bot in it."))
    source = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    check_length(source)
    stem = re.sub(r"(?i)(\.py)?(\.txt)?$", "", file_name)
    name = "".join(filter(str.isprintable, stem))[: Name.LONGEST].strip()
    return OwnBot(name or str(_("Opened bot")), source)


def check_length(source: str) -> None:
    if len(source) > LONGEST_SOURCE:
        raise PlayerError(_("This bot is too long: the limit is {most} characters.", most=LONGEST_SOURCE))


def code_of(bot: OwnBot) -> str:
    return wrap(BOT, to_base_64(zlib.compress(json.dumps(bot._asdict()).encode(), 9)))


def reading_code(text: str) -> Job[OwnBot]:
    body = yield from unwrap(BOT, text)
    try:
        packed = from_base_64(body)
        fields = read_json(zlib.decompressobj().decompress(packed, _MOST_BYTES_A_CHARACTER * LONGEST_SOURCE))
        name, source = fields["name"], fields["source"]
    except (ValueError, LookupError, TypeError, zlib.error):
        raise altered(BOT) from None
    if not (isinstance(name, str) and isinstance(source, str)):
        raise altered(BOT)
    return of_file(f"{name}.py", source)
