"""The live figures of one seat. They are worked out again only when one of them can have changed."""

from collections.abc import Callable, Sequence

from blockdrop.app.player.options import FIGURES
from blockdrop.app.stage.scene import Stats
from blockdrop.play.engine import Engine
from blockdrop.play.mode import Figure
from blockdrop.replay.recording import Recording
from blockdrop.text import catalog, figures

_NOT_COUNTED = "–"
_SECOND_MS = 1000


# In a match, these are of the round.
_OF_A_WELL: dict[Figure, Callable[[Engine], str]] = {
    "score": lambda well: figures.number(well.playfield.score),
    "level": lambda well: str(well.playfield.level),
    "lines": lambda well: str(well.playfield.lines),
    "pieces": lambda well: str(well.playfield.pieces),
    "pps": lambda well: figures.rate(well.playfield.pieces * 1000, well.time, 2),
    "apm": lambda well: figures.rate(well.playfield.attack * 60_000, well.time, 1),
    "back_to_back": lambda well: str(well.playfield.chain.back_to_backs),
    "combo": lambda well: str(max(0, well.playfield.chain.run - 1)),
}
_OF_THE_KEYS: tuple[Figure, ...] = ("kpp", "finesse")
_OF_BONUSES: tuple[Figure, ...] = ("back_to_back", "combo")


class Gauges:
    def __init__(self, seat: int, recording: Recording | None = None) -> None:
        """Keys per piece and finesse are shown only if the recording counts this seat's keys."""
        self._recording, self._tally = recording, recording.tallies.get(seat) if recording else None
        self._as_of: object = None
        self._steady: Stats = ()
        self._decimals: int | None = None  # of the clock, if it is shown
        self.tick_ms = _SECOND_MS  # of that clock
        self._tick: int | None = None
        self._stats: Stats = ()

    def read(self, picked: Sequence[Figure], well: Engine, time_ms: int) -> Stats:
        """The time comes last. A rate moves at each piece and each second, which is often enough to read."""
        playfield = well.playfield
        score = playfield.score if "score" in picked else 0
        second = well.time // _SECOND_MS
        as_of = (
            picked,
            playfield.pieces,
            score,
            second,
            playfield.chain,
            well.status,
            playfield.goal,
            catalog.in_use,
        )
        if as_of != self._as_of:
            self._as_of = as_of
            values = [(name, self._value(name, well)) for name in picked if name != "time"]
            self._steady = tuple([(FIGURES[name].label, value) for name, value in values if value])
            self._decimals = playfield.goal.clock_decimals if "time" in picked else None
            self.tick_ms, self._tick = _SECOND_MS // 10 ** (self._decimals or 0), None
        return self.at(time_ms)

    @property
    def has_clock(self) -> bool:
        return self._decimals is not None

    def at(self, time_ms: int) -> Stats:
        """The figures as they were last read, but for the clock."""
        if self._decimals is None:
            return self._steady
        if (tick := time_ms // self.tick_ms) != self._tick:
            self._tick = tick
            self._stats = (*self._steady, (FIGURES["time"].label, figures.clock(time_ms, self._decimals)))
        return self._stats

    def _value(self, name: Figure, well: Engine) -> str | None:
        """None if this game has no such figure."""
        if name not in _OF_THE_KEYS:
            return _OF_A_WELL[name](well) if well.rules.bonuses or name not in _OF_BONUSES else None
        if not (self._recording and self._tally):
            return None
        if name == "kpp":
            return figures.rate(self._tally.keys, self._tally.pieces, 2)
        return str(self._tally.extra_presses) if self._recording.has_finesse else _NOT_COUNTED
