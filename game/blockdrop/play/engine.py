"""One well, driven by timed inputs.

Time jumps from one due moment to the next, and each millisecond is settled once, in the order: spawn, fall
or lock; slide; the rising floor; a burst; the time limit; inputs. So how time is cut into ticks never
changes the outcome. Arguments are trusted here: `Game` and the replay reader check them.
"""

from typing import Any, Self

from blockdrop.base.copying import shallow_copy
from blockdrop.core.kicks import TURNS, kick
from blockdrop.core.pieces import HEIGHT, Piece, spawn
from blockdrop.core.queue import LastPieces, Queue
from blockdrop.core.rules import Interval
from blockdrop.core.scoring import HARD_DROP_POINTS, SOFT_DROP_POINTS
from blockdrop.play.events import (
    Ended,
    Event,
    HardDropped,
    Held,
    Moved,
    Pressed,
    SoftDropped,
    Spawned,
    Turned,
)
from blockdrop.play.falling import NEVER, FallingPiece
from blockdrop.play.handling import DIRECTIONS, AutoShift, Handling
from blockdrop.play.playfield import Playfield
from blockdrop.play.rankings import Status
from blockdrop.play.setup import Setup

ACTIONS = ("left", "right", "soft_drop", "hard_drop", "rotate_cw", "rotate_ccw", "rotate_180", "hold")


class Engine:
    def __init__(self, setup: Setup, seat: int = 0) -> None:
        self.setup = setup
        self.playfield = Playfield(setup, seat)
        self.rules = self.playfield.rules
        self.handling = setup.seats[seat].handling
        self.status: Status = "playing"
        self.time = 0
        self.events: list[Event] = []
        self.queue = Queue.start(setup.seed, setup.queue, self.rules.first_pieces, self.rules.deals_bags)
        if not self.rules.deals_on:
            self.queue = LastPieces(0, setup.queue, 0)
        self.hold = setup.hold
        self.hold_used = False
        self.keys_down: frozenset[str] = frozenset()
        self.falling: FallingPiece | None = None
        self.spawns_at = 0  # while there is no piece
        self._auto_shift = AutoShift(self.handling, self.rules)
        self._locked_at = -NEVER  # for the drop guard
        self._was_blocked = False  # whether a slide was being stopped, when the last piece left play
        self._due = 0  # the answer of `next_due`, until an input or a due millisecond; 0 for none
        self._initial_turn: int | None = None
        self._initial_hold = False
        self._begin()

    def _begin(self) -> None:
        if not self.playfield.topped_out or self._survives_top_out():
            self._spawn_next()

    def copy(self) -> Self:
        """A snapshot that plays on by itself, with no events waiting."""
        twin = shallow_copy(self)
        twin.playfield, twin._auto_shift = shallow_copy(self.playfield), shallow_copy(self._auto_shift)
        twin.falling, twin.events = self.falling and shallow_copy(self.falling), []
        return twin

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    @property
    def upcoming(self) -> str:
        """The letters that the player may see."""
        return self.queue.letters[: self.rules.previews]

    @property
    def sliding(self) -> int:
        """The direction of the key that steers, or 0."""
        return self._auto_shift.direction

    def state(self) -> dict[str, Any]:
        playfield, falling = self.playfield, self.falling
        return {
            "status": self.status,
            "time_ms": self.time,
            "score": playfield.score,
            "lines": playfield.lines,
            "level": playfield.level,
            "pieces": playfield.pieces,
            "board": playfield.board.picture(),
            "piece": falling.piece.letter if falling else None,
            "hold": self.hold,
            "cells": [list(cell) for cell in falling.piece.cells] if falling else [],
            "ghost": [list(cell) for cell in falling.ghost.cells] if falling else [],
            "next": self.upcoming,
            **playfield.goal.facts(playfield.progress),
        }

    # Time

    def next_due(self) -> int:
        """The next millisecond at which something happens by itself."""
        if self.status != "playing":
            return NEVER
        if self._due:
            return self._due
        falling, direction = self.falling, self._auto_shift.direction
        if falling is None:
            due = self.spawns_at
        else:
            due = self._locks_at(falling) if falling.grounded else falling.falls_at()
            if direction and (beat := self._auto_shift.next_beat(self.time)) < due:
                due = beat if falling.can_shift(direction) else due
        self._due = min(due, self.playfield.due_at, self.playfield.goal.time_limit_ms)
        return self._due

    def advance_to(self, time: int) -> None:
        while self._due <= time and (due := self.next_due()) <= time:
            self.time, self._due = due, 0
            self._settle_millisecond()
        if self.status == "playing" and time > self.time:
            self.time = time

    def _locks_at(self, falling: FallingPiece) -> int:
        return falling.locks_at() if self.setup.auto_lock else NEVER

    def _settle_millisecond(self) -> None:
        now, falling = self.time, self.falling
        if falling is None:
            if now == self.spawns_at:
                self._spawn_next()
        elif now >= falling.falls_at():
            rows = falling.fall(now)
            if "soft_drop" in self.keys_down:
                self._score_soft_drop(rows)
        elif now >= self._locks_at(falling):
            self._lock(falling)
        self._follow_through()
        if self._auto_shift.direction and self._auto_shift.next_beat(now - 1) == now and self._shift():
            self._follow_through()
        if now == self.playfield.due_at:
            if now == self.playfield.floor.rises_at and self.status == "playing":
                self._rise()
            if self.status == "playing":
                self.playfield.burst(now, self.events)
        if now == self.playfield.goal.time_limit_ms and self.status == "playing":
            self._end("won" if self.playfield.goal.is_won_on_time(self.playfield) else "lost")

    def _rise(self) -> None:
        playfield, falling = self.playfield, self.falling
        playfield.rise_by_the_clock(self.time, self.events)
        if playfield.topped_out or (falling and not falling.ride(playfield.board, self.time)):
            self.falling = None
            if self._survives_top_out() and falling:
                self._spawn(falling.piece.letter, None)
        self._follow_through()

    # Inputs

    def press(self, action: str) -> None:
        if self.status != "playing" or action in self.keys_down:
            return
        self._due = 0
        self.keys_down |= {action}
        self.events.append(Pressed(self.time, action))
        if action in DIRECTIONS:
            self._auto_shift.press(DIRECTIONS[action], self.time)
            self._shift()
        elif action in TURNS:
            self._turn(TURNS[action])
        elif action == "soft_drop":
            self._restart_falls()
            self._soft_drop(1)
        elif action == "hard_drop":
            self._hard_drop()
        elif self.rules.has_hold:
            self._hold()
        self._follow_through()

    def release(self, action: str) -> None:
        if action not in self.keys_down:
            return
        self._due = 0
        self.keys_down -= {action}
        if action in DIRECTIONS:
            self._auto_shift.release(DIRECTIONS[action], self.time)
            self._follow_through()
        elif action == "soft_drop":
            self._restart_falls()

    def charge(self, action: str) -> None:
        """Press a direction that was held through a countdown, so that it slides from the start."""
        if self.status == "playing" and action not in self.keys_down:
            self._due = 0
            self.keys_down |= {action}
            self.events.append(Pressed(self.time, action, is_charged=True))
            self._auto_shift.charge(DIRECTIONS[action], self.time)
            self._shift()
            self._follow_through()

    def set_handling(self, handling: Handling) -> None:
        speed_changed = handling.soft_drop_interval(None) != self.handling.soft_drop_interval(None)
        self.handling, self._due = handling, 0
        self._auto_shift.configure(handling, self.rules)
        if speed_changed and "soft_drop" in self.keys_down:
            self._restart_falls()
        self._follow_through()

    @property
    def can_keep_going(self) -> bool:
        return self.status == "won" and self.playfield.goal.sequel is not None

    def keep_going(self) -> None:
        if self.status == "won" and (sequel := self.playfield.goal.sequel):
            self.status, self.playfield.goal, self._due = "playing", sequel, 0
            if self.spawns_at == self.time:
                self._spawn_next()

    def resign(self) -> None:
        if self.status == "playing":
            self.falling = None
            self._end("lost")

    # For training, where a game may be taken back or edited

    def restart_from(
        self, playfield: Playfield, queue: Queue, hold: str | None, *, hold_used: bool = False
    ) -> None:
        """Play on from a position, under its rules, with a fresh piece. The clock and the keys stay.

        The position's own times count from now.
        """
        self.setup = self.setup._replace(rules=playfield.rules.name)
        self.playfield, self.rules = playfield.shifted(self.time), playfield.rules
        self.queue, self.hold, self._due = queue, hold, 0
        self.status, self.falling, self.hold_used = "playing", None, hold_used
        self._initial_turn, self._initial_hold = None, False
        self._auto_shift.configure(self.handling, self.rules)
        self._begin()
        self._follow_through()

    def set_timers(self, *, gravity: bool, auto_lock: bool) -> None:
        """Both start afresh, so a piece that has lain on the ground doesn't lock at once."""
        self.setup, self._due = self.setup._replace(gravity=gravity, auto_lock=auto_lock), 0
        if old := self.falling:
            self._put_in_play(old.piece, old.upward_kicks).spin = old.spin

    def deal_held_piece_next(self) -> None:
        """After a lock. It leaves the hold empty."""
        had_spawned = self._take_back_piece()
        self.queue, self.hold = self.queue.led_by(self.hold), None
        if had_spawned:
            self._spawn_next()
            self._follow_through()

    def stop_dealing(self) -> None:
        """After a lock: no other piece comes until a restart."""
        self._take_back_piece()
        self.spawns_at = NEVER

    def _take_back_piece(self) -> bool:
        """With no entry delay, the next piece is out as soon as the last one locks."""
        falling, self.falling, self._due = self.falling, None, 0
        self.queue = self.queue.led_by(falling.piece.letter if falling else None)
        return falling is not None

    # The piece

    def _shift(self) -> bool:
        direction = self._auto_shift.direction
        if self.falling is None or not self.falling.shift(direction, self.time):
            return False
        self.events.append(Moved(self.time, direction))
        return True

    def _turn(self, turn: int) -> None:
        if self.falling is None:
            if ("T", 0, turn) in self.rules.kicks:
                self._initial_turn = turn
            return
        was_blocked = self._is_blocked(self.falling)
        if self.falling.turn(turn, self.rules, self.time):
            self._auto_shift.cut(self.time, was_blocked)
            self.events.append(Turned(self.time, self.falling.spin))

    def _is_blocked(self, falling: FallingPiece) -> bool:
        """Only one kind of handling needs to know."""
        return self.handling.cut_if_blocked and self.sliding != 0 and not falling.can_shift(self.sliding)

    def _soft_drop(self, most_rows: int) -> bool:
        rows = self.falling.descend(most_rows, self.time) if self.falling else 0
        if rows:
            self._score_soft_drop(rows)
        return rows > 0

    def _score_soft_drop(self, rows: int) -> None:
        self.playfield.score += SOFT_DROP_POINTS * rows
        self.events.append(SoftDropped(self.time, rows))

    @property
    def may_drop_at(self) -> int:
        return self._locked_at + self.handling.drop_guard

    def _hard_drop(self) -> None:
        if self.falling is None or self.time - self._locked_at < self.handling.drop_guard:
            return
        self._was_blocked = self._is_blocked(self.falling)
        rows = self.falling.descend(HEIGHT, self.time)
        self.playfield.score += HARD_DROP_POINTS * rows
        self.events.append(HardDropped(self.time, self.falling.piece, rows, self.sliding))
        self._lock(self.falling, by_itself=False)

    def _follow_through(self) -> None:
        """Do what takes no time: a lock on contact, an instant slide, an instant soft drop."""
        while falling := self.falling:
            if falling.locks_on_contact and self.setup.auto_lock:
                self._lock(falling)
                continue
            drops = self.handling.soft_drop == 0 and "soft_drop" in self.keys_down
            if not (
                (drops and self.handling.drop_before_slide and self._soft_drop(HEIGHT))
                or (self._auto_shift.is_instant(self.time) and self._shift())
                or (drops and self._soft_drop(HEIGHT))
            ):
                return

    def _restart_falls(self) -> None:
        if self.falling:
            self.falling.restart_falls(self._fall_interval(self.falling.gravity), self.time)

    def _fall_interval(self, gravity: Interval | None) -> Interval | None:
        return self.handling.soft_drop_interval(gravity) if "soft_drop" in self.keys_down else gravity

    # From one piece to the next

    def _hold(self) -> None:
        if self.falling is None:
            self._initial_hold = True
        elif not self.hold_used and (self.hold or self.queue.letters):
            self._was_blocked = self._is_blocked(self.falling)
            self._spawn(self._swap_with_hold(self.falling.piece.letter), None)

    def _swap_with_hold(self, letter: str) -> str:
        incoming, self.hold, self.hold_used = self.hold, letter, True
        if incoming is None:
            incoming, self.queue = self.queue.take()
        self.events.append(Held(self.time, letter))
        return incoming

    def _spawn_next(self) -> None:
        if not self.queue.letters:  # the last piece comes out of hold by itself
            self.queue, self.hold = self.queue.led_by(self.hold), None
        letter, self.queue = self.queue.take()
        if self._initial_hold and (self.hold or self.queue.letters):
            letter = self._swap_with_hold(letter)
        turn, self._initial_turn, self._initial_hold = self._initial_turn, None, False
        self._spawn(letter, turn)

    def _spawn(self, letter: str, initial_turn: int | None) -> None:
        board, upright = self.playfield.board, spawn(letter)
        kicked = kick(board, upright, initial_turn, self.rules.kicks) if initial_turn else None
        turned = kicked.piece if kicked else upright
        piece = self.playfield.entering(turned)
        if piece is None:
            self.falling = None
            if self._survives_top_out():
                self._spawn(letter, initial_turn)
            return
        falling = self._put_in_play(piece, upward_kicks=int(turned.y > upright.y))
        self._auto_shift.cut(self.time, self._was_blocked)
        self.events.append(Spawned(self.time, falling.piece))

    def _put_in_play(self, piece: Piece, upward_kicks: int) -> FallingPiece:
        board, delay = self.playfield.board, self.rules.lock_delay_ms(self.playfield.level)
        gravity = self.playfield.fall_interval(self.time) if self.setup.gravity else None
        self.falling = falling = FallingPiece(
            board, piece, self.time, delay, gravity=gravity, upward_kicks=upward_kicks
        )
        falling.restart_falls(self._fall_interval(gravity), self.time)
        return falling

    def _lock(self, falling: FallingPiece, *, by_itself: bool = True) -> None:
        if by_itself:
            self._was_blocked = self._is_blocked(falling)
        clear = self.playfield.lock(falling.piece, falling.spin, self.time, self.events)
        self.falling, self.hold_used = None, False
        if by_itself or not self.handling.guard_if_timed_out:
            self._locked_at = self.time
        self.spawns_at = (
            self.time + self.rules.entry_delay_ms + (self.rules.clear_pause_ms if clear.rows else 0)
        )
        self._after_lock()

    def _after_lock(self) -> None:
        playfield = self.playfield
        if playfield.goal.is_reached(playfield):
            self._end("won")
        elif playfield.goal.is_missed(playfield):
            self._end("lost")
        elif (not playfield.topped_out or self._survives_top_out()) and self.spawns_at == self.time:
            self._spawn_next()

    def _survives_top_out(self) -> bool:
        """It ends the game, unless the mode lets the stack dissolve."""
        if self.playfield.mode.forgives_top_out:
            self.playfield.dissolve(self.time, self.events)
        else:
            self._end("lost")
        return self.status == "playing"

    def _end(self, status: Status) -> None:
        self.status = status
        # Releases can't reach an ended game, so let go now, in case the player keeps going.
        self.keys_down = frozenset()
        self._auto_shift = AutoShift(self.handling, self.rules)
        self.events.append(Ended(self.time, status == "won"))
