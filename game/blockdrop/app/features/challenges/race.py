"""A game on known pieces, with a recorded one running beside it."""

from contextlib import suppress

from blockdrop.app import games
from blockdrop.app.features.challenges.pacer import Pacer
from blockdrop.app.features.challenges.results import RaceResultsScreen
from blockdrop.app.features.challenges.rivals import Race, Rival, race_of, remember
from blockdrop.app.features.challenges.stored import Challenges, of_entry, reopening
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.player.identity import id_in
from blockdrop.app.screen import App
from blockdrop.app.stage.scene import Scene
from blockdrop.app.stage.stage import still_for
from blockdrop.app.ui.nodes import Child, el
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage
from blockdrop.play.contest import Contest
from blockdrop.replay.challenge import Challenge, of_replay, winners_game
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import summarise
from blockdrop.saves.entries import Entry
from blockdrop.saves.records import Placing
from blockdrop.text import _

_LINING_UP = _("Setting up the race")


def start_race(app: App, race: Race) -> None:
    recording = games.recording_of(app, race.challenge.setup_to_race(), "chosen_seed")
    remember(app.saves, recording, race)
    app.home(RaceScreen(app, recording, race))


def against_replay(app: App, replay: Replay) -> None:
    if not replay.setup.can_be_raced:
        raise PlayerError(_("This game can't be raced."))

    def finding() -> Job[Challenge]:
        game = (yield from stage(winners_game(replay), 0, 0.5)) if replay.setup.is_between_people else replay
        return (yield from stage(of_replay(game), 0.5, 1))

    rival: Rival = "friend" if id_in(replay.setup) else "replay"
    app.run(_LINING_UP, finding(), lambda challenge: start_race(app, Race(challenge, rival)))


def against_best(app: App, best: Entry) -> None:
    app.run(_LINING_UP, of_entry(app.saves, best), lambda challenge: start_race(app, Race(challenge, "best")))


def resume_race(app: App, recording: Recording) -> None:
    def finding() -> Job[Race | None]:
        yield from stage(app.saves.settled(), 0, 0)
        if stored := race_of(app.saves, recording):
            with suppress(PlayerError):
                return Race((yield from reopening(stored.code, stored.verified)), stored.rival)
        return None

    def go_on(race: Race | None) -> None:
        if race:
            app.home(RaceScreen(app, recording, race))
        else:
            games.show(app, recording)

    app.run(_LINING_UP, finding(), go_on)


class RaceScreen(LiveScreen):
    def __init__(self, app: App, recording: Recording, race: Race) -> None:
        super().__init__(app, recording)
        self._race, self._rival_name = race, race.rival_name
        self._pacer = Pacer(race.challenge)
        self._pacer.advance_to(self.contest.time)

    def advance(self, ms: int) -> None:
        # A game that can't be lost has no end of its own, so it lasts as long as theirs did.
        is_timed = self.contest.setup.mode.forgives_top_out and self.name == "playing"
        left_ms = max(0, self._race.challenge.outcome.time_ms - self.contest.time)
        super().advance(min(ms, left_ms) if is_timed else ms)
        events, well = self._pacer.advance_to(self.contest.time), self._pacer.well
        if events and well:
            self._stage.react(events, well, len(self._views.seats), "medium")
        if is_timed and ms >= left_ms:
            self._end()

    def quit(self) -> None:
        """A long game that is well under way gets its verdict."""
        if games.is_worth_keeping(self.recording):
            self._end()
        else:
            super().quit()

    def restart(self) -> None:
        if games.is_worth_keeping(self.recording):
            self._note_result()
        super().restart()

    def play_again(self) -> None:
        start_race(self.app, self._race)

    def _play_on(self) -> None:
        self.app.home(RaceScreen(self.app, self.recording, self._race))

    def _show_results(self, placing: Placing) -> None:
        self._note_result()
        self.app.home(RaceResultsScreen(self.app, self, self._race))

    def _note_result(self) -> None:
        Challenges(self.app.saves).note_own(self.contest.setup, summarise(self.recording).outcome)

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        scene, pacer = super()._scene_of(contest, count), self._pacer
        scene = (scene[0]._replace(lead=pacer.lead_of(self.recording.tally.pace)), *scene[1:])
        self._unchanged_until = min(self._unchanged_until, pacer.changes_at)
        if (well := pacer.well) is None:
            return scene
        if well.status == "playing" and well.time == contest.time:
            self._unchanged_until = min(self._unchanged_until, contest.time + still_for(well))
        view = self._stage.view_of(well, len(scene), "medium", caption=self._rival_name)
        piece = None if count and not contest.time else view.piece
        return (*scene, view._replace(piece=piece, hold=None, hold_used=False, has_hold=False, next=""))

    def in_the_pause(self) -> list[Child]:
        challenge = self._race.challenge
        mark = _("{name}: {result}", name=self._rival_name, result=challenge.goal.headline(challenge.outcome))
        return [el("p.note", mark)]
