"""Our bot's six strengths: how each searches, how fast it plays, and the human errors of the weaker ones.

Their minds keep no state between turns, so any process can think a turn for them.
"""

from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.bot.beam import Budget, SearchResult, search
from blockdrop.bot.mind import Turn
from blockdrop.bot.pace import Pace
from blockdrop.bot.position import Move, Position
from blockdrop.bot.weights import Weights, weights_for
from blockdrop.play.goals import Style

_MS_TO_A_LOCK = 350  # from choosing a move to its lock, at the pace of strength 6
_EXPERTS_PIECES = 4  # in sight. With fewer, an expert's weights put off clears, and stack higher for no gain
_MS_A_WIDTH = 10  # of a piece's time, for each position in the beam's width


class Beam:
    """Our bot's mind. `weights` replace those for the goal and the rules."""

    def __init__(
        self, budget: Budget, *, holds: bool = True, is_expert: bool = False, weights: Weights | None = None
    ) -> None:
        self.budget, self.holds, self.is_expert, self.weights = budget, holds, is_expert, weights

    def within(self, piece_ms: int) -> "Beam":
        """This mind, with a narrower beam if the page's worker couldn't think it in a piece's time."""
        budget = self.budget._replace(width=max(1, min(self.budget.width, piece_ms // _MS_A_WIDTH)))
        return Beam(budget, holds=self.holds, is_expert=self.is_expert, weights=self.weights)

    def __call__(self, turn: Turn) -> Job[list[Move]]:
        return (yield from self.search(foreseen(turn), turn.well.playfield.goal.bot_style)).moves

    def search(self, position: Position, style: Style) -> Job[SearchResult]:
        is_expert = self.is_expert and len(position.letters) >= _EXPERTS_PIECES
        weights = self.weights or weights_for(style, position.mobility.rules, is_expert=is_expert)
        return search(position._replace(may_hold=position.may_hold and self.holds), weights, self.budget)


def foreseen(turn: Turn) -> Position:
    """The turn's position, with the garbage that will rise as the piece in play locks."""
    position, well = turn.position, turn.well
    has_cleared = position.board.bits.bit_count() < well.playfield.board.bits.bit_count()
    if has_cleared or not (turn.after and position.incoming):
        return position
    ripe = well.playfield.incoming.rows(ready_by=well.time + _MS_TO_A_LOCK)
    risen = min(ripe, well.rules.garbage.most_rising, position.incoming)
    return position._replace(incoming=position.incoming - risen, risen=risen)


class Strength(NamedTuple):
    mind: Beam
    pace: Pace
    oversights: int = 0  # pieces in a hundred that go to the second-best place
    misdrops: int = 0  # pieces in a hundred that land one column off
    holds: bool = True
    is_wary: bool = False  # whether new garbage on its meter makes it think again


STRENGTHS = {
    1: Strength(Beam(Budget(1, 1), holds=False), Pace(2200, 900, 220), 25, 8, holds=False),
    2: Strength(Beam(Budget(2, 2)), Pace(1400, 550, 150), oversights=12, misdrops=4),
    3: Strength(Beam(Budget(4, 3)), Pace(950, 320, 100), oversights=6, misdrops=2),
    4: Strength(Beam(Budget(8, 4)), Pace(650, 170, 70), oversights=2),
    5: Strength(Beam(Budget(12, 5)), Pace(440, 60, 45)),
    6: Strength(Beam(Budget(42, 5), is_expert=True), Pace(440, 60, 45), is_wary=True),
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
