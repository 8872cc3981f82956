"""The part of a game that changes when a piece locks: the board, the score, the level and the garbage.

Every field is an immutable value, so a shallow copy is a snapshot.
"""

from blockdrop.base.copying import shallow_copy
from blockdrop.core.attack import ONE
from blockdrop.core.board import GARBAGE, Board
from blockdrop.core.locking import entering, lock
from blockdrop.core.pieces import HEIGHT, Cells, Piece
from blockdrop.core.rules import LINES_PER_LEVEL, Interval
from blockdrop.core.scoring import NO_CHAIN, Clear
from blockdrop.core.spins import Spin
from blockdrop.play.events import Dissolved, Event, GarbageQueued, GarbageRose, LevelledUp, Locked
from blockdrop.play.falling import NEVER
from blockdrop.play.garbage import Floor, Incoming
from blockdrop.play.garbage_training import GarbageTraining, Trainer
from blockdrop.play.setup import Setup


class Playfield:
    def __init__(self, setup: Setup, seat: int = 0) -> None:
        self.rules = setup.seats[seat].handicap.adapt(setup.rule_set)
        self.mode, self.goal = setup.mode, setup.mode.to_win()
        self.board = Board.of_picture(setup.board)
        self.marked = self.mode.marked_cells
        self.pieces_dealt = NEVER if self.rules.deals_on else len(setup.queue) + bool(setup.hold)
        self.score = self.lines = self.pieces = self.attack = self.sent = self.progress = 0
        self.level = self.mode.start_level
        self.level_lines = 0  # toward the next level
        self.chain = NO_CHAIN
        self.last_clear = Clear()
        self.sends_attacks = setup.is_match and bool(self.mode.rivals)
        self.ramps = self.rules.ramps if self.sends_attacks else None
        training = self.mode.garbage_training()
        self.trainer = None if training == GarbageTraining() else Trainer.start(training, setup.seed)
        self.incoming = Incoming(self.trainer.seed if self.trainer else setup.seed)
        self.outgoing: tuple[int, ...] = ()  # attacks that the referee has yet to take
        self.topped_out = False
        self.started_at = 0  # on the engine's clock, which runs on when training takes a game back
        self.due_at = NEVER  # when a row next rises by the clock, or a burst arrives
        self.floor = Floor(setup.seed, training.floor_messiness, self.mode.rows_to_dig, self.mode.rows_to_dig)
        burden = self._deal(self.mode.rivals_garbage if seat else 0)
        self._raise(burden + self._settle_garbage(full_rows=(), dug=0, now=0))
        self._schedule_rise(0)

    @property
    def coming_height(self) -> int:
        """How high the stack will stand once the waiting garbage has risen."""
        return self.board.height + (self.incoming.rows() if self.incoming.attacks else 0)

    @property
    def expects_garbage(self) -> bool:
        """Whether rows wait to rise, or will take the place of any that are dug."""
        return bool(self.incoming.attacks or (self.trainer and self.trainer.training.cheese))

    def shifted(self, ms: int) -> "Playfield":
        """A copy for a clock that reads so much more. It is for training, where the floor never rises."""
        twin = shallow_copy(self)
        twin.incoming, twin.started_at = self.incoming.shifted(ms), self.started_at + ms
        twin.trainer = self.trainer and self.trainer.shifted(ms)
        twin._note_due()
        return twin

    def fall_interval(self, now: int) -> Interval | None:
        return self.ramps.fall_interval(now) if self.ramps else self.rules.fall_interval(self.level)

    def multiplier(self, now: int) -> int:
        """Of every attack, in millionths."""
        return self.ramps.multiplier(now) if self.ramps else ONE

    def entering(self, piece: Piece) -> Piece | None:
        """Where a new piece starts. None for a block-out."""
        return entering(self.rules, self.board, self.chain, piece)

    def lock(self, piece: Piece, spin: Spin, now: int, events: list[Event]) -> Clear:
        before = self.board
        locked = lock(self.rules, before, self.chain, piece, spin, self.multiplier(now))
        self.board, clear, self.chain, full_rows, dug = locked
        self.last_clear = clear
        if self.marked:
            self.marked = _marks_left(self.marked, piece, full_rows)
        points = clear.points(self.level)
        self.score += points
        self.lines += clear.rows
        self.pieces += 1
        levelled_up = self._count_toward_level(clear)
        cancelled, sent = self._send(clear.attacks) if clear.attacks else (0, ())
        holes = self._settle_garbage(full_rows, dug, now)
        gain = self.goal.progress(self) - self.progress
        self.progress += gain

        events.append(Locked(now, piece, before, full_rows, clear, points, gain, dug, cancelled, sum(sent)))
        if self.trainer:
            self._train(self.trainer, sent, now, events)
        if levelled_up:
            events.append(LevelledUp(now, self.level))
        self.topped_out = False
        if holes:
            self._raise(holes)
            events.append(GarbageRose(now, len(holes)))
        self.topped_out |= self.rules.losing.locks_out(piece, self.board)
        return clear

    def receive(self, rows: int, now: int, events: list[Event]) -> None:
        """An attack starts to travel."""
        self.incoming = self.incoming.with_attack(rows, now + self.rules.garbage.travel_ms)
        events.append(GarbageQueued(now, rows))

    def rise_by_the_clock(self, now: int, events: list[Event]) -> None:
        self.rise(1, now, events)
        self._schedule_rise(now)

    def rise(self, rows: int, now: int, events: list[Event]) -> None:
        self._raise(self._deal(rows))
        events.append(GarbageRose(now, rows))

    def burst(self, now: int, events: list[Event]) -> None:
        """Receives the trainer's burst, if that is due."""
        if self.trainer and self.trainer.bursts_at == now:
            self.receive(self.trainer.burst_rows, now, events)
            self.trainer = self.trainer.after_burst(now, self.incoming.rows())
            self._note_due()

    def dissolve(self, now: int, events: list[Event]) -> None:
        events.append(Dissolved(now, self.board))
        self.board, self.chain, self.topped_out = Board(), NO_CHAIN, False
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

    def _settle_garbage(self, full_rows: tuple[int, ...], dug: int, now: int) -> list[int]:
        """Returns the holes of the rows that rise."""
        attacks: list[int] = []
        if not full_rows and self.incoming.attacks:
            attacks, self.incoming = self.incoming.rise(now, self.rules.garbage)
        if self.trainer:  # every grey row counts toward the cheese, those of attacks too
            grey_rows = len(attacks) + sum([GARBAGE in row for row in self.board.rows])
            self.floor = self.floor.recounted(grey_rows, dug)
            return attacks + self._deal(max(0, self.trainer.training.cheese - grey_rows))
        if full_rows:
            self.floor = self.floor.after_clearing(full_rows)
        return attacks + self._deal(self.mode.garbage_owed(self.floor))

    def _send(self, attacks: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
        """Each first cancels the garbage that is waiting. Returns the rows cancelled, and what is left."""
        waiting_before = self.incoming.rows()
        sent: tuple[int, ...] = ()
        pieces = self.pieces + (self.trainer.script.pieces if self.trainer and self.trainer.script else 0)
        for rows in attacks:
            waiting = self.incoming.rows()
            is_doubled = pieces <= self.rules.garbage.opener_pieces and waiting >= self.sent
            self.incoming = self.incoming.cancel(2 * rows if is_doubled else rows)
            self.attack += rows
            if rows > waiting:
                self.sent += rows - waiting
                sent += (rows - waiting,)
        if self.sends_attacks:
            self.outgoing += sent
        return waiting_before - self.incoming.rows(), sent

    def _train(self, trainer: Trainer, sent: tuple[int, ...], now: int, events: list[Event]) -> None:
        """After a lock, each attack that it sent comes back by itself."""
        for attack in sent:
            rows, trainer = trainer.returned(attack)
            if rows:
                self.receive(rows, now, events)
        if trainer.script:
            self.incoming = trainer.script.delivered(self.incoming, self.pieces, now, events)
        self.trainer = trainer.resumed(now)
        self._note_due()

    def _deal(self, rows: int) -> list[int]:
        if not rows:
            return []
        holes, self.floor = self.floor.deal(rows)
        return holes

    def _schedule_rise(self, now: int) -> None:
        interval = self.mode.rise_interval(now)
        self.floor = self.floor._replace(rose_at=now, rises_at=NEVER if interval is None else now + interval)
        self._note_due()

    def _note_due(self) -> None:
        self.due_at = min(self.floor.rises_at, self.trainer.bursts_at if self.trainer else NEVER)

    def _raise(self, holes: list[int]) -> None:
        raised = self.board.raised(holes)
        self.topped_out = raised.height > HEIGHT
        self.board = Board.of_rows(raised.rows[:HEIGHT])
        self.marked = tuple([(x, y + len(holes)) for x, y in self.marked])


def _marks_left(marked: Cells, piece: Piece, full_rows: tuple[int, ...]) -> Cells:
    left = [(x, y) for x, y in marked if y not in full_rows and (x, y) not in piece.cells]
    return tuple([(x, y - sum([row < y for row in full_rows])) for x, y in left])
