"""Reading and writing a player's bot or mode as a `.py` file or a link. docs/formats.md has the link."""

import re
from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.base.options import Name, file_name_of
from blockdrop.replay.envelope import Kind, altered, packed_body, unpacked_body, unwrap, wrap
from blockdrop.text import _

LONGEST_SOURCE = 100_000  # characters
_MOST_BYTES_A_CHARACTER = 12  # in JSON


class Program(NamedTuple):
    name: str
    source: str

    @property
    def file_name(self) -> str:
        return file_name_of(self.name, "code") + ".py"


def of_file(file_name: str, text: str) -> Program:
    """From a file's text. `file_name` is empty for pasted code."""
    if "\0" in text:
        raise PlayerError(_("This isn't a Python program: it is not text."))
    if not text.strip():
        raise PlayerError(_("This is empty: there is no bot in it."))
    source = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    check_length(source)
    stem = re.sub(r"(?i)(\.py)?(\.txt)?$", "", file_name)
    name = "".join(filter(str.isprintable, stem))[: Name.LONGEST].strip()
    return Program(name or str(_("Opened code")), source)


def check_length(source: str) -> None:
    if len(source) > LONGEST_SOURCE:
        raise PlayerError(_("This code is too long: the limit is {most} characters.", most=LONGEST_SOURCE))


def is_a_mode(source: str) -> bool:
    """A bot may have a `start` of its own, so `choose` decides."""
    defined = set(
        re.findall(r"(?m)^\ufeff?def +(choose|start|on_lock|on_second) *\(", source.replace("\r", "\n"))
    )
    return bool(defined) and "choose" not in defined


def code_of(program: Program, kind: Kind) -> str:
    return wrap(kind, packed_body(program._asdict()))


def reading_code(text: str, kind: Kind) -> Job[Program]:
    match unpacked_body(kind, (yield from unwrap(kind, text)), _MOST_BYTES_A_CHARACTER * LONGEST_SOURCE):
        case {"name": str(name), "source": str(source)}:
            return of_file(f"{name}.py", source)
    raise altered(kind)
