"""What every bot's seat shares: it asks a mind, and presses keys in a `Recording` as a person would."""

from collections import deque
from collections.abc import Callable, Sequence

from blockdrop.base.jobs import Job, Waiting
from blockdrop.bot.mind import Forfeit, Mind, Turn
from blockdrop.bot.pace import Pace, steady
from blockdrop.bot.position import Move, room_in
from blockdrop.bot.taps import Tap
from blockdrop.play.contest import Contest
from blockdrop.play.engine import Engine
from blockdrop.play.falling import NEVER, FallingPiece
from blockdrop.play.inputs import Input
from blockdrop.play.sight import as_seen
from blockdrop.replay.drivers import Driver, Steered
from blockdrop.replay.recording import Recording

STRIDE_MS = 100  # of a game that is played as fast as it can be thought
_MOST_BEHIND_MS = 1500  # that hands catch up on. More would come as a burst that nobody asked for


class Hands(Driver):
    uses_workers = True

    def __init__(self, seat: int, mind: Mind, pace: Pace) -> None:
        super().__init__(seat)
        self.mind, self._own_pace = mind, pace
        self.pace = pace  # for the piece in play
        self._turn: tuple[Engine, int, int] | None = None  # the well, its pieces locked and its rows dug
        self._thought: Job[list[Move]] | None = None
        self._moves: list[Move] = []
        self._taps: deque[Tap] = deque()
        self._drop_at = 0  # on the clock of the well below
        self._timed_well: Engine | None = None
        self._rivals: list[Engine] = []  # the other wells that were in play as this turn began

    def think(self, contest: Contest) -> bool:
        """It may raise a Forfeit."""
        self.notice(contest)
        if self._thought is None or contest.is_over or contest.wells[self.seat].status != "playing":
            self.is_thinking_here = False
            return False
        try:
            self.is_thinking_here = not isinstance(next(self._thought), Waiting)
        except StopIteration as finished:
            self._thought, self._moves, self.is_thinking_here = None, finished.value, False
        except Forfeit as forfeit:
            forfeit.seat = self.seat
            raise
        return self.is_thinking_here

    @property
    def is_ready(self) -> bool:
        return bool(self._taps) or self._thought is None

    def notice(self, contest: Contest) -> None:
        """Take in a new piece or round, if there is one."""
        well = contest.wells[self.seat]
        if well.falling is None or not contest.is_in_play(self.seat):
            self.due, self._turn = NEVER, None
            return
        # Garbage that goes without a lock has dissolved with the stack, and the piece has started again.
        turn = well, well.playfield.pieces, well.playfield.floor.dug
        if self._turn != turn:
            self._turn = turn
            self._rivals = [each for each in contest.wells if each is not well and each.status == "playing"]
            self._taps.clear()
            self._schedule_drop(well)
            self.due = contest.time + self._begin_turn(well, well.falling)

    def act(self, game: Steered, contest: Contest) -> None:
        """Settle on a move, or make its next tap."""
        well = contest.wells[self.seat]
        if self._taps:
            action = self._taps.popleft().action
            game.apply(self.seat, Input(contest.time, "press", action))
            game.apply(self.seat, Input(contest.time, "release", action))
        else:
            self._taps.extend(self._settle(well))
        if self._taps:
            self.due = contest.time + self._taps[0].time - well.time
        else:
            self._turn = None

    def _begin_turn(self, well: Engine, falling: FallingPiece) -> int:
        """Returns the ms until it should settle on a move."""
        raise NotImplementedError

    def _settle(self, well: Engine) -> list[Tap]:
        """With no taps, the turn begins again."""
        raise NotImplementedError

    def _ask(self, well: Engine, after: Move | None = None) -> Turn:
        turn = Turn(as_seen(well), after)
        if len(self._rivals) == 1:
            turn = turn._replace(rival_room=room_in(self._rivals[0]))
        self._thought, self.is_thinking_here = self.mind(turn), True
        return turn

    def _schedule_drop(self, well: Engine) -> None:
        """A steady pace makes up for a piece that locked early, by as much as one piece's time."""
        if self._own_pace.catches_up:
            self._keep_the_beat(well)
            return
        early = self._drop_at - well.time if self.pace.is_steady and well is self._timed_well else 0
        owed = min(max(0, early), self.pace.piece_ms)
        self._drop_at = well.time + owed + self.pace.piece_ms - well.rules.entry_delay_ms
        self._timed_well = well

    def _keep_the_beat(self, well: Engine) -> None:
        """Each drop is due one piece's time after the last was, and the hands hurry when that is soon."""
        piece_ms, now = self._own_pace.piece_ms, well.time
        last = self._drop_at if well is self._timed_well else now
        self._drop_at = min(max(last, now - _MOST_BEHIND_MS), now + piece_ms) + piece_ms
        self._timed_well = well
        self.pace = steady(max(0, self._drop_at - now))._replace(piece_ms=piece_ms)


def think_and_advance(recording: Recording, time: int) -> None:
    """Toward `time`, as far as the next thought. For minds that answer without the page having a turn."""
    for driver in recording.drivers:
        while driver.think(recording.contest):
            pass
    recording.advance_to(time)


def play_out(
    recording: Recording,
    bots: Sequence[Hands],
    *,
    max_pieces: int | None = None,
    on_piece: Callable[[Recording], None] | None = None,
) -> None:
    """Until the game ends, or the lead seat has locked `max_pieces`."""
    recording.seat(*bots)
    contest = recording.contest
    while not contest.is_over and (max_pieces is None or recording.tally.pieces < max_pieces):
        pieces = recording.tally.pieces
        think_and_advance(recording, contest.time + STRIDE_MS)
        recording.take_events()
        if on_piece and recording.tally.pieces != pieces:
            on_piece(recording)
