"""What practice, the finesse trainer and a lesson have in common, so that one screen drives them all.

The board knows which keys are down apart from its engine, which lets go of them at a top-out. Every lock is
handed to `_locked` within its own millisecond, so how time is cut never changes what happens.
"""

from collections.abc import Iterator
from copy import copy
from typing import Literal, NamedTuple

from blockdrop.core.board import Board
from blockdrop.core.queue import SHOWN, Queue
from blockdrop.core.rules import RuleSet
from blockdrop.play.auto_shift import DIRECTIONS
from blockdrop.play.engine import Engine
from blockdrop.play.events import Event, Held, Locked
from blockdrop.play.handling import Handling
from blockdrop.play.mode import FromLevel
from blockdrop.play.playfield import Playfield
from blockdrop.play.setup import Setup


def _freed(setup: Setup) -> Setup:
    return setup._replace(mode=FromLevel(level=setup.mode.start_level), seats=setup.seats[:1])


class Checkpoint(NamedTuple):
    """A game just before a piece spawns. Its playfield is never changed."""

    playfield: Playfield
    queue: Queue  # from that piece on
    hold: str | None

    @staticmethod
    def opening(setup: Setup) -> "Checkpoint":
        """Whatever the mode, there is no goal and no garbage, and the level stays as it is."""
        playfield = Playfield(_freed(setup))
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

    def with_rules(self, rules: RuleSet) -> "Checkpoint":
        playfield = copy(self.playfield)
        playfield.rules = rules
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
        """The piece in play has gone into hold."""

    def _press(self, action: str) -> None:
        before = self.engine.queue, self.engine.hold
        self.engine.press(action)
        self._collect(*before)

    def _collect(self, queue: Queue, hold: str | None) -> None:
        """The queue and the hold are from before the engine acted: it may have spawned a piece since."""
        events = self.engine.take_events()
        self._events += events
        for event in events:
            if isinstance(event, Locked):
                self._locked(event, Checkpoint(copy(self.engine.playfield), queue, hold))
            elif isinstance(event, Held):
                self._held()

    def _go_to(self, position: Checkpoint, *, hold_used: bool = False) -> None:
        """Makes no events. A held slide or soft drop carries on; a held turn or drop doesn't act again."""
        self.engine.restart_from(*position, hold_used=hold_used)
        for action in self._keys_down:
            if (action in DIRECTIONS or action == "soft_drop") and self._allows(action):
                self.engine.press(action)
        self.engine.take_events()


# The pace of a solution. A new piece waits out the row-clear pause and the longest drop guard.
PIECE_PAUSE_MS = 900
MOVE_PAUSE_MS = 260
TURN_PAUSE_MS = 520
ROW_PAUSE_MS = 40

Outcome = Literal["solved", "failed"] | None


class PuzzleBoard(TrainingBoard):
    def __init__(self, setup: Setup, pieces: int) -> None:
        self.outcome: Outcome = None
        # It lasts until a restart, so that a shown "solved" can be told from an earned one.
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
        """A solution's taps are played as time advances, and the player's keys do nothing meanwhile."""
        for action in self._keys_down if solution else ():
            self.engine.release(action)
        self.outcome, self.showing_solution, self._taps = None, solution is not None, solution
        self._next_tap_at = self.engine.time + PIECE_PAUSE_MS
        del self.locks[moves_made:]
        self._go_to(position)

    def _tap(self, action: str) -> int:
        """Returns the pause before the next."""
        self._press(action)
        self.engine.release(action)
        if action == "soft_drop" and self.engine.falling and not self.engine.falling.grounded:
            return ROW_PAUSE_MS
        if action in ("hard_drop", "hold"):
            return PIECE_PAUSE_MS
        return MOVE_PAUSE_MS if action in ("left", "right") else TURN_PAUSE_MS

    def _solution_ended(self) -> None:
        """Its last tap has been played."""

    def _allows(self, action: str) -> bool:
        if self.outcome is not None or self.showing_solution:
            return False
        return action != "hold" or self._unplaced > 1

    def _deal_on(self) -> None:
        """After a lock has been judged."""
        if self.outcome is not None or self._unplaced == 0:
            self.engine.stop_dealing()
        elif self._unplaced == 1:
            self.engine.deal_held_piece_next()
