"""How each piece of one seat was played: how long it took, by which keys, and whether fewer would do."""

from collections.abc import Iterator
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.core.board import Board
from blockdrop.core.finesse import Keys, shortest_keys
from blockdrop.core.pieces import Piece
from blockdrop.play.contestant import Contestant
from blockdrop.play.events import Event, Held, Locked, Moved, Pressed, RoundBegan, Spawned
from blockdrop.play.handling import DIRECTIONS
from blockdrop.play.setup import Setup
from blockdrop.replay.replay import Replay
from blockdrop.replay.tally import Tally, counts_finesse

_SLIDES = {direction: f"slide_{action}" for action, direction in DIRECTIONS.items()}
_SLICE_INPUTS = 100
_SLICE_MS = 10_000


class Key(NamedTuple):
    name: str  # an action, "slide_left" or "slide_right"
    counts: bool  # toward finesse


class Placed(NamedTuple):
    """Times are on the log's clock."""

    number: int  # from 1, through all rounds
    began_at: int  # when it could first be steered, which is after any pause that the rules impose
    first_key_at: int  # its lock, if no key came sooner
    locked_at: int
    piece: Piece
    board: Board  # before the piece joined it
    keys: tuple[Key, ...]  # without the hard drop
    extra: int  # presses
    shorter: Keys  # if there were extra ones

    @property
    def ms(self) -> int:
        return self.locked_at - self.began_at


class PieceLog:
    """Follows a well's events. Its own tally says which presses count, so that it agrees with the results."""

    def __init__(self, setup: Setup, *, has_finesse: bool = True) -> None:
        self.pieces: list[Placed] = []
        self.has_finesse = has_finesse
        self._rules, self._tally = setup.rule_set, Tally(setup)
        self._round_started_at = 0
        self._start_piece()

    def _start_piece(self) -> None:
        self._keys: list[Key] = []
        self._began_at: int | None = None
        self._first_key_at: int | None = None
        self._latest: dict[int, int] = {}  # by direction, the place of its latest key
        self._tapping = 0  # the direction of the last event, if that was a press
        self._has_held = False

    def follow(self, events: list[Event]) -> None:
        tally = self._tally
        for event in events:
            presses, extra = tally.presses, tally.extra_presses
            tally.count([event])
            tapping, self._tapping = self._tapping, 0
            if type(event) is Pressed:
                self._press(event, counts=tally.presses > presses)
            elif type(event) is Moved:
                if event.direction != tapping:
                    self._slide(event.direction)
            elif type(event) is Spawned:
                self._began_at = event.time if self._began_at is None else self._began_at
            elif type(event) is Held:
                self._keys = [key._replace(counts=False) for key in self._keys]
                self._latest, self._has_held = {}, True
            elif type(event) is Locked:
                self._lock(event, tally.extra_presses - extra)
            elif type(event) is RoundBegan:
                self._round_started_at = event.time
                self._start_piece()
            elif tally.presses < presses:  # the last direction was only charging for the next piece
                at = max(self._latest.values())
                self._keys[at] = self._keys[at]._replace(counts=False)

    def _press(self, press: Pressed, *, counts: bool) -> None:
        if press.is_charged:  # it is listed if it slides the piece
            return
        if self._first_key_at is None:
            self._first_key_at = press.time
        if direction := DIRECTIONS.get(press.action):
            self._latest[direction], self._tapping = len(self._keys), direction
        if press.action != "hard_drop":
            self._keys.append(Key(press.action, counts))

    def _slide(self, direction: int) -> None:
        at = self._latest.setdefault(direction, len(self._keys))
        if at == len(self._keys):  # its key has been down since before this piece
            self._keys.append(Key(_SLIDES[direction], counts=False))
        else:
            self._keys[at] = self._keys[at]._replace(name=_SLIDES[direction])

    def _lock(self, lock: Locked, extra: int) -> None:
        began_at = lock.time if self._began_at is None else self._began_at
        first_key_at = lock.time if self._first_key_at is None else max(began_at, self._first_key_at)
        times = [self._round_started_at + time for time in (began_at, first_key_at, lock.time)]
        extra, shorter = extra * self.has_finesse, Keys()
        if extra:
            shorter = ("hold",) * self._has_held
            shorter += shortest_keys(self._rules, lock.piece.cells, lock.piece.letter)
        number, keys = len(self.pieces) + 1, tuple(self._keys)
        self.pieces.append(
            Placed(number, times[0], times[1], times[2], lock.piece, lock.board, keys, extra, shorter)
        )
        self._start_piece()


def log_pieces(replay: Replay, seat: int) -> Job[PieceLog]:
    """It plays that seat's well alone."""
    contestant = Contestant(replay.setup, seat)
    log = PieceLog(
        replay.setup, has_finesse=counts_finesse(contestant.well.rules, replay.may_have_gestures(seat))
    )
    reached = 0
    for done, given in enumerate((*replay.logs[seat], None), 1):
        until = given.time if given else replay.end_time
        while (reached := min(until, reached + _SLICE_MS)) < until:
            contestant.advance_to(reached)
            log.follow(contestant.well.take_events())
            yield reached / max(1, replay.end_time)
        contestant.apply(given) if given else contestant.advance_to(until)
        if done % _SLICE_INPUTS == 0 or not given:
            log.follow(contestant.well.take_events())
            contestant.take_attacks()  # or they would pile up
            yield reached / max(1, replay.end_time)
    return log


def stepping(contestant: Contestant, replay: Replay) -> Iterator[None]:
    """Plays the seat's log, stopping at the start and after everything that happens."""
    yield
    for given in (*replay.logs[contestant.seat], None):
        while (due := contestant.next_due()) <= (given.time if given else replay.end_time):
            contestant.advance_to(due)
            yield
        if given:
            contestant.apply(given)
            yield
