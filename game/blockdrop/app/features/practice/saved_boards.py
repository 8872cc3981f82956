"""Practice boards as they are stored: those that are saved as they change, and those kept by name."""

from functools import lru_cache
from typing import NamedTuple

from blockdrop.app.features.practice.saved_garbage import SavedGarbage, read_garbage, restored, saved_garbage
from blockdrop.app.player.shelves import Shelf, checked_name
from blockdrop.base.checks import check_whole, refuse
from blockdrop.base.errors import PlayerError
from blockdrop.core.board import EMPTY, GARBAGE
from blockdrop.core.pieces import HEIGHT, LETTERS, WIDTH
from blockdrop.core.queue import SHOWN, Queue
from blockdrop.core.randomness import MAX_SEED
from blockdrop.core.rules import EVERY_RULE_SET
from blockdrop.core.scoring import Chain
from blockdrop.play.mode import MAX_START_LEVEL, FromLevel
from blockdrop.play.setup import MAX_QUEUE, Setup
from blockdrop.replay.summary import LARGEST
from blockdrop.saves.counts import SHARE
from blockdrop.saves.documents import Document
from blockdrop.saves.edits import fingerprint
from blockdrop.saves.small_store import Data
from blockdrop.solver.patterns import read_queue
from blockdrop.text import _
from blockdrop.train.boards import Checkpoint
from blockdrop.train.practice import HistoryStep, Practice

_LATER_FIELDS = ("back_to_backs", "attack", "garbage")


class SavedBoard(NamedTuple):
    painted: bool  # made by the player's edits, rather than opened or played to
    cells: str  # the rows, top first, joined
    queue: str  # from the piece in play
    hold: str  # a letter, or none
    rules: str
    gravity: bool
    auto_lock: bool
    seed: int  # of the bags after the queue
    bags_dealt: int
    level: int
    score: int
    lines: int
    pieces: int
    combo: int
    back_to_back: bool
    pattern: str = ""  # that the queue was drawn from; early releases stored none
    back_to_backs: int = 0  # how many clears the chain has after its first
    attack: int = 0
    garbage: SavedGarbage | None = None

    def stored(self) -> Data:
        """The later fields are left out if none is set, so that a board from before them keeps its key."""
        fields = self._asdict() | {"garbage": self.garbage and self.garbage.stored()}
        if any(fields[name] for name in _LATER_FIELDS):
            return fields
        return {name: value for name, value in fields.items() if name not in _LATER_FIELDS}

    def entry(self) -> tuple[str, Data]:
        stored = self.stored()
        return fingerprint([*stored.values()]), stored


class InUse(NamedTuple):
    """The board that a device last played on, with the nearest steps of its history."""

    boards: list[SavedBoard]
    current: int

    def stored(self) -> Data:
        return {"boards": [each.stored() for each in self.boards], "current": self.current}


_TYPES = (bool, str, str, str, str, bool, bool, int, int, int, int, int, int, int, bool, str, int, int)


def _read_board(key: str, stored: Data) -> SavedBoard:
    board = SavedBoard(**{name: stored[name] for name in SavedBoard._fields if name in stored})
    if not _is_sound(board):
        raise refuse("each board", "a practice board", stored)
    return board._replace(garbage=read_garbage(stored["garbage"])) if board.garbage is not None else board


def _read_in_use(key: str, stored: Data) -> InUse:
    in_use = InUse([_read_board(key, each) for each in stored["boards"]], stored["current"])
    check_whole("current", in_use.current, 0, len(in_use.boards) - 1)
    return in_use


def _earlier_boards(stored: Data) -> Data:
    boards = [SavedBoard(**each) for at, each in enumerate(stored["boards"]) if at != stored["current"]]
    return dict(board.entry() for board in boards)


def _earlier_in_use(stored: Data) -> Data:
    return {SHARE: InUse([SavedBoard(**stored["boards"][stored["current"]])], 0).stored()}


BOARDS = Document(
    "boards", _read_board, earlier=_earlier_boards, was="practice", grows=True, title=_("training")
)
PRACTICE = Document("practice", _read_in_use, earlier=_earlier_in_use, keeps_both=True, title=_("training"))


def _is_sound(board: SavedBoard) -> bool:
    if tuple(map(type, board[:-1])) != _TYPES:
        return False
    counts = [count for count in board if type(count) is int]
    return (
        len(board.cells) in range(0, WIDTH * HEIGHT + 1, WIDTH)
        and not board.cells.strip(EMPTY + GARBAGE + LETTERS)
        and SHOWN <= len(board.queue) <= MAX_QUEUE + 2 * len(LETTERS)
        and not (board.queue + board.hold).strip(LETTERS)
        and len(board.hold) <= 1
        and board.rules in EVERY_RULE_SET
        and 0 <= board.seed <= MAX_SEED
        and 1 <= board.level <= MAX_START_LEVEL
        and 0 <= min(counts) <= max(counts) < LARGEST
        and _is_pattern(board.pattern)
    )


@lru_cache(maxsize=16)  # every move checks the boards in use
def _is_pattern(text: str) -> bool:
    try:
        read_queue(text)
    except PlayerError:
        return False
    return True


def worth_saving(practice: Practice) -> tuple[list[SavedBoard], int]:
    """The first, last and current steps and each finished painting, with the index of the current one.

    The latest start of garbage training is among them, as Retry leads there.
    """
    steps, present = practice.history()
    causes = [step.cause for step in steps]
    finished = [at for at in range(len(steps) - 1) if causes[at] == "edit" != causes[at + 1]]
    starts = [at for at in range(present + 1) if causes[at] in ("start", "garbage")]
    chosen = sorted({*starts[:1], *starts[-1:], *finished, present, len(steps) - 1})
    return [_saved(steps[at], practice.engine.setup) for at in chosen], chosen.index(present)


def _saved(step: HistoryStep, setup: Setup) -> SavedBoard:
    playfield, queue, hold = step.position
    return SavedBoard(
        painted=step.cause == "edit",
        cells="".join(playfield.board.picture()),
        queue=queue.letters,
        hold=hold or "",
        rules=setup.rules,
        gravity=setup.gravity,
        auto_lock=setup.auto_lock,
        seed=queue.seed,
        bags_dealt=queue.bags_dealt,
        level=playfield.level,
        score=playfield.score,
        lines=playfield.lines,
        pieces=playfield.pieces,
        combo=playfield.chain.run,
        back_to_back=playfield.chain.streak > 0,
        pattern=step.pattern,
        back_to_backs=playfield.chain.back_to_backs,
        attack=playfield.attack,
        garbage=saved_garbage(playfield),
    )


def reopened(board: SavedBoard) -> Practice:
    rows = tuple(board.cells[at : at + WIDTH] for at in range(0, len(board.cells), WIDTH))
    setup = Setup(
        board.rules,
        FromLevel(level=board.level),
        board.seed,
        board=rows,
        gravity=board.gravity,
        auto_lock=board.auto_lock,
    )
    playfield = restored(board.garbage, setup) if board.garbage else Checkpoint.opening(setup).playfield
    playfield.score, playfield.lines, playfield.pieces = board.score, board.lines, board.pieces
    playfield.attack = board.attack
    playfield.chain = Chain(board.combo, board.back_to_back + board.back_to_backs)
    position = Checkpoint(playfield, Queue(board.seed, board.queue, board.bags_dealt), board.hold or None)
    return Practice(setup, HistoryStep(position, "edit" if board.painted else "start", board.pattern))


class KeptPosition(NamedTuple):
    name: str
    board: tuple[str, ...]  # top first
    queue: str  # from the piece in play on. It may be a pattern
    hold: str | None


def _position(key: str, stored: Data) -> KeptPosition:
    name, board, queue, hold = (stored[field] for field in KeptPosition._fields)
    Setup(board=tuple(board), hold=hold).checked()
    if not isinstance(queue, str):
        raise refuse("queue", "text", queue)
    return KeptPosition(checked_name(name), tuple(board), queue, hold)


POSITIONS = Shelf("kept-positions", _position)
