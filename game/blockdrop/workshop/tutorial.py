"""The Workshop's tutorial: a starter bot, and the edits that turn it into one that beats strength 2."""

import re
from functools import reduce
from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.text import Text, _, arranged, pgettext

_FIRST_BOT = '''\
def choose(game):
    """{choose}"""
    options = game.placements()
    # {best}
    return max(options, key=rate)


def rate(placement):
    """{rate}"""
    rating = 0
    for x, y in placement.cells:
        rating -= y  # {floor}
    return rating
'''
FIRST_BOT = arranged(
    _FIRST_BOT,
    choose=pgettext("comment in code", "Called for each piece."),
    best=pgettext("comment in code", "The one that rate() likes best."),
    rate=pgettext("comment in code", "A higher rating is better."),
    floor=pgettext("comment in code", "0 is the floor"),
)
_RETURN = "    return rating\n"
_OPTIONS = "    options = game.placements()\n"
# Names that the steps use in rate(), each with the line that makes it.
_MADE_BY = {"placement": "def rate(placement):", "tops": "tops = heights(board)", "holes": "holes = 0"}


class CodeEdit(NamedTuple):
    code: Text | str
    # If a line without its spaces holds any of these, the edit has been made, and perhaps tuned since.
    signs: tuple[str, ...]
    old: str = ""  # the line that it replaces; if empty, the code goes at the end

    @property
    def new(self) -> str:
        return str(self.code)

    @property
    def added(self) -> str:
        return self.new.removesuffix(self.old)

    def made_in(self, source: str) -> str:
        lines = source.rstrip().split("\n")
        if any(sign in code for code in map(_bare, lines) for sign in self.signs):
            return source
        if self.old == _RETURN:
            _add_to_rate(lines, self.added)
        elif self.old == _OPTIONS:
            _use_hold(lines)
        else:
            lines += ["", "", self.new.rstrip()]
        return "\n".join(lines) + "\n"


def _add_to_rate(lines: list[str], block: str) -> None:
    """Inserts a block before rate()'s return, or before the first line that uses a name it defines."""
    returns = [number for number, line in enumerate(lines) if _bare(line) == _bare(_RETURN)]
    if not returns:
        raise _no_line(_RETURN)
    end = min(reversed(returns), key=lambda number: len(_indent(lines[number])))
    indent = _indent(lines[end])
    outside = [number for number in range(end) if _bare(lines[number]) and _indent(lines[number]) < indent]
    start = max(outside, default=0)
    made = {name for name, line in _MADE_BY.items() if line in block}
    if missing := _names(block) - made - _names(*lines[start:end]):
        raise _no_line(_MADE_BY[min(missing)])
    need = next((number for number in range(start + 1, end) if _names(lines[number]) & made), end)
    place = max(number for number in range(need + 1) if number == start or _indent(lines[number]) == indent)
    lines[place:place] = [line.replace("    ", indent) for line in block.splitlines()]


def _use_hold(lines: list[str]) -> None:
    for number, line in enumerate(lines):
        if "game.placements()" in _uncommented(line):
            lines[number] = line.replace("game.placements()", "game.placements(hold=True)", 1)
            return
    raise _no_line(_OPTIONS)


def _no_line(line: str) -> PlayerError:
    return PlayerError(
        _("Your code has no line “{line}”, so there is no telling where this goes.", line=line.strip())
    )


def _uncommented(line: str) -> str:
    return line.partition("#")[0]


def _bare(line: str) -> str:
    return "".join(_uncommented(line).split())


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())


def _names(*lines: str) -> set[str]:
    return _MADE_BY.keys() & {word for line in lines for word in re.findall(r"\w+", _uncommented(line))}


class TutorialStep(NamedTuple):
    title: Text
    about: Text
    edits: tuple[CodeEdit, ...]
    result: Text
    needs: int = 0  # how many of the first steps it builds on; any that are missing are applied too

    def made_in(self, source: str) -> str:
        edits = [edit for step in (*STEPS[: self.needs], self) for edit in step.edits]
        return reduce(lambda code, edit: edit.made_in(code), edits, source)


_HEIGHTS = '''\
def heights(board):
    """{columns}"""
    tops = [0] * 10
    # {top}
    for y in range(len(board)):
        for x in range(10):
            if board[-1 - y][x] != ".":
                tops[x] = y + 1
    return tops
'''
_COMMENTED_HEIGHTS = arranged(
    _HEIGHTS,
    columns=pgettext("comment in code", "Of each of the ten columns."),
    top=pgettext("comment in code", "board[0] is its top row."),
)
_HOLES = """\
    board = placement.board
    tops = heights(board)
    holes = 0
    for x in range(10):
        for y in range(tops[x]):
            if board[-1 - y][x] == ".":
                holes += 1
    rating -= 12 * holes
"""
_BUMPS = """\
    for x in range(9):
        rating -= abs(tops[x] - tops[x + 1])
"""
_ATTACK = """\
    rating += 10 * placement.attack
    safe = max(tops) < 12 and holes == 0
    if safe and placement.lines < 3:
        for x, y in placement.cells:
            if x == 9:
                rating -= 8
"""


STEPS: tuple[TutorialStep, ...] = (
    TutorialStep(
        _("Leave no holes"),
        _(
            "A hole is an empty cell under a block, and its row can't be cleared. The first part below "
            "counts them in rate(). It needs the second, which goes at the end."
        ),
        (
            CodeEdit(_HOLES + _RETURN, ("holes+=", "=heights("), _RETURN),
            CodeEdit(_COMMENTED_HEIGHTS, ("defheights(",)),
        ),
        _("After this, it should last for more pieces in a trial alone."),
    ),
    TutorialStep(
        _("Keep it flat"),
        _(
            "On a bumpy stack, few pieces fit. In rate(), take away a point for each step between two "
            "neighbouring columns."
        ),
        (CodeEdit(_BUMPS + _RETURN, ("abs(tops[", "[x+1])"), _RETURN),),
        _("After this, it should survive all ten games."),
        needs=1,
    ),
    TutorialStep(
        _("Use hold"),
        _(
            "A player may put the piece aside in the Hold box, and play another. So there are two pieces to "
            "choose from. One line of choose() changes."
        ),
        (CodeEdit("    options = game.placements(hold=True)\n", (".placements(hold=True",), _OPTIONS),),
        _("The figures hardly move yet, but the next step needs the choice."),
    ),
    TutorialStep(
        pgettext("verb", "Attack"),
        _(
            "In a match, clearing several rows at once is an attack: it pushes grey rows, called garbage, "
            "under the other stack. One row sends none, and four send four. So while the stack is low and "
            "has no holes, have rate() keep the last column free for a big clear."
        ),
        (CodeEdit(_ATTACK + _RETURN, ("*placement.attack", "=placement.attack", "safe=max("), _RETURN),),
        _("Then choose “Against our bot”, and press Trial. It should beat strength 2."),
        needs=3,
    ),
)


def solution(steps: int) -> str:
    """The starter bot's source after this many steps."""
    return reduce(lambda source, step: step.made_in(source), STEPS[:steps], str(FIRST_BOT))
