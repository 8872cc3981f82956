"""The wrapping of all that is sent as a code: `blockdrop-KIND-VERSION-LENGTH-CHECKSUM-BODY`.

All of it is letters, digits, `-` and `_`. So a reader may undo percent-encoding and then drop every other
character, which mends whatever chat apps and editors do; the length says where the text around it resumes.
The wrapping is the same in every version, so an old release can tell a newer file from a damaged one.
"""

import json
import zlib
from binascii import a2b_base64, b2a_base64, crc32
from typing import Any, NamedTuple

from blockdrop.base import percent
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.replay.untrusted import read_json
from blockdrop.text import Text, _

ALPHANUMERIC = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

_TO_URL_SAFE, _FROM_URL_SAFE = bytes.maketrans(b"+/", b"-_"), bytes.maketrans(b"-_", b"+/")
_NOISE = bytes(set(range(256)) - set(f"{ALPHANUMERIC}-_%".encode()))
_SLICE = 1 << 18
_LONGEST_HEAD = 32  # of VERSION-LENGTH-CHECKSUM-
_SNIFFED = 4096


class Kind(NamedTuple):
    name: str
    version: int  # the newest that this release reads, and the one it writes
    most_bytes: int
    # What a player is told of something that is given as one of these.
    newer: Text
    altered: Text
    newer_or_altered: Text
    cut_short: Text
    too_large: Text
    empty: Text
    other_kind: Text
    not_ours: Text

    @property
    def opening(self) -> str:
        return f"blockdrop-{self.name}-"


_REPLAY_MB, _BACKUP_MB = 16, 250

REPLAY = Kind(
    "replay",
    version=3,
    most_bytes=_REPLAY_MB * 10**6,
    newer=_("This replay is from a newer version of Block Drop. Update the game to open it."),
    altered=_("This replay has been altered or damaged. Get a fresh copy of it."),
    newer_or_altered=_("This replay is from a newer version of Block Drop, or has been altered."),
    cut_short=_("This replay is cut short: part of it is missing. Copy the whole of it again."),
    too_large=_("This is too large to be a replay: the limit is {most} MB.", most=_REPLAY_MB),
    empty=_("This is empty: there is no replay in it."),
    other_kind=_("This is a Block Drop backup, not a replay."),
    not_ours=_("This is not a Block Drop replay."),
)
BACKUP = Kind(
    "backup",
    version=2,
    most_bytes=_BACKUP_MB * 10**6,
    newer=_("This backup is from a newer version of Block Drop. Update the game to open it."),
    altered=_("This backup has been altered or damaged. Get a fresh copy of it."),
    newer_or_altered=_("This backup is from a newer version of Block Drop, or has been altered."),
    cut_short=_("This backup is cut short: part of it is missing. Copy the whole of it again."),
    too_large=_("This is too large to be a backup: the limit is {most} MB.", most=_BACKUP_MB),
    empty=_("This is empty: there is no backup in it."),
    other_kind=_("This is a Block Drop replay, not a backup."),
    not_ours=_("This is not a Block Drop backup."),
)
CHALLENGE = Kind(
    "challenge",
    version=2,
    most_bytes=REPLAY.most_bytes,
    newer=_("This challenge is from a newer version of Block Drop. Update the game to open it."),
    altered=_("This challenge has been altered or damaged. Ask your friend to send it again."),
    newer_or_altered=_("This challenge is from a newer version of Block Drop, or has been altered."),
    cut_short=_(
        "This challenge is cut short: part of it is missing. Copy the whole of it, or ask for it as a file."
    ),
    too_large=_("This is too large to be a challenge: the limit is {most} MB.", most=_REPLAY_MB),
    empty=_("This is empty: there is no challenge in it."),
    other_kind=_("This is a Block Drop replay or backup, not a challenge."),
    not_ours=_("This is not a Block Drop challenge."),
)
BOT = Kind(
    "bot",
    version=1,
    most_bytes=10**6,
    newer=_("This bot is from a newer version of Block Drop. Update the game to open it."),
    altered=_("This bot has been altered or damaged. Get a fresh copy of it."),
    newer_or_altered=_("This bot is from a newer version of Block Drop, or has been altered."),
    cut_short=_(
        "This bot is cut short: part of it is missing. Copy the whole of it, or ask for it as a file."
    ),
    too_large=_("This is too large to be a bot: the limit is {most} MB.", most=1),
    empty=_("This is empty: there is no bot in it."),
    other_kind=_("This is a Block Drop replay or backup, not a bot."),
    not_ours=_("This is not a Block Drop bot."),
)


def _plain_kind(name: str, version: int, megabytes: int) -> Kind:
    """Its messages don't say what it is."""
    not_ours = _("This is not the kind of link or code that is wanted here.")
    return Kind(
        name,
        version,
        most_bytes=megabytes * 10**6,
        newer=_NEWER,
        altered=_ALTERED,
        newer_or_altered=_ALTERED,
        cut_short=_(
            "This is cut short: part of it is missing. Copy the whole of it, or ask for it as a file."
        ),
        too_large=_("This is too large: the limit is {most} MB.", most=megabytes),
        empty=not_ours,
        other_kind=not_ours,
        not_ours=not_ours,
    )


_NEWER = _("This is from a newer version of Block Drop. Update the game to open it.")
_ALTERED = _("This has been altered or damaged. Get a fresh copy of it.")
PACK = _plain_kind("pack", version=1, megabytes=1)
RECEIPT = _plain_kind("done", version=1, megabytes=1)
SCRIPT = _plain_kind("script", version=1, megabytes=1)


class NewerVersionError(PlayerError):
    """What was read is sound, but only a later release understands it."""


def newer(kind: Kind | None = None) -> NewerVersionError:
    """With no kind, it is something that was stored."""
    return NewerVersionError(kind.newer if kind else _NEWER)


def altered(kind: Kind) -> PlayerError:
    return PlayerError(kind.altered)


def too_large(kind: Kind) -> PlayerError:
    return PlayerError(kind.too_large)


def to_base_64(data: bytes | bytearray) -> str:
    """URL-safe and without padding, so that it can go in a body."""
    return b2a_base64(data).translate(_TO_URL_SAFE, b"=\n").decode()


def from_base_64(text: str) -> bytes:
    return a2b_base64(text.encode().translate(_FROM_URL_SAFE) + b"==")


def packed_body(value: object) -> str:
    """JSON, deflated."""
    return to_base_64(zlib.compress(json.dumps(value).encode(), 9))


def unpacked_body(kind: Kind, body: str, most_bytes: int) -> Any:
    try:
        return read_json(zlib.decompressobj().decompress(from_base_64(body), most_bytes))
    except (ValueError, zlib.error):
        raise altered(kind) from None


def wrap(kind: Kind, body: str) -> str:
    return f"{kind.opening}{kind.version}-{len(body)}-{_checksum(kind.version, body.encode())}-{body}"


def opens_as(kind: Kind, data: bytes | str) -> bool:
    """A quick look at the start of `data`, which may yet turn out to be damaged."""
    return kind.opening.encode() in _without_escapes(_as_bytes(data[:_SNIFFED]).translate(None, _NOISE))


def unwrap(kind: Kind, data: bytes | str) -> Job[str]:
    """The body, once it is known to be whole and of a version that this release reads."""
    for other in (REPLAY, BACKUP):
        if other != kind and opens_as(other, data):
            raise PlayerError(kind.other_kind)
    if len(data) > kind.most_bytes:
        raise too_large(kind)
    text = yield from _cleaned(data)
    if (found_at := text.find(kind.opening.encode())) < 0:
        raise _not_found(kind, data, text)
    rest = memoryview(text)[found_at + len(kind.opening) :]  # a large backup is not copied
    head = bytes(rest[:_LONGEST_HEAD]).split(b"-", 3)[:-1]
    if len(head) < 3:
        raise _cut_short(kind) if len(rest) < _LONGEST_HEAD else altered(kind)
    if not (head[0].isdigit() and head[1].isdigit()):
        raise altered(kind)
    version, length, start = int(head[0]), int(head[1]), sum(map(len, head)) + 3
    body = rest[start : start + length]
    yield 1.0
    is_whole = head[2] == _checksum(version, body).encode()
    if version > kind.version and not is_whole:
        raise PlayerError(kind.newer_or_altered)
    if len(body) < length and not is_whole:
        raise _cut_short(kind)
    if not is_whole or len(body) != length or version < 1:
        raise altered(kind)
    if version > kind.version:
        raise newer(kind)
    return str(body, "ascii")


def _checksum(version: int, body: bytes | memoryview) -> str:
    return f"{crc32(body, crc32(b'%d-' % version)):08x}"


def _as_bytes(data: bytes | str) -> bytes:
    return data.encode("ascii", "ignore") if isinstance(data, str) else bytes(data)


def _cleaned(data: bytes | str) -> Job[bytes]:
    slices = []
    for start in range(0, len(data), _SLICE):
        slices.append(_as_bytes(data[start : start + _SLICE]).translate(None, _NOISE))
        yield start / len(data)
    return _without_escapes(b"".join(slices))


def _without_escapes(text: bytes) -> bytes:
    if b"%" not in text:
        return text
    return _as_bytes(percent.decoded(text.decode())).translate(None, _NOISE + b"%")


def _cut_short(kind: Kind) -> PlayerError:
    return PlayerError(kind.cut_short)


def _not_found(kind: Kind, data: bytes | str, text: bytes) -> PlayerError:
    if not (data[:_SNIFFED].strip() or text):
        return PlayerError(kind.empty)
    opening = kind.opening.encode()
    in_link, after = _as_bytes(data[:_SNIFFED]).partition(f"#{kind.name}=".encode())[1:]
    if in_link:
        return _cut_short(kind) if opening.startswith(after.strip()) else altered(kind)
    return _cut_short(kind) if text and opening.startswith(text) else PlayerError(kind.not_ours)
