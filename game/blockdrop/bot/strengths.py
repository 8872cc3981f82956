"""Our bot's six strengths, and the human errors of the weaker ones."""

from typing import NamedTuple

from blockdrop.bot.beam import Budget
from blockdrop.bot.our_minds import Beam, Fighter
from blockdrop.bot.pace import Pace
from blockdrop.bot.position import Move


class Strength(NamedTuple):
    mind: Beam
    pace: Pace
    oversights: int = 0  # pieces in a hundred for which it settles on a lesser place
    misdrops: int = 0  # pieces in a hundred that land one column off
    holds: bool = True


STRENGTHS = {
    1: Strength(Beam(Budget(1, 1), holds=False), Pace(2200, 900, 220), 25, 8, holds=False),
    2: Strength(Beam(Budget(2, 2)), Pace(1400, 550, 150), oversights=12, misdrops=4),
    3: Strength(Beam(Budget(4, 3)), Pace(950, 320, 100), oversights=6, misdrops=2),
    4: Strength(Beam(Budget(8, 4)), Pace(650, 170, 70), oversights=2),
    5: Strength(Beam(Budget(12, 5)), Pace(440, 60, 45)),
    6: Strength(Fighter(Budget(32, 5)), Pace(440, 60, 45)),
}


def with_errors(moves: list[Move], strength: Strength, roll: int) -> list[Move]:
    """The moves in the order they will be tried, given a roll from 0 to 99."""
    if len(moves) < 2:
        return moves
    if roll < strength.misdrops:
        meant = moves[0].piece
        beside = [
            move
            for move in moves
            if move.piece[:2] == meant[:2] and abs(move.piece.x - meant.x) == 1 and not move.spin
        ]
        return beside[:1] + moves
    return moves[1:] + moves[:1] if roll < strength.misdrops + strength.oversights else moves
