"""The finesse trainer: one target at a time on an empty floor, to be reached in the fewest presses.

A target is asked again until it is placed cleanly. `misses` counts how often each target went wrong on the
first try, and a clean first try lowers its count. Half of all targets are drawn from `misses`, the most
missed most often.
"""

from typing import NamedTuple

from blockdrop.base.checks import check_whole, refuse
from blockdrop.core.board import Board
from blockdrop.core.finesse import Keys, extra_presses, shortest_keys
from blockdrop.core.kicks import TURNS
from blockdrop.core.pieces import LETTERS, OUTLINES, WIDTH, Cells, Piece
from blockdrop.core.randomness import TARGETS, Dice
from blockdrop.play.events import Locked
from blockdrop.play.handling import DIRECTIONS, Handling
from blockdrop.play.setup import Setup
from blockdrop.train.boards import Checkpoint, TrainingBoard

MOST_MISSES = 9  # for one target, so that an old habit is soon worked off


class FinesseTarget(NamedTuple):
    letter: str
    cells: Cells


def _every_target() -> dict[str, FinesseTarget]:
    """Named by letter, state and leftmost column, as in "TR0". The names are stored: never change one."""
    names: dict[FinesseTarget, str] = {}
    for letter in LETTERS:
        for state, (left, right, bottom, _, _) in enumerate(OUTLINES[letter]):
            for column in range(WIDTH - (right - left)):
                target = FinesseTarget(letter, Piece(letter, state, column - left, -bottom).cells)
                names.setdefault(target, f"{letter}{'0R2L'[state]}{column}")
    return {name: target for target, name in names.items()}


EVERY_TARGET = _every_target()


def checked_misses(stored: object) -> dict[str, int]:
    """A copy of stored `misses`, or a ValueError that names what is wrong with them."""
    if not isinstance(stored, dict):
        raise refuse("misses", "a table of placements and counts", stored)
    for name, count in stored.items():
        if name not in EVERY_TARGET:
            raise refuse("misses", "listed by placement, such as 'TR0'", name)
        check_whole(f"misses of {name}", count, 1, MOST_MISSES)
    return dict(stored)


class FinesseTrainer(TrainingBoard):
    def __init__(self, rules: str, handling: Handling, seed: int, misses: dict[str, int]) -> None:
        super().__init__(Setup(rules, seed=seed, gravity=False, auto_lock=False).with_handling(handling))
        self.misses = dict(misses)
        self.streak = self.placed = self.faults = 0
        self.shortest_keys: Keys | None = None  # after a fault, until the target is placed
        self.wrong_place = False  # whether that fault was the place, rather than the presses
        self._presses: list[str] = []
        self._dice = Dice(seed, TARGETS)
        self._name = self._choose(but_not="")
        self._deal()

    @property
    def target(self) -> FinesseTarget:
        return EVERY_TARGET[self._name]

    @property
    def preview(self) -> str:
        return ""

    def _allows(self, action: str) -> bool:
        return action != "hold"

    def _press(self, action: str) -> None:
        if action in DIRECTIONS or action in TURNS:
            self._presses.append(action)
        super()._press(action)

    def _locked(self, lock: Locked, after: Checkpoint) -> None:
        rules, (letter, cells), first_try = self.engine.rules, self.target, self.shortest_keys is None
        self.wrong_place = lock.piece.cells != cells
        if self.wrong_place or extra_presses(rules, Board(), lock.piece, len(self._presses)):
            self.streak, self.faults = 0, self.faults + 1
            self.shortest_keys = shortest_keys(rules, cells, letter)
            self._count_miss(first_try)
        else:
            self.streak, self.placed, self.shortest_keys = self.streak + first_try, self.placed + 1, None
            self._count_miss(-first_try)
            self._name = self._choose(but_not=self._name)
        self._deal()

    def _count_miss(self, change: int) -> None:
        count = min(self.misses.pop(self._name, 0) + change, MOST_MISSES)
        if count > 0:
            self.misses[self._name] = count

    def _choose(self, but_not: str) -> str:
        missed = [name for name in sorted(self.misses) if name != but_not for _ in range(self.misses[name])]
        if missed and self._dice.below(2):
            return self._dice.pick(missed)
        # Choose the letter first, or the pieces with four shapes would come up more than the others.
        letter = self._dice.pick(LETTERS)
        names = [name for name in EVERY_TARGET if name[0] == letter and name != but_not]
        return self._dice.pick(names)

    def _deal(self) -> None:
        self._presses = []
        self._go_to(Checkpoint.opening(self.engine.setup._replace(queue=self.target.letter)))
