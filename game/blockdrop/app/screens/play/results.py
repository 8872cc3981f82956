"""How a game went: just after it, or opened from the records or a replay."""

from functools import partial
from typing import Any

from blockdrop.app import words
from blockdrop.app.navigator import Navigator
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.choice import choice_of
from blockdrop.app.player.kept_rules import KeptRules
from blockdrop.app.player.persistence import Persistence
from blockdrop.app.screens import outcome
from blockdrop.app.screens.screen import Screen
from blockdrop.app.session.live_game import LiveGame
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import (
    Action,
    back_button,
    button,
)
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary
from blockdrop.saves.everything import Saves
from blockdrop.saves.journals import is_sitting
from blockdrop.saves.records import Placing
from blockdrop.saves.tables import table_of
from blockdrop.text import Text, _, figures, joined

_UNRANKED = {"bot": _("Played by the bot"), "chosen_seed": _("A chosen seed sets no record")}


class ResultsScreen(Screen):
    name = "results"

    def __init__(
        self,
        go: Navigator,
        out: Outbox,
        saves: Saves,
        persistence: Persistence,
        summary: Summary,
        replay: Replay | None,
        placing: Placing | None = None,
        game: LiveGame | None = None,
        *,
        delete: Action | None = None,
    ) -> None:
        super().__init__(go)
        self._kept_rules, self._persistence = KeptRules(saves), persistence
        self._delete = delete
        self._advice: Text | None = None
        self._summary, self._replay, self._placing, self._game = summary, replay, placing, game
        self._best_of_all = saves.records.best(table_of(summary.setup))
        best = placing.previous_best if placing else self._best_of_all
        self._best = best if best and best.summary != summary else None
        self._can_keep_going = game is not None and game.recording.contest.lead_well.can_keep_going
        if game:
            self.first_focus = "keep-going" if self._can_keep_going else "play-again"
            out.send.announce(joined(". ", [self._title(), self._headline(), self._standing()]))
        if placing and placing.is_best and self._best:
            out.send.sound("best")

    def command(self, name: str) -> bool:
        if name != "restart" or self._game is None:
            return False
        self._game.play_again()
        return True

    def state(self) -> dict[str, Any] | None:
        return self._game.recording.contest.state() if self._game else None

    def view(self) -> Node:
        summary = self._summary
        is_best = self._placing is not None and self._placing.is_best
        if self._game and not self._advice:
            self._advice = self._persistence.take_advice()
        return el(
            ".page.wide.results",
            el(
                ".outcome",
                el("p.note", words.game_title(summary.setup)),
                el("h1", self._title()),
                el("p.headline", self._headline()),
                el("p.ribbon" if is_best else "p.note", self._standing()),
            ),
            self.problem_box(),
            el(".actions", *self._actions()),
            el(".slot", el("p.note.advice", self._advice, role="status") if self._advice else None),
            el(
                ".columns",
                outcome.figures_card(summary),
                self._pace(),
            ),
        )

    def _title(self) -> Text:
        if self._summary.kept_going:
            return _("Won, and kept going")
        return words.ending(self._summary.setup, self._summary.status)

    def _headline(self) -> Text | str:
        wins = self._summary.wins
        return figures.rounds(wins) if wins else words.result(self._summary)

    def _standing(self) -> Text | None:
        summary, best, placing = self._summary, self._best, self._placing
        is_dated, rank = summary.setup.mode.is_dated, placing.rank if placing else None
        if placing and placing.is_best:
            title = (
                _("Your best on these pieces")
                if is_dated
                else _("New personal best")
                if best
                else _("Personal best")
            )
            margin = best and summary.goal.ranking.margin(placing.entry.result or 0, best.result or 0)
            return joined(" · ", [title, margin])
        parts = (
            _UNRANKED.get(summary.origin),
            _("Number {rank} of your top ten", rank=rank) if rank else None,
            _("Best {result}", result=words.result(best.summary)) if best else None,
        )
        return joined(" · ", parts) if any(parts) else None

    def _actions(self) -> list[Child]:
        game, replay = self._game, self._replay
        first: list[Child] = [
            back_button(self.escape, ""),
            button("delete", _("Delete"), self._delete, "", "bin") if self._delete else None,
        ]
        if game:
            again = _("Carry on") if is_sitting(game.recording) else _("Play again")
            if not self._summary.setup.has_person:
                again = _("Watch again")
            first = [
                button("keep-going", _("Keep going"), game.keep_going, "primary")
                if self._can_keep_going
                else None,
                button("play-again", again, game.play_again, "" if self._can_keep_going else "primary"),
                button("menu", _("Menu"), self.escape),
            ]
        if replay is None:
            return [
                el(".row", *first),
                el("p.note", _("This game has no replay that can be opened.")),
                self._keep_button(),
            ]
        return [
            el(".row", *first),
            outcome.replay_buttons(self.go, replay),
            self._rival_buttons(replay),
            self._keep_button(),
        ]

    def _rival_buttons(self, replay: Replay) -> Node:
        best, send = self._best_of_all, partial(self.go.send_challenge, replay)
        if best and ((self._game and replay.setup.has_person) or best.summary == self._summary):
            race = button("race", _("Race your best"), partial(self.go.race_best, best), "", "flag")
        else:
            race = button("race", _("Race this game"), partial(self.go.race_replay, replay), "", "flag")
        challenge = button("challenge", _("Challenge a friend"), send, "", "friends")
        can_be_taken = replay.setup.has_person and not replay.setup.has_guest  # a friend would lack that bot
        return el(".row", challenge if can_be_taken else None, race)

    def _keep_button(self) -> Child:
        choice = choice_of(self._summary.setup)
        if choice.mode.name_option() is None or self._kept_rules.has(choice):
            return None
        keep = partial(self.go.own_rules, choice)
        return el(".row", button("keep-these-rules", _("Keep these rules"), keep, "quiet", "plus"))

    def _pace(self) -> Node | None:
        best = outcome.curve(self._best.summary.pace, self._best.summary.time_ms) if self._best else []
        return outcome.pace_card(self._summary, best, _("Dotted: your best"))
