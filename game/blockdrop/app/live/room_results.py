"""How a room's match went: just after it, or opened later. The room adds its rematch in a subclass."""

from collections.abc import Callable
from functools import partial

from blockdrop.app import words
from blockdrop.app.features import match_report, play
from blockdrop.app.live import places, results
from blockdrop.app.live.results import GameResults, Verdict
from blockdrop.app.screen import App
from blockdrop.app.stage.standings import LEFT
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.pictures import whole_well
from blockdrop.app.ui.widgets import Action, stepper, table
from blockdrop.play.referee import losers_of
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from blockdrop.text import Text, _, figures, joined

_MOST_ROUNDS_LISTED = 50  # only draws make more


class RoomResults(GameResults):
    """It sets the player against one rival at a time. A watcher sees the winner in the player's place."""

    def __init__(self, app: App, recording: Recording, delete: Action | None = None) -> None:
        super().__init__(app, summarise(recording), None)
        self._recording, self._delete = recording, delete
        self._contest = contest = recording.contest
        self._replay, self._setup = recording.replay(), contest.setup
        self._title = words.ending_of(self._summary)
        order = places.in_order(contest)
        self._own = order[0] if self._setup.is_watched else contest.lead
        self._rivals = {seat: words.seat_name(self._setup, seat) for seat in order if seat != self._own}
        self._is_crowded, self._is_race = len(order) > 2, not self._setup.mode.rivals
        self._places = (
            places.places_card(recording, "everyone") if self._is_crowded or self._is_race else None
        )
        self._compare_with(next(iter(self._rivals)))

    def _standing(self) -> Text | None:
        """A line under the headline."""
        return None

    def _ways_on(self) -> list[Child]:
        return [self._back_row(self._delete)]

    def announce(self) -> None:
        result = None if self._setup.is_watched else words.result(self._summary)
        self.app.out.send.announce(joined(". ", [self._title, result, self._walkover(), self._standing()]))

    def _compare_with(self, rival: int) -> None:
        self._rival, chooser = rival, None
        if self._is_crowded:
            # Translators: over a list of the other players, to choose whose figures stand beside yours.
            label = _("Compare with")
            chooser = el(
                ".labelled",
                label,
                stepper("rival", label, self._rivals, rival, self._compare_with, wraps=True),
            )
        if self._is_race:
            self._report: Callable[[], Node] = partial(self._rounds_of_a_race, chooser)
        else:
            self._report = match_report.against(self.app, self._recording, (self._own, rival), chooser)

    def view(self) -> Node:
        setup, is_own = self._setup, not self._setup.is_watched
        line = joined(" · ", [words.game_title(setup), figures.clock(self._contest.time)])
        marks = [
            self._score(),
            *[el("p.note", each) for each in (words.played_by(setup), self._walkover()) if each],
            *places.handicap_notes(setup, [self._own, *self._rivals]),
            el("p.note", self._standing()),
        ]
        picture = results.picture_button(self._show_picture) if is_own else None
        actions = [*self._ways_on(), results.replay_buttons(self.app, self._replay, picture)]
        details = results.folded(self.app.settings, results.figures_card(self._summary)) if is_own else []
        return el(
            ".page.wide.results",
            self._podium(line, self._title, marks, actions),
            self._places,
            self._report(),
            *details,
        )

    def _score(self) -> Node | None:
        wins = self._contest.rounds_of(self._own)
        if wins and not self._is_crowded and not self._walkover():
            first, second = (
                el("span", words.seat_name(self._setup, seat)) for seat in (self._own, self._rival)
            )
            return el(".scoreline", first, el("p.headline", figures.rounds(wins)), second)
        place = None if self._setup.is_watched or not self._is_crowded else self._summary.place
        return el("p.own-place", words.place_in(self._setup, place)) if place else None

    def _walkover(self) -> Text | None:
        """It stands in place of the score, which has rounds that were never played."""
        winner, left = self._summary.winner, self._summary.left
        if winner is None or len({winner, *left}) < len(self._setup.seats):
            return None
        losers = [] if self._is_crowded else self._setup.rivals_of(winner)
        # Translators: a match that is won because everyone else has left it.
        return joined(" · ", [_("Walkover"), *[words.departure(self._setup, seat) for seat in losers]])

    def _rounds_of_a_race(self, chooser: Child) -> Node:
        seats, setup = (self._own, self._rival), self._setup
        rounds = range(min(_MOST_ROUNDS_LISTED, self._contest.standings.round + 1))
        rows: list[list[Child]] = [
            [str(round + 1), *[self._run(seat, round) for seat in seats]] for round in rounds
        ]
        runs = table([_("Round"), *[words.seat_name(setup, seat) for seat in seats]], rows)
        return el(".slot", el("section.card.match-report.runs", chooser, runs))

    def _run(self, seat: int, round: int) -> Child:
        """The round's winner stands out."""
        everyone = [each.result_of(round) for each in self._contest.contestants]
        result, losers = everyone[seat], losers_of(everyone)
        how_far = LEFT if result.has_left else self._summary.goal.how_far(result.progress)
        text = figures.clock(result.time, 3) if result.status == "won" else how_far
        return el("strong" if losers and seat not in losers else "span.note", text)

    def _show_picture(self) -> None:
        summary = self._summary
        first, second = (words.seat_name(self._setup, seat) for seat in (self._own, self._rival))
        line = None if self._is_crowded else _("{first} against {second}", first=first, second=second)
        board = whole_well(self._contest.lead_well.playfield.board.rows)
        play.show_picture(self.app, Verdict(summary, self._title, words.result(summary), line), board)
