"""A game in play that has a script, whose answers may come late.

The well plays on while the script thinks, so no key waits for it. When the answer comes, the well goes back
to the moment of the call, takes the changes, and is given the keys since then again. So the game is the same
however long each answer took.
"""

from collections.abc import Callable
from typing import NamedTuple

from blockdrop.base.jobs import Job, Waiting
from blockdrop.play.contestant import Contestant
from blockdrop.play.events import Event
from blockdrop.play.scripted import SECOND_MS, Call, Changes, ScriptedWell
from blockdrop.play.setup import Setup
from blockdrop.replay.drivers import Driver
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Origin

# It is given a copy of the well. Its job yields `Waiting` while the answer is on its way.
Answerer = Callable[[ScriptedWell, Call], Job[Changes]]


class _Question(NamedTuple):
    call: Call
    job: Job[Changes]
    contestant: Contestant  # as it was
    inputs: int  # in the log by then


class ScriptedRecording(Recording):
    def __init__(self, setup: Setup, answerer: Answerer, origin: Origin, played_at: int = 0) -> None:
        super().__init__(setup, origin, played_at)
        self._answerer, self._next_second = answerer, SECOND_MS
        self._question: _Question | None = None
        self._told: set[tuple[type, Event]] = set()  # since the question; these may happen again

    @property
    def late_ms(self) -> int:
        """How far the game has gone past the call that is still unanswered."""
        return self.contest.time - self._question.contestant.time if self._question else 0

    def seat(self, *drivers: Driver) -> None:
        super().seat(*drivers)
        self._has_only_a_person = False  # the clock must stop at each call

    def take_events(self) -> list[list[Event]]:
        self._note_as_told()
        return super().take_events()

    def _note_as_told(self) -> None:
        events = {(type(each), each) for each in self.contest.lead_well.events}
        self._told = self._told | events if self._question else set()

    def listen(self) -> None:
        """Makes any call that is due, and takes any answer that has come. It may raise a Forfeit."""
        if self._question and (changes := _answer_of(self._question.job)) is not None:
            self._go_back(self._question, changes)
        self._move_on(self.contest.time)

    def _move_on(self, time: int) -> None:
        contest = self.contest
        while True:
            self._make_calls()
            stop = time if self._question else min(time, self._next_second, contest.next_due())
            was_there = contest.time >= time
            contest.advance_to(max(stop, contest.time))
            if was_there or contest.is_over:
                return

    def _make_calls(self) -> None:
        (contestant,) = self.contest.contestants
        well = contestant.well
        assert isinstance(well, ScriptedWell)
        while not self._question and (call := well.call_due(self._next_second)):
            self._next_second += SECOND_MS * (call.name == "on_second")
            job = self._answerer(well.copy(), call)
            if (changes := _answer_of(job)) is None:
                self._question = _Question(call, job, contestant.copy(), len(self.logs[0]))
            else:
                self._take(call, changes)

    def _take(self, call: Call, changes: Changes) -> None:
        if given := call.answered(self.contest.time, changes):
            self.logs[0].append(given)
            self.contest.apply(0, given)

    def _go_back(self, question: _Question, changes: Changes) -> None:
        self._note_as_told()
        contest, log = self.contest, self.logs[0]
        now, keys, events = contest.time, log[question.inputs :], contest.lead_well.events
        del log[question.inputs :]
        self._question, contest.contestants[0] = None, question.contestant
        contest.advance_to(question.contestant.time)
        self._take(question.call, changes)
        well = contest.lead_well
        events += well.take_events()
        for key in keys:
            self.apply(0, key)
        self.advance_to(now)
        well.events = events + [each for each in well.events if (type(each), each) not in self._told]


def _answer_of(job: Job[Changes]) -> Changes | None:
    """None while it is on its way."""
    try:
        while not isinstance(next(job), Waiting):
            pass
    except StopIteration as done:
        changes: Changes = done.value
        return changes
    return None
