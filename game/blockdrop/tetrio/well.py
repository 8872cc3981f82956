"""One player's keys, played on TETR.IO's clock and with its handling, to find where each piece went.

Exact ties decide rounds, so time is kept as TETR.IO keeps it: in frames and tenths. A frame is cut at each
key, and each part of it first slides the piece and then lets it fall. A lock is our own `Playfield`'s.
"""

from functools import partial
from typing import Any

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.core.kicks import TURNS
from blockdrop.core.pieces import HEIGHT, VISIBLE_ROWS, Piece, spawn
from blockdrop.play.events import Event, HardDropped, Locked
from blockdrop.play.handling import DIRECTIONS
from blockdrop.play.playfield import Playfield
from blockdrop.play.setup import MAX_QUEUE, Setup
from blockdrop.tetrio import chance, steps
from blockdrop.tetrio.falling import Falling
from blockdrop.tetrio.file import ACTIONS, Figures, Game, cannot_follow, whole
from blockdrop.tetrio.garbage import Garbage
from blockdrop.tetrio.options import INSTANT_FACTOR, LEAST_SOFT_DROP, TENTHS, Options, ms_of
from blockdrop.tetrio.slides import Slides
from blockdrop.text import _

_SAFE_PARTS = 7  # of frames, after a piece has locked by itself, in which a hard drop is ignored
_DEALT_AHEAD = 50  # so that practice from the end of a round goes on with the pieces that were to come
_SLICE_FRAMES = 300
_SLICE_EVENTS = 50


class Well:
    def __init__(self, game: Game, options: Options, setup: Setup) -> None:
        self.steps: list[steps.Step] = []
        self.times: list[int] = []  # of each step
        self.outcomes: list[Event] = []  # of the locks, for the statistics
        self.letters = ""  # all that have been dealt, and those that are to come next
        self._game, self._options, self._handling = game, options, options.handling
        self._playfield, self._garbage = Playfield(setup), Garbage(options)
        self._bags = chance.bags(options.seed, eases_start=options.eases_start)
        self._arrivals: list[int] = []  # where each attack is among the steps
        self._frame = self._tenth = self._dealt = self._safe_for = 0
        self._slides, self._down = Slides(self._handling), set[str]()
        self._held: str | None = None
        self._may_hold = self._is_playing = True
        self._gravity = options.gravity_after(0)
        self._falling = Falling(self._playfield.board, spawn(self._next_letter()).moved(0, 1), options)
        self._record(steps.shared(steps.put, self._falling.piece))

    @property
    def figures(self) -> Figures:
        """Where no garbage can come, TETR.IO counts no attack."""
        playfield, counts = self._playfield, self._options.has_garbage
        dug = sum([each.dug for each in self.outcomes if type(each) is Locked])
        return Figures(
            playfield.pieces, playfield.lines, playfield.attack * counts, playfield.sent * counts, dug
        )

    def playing(self) -> Job[None]:
        """Plays every event. The steps are then complete, but for how the round ended."""
        frames = self._game.frames
        events: list[Any] = [*self._game.events, {"frame": frames, "type": "end"}]
        for done, event in enumerate(events):
            frame = min(whole(event["frame"]), frames)
            if frame < self._frame:
                raise ValueError("events out of order")
            while self._frame + _SLICE_FRAMES < frame:
                self._run_to(self._frame + _SLICE_FRAMES)
                yield done / len(events)
            self._run_to(frame)
            if self._is_playing:
                self._take(event["type"], event.get("data"))
            if done % _SLICE_EVENTS == 0:
                yield done / len(events)
        # Only now are each attack's hole and travel known.
        for at, attack in zip(self._arrivals, self._garbage.attacks, strict=True):
            self.steps[at] = partial(steps.receive, attack)

    # Steps

    @property
    def _now(self) -> int:
        """In ms. What happens as a frame ends is still of that frame."""
        return ms_of(TENTHS * self._frame + min(self._tenth, TENTHS - 1))

    def _record(self, step: steps.Step) -> None:
        self.steps.append(step)
        self.times.append(self._now)

    def _show_fall(self, before: Piece) -> None:
        piece = self._falling.piece
        if piece is not before and "soft_drop" in self._down:
            self._record(steps.shared(steps.soft_drop, piece, before.y - piece.y))
        elif piece is not before:
            self._record(steps.shared(steps.put, piece))

    # Events

    def _take(self, kind: str, data: Any) -> None:
        if kind == "ige":
            self._hear(data["type"], data.get("data"))
        elif kind in ("keydown", "keyup"):
            if not 0 <= data["subframe"] < 1:
                raise ValueError("a time outside its frame")
            self._pass_to(int(TENTHS * data["subframe"] + 1e-6))
            if not (self._is_playing and (action := ACTIONS.get(data["key"]))):
                return
            if kind == "keydown":
                self._press(action, data.get("hoisted") is True)
            else:
                self._release(action)

    def _hear(self, kind: str, data: Any) -> None:
        playfield, garbage = self._playfield, self._garbage
        if kind == "interaction_confirm" and data["type"] == "garbage":
            playfield.incoming = garbage.confirm(data, self._frame, playfield.incoming)
        elif kind == "interaction" and data["type"] == "garbage":
            playfield.incoming = garbage.arrive(data, playfield.incoming)
            if len(garbage.attacks) > len(self._arrivals):
                self._arrivals.append(len(self.steps))
                self._record(partial(steps.receive, garbage.attacks[-1]))
        elif kind == "custom":
            raise cannot_follow(f"custom = {data['type']}")

    def _press(self, action: str, is_hoisted: bool) -> None:
        self._down.add(action)
        self._record(steps.shared(steps.press, action, is_hoisted))
        if direction := DIRECTIONS.get(action):
            self._slides.press(direction, is_hoisted=is_hoisted)
            self._shift(1)
        elif action in TURNS:
            self._turn(TURNS[action])
        elif action == "hold":
            self._hold()
        elif action == "hard_drop" and not self._safe_for:
            falling, top = self._falling, self._falling.piece.y
            falling.sink()
            self._lock(HardDropped(self._now, falling.piece, top - falling.piece.y, self._slides.direction))

    def _release(self, action: str) -> None:
        self._down.discard(action)
        self._record(steps.shared(steps.release, action))
        if direction := DIRECTIONS.get(action):
            self._slides.release(direction)

    # Time

    def _run_to(self, frame: int) -> None:
        while self._frame < frame and self._is_playing:
            self._pass_to(TENTHS)
            self._frame, self._tenth = self._frame + 1, 0
            if frame - self._frame > 1:
                self._skip_quiet_frames(frame - self._frame)
        self._frame = frame

    def _skip_quiet_frames(self, most: int) -> None:
        """In most frames the piece only sinks within its row, and perhaps a slide charges."""
        gravity, slides = self._gravity, self._slides
        if self._safe_for or "soft_drop" in self._down or gravity.at(self._frame + most) != gravity.start:
            return
        most = min(most, slides.quiet_frames) if slides.direction else most
        frames = self._falling.float_for(most, gravity.start)
        self._frame += frames
        for _frame in range(frames if slides.direction else 0):
            slides.cells_in(1)

    def _pass_to(self, tenth: int) -> None:
        if tenth <= self._tenth:
            return
        part, self._tenth = tenth / TENTHS - self._tenth / TENTHS, tenth
        if self._slides.direction:
            self._shift(self._slides.cells_in(part))
        if self._safe_for:
            self._safe_for -= 1
        rows, factor, before = self._gravity.at(self._frame) * part, self._handling.sdf, self._falling.piece
        if "soft_drop" in self._down:
            rows = HEIGHT if factor == INSTANT_FACTOR else factor * max(rows, LEAST_SOFT_DROP)
        must_lock = self._falling.fall(rows, part)
        self._show_fall(before)
        if must_lock:
            self._safe_for = _SAFE_PARTS * self._handling.safelock
            self._lock(None)

    # The piece

    def _shift(self, cells: int) -> None:
        while cells and self._falling.shift(self._slides.direction):
            cells -= 1
            self._record(steps.shared(steps.shift, self._falling.piece, self._slides.direction))
            self._sink_if_instant()
            self._falling.restart_the_lock()

    def _turn(self, turn: int) -> None:
        if self._falling.turn(turn):
            self._record(steps.shared(steps.turn, self._falling.piece, self._falling.spin))
            self._cut_the_charge()
            self._falling.restart_the_lock()

    def _cut_the_charge(self) -> None:
        if self._falling.is_blocked:
            self._slides.cut()

    def _sink_if_instant(self) -> None:
        rows, handling, before = self._gravity.at(self._frame), self._handling, self._falling.piece
        sinks = rows > VISIBLE_ROWS and self._options.sinks_at_20g
        if "soft_drop" in self._down and handling.may20g:
            sinks |= handling.sdf == INSTANT_FACTOR or rows * handling.sdf > VISIBLE_ROWS
        if sinks:
            self._falling.sink()
            self._show_fall(before)

    # From one piece to the next

    def _next_letter(self) -> str:
        self._dealt += 1
        if self._dealt > MAX_QUEUE:
            raise PlayerError(_("This round is too long: the limit is {most} pieces.", most=MAX_QUEUE))
        while len(self.letters) < self._dealt + _DEALT_AHEAD:
            self.letters += next(self._bags)
        return self.letters[self._dealt - 1]

    def _hold(self) -> None:
        if self._may_hold and self._options.rules.has_hold:
            letter = self._held or self._next_letter()
            self._held, self._may_hold = self._falling.piece.letter, False
            self._record(steps.shared(steps.hold, self._enter(letter)))
            self._start_moving()

    def _lock(self, drop: HardDropped | None) -> None:
        playfield, piece, spin = self._playfield, self._falling.piece, self._falling.spin
        before = playfield.incoming = self._garbage.before_lock(playfield.incoming)
        playfield.lock(piece, spin, self._now, self.outcomes)
        self._garbage.after_lock(before, playfield.incoming)
        self._garbage.send(playfield.outgoing)
        self._may_hold, playfield.outgoing = True, ()
        self._gravity = self._options.gravity_after(playfield.lines)
        self._is_playing = not (playfield.topped_out or 0 < self._options.rows_to_win <= playfield.lines)
        entering = self._enter(self._next_letter()) if self._is_playing else None
        self._record(partial(steps.lock, piece, spin, drop, entering))
        if entering and self._handling.ihs == "hold" and "hold" in self._down:
            self._hold()
        else:
            self._start_moving()

    def _enter(self, letter: str) -> Piece | None:
        """It appears a row higher than ours does. None for a block-out."""
        self._cut_the_charge()
        board, piece = self._playfield.board, spawn(letter).moved(0, 1)
        may_lift = self._options.rules.losing.clutch and self._playfield.chain.run
        entering = piece if board.fits(piece) else board.lifted(piece) if may_lift else None
        if entering:
            self._falling = Falling(board, entering, self._options)
        self._is_playing = entering is not None
        return entering

    def _start_moving(self) -> None:
        """What the keys that are still down do to a new piece."""
        if not self._is_playing:
            return
        if self._handling.irs == "hold" and (turn := sum([TURNS.get(each, 0) for each in self._down]) % 4):
            self._turn(turn)
        self._sink_if_instant()
