"""A well that a player's script may change, and the changes that it can be given.

No script runs here. What one did is an input in the well's log, so a replay needs only this module. Before
each piece the well waits for such an input, even an empty one: the script may have a say in what comes next.
"""

from typing import Any, Literal, NamedTuple

from blockdrop.base.checks import refuse
from blockdrop.base.options import is_one_line
from blockdrop.core.board import Board
from blockdrop.core.pieces import HEIGHT, LETTERS, VISIBLE_ROWS
from blockdrop.core.rules import INSTANT
from blockdrop.play.engine import Engine
from blockdrop.play.events import Locked, Scripted
from blockdrop.play.falling import NEVER
from blockdrop.play.inputs import Input
from blockdrop.play.setup import Setup, check_rows

SECOND_MS = 1000
MOST_CHANGES = 200  # in one call
MOST_SCORE = 10**12
FASTEST_GRAVITY = 1200  # rows a second, which is the whole well in a frame
LONGEST_QUEUE = 100
LONGEST_WORDS = 100
LONGEST_COUNTER = 16
MOST_COUNTERS = 3  # a further one takes the place of the oldest

Change = tuple[Any, ...]  # its name, and then its values


class Call(NamedTuple):
    """A function of the script that is due."""

    name: Literal["start", "on_lock", "on_second"]
    lock: Locked | None = None

    def answered(self, time: int, changes: "Changes") -> Input | None:
        """For the log. A second that changes nothing needs no entry, as the well doesn't wait for it."""
        return Input(time, "script", step=changes) if changes or self.name != "on_second" else None


class ScriptedWell(Engine):
    def __init__(self, setup: Setup, seat: int = 0) -> None:
        self.awaited: Call | None = None  # no piece comes until this has been answered
        self.words = ""
        self.counters: dict[str, str] = {}  # by label. It is replaced, never changed, as copies share it
        self._then_spawns_at = 0
        super().__init__(setup, seat)

    def state(self) -> dict[str, Any]:
        return super().state() | {"words": self.words, "counters": dict(self.counters)}

    def call_due(self, next_second: int) -> Call | None:
        """`next_second` is the time of the first `on_second` that has yet to be called."""
        if self.status != "playing":
            return None
        return self.awaited or (Call("on_second") if self.time >= next_second else None)

    def _begin(self) -> None:
        self._await(Call("start"))

    def _after_lock(self) -> None:
        lock = next(event for event in reversed(self.events) if type(event) is Locked)
        self._await(Call("on_lock", lock))

    def _await(self, call: Call) -> None:
        self.awaited, self._then_spawns_at, self.spawns_at = call, self.spawns_at, NEVER

    def go_on(self) -> None:
        """After the changes of one call."""
        if self.awaited and self.status == "playing":
            self.awaited, self.spawns_at = None, max(self.time, self._then_spawns_at)
            super()._after_lock()
        self._due = 0
        self._follow_through()

    def make(self, change: Change) -> None:
        """One that `checked` has passed. An ended game takes only words, counters and a score."""
        playfield, (name, *values), points = self.playfield, change, 0
        if name == "say":
            self.words = values[0]
        elif name == "counter":
            counters = [each for each in (self.counters | {values[0]: values[1]}).items() if each[1]]
            self.counters = dict(counters[-MOST_COUNTERS:])
        elif name == "score":
            points, playfield.score = values[0] - playfield.score, values[0]
        elif self.status != "playing":
            return
        elif name == "queue":
            self.queue = self.queue._replace(letters=values[0] + self.queue.letters[len(values[0]) :])
        elif name == "gravity":
            self._set_gravity(values[0])
        elif name == "garbage":
            self._add_garbage(values[0])
        elif name == "board":
            self._set_board(Board.of_picture(values[0]).cleared())
        else:
            self.falling = None
            self._end("won" if name == "win" else "lost")
        self.events.append(Scripted(self.time, points))

    def _set_gravity(self, rows_a_second: float) -> None:
        thousandths = round(1000 * rows_a_second)
        interval = INSTANT if rows_a_second >= FASTEST_GRAVITY else (1000 * SECOND_MS, thousandths)
        rules = self.rules._replace(gravity=(interval if thousandths else None,))
        if rules.gravity != self.rules.gravity:  # or the same call each second would keep a piece in the air
            self.rules = self.playfield.rules = rules
            if old := self.falling:
                self._put_in_play(old.piece, old.upward_kicks)

    def _add_garbage(self, rows: int) -> None:
        if rows:
            had_topped_out = self.playfield.topped_out
            self.playfield.rise(rows, self.time, self.events)
            self.playfield.topped_out |= had_topped_out
            self._fit_the_piece()

    def _set_board(self, board: Board) -> None:
        """A new board may be the way out of a top-out."""
        playfield = self.playfield
        playfield.topped_out &= board.height > VISIBLE_ROWS
        playfield.board, playfield.floor = board, playfield.floor._replace(on_board=0)
        self._fit_the_piece()

    def _fit_the_piece(self) -> None:
        """A piece in play is lifted clear of the stack."""
        falling, board = self.falling, self.playfield.board
        if falling is None or (not self.playfield.topped_out and falling.ride(board, self.time)):
            return
        self.falling = None
        if not self.playfield.topped_out and (lifted := board.lifted(falling.piece)):
            self._put_in_play(lifted, falling.upward_kicks)
        elif self._survives_top_out():
            self._spawn(falling.piece.letter, None)


class Changes(tuple[Change, ...]):
    """What one call of a script did, as the step of an `Input`."""

    def __call__(self, well: Engine) -> None:
        if isinstance(well, ScriptedWell) and well.status == "playing":
            for change in self:
                well.make(change)
            well.go_on()


def read_changes(listed: object) -> Changes:
    """From JSON that anyone may have written. Raises ValueError."""
    if not (isinstance(listed, list) and len(listed) <= MOST_CHANGES):
        raise refuse("a script's changes", f"a list of at most {MOST_CHANGES}", listed)
    return Changes(map(checked, listed))


def checked(change: object) -> Change:
    """The errors are read by whoever wrote the script, so they name its arguments."""
    match change:
        case ["win" | "lose" as name]:
            return (name,)
        case ["garbage", rows]:
            return "garbage", _whole("rows", rows, HEIGHT)
        case ["score", points]:
            return "score", _whole("score", points, MOST_SCORE)
        case ["gravity", speed]:
            if not isinstance(speed, int | float) or not 0 <= speed <= FASTEST_GRAVITY:
                raise refuse("gravity", f"a number of rows a second, from 0 to {FASTEST_GRAVITY}", speed)
            return "gravity", speed
        case ["queue", letters]:
            if not isinstance(letters, str) or len(letters) > LONGEST_QUEUE or letters.strip(LETTERS):
                raise refuse("queue", f"at most {LONGEST_QUEUE} letters out of {LETTERS}", letters)
            return "queue", letters
        case ["board", rows]:
            check_rows(board := tuple(rows) if isinstance(rows, list | tuple) else rows)
            return "board", board
        case ["say", words]:
            return "say", _line("words", words, LONGEST_WORDS)
        case ["counter", label, value]:
            return "counter", _line("label", label, LONGEST_COUNTER), _line("value", value, LONGEST_COUNTER)
    raise refuse("a change", "one that a script can make", change)


def _whole(name: str, value: object, most: int) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise refuse(name, f"a whole number from 0 to {most}", value)
    return value


def _line(name: str, text: object, longest: int) -> str:
    if not (isinstance(text, str) and len(text) <= longest and is_one_line(text)):
        raise refuse(name, f"one line of at most {longest} characters", text)
    return text
