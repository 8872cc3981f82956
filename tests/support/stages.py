"""Stages played with no page, and through a visit."""

from blockdrop.base.jobs import finish
from blockdrop.modes.stage import Stage
from blockdrop.play.inputs import Input
from blockdrop.replay.recording import Recording
from blockdrop.stages.packs import Pack, reading_file
from blockdrop.stages.playing import setup_of

KEYS = {
    "left": "ArrowLeft",
    "right": "ArrowRight",
    "rotate_cw": "KeyX",
    "rotate_ccw": "KeyZ",
    "hold": "KeyC",
    "soft_drop": "ArrowDown",
    "hard_drop": "Space",
}
GAP = "XXXX..XXXX"
ONE_DROP = Stage(name="One drop", count=2, board=[GAP] * 2, queue="O", deal="nothing", gravity=0)
A_GEM = Stage(
    name="Zoë <b>", goal="rescue", board=["XX*XXX..XX"], queue="O", gravity=0, solution="right right"
)
CLASS_PACK = Pack("Week 1", (ONE_DROP, A_GEM))


def taps_of(solution):
    """With a soft drop to the ground, and a wait after each piece."""
    return [
        step
        for piece in solution.split(",")
        for step in (*piece.replace("soft_drop", "soft_drop " * 20).split(), "hard_drop", 500)
    ]


def played(stage, *steps, game=None):
    """Each step is an action to tap, or ms to wait."""
    game = game or Recording(setup_of(stage).checked())
    for step in steps:
        if isinstance(step, int):
            game.advance_to(game.contest.time + step)
        else:
            for kind in ("press", "release"):
                game.apply(0, Input(game.contest.time, kind, step))
    return game


def solve(visit, solution):
    """From the start of a stage to its verdict."""
    visit.wait_for("playing")
    for step in taps_of(solution):
        visit.wait(step, 100) if isinstance(step, int) else visit.tap(KEYS[step])
    return visit.wait_for("stage_verdict", 5000)


def pack_in(text):
    return finish(reading_file(text))
