"""The scene of a game or a match: a view for each seat, with its figures, its countdown and its verdict."""

from collections.abc import Sequence

from blockdrop.app import words
from blockdrop.app.page.clock import Still
from blockdrop.app.page.messages import Size
from blockdrop.app.stage.charge import ramp_node
from blockdrop.app.stage.crowd import Crowd, flood_notice
from blockdrop.app.stage.gauges import Gauges
from blockdrop.app.stage.scene import Plate, Scene, View
from blockdrop.app.stage.stage import TENTH_MS, Stage, still_for
from blockdrop.app.ui.faces import with_face
from blockdrop.app.ui.nodes import Node, el
from blockdrop.play.contest import Contest
from blockdrop.play.events import Event
from blockdrop.play.falling import NEVER
from blockdrop.play.goals import Readout
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.text import Text, _, catalog, figures

# Made once: each frame compares its scene with the last, and that is quickest for the same objects.
_WINS = _("Wins")


class ContestViews:
    """A lone opponent has a medium view. Several are a crowd, with a small view each."""

    def __init__(
        self, stage: Stage, setup: Setup, large: Sequence[int], recording: Recording | None = None
    ) -> None:
        self._stage, self._setup, self._recording, self._has_rivals = stage, setup, recording, setup.is_match
        self.look_from(large)

    def look_from(self, large: Sequence[int]) -> None:
        """The seats of the people at this screen, or the one that is being watched, get the large views."""
        setup = self._setup
        others = [seat for seat in range(len(setup.seats)) if seat not in large]
        self.large, self._is_shared = large, len(large) > 1
        self._times_the_match = self._has_rivals and setup.mode.has_rounds and not self._is_shared
        self.seats = [*large, *others]  # in the order of their views
        self._gauges = [Gauges(seat, self._recording) for seat in large]
        self._names = [words.seat_name(setup, seat) for seat in self.seats]
        self._captions: dict[tuple[int, str], Node] = {}  # by seat and language
        self._crowd = Crowd(self._stage, setup, self.seats, len(large)) if len(others) > 1 else None
        # The views that follow every move: each one's number, seat and size.
        self._followed: list[tuple[int, int, Size]] = [
            (number, seat, "large" if seat in large else "medium")
            for number, seat in enumerate(large if self._crowd else self.seats)
        ]

    def react(self, contest: Contest, events: list[list[Event]], *, quietly: bool = False) -> None:
        """`events` has a list for each seat."""
        for number, seat, size in self._followed:
            if events[seat]:
                self._stage.react(events[seat], contest.wells[seat], number, size, quietly=quietly)
        if self._crowd:
            self._crowd.react(contest, events, quietly=quietly)

    def kinds_in(self, events: list[list[Event]]) -> set[type]:
        """The types of the events that show at once. Those of a crowd wait for the next tenth of a second."""
        return {type(event) for _number, seat, _size in self._followed for event in events[seat]}

    def unchanged_for(self, contest: Contest) -> int:
        """The ms until the scene changes by itself in more than its pieces and clocks."""
        waits = [TENTH_MS - contest.time % TENTH_MS if self._crowd else NEVER]
        for _number, seat, _size in self._followed:
            if (well := contest.wells[seat]).status != "playing":  # its clock has stopped
                continue
            now, step = well.time, well.playfield.goal.readout_step_ms
            waits.append(step - now % step)
            waits += [each.ready_at - now for each in well.playfield.incoming.attacks if each.ready_at > now]
            if well.falling is None:
                waits.append(still_for(well))
        return min(waits)

    def show_pieces(self, contest: Contest) -> Still:
        """Brings the falling pieces on the stage up to date, without making the scene anew."""
        stage, still_ms, large_ms = self._stage, NEVER, NEVER
        for number, seat, size in self._followed:
            well = contest.wells[seat]
            stage.views[number].show_piece(stage.piece_of(well, size))
            still_ms = min(still_ms, still_for(well))
            if size == "large":  # they come first
                large_ms = still_ms
        return still_ms, large_ms

    def show_clocks(self, contest: Contest, steady_ms: int) -> int:
        """Brings the clocks on the stage up to date. Returns the ms until that is next needed.

        Waking Python costs more than a tick does, so the ticks go in advance, for `steady_ms`.
        """
        due_in = NEVER
        for number, seat in enumerate(self.large):
            gauges, shown = self._gauges[number], self._stage.views[number]
            well = contest.wells[seat]
            time = contest.time if self._times_the_match else well.time
            shown.show_stats(gauges.at(time))
            if well.status != "playing":
                continue
            step = gauges.tick_ms
            first = step - time % step
            if ticks := range(first, steady_ms if gauges.has_clock else 0, step):
                shown.promise_ticks(ticks, [gauges.at(time + ms) for ms in ticks])
            due_in = min(due_in, first + len(ticks) * step)
        return due_in

    def scene(self, contest: Contest, beat: int = 0) -> Scene:
        """`beat` is that of a countdown, or else 0."""
        scene: Scene = ()
        for number, seat, size in self._followed:
            if size == "large":
                scene += (self._large_view(contest, number, seat),)
            else:
                scene += (
                    self._stage.view_of(
                        contest.wells[seat], number, size, caption=self._caption(number, seat)
                    ),
                )
        if self._crowd:
            scene = self._crowd.around(scene, contest)
        if not beat:
            return scene
        is_fresh = contest.wells[self.seats[0]].time == 0
        notice = flood_notice(self._setup) if self._crowd and is_fresh else None
        return tuple([_counting_down(view, beat, notice, is_fresh=is_fresh) for view in scene])

    def _caption(self, number: int, seat: int) -> Node:
        if (key := (seat, catalog.in_use.tag)) not in self._captions:
            self._captions[key] = with_face(self._setup.seats[seat].strength, self._names[number])
        return self._captions[key]

    def _large_view(self, contest: Contest, number: int, seat: int) -> View:
        """People who share the screen have their rounds on a plate, and the figures of the present round."""
        well, setup = contest.wells[seat], self._setup
        wins = contest.rounds_of(seat) if self._has_rivals else None
        playfield, goal = well.playfield, well.playfield.goal
        time = contest.time if self._times_the_match else well.time
        stats = self._gauges[number].read(self._stage.settings.live_figures(setup.mode), well, time)
        plate, readout = None, goal.readout(playfield, time - time % goal.readout_step_ms)
        if wins and self._is_shared:
            plate = Plate(self._names[number], wins[0], setup.wins_needed(seat))
            readout = readout or Readout(goal.measure, goal.written(playfield.progress))
        elif wins:
            readout = Readout(_WINS, figures.rounds(wins), wins[0] / setup.wins_needed(seat))
        view = self._stage.view_of(well, number, "large", stats, readout)
        has_ended = (contest.is_over or contest.losers) and not self._crowd
        verdict = self._verdict(contest, seat) if has_ended else None
        grown = ramp_node(well)
        return view._replace(note=verdict, plate=plate, tally=grown) if verdict or plate or grown else view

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


def _counting_down(view: View, beat: int, notice: Text | None, *, is_fresh: bool) -> View:
    """A fresh well has spawned its first piece already, but that is shown waiting in the queue."""
    if is_fresh and view.piece:
        view = view._replace(piece=None, next=(view.piece.letter + view.next)[: len(view.next)])
    count = el(".count", str(beat), id=f"beat-{beat}")
    note = el(".slot", count, el("p.notice", notice)) if notice else count
    return view._replace(note=note) if view.size == "large" else view
