"""A game on known pieces, with a recorded one running beside it."""

from blockdrop.app.features.challenges.pacer import Pacer
from blockdrop.app.features.challenges.races import Races
from blockdrop.app.features.challenges.rivals import Race
from blockdrop.app.features.challenges.stored import Challenges
from blockdrop.app.games import is_worth_keeping
from blockdrop.app.live.screen import Live, LiveScreen
from blockdrop.app.navigator import Navigator
from blockdrop.app.stage.scene import SMALL, Scene
from blockdrop.app.stage.stage import still_for
from blockdrop.app.ui.nodes import Child, el
from blockdrop.play.contest import Contest
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from blockdrop.saves.records import Placing
from blockdrop.text import _


class RaceScreen(LiveScreen):
    def __init__(self, go: Navigator, live: Live, recording: Recording, races: Races, race: Race) -> None:
        super().__init__(go, live, recording)
        self._races, self._race, self._rival_name = races, race, race.rival_name
        self._pacer = Pacer(race.challenge)
        self._pacer.advance_to(self.contest.time)

    def advance(self, ms: int) -> None:
        # A game that can't be lost has no end of its own, so it lasts as long as theirs did.
        is_timed = self.contest.setup.mode.forgives_top_out and self.name == "playing"
        left_ms = max(0, self._race.challenge.outcome.time_ms - self.contest.time)
        super().advance(min(ms, left_ms) if is_timed else ms)
        events, well = self._pacer.advance_to(self.contest.time), self._pacer.well
        if events and well:
            self._stage.react([events], [well], places=(SMALL,))
        if is_timed and ms >= left_ms:
            self._end()

    def quit(self) -> None:
        """A long game that is well under way gets its verdict."""
        if is_worth_keeping(self.recording):
            self._end()
        else:
            super().quit()

    def restart(self) -> None:
        if is_worth_keeping(self.recording):
            self._note_result()
        super().restart()

    def play_again(self) -> None:
        self._races.start(self._race)

    def _play_on(self) -> None:
        self.go.race(self.recording, self._race)

    def _show_results(self, placing: Placing) -> None:
        self._note_result()
        self.go.race_over(self, self._race)

    def _note_result(self) -> None:
        Challenges(self._saves).note_own(self.contest.setup, summarise(self.recording).outcome)

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        scene, pacer = super()._scene_of(contest, count), self._pacer
        scene = scene._replace(lead=pacer.lead_of(self.recording.tally.pace))
        self._unchanged_until = min(self._unchanged_until, pacer.changes_at)
        if (well := pacer.well) is None:
            return scene
        if well.status == "playing" and well.time == contest.time:
            self._unchanged_until = min(self._unchanged_until, contest.time + still_for(well))
        view = self._stage.view_of(well, SMALL)
        view = view._replace(piece=None) if count and not contest.time else view
        return scene._replace(wells=(*scene.wells, view), caption=self._rival_name)

    def in_the_pause(self) -> list[Child]:
        challenge = self._race.challenge
        mark = _("{name}: {result}", name=self._rival_name, result=challenge.goal.headline(challenge.outcome))
        return [el("p.note", mark)]
