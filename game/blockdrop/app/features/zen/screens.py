"""Keeps the position, and counts the rows for life, in a mode that goes on from one sitting to the next."""

from blockdrop.app.features.zen.positions import Positions
from blockdrop.app.session.listener import Listener
from blockdrop.play.events import Locked
from blockdrop.play.goals import Readout
from blockdrop.replay.recording import Recording
from blockdrop.text import _, arranged

_FOR_LIFE = _("All rows")


class PositionKeeper(Listener):
    def __init__(self, positions: Positions, recording: Recording) -> None:
        self._positions, self._contest = positions, recording.contest
        self._mode = recording.contest.setup.mode.key
        self._stored = positions.well(self._mode)
        self._show_rows()

    @property
    def is_overtaken(self) -> bool:
        """Whether another tab or an import has stored another well since this game last did."""
        return self._positions.well(self._mode) != self._stored

    def locked(self, seat: int, locks: list[Locked]) -> None:
        self._save(sum(lock.clear.rows for lock in locks))

    def suspended(self) -> None:
        """A piece may have been held since the last lock."""
        self._save(0)

    def _save(self, new_rows: int) -> None:
        well = None if self.is_overtaken else self._contest.lead_well
        self._positions.save(self._mode, well, new_rows)
        if well:
            self._stored = self._positions.well(self._mode)
        if new_rows:
            self._show_rows()

    def _show_rows(self) -> None:
        rows = self._positions.of(self._mode).rows_for_life
        self.readout = Readout(_FOR_LIFE, arranged("{rows}", rows=rows))
