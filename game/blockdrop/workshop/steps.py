"""The bot that the Workshop opens on, and the steps from there to one that beats strength 2."""

from typing import NamedTuple

from blockdrop.text import Text, _


class Step(NamedTuple):
    title: Text
    about: Text
    new_code: tuple[str, ...]  # the parts to add or change
    solution: str


_CHOOSE = '''\
def choose(game):
    """Called for each piece. Returns where to put it."""
    options = game.placements({hold})
    return max(options, key=rate)
'''
_RATE = '''\
def rate(placement):
    """How good a placement is. Higher is better."""
    rating = 0
    # y is 0 on the floor, so this prefers low places.
    for x, y in placement.cells:
        rating -= y
{more}    return rating
'''
_HEIGHTS = '''\
def heights(board):
    """How high each of the ten columns is."""
    tops = [0] * 10
    for y, row in enumerate(reversed(board)):
        for x in range(10):
            if row[x] != ".":
                tops[x] = y + 1
    return tops
'''
_HOLES = """\
    tops = heights(placement.board)
    empty = "".join(placement.board).count(".")
    blocks = 10 * len(placement.board) - empty
    holes = sum(tops) - blocks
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


def _bot(*more: str, hold: str = "") -> str:
    functions = [_CHOOSE.format(hold=hold), _RATE.format(more="".join(more)), *[_HEIGHTS] * bool(more)]
    return "\n\n".join(functions)


FIRST_BOT = _bot()

STEPS = (
    Step(
        _("Leave no holes"),
        _(
            "A hole is an empty cell under a block, and its row can't be cleared. Add the first part at the "
            "end of your code, and the second in rate, just above its return."
        ),
        (_HEIGHTS, _HOLES),
        _bot(_HOLES),
    ),
    Step(
        _("Keep it flat"),
        _(
            "On a bumpy stack, few pieces fit. Take away a point for each step between two neighbouring "
            "columns. Add this in rate, just above its return."
        ),
        (_BUMPS,),
        _bot(_HOLES, _BUMPS),
    ),
    Step(
        _("Use hold"),
        _("Hold gives a second piece to choose from, for nothing. Change this line in choose."),
        ("    options = game.placements(hold=True)",),
        _bot(_HOLES, _BUMPS, hold="hold=True"),
    ),
    Step(
        _("Attack"),
        _(
            "One row at a time sends no garbage, and four at once send four. While the stack is low and has "
            "no holes, keep the last column free for a big clear. Add this in rate, just above its return. "
            "Then choose “Against our bot”, and give it a trial against Casual, which is strength 2."
        ),
        (_ATTACK,),
        _bot(_HOLES, _BUMPS, _ATTACK, hold="hold=True"),
    ),
)
