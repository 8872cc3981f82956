"""Games of a player with an instant slide and soft drop, written key by key."""

from blockdrop.play.handling import Handling
from blockdrop.play.inputs import Input
from blockdrop.replay.recording import Recording
from tests.support.setups import setup_of

RACING = Handling(das=100, arr=0, soft_drop=0)


def game(steps, rules="modern", queue="TTTT", **more):
    """A step is a wait, a tap, or a key that goes down (+), comes up (-) or is charged (*)."""
    recording = Recording(setup_of(rules, "endless", queue=queue, **more).with_handling(RACING))
    for step in steps.split():
        if step.isdigit():
            recording.advance_to(recording.contest.time + int(step))
            continue
        for kind in {"+": ["press"], "-": ["release"], "*": ["charge"]}.get(step[0], ["press", "release"]):
            recording.apply(0, Input(recording.contest.time, kind, step.lstrip("+-*")))
    return recording
