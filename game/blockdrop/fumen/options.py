"""What a page's comment asks of a solver, in solution-finder's form: `4 --patterns *p4`, or a quiz."""

import re
from typing import NamedTuple

from blockdrop.fumen.page import Page
from blockdrop.fumen.quiz import comment_after, quiz_of

_ROWS = re.compile(r"\s*(\d{1,9})(?!\S)")
_OPTION = re.compile(r"""(?<!\S)(--?[A-Za-z-]+)[\s=]+('[^']*'|"[^"]*"|“[^”]*”|‘[^’]*’|\S+)""")


class Options(NamedTuple):
    rows: int | None = None
    pattern: str = ""
    hold: str = "use"
    drop: str = "softdrop"
    kicks: str = "srs"


def options_of(page: Page) -> Options:
    """A quiz gives the pieces that are left once the page's own has locked."""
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
