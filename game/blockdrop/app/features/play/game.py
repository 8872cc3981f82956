"""An ordinary game, which is measured against the player's best as it goes."""

from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.live.session import Listener, Phase
from blockdrop.app.screen import App
from blockdrop.app.stage.cues import Cues
from blockdrop.app.stage.scene import Scene
from blockdrop.play.contest import Contest
from blockdrop.play.events import Locked
from blockdrop.play.rankings import Outcome
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.tally import Point, time_to_reach
from blockdrop.saves.entries import may_count
from blockdrop.saves.history import History
from blockdrop.saves.records import Records
from blockdrop.saves.tables import table_of


class GameScreen(LiveScreen):
    def __init__(self, app: App, recording: Recording) -> None:
        self._splits = Splits(app.saves.history, recording)
        best_watch = BestWatch(app.saves.records, app.stage.cues, recording)
        super().__init__(app, recording, [self._splits, best_watch])

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        scene = super()._scene_of(contest, count)
        split_ms = self._splits.latest_ms
        return scene if split_ms is None else (scene[0]._replace(split_ms=split_ms), *scene[1:])


class Splits(Listener):
    """How far ahead of the best game, or behind it, each clear comes."""

    def __init__(self, history: History, recording: Recording) -> None:
        self._records, self._recording = history.records, recording
        self._table = table_of(recording.contest.setup)
        self._best_pace: list[Point] = []
        self.latest_ms: int | None = None
        history.follow(self._table)

    def phase_changed(self, before: Phase, phase: Phase) -> None:
        """The best is read when play starts, which gives the database the countdown to answer in."""
        if phase == "playing" and self._recording.contest.lead_well.playfield.goal.has_splits:
            best = self._records.best(self._table)
            self._best_pace = best.summary.pace if best else []

    def locked(self, seat: int, locks: list[Locked]) -> None:
        if self._best_pace and any(lock.full_rows for lock in locks):
            progress = self._recording.tally.progress
            then = time_to_reach(self._best_pace, progress)
            self.latest_ms = self._recording.contest.time - then if then is not None and progress else None


class BestWatch(Listener):
    """Cheers at the moment that the game beats the best: as the score passes it, or at a faster finish."""

    def __init__(self, records: Records, cues: Cues, recording: Recording) -> None:
        self._records, self._cues, self._recording = records, cues, recording
        setup = recording.contest.setup
        self._table, self._ranking = table_of(setup), setup.mode.to_win().ranking
        self._counts = may_count(Replay(setup, (), 0, recording.origin))
        self._to_beat: int | None = None
        self._has_looked = False

    def phase_changed(self, before: Phase, phase: Phase) -> None:
        if phase == "playing" and self._counts and not self._has_looked:  # the database has answered by now
            best, self._has_looked = self._records.best(self._table), True
            self._to_beat = best.result if best else None
            if self._is_ahead() or (best and best.summary.played_at == self._recording.played_at):
                self._to_beat = None  # a resumed game that is already ahead was cheered before
        elif phase == "ending":
            self._cheer_if_ahead()

    def locked(self, seat: int, locks: list[Locked]) -> None:
        self._cheer_if_ahead()

    def _cheer_if_ahead(self) -> None:
        if self._is_ahead():
            self._to_beat = None
            self._cues.cheer_the_best(0)

    def _is_ahead(self) -> bool:
        if self._to_beat is None:
            return False
        contest, tally = self._recording.contest, self._recording.tally
        progressed_at, progress = tally.pace[-1] if tally.pace else (0, 0)
        result = self._ranking.result(
            Outcome(contest.status, contest.time, tally.score, progress, progressed_at)
        )
        return result is not None and (
            result < self._to_beat if self._ranking.lowest_first else result > self._to_beat
        )
