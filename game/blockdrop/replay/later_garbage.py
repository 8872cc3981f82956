"""Finding the attacks that a seat got from some moment of a replay on."""

from bisect import bisect_left

from blockdrop.base.jobs import Job
from blockdrop.play.contestant import Contestant
from blockdrop.play.engine import Engine
from blockdrop.play.events import Locked
from blockdrop.play.garbage_script import Script, Scripted
from blockdrop.replay.pieces import stepping
from blockdrop.replay.replay import Replay

MOST_ATTACKS = 100  # about five minutes of a fight

_STEPS_A_SLICE = 100


def garbage_from(replay: Replay, seat: int, time: int, well: Engine) -> Job[Script]:
    """Those that wait in `well`, which is the seat's at that time, and those of the rest of its round."""
    then, start = well.playfield, time - well.time
    arrivals = [(attack, 0) for attack in then.incoming.attacks]  # each with the locks before it
    received, locked_at = then.incoming.received, list[int]()
    contestant = Contestant(replay.setup, seat)
    for done, _ in enumerate(stepping(contestant, replay) if replay.setup.is_match or then.trainer else ()):
        events, now = contestant.well.take_events(), contestant.well.playfield
        if contestant.round_started_at > start or len(arrivals) > MOST_ATTACKS:
            break
        if contestant.round_started_at == start:
            if now.pieces > then.pieces:
                locked_at += [each.time for each in events if type(each) is Locked]
            if (new := now.incoming.received - received) > 0:
                arrivals += [(attack, len(locked_at)) for attack in now.incoming.attacks[-new:]]
                received += new
        if done % _STEPS_A_SLICE == 0:
            yield contestant.time / max(1, replay.end_time)
    attacks = [
        Scripted(each.rows, each.hole, locks, max(locks, bisect_left(locked_at, each.ready_at)))
        for each, locks in arrivals[:MOST_ATTACKS]
    ]
    return Script(tuple(attacks), then.pieces, then.sent)
