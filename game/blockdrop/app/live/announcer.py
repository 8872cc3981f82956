"""The sounds, effects and spoken words of a live game."""

from blockdrop.app import words
from blockdrop.app.live.session import Listener, Phase
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.stage.contest_views import ContestViews, has_won
from blockdrop.app.stage.cues import Cues
from blockdrop.play.contest import Contest
from blockdrop.play.events import Event


class Announcer(Listener):
    def __init__(self, out: Outbox, cues: Cues, views: ContestViews, contest: Contest) -> None:
        self._send, self._cues, self._views, self._contest = out.send, cues, views, contest

    def happened(self, events: list[list[Event]]) -> None:
        self._views.react(self._contest, events)

    def counted(self, beat: int) -> None:
        self._send.sound("countdown" if beat else "go")

    def phase_changed(self, before: Phase, phase: Phase) -> None:
        """It sounds like a win if anyone at this screen has won."""
        contest = self._contest
        if (before, phase) != ("playing", "break") and phase != "ending":
            return
        winners = [number for number, seat in enumerate(self._views.large) if has_won(contest, seat)]
        self._send.sound("win" if winners else "lose")
        if phase == "break":
            self._send.announce(words.round_ending(contest.setup, contest.losers, contest.lead))
        elif winners:
            self._cues.cheer_the_win(winners[0])
