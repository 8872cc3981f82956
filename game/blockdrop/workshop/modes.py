"""The mode that the Workshop opens on, and five more to play and to learn from.

Whatever one says to its player is in that player's language.
"""

from typing import NamedTuple

from blockdrop.text import Text, _, arranged, pgettext

_FIRST = """\
def start(game):  # {at_start}
    game.say("{task}")
    game.counter("{label}", 10)

def on_lock(game, lock):  # {at_lock}
    left = 10 - game.state()["lines"]
    game.counter("{label}", left)
    if left <= 0:
        game.win()

def on_second(game):  # {at_second}
    if game.seconds % 8 == 0:
        game.add_garbage(1)
"""
_FUSE = """\
def start(game):
    game.fuse = 25
    game.say("{task}")
    game.counter("{label}", game.fuse)

def on_lock(game, lock):
    game.fuse += [0, 4, 10, 18, 30][lock["lines"]]
    game.counter("{label}", game.fuse)
    if game.state()["lines"] >= 30:
        game.win()

def on_second(game):
    game.fuse -= 1
    game.counter("{label}", game.fuse)
    if game.fuse == 0:
        game.lose()
"""
_MIRROR = """\
EVERY = 5

def start(game):
    game.say("{task}")
    game.counter("{label}", EVERY)

def on_lock(game, lock):
    pieces = game.state()["pieces"]
    game.counter("{label}", EVERY - pieces % EVERY)
    if pieces % EVERY == 0:
        game.board = [row[::-1] for row in game.board]
    if game.state()["lines"] >= 20:
        game.win()
"""
_LANDSLIDE = """\
def start(game):
    game.say("{task}")
    game.add_garbage(4)
    game.counter("{label}", 120)

def fallen(board):
    columns = []
    for x in range(10):
        blocks = "".join(row[x] for row in board).replace(".", "")
        columns.append(blocks.rjust(len(board), "."))
    return ["".join(cells) for cells in zip(*columns)]

def on_lock(game, lock):
    if lock["lines"] > 0:
        board = fallen(game.board)
        full = sum("." not in row for row in board)
        game.score += 200 * full * full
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
    game.done = 0
    game.say("{task}")
    new_order(game)

def new_order(game):
    game.wanted = random.choice([1, 2, 2, 3, 4])
    game.counter("{label}", game.wanted)
    if game.wanted == 4:
        game.queue = game.queue[:4] + "I"

def on_lock(game, lock):
    if lock["lines"] == game.wanted:
        game.done += 1
        game.score += 500 * game.wanted
        if game.done == 8:
            game.win()
        new_order(game)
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
    game.health -= lock["lines"] + lock["attack"]
    game.counter("{label}", max(0, game.health))
    if game.health <= 0:
        game.win()

def on_second(game):
    if game.seconds % 12 == 0:
        game.gravity = 1
        spell = random.choice(["rocks", "snakes", "wind"])
        if spell == "rocks":
            game.say("🐉 ⛰ ⛰ ⛰")
            game.add_garbage(3)
        elif spell == "snakes":
            game.say("🐉 🐍 🐍 🐍")
            game.queue = "SZS"
        else:
            game.say("🐉 💨 💨 💨")
            game.gravity = 12
"""
_TIME_LEFT = pgettext("time", "Left")

FIRST_MODE = arranged(
    _FIRST,
    task=_("Clear 10 rows. The floor rises!"),
    label=_("To go"),
    at_start=_("Called once."),
    at_lock=_("Called for each piece."),
    at_second=_("Called each second."),
)


class Example(NamedTuple):
    title: Text
    task: Text
    label: Text  # of its counter
    code: str

    @property
    def source(self) -> str:
        return str(arranged(self.code, task=self.task, label=self.label))


EXAMPLES = (
    Example(_("Short fuse"), _("Clear 30 rows. Each clear lengthens the fuse."), _TIME_LEFT, _FUSE),
    Example(_("Mirror"), _("Clear 20 rows. Every fifth piece flips the board."), _("Pieces"), _MIRROR),
    Example(
        _("Landslide"), _("After a clear, every block falls. Score for two minutes."), _TIME_LEFT, _LANDSLIDE
    ),
    Example(
        _("Orders"), _("Clear just as many rows at once as you are told, eight times."), _("Rows"), _ORDERS
    ),
    Example(_("The dragon"), _("Your clears hurt the dragon. It casts spells."), _("The dragon"), _DRAGON),
)
