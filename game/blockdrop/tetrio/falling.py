"""The piece in play, as TETR.IO moves it: it has a height within its row, and other rules for its lock."""

from blockdrop.core.board import Board
from blockdrop.core.kicks import Kick, kick
from blockdrop.core.pieces import HEIGHT, Piece
from blockdrop.core.spins import Spin, spin_of
from blockdrop.tetrio.options import Options

_ROW = 1_000_000  # heights are in millionths, to which TETR.IO rounds them
_SPAWN_HEIGHT = 40_000
_KICKED_HEIGHT = 900_000
_SPARE_TURNS = 15  # beyond the lock's restarts. After those, turning no longer holds a piece up


class Falling:
    def __init__(self, board: Board, piece: Piece, options: Options) -> None:
        self.piece = piece
        self.spin: Spin = None
        self.is_blocked = False  # whether its last step sideways was
        self._board, self._options = board, options
        self._ground, self._lowest, self._height = board.dropped(piece).y, piece.y, _SPAWN_HEIGHT
        self._restarts = self._turns_on_row = self._turns = 0  # the first two begin anew on a new lowest row
        self._grounded_for = 0.0  # frames

    @property
    def _has_restarts(self) -> bool:
        return self._restarts < self._options.lock_restarts

    def shift(self, direction: int) -> bool:
        shifted = self.piece.moved(direction, 0)
        self.is_blocked = not self._board.fits(shifted)
        if not self.is_blocked:
            self._go(shifted, None)
        return not self.is_blocked

    def turn(self, turn: int) -> bool:
        rules, piece = self._options.rules, self.piece
        if piece.letter == "O" and ("T", 0, turn) in rules.kicks:  # it turns on the spot, and that counts
            kicked: Kick | None = Kick(piece, turn, (0, 0))
        else:
            kicked = kick(self._board, piece, turn, rules.kicks)
        if kicked is None:
            return False
        if kicked.offset != (0, 0) and self._turns <= self._options.lock_restarts + _SPARE_TURNS:
            self._height = _KICKED_HEIGHT
        self._turns, self._turns_on_row = self._turns + 1, self._turns_on_row + 1
        self._go(kicked.piece, spin_of(self._board, kicked, rules.spins))
        return True

    def restart_the_lock(self) -> None:
        if self._has_restarts:
            self._grounded_for = 0.0

    def fall(self, rows: float, part: float) -> bool:
        """For a `part` of a frame. Returns whether it must lock."""
        if self.piece.y == self._ground and not self._has_restarts:
            return True
        stalling = self._turns_on_row - self._options.lock_restarts - _SPARE_TURNS
        if self._descend(round(_ROW * (rows + max(0, stalling) * part / 2))):
            return False
        self._grounded_for += part
        return self._grounded_for > self._options.lock_delay or not self._has_restarts

    def sink(self) -> None:
        self._descend(HEIGHT * _ROW)

    def float_for(self, most_frames: int, rows_a_frame: float) -> int:
        """Passes as many whole frames as it takes to sink to the foot of its row. Returns how many."""
        if self.piece.y == self._ground or self._turns_on_row > self._options.lock_restarts:
            return 0
        fall = round(_ROW * rows_a_frame)
        frames = min(most_frames, (self._height - 1) // fall) if fall else most_frames
        self._height -= frames * fall
        return frames

    def _go(self, piece: Piece, spin: Spin) -> None:
        self.piece, self.spin, self._ground = piece, spin, self._board.dropped(piece).y
        self._restarts += 1

    def _descend(self, distance: int) -> bool:
        """By a row at most at a time, until it is grounded. Returns whether it went the whole way."""
        top = y = self.piece.y
        while distance > 0 and y > self._ground:
            height = self._height - min(distance, _ROW)
            crossed, self._height = divmod(height if height % _ROW else height - 1, _ROW)
            y, distance, self.spin = y + crossed, distance - _ROW, None
        if y < top:
            self.piece = self.piece.moved(0, y - top)
            if y < self._lowest:
                self._lowest, self._restarts, self._turns_on_row = y, 0, 0
        return distance <= 0
