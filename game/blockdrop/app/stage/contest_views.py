"""The scene of a game or a match: a view for each seat, with its figures, its countdown and its verdict."""

from collections.abc import Sequence

from blockdrop.app import words
from blockdrop.app.page.messages import Size
from blockdrop.app.stage.gauges import Gauges
from blockdrop.app.stage.scene import Plate, Scene, View
from blockdrop.app.stage.stage import TENTH_MS, Stage, still_for
from blockdrop.app.ui.nodes import Node, el
from blockdrop.play.contest import Contest
from blockdrop.play.events import Event
from blockdrop.play.goals import Readout
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.text import _, figures

# Made once: each frame compares its scene with the last, and that is quickest for the same objects.
_WINS = _("Wins")


class ContestViews:
    """The `large` seats are those of the people at this screen, or the one that is being watched.

    A lone opponent has a medium view. Several have small ones, which are made only ten times a second,
    so that a key press costs no more among eight wells than it does alone.
    """

    def __init__(
        self, stage: Stage, setup: Setup, large: Sequence[int], recording: Recording | None = None
    ) -> None:
        self._stage, self._setup = stage, setup
        self.large = large
        self._gauges = [Gauges(seat, recording) for seat in large]
        self._names = [words.seat_name(setup, seat) for seat in large]
        self._is_shared, self._has_rivals = len(large) > 1, setup.is_match
        others = [seat for seat in range(len(setup.seats)) if seat not in large]
        self.seats = [*large, *others]  # in the order of their views
        self._captions = {seat: words.caption(setup, seat) for seat in others}
        self._small = others if len(others) > 1 else []
        # The views that follow every move: each one's number, seat and size.
        self._followed: list[tuple[int, int, Size]] = [
            (number, seat, "large" if seat in large else "medium")
            for number, seat in enumerate(self.seats)
            if seat not in self._small
        ]
        self._small_views: Scene = ()
        self._small_as_of: object = None

    def react(self, contest: Contest, events: list[list[Event]], *, quietly: bool = False) -> None:
        """`events` has a list for each seat."""
        for number, seat, size in self._followed:
            if events[seat]:
                self._stage.react(events[seat], contest.wells[seat], number, size, quietly=quietly)

    def is_changed_by(self, events: list[list[Event]]) -> bool:
        return not self._small or any(map(events.__getitem__, self.large))

    def still_for(self, contest: Contest) -> int:
        """The ms until the scene next changes by itself."""
        return min([still_for(contest.wells[seat]) for _number, seat, _size in self._followed])

    def scene(self, contest: Contest, beat: int = 0) -> Scene:
        """`beat` is that of a countdown, or else 0."""
        scene: Scene = ()
        for number, seat, size in self._followed:
            if size == "large":
                scene += (self._large_view(contest, number, seat),)
            else:
                scene += (
                    self._stage.view_of(contest.wells[seat], number, size, (), None, self._captions[seat]),
                )
        if self._small:
            scene += self._views_of_the_rest(contest)
        if beat:
            is_fresh = contest.wells[self.seats[0]].time == 0
            return tuple([_counting_down(view, beat, is_fresh=is_fresh) for view in scene])
        return scene

    def _views_of_the_rest(self, contest: Contest) -> Scene:
        as_of = (contest.time // TENTH_MS, contest.status, self._stage.resets)
        if as_of != self._small_as_of:
            self._small_as_of = as_of
            self._small_views = tuple(
                [
                    self._stage.view_of(contest.wells[seat], number, "small", caption=self._captions[seat])
                    for number, seat in enumerate(self._small, len(self._followed))
                ]
            )
        return self._small_views

    def _large_view(self, contest: Contest, number: int, seat: int) -> View:
        """People who share the screen have their rounds on a plate, and the figures of the present round."""
        well, setup = contest.wells[seat], self._setup
        wins = contest.rounds_of(seat) if self._has_rivals else None
        playfield, goal = well.playfield, well.playfield.goal
        time = well.time if self._is_shared else contest.time
        stats = self._gauges[number].read(self._stage.settings.live_figures(setup.mode), well, time)
        plate, readout = None, goal.readout(playfield, time)
        if wins and self._is_shared:
            plate = Plate(self._names[number], wins[0], setup.seats[seat].handicap.wins)
            readout = readout or Readout(goal.measure, goal.written(playfield.progress))
        elif wins:
            readout = Readout(_WINS, figures.rounds(wins), wins[0] / setup.seats[seat].handicap.wins)
        view = self._stage.view_of(well, number, "large", stats, readout)
        verdict = self._verdict(contest, seat) if contest.is_over or contest.losers else None
        return view._replace(note=verdict, plate=plate) if verdict or plate else view

    def _verdict(self, contest: Contest, seat: int) -> Node:
        """Of the game, or else of the round that has just ended."""
        wins, is_over = contest.rounds_of(seat), contest.is_over
        if is_over:
            verdict = words.ending(self._setup, contest.status, contest.rounds_of(contest.lead))
        elif self._is_shared and len(contest.losers) == 1:
            verdict = _("Round lost") if seat in contest.losers else _("Round won")
        else:
            verdict = words.round_ending(self._setup, contest.losers, seat)
        rounds = el("small", figures.rounds(wins)) if wins and (self._is_shared or not is_over) else None
        return el(".verdict.won" if has_won(contest, seat) else ".verdict", verdict, rounds)


def has_won(contest: Contest, seat: int) -> bool:
    """The game, or else the round that has just ended."""
    return seat not in contest.losers if contest.losers else contest.status_of(seat) == "won"


def _counting_down(view: View, beat: int, *, is_fresh: bool) -> View:
    """A fresh well has spawned its first piece already, but that is shown waiting in the queue."""
    if is_fresh and view.piece:
        view = view._replace(piece=None, next=(view.piece.letter + view.next)[: len(view.next)])
    return view._replace(note=el(".count", str(beat), id=f"beat-{beat}")) if view.size == "large" else view
