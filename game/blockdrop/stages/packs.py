"""A pack of stages, and how it goes in and out: as a file to edit, a link, and a stored value.

docs/stages.md has the file's fields, and docs/formats.md the link.
"""

import json
import re
import tomllib
import zlib
from typing import Any, NamedTuple

from blockdrop.base.checks import check_whole, shortened
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.base.options import Name
from blockdrop.modes.stage import Stage
from blockdrop.replay.envelope import (
    PACK,
    altered,
    newer,
    packed_body,
    too_large,
    unpacked_body,
    unwrap,
    wrap,
)
from blockdrop.stages.playing import check_playable
from blockdrop.text import Text, _, arranged, joined

MOST_STAGES = 500

_NAME = Name(_("Name"), "", name="name")
_VERSION = "blockdrop_pack"
_OF_A_PACK = [_VERSION, "name", "stage"]
_FIELDS = [name for name in Stage.options if name != "id"]
# These change how a stage is told and starred, but not what clears it.
_NOT_THE_GAME = (
    "name",
    "words",
    "hint",
    "teaches",
    "landscape",
    "solution",
    "stars",
    "two_stars",
    "three_stars",
)


class Pack(NamedTuple):
    name: str
    stages: tuple[Stage, ...]
    id: str = ""  # as for a stage, only ours have one

    @property
    def heading(self) -> Text | str:
        return arranged(self.name) if self.id else self.name or _("Stages")

    @property
    def checksum(self) -> int:
        """Of what its stages ask for. Mending their words doesn't change it."""
        asked = [[key_of(each), each.stars, each.two_stars, each.three_stars] for each in self.stages]
        return zlib.crc32(json.dumps(asked).encode())


def key_of(stage: Stage) -> str:
    """What a player's best at it is kept under. Two stages that play alike share one."""
    if stage.id:
        return stage.id
    game = sorted([(name, value) for name, value in stage.changes.items() if name not in _NOT_THE_GAME])
    written = json.dumps(game).encode()
    return f"{zlib.crc32(written):08x}{zlib.adler32(written):08x}"


def at_stage(number: int, name: object, cause: Text) -> PlayerError:
    title = f"“{shortened(name)}”" if isinstance(name, str) and name.isprintable() and name else None
    place = joined(" ", [_("Stage {number}", number=number), title])
    return PlayerError(_("{name}: {result}", name=place, result=cause))


# As plain values


def fields_of(pack: Pack) -> dict[str, Any]:
    return {_VERSION: PACK.version, "name": pack.name, "stage": [each.changes for each in pack.stages]}


def reading_fields(fields: dict[str, Any], *, is_draft: bool = False) -> Job[Pack]:
    """A PlayerError names the stage and the field. In a draft, a stage need not be playable yet."""
    check_whole(_VERSION, version := fields.get(_VERSION, PACK.version), 1, 10**6)
    if version > PACK.version:
        raise newer(PACK)
    for name in fields:
        if name not in _OF_A_PACK:
            raise _unknown(name, _OF_A_PACK)
    _NAME.check(name := fields.get("name", ""))
    listed = fields.get("stage")
    if not (
        isinstance(listed, list) and all(isinstance(each, dict) for each in listed) and (listed or is_draft)
    ):
        raise PlayerError(_("This pack has no stages. Each starts with a line of [[stage]]."))
    check_length(len(listed))
    stages = []
    for number, given in enumerate(listed, 1):
        try:
            stages.append(Stage(**{name: _tidied(name, value) for name, value in given.items()}))
            if not is_draft:
                check_playable(stages[-1])
        except PlayerError as error:
            raise at_stage(number, given.get("name"), error.text) from None
        yield number / len(listed)
    return Pack(name, tuple(stages))


def check_length(stages: int) -> None:
    if stages > MOST_STAGES:
        raise PlayerError(_("A pack has at most {most} stages.", most=MOST_STAGES))


def _tidied(name: str, value: object) -> object:
    """As people type it: a board may be indented or in small letters, and a long text may be wrapped."""
    if name not in _FIELDS:
        raise _unknown(name, _FIELDS)
    if name == "board" and isinstance(value, list) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        return value
    if name in ("board", "held"):
        return "\n".join(value.upper().replace("…", "...").split())
    return " ".join(value.split())


def _unknown(name: str, known: list[str]) -> PlayerError:
    return PlayerError(
        _("There is no field “{name}”. These are: {fields}.", name=shortened(name), fields=", ".join(known))
    )


# As a file


def file_of(pack: Pack) -> str:
    fields = fields_of(pack)
    lines = [_line(name, fields[name]) for name in (_VERSION, "name")]
    for stage in fields["stage"]:
        lines += ["", "[[stage]]", *[_line(name, value) for name, value in stage.items()]]
    return "\n".join(lines) + "\n"


def _line(name: str, value: object) -> str:
    """TOML writes a number, a switch and a line of text as JSON does."""
    return (
        f'board = """\n{value}\n"""'
        if name == "board"
        else f"{name} = {json.dumps(value, ensure_ascii=False)}"
    )


def reading_file(text: str) -> Job[Pack]:
    if len(text) > PACK.most_bytes:
        raise too_large(PACK)
    try:
        fields = tomllib.loads(_as_typed(text))
    except (ValueError, RecursionError) as error:
        raise PlayerError(_("This pack can't be read. {error}", error=str(error)[:200])) from None
    return (yield from reading_fields(fields))


def _as_typed(text: str) -> str:
    """Without what a word processor or an old system does to it: curly quotes, hard spaces, bare returns."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")).replace("\xa0", " ")
    text = re.sub('["“”„]{3}', '"""', text)
    return re.sub(r'(?m)^([^=\n"]*= *)[“”„](.*)[“”]( *)$', r'\1"\2"\3', text)


# As a link


def code_of(pack: Pack) -> str:
    return wrap(PACK, packed_body(fields_of(pack)))


def reading_code(text: str) -> Job[Pack]:
    fields = unpacked_body(PACK, (yield from unwrap(PACK, text)), 4 * PACK.most_bytes)
    if not isinstance(fields, dict):
        raise altered(PACK)
    return (yield from reading_fields(fields))
