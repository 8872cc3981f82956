"""A game that someone is to beat, on the same pieces."""

from typing import NamedTuple

from blockdrop.base.jobs import Job, stage
from blockdrop.play.goals import Goal
from blockdrop.play.rankings import Outcome
from blockdrop.play.setup import Setup
from blockdrop.replay.codec import writing_logs
from blockdrop.replay.playback import Playback, load, resume
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary, summarise
from blockdrop.replay.tally import Point
from blockdrop.replay.taps import read_taps, write_taps

LONGEST_LINK = 1900  # a Discord message takes 2,000 characters, and a sentence may go with the link


class Challenge(NamedTuple):
    setup: Setup  # the sender's name and id are the lead seat's
    outcome: Outcome
    pace: list[Point]
    is_verified: bool = False  # whether the outcome came from playing the game again, on this device
    playback: Playback | None = None  # without it, there is only the pace to race
    taps: str | None = None  # the inputs in short, if they are few enough for a link
    words: str = ""  # the logs as a replay writes them

    @property
    def name(self) -> str:
        return self.setup.seats[self.setup.lead].name

    @property
    def is_own(self) -> bool:
        """Whether a person played it, and has no id. app/player/identity.py says why that is the player."""
        return self.setup.has_person and not self.setup.seats[self.setup.lead].id

    @property
    def goal(self) -> Goal:
        return self.setup.mode.to_win()

    def signed(self, name: str, id: str) -> "Challenge":
        """A dated mode is sent as the one that can be played on any day."""
        return self._replace(
            setup=self.setup.with_lead(name=name, id=id)._replace(mode=self.setup.mode.undated())
        )

    @property
    def replay(self) -> Replay | None:
        """With the name and the id that the challenge has now."""
        return self.playback.replay._replace(setup=self.setup) if self.playback else None

    def setup_to_race(self) -> Setup:
        """The same pieces from the same position."""
        setup = self.setup
        return setup._replace(mode=setup.mode.undated(), unused_options=()).seated()


def of_summary(summary: Summary) -> Challenge:
    return Challenge(summary.setup, summary.outcome, summary.pace)


def of_replay(replay: Replay) -> Job[Challenge]:
    playback = yield from stage(load(replay), 0, 0.9)
    taps = yield from stage(_taps_of(playback), 0.9, 1)
    words = yield from stage(writing_logs(replay), 1, 1)
    return Challenge(
        replay.setup, playback.summary.outcome, playback.summary.pace, True, playback, taps, words
    )


def winners_game(replay: Replay) -> Job[Replay]:
    """A match between two people as the game of one of them, so that it can be raced.

    In a fight it is the whole match, with the loser in the bot's seat. In a race it is the first round alone.
    """
    setup = replay.setup
    if not setup.mode.rivals:
        return (yield from _first_round(replay))
    winner = (yield from resume(replay)).contest.standings.winner or 0
    (loser,) = setup.rivals_of(winner)
    rival = setup.mode.rivals[0]._replace(
        handling=setup.seats[loser].handling, handicap=setup.seats[loser].handicap
    )
    logs = [
        tuple(
            [each._replace(sender=sender) if each.kind == "garbage" else each for each in replay.logs[seat]]
        )
        for seat, sender in ((winner, 1), (loser, 0))
    ]
    return replay._replace(setup=setup._replace(seats=(setup.seats[winner], rival)), logs=tuple(logs))


def _first_round(replay: Replay) -> Job[Replay]:
    stops = [each.time for each in replay.logs[0] if each.kind == "stop_round"]
    first = replay._replace(end_time=min(stops, default=replay.end_time))
    contest = (yield from resume(first)).contest
    winner = next((seat for seat in replay.setup.people if seat not in contest.losers), 0)
    log = [
        each
        for each in replay.logs[winner]
        if each.time <= first.end_time and each.kind in ("press", "release", "charge", "handling")
    ]
    return first._replace(
        setup=replay.setup._replace(seats=(replay.setup.seats[winner],)), logs=(tuple(log),)
    )


def _taps_of(playback: Playback) -> Job[str | None]:
    """A replay from elsewhere can hold inputs that no keyboard gives, so the taps are tried first."""
    replay = playback.replay
    if replay.setup.is_match or len(replay.logs[0]) > LONGEST_LINK:
        return None
    taps = write_taps(replay)
    if len(taps) > LONGEST_LINK:
        return None
    again = summarise((yield from resume(replay._replace(logs=(read_taps(taps),)))))
    return taps if again == playback.summary else None


def standing(goal: Goal, outcome: Outcome) -> tuple[bool, int]:
    """The greater is the better. Of two that take no rank, that is the one that got further."""
    result = goal.ranking.result(outcome)
    if result is None:
        return False, outcome.progress
    return True, -result if goal.ranking.lowest_first else result


def compare(goal: Goal, mine: Outcome, theirs: Outcome) -> int:
    """1 if mine is better, -1 if theirs is, and 0 for a tie."""
    first, second = standing(goal, mine), standing(goal, theirs)
    return (first > second) - (first < second)
