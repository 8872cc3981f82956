"""How a game went: just after it, or opened from the records or a replay."""

from functools import partial

from blockdrop.app import features, medals, words
from blockdrop.app.features import challenges, custom_rules, today
from blockdrop.app.features.play.picture import PictureScreen
from blockdrop.app.features.play.splits import splits_of
from blockdrop.app.features.play.verdict import (
    facts_of,
    medal_at_the_win,
    other_best,
    outlook_after,
    verdict_of,
)
from blockdrop.app.live import results
from blockdrop.app.live.results import GameResults
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.player.choice import GameChoice, choice_of
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.pictures import board_picture
from blockdrop.app.ui.widgets import Action, button, figure_list
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, advance_for
from blockdrop.base.options import Name
from blockdrop.play.medals import GOLD, NO_MEDAL
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary
from blockdrop.saves.entries import may_count
from blockdrop.saves.records import Placing
from blockdrop.saves.tables import table_of
from blockdrop.stages import twists
from blockdrop.text import Text, _, joined

_SLICE_SECONDS = 0.012


class ResultsScreen(GameResults):
    def __init__(
        self,
        app: App,
        summary: Summary,
        replay: Replay | None,
        placing: Placing | None = None,
        game: LiveScreen | None = None,
        *,
        delete: Action | None = None,
    ) -> None:
        super().__init__(app, summary, game)
        out, saves = app.out, app.saves
        self._replay, self._delete = replay, delete
        self._advice: Text | None = None
        self._best_of_all = saves.records.best(table_of(summary.setup))
        self._best = other_best(saves.records, summary, placing)
        self._is_best = placing is not None and placing.is_best
        counts = may_count(replay) if replay else summary.origin == "player" and not summary.setup.is_online
        self._verdict = verdict = verdict_of(summary, placing, self._best, counts=counts)
        self._is_stored = bool(game or delete)  # not from a replay that was opened
        is_of_today = today.is_of_today(app, summary)
        had = medal_at_the_win(summary, game.recording) if game else NO_MEDAL
        self._outlook = (
            outlook_after(saves.records, verdict, placing, had=had, is_of_today=is_of_today)
            if counts and self._is_stored
            else None
        )
        self._is_of_today = counts and game is not None and is_of_today
        self._can_keep_going = game is not None and game.contest.lead_well.can_keep_going
        self._board = self.app.stage.picture_of(game.contest.lead_well) if game else None
        self._cards = self._cards_of_features(game.recording if game else None) if game or replay else []
        self._finding = self._finding_the_board(replay) if replay and not game else None
        self.works = self._finding is not None
        if game:
            self.first_focus = "keep-going" if self._can_keep_going else "play-again"
            said = [verdict.title, verdict.headline, verdict.standing, self._new_medal()]
            out.send.announce(joined(". ", said))
        if self._new_medal():
            out.send.sound("medal")

    def _finding_the_board(self, replay: Replay) -> Job[None]:
        """A stored game is replayed to get its last board, in slices, so that the screen opens at once."""
        try:
            played = yield from resume(replay)
        except PlayerError:
            self._cards = []
        else:
            self._board = self.app.stage.picture_of(played.contest.lead_well)
            self._cards = self._cards_of_features(played)
        self.works = False

    def work(self, spent: float) -> None:
        if self._finding:
            advance_for(self._finding, self.app.host.stopwatch, _SLICE_SECONDS)

    def watched(self) -> object:
        return self.works

    def view(self) -> Node:
        if self._game and not self._advice:
            self._advice = self.app.persistence.take_advice()
        return el(
            ".page.results.solo",
            self.problem_box(),
            el(
                ".card.hero",
                self._final_board(),
                self._outcome(),
                self._splits(),
                self._next(),
                el(".actions", *self._actions()),
            ),
            el(".slot", *[card() for card in self._cards]),
            *results.folded(self.app.settings, results.figures_card(self._summary), self._pace()),
            el(".slot", el("p.card.note.advice", self._advice, role="status") if self._advice else None),
        )

    def _cards_of_features(self, played: Recording | None) -> list[features.ResultsCard]:
        cards = [each.results_card(self.app, self._summary.setup, played) for each in features.declared()]
        return [card for card in cards if card]

    def _final_board(self) -> Node:
        is_cheered = bool(self._new_medal() or (self._is_best and self._best))
        picture = board_picture(self._board, _("The board at the end")) if self._board else None
        return el(".final-board.cheered" if is_cheered else ".final-board", picture or el("svg"))

    def _outcome(self) -> Node:
        summary, title, headline, standing, medal = self._verdict
        return el(
            ".outcome",
            el("p.note", words.game_title(summary.setup)),
            el("h1", title),
            el(
                ".figure-line",
                el("p.headline", headline),
                medals.medal_icon(medal) if medal else None,
                var_length=len(str(headline)),
            ),
            el("p.ribbon" if self._is_best else "p.note", standing),
            figure_list(facts_of(summary), "facts.of-speed" if summary.setup.mode.coaches_speed else "facts"),
        )

    def _splits(self) -> Node | None:
        best = self._best.summary if self._best else None
        return splits_of(self._summary, best) if self._summary.setup.mode.coaches_speed else None

    def _new_medal(self) -> Text | None:
        if not (self._outlook and self._outlook.is_new):
            return None
        return _("{medal} earned!", medal=medals.MEDALS[self._verdict.medal].title)

    def _next(self) -> Child:
        if self._outlook is None:
            return None
        held, is_new, label, task = self._outlook
        news = self._new_medal()
        last = medals.highest(type(self._summary.setup.mode)) if held and held >= GOLD else GOLD
        return el(
            ".outlook",
            None if held is None else medals.medal_row(held, last, is_new=is_new),
            el("div", el("strong.news", news) if news else None, el("span.label", label), el("p", task)),
        )

    def _ways_on(self) -> Node:
        game, can_go_on = self._game, self._can_keep_going
        if game is None:
            return self._back_row(self._delete)
        again = game.play_again_label if self._summary.setup.has_person else _("Watch again")
        return el(
            ".row",
            button("keep-going", _("Keep going"), game.keep_going, "primary") if can_go_on else None,
            button("play-again", again, game.play_again, "" if can_go_on else "primary"),
            button("menu", _("Menu"), self.escape),
        )

    def _actions(self) -> list[Child]:
        replay, verdict = self._replay, self._verdict
        if not self._is_stored:  # a picture of someone else's game must not carry the player's best
            verdict = verdict._replace(standing=words.played_by(self._summary.setup))
        show = self.opens(PictureScreen, verdict, self._board)
        picture = results.picture_button(show, enabled=not self.works)
        if replay is None:
            return [
                self._ways_on(),
                el(".row", picture),
                el("p.note", _("This game has no replay that can be opened.")),
                self._keep_button(),
            ]
        return [
            self._ways_on(),
            results.replay_buttons(self.app, replay, picture),
            self._rival_buttons(replay) if replay.setup.can_be_raced else None,
            today.share_button(self.app) if self._is_of_today else self._keep_button(),
        ]

    def _rival_buttons(self, replay: Replay) -> Node:
        best, send = self._best_of_all, partial(challenges.show_send, self.app, replay)
        if best and ((self._game and replay.setup.has_person) or best.summary == self._summary):
            label, race = _("Race your best"), partial(challenges.race_best, self.app, best)
        else:
            label, race = _("Race this game"), partial(challenges.race_replay, self.app, replay)
        challenge = button("challenge", _("Challenge a friend"), send, "", "friends")
        # A friend wouldn't have the player's bot.
        can_be_taken = replay.setup.has_person and not replay.setup.has_guest
        return el(".row", challenge if can_be_taken else None, button("race", label, race, "", "flag"))

    def _keep_button(self) -> Child:
        choice = choice_of(self._summary.setup)
        if (name := choice.mode.name_option()) is None:
            return None
        if title := twists.title_of(choice.mode):  # a twist's title becomes the name of the kept rules
            choice = choice.setting(name.name, str(title)[: Name.LONGEST])
        if GameChoice(choice.mode, choice.rules) in custom_rules.kept(self.app, choice.mode.key):
            return None
        keep = partial(custom_rules.show_rules, self.app, choice)
        return el(".row", button("keep-these-rules", _("Keep these rules"), keep, "", "plus"))

    def _pace(self) -> Node | None:
        best = results.curve(self._best.summary.pace, self._best.summary.time_ms) if self._best else []
        return results.pace_card(self._summary, best, _("Dotted: your best"))
