"""What a page's comment can tell a program: a quiz, or options for a solver.

A quiz gives the hold and the queue: `#Q=[hold](current)next;what follows`. It is stored once. Each later page
shows what is left of it, and at its end the text after the ";".

Options are written as solution-finder has them: `4 --patterns *p4`.
"""

import re
from typing import NamedTuple

from blockdrop.base.checks import refuse
from blockdrop.core.pieces import LETTERS
from blockdrop.fumen.page import Page

QUIZ = re.compile(rf"#Q=\[([{LETTERS}]?)\]\(([{LETTERS}]?)\)([{LETTERS}]*)(.*)", re.IGNORECASE | re.ASCII)

_ROWS = re.compile(r"\s*(\d{1,9})(?!\S)")
_OPTION = re.compile(r"""(?<!\S)(--?[A-Za-z-]+)[\s=]+('[^']*'|"[^"]*"|“[^”]*”|‘[^’]*’|\S+)""")


class Quiz(NamedTuple):
    hold: str
    queue: str  # the current piece first
    sequel: str


def quiz_of(comment: str) -> tuple[str | None, str] | None:
    """The hold and the queue (current piece first) that a comment sets, or None if it is no quiz."""
    if not isinstance(comment, str):
        raise refuse("comment", "text", comment)
    quiz = _parse(comment)
    return (quiz.hold.upper() or None, quiz.queue.upper()) if quiz else None


def quiz_comment(hold: str | None, queue: str) -> str:
    """The comment that sets this hold and queue (current piece first)."""
    if hold not in (None, "", *LETTERS):
        raise refuse("hold", f"one letter out of {LETTERS}, or None", hold)
    if not isinstance(queue, str) or queue.strip(LETTERS):
        raise refuse("queue", f"letters out of {LETTERS}", queue)
    return f"#Q=[{hold or ''}]({queue[:1]}){queue[1:]}"


def with_in_play(hold: str | None, queue: str, letter: str) -> tuple[str | None, str]:
    """The hold and the queue once `letter` is the current piece, by way of hold if need be."""
    quiz = Quiz(hold or "", queue, "")
    after = _play(quiz, letter)
    return (hold, queue) if after == quiz else (after.hold or None, letter + after.queue)


def comment_after(comment: str, placed: str | None) -> str:
    """What the next page shows, unless it has a comment of its own."""
    quiz = _parse(comment)
    if quiz is None:
        return comment
    hold, queue, sequel = _play(quiz, placed) if placed else quiz
    if not queue:
        hold, queue = "", hold
    if not queue:
        return sequel.removeprefix(";")
    return f"#Q=[{hold}]({queue[0]}){queue[1:]}{sequel}"


def _parse(comment: str) -> Quiz | None:
    match = QUIZ.fullmatch("".join(comment.split())) if comment.startswith("#Q=") else None
    return Quiz(match[1], match[2] + match[3], match[4]) if match else None


def _play(quiz: Quiz, placed: str) -> Quiz:
    """The quiz after a piece is placed, through hold if need be. Unchanged if it can't play that piece."""
    hold, queue, sequel = quiz
    if queue[:1] == placed:
        return Quiz(hold, queue[1:], sequel)
    if hold == placed:
        return Quiz(queue[:1], queue[1:], sequel)
    if not hold and queue[1:2] == placed:
        return Quiz(queue[0], queue[2:], sequel)
    return quiz


class Options(NamedTuple):
    rows: int | None = None
    pattern: str = ""
    hold: str = "use"
    drop: str = "softdrop"
    kicks: str = "srs"


def options_of(page: Page) -> Options:
    """The solver options in a page's comment. A quiz's pattern is the pieces left after this page's."""
    if quiz_of(page.comment):
        placed = page.piece.letter if page.piece and page.lock else None
        hold, queue = quiz_of(comment_after(page.comment.partition(";")[0], placed)) or (None, "")
        return Options(pattern=(hold or "") + queue)
    given = _OPTION.findall(page.comment)

    def values(*names: str) -> list[str]:
        return [value for name, value in given if name in names]

    rows = _ROWS.match(page.comment) or _ROWS.match(" ".join(values("-c", "--clear-line")))
    words = {"hold": values("-H", "--hold"), "drop": values("-d", "--drop"), "kicks": values("-K", "--kicks")}
    return Options(
        int(rows[1]) if rows else None,
        ";".join(values("-p", "--pattern", "--patterns")),
        **{name: found[0].lower() for name, found in words.items() if found},
    )
