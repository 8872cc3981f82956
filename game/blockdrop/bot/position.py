"""What the bot knows when it chooses: no clock, and nothing that a player can't see."""

from typing import NamedTuple

from blockdrop.core.attack import ONE
from blockdrop.core.board import Board
from blockdrop.core.locking import lock
from blockdrop.core.pieces import VISIBLE_ROWS, Cells, Piece
from blockdrop.core.reach import Mobility, Reach, SinkingReach
from blockdrop.core.scoring import NO_CHAIN, Chain, Clear
from blockdrop.core.spins import Spin
from blockdrop.play.engine import Engine
from blockdrop.play.placements import mobility_of
from blockdrop.play.sight import SeenWell

NO_GOAL = 10**9


class Move(NamedTuple):
    piece: Piece  # where it locks
    spin: Spin = None

    @property
    def letter(self) -> str:
        return self.piece.letter

    @property
    def cells(self) -> Cells:
        return self.piece.cells


class Position(NamedTuple):
    """`letters` is the current piece, the held one if any, then the previews.

    Hold makes either of the first two playable, and leaves the other as the first of what remains.
    """

    mobility: Mobility
    board: Board
    letters: str
    chain: Chain = NO_CHAIN
    incoming: int = 0  # garbage rows waiting
    rows_to_win: int = NO_GOAL
    dig_rows: int = 0  # garbage on the board, if the goal is to clear it; no other row then counts
    may_hold: bool = True
    in_play: Move | None = None  # where the current piece is, if it has left its spawn
    sinks: bool = False  # whether gravity is instant
    risen: int = 0  # garbage rows that will have risen by this turn; their holes are unknown
    multiplier: int = ONE  # of every attack
    rival_room: int = VISIBLE_ROWS  # the rows that it would take to bury the rival
    bag: str = ""  # what is left of the bag after `letters`, if the bot has been counting

    def reach(self, bits: int, start: Piece) -> Reach:
        """Where a piece can go in this game, on this board or a later one."""
        return (SinkingReach if self.sinks else Reach)(bits, start, self.mobility)

    def outcome(self, move: Move) -> tuple[Board, Clear, Chain]:
        return lock(self.mobility.rules, self.board, self.chain, *move, self.multiplier)[:3]

    def after(self, move: Move) -> "Position":
        """The position after a move, as far as is known before a new preview shows or any garbage rises."""
        board, clear, chain = self.outcome(move)
        dug = sum(y < self.dig_rows for y in self.board.painted(move.cells, move.letter).full_rows())
        return Position(
            self.mobility._replace(may_rise=True),
            board,
            self.letters.replace(move.letter, "", 1),
            chain,
            max(0, self.incoming - clear.attack),
            self.rows_to_win - (dug if self.dig_rows else clear.rows),
            self.dig_rows - dug,
            may_hold=self.mobility.rules.has_hold,
            sinks=self.sinks,
            multiplier=self.multiplier,
            bag=self.bag,
            rival_room=self.rival_room - max(0, clear.attack - self.incoming),
        )


def observe(engine: Engine) -> Position | None:
    """What a bot can see of an engine. None while no piece is in play."""
    falling, playfield = engine.falling, engine.playfield
    if falling is None or engine.status != "playing":
        return None
    rows_to_win = playfield.goal.rows_left(playfield)
    has_hold = engine.rules.has_hold
    return Position(
        mobility_of(engine),
        playfield.board,
        falling.piece.letter + (engine.hold if engine.hold and has_hold else "") + engine.upcoming,
        playfield.chain,
        playfield.incoming.rows(),
        NO_GOAL if rows_to_win is None else rows_to_win,
        playfield.floor.on_board if playfield.goal.bot_style == "garbage" else 0,
        has_hold and not engine.hold_used,
        Move(falling.piece, falling.spin),
        falling.sinks,
        multiplier=playfield.multiplier(engine.time),
        bag=engine.left_in_bag if isinstance(engine, SeenWell) else "",
    )


def room_in(well: Engine) -> int:
    """The rows that it would take to bury a well, as a rival can see it. Its surge would cancel some."""
    playfield = well.playfield
    charge = well.rules.attack.charge(playfield.chain.streak, playfield.multiplier(well.time))
    return VISIBLE_ROWS - playfield.board.height - playfield.incoming.rows() + charge
