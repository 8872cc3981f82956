"""The practice board, which can be painted, and has unlimited undo.

A step of the history is one piece or one edit. A hold is a step too, until its piece locks and the two become
one. The rule set, the handling and the two timers are settings, not steps. An edit puts the piece in play
back at its spawn. Full rows stay on the board until the next lock, as they do in fumen, and then go for no
points.

A *position* is a step that wasn't played: the start, or an edit. Its queue may come from a pattern.

A change to the garbage training is a position too, since it may add rows. Bursts come by the clock, so undo
and redo put back the meter and the time to the next burst as they were when that step was left.
"""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Literal, NamedTuple

from blockdrop.base.checks import check_choice
from blockdrop.core.board import EMPTY, GARBAGE, MIRRORED, Board, cells_between, mirrored
from blockdrop.core.pieces import LETTERS, VISIBLE_ROWS, WIDTH, Cell, spawn
from blockdrop.core.queue import SHOWN, Queue
from blockdrop.core.randomness import MAX_SEED, Dice
from blockdrop.core.rules import EVERY_RULE_SET, RuleSet
from blockdrop.play.engine import Engine
from blockdrop.play.events import Locked
from blockdrop.play.garbage_training import APM, BACKFIRE, CHEESE, MESSINESS, GarbageTraining
from blockdrop.play.goals import Goal
from blockdrop.play.mode import MAX_START_LEVEL, FromLevel
from blockdrop.play.playfield import Playfield
from blockdrop.play.seats import Seat
from blockdrop.play.setup import Setup, check_rows
from blockdrop.solver.patterns import mirrored_pattern, read_hold, read_queue
from blockdrop.train.boards import Checkpoint, TrainingBoard

MARKS = (*LETTERS, GARBAGE, EMPTY)
PIECES_CARRIED_OVER = 1000  # the least that "Practise from here" keeps; fresh bags follow
TRIMMED_ROWS = VISIBLE_ROWS - 4  # leaves room to stand an I on the stack


def setup_at(engine: Engine) -> Setup:
    """A setup to practise from this moment of a game: its board, hold, level and pieces to come."""
    queue = _queue_from_piece_in_play(engine).dealt_to(PIECES_CARRIED_OVER)
    return Setup(
        rules=engine.rules.name,
        mode=FromLevel(level=min(engine.playfield.level, MAX_START_LEVEL)),
        seed=queue.seed,
        seats=(Seat(handling=engine.handling),),
        board=tuple(engine.playfield.board.picture()),
        queue=queue.letters,
        hold=engine.hold,
        gravity=False,
        auto_lock=False,
    )


def is_playable(engine: Engine) -> bool:
    """Whether practice from this moment of a game would have a piece to play."""
    upcoming = _queue_from_piece_in_play(engine).dealt_to(1).letters[0]
    return engine.status != "lost" and engine.playfield.entering(spawn(upcoming)) is not None


class PracticeMode(FromLevel):
    """Free play, with any garbage training."""

    backfire, cheese, apm, messiness = BACKFIRE, CHEESE, APM, MESSINESS

    def garbage_training(self) -> GarbageTraining:
        return GarbageTraining(self.backfire, self.cheese, self.apm, self.messiness)

    def adapt(self, rules: RuleSet) -> RuleSet:
        return self.garbage_training().adapt(rules)

    def to_win(self) -> Goal:
        """Hint plays for it."""
        return self.garbage_training().goal()


Cause = Literal["start", "edit", "clear", "garbage", "hold", "lock"]


class HistoryStep(NamedTuple):
    position: Checkpoint
    cause: Cause
    pattern: str = ""  # as it was typed
    as_left: Checkpoint | None = None  # the position after the time that was spent on it


class _Stroke(NamedTuple):
    mark: str
    last_cell: Cell
    has_step: bool = False  # whether it has changed anything yet


class Practice(TrainingBoard):
    def __init__(self, setup: Setup, first: HistoryStep | None = None) -> None:
        """`first` takes the place of the setup's own board, queue and hold."""
        super().__init__(setup)
        self.on_change: Callable[[], None] = lambda: None  # after each step, undo or change of a setting
        self.first_rules = setup.rules
        self.dice = Dice(setup.seed)  # for patterns
        self._past: list[HistoryStep] = []
        self._future: list[HistoryStep] = []
        self._stroke: _Stroke | None = None
        self._step = first or HistoryStep(Checkpoint.opening(setup), "start")
        self._show(self._step)
        self._queue_is_own = len(self._step.position.queue.letters) - len(LETTERS) < PIECES_CARRIED_OVER

    @property
    def _present(self) -> Checkpoint:
        """The present step's position, with the bursts that have come since, and the time that has passed."""
        position = self._step.position
        if not position.playfield.trainer:
            return position
        playfield = copy(position.playfield)
        playfield.incoming, playfield.trainer, playfield.started_at = self._timed
        return position._replace(playfield=playfield.shifted(-self.engine.time))

    @property
    def _left_step(self) -> HistoryStep:
        return self._step._replace(as_left=self._present)

    @property
    def topped_out(self) -> bool:
        """Undo, or an edit that makes room, plays on."""
        return self.engine.status == "lost"

    @property
    def was_just_played(self) -> bool:
        """Whether the last step was a move, rather than an edit or the start."""
        return self._step.cause in ("hold", "lock")

    @property
    def queue_text(self) -> str:
        """The queue or its pattern, as text that `set_queue` accepts."""
        return self._step.pattern or self.known_queue

    @property
    def known_queue(self) -> str:
        """What is left of a given queue, and at least the pieces in sight."""
        in_play, rest = self._step.position.queue.take()
        letters = in_play + rest.letters
        given = len(letters) - len(LETTERS) if self._queue_is_own else 0  # the queue ends with one random bag
        return letters[: max(given, SHOWN + 1)]

    def press(self, action: str) -> None:
        self.end_stroke()
        super().press(action)

    def advance(self, ms: int) -> None:
        """Time stands still during a stroke, so that no piece locks into the middle of it."""
        if self._stroke is None:
            super().advance(ms)

    # Settings

    @property
    def gravity(self) -> bool:
        return self.engine.setup.gravity

    @property
    def auto_lock(self) -> bool:
        return self.engine.setup.auto_lock

    @property
    def runs_by_itself(self) -> bool:
        """Whether the game goes on while the player is away."""
        return self.gravity or self.auto_lock or self.mode.apm > 0

    def set_gravity(self, on: bool) -> None:
        self.engine.set_timers(gravity=on, auto_lock=self.auto_lock)
        self.on_change()

    def set_auto_lock(self, on: bool) -> None:
        self.engine.set_timers(gravity=self.gravity, auto_lock=on)
        self.on_change()

    def set_rules(self, name: str) -> None:
        check_choice("rules", name, EVERY_RULE_SET)
        self._show(self._left_step, name)

    @property
    def mode(self) -> PracticeMode:
        return PracticeMode(**self.engine.playfield.mode.changes)

    def set_garbage(self, name: str, value: object) -> None:
        """One option of the garbage training. Changes in a row are one step, made from the same board."""
        mode = self.mode.setting(name, value)
        if mode == self.mode:
            return
        self.end_stroke()
        if self._step.cause == "garbage":
            self._future.clear()
        else:
            self._remember()
        before = self._past[-1]
        if mode.changes == before.position.playfield.mode.changes:
            self._show(self._past.pop())
            return
        playfield = self._afresh(before.position.playfield.board, mode)
        playfield.chain = before.position.playfield.chain
        self._show(HistoryStep(before.position._replace(playfield=playfield), "garbage", before.pattern))

    def _afresh(self, board: Board, mode: PracticeMode) -> Playfield:
        """With its cheese, an empty meter, and every figure at 0. Its garbage is new each time."""
        seed = self.dice.below(MAX_SEED + 1) if mode.garbage_training().is_on else 0
        return Playfield(Setup(self.engine.rules.name, mode, seed, board=tuple(board.picture())))

    # History

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def history(self) -> tuple[list[HistoryStep], int]:
        """Every step that undo and redo can reach, in order, and the index of the present one."""
        return [*self._past, self._step, *reversed(self._future)], len(self._past)

    def undo(self) -> None:
        self.end_stroke()
        if self._past:
            self._future.append(self._left_step)
            self._show(self._past.pop())

    def redo(self) -> None:
        self.end_stroke()
        if self._future:
            self._past.append(self._left_step)
            self._show(self._future.pop())

    def put_back(self) -> None:
        """Undo every move since the latest position. A pattern deals another queue."""
        self.end_stroke()
        self._step = self._left_step
        while self.was_just_played:
            self._future.append(self._step)
            self._step = self._past.pop()
        if self._step.pattern:
            self._future.clear()
            self._step = self._with_queue(self._step, self._step.pattern)
        self._show(self._step._replace(as_left=None))

    # Edits

    def begin_stroke(self, x: int, y: int, mark: str) -> None:
        """Starts painting, or erasing if the cell already has this mark. It skips cells outside the well."""
        check_choice("mark", mark, MARKS)
        rows = self.engine.playfield.board.rows
        erases = 0 <= x < WIDTH and 0 <= y < len(rows) and rows[y][x] == mark
        self._stroke = _Stroke(EMPTY if erases else mark, (x, y))
        self.extend_stroke(x, y)

    def extend_stroke(self, x: int, y: int) -> None:
        if self._stroke is None:
            return
        mark, last_cell, has_step = self._stroke
        before = self._present
        board = before.playfield.board.painted(cells_between(last_cell, (x, y)), mark)
        changed = board != before.playfield.board
        if changed:
            if not has_step:
                self._remember()
            self._show(HistoryStep(before.with_board(board), "edit", self._step.pattern))
        self._stroke = _Stroke(mark, (x, y), has_step or changed)

    def end_stroke(self) -> None:
        self._stroke = None

    def clear_board(self) -> None:
        """Garbage training starts again."""
        if (mode := self.mode).garbage_training().is_on:
            self._edit(self._present._replace(playfield=self._afresh(Board(), mode)), "start")
        else:
            self._edit(self._present.with_board(Board()), "clear")

    def trim(self) -> None:
        """Removes the full rows and the top of the stack, which may be too high to erase by hand."""
        rows = self._present.playfield.board.cleared().rows[:TRIMMED_ROWS]
        self._edit(self._present.with_board(Board.of_rows(rows)), "clear")

    def mirror(self) -> None:
        playfield, queue, hold = self._present
        board = Board.of_rows(mirrored(playfield.board.rows))
        queue = queue._replace(letters=queue.letters.translate(MIRRORED))
        position = Checkpoint(playfield, queue, hold and hold.translate(MIRRORED)).with_board(board)
        self._take(HistoryStep(position, "edit", mirrored_pattern(self._step.pattern)))

    def set_queue(self, text: str) -> None:
        """The first letter is the piece in play, and bags follow the last. A quiz sets the hold too."""
        self._take(self._with_queue(HistoryStep(self._present, "edit"), text))
        self._queue_is_own = True

    def set_hold(self, text: str) -> None:
        self._edit(self._present._replace(hold=read_hold(text)))

    def load(self, board: Sequence[str], queue: str = "", hold: str | None = None) -> None:
        """Start afresh from these rows, top first, as one step. Any garbage training stays on."""
        rows = tuple(board)
        check_rows(rows)
        playfield = self._afresh(Board.of_picture(rows), self.mode)
        position = self._present._replace(playfield=playfield, hold=read_hold(hold or ""))
        self._take(self._with_queue(HistoryStep(position, "edit"), queue))
        self._queue_is_own = True

    def _with_queue(self, step: HistoryStep, text: str) -> HistoryStep:
        pattern, seed = read_queue(text), self.engine.setup.seed
        if not pattern.is_one_queue:  # a new seed, so that the bags after the pattern vary too
            seed = self.dice.below(MAX_SEED + 1)
        position, letters = step.position, pattern.drawn(self.dice.below)
        if pattern.is_one_queue and pattern.held is not None:
            position, letters = position._replace(hold=pattern.held or None), letters[len(pattern.held) :]
        queue = Queue.start(seed, letters, self.engine.rules.first_pieces)
        return HistoryStep(
            position._replace(queue=queue), step.cause, "" if pattern.is_one_queue else text.strip()
        )

    def _edit(self, edited: Checkpoint, cause: Cause = "edit") -> None:
        self._take(HistoryStep(edited, cause, self._step.pattern))

    def _take(self, step: HistoryStep) -> None:
        self.end_stroke()
        if _looks(step) != _looks(self._step):
            self._remember()
            self._show(step)

    def _held(self) -> None:
        self._remember()
        self._step = HistoryStep(self._present.after_hold(), "hold")
        self.on_change()

    def _locked(self, lock: Locked, after: Checkpoint) -> None:
        if self._step.cause == "hold":
            self._step = self._past.pop()
        self._remember()
        self._step = HistoryStep(after, "lock")
        self.on_change()

    def _remember(self) -> None:
        self._past.append(self._left_step)
        self._future.clear()

    def _collect(self, queue: Queue, hold: str | None) -> None:
        super()._collect(queue, hold)
        self._note_the_timed()

    def _note_the_timed(self) -> None:
        """Keeps what changes by the clock, because a lock is only heard of once it has changed that too."""
        playfield = self.engine.playfield
        self._timed = playfield.incoming, playfield.trainer, playfield.started_at

    def _show(self, step: HistoryStep, rules: str | None = None) -> None:
        """Makes this the present step, under the rules in use unless others are given."""
        rules = rules or self.engine.rules.name
        self._step = HistoryStep(step.position.with_rules(rules), step.cause, step.pattern)
        self._go_to((step.as_left or step.position).with_rules(rules), hold_used=step.cause == "hold")
        self._note_the_timed()
        self.on_change()


def _queue_from_piece_in_play(engine: Engine) -> Queue:
    return engine.queue.led_by(engine.falling.piece.letter if engine.falling else None)


def _looks(step: HistoryStep) -> tuple[object, ...]:
    """The parts of a step that an edit must change to be recorded in the history."""
    playfield, queue, hold = step.position
    return (
        playfield.board,
        playfield.topped_out,
        playfield.trainer and playfield.trainer.seed,
        queue,
        hold,
        step.pattern,
    )
