"""What makes a match between two of our bots come to a winner.

Equal bots with the same pieces would be mirror images, and strong ones hardly ever top each other out.
A bot that plays a person, or someone else's bot, takes none of this.
"""

from typing import NamedTuple

from blockdrop.bot.strengths import STRENGTHS, Strength
from blockdrop.play.engine import Engine

FRESH_MS = 60_000  # of each round
_MS_A_MISDROP = 3000  # after that, it misdrops one more piece in a hundred for each of these


class Rivalry(NamedTuple):
    own: int  # strengths
    rival: int
    tires: bool = True  # a match that measures has a stated end instead

    def form(self, seat: int, well: Engine) -> Strength:
        """How well the bot plays its present piece. The stronger of two never tires."""
        own = STRENGTHS[self.own]
        opens_differently = self.own == self.rival and seat == well.setup.seed % 2
        if opens_differently and not well.playfield.pieces:
            return own._replace(oversights=100, misdrops=0)
        if self.own > self.rival or not self.tires:
            return own
        return own._replace(misdrops=own.misdrops + max(0, well.time - FRESH_MS) // _MS_A_MISDROP)
