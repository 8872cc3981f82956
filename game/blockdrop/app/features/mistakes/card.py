"""One mistake as a puzzle: the position as the coach saw it, to be played for a single move."""

from typing import NamedTuple, get_args

from blockdrop.base.checks import check_choice, check_switch, check_whole
from blockdrop.bot.position import Move, Position, observe
from blockdrop.bot.review import Mistake
from blockdrop.core.board import Board
from blockdrop.core.pieces import LETTERS, Piece
from blockdrop.core.queue import SHOWN
from blockdrop.core.rules import EVERY_RULE_SET
from blockdrop.core.scoring import Chain
from blockdrop.core.spins import SPINS_BY_WORTH
from blockdrop.play.events import Locked
from blockdrop.play.garbage_script import Script, Scripted
from blockdrop.play.goals import Style
from blockdrop.play.placements import mobility_of, placement_on
from blockdrop.play.setup import Setup
from blockdrop.saves.documents import read_text
from blockdrop.saves.small_store import Data
from blockdrop.train.boards import Checkpoint, PuzzleBoard
from blockdrop.train.practice import is_playable

_MOST = 10**9  # of any count


class Card(NamedTuple):
    rules: str
    style: Style  # what the game was played for
    board: tuple[str, ...]  # top first
    queue: str  # the piece in play, and the previews
    hold: str | None
    may_hold: bool
    better: Move  # the coach's
    # As `Position` has them.
    chain: Chain
    incoming: int
    rows_to_win: int
    dig_rows: int
    multiplier: int
    cost: int
    owner: str = ""


def card_of(mistake: Mistake) -> Card | None:
    """None if it can't be set again on a training board, where pieces hover, and appear where ours do."""
    well, position = mistake.well, observe(mistake.well)
    if position is None or position.sinks or not is_playable(well):
        return None
    card = Card(
        well.rules.name,
        well.playfield.goal.bot_style,
        tuple(position.board.picture()),
        position.letters[0] + well.upcoming,
        well.hold if well.rules.has_hold else None,
        position.may_hold,
        mistake.better[0].move,
        position.chain,
        position.incoming,
        position.rows_to_win,
        position.dig_rows,
        position.multiplier,
        mistake.cost,
    )
    return card if placement_on(Attempt(card).engine, card.better.cells, card.better.spin) else None


def read_card(key: str, stored: Data) -> Card:
    card = Card(*[stored[name] for name in Card._fields])
    piece, spin = card.better
    card = card._replace(board=tuple(card.board), better=Move(Piece(*piece), spin), chain=Chain(*card.chain))
    Setup(board=card.board, queue=card.queue, hold=card.hold).checked()
    check_choice("rules", card.rules, EVERY_RULE_SET)
    check_choice("style", card.style, get_args(Style))
    check_choice("a spin", spin, SPINS_BY_WORTH)
    check_choice("a piece", card.better.letter, LETTERS)
    read_text("owner", card.owner)
    check_switch("may_hold", card.may_hold)
    check_whole("the pieces in sight", len(card.queue), 1, 1 + SHOWN)
    for count in (*card.chain, *card[Card._fields.index("incoming") : -1]):
        check_whole("a count", count, 0, _MOST)
    if not Board.of_picture(card.board).fits(card.better.piece):
        raise ValueError("a move with no room")
    return card


class Attempt(PuzzleBoard):
    """It has no outcome until the coach has judged the move."""

    def __init__(self, card: Card) -> None:
        self.card = card
        setup = Setup(card.rules, board=card.board, queue=card.queue, hold=card.hold)
        # The garbage shows in the meter, and can be cancelled. Where its holes were, the player didn't know.
        script = Script((Scripted(card.incoming, 0, 0, 1),) * bool(card.incoming), 0, 0)
        self._start = Checkpoint.opening(setup, card.chain, script)
        super().__init__(setup, len(card.queue) + bool(card.hold))
        self.restart()

    def restart(self) -> None:
        self._play_from(self._start, 0)

    @property
    def played(self) -> Move | None:
        return Move(self.locks[0].piece, self.locks[0].clear.spin) if self.locks else None

    @property
    def position(self) -> Position:
        """Before the move, with only the moves that this player's handling allows."""
        card = self.card
        return Position(
            mobility_of(self.engine),
            self._start.playfield.board,
            card.queue[0] + (card.hold or "") + card.queue[1:],
            card.chain,
            card.incoming,
            card.rows_to_win,
            card.dig_rows,
            card.may_hold,
            multiplier=card.multiplier,
        )

    def _allows(self, action: str) -> bool:
        return not self.locks and super()._allows(action) and (action != "hold" or self.card.may_hold)

    def _locked(self, lock: Locked, after: Checkpoint) -> None:
        self.locks.append(lock)
        self.engine.stop_dealing()
