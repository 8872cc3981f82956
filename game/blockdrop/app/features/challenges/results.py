"""The verdict of a race."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.features import match_report, play
from blockdrop.app.features.challenges import rivals
from blockdrop.app.features.challenges.rivals import Race
from blockdrop.app.features.challenges.send import send_best_back, send_game
from blockdrop.app.features.challenges.stored import Challenges
from blockdrop.app.live import results
from blockdrop.app.live.results import GameResults, Verdict
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.screen import App, Command
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button
from blockdrop.replay.challenge import compare
from blockdrop.replay.summary import summarise
from blockdrop.text import Text, _, joined


class RaceResultsScreen(GameResults):
    _game: LiveScreen

    def __init__(self, app: App, game: LiveScreen, race: Race) -> None:
        super().__init__(app, summarise(game.recording), game)
        self._race, self._theirs, self._replay = race, race.challenge, game.recording.replay()
        self._verdict = compare(self._theirs.goal, self._summary.outcome, self._theirs.outcome)
        self._report = match_report.results_card(app, self._summary.setup, game.recording)
        best = Challenges(app.saves).own_best(self._summary.setup) if race.rival == "friend" else None
        is_better = best is not None and compare(self._theirs.goal, best, self._summary.outcome) > 0
        self._better = best if is_better else None  # the player's own, from an earlier try
        self.first_focus = "send-it-back" if race.rival == "friend" and self._verdict > 0 else "play-again"
        if self._verdict <= 0 and game.contest.lead_well.can_keep_going:  # it can yet be won
            self.first_focus = "keep-going"
        app.out.send.announce(
            joined(". ", [self._title(), self._theirs.goal.headline(self._summary.outcome)])
        )
        if self._verdict > 0:
            app.out.send.sound("best")

    def _title(self) -> Text:
        if self._verdict == 0:
            return _("A dead heat")
        return _("You win") if self._verdict > 0 else _("{player} wins", player=self._race.rival_name)

    def view(self) -> Node:
        summary, theirs, replay = self._summary, self._theirs, self._replay
        marks: list[Child] = [rivals.side_by_side(self._race, summary.outcome)]
        if self._better:
            best = _("Your best on these pieces is {result}.", result=theirs.goal.headline(self._better))
            marks.append(el("p.note", best))
        marks.append(el("p.note", rivals.NO_RECORD))
        picture = results.picture_button(self._show_picture)
        actions = [self._ways_on(), results.replay_buttons(self.app, replay, picture)]
        dotted = results.curve(theirs.pace, theirs.outcome.time_ms)
        pace = results.pace_card(summary, dotted, _("Dotted: {name}", name=self._race.rival_name))
        return el(
            ".page.wide.results",
            self._podium(words.game_title(summary.setup), self._title(), marks, actions),
            self._report() if self._report else None,
            *results.folded(self.app.settings, results.figures_card(summary), pace),
        )

    def _show_picture(self) -> None:
        goal, name = self._theirs.goal, self._race.rival_name
        theirs = _("{name}: {result}", name=name, result=goal.headline(self._theirs.outcome))
        verdict = Verdict(self._summary, self._title(), goal.headline(self._summary.outcome), theirs)
        play.show_picture(self.app, verdict, self.app.stage.picture_of(self._game.contest.lead_well))

    def _ways_on(self) -> Node:
        game, is_reply = self._game, self._race.rival == "friend"
        send = partial(send_game, self.app, self._replay, is_reply=is_reply)
        if self._better:
            send = partial(send_best_back, self.app, self._theirs, self._better)
        ways = [
            Command("send-it-back", _("Send it back"), send)
            if is_reply
            else Command("challenge", _("Challenge a friend"), send),
            Command("play-again", _("Try again"), game.play_again),
            Command("menu", _("Menu"), self.escape),
        ]
        if game.contest.lead_well.can_keep_going:
            ways.insert(2, Command("keep-going", _("Keep going"), game.keep_going))
        ways.sort(key=lambda way: way.id != self.first_focus)
        first, *others = ways
        rest = [button(way.id, way.label, way.run) for way in others]
        return el(".row", button(first.id, first.label, first.run, "primary"), *rest)
