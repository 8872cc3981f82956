"""Matches that a test steers by hand."""

from blockdrop.play.inputs import Input

QUAD = ("rotate_cw", "right", "right", "right", "right", "hard_drop")  # of an I, into the last column


def tap(recording, seat, *actions):
    for action in actions:
        for kind in ("press", "release"):
            recording.apply(seat, Input(recording.contest.time, kind, action))


def top_out(recording, seat):
    while recording.contest.wells[seat].status == "playing":
        tap(recording, seat, "hard_drop")


def wait(recording, ms):
    recording.advance_to(recording.contest.time + ms)


def as_released(state, ending):
    """A state, less the keys that have been added since this ending was recorded."""
    return {key: state[key] for key in ending}
