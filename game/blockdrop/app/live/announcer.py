"""The sounds, effects and spoken words of a live game."""

from blockdrop.app import words
from blockdrop.app.live.session import Listener, Phase
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.stage.contest_views import ContestViews
from blockdrop.app.stage.cues import Cues, has_won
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
        """It sounds like a win if anyone at this screen has won, or if nobody at it plays in the room."""
        contest, setup = self._contest, self._contest.setup
        if (before, phase) != ("playing", "break") and phase != "ending":
            return
        winners = [number for number, seat in enumerate(self._views.large) if has_won(contest, seat)]
        is_a_win = bool(winners)
        if setup.is_online:  # the large well may be someone else's
            is_a_win = has_won(contest, contest.lead) or not words.is_you(setup, contest.lead)
        self._send.sound("win" if is_a_win else "lose")
        if phase == "break":
            self._send.announce(words.round_ending(setup, contest.losers, contest.lead))
        elif winners:
            self._cues.cheer_the_win(winners[0])
