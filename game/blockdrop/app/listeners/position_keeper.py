"""Keeps the position, and counts the rows for life, in a mode that goes on from one sitting to the next."""

from blockdrop.app.player.positions import Positions, SavedPosition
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
        self._take(positions.of(self._mode))

    @property
    def is_overtaken(self) -> bool:
        """Whether another tab or an import has stored another well since this game last did."""
        return not self._positions.of(self._mode).has_well_of(self._stored)

    def locked(self, seat: int, locks: list[Locked]) -> None:
        self._save(sum(lock.clear.rows for lock in locks))

    def suspended(self) -> None:
        """A piece may have been held since the last lock."""
        self._save(0)

    def _save(self, new_rows: int) -> None:
        if self.is_overtaken:
            self._positions.save(self._mode, None, new_rows)
        else:
            self._take(self._positions.save(self._mode, self._contest.lead_well, new_rows))

    def _take(self, stored: SavedPosition) -> None:
        self._stored = stored
        self.readout = Readout(_FOR_LIFE, arranged("{rows}", rows=stored.rows_for_life))
