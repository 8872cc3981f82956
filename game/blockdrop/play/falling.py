"""One piece in play: where it is, when it next falls, and when it locks.

It holds on to the board, which only a rising floor can change while it is in play. The piece always fits.
"""

from blockdrop.core.board import Board
from blockdrop.core.kicks import MAX_UPWARD_KICKS, kick
from blockdrop.core.pieces import Piece
from blockdrop.core.rules import INSTANT, MAX_LOCK_RESTARTS, Interval, RuleSet
from blockdrop.core.spins import Spin, spin_of

NEVER = 2**62


class FallingPiece:
    def __init__(
        self,
        board: Board,
        piece: Piece,
        now: int,
        lock_delay_ms: int,
        *,
        gravity: Interval | None = None,
        upward_kicks: int = 0,
    ) -> None:
        """It keeps the gravity that it appears with. If that is instant, it is never in the air."""
        self.board, self.gravity, self.sinks = board, gravity, gravity == INSTANT
        self.ghost = board.dropped(piece)
        self.piece = piece = self.ghost if self.sinks else piece
        self.lock_delay_ms = lock_delay_ms
        self.spin: Spin = None
        self.upward_kicks = upward_kicks
        self.locks_on_contact = False  # set on landing again with every restart spent
        self.lowest_row = piece.lowest_row
        self.restarts = 0
        self.grounded = piece == self.ghost
        self._landed_at = now  # while it is grounded
        self._timer_read_at = now
        self._timer_ms = 0
        self.restart_falls(None, now)

    def restart_falls(self, interval: Interval | None, now: int) -> None:
        """Start a fresh interval. With None, the piece doesn't fall."""
        self._interval = interval
        self._falls_since = now
        self._falls = 0

    def falls_at(self) -> int:
        if self._interval is None or self.grounded:
            return NEVER
        numerator, denominator = self._interval
        return self._falls_since - (-(self._falls + 1) * numerator // denominator)

    def locks_at(self) -> int:
        return self._timer_read_at + self.lock_delay_ms - self._timer_ms if self.grounded else NEVER

    def lock_timer_ms(self, now: int) -> int:
        return self._timer_ms + (now - self._timer_read_at if self.grounded else 0)

    def can_shift(self, direction: int) -> bool:
        return self.board.fits(self.piece.moved(direction, 0))

    def shift(self, direction: int, now: int) -> bool:
        target = self.piece.moved(direction, 0)
        if not self.board.fits(target):
            return False
        self._go(target, self.board.dropped(target), None, now)
        return True

    def turn(self, turn: int, rules: RuleSet, now: int) -> bool:
        kicked = kick(
            self.board, self.piece, turn, rules.kicks, may_rise=self.upward_kicks < MAX_UPWARD_KICKS
        )
        if kicked is None:
            return False
        self.upward_kicks += kicked.piece.y > self.piece.y
        self._go(
            kicked.piece, self.board.dropped(kicked.piece), spin_of(self.board, kicked, rules.spins), now
        )
        return True

    def fall(self, now: int) -> int:
        """Every fall that the schedule has made due. Returns how many rows there was room for."""
        assert self._interval, "without one, no fall is ever due"
        numerator, denominator = self._interval
        made, self._falls = self._falls, (now - self._falls_since) * denominator // numerator
        return self.descend(self._falls - made, now)

    def descend(self, most_rows: int, now: int) -> int:
        """Returns how many rows there was room for."""
        rows = min(most_rows, self.piece.y - self.ghost.y)
        if rows:
            self._go(self.piece.moved(0, -rows), self.ghost, None, now)
        return rows

    def ride(self, board: Board, now: int) -> bool:
        """The floor has risen by a row, and lifts the piece if it must. False if there is no room."""
        lift = int(not board.fits(self.piece))
        piece = self.piece.moved(0, lift)
        if not board.fits(piece):
            return False
        self._timer_ms, self._timer_read_at = self.lock_timer_ms(now), now
        self.board, self.piece, self.ghost = board, piece, board.dropped(piece)
        self.lowest_row += lift  # or the next row down would earn no restarts
        self.spin = self.spin if lift else None
        if self.sinks:
            self.piece = self.ghost
        self._note_ground(now)
        return True

    def _go(self, target: Piece, ghost: Piece, spin: Spin, now: int) -> None:
        if self.sinks and target != ghost:
            target, spin = ghost, None
        self._timer_ms, self._timer_read_at = self.lock_timer_ms(now), now
        self.piece, self.ghost, self.spin = target, ghost, spin
        if self.grounded and self.restarts < MAX_LOCK_RESTARTS:
            self.restarts += 1
            self._timer_ms = 0
        if (lowest_row := target.lowest_row) < self.lowest_row:
            self.lowest_row = lowest_row
            self.restarts = self._timer_ms = 0
        self._note_ground(now)

    def _note_ground(self, now: int) -> None:
        if self.piece != self.ghost:
            if self.grounded and now > self._landed_at:
                self.restart_falls(self._interval, now)
            self.grounded = False
        elif not self.grounded:
            self.grounded, self._landed_at = True, now
            self.locks_on_contact = self.restarts == MAX_LOCK_RESTARTS
