"""How a fumen writes numbers, comments and pieces as digits.

A number has a fixed width, in base 64, lowest digit first. A comment is run through JavaScript's escape(),
then packed four characters to five digits. A piece is one number: its kind, its turn, and the field index of
one anchor cell.
"""

import re
from bisect import bisect_left
from itertools import accumulate, pairwise

from blockdrop.base.checks import refuse
from blockdrop.core.pieces import WIDTH, Cells
from blockdrop.fumen.faults import PageError, cut_short, piece_outside, unprintable_comment
from blockdrop.fumen.page import CELL_KINDS, FIELD_CELLS, HEIGHT, Piece

DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
BASE = len(DIGITS)
VALUES = {digit: value for value, digit in enumerate(DIGITS)}
LINE = 47  # a "?" is written after every 47 characters, so that forums can wrap the line there


def spell(number: int, width: int) -> str:
    digits = ""
    for _ in range(width):
        digits += DIGITS[number % BASE]
        number //= BASE
    return digits


class DigitReader:
    """Reads numbers from runs of DIGITS, and remembers where the blanks between the runs were."""

    def __init__(self, parts: list[str]) -> None:
        self._digits = "".join(parts)
        self._blanks = list(accumulate(map(len, parts)))
        self.taken = 0

    @property
    def finished(self) -> bool:
        return self.taken >= len(self._digits)

    @property
    def progress(self) -> float:
        return self.taken / len(self._digits)

    @property
    def at_blank(self) -> bool:
        return self._blanks[bisect_left(self._blanks, self.taken)] == self.taken

    def text_since(self, start: int) -> str:
        """The digits read since the index `start`, with a space for each blank."""
        blanks = self._blanks[bisect_left(self._blanks, start) : bisect_left(self._blanks, self.taken)]
        return " ".join([self._digits[first:last] for first, last in pairwise([start, *blanks, self.taken])])

    def take(self, width: int) -> int:
        start, self.taken = self.taken, self.taken + width
        if self.taken > len(self._digits):
            raise PageError(cut_short())
        number = 0
        for digit in reversed(self._digits[start : self.taken]):
            number = number * BASE + VALUES[digit]
        return number


# Comments

MAX_LENGTH = 4095  # of the escaped comment, whose length is stored in two digits
GROUP = 4
RADIX = 96
FIRST = ord(" ")

NEEDS_ESCAPE = re.compile(r"[^A-Za-z0-9@*_+./-]")
ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})|%([0-9A-Fa-f]{2})")


def read_comment(reader: DigitReader) -> str:
    length = reader.take(2)
    codes = []
    for _ in range(0, length, GROUP):
        group = reader.take(5)
        codes += [FIRST + group // RADIX**place % RADIX for place in range(GROUP)]
    escaped = bytes(codes[:length]).decode("ascii")
    if not escaped.isprintable():
        raise PageError(unprintable_comment())
    units = ESCAPE.sub(lambda match: chr(int(match[1] or match[2], 16)), escaped)
    return re.sub("[\ud800-\udbff][\udc00-\udfff]|[\ud800-\udfff]", _join_surrogates, units)


def spell_comment(comment: str) -> str:
    escaped = NEEDS_ESCAPE.sub(_escape, comment)
    if len(escaped) > MAX_LENGTH:
        raise ValueError(
            f"the comment takes {len(escaped)} characters once escaped; the most is {MAX_LENGTH}"
        )
    groups = (escaped[start : start + GROUP] for start in range(0, len(escaped), GROUP))
    numbers = (
        sum((ord(char) - FIRST) * RADIX**place for place, char in enumerate(group)) for group in groups
    )
    return spell(len(escaped), 2) + "".join(spell(number, 5) for number in numbers)


# escape() works on UTF-16 units, so a character above U+FFFF is written as a pair of surrogates.
def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    if code > 0xFFFF:
        high, low = divmod(code - 0x10000, 0x400)
        return f"%u{0xD800 + high:04X}%u{0xDC00 + low:04X}"
    return f"%u{code:04X}" if code > 0xFF else f"%{code:02X}"


def _join_surrogates(match: re.Match[str]) -> str:
    if len(match[0]) == 1:
        return "\ufffd"  # a lone surrogate can't be encoded, so printing or saving it would fail
    high, low = map(ord, match[0])
    return chr(0x10000 + (high - 0xD800) * 0x400 + low - 0xDC00)


# Pieces

KINDS = 8
TURNS = 4
CODES_A_CELL = KINDS * TURNS
PIECE_CODES = CODES_A_CELL * FIELD_CELLS

# Each piece in the format's order of turns: upside down, right, as it spawns, left. "@" is the anchor.
# For I, O, S and Z the anchor is not the centre of rotation: turns that look alike have the same anchor.
PICTURES = {
    "I": ("#@##", "#/@/#/#") * 2,
    "L": ("#@#/#..", "#./@./##", "..#/#@#", "##/.@/.#"),
    "O": ("@#/##",) * 4,
    "Z": ("#@./.##", ".#/@#/#.") * 2,
    "T": ("#@#/.#.", "#./@#/#.", ".#./#@#", ".#/#@/.#"),
    "J": ("#@#/..#", "##/@./#.", "#../#@#", ".#/.@/##"),
    "S": (".@#/##.", "#./#@/.#") * 2,
}
PREFERRED_TURNS = (2, 1, 3, 0)  # of turns that look alike, the one nearest to the spawn state is written


def _offsets(picture: str) -> list[tuple[int, int]]:
    marks = {(x, -y): mark for y, row in enumerate(picture.split("/")) for x, mark in enumerate(row)}
    anchor_x, anchor_y = next(cell for cell, mark in marks.items() if mark == "@")
    return sorted((x - anchor_x, y - anchor_y) for (x, y), mark in marks.items() if mark != ".")


OFFSETS = {letter: [_offsets(picture) for picture in turns] for letter, turns in PICTURES.items()}


def piece_of(code: int) -> Piece | None:
    rest, kind = divmod(code, KINDS)
    if not kind:
        return None
    index, turn = divmod(rest, TURNS)
    row, x = divmod(index, WIDTH)
    letter = CELL_KINDS[kind]
    cells = tuple((x + dx, HEIGHT - 1 - row + dy) for dx, dy in OFFSETS[letter][turn])
    if not _is_inside(cells):
        raise PageError(piece_outside(letter, WIDTH, HEIGHT))
    return Piece(letter, cells)


def code_of(piece: Piece | None) -> int:
    if piece is None:
        return 0
    if not _is_well_formed(piece):
        raise refuse("a piece", "a letter out of ILOZTJS and four (x, y) cells", piece)
    letter, cells = piece[0], tuple(sorted((x, y) for x, y in piece[1]))
    if not _is_inside(cells):
        raise ValueError(f"the piece {letter} lies outside the {WIDTH} by {HEIGHT} field")
    for turn in PREFERRED_TURNS:
        anchors = {(x - dx, y - dy) for (x, y), (dx, dy) in zip(cells, OFFSETS[letter][turn], strict=True)}
        if len(anchors) == 1:
            x, y = anchors.pop()
            return (((HEIGHT - 1 - y) * WIDTH + x) * TURNS + turn) * KINDS + CELL_KINDS.index(letter)
    raise ValueError(f"the cells {list(cells)} don't make the piece {letter}")


def _is_well_formed(piece: Piece) -> bool:
    try:
        letter, cells = piece
        return letter in OFFSETS and len(cells) == 4 and all(type(x) is type(y) is int for x, y in cells)
    except (TypeError, ValueError):
        return False


def _is_inside(cells: Cells) -> bool:
    return all(0 <= x < WIDTH and 0 <= y < HEIGHT for x, y in cells)
