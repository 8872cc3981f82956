"""The practice board, and the boards that it has taken the place of. All are saved as they change.

The boards lie in a row. Undo at the start of one board's history goes to the board before it, and Redo at the
end goes to the one after. Playing on one never removes another.
"""

from blockdrop.app.features.practice.saved_boards import (
    BOARDS,
    PRACTICE,
    InUse,
    SavedBoard,
    reopened,
    worth_saving,
)
from blockdrop.core.randomness import Dice
from blockdrop.core.scoring import Chain
from blockdrop.play.engine import ACTIONS
from blockdrop.play.garbage_script import Script
from blockdrop.play.setup import Setup
from blockdrop.saves.counts import own_share
from blockdrop.saves.storage import Saves
from blockdrop.train.boards import Checkpoint
from blockdrop.train.practice import HistoryStep, Practice

_STEPS_IN_USE = 3  # steps of history saved at each move, on each side of the current one


class PracticeBoards:
    def __init__(
        self, saves: Saves, setup: Setup, chain: Chain, script: Script | None, *, resumes: bool
    ) -> None:
        """Opens on `setup` with this chain and garbage, unless it `resumes` and a board has been saved."""
        self._documents, self._dice = saves.documents, Dice(setup.seed)
        by_device = self._documents.read(PRACTICE)
        last = InUse([], 0)
        if by_device:  # a device that has never practised goes on from the latest of the others
            last = by_device.get(own_share(self._documents, ""), [*by_device.values()][-1])
        self._row: list[SavedBoard | Practice] = [each for each in self._saved() if each not in last.boards]
        self._row += last.boards
        self._in_row = {*self._saved(), *last.boards}  # every saved board that has been in the row
        at = len(self._row) - len(last.boards) + last.current
        if last.boards and resumes:
            self._open(at)
            return
        if last.boards:  # the replaced board goes last, so that the first Undo leads to it
            self._row.append(self._row.pop(at))
        fresh = Practice(setup, HistoryStep(Checkpoint.opening(setup, chain, script), "start"))
        self._row = [*filter(_holds_something, self._row), fresh]
        self._open(len(self._row) - 1)
        if not resumes:
            self._keep([each for each in self._row[-1 - len(last.boards) :] if isinstance(each, SavedBoard)])
            self._save()

    @property
    def can_undo(self) -> bool:
        return self.current.can_undo or self._at > 0

    @property
    def can_redo(self) -> bool:
        return self.current.can_redo or self._at < len(self._row) - 1

    def undo(self) -> None:
        if self.current.can_undo:
            self.current.undo()
        elif self.can_undo:
            self._move_to(self._at - 1)

    def redo(self) -> None:
        if self.current.can_redo:
            self.current.redo()
        elif self.can_redo:
            self._move_to(self._at + 1)

    def put_back(self) -> None:
        """Back to the starting position. For a board reopened in mid-play, that is an earlier board."""
        self.current.put_back()
        while self._at > 0 and _was_played_from(self.current, self._row[self._at - 1]):
            self._move_to(self._at - 1)
            self.current.put_back()

    def _move_to(self, at: int) -> None:
        self.current.end_stroke()
        for action in ACTIONS:
            self.current.release(action)
        self._open(at)
        self._save()

    def _open(self, at: int) -> None:
        board = self._row[at]
        self.current: Practice = board if isinstance(board, Practice) else reopened(board)
        self.current.on_change, self.current.dice = self._save, self._dice
        self._row[at], self._at = self.current, at

    def _save(self) -> None:
        documents = self._documents
        self._follow_the_store()
        own, present = worth_saving(self.current)
        first = max(0, present - _STEPS_IN_USE)
        in_use = InUse(own[first : present + _STEPS_IN_USE], present - first)
        # The next move may overwrite the steps in use, so a finished painting is stored for good now.
        done = max([first, *[at + 1 for at, each in enumerate(own) if each.painted and at != present]])
        earlier: list[SavedBoard] = []
        for board in self._row:
            if board is self.current:
                earlier += [
                    each for each in own[:done] + own[present + _STEPS_IN_USE :] if each != own[present]
                ]
            else:
                earlier += worth_saving(board)[0] if isinstance(board, Practice) else [board]
        kept = set(documents.read(BOARDS).values())
        self._keep([each for each in earlier if each not in kept])
        self._in_row.update(own, earlier)
        documents.write(PRACTICE, {own_share(documents, ""): in_use.stored()})

    def _keep(self, boards: list[SavedBoard]) -> None:
        self._documents.write(BOARDS, dict(each.entry() for each in boards if _holds_something(each)))

    def _follow_the_store(self) -> None:
        """Another tab, a backup, or a practice screen above this one may have added or deleted some since."""
        saved = self._saved()
        new = [board for board in saved if board not in self._in_row]
        self._in_row.update(new)
        self._row = [*new, *[each for each in self._row if isinstance(each, Practice) or each in saved]]
        self._at = self._row.index(self.current)

    def _saved(self) -> dict[SavedBoard, None]:
        """Every stored board, in order, without repeats."""
        in_use = [board for each in self._documents.read(PRACTICE).values() for board in each.boards]
        return dict.fromkeys([*self._documents.read(BOARDS).values(), *filter(_holds_something, in_use)])


def _was_played_from(board: Practice, before: SavedBoard | Practice) -> bool:
    steps, present = board.history()
    (playfield, queue, _hold), cause = steps[present].position, steps[present].cause
    seed = before.engine.queue.seed if isinstance(before, Practice) else before.seed
    return cause == "start" and playfield.pieces > 0 and seed == queue.seed


def _holds_something(board: SavedBoard | Practice) -> bool:
    return isinstance(board, Practice) or board.painted or bool(board.cells or board.garbage)
