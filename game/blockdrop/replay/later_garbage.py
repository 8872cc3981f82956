"""Finding the attacks that a seat got from some moment of a replay on."""

from bisect import bisect_left
from itertools import groupby, islice
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.play.contestant import Contestant
from blockdrop.play.engine import Engine
from blockdrop.play.events import Locked
from blockdrop.play.garbage import Attack, Incoming
from blockdrop.play.garbage_script import Script, Scripted
from blockdrop.replay.pieces import stepping
from blockdrop.replay.replay import Replay

MOST_ROWS = 300  # about five minutes of a fight

_STEPS_A_SLICE = 100


class _Row(NamedTuple):
    hole: int
    locks: int  # before it arrived
    ready_at: int


def garbage_from(replay: Replay, seat: int, time: int, well: Engine) -> Job[Script]:
    """What waits in `well`, which is the seat's at that time, and what comes in the rest of its round.

    It goes row by row, since a messy attack's holes are drawn only as they rise.
    """
    then, start = well.playfield, time - well.time
    rows, locked_at = _rows_of(then.incoming.attacks, 0), list[int]()
    before, gone = then.incoming, 0  # of those rows
    contestant = Contestant(replay.setup, seat)
    for done, _ in enumerate(stepping(contestant, replay) if replay.setup.is_match or then.trainer else ()):
        events, now = contestant.well.take_events(), contestant.well.playfield
        if contestant.round_started_at > start or gone >= MOST_ROWS:
            break
        if contestant.round_started_at == start and now.pieces >= then.pieces:
            for lock in [each for each in events if type(each) is Locked and now.pieces > then.pieces]:
                locked_at.append(lock.time)
                holes = [] if lock.full_rows else before.rise(lock.time, now.rules.garbage)[0]
                for at, hole in enumerate(holes[: max(0, len(rows) - gone)], gone):
                    rows[at] = rows[at]._replace(hole=hole)
                gone += len(holes) + lock.cancelled
            if now.incoming.received >= before.received:
                rows += _rows_of(_new_in(now.incoming, before), len(locked_at))[
                    : max(0, MOST_ROWS - len(rows))
                ]
                before = now.incoming
        if done % _STEPS_A_SLICE == 0:
            yield contestant.time / max(1, replay.end_time)
    attacks = [
        Scripted(len([*same]), hole, locks, max(locks, bisect_left(locked_at, ready_at)))
        for (hole, locks, ready_at), same in groupby(rows)
    ]
    return Script(tuple(attacks), then.pieces, then.sent)


def _new_in(incoming: Incoming, before: Incoming) -> tuple[Attack, ...]:
    count = incoming.received - before.received
    return incoming.attacks[-count:] if count else ()


def _rows_of(attacks: tuple[Attack, ...], locks: int) -> list[_Row]:
    rows = (_Row(each.hole, locks, each.ready_at) for each in attacks for _row in range(each.rows))
    return [*islice(rows, MOST_ROWS)]
