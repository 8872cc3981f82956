"""The sounds, effects and spoken words of a live game."""

from blockdrop.app.page.outbox import Outbox
from blockdrop.app.session.listener import Listener
from blockdrop.app.session.phases import Phase
from blockdrop.app.stage.readout import lead_first, round_words
from blockdrop.app.stage.scene import SMALL
from blockdrop.app.stage.stage import Stage
from blockdrop.play.contest import Contest
from blockdrop.play.events import Event


class Announcer(Listener):
    def __init__(self, out: Outbox, stage: Stage, contest: Contest) -> None:
        self._out, self._stage, self._contest = out, stage, contest
        self._is_for_two = contest.setup.is_between_people  # then somebody here wins every round
        self._places = (0, 1) if self._is_for_two else (0, SMALL)

    def happened(self, events: list[list[Event]]) -> None:
        contest = self._contest
        self._stage.react(
            lead_first(contest, events), lead_first(contest, contest.wells), places=self._places
        )

    def counted(self, beat: int) -> None:
        self._out.send.sound("countdown" if beat else "go")

    def phase_changed(self, before: Phase, phase: Phase) -> None:
        contest, send = self._contest, self._out.send
        if (before, phase) == ("playing", "break"):
            winners = 2 - len(contest.losers) if self._is_for_two else contest.lead not in contest.losers
            send.sound("win" if winners else "lose")
            send.announce(round_words(contest))
        elif phase == "ending" and (contest.status == "won" or self._is_for_two):
            send.sound("win")
            self._stage.cues.cheer_the_win(0 if contest.status == "won" else 1)
        elif phase == "ending":
            send.sound("lose")
