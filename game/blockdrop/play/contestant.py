"""One seat's part in a game: its well, round after round, played from its own log alone."""

from typing import NamedTuple, TypeAlias, cast

from blockdrop.base.copying import shallow_copy
from blockdrop.core.randomness import MAX_SEED, ROUNDS, draw
from blockdrop.play.engine import Engine
from blockdrop.play.events import RoundBegan
from blockdrop.play.falling import NEVER
from blockdrop.play.inputs import MOST_ROWS, Aim, Input
from blockdrop.play.rankings import Status
from blockdrop.play.setup import Setup

ROUND_BREAK_MS = 3500


class RoundResult(NamedTuple):
    status: Status = "playing"  # also of a well that was stopped
    time: int = 0  # on the well's own clock, which starts at 0 with each round
    progress: int = 0
    has_left: bool = False  # the match, for good


# The latest round first, linked so that all the snapshots of a replay share them.
_Past: TypeAlias = "tuple[RoundResult, _Past] | None"


def well_for(setup: Setup, seat: int = 0) -> Engine:
    if not setup.script:
        return Engine(setup, seat)
    from blockdrop.play.scripted import ScriptedWell  # late, as the page starts without it

    return ScriptedWell(setup, seat)


class Contestant:
    def __init__(self, setup: Setup, seat: int) -> None:
        self._setup, self.seat = setup, seat
        self.well = well_for(setup, seat)
        self.round = 0
        self.round_started_at = 0  # add this to a time of the well to put it on the log's clock
        self.is_stopped = False  # by the referee, as the round is decided
        self.has_left = False
        self.aim: Aim = "anyone"
        self.attacker: int | None = None  # the seat that last sent it garbage in this round
        self._past: _Past = None
        self._past_ms = 0
        self._garbage_owed = 0  # the hundredths of a row that a handicap has left over

    @property
    def time(self) -> int:
        """On the log's clock. It stands still while the well is at rest."""
        return self.round_started_at + self.well.time

    @property
    def is_at_rest(self) -> bool:
        return self.is_stopped or self.well.status != "playing"

    @property
    def played_ms(self) -> int:
        """The time, less the breaks."""
        return self._past_ms + self.well.time

    def result_of(self, round: int) -> RoundResult:
        """So far. A round that it has yet to start has only just begun for it."""
        if round == self.round:
            return RoundResult(self.well.status, self.well.time, self.well.playfield.progress, self.has_left)
        past = self._past if round < self.round else None
        for _later in range(round + 1, self.round):
            past = past and past[1]
        return past[0] if past else RoundResult()

    def next_due(self) -> int:
        return NEVER if self.is_stopped else self.round_started_at + self.well.next_due()

    def advance_to(self, time: int) -> None:
        if not self.is_stopped:
            self.well.advance_to(time - self.round_started_at)

    def apply(self, given: Input) -> None:
        """Advance to the input's time, then act on it.

        Keys act to the end of the millisecond in which the well is stopped, so they may yet draw the round.
        """
        self.advance_to(given.time)
        kind = given.kind
        if kind == "garbage":
            self._take_garbage(given)
        elif kind == "aim":
            self.aim = cast(Aim, given.action)
        elif kind == "stop_round":
            self.is_stopped = True
        elif kind == "start_round":
            self._start_round(given.time, given.action)
        elif kind == "leave":
            self._leave()
        elif not self.is_stopped or given.time == self.time:
            given.act_on(self.well)
        elif given.handling is not None:
            self.well.handling = given.handling  # for the next round

    def take_attacks(self) -> tuple[int, ...]:
        """The rows of each attack that it has sent since the last call. A huge one goes in parts."""
        attacks, self.well.playfield.outgoing = self.well.playfield.outgoing, ()
        return tuple([min(rest, MOST_ROWS) for rows in attacks for rest in range(rows, 0, -MOST_ROWS)])

    def copy(self) -> "Contestant":
        twin = shallow_copy(self)
        twin.well = self.well.copy()
        return twin

    def _take_garbage(self, given: Input) -> None:
        well, share = self.well, self._setup.seats[self.seat].handicap.garbage
        rows, self._garbage_owed = divmod(self._garbage_owed + given.rows * share, 100)
        self.attacker = given.sender if given.rows else self.attacker
        if rows:
            well.playfield.receive(rows, well.time, well.events)

    def _leave(self) -> None:
        """Only a well in play can, so nothing that comes after a well is at rest changes its round."""
        if not self.is_at_rest:
            self.has_left = True
            self.well.resign()

    def _start_round(self, time: int, pieces: str) -> None:
        """With new pieces, and every key up. A start that no referee could have called is ignored.

        A seat that has left loses the round at once.
        """
        if not (self._setup.mode.has_rounds and self.is_stopped and time >= self.time + ROUND_BREAK_MS):
            return
        finished, setup = self.well, self._setup
        self._past, self._past_ms = (self.result_of(self.round), self._past), self.played_ms
        self.round += 1
        self.round_started_at, self.is_stopped, self.attacker, self._garbage_owed = time, False, None, 0
        setup = setup.with_seat(self.seat, handling=finished.handling)._replace(queue=pieces or setup.queue)
        self.well = Engine(setup._replace(seed=draw(setup.seed, ROUNDS, self.round, MAX_SEED + 1)), self.seat)
        self.well.events[:0] = [*finished.events, RoundBegan(time)]
        if self.has_left:
            self.well.resign()
