"""The figures beside a practice board: its score, or in garbage training its attack and its pace."""

from blockdrop.app.stage.scene import Stats
from blockdrop.play.engine import Engine
from blockdrop.play.falling import NEVER
from blockdrop.play.garbage_training import MostDug
from blockdrop.play.goals import Readout
from blockdrop.play.playfield import Playfield
from blockdrop.text import _, catalog, figures

# Translators: it stands over the seconds until the next attack.
_BURST_IN = _("Burst in")  # made once, as each frame compares it


class PracticeFigures:
    def __init__(self) -> None:
        self._as_of: object = None
        self._stats: Stats = ()

    def read(self, engine: Engine) -> Stats:
        """A rate moves at each piece and each second, which is often enough to read."""
        playfield = engine.playfield
        played_ms = engine.time - playfield.started_at
        as_of = playfield, playfield.pieces, playfield.score, played_ms // 1000, catalog.in_use
        if as_of != self._as_of:
            self._as_of, self._stats = as_of, _stats(playfield, played_ms)
        return self._stats


def _stats(playfield: Playfield, played_ms: int) -> Stats:
    attack, pieces = playfield.attack, playfield.pieces
    if not (playfield.trainer and playfield.trainer.training.is_on):
        return (
            (_("Score"), figures.number(playfield.score)),
            (_("Rows"), str(playfield.lines)),
            (_("Pieces"), str(pieces)),
            (_("Attack"), str(attack)),
        )
    return (
        (_("Attack"), str(attack)),
        (_("APM"), figures.rate(attack * 60_000, played_ms, 1)),
        # Translators: short for "attack a piece", as APM is for "attack a minute".
        (_("APP"), figures.rate(attack, pieces, 2)),
        (_("PPS"), figures.rate(pieces * 1000, played_ms, 2)),
        (MostDug.measure, str(playfield.floor.dug)),
    )


def next_burst(engine: Engine) -> Readout | None:
    trainer = engine.playfield.trainer
    if not (trainer and trainer.training.apm):
        return None
    if trainer.bursts_at == NEVER:
        return Readout(_BURST_IN, "–", 0)
    tenths = -((engine.time - trainer.bursts_at) // 100)  # rounded up
    waited = max(0, 1 - 100 * tenths / trainer.burst_ms)
    return Readout(_BURST_IN, figures.decimal(tenths / 10, 1), round(waited, 2))
