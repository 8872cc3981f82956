"""Pages to text and back, in time linear in their number.

A page is stored as: how its field differs from the one that the last page left, in runs; one number for its
piece and flags; and its comment, if that changed. A field with no difference is followed by a count of the
further pages that have none, and those store no field at all.

What a player's text or board can cause is refused with a PlayerError, which `decode` and `encode` turn into a
plain ValueError. An argument that only a program can get wrong is a plain ValueError from the start.
"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice

from blockdrop.base.checks import refuse
from blockdrop.base.errors import PlayerError, public
from blockdrop.base.jobs import Job, finish
from blockdrop.core.pieces import WIDTH
from blockdrop.fumen.comments import comment_after
from blockdrop.fumen.digits import (
    BASE,
    CODES_A_CELL,
    LINE,
    PIECE_CODES,
    DigitReader,
    code_of,
    piece_of,
    read_comment,
    spell,
    spell_comment,
)
from blockdrop.fumen.faults import PageError, cut_short, stray_character, unknown_colour, unknown_flags
from blockdrop.fumen.links import Found, fumens_in
from blockdrop.fumen.page import (
    BOARD_CELLS,
    CELL_KINDS,
    EMPTY_FIELD,
    FIELD_CELLS,
    HEIGHT,
    Page,
    board_of,
    field_after,
    field_of,
)
from blockdrop.text import Text, _, ngettext

MAX_PAGES = 20_000
PREFIX = "v115@"
ROWS = {"110": 21, "115": HEIGHT}  # the field's height, which is all that these versions differ in
NO_CHANGE = len(CELL_KINDS) - 1  # added to a cell's difference, so that the stored number is never negative
SAME_FIELD = NO_CHANGE * FIELD_CELLS + FIELD_CELLS - 1
RISE, MIRROR, COLORIZE, COMMENT, NO_LOCK = 1, 2, 4, 8, 16

KIND_NUMBERS = bytes.maketrans(CELL_KINDS.encode(), bytes(range(len(CELL_KINDS))))
ALL_UNCHANGED = int.from_bytes(bytes([NO_CHANGE]) * FIELD_CELLS)
RUN = re.compile(rb"(.)\1*", re.DOTALL)

WORD = re.compile(r" [A-Z]?[a-z]{2,}\b")
ONLY_WORDS = re.compile(r"(?:(?: [AI])* [A-Z]?[a-z]+)+")
FEW_WORDS = 24  # how many characters after a possible end are searched for a word


@public
def decode(text: str) -> list[Page]:
    """The pages of the first fumen that can be read in a string, a link or a message."""
    return finish(decoding_first(fumens_in(text)))


@public
def encode(pages: Iterable[Page]) -> str:
    """The fumen string of these pages."""
    if not isinstance(pages, Iterable):
        raise refuse("pages", "a list of pages", pages)
    return finish(encoding(list(islice(pages, MAX_PAGES + 1))))


def decoding_first(fumens: list[Found]) -> Job[list[Page]]:
    """The pages of the first fumen that can be read. If none can, refuses the first that has any digits."""
    refusals = []
    for found in sorted(fumens, key=lambda each: each.version not in ROWS or not each.parts):
        try:
            return (yield from _decoding_one(found))
        except PlayerError as error:
            refusals.append(error)
    if refusals:
        raise refusals[0]
    raise PlayerError(
        _('No fumen found: it starts with "v115@". For a short link, open it and copy the long one.')
    )


def _decoding_one(found: Found) -> Job[list[Page]]:
    if found.version not in ROWS:
        raise PlayerError(_other_version(found.version))
    if not found.parts:
        raise PlayerError(_('This fumen is empty: nothing follows "v{version}@".', version=found.version))
    reader = DigitReader(found.parts)
    decoder = Decoder(reader, ROWS[found.version])
    pages: list[Page] = []
    sure_pages = sure_digits = 0  # how many were read before the last blank that could have ended the fumen
    while not reader.finished or (found.stray and decoder.expects_page):
        start = reader.taken
        if may_have_ended := bool(pages) and not decoder.expects_page and reader.at_blank:
            sure_pages, sure_digits = len(pages), start
        try:
            page = decoder.read_page()
            if _reads_like_words(decoder, reader.text_since(start), may_have_ended):
                raise PageError(cut_short())
        except PageError as error:
            if may_have_ended or (sure_pages and WORD.search(reader.text_since(sure_digits), 0, FEW_WORDS)):
                return pages[:sure_pages]
            fault = cut_short() if WORD.search(reader.text_since(start)) else error.fault
            if found.stray and reader.finished:
                fault = stray_character(found.stray)
            raise PlayerError(fault(str(len(pages) + 1))) from None
        if len(pages) == MAX_PAGES:
            raise PlayerError(
                ngettext(
                    "This fumen has more than {count} page, which is the limit.",
                    "This fumen has more than {count} pages, which is the limit.",
                    MAX_PAGES,
                )
            )
        pages.append(page)
        yield reader.progress
    return pages


def _other_version(version: str) -> Text:
    if version < min(ROWS):
        return _(
            "This fumen is in an older version, v{version}; only v110 and v115 can be read.", version=version
        )
    return _(
        "This fumen is in an unknown version, v{version}; only v110 and v115 can be read.", version=version
    )


def _reads_like_words(decoder: "Decoder", page_text: str, may_have_ended: bool) -> bool:
    """Whether a page is really the words after the fumen. Letters are digits too, so words often decode."""
    words = WORD.findall(page_text)
    if not decoder.page_was_tidy:
        return may_have_ended or bool(words)
    if not may_have_ended:
        return False
    is_ragged = len({len(part) for part in page_text.split()[:-1]}) > 1  # wrapped lines would be equal
    is_wordy = 2 * sum(map(len, words)) >= len(page_text)
    return (is_ragged and is_wordy) or bool(ONLY_WORDS.fullmatch(page_text))


def encoding(pages: list[Page]) -> Job[str]:
    encoder = Encoder()
    number = 0
    for number, page in enumerate(pages, 1):
        if number > MAX_PAGES:
            raise PlayerError(
                ngettext(
                    "A fumen can't have more than {count} page.",
                    "A fumen can't have more than {count} pages.",
                    MAX_PAGES,
                )
            )
        try:
            encoder.write_page(page)
        except PageError as error:
            raise PlayerError(error.fault(str(number))) from None
        except ValueError as error:
            raise ValueError(f"Page {number} can't go in a fumen: {error}.") from None
        yield number / len(pages)
    if not number:
        raise PlayerError(_("A fumen needs at least one page."))
    text = PREFIX + "".join(encoder.parts)
    return "?".join(text[start : start + LINE] for start in range(0, len(text), LINE))


class Inheritance:
    """The field and comment that a page inherits from the one before, in both decoding and encoding."""

    def __init__(self) -> None:
        self.field = EMPTY_FIELD
        self.comment = ""

    def turn_page(self, field: str, page: Page) -> None:
        self.field = field_after(field, page)
        self.comment = comment_after(page.comment, page.piece[0] if page.piece and page.lock else None)


class Decoder:
    def __init__(self, reader: DigitReader, rows: int) -> None:
        self.page_was_tidy = True  # whether the last page's runs of cells ended where the field does
        self._reader = reader
        self._cells_above = (HEIGHT - rows) * WIDTH  # the top cells, which version 110 doesn't store
        self._inherited = Inheritance()
        self._repeats_left = 0
        self._colorize: bool | None = None

    @property
    def expects_page(self) -> bool:
        """Whether an earlier page has announced the next one."""
        return self._repeats_left > 0

    def read_page(self) -> Page:
        field = self._read_field()
        codes_above = self._cells_above * CODES_A_CELL
        flags, piece_code = divmod(self._reader.take(3), PIECE_CODES - codes_above)
        if flags >= 2 * NO_LOCK:
            raise PageError(unknown_flags())
        if self._colorize is None:
            self._colorize = bool(flags & COLORIZE)
        page = Page(
            board=board_of(field),
            comment=read_comment(self._reader) if flags & COMMENT else self._inherited.comment,
            piece=piece_of(codes_above + piece_code),
            garbage=field[BOARD_CELLS:],
            lock=not flags & NO_LOCK,
            rise=bool(flags & RISE),
            mirror=bool(flags & MIRROR),
            colorize=self._colorize,
        )
        self._inherited.turn_page(field, page)
        return page

    def _read_field(self) -> str:
        before, stored_cells = self._inherited.field, FIELD_CELLS - self._cells_above
        self.page_was_tidy = True
        if self._repeats_left:
            self._repeats_left -= 1
            return before
        field = before[: self._cells_above]
        while len(field) < FIELD_CELLS:
            change, extra = divmod(self._reader.take(2), stored_cells)
            end = len(field) + 1 + extra
            # Readers ignore cells past the end of the field, and some editors write one.
            self.page_was_tidy = end <= FIELD_CELLS + 1
            field += _shifted(before[len(field) : end], change - NO_CHANGE)
            if change == NO_CHANGE and 1 + extra == stored_cells:
                self._repeats_left = self._reader.take(1)
        return field


class Encoder:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self._inherited = Inheritance()
        self._repeats_left = 0
        self._count_at = 0  # the index in `parts` of the digit that counts pages with an unchanged field

    def write_page(self, page: Page) -> None:
        if not isinstance(page, Page) or not isinstance(page.comment, str):
            raise ValueError("it must be a Page, with text for its comment")
        field = field_of(page)
        # Other programs disagree on what follows a quiz with a ";", so it is stored on every page.
        has_sequel = page.comment.startswith("#Q=") and ";" in page.comment
        has_comment = page.comment != self._inherited.comment or has_sequel
        switches = {
            RISE: page.rise,
            MIRROR: page.mirror,
            COLORIZE: page.colorize and not self.parts,
            COMMENT: has_comment,
            NO_LOCK: not page.lock,
        }
        flags = sum(flag for flag, on in switches.items() if on)
        self._write_field(field)
        self.parts.append(spell(flags * PIECE_CODES + code_of(page.piece), 3))
        if has_comment:
            self.parts.append(spell_comment(page.comment))
        self._inherited.turn_page(field, page)
        if has_sequel:
            self._inherited.comment = page.comment

    def _write_field(self, field: str) -> None:
        before = self._inherited.field
        if field != before:
            for run in RUN.finditer(_changes(before, field)):
                self.parts.append(spell(run[1][0] * FIELD_CELLS + len(run[0]) - 1, 2))
            self._repeats_left = 0
        elif self._repeats_left:
            self._repeats_left -= 1
            self.parts[self._count_at] = spell(BASE - 1 - self._repeats_left, 1)
        else:
            self.parts += [spell(SAME_FIELD, 2), spell(0, 1)]
            self._count_at = len(self.parts) - 1
            self._repeats_left = BASE - 1


def _changes(before: str, field: str) -> bytes:
    """For each cell, its new kind less its old one, plus NO_CHANGE.

    All the cells are one subtraction, as the bytes of two numbers. No byte goes below 0, so none borrows.
    """
    old, new = (int.from_bytes(each.encode().translate(KIND_NUMBERS)) for each in (before, field))
    return (new + ALL_UNCHANGED - old).to_bytes(FIELD_CELLS)


def _shifted(cells: str, change: int) -> str:
    if not change:
        return cells
    shifted = cells.translate(_shift_by(change))
    if len(shifted) < len(cells):
        raise PageError(unknown_colour())
    return shifted


@cache  # two digits can hold only twenty changes
def _shift_by(change: int) -> dict[int, str | None]:
    """For `str.translate`. It deletes a cell that would be of no kind."""
    kinds = dict(enumerate(CELL_KINDS))
    return {ord(cell): kinds.get(number + change) for number, cell in kinds.items()}
