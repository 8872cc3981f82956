"""An ordinary game: it is timed against the best, and a sitting keeps its position."""

from blockdrop.app.listeners.best_watch import BestWatch
from blockdrop.app.listeners.position_keeper import PositionKeeper
from blockdrop.app.listeners.splits import Splits
from blockdrop.app.navigator import Navigator
from blockdrop.app.player.positions import Positions
from blockdrop.app.screens.live import Live, LiveScreen
from blockdrop.app.stage.scene import Scene
from blockdrop.play.contest import Contest
from blockdrop.replay.recording import Recording
from blockdrop.saves.journals import is_sitting


class GameScreen(LiveScreen):
    def __init__(self, go: Navigator, live: Live, recording: Recording) -> None:
        self._splits = Splits(live.saves.history, recording)
        self._keeper = PositionKeeper(Positions(live.saves), recording) if is_sitting(recording) else None
        listeners = [self._splits, BestWatch(live.saves.records, live.stage.cues, recording)]
        super().__init__(go, live, recording, [*listeners, self._keeper] if self._keeper else listeners)

    def enter(self) -> None:
        if (
            self._keeper and self._keeper.is_overtaken
        ):  # during the pause. The newer well is the one to go on with
            self._session.close()
            self.play_again()
        else:
            super().enter()

    def restart(self) -> None:
        if not self._keeper:
            super().restart()
            return
        self._session.close()
        Positions(self._saves).empty_the_well(self.contest.setup.mode.key)
        self.play_again()

    def quit(self) -> None:
        if not (self._keeper and self.recording.pieces):
            super().quit()
            return
        self._session.close()
        self._out.send.forget_link()
        self.go.game_over(self, None)

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        scene = super()._scene_of(contest, count)
        if self._keeper:
            return scene._replace(readout=self._keeper.readout)
        return scene if self._splits.latest_ms is None else scene._replace(split_ms=self._splits.latest_ms)
