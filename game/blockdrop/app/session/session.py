"""A live game: its seats, its phase and its clock. It tells its listeners, and shows nothing."""

from collections.abc import Sequence

from blockdrop.app.session.drivers import Person
from blockdrop.app.session.listener import Listener
from blockdrop.app.session.phases import COUNTDOWN_MS, ENDING_MS, TRANSITIONS, Cause, Phase, beat
from blockdrop.core import finesse
from blockdrop.play.engine import Engine
from blockdrop.play.events import Locked
from blockdrop.play.inputs import Aim
from blockdrop.replay.recording import Recording

FAST_FALL_MS = 200  # a row; from here on, resuming needs a countdown to find the piece in


class Session:
    def __init__(self, recording: Recording, people: Sequence[Person], listeners: Sequence[Listener]) -> None:
        """`people` take their seats. They are in the order of the players at this screen."""
        self._recording, self._contest = recording, recording.contest
        self._people, self._listeners = people, listeners
        recording.seat(*people)
        self.phase: Phase = "countdown"
        self.ms_left = COUNTDOWN_MS  # of a countdown, a break or an ending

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
        events = self._recording.take_events()
        if any(events):
            for listener in self._listeners:
                listener.happened(events)
            for seat in self._recording.tallies:
                if locks := [event for event in events[seat] if type(event) is Locked]:
                    for listener in self._listeners:
                        listener.locked(seat, locks)
        if self.phase == "break":
            self._count_to(self._contest.break_left_ms)
        elif not any(events):  # nothing else can end a round or a game
            return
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
        self.ms_left = {"countdown": COUNTDOWN_MS, "ending": ENDING_MS}.get(
            phase, self._contest.break_left_ms
        )
        if phase == "playing":
            self._take_controls()
        elif phase == "countdown":
            self._tell_beat()
        for listener in self._listeners:
            listener.phase_changed(before, phase)

    def _take_controls(self) -> None:
        for driver in self._recording.drivers:
            driver.take_controls()


def _falls_fast(well: Engine) -> bool:
    interval = well.rules.fall_interval(well.playfield.level)
    return interval is not None and interval[0] <= FAST_FALL_MS * interval[1]
