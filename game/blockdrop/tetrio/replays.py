"""Rounds that have been followed, laid end to end as one of our own replays, and as its statistics."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from blockdrop.base.jobs import Job
from blockdrop.play.contestant import ROUND_BREAK_MS
from blockdrop.play.events import Ended
from blockdrop.play.inputs import Input
from blockdrop.play.seats import UNKNOWN, Seat
from blockdrop.replay import match_stats
from blockdrop.replay.replay import Replay
from blockdrop.tetrio import steps
from blockdrop.tetrio.file import Player
from blockdrop.tetrio.match import Round, Side
from blockdrop.tetrio.modes import setup_of


def replay_of(
    rounds: Sequence[Round], players: Sequence[Player], played_at: int, *, is_own: bool
) -> Job[Replay]:
    """The rounds must share their rules. It is seen from the first of `players`, who may be this player."""
    assert rounds[0].options
    logs: list[list[Input]] = [[] for _player in players]
    starts = _starts(rounds)
    for done, (round, start) in enumerate(zip(rounds, starts, strict=True)):
        for log, side in zip(logs, _sides(round, players), strict=True):
            log += [Input(start, "start_round", round.letters)] if start else []
            log += [
                Input(start + time, "step", step=step)
                for time, step in zip(side.times, side.steps, strict=True)
            ]
            log += _ending(side, start + round.ms, is_match=len(players) > 1)
            yield done / len(rounds)
    seats = tuple([Seat(name=each.name) for each in players])
    lone_round = rounds[0].number if len(rounds) == 1 else 0
    setup = setup_of(rounds[0].options, seats, _wins_needed(rounds, players), lone_round)
    setup = setup._replace(queue=rounds[0].letters)
    if len(players) == 1:
        setup = setup.with_lead(name="") if is_own else setup.with_lead(id=UNKNOWN)
    elif is_own:
        setup = setup._replace(room_seat=0)
    return Replay(setup, tuple(map(tuple, logs)), starts[-1] + rounds[-1].ms, "chosen_seed", played_at)


def statistics_of(rounds: Sequence[Round], players: Sequence[Player]) -> list[match_stats.Round]:
    """On the clock of their replay."""
    counted = []
    for round, start in zip(rounds, _starts(rounds), strict=True):
        sides = _sides(round, players)
        events = [[*side.outcomes, *[Ended(side.ms, False)] * side.game.topped_out] for side in sides]
        winner = next((seat for seat, player in enumerate(players) if round.is_won_by(player)), None)
        counted.append(match_stats.counted_round(events, start, round.ms, winner))
    return counted


def _starts(rounds: Sequence[Round]) -> list[int]:
    return [*accumulate([round.ms + ROUND_BREAK_MS for round in rounds[:-1]], initial=0)]


def _sides(round: Round, players: Sequence[Player]) -> list[Side]:
    by_id = {side.game.player.id: side for side in round.sides}
    return [by_id[player.id] for player in players]


def _ending(side: Side, time: int, *, is_match: bool) -> list[Input]:
    """The file says who won. The winner played on until the news came."""
    end = Input(time, "step", step=partial(steps.end, side.game.has_won))
    if not is_match:
        return [end]
    return [*[end] * (not side.game.has_won), Input(time, "stop_round")]


def _wins_needed(rounds: Sequence[Round], players: Sequence[Player]) -> int:
    """So many that the match can't be won before its last round."""
    return 1 + max([sum([round.is_won_by(player) for round in rounds[:-1]]) for player in players])
