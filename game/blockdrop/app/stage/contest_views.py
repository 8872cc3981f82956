"""The scene of a game or a match: a view for each seat, with its figures, its countdown and its verdict."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from blockdrop.app import words
from blockdrop.app.page.clock import Still
from blockdrop.app.page.messages import Size
from blockdrop.app.stage.gauges import Gauges
from blockdrop.app.stage.scene import Scene, View
from blockdrop.app.stage.stage import TENTH_MS, Stage, still_for
from blockdrop.app.ui.faces import with_face
from blockdrop.app.ui.nodes import Node, el
from blockdrop.play.contest import Contest
from blockdrop.play.engine import Engine
from blockdrop.play.events import Event
from blockdrop.play.falling import NEVER
from blockdrop.play.goals import Readout
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.text import Text, catalog

if TYPE_CHECKING:
    from blockdrop.app.stage.crowd import Crowd
    from blockdrop.app.stage.duel import Duel


class ContestViews:
    """A lone opponent has a medium view. Several are a crowd, with a small view each."""

    def __init__(
        self, stage: Stage, setup: Setup, large: Sequence[int], recording: Recording | None = None
    ) -> None:
        self._stage, self._setup = stage, setup
        self._recording = None if setup.is_watched else recording  # only a player's own keys are counted
        self._is_crowded, self._may_lag = len(setup.seats) > 2, setup.is_online
        self._clocks: dict[int, tuple[int, int, bool]] = {}  # by seat; see `_at_its_pace`
        self.look_from(large)

    def look_from(self, large: Sequence[int]) -> None:
        """The seats of the people at this screen, or the one that is being watched, get the large views."""
        setup = self._setup
        self.large = large
        has_rounds_of_fighting = setup.is_match and setup.mode.has_rounds and bool(setup.mode.rivals)
        self._times_the_match = has_rounds_of_fighting and len(large) == 1
        # In the order of their views.
        self.seats = [*large, *[seat for seat in range(len(setup.seats)) if seat not in large]]
        self._gauges = [Gauges(seat, self._recording) for seat in large]
        self._captions: dict[tuple[int, str], Node] = {}  # by seat and language
        self._match: Crowd | Duel | None = None
        self._crowd: Crowd | None = None
        self._notice: Text | None = None  # under the first countdown
        if setup.is_match:
            from blockdrop.app.stage import crowd, duel, standings  # late, as the page starts without them

            self._notice = standings.flood_notice(setup)
            self._crowd = crowd.Crowd(self._stage, setup, self.seats) if self._is_crowded else None
            self._match = self._crowd or duel.Duel(self._stage, setup, self.seats, is_shared=len(large) > 1)
        # The views that follow every move: each one's number, seat and size.
        self._followed: list[tuple[int, int, Size]] = [
            (number, seat, "large" if seat in large else "medium")
            for number, seat in enumerate(large if self._is_crowded else self.seats)
        ]

    def react(self, contest: Contest, events: list[list[Event]], *, quietly: bool = False) -> None:
        """`events` has a list for each seat."""
        for number, seat, size in self._followed:
            if events[seat]:
                self._stage.react(events[seat], contest.wells[seat], number, size, quietly=quietly)
        if self._match:
            self._match.react(contest, events, quietly=quietly)

    def kinds_in(self, events: list[list[Event]]) -> set[type]:
        """The types of the events that show at once. Those of a crowd wait for the next tenth of a second."""
        return {type(event) for _number, seat, _size in self._followed for event in events[seat]}

    def unchanged_for(self, contest: Contest) -> int:
        """The ms until the scene changes by itself in more than its pieces and clocks."""
        least = TENTH_MS - contest.time % TENTH_MS if self._is_crowded else NEVER
        for _number, seat, _size in self._followed:
            if (well := contest.wells[seat]).status != "playing":  # its clock has stopped
                continue
            now, step = well.time, well.playfield.goal.readout_step_ms
            waits = [each.ready_at - now for each in well.playfield.incoming.attacks if each.ready_at > now]
            wait = min(step - now % step, NEVER if well.falling else still_for(well), *waits)
            least = min(least, self._at_its_pace(contest, seat, wait) if self._may_lag else wait)
        return least

    def _at_its_pace(self, contest: Contest, seat: int, ms: int) -> int:
        """A wait on a well's clock, as one on the game's.

        In a room, a well stands still while there is no news of it, or no verdict on its round. What it has
        due in a millisecond would then be waited for in every frame.
        """
        now, own = contest.time, contest.contestants[seat].time
        if own == now:
            return ms
        looked_at, own_then, has_stalled = self._clocks.get(seat, (-1, -1, False))
        has_stalled = own == own_then and (has_stalled or now > looked_at)
        self._clocks[seat] = now, own, has_stalled
        return max(ms, TENTH_MS) if has_stalled else ms

    def show_pieces(self, contest: Contest) -> Still:
        """Brings the falling pieces on the stage up to date, without making the scene anew."""
        stage, still_ms, large_ms = self._stage, NEVER, NEVER
        for number, seat, size in self._followed:
            well = contest.wells[seat]
            stage.views[number].show_piece(stage.piece_of(well, size))
            wait = still_for(well)
            still_ms = min(still_ms, self._at_its_pace(contest, seat, wait) if self._may_lag else wait)
            if size == "large":  # they come first
                large_ms = still_ms
        return still_ms, large_ms

    def show_move(self, contest: Contest, seat: int) -> None:
        """Of a seat in a crowd, whose view would otherwise wait for the next tenth of a second."""
        if self._crowd:
            self._crowd.show_move(contest, seat)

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
            if well.status != "playing" and not self._times_the_match:
                continue
            step = gauges.tick_ms
            first = step - time % step
            if ticks := range(first, steady_ms if gauges.has_clock else 0, step):
                shown.promise_ticks(ticks, [gauges.at(time + ms) for ms in ticks])
            wait = first + len(ticks) * step
            if self._may_lag and not self._times_the_match:
                wait = self._at_its_pace(contest, seat, wait)
            due_in = min(due_in, wait)
        return due_in

    def scene(self, contest: Contest, beat: int = 0) -> Scene:
        """`beat` is that of a countdown, or else 0."""
        scene: Scene = ()
        for number, seat, size in self._followed:
            if size == "large":
                scene += (self._large_view(contest, number, seat),)
            else:
                scene += (
                    self._stage.view_of(contest.wells[seat], number, size, caption=self._caption(seat)),
                )
        if self._match:
            scene = self._match.around(scene, contest)
        if not beat:
            return scene
        is_fresh = contest.wells[self.seats[0]].time == 0
        notice = self._notice if is_fresh else None
        return tuple([_counting_down(view, beat, notice, is_fresh=is_fresh) for view in scene])

    def _caption(self, seat: int) -> Node:
        if (key := (seat, catalog.in_use.tag)) not in self._captions:
            setup = self._setup
            self._captions[key] = with_face(setup.seats[seat].strength, words.seat_name(setup, seat))
        return self._captions[key]

    def _large_view(self, contest: Contest, number: int, seat: int) -> View:
        well, setup = contest.wells[seat], self._setup
        playfield, goal = well.playfield, well.playfield.goal
        time = contest.time if self._times_the_match else well.time
        stats = self._gauges[number].read(self._stage.settings.live_figures(setup.mode), well, time)
        stepped = time - time % goal.readout_step_ms
        view = self._stage.view_of(well, number, "large", stats, goal.readout(playfield, stepped))
        if limits := goal.limits(playfield, stepped):
            view = view._replace(limits=limits)
        if setup.script:
            view = _with_what_the_script_shows(view, well)
        if self._match or not contest.is_over:
            return view
        kind = ".verdict.won" if contest.status == "won" else ".verdict"
        return view._replace(note=el(kind, words.ending(setup, contest.status)))


def _with_what_the_script_shows(view: View, well: Engine) -> View:
    """Its words have their place even when there are none, so that the well keeps its size."""
    state = well.state()
    said = el(".guide.stage-words.said", el("p", state["words"], role="status", translate="no"))
    return view._replace(
        guide=said, readout=None, limits=tuple([Readout(*each) for each in state["counters"].items()])
    )


def _counting_down(view: View, beat: int, notice: Text | None, *, is_fresh: bool) -> View:
    """A fresh well has spawned its first piece already, but that is shown waiting in the queue."""
    if is_fresh and view.piece:
        view = view._replace(piece=None, next=(view.piece.letter + view.next)[: len(view.next)])
    count = el(".count", str(beat), id=f"beat-{beat}")
    note = el(".slot", count, el("p.notice", notice)) if notice else count
    return view._replace(note=note) if view.size == "large" else view
