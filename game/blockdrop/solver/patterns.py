"""Patterns of queues, as solution-finder writes them: `I,T`, `[SZ]`, `[^TI]`, `[SZLJ]p2`, `*`, `*p3`, `*!`.

Case doesn't matter, and neither do commas and blanks between the parts. A new line or a `;` starts another
pattern of the same length. A `#` starts a comment, unless it opens a quiz: `#Q=[hold](current)next`.
"""

from collections.abc import Callable, Iterator
from itertools import permutations, product
from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.core.board import MIRRORED
from blockdrop.core.pieces import LETTERS
from blockdrop.play.setup import MAX_QUEUE
from blockdrop.text import Text, _, joined

LONGEST = 100_000  # characters: room for every order of a bag, a line each, with commas

# A phone's keyboard for Japanese or Chinese types these in their wide forms.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("、"): ord(",")}
_IGNORED = ",'\"`‘’‚“”„«»「」\u200b\ufeff"
_QUIZ = "#Q="


class Draw(NamedTuple):
    """Draws `pieces` different pieces out of `letters`, in any order."""

    letters: str
    pieces: int = 1

    @property
    def size(self) -> int:
        size = 1
        for taken in range(self.pieces):
            size *= len(self.letters) - taken
        return size


class Pattern(NamedTuple):
    choices: tuple[tuple[Draw, ...], ...]  # a queue comes from any one of them
    held: str | None = None  # for a quiz, the held letter or ""; that letter also starts the queue

    @property
    def length(self) -> int:
        return _length(self.choices[0])

    @property
    def is_one_queue(self) -> bool:
        return len(self.choices) == 1 and all(len(draw.letters) == 1 for draw in self.choices[0])

    def led_by(self, letter: str | None) -> "Pattern":
        return Pattern(tuple([(Draw(letter), *draws) for draws in self.choices])) if letter else self

    def cut_to(self, length: int) -> "Pattern":
        """The pattern of only the first `length` pieces."""
        return Pattern(tuple(dict.fromkeys([_cut(draws, length) for draws in self.choices])))

    @property
    def size(self) -> int:
        """How many queues there are. One that two choices share is counted twice."""
        return sum(map(_size, self.choices))

    def queues(self) -> Iterator[str]:
        """Every queue of the pattern, without repeats."""
        seen: set[str] = set()
        for draws in self.choices:
            orders = [map("".join, permutations(*draw)) for draw in draws]
            queues = map("".join, product(*orders))
            yield from queues if len(self.choices) == 1 else _unseen(queues, seen)

    def drawn(self, below: Callable[[int], int]) -> str:
        """One random queue. `below(n)` gives a random number from 0 to n - 1."""
        roll = below(self.size)
        chosen = next(each for each in self.choices if (roll := roll - _size(each)) < 0)
        draws, queue = list(chosen), []
        if draws and draws[-1].letters == LETTERS:  # it runs to the end of its bag, as in a game
            draws[-1] = Draw(LETTERS, len(LETTERS))
        for letters, pieces in draws:
            left = list(letters)
            queue += [left.pop(below(len(left))) for _piece in range(pieces)]
        return "".join(queue)


def _length(draws: tuple[Draw, ...]) -> int:
    return sum([draw.pieces for draw in draws])


def _size(draws: tuple[Draw, ...]) -> int:
    size = 1
    for draw in draws:
        size *= draw.size
    return size


def _cut(draws: tuple[Draw, ...], length: int) -> tuple[Draw, ...]:
    kept = []
    for letters, pieces in draws:
        if length > 0:
            kept.append(Draw(letters, min(pieces, length)))
        length -= pieces
    return tuple(kept)


def _unseen(queues: Iterator[str], seen: set[str]) -> Iterator[str]:
    for queue in queues:
        if queue not in seen:
            seen.add(queue)
            yield queue


def read_pattern(text: str) -> Pattern:
    """A PlayerError names the place of any fault. An empty text is a pattern of no pieces."""
    if len(text) > LONGEST:
        raise PlayerError(
            _("A pattern has at most {most} characters, not {count}.", most=LONGEST, count=len(text))
        )
    lines = text.translate(_NARROW).splitlines()
    choices: list[tuple[Draw, ...]] = []
    held = None
    for number, line in enumerate(lines, 1):
        reader = _Reader(line, number if len(lines) > 1 else None)
        while not reader.has_ended:
            start = reader.skip_blanks()
            draws, quiz_hold = reader.read_choice()
            if choices and draws and _length(draws) != _length(choices[0]):
                cause = _("Every line, and every part between semicolons, needs the same number of pieces.")
                raise reader.fault(start, cause)
            if draws:
                held = None if choices else quiz_hold
                choices.append(draws)
    return Pattern(tuple(dict.fromkeys(choices)) or ((),), held)


def mirrored_pattern(text: str) -> str:
    """The pattern with J and L swapped, and S and Z. Its comments are unchanged."""
    lines = []
    for line in text.splitlines():
        narrow = line.translate(_NARROW).replace("#q=", _QUIZ)
        end = len(narrow.replace(_QUIZ, "---").partition("#")[0])
        lines.append(narrow[:end].upper().translate(MIRRORED).replace("P", "p") + line[end:])
    return "\n".join(lines)


class _Reader:
    """Parses one line of a pattern."""

    def __init__(self, line: str, number: int | None) -> None:
        self._text, self._number, self._at = line, number, 0

    def fault(self, index: int, cause: Text) -> PlayerError:
        if self._number is None:
            place = _("At character {place}:", place=index + 1)
        else:
            place = _("In line {line}, at character {place}:", line=self._number, place=index + 1)
        return PlayerError(joined(" ", [place, cause]))

    @property
    def has_ended(self) -> bool:
        return self._at >= len(self._text)

    def skip_blanks(self) -> int:
        """Returns the index of the next character that is not blank."""
        while not self.has_ended and (self._text[self._at].isspace() or self._text[self._at] in _IGNORED):
            self._at += 1
        return self._at

    def _takes(self, marks: str) -> bool:
        is_there = not self.has_ended and self._text[self._at] in marks
        self._at += is_there
        return is_there

    def read_choice(self) -> tuple[tuple[Draw, ...], str | None]:
        """Reads up to a semicolon. Returns the draws, and the held piece if this is a quiz."""
        draws, held = list[Draw](), None
        if self._text[self._at : self._at + len(_QUIZ)].upper() == _QUIZ:
            self._at += len(_QUIZ)
            held = self._read_quiz_slot("[", "]")
            draws += map(Draw, held + self._read_quiz_slot("(", ")"))
        while self.skip_blanks() < len(self._text) and not self._takes(";"):
            if self._takes("#"):
                self._at = len(self._text)
            elif self._takes("*"):
                draws.append(self._read_count(LETTERS))
            elif self._takes("["):
                draws.append(self._read_count(self._read_set()))
            else:
                draws.append(Draw(self._read_letter()))
        return tuple(draws), held

    def _read_quiz_slot(self, opening: str, closing: str) -> str:
        """Reads a quiz's `[hold]` or `(current)`. Returns its letter, or "" if it is empty."""
        letter = ""
        self.skip_blanks()
        if self._takes(opening) and self.skip_blanks() < len(self._text) and not self._takes(closing):
            letter = self._read_letter()
            self.skip_blanks()
            self._takes(closing)
        return letter

    def _read_letter(self) -> str:
        typed = self._text[self._at]
        if self._takes(LETTERS + LETTERS.lower()):
            return typed.upper()
        if typed in "pP!":
            raise self.fault(self._at, _("“{mark}” goes straight after a * or a ], as in *p4.", mark=typed))
        shown = typed if typed.isprintable() else repr(typed).strip("'")
        pieces = ", ".join(LETTERS)
        raise self.fault(
            self._at, _("“{letter}” is not a piece. The pieces are {pieces}.", letter=shown, pieces=pieces)
        )

    def _read_set(self) -> str:
        opening, named = self._at - 1, ""
        self.skip_blanks()
        is_all_but = self._takes("^")
        self._takes("^")  # doubled, as Windows' command prompt needs it
        while self.skip_blanks() < len(self._text) and self._text[self._at] not in "[];*#":
            if (letter := self._read_letter()) in named:
                raise self.fault(self._at - 1, _("{letter} is in these brackets twice.", letter=letter))
            named += letter
        if not self._takes("]"):
            raise self.fault(opening, _("This [ has no ] to close it."))
        letters = "".join([each for each in LETTERS if (each in named) != is_all_but])
        if not letters:
            raise self.fault(opening, _("These brackets leave no piece to choose."))
        return letters

    def _read_count(self, letters: str) -> Draw:
        if self._takes("!"):
            return Draw(letters, len(letters))
        if not self._takes("pP"):
            return Draw(letters)
        mark, start = self._at - 1, self.skip_blanks()
        while self._takes("0123456789"):
            pass
        digits = self._text[start : self._at]
        if digits not in [str(count + 1) for count in range(len(letters))]:
            raise self.fault(mark, _("This p needs a number from 1 to {most} after it.", most=len(letters)))
        return Draw(letters, int(digits))


def read_queue(text: str) -> Pattern:
    """A practice board's queue as the player typed it: letters, or a pattern to draw them from."""
    pattern = read_pattern(text)
    if pattern.length > MAX_QUEUE:
        raise PlayerError(
            _("The queue takes at most {most} pieces, not {count}.", most=MAX_QUEUE, count=pattern.length)
        )
    return pattern


def read_hold(text: str) -> str | None:
    pattern = read_pattern(text)
    if pattern.length > 1:
        raise PlayerError(_("Hold takes one piece, not {count}.", count=pattern.length))
    if not pattern.is_one_queue:
        raise PlayerError(_("Hold takes a letter. Only the queue takes a pattern."))
    return next(pattern.queues()) or None
