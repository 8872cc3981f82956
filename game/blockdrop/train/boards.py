"""The base classes of every board to train on, so that one screen can drive them all.

A `TrainingBoard` tracks the held keys itself, because its engine releases them at a top-out. It hands each
lock to `_locked` in that same millisecond, so the length of a frame never changes what happens.
"""

from collections.abc import Iterator
from copy import copy
from typing import Literal, NamedTuple

from blockdrop.core.board import Board
from blockdrop.core.queue import SHOWN, Queue
from blockdrop.core.rules import EVERY_RULE_SET
from blockdrop.core.scoring import NO_CHAIN, Chain
from blockdrop.play.engine import Engine
from blockdrop.play.events import Event, Held, Locked
from blockdrop.play.falling import FallingPiece
from blockdrop.play.garbage_script import Script
from blockdrop.play.garbage_training import GarbageTraining, Trainer
from blockdrop.play.handling import DIRECTIONS, Handling
from blockdrop.play.mode import FromLevel
from blockdrop.play.playfield import Playfield
from blockdrop.play.setup import Setup

# The pace of a solution. A new piece waits out the row-clear pause and the longest drop guard.
PIECE_PAUSE_MS = 900
MOVE_PAUSE_MS = 260
TURN_PAUSE_MS = 520
ROW_PAUSE_MS = 40

Outcome = Literal["solved", "failed"] | None


def pause_after(action: str, falling: FallingPiece | None) -> int:
    """From one tap of a solution to the next, in ms."""
    if action == "soft_drop" and falling and not falling.grounded:
        return ROW_PAUSE_MS
    if action in ("hard_drop", "hold"):
        return PIECE_PAUSE_MS
    return MOVE_PAUSE_MS if action in ("left", "right") else TURN_PAUSE_MS


def _freed(setup: Setup) -> Setup:
    return setup._replace(mode=FromLevel(level=setup.mode.start_level), seats=setup.seats[:1])


class Checkpoint(NamedTuple):
    """A game just before a piece spawns. Its playfield is never changed, and has its times count from 0."""

    playfield: Playfield
    queue: Queue  # from that piece on
    hold: str | None

    @staticmethod
    def opening(setup: Setup, chain: Chain = NO_CHAIN, script: Script | None = None) -> "Checkpoint":
        """The start of a setup, without its mode's goal, garbage or rising levels."""
        playfield = Playfield(_freed(setup))
        playfield.chain = chain
        if script and script.attacks:
            playfield.trainer, playfield.sent = Trainer(GarbageTraining(), 0, script=script), script.sent
            playfield.incoming = script.delivered(playfield.incoming, 0, 0, [])
        return Checkpoint(
            playfield, Queue.start(setup.seed, setup.queue, playfield.rules.first_pieces), setup.hold
        )

    def after_hold(self) -> "Checkpoint":
        letter, rest = self.queue.take()
        return Checkpoint(self.playfield, rest.led_by(self.hold), letter)

    def with_board(self, board: Board) -> "Checkpoint":
        playfield = copy(self.playfield)
        playfield.board, playfield.topped_out = board, False
        return self._replace(playfield=playfield)

    def with_rules(self, name: str) -> "Checkpoint":
        playfield = copy(self.playfield)
        playfield.rules = playfield.mode.adapt(EVERY_RULE_SET[name])
        return self._replace(playfield=playfield)


class TrainingBoard:
    def __init__(self, setup: Setup) -> None:
        self.engine = Engine(_freed(setup))
        self._keys_down: list[str] = []  # oldest first
        self._events: list[Event] = []
        self._go_to(Checkpoint.opening(setup))

    @property
    def preview(self) -> str:
        """The letters to show as next."""
        return self.engine.queue.shown

    def press(self, action: str) -> None:
        if action in self._keys_down:
            return
        self._keys_down.append(action)
        if self._allows(action):
            self._press(action)

    def release(self, action: str) -> None:
        if action in self._keys_down:
            self._keys_down.remove(action)
            before = self.engine.queue, self.engine.hold
            self.engine.release(action)
            self._collect(*before)

    def advance(self, ms: int) -> None:
        engine = self.engine
        until = engine.time + ms
        while engine.status == "playing" and engine.time < until:
            before = engine.queue, engine.hold
            engine.advance_to(min(until, engine.next_due()))
            self._collect(*before)

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def set_handling(self, handling: Handling) -> None:
        before = self.engine.queue, self.engine.hold
        self.engine.set_handling(handling)
        self._collect(*before)

    def _allows(self, action: str) -> bool:
        return True

    def _locked(self, lock: Locked, after: Checkpoint) -> None:
        raise NotImplementedError

    def _held(self) -> None:
        """Called when the piece in play has gone into hold."""

    def _press(self, action: str) -> None:
        before = self.engine.queue, self.engine.hold
        self.engine.press(action)
        self._collect(*before)

    def _collect(self, queue: Queue, hold: str | None) -> None:
        """Handles the engine's events. `queue` and `hold` are from before it spawned any new piece."""
        events = self.engine.take_events()
        self._events += events
        for event in events:
            if isinstance(event, Locked):
                self._locked(event, Checkpoint(self.engine.playfield.shifted(-event.time), queue, hold))
            elif isinstance(event, Held):
                self._held()

    def _go_to(self, position: Checkpoint, *, hold_used: bool = False) -> None:
        """Jumps to a position, with no events. A held slide or soft drop carries on; other keys don't."""
        self.engine.restart_from(*position, hold_used=hold_used)
        for action in self._keys_down:
            if (action in DIRECTIONS or action == "soft_drop") and self._allows(action):
                self.engine.press(action)
        self.engine.take_events()


class PuzzleBoard(TrainingBoard):
    """The board of a drill or a mistake: a position with its own pieces, and a solution that can be shown.

    Nothing falls or locks by itself. Only the position's own pieces can be played, so the last one comes out
    of hold by itself, and can't be put back.
    """

    def __init__(self, setup: Setup, pieces: int) -> None:
        self.outcome: Outcome = None
        # This stays true until a restart, so that a shown solution doesn't count as solving it.
        self.showing_solution = False
        self.locks: list[Locked] = []
        self._pieces = pieces
        self._taps: Iterator[str] | None = None  # what is left of the solution
        self._next_tap_at = 0
        super().__init__(setup._replace(gravity=False, auto_lock=False))

    @property
    def pieces_left(self) -> str:
        """The position's letters that are still in the queue: not the piece in play, nor the held one."""
        out = (self.engine.falling is not None) + (self.engine.hold is not None)
        return self.engine.queue.letters[: self._unplaced - out]

    @property
    def preview(self) -> str:
        return self.pieces_left[:SHOWN]

    def advance(self, ms: int) -> None:
        until = self.engine.time + ms
        while self._taps and self._next_tap_at <= until:
            super().advance(self._next_tap_at - self.engine.time)
            if action := next(self._taps, None):
                self._next_tap_at += self._tap(action)
            else:
                self._taps = None
                self._solution_ended()
        super().advance(until - self.engine.time)

    @property
    def _unplaced(self) -> int:
        return self._pieces - len(self.locks)

    def _play_from(
        self, position: Checkpoint, moves_made: int, solution: Iterator[str] | None = None
    ) -> None:
        """Restarts from a position. A `solution` plays as time advances, and keys do nothing meanwhile."""
        for action in self._keys_down if solution else ():
            self.engine.release(action)
        self.outcome, self.showing_solution, self._taps = None, solution is not None, solution
        self._next_tap_at = self.engine.time + PIECE_PAUSE_MS
        del self.locks[moves_made:]
        self._go_to(position)

    def _tap(self, action: str) -> int:
        """Plays one tap of a solution. Returns the pause before the next, in ms."""
        self._press(action)
        self.engine.release(action)
        return pause_after(action, self.engine.falling)

    def _solution_ended(self) -> None:
        """Called when the last tap of a solution has been played."""

    def _allows(self, action: str) -> bool:
        if self.outcome is not None or self.showing_solution:
            return False
        return action != "hold" or self._unplaced > 1

    def _deal_on(self) -> None:
        """After a lock, stops the deal if the puzzle is over, or brings the last piece out of hold."""
        if self.outcome is not None or self._unplaced == 0:
            self.engine.stop_dealing()
        elif self._unplaced == 1:
            self.engine.deal_held_piece_next()
