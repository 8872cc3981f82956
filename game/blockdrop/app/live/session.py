"""A live game's phases and clock. It tells its listeners what happens, and neither draws nor stores."""

from collections.abc import Sequence
from typing import Literal

from blockdrop.app.live.drivers import Person
from blockdrop.core import finesse
from blockdrop.play.engine import Engine
from blockdrop.play.events import Event, Locked
from blockdrop.play.inputs import Aim
from blockdrop.replay.recording import Recording

Phase = Literal["countdown", "playing", "break", "ending", "closed"]
Cause = Literal["go", "round_over", "game_over", "count_again", "close"]

# A cause that is not listed for a phase leaves it as it is.
TRANSITIONS: dict[Phase, dict[Cause, Phase]] = {
    # A game that is carried on may have been saved in a break, or on its very last lock.
    "countdown": {
        "go": "playing",
        "round_over": "break",
        "game_over": "ending",
        "count_again": "countdown",
        "close": "closed",
    },
    "playing": {"round_over": "break", "game_over": "ending", "count_again": "countdown", "close": "closed"},
    "break": {"go": "playing", "game_over": "ending", "close": "closed"},
    "ending": {"close": "closed"},
    "closed": {},
}

BEAT_MS = 500
COUNTDOWN_MS = 3 * BEAT_MS  # a break ends with one too
FAST_FALL_MS = 200  # a row. At this speed or more, resuming has a countdown, to find the piece in
ENDING_MS = 1200  # also keeps a last, hurried drop from pressing a button of the results


def beat(ms_left: int) -> int:
    """3, 2, 1, and then 0."""
    return max(0, -(-ms_left // BEAT_MS))


class Listener:
    """Follows a session. Each overrides only what it needs."""

    def happened(self, events: list[list[Event]]) -> None:
        """A list for each seat."""

    def locked(self, seat: int, locks: list[Locked]) -> None:
        """Of a person's seat, or of the lead if only bots play."""

    def counted(self, beat: int) -> None:
        """3, 2, 1, and then 0."""

    def phase_changed(self, before: Phase, phase: Phase) -> None: ...

    def suspended(self) -> None:
        """The player has left the game in play, for now or for good."""


class Session:
    def __init__(
        self,
        recording: Recording,
        people: Sequence[Person],
        listeners: Sequence[Listener],
        *,
        counts_down: bool = True,
    ) -> None:
        """`people` take their seats. They are in the order of the players at this screen."""
        self._recording, self._contest = recording, recording.contest
        self._people, self._listeners = people, listeners
        recording.seat(*people)
        self.phase: Phase = "countdown"
        self._countdown_ms = COUNTDOWN_MS if counts_down else 0
        self.ms_left = self._countdown_ms  # of a countdown, a break or an ending

    def advance(self, ms: int) -> None:
        if self.phase == "countdown":
            self._count_down(ms)
        elif self.phase == "ending":
            self.ms_left -= ms
        elif self.phase != "closed":
            self._recording.advance_to(self._contest.time + ms)
            self._follow_the_game()

    def press(self, player: int, action: str) -> None:
        if self.phase in ("playing", "break"):  # it may yet turn the round that has just ended into a draw
            self._people[player].press(action)
            self._follow_the_game()

    def release(self, player: int, action: str) -> None:
        if self.phase in ("playing", "break"):
            self._people[player].release(action)
            self._follow_the_game()

    def aim(self, player: int, aim: Aim) -> None:
        if self._contest.aim_of(self._people[player].seat) != aim:
            self._people[player].give("aim", aim)

    def suspend(self) -> None:
        for driver in self._recording.drivers:
            driver.let_go()
        if self.phase in ("playing", "break"):
            for listener in self._listeners:
                listener.suspended()

    def resume(self) -> None:
        """With two people, the one who didn't press Resume needs the countdown too."""
        if self.phase == "playing" and len(self._people) < 2 and not _falls_fast(self._contest.lead_well):
            self._take_controls()
        else:
            self._move_on("count_again")

    def close(self) -> None:
        self._move_on("close")

    def _count_down(self, ms: int) -> None:
        finesse.prepare(self._contest.lead_well.rules)
        self._count_to(self.ms_left - ms)
        if (late_ms := -self.ms_left) >= 0:
            self._move_on(self._cause())
            self.advance(late_ms)

    def _count_to(self, ms_left: int) -> None:
        before, self.ms_left = self.ms_left, ms_left
        if beat(ms_left) != beat(before) and ms_left <= COUNTDOWN_MS:
            self._tell_beat()

    def _tell_beat(self) -> None:
        for listener in self._listeners:
            listener.counted(beat(self.ms_left))

    def _follow_the_game(self) -> None:
        if self._contest.has_events:
            events = self._recording.take_events()
            for listener in self._listeners:
                listener.happened(events)
            for seat in self._recording.tallies:
                if locks := [event for event in events[seat] if type(event) is Locked]:
                    for listener in self._listeners:
                        listener.locked(seat, locks)
        if self.phase == "break":
            self._count_to(self._contest.break_left_ms)
        if self.phase == "break" or self._contest.is_over or self._contest.next_round_at:
            self._move_on(self._cause())

    def _cause(self) -> Cause:
        if self._contest.is_over:
            return "game_over"
        return "go" if self._contest.next_round_at is None else "round_over"

    def _move_on(self, cause: Cause) -> None:
        before, phase = self.phase, TRANSITIONS[self.phase].get(cause)
        if phase is None:
            return
        self.phase = phase
        self.ms_left = {"countdown": self._countdown_ms, "ending": ENDING_MS}.get(
            phase, self._contest.break_left_ms
        )
        if phase == "playing":
            self._take_controls()
        elif phase == "countdown" and self.ms_left:
            self._tell_beat()
        for listener in self._listeners:
            listener.phase_changed(before, phase)

    def _take_controls(self) -> None:
        for driver in self._recording.drivers:
            driver.take_controls()


def _falls_fast(well: Engine) -> bool:
    interval = well.playfield.fall_interval(well.time)
    return interval is not None and interval[0] <= FAST_FALL_MS * interval[1]
