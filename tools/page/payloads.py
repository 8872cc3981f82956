"""Turns bytes into text that an HTML file can hold. web/js/boot/payloads.js turns it back.

A payload is gzipped, written in base 116 (a sixth larger, where base 64 is a third), and cut into elements,
so that the page can unpack it and show progress while the rest is still arriving. The text is in attributes:
browsers parse those faster than scripts, and an element that is there at all has the whole of it.
"""

from pathlib import Path
from typing import NamedTuple

import deflate

from tools.cache import cached
from tools.paths import REQUIREMENTS

CHUNK_BYTES = 128 * 1024
COMPRESSION_LEVEL = 12
# The digits are the rest of ASCII. That includes control characters, which HTML's parser passes on unchanged.
# Left out are NUL, white space, the end-of-file mark of Windows, a terminal's escape, and HTML's own signs.
NOT_DIGITS = b'\0\t\n\v\f\r \x1a\x1b"&<'
DIGITS = bytes(code for code in range(128) if code not in NOT_DIGITS)
BASE = len(DIGITS)


class Payload(NamedTuple):
    name: str
    chunks: list[str]

    def html(self) -> str:
        return "".join(
            f'<data hidden id="{self.name}-{index}" value="{text}"></data>\n'
            for index, text in enumerate(self.chunks)
        )


def pack(name: str, content: bytes) -> Payload:
    def make(folder: Path) -> None:
        packed = bytes(deflate.gzip_compress(content, COMPRESSION_LEVEL))
        chunks = (encode(packed[start : start + CHUNK_BYTES]) for start in range(0, len(packed), CHUNK_BYTES))
        (folder / "chunks").write_bytes(b"\n".join(chunks))

    folder = cached("payloads", [content, Path(__file__), REQUIREMENTS / "build.txt"], make)
    return Payload(name, (folder / "chunks").read_text("ascii").split("\n"))


def encode(content: bytes) -> bytes:
    """Seven digits for six bytes, the highest first. A last group is short of as many digits as bytes."""
    lacking = -len(content) % 6
    padded = content + bytes(lacking)
    groups = (int.from_bytes(padded[start : start + 6]) for start in range(0, len(padded), 6))
    places = [BASE**power for power in reversed(range(7))]
    text = bytes(DIGITS[group // place % BASE] for group in groups for place in places)
    return text[: len(text) - lacking]
