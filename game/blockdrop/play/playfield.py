"""The part of a game that changes when a piece locks: the board, the score, the level and the garbage.

Every field is an immutable value, so a shallow copy is a snapshot.
"""

from blockdrop.core.board import Board
from blockdrop.core.pieces import HEIGHT, VISIBLE_ROWS, Piece
from blockdrop.core.rules import LINES_PER_LEVEL
from blockdrop.core.scoring import Chain, Clear, judge
from blockdrop.core.spins import Spin
from blockdrop.play.events import Dissolved, Event, GarbageRose, LevelledUp, Locked
from blockdrop.play.falling import NEVER
from blockdrop.play.garbage import Floor, Incoming
from blockdrop.play.setup import Setup


class Playfield:
    def __init__(self, setup: Setup, seat: int = 0) -> None:
        self.rules = setup.seats[seat].handicap.adapt(setup.rule_set)
        self.mode, self.goal = setup.mode, setup.mode.to_win()
        self.board = Board.of_picture(setup.board)
        self.score = self.lines = self.pieces = self.attack = self.progress = 0
        self.level = self.mode.start_level
        self.level_lines = 0  # toward the next level
        self.chain = Chain()
        self.last_clear = Clear()
        self.back_to_backs = 0  # in the run that is still unbroken
        self.sends_attacks = setup.is_match and bool(self.mode.rivals)
        self.incoming = Incoming(setup.seed)
        self.outgoing: tuple[int, ...] = ()  # attacks that the referee has yet to take
        self.topped_out = False
        self.floor = Floor(setup.seed)
        self._raise(self._deal(self.mode.garbage_owed(self.floor)))
        self._schedule_rise(0)

    @property
    def coming_height(self) -> int:
        """How high the stack will stand once the waiting garbage has risen."""
        return self.board.height + (self.incoming.rows() if self.incoming.attacks else 0)

    def lock(self, piece: Piece, spin: Spin, now: int, events: list[Event]) -> Clear:
        before = self.board
        filled = before.painted(piece.cells, piece.letter)
        full_rows = filled.full_rows()
        self.board = filled.cleared() if full_rows else filled
        # Rows that were painted full in practice go with the rest, but earn nothing.
        earned = len(full_rows) - len(before.full_rows()) if full_rows else 0
        clear, self.chain = judge(
            self.chain, earned, spin, emptied=not self.board.rows, bonuses=self.rules.bonuses
        )
        self.last_clear = clear
        if clear.rows:
            self.back_to_backs = self.back_to_backs + 1 if clear.back_to_back else 0
        points = clear.points(self.level)
        self.score += points
        self.lines += clear.rows
        self.pieces += 1
        levelled_up = self._count_toward_level(clear)
        holes = self._settle_garbage(clear, full_rows, now)
        gain = self.goal.progress(self) - self.progress
        self.progress += gain

        events.append(Locked(now, piece, before, full_rows, clear, points, gain))
        if levelled_up:
            events.append(LevelledUp(now, self.level))
        self.topped_out = False
        if holes:
            self._raise(holes)
            events.append(GarbageRose(now, len(holes)))
        too_high = (
            piece.lowest_row >= VISIBLE_ROWS if self.rules.lock_out else self.board.height > VISIBLE_ROWS
        )
        self.topped_out |= too_high
        return clear

    def rise_by_the_clock(self, now: int, events: list[Event]) -> None:
        self._raise(self._deal(1))
        self._schedule_rise(now)
        events.append(GarbageRose(now, 1))

    def dissolve(self, now: int, events: list[Event]) -> None:
        events.append(Dissolved(now, self.board))
        self.board, self.chain, self.topped_out = Board(), Chain(), False
        self.back_to_backs = 0
        self.floor = self.floor._replace(on_board=0)

    def _count_toward_level(self, clear: Clear) -> bool:
        """Returns whether the level rose."""
        lines = clear.effective_lines if self.rules.levels_by_effective_lines else clear.rows
        if not (lines and self.mode.levels_rise):
            return False
        self.level_lines += lines
        levels, last_level = self.level_lines // LINES_PER_LEVEL, self.goal.last_level
        if last_level is not None:  # however big the winning clear, play goes on from the next level
            levels = min(levels, last_level + 1 - self.level)
        self.level += levels
        self.level_lines -= levels * LINES_PER_LEVEL
        return levels > 0

    def _settle_garbage(self, clear: Clear, full_rows: tuple[int, ...], now: int) -> list[int]:
        """Returns the holes of the rows that rise."""
        attacks: list[int] = []
        if full_rows:
            self.floor = self.floor.after_clearing(full_rows)
            self._send(self.rules.attack.of(clear))
        elif self.incoming.attacks:
            attacks, self.incoming = self.incoming.rise(now)
        return attacks + self._deal(self.mode.garbage_owed(self.floor))

    def _send(self, attack: int) -> None:
        """It first cancels the garbage that is waiting."""
        self.attack += attack
        cancelled, self.incoming = self.incoming.take(attack)
        if self.sends_attacks and attack > len(cancelled):
            self.outgoing += (attack - len(cancelled),)

    def _deal(self, rows: int) -> list[int]:
        if not rows:
            return []
        holes, self.floor = self.floor.deal(rows)
        return holes

    def _schedule_rise(self, now: int) -> None:
        interval = self.mode.rise_interval(now)
        self.floor = self.floor._replace(rose_at=now, rises_at=NEVER if interval is None else now + interval)

    def _raise(self, holes: list[int]) -> None:
        raised = self.board.raised(holes)
        self.topped_out = raised.height > HEIGHT
        self.board = Board.of_rows(raised.rows[:HEIGHT])
