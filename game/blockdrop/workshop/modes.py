"""The mode that the Workshop opens on, and five more to play and to learn from.

Whatever one says to its player is in that player's language.
"""

from typing import NamedTuple

from blockdrop.text import Text, _, arranged, pgettext

_FIRST = """\
GOAL = 10

def start(game):  # {at_start}
    game.say("{task}")
    game.counter("{label}", GOAL)

def on_lock(game, lock):  # {at_lock}
    game.counter("{label}", GOAL - game.lines)
    if game.lines >= GOAL:
        game.win()

def on_second(game):  # {at_second}
    if game.seconds % 8 == 0:
        game.add_garbage(1)
"""
_FUSE = """\
# {note}
BONUS = [0, 4, 10, 18, 30]

def start(game):
    game.fuse = 25
    game.say("{task}")
    show(game)

def show(game):
    game.counter("{to_go}", 30 - game.lines)
    game.counter("{label}", game.fuse)

def on_lock(game, lock):
    game.fuse += BONUS[lock["lines"]]
    show(game)
    if game.lines >= 30:
        game.win()

def on_second(game):
    game.fuse -= 1
    show(game)
    if game.fuse == 0:
        game.lose()
"""
_MIRROR = """\
def start(game):
    game.say("{task}")
    show(game)

def show(game):
    game.counter("{to_go}", 20 - game.lines)
    game.counter("{label}", 5 - game.pieces % 5)

def on_lock(game, lock):
    show(game)
    if game.pieces % 5 == 0:
        # {note}
        game.board = [row[::-1] for row in game.board]
    if game.lines >= 20:
        game.win()
"""
_LANDSLIDE = """\
def start(game):
    game.say("{task}")
    game.add_garbage(4)

def fallen(board):
    rows = [list(row) for row in board]
    for again in rows:
        for y in range(len(rows) - 1):
            for x in range(10):
                if rows[y + 1][x] == ".":
                    rows[y + 1][x] = rows[y][x]
                    rows[y][x] = "."
    return ["".join(row) for row in rows]

def on_lock(game, lock):
    if lock["lines"] > 0:
        board = fallen(game.board)
        for row in board:
            if "." not in row:
                game.score += 300
        # {note}
        game.board = board

def on_second(game):
    game.counter("{label}", 120 - game.seconds)
    if game.seconds % 10 == 0:
        game.add_garbage(2)
    if game.seconds == 120:
        game.win()
"""
_ORDERS = """\
import random

def start(game):
    game.orders = 8
    game.say("{task}")
    new_order(game)

def new_order(game):
    game.wanted = random.choice([1, 2, 2, 3, 4])
    game.counter("{label}", game.wanted)
    game.counter("{to_go}", game.orders)
    if game.wanted == 4:
        # {note}
        game.queue = game.queue[:4] + "I"

def on_lock(game, lock):
    if lock["lines"] == game.wanted:
        game.orders -= 1
        game.score += 500 * game.wanted
        new_order(game)
        if game.orders == 0:
            game.win()
    elif lock["lines"] > 0:
        game.add_garbage(2)
"""
_DRAGON = """\
import random

def start(game):
    game.health = 40
    game.say("{task}")
    game.counter("{label}", game.health)

def on_lock(game, lock):
    # {note}
    game.health -= lock["lines"] + lock["attack"]
    game.counter("{label}", max(0, game.health))
    if game.health <= 0:
        game.win()

def on_second(game):
    if game.seconds % 12 == 6:
        game.say("")
        game.gravity = 1
    if game.seconds % 12 == 0:
        spell = random.choice(["rocks", "snakes", "wind"])
        if spell == "rocks":
            game.say("🐉 {rocks}")
            game.add_garbage(3)
        elif spell == "snakes":
            game.say("🐉 {snakes}")
            game.queue = "SZS"
        else:
            game.say("🐉 {wind}")
            game.gravity = 12
"""

FIRST_MODE = arranged(
    _FIRST,
    task=_("Clear the rows. The floor rises!"),
    label=_("To go"),
    at_start=_("Called once."),
    at_lock=_("Called for each piece."),
    at_second=_("Called each second."),
)


class Example(NamedTuple):
    title: Text
    task: Text
    code: Text

    @property
    def source(self) -> str:
        return str(self.code)


def _example(title: Text, code: str, task: Text, **words: Text) -> Example:
    return Example(title, task, arranged(code, task=task, to_go=_("To go"), **words))


EXAMPLES = (
    _example(
        _("Short fuse"),
        _FUSE,
        _("Clear 30 rows. Each clear lengthens the fuse."),
        label=_("Fuse"),
        note=_("Seconds, for 0 to 4 rows at once."),
    ),
    _example(
        _("Mirror"),
        _MIRROR,
        _("Clear 20 rows. Every fifth piece flips the board."),
        label=_("Flip in"),
        note=_("[::-1] is the row backwards."),
    ),
    _example(
        _("Landslide"),
        _LANDSLIDE,
        _("After a clear, every block falls. Score for two minutes."),
        label=pgettext("time", "Left"),
        note=_("Full rows go by themselves."),
    ),
    _example(
        _("Orders"),
        _ORDERS,
        _("Clear just as many rows at once as you are told. Any other clear brings garbage."),
        label=_("At once"),
        note=_("Four rows need an I."),
    ),
    _example(
        _("The dragon"),
        _DRAGON,
        _("Your clears hurt the dragon. It casts spells."),
        label=_("The dragon"),
        note=_("Big clears attack more."),
        rocks=_("Rocks!"),
        snakes=_("Snakes!"),
        wind=_("Wind!"),
    ),
)
