"""The backup file: every key and its text as lines of JSON, deflated, in base 64, in an envelope."""

import json
import zlib
from collections.abc import Iterator, Mapping

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage
from blockdrop.replay.envelope import BACKUP, altered, from_base_64, to_base_64, unwrap, wrap
from blockdrop.text import _

MAX_UNPACKED = 200_000_000  # bytes
MAX_KEYS = 200_000

_PACK_SLICE = 24_000
_UNPACK_SLICE = 64_000  # base 64 can be cut only at a multiple of 4


class Packer:
    def __init__(self) -> None:
        self._deflater = zlib.compressobj()
        self._packed = bytearray()
        self._size = self._keys = 0

    def add(self, items: Mapping[str, str]) -> Job[None]:
        for done, item in enumerate(items.items()):
            line = f"{json.dumps(item)}\n".encode()
            self._size, self._keys = self._size + len(line), self._keys + 1
            _check_limits(self._size, self._keys)
            for start in range(0, len(line), _PACK_SLICE):
                self._packed += self._deflater.compress(line[start : start + _PACK_SLICE])
                yield done / len(items)

    def text(self) -> str:
        self._packed += self._deflater.flush()
        return wrap(BACKUP, to_base_64(self._packed)) + "\n"


def unpacking(data: bytes | str) -> Job[dict[str, str]]:
    body = yield from stage(unwrap(BACKUP, data), 0, 0.1)
    items: dict[str, str] = {}
    unended = bytearray()
    size = keys = 0
    for progress, part in _inflated(body):
        size, keys = size + len(part), keys + part.count(b"\n")
        _check_limits(size, keys)
        unended += part
        if b"\n" in part:
            *lines, unended = unended.split(b"\n")
            items |= dict(map(_item, lines))
        yield 0.1 + 0.9 * progress
    return items


def _inflated(body: str) -> Iterator[tuple[float, bytes]]:
    """Bounded parts, each with how far through the body it is."""
    inflater = zlib.decompressobj()
    try:
        for start in range(0, len(body), _UNPACK_SLICE):
            packed = from_base_64(body[start : start + _UNPACK_SLICE])
            while not inflater.eof and (part := inflater.decompress(packed, _UNPACK_SLICE)):
                packed = inflater.unconsumed_tail
                yield start / len(body), part
    except (ValueError, zlib.error):
        raise altered(BACKUP) from None
    if not inflater.eof:
        raise altered(BACKUP)


def _item(line: bytearray) -> tuple[str, str]:
    try:
        item = json.loads(line)
    except (ValueError, RecursionError):
        raise altered(BACKUP) from None
    if not (isinstance(item, list) and list(map(type, item)) == [str, str]):
        raise altered(BACKUP)
    return item[0], item[1]


def _check_limits(size: int, keys: int) -> None:
    if size > MAX_UNPACKED:
        raise PlayerError(
            _("This backup is too large: the limit is {most} MB unpacked.", most=MAX_UNPACKED // 10**6)
        )
    if keys > MAX_KEYS:
        raise PlayerError(_("This backup is too large: the limit is {most} entries.", most=MAX_KEYS))
