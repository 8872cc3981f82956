"""Statistics of one seat, counted from its well's events, with the curve of its progress against time.

How the events are cut into batches never changes a count. In a match the counts run on through the rounds.
"""

from copy import copy

from blockdrop.core.finesse import extra_presses
from blockdrop.core.kicks import TURNS
from blockdrop.core.rules import INSTANT, RuleSet
from blockdrop.core.scoring import HARD_DROP_POINTS, SOFT_DROP_POINTS
from blockdrop.play.events import (
    Ended,
    Event,
    HardDropped,
    Held,
    Locked,
    Moved,
    Pressed,
    RoundBegan,
    Scripted,
    SoftDropped,
)
from blockdrop.play.handling import DIRECTIONS
from blockdrop.play.setup import Setup

Point = tuple[int, int]  # the ms, and the progress then

MOST_POINTS = 64  # of a thinned curve


class PaceCurve:
    """An exact curve keeps every change: the mode's goal bounds it. Any other is thinned as it grows."""

    def __init__(self, exact: bool) -> None:
        self.points: list[Point] = []  # the last one is always the latest change
        self._exact = exact
        self._spacing_ms = 500

    def add(self, time: int, progress: int) -> None:
        points = self.points
        if progress == (points[-1][1] if points else 0):
            return
        points.append((time, progress))
        if self._exact:
            return
        if len(points) > 2 and points[-2][0] - points[-3][0] < self._spacing_ms:
            del points[-2]
        if len(points) > MOST_POINTS:
            self.points = points[::2]
            self._spacing_ms = (time - points[0][0]) // len(self.points) + 1

    def copy(self) -> "PaceCurve":
        twin = PaceCurve(self._exact)
        twin.points, twin._spacing_ms = list(self.points), self._spacing_ms
        return twin


def ratio(amount: int, per: int) -> float:
    """To three decimals, as a rate is stored."""
    return round(amount / per, 3) if per else 0.0


def time_to_reach(points: list[Point], progress: int) -> int | None:
    """A split: when the curve first stood at `progress` or above."""
    return next((time for time, reached in points if reached >= progress), None)


# Keys in `clears`, beside each clear's own name.
PERFECT_CLEAR = "Perfect clear"
BACK_TO_BACK = "Back-to-back"

OTHER_PIECES = "IJLOSZ"  # than the T

_WITH_ROWS = ("Single", "Double", "Triple", "Quad")
_STEERING = frozenset((*DIRECTIONS, *TURNS))


def feats_in(clears: dict[str, int]) -> tuple[int, int, int]:
    """The Quads, the T-spins that cleared rows, and the perfect clears."""
    quads = clears.get("Quad", 0) + clears.get("I-spin Quad", 0)
    return int(quads), spins_in(clears, "T"), int(clears.get(PERFECT_CLEAR, 0))


def spins_in(clears: dict[str, int], letters: str) -> int:
    """The spins of these pieces that cleared rows."""
    spins = [name for name in clears if name[1:6] == "-spin" and name[0] in letters]
    return int(sum([clears[name] for name in spins if name.endswith(_WITH_ROWS)]))


def counts_finesse(rules: RuleSet, gestures: bool) -> bool:
    """Gestures have no presses to spare, and under instant gravity no piece can be moved in the air."""
    return not gestures and INSTANT not in rules.gravity


class Tally:
    def __init__(self, setup: Setup) -> None:
        self._rules = setup.rule_set
        self.pieces = self.keys = self.lines = self.score = self.attack = self.best_combo = 0
        self.effective_lines = 0
        self.progress = 0  # toward the goal, in its own measure
        self.clears: dict[str, int] = {}
        self.extra_presses = 0
        self.winning_score: int | None = None  # play may go on after a win
        self._pace = PaceCurve(exact=setup.mode.to_win().has_splits and not setup.is_match)
        self.presses = 0  # that steered the piece in play. A slide that was charged before it came is free
        self._blocked = 0  # the direction of its latest press to either side, until the piece moves
        self._round_started_at = 0

    @property
    def pace(self) -> list[Point]:
        return self._pace.points

    def copy(self) -> "Tally":
        twin = copy(self)
        twin.clears, twin._pace = dict(self.clears), self._pace.copy()
        return twin

    def count(self, events: list[Event]) -> None:
        for event in events:
            if type(event) is Pressed:
                self.keys += 1
                if event.action in _STEERING and not event.is_charged:
                    self.presses += 1
                    self._blocked = DIRECTIONS.get(event.action, self._blocked)
            elif type(event) is Moved:
                self._blocked = 0
            elif type(event) is SoftDropped:
                self.score += SOFT_DROP_POINTS * event.rows
            elif type(event) is HardDropped:
                self.score += HARD_DROP_POINTS * event.rows
                if self._blocked and self._blocked == event.sliding:  # it is charging for the next piece
                    self.presses -= 1
            elif type(event) is Locked:
                self._judge_finesse(event)
                self._count_lock(event)
            elif type(event) is Held:
                self.presses = self._blocked = 0
            elif type(event) is RoundBegan:
                self._round_started_at = event.time
                self.presses = self._blocked = 0
            elif type(event) is Scripted:
                self.score += event.points
            elif type(event) is Ended and event.won:
                self.winning_score = self.score

    def _judge_finesse(self, lock: Locked) -> None:
        if not lock.clear.spin:
            self.extra_presses += extra_presses(self._rules, lock.board, lock.piece, self.presses)
        self.presses = self._blocked = 0

    def _count_lock(self, lock: Locked) -> None:
        clear = lock.clear
        self.pieces += 1
        self.score += lock.points
        self.progress += lock.gain
        if clear.rows or clear.spin:
            self.lines += clear.rows
            self.effective_lines += clear.effective_lines
            self.attack += clear.attack
            self.best_combo = max(self.best_combo, clear.combo)
            for name in (clear.name, PERFECT_CLEAR * clear.perfect, BACK_TO_BACK * clear.back_to_back):
                if name:
                    self.clears[name] = self.clears.get(name, 0) + 1
        self._pace.add(self._round_started_at + lock.time, self.progress)
