"""Makes the scene of a game, and puts a scene on the page."""

from blockdrop.app.page.messages import Blocks, Mood
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.settings import Settings
from blockdrop.app.stage.atmosphere import DANGER_ROWS, JOURNEY, PLACES, Atmosphere, rows_at_stake
from blockdrop.app.stage.cues import Cues
from blockdrop.app.stage.joints import Joints, Rows, with_gaps
from blockdrop.app.stage.scene import SMALL, PieceView, Scene, Stats, WellView
from blockdrop.app.stage.table import Table
from blockdrop.app.ui.pictures import whole_well
from blockdrop.play.engine import Engine
from blockdrop.play.events import Event, Locked
from blockdrop.play.goals import Readout

_DIMMING_STEPS = 10
_TENTH_MS = 100


def still_for(well: Engine) -> int:
    """The ms until the picture of this well, or the clock beside it, next changes by itself."""
    now, falling = well.time, well.falling
    if falling is None:
        return 0
    step = falling.lock_delay_ms // _DIMMING_STEPS
    dims_in = step - falling.lock_timer_ms(now) % step if falling.grounded else _TENTH_MS
    return min(well.next_due() - now, _TENTH_MS - now % _TENTH_MS, dims_in)


class Stage:
    def __init__(self, out: Outbox, settings: Settings) -> None:
        self._out = out
        self.settings = settings
        self.cues = Cues(out, settings)
        self._clearing: dict[int, tuple[int, tuple[str, ...]]] = {}  # by well: when, and the rows with gaps
        self._joints = Joints()
        self._tables = [Table(out, self.cues, self.joints_of, place) for place in (0, 1)]
        self._place = JOURNEY[0]
        self.shown = Scene(())

    def reset(self) -> None:
        """After a jump in time, or on another screen."""
        self._clearing.clear()
        self.cues.forget()
        self.cues.names = ()

    def react(
        self,
        events: list[list[Event]],
        wells: list[Engine],
        *,
        places: tuple[int, ...] = (0, SMALL),
        quietly: bool = False,
    ) -> None:
        """`places` has the number on the stage of each of these wells."""
        for happened, well, place in zip(events, wells, places, strict=False):
            for event in happened:
                if type(event) is Locked:
                    self._note(event, well, place)
            if happened and not quietly:
                self.cues.play(place, happened, well)

    def _note(self, lock: Locked, well: Engine, place: int) -> None:
        if lock.full_rows and well.rules.clear_pause_ms:
            rows = lock.board.painted(lock.piece.cells, lock.piece.letter).rows
            self._clearing[place] = lock.time, with_gaps(rows)
        if self.settings["blocks"] == "joined":
            self._joints.note(lock)

    def joints_of(self, rows: Rows) -> Rows:
        return self._joints.of(rows) if self.settings["blocks"] == "joined" else ()

    def picture_of(self, well: Engine) -> Blocks:
        rows = well.playfield.board.rows
        return whole_well(rows, self.joints_of(rows))

    def set_atmosphere(self, atmosphere: Atmosphere) -> None:
        place, presence, has_music, pace, tension, ahead = atmosphere
        self._place = place or self._place
        chosen = self.settings["tune"]
        tune = PLACES[self._place].tune if chosen == "place" else chosen
        self._out.show.scenery(self._place, presence, ahead, tension)
        self._out.show.music(*((tune, pace, tension) if has_music else (None, 0, 0)))

    def pass_time(self, ms: int) -> None:
        self.cues.pass_time(ms)

    def view_of(self, well: Engine, place: int) -> WellView:
        playfield, falling, now = well.playfield, well.falling, well.time
        is_hidden = playfield.mode.hides_stack and well.status == "playing"  # the end reveals it
        rows, piece = () if is_hidden else playfield.board.rows, None
        if falling:
            spent = falling.lock_timer_ms(now) if well.setup.auto_lock else 0
            ghost = falling.ghost.cells if place != SMALL and self.settings["ghost"] and not is_hidden else ()
            dimming = spent * _DIMMING_STEPS // falling.lock_delay_ms / _DIMMING_STEPS
            piece = PieceView(falling.piece.letter, falling.piece.cells, ghost, dimming)
        elif place in self._clearing and well.status == "playing" and not is_hidden:
            since, with_gaps = self._clearing[place]
            if since <= now < since + well.rules.clear_pause_ms:  # the rows above fall when the pause ends
                rows = with_gaps
        garbage = (
            (playfield.incoming.rows(), playfield.incoming.rows(now))
            if playfield.incoming.attacks
            else (0, 0)
        )
        in_danger = rows_at_stake(well) >= DANGER_ROWS
        mood: Mood = well.status if well.status != "playing" else "danger" if in_danger else "calm"
        return WellView(rows, piece, (), mood, garbage)

    def scene_of(
        self,
        wells: list[Engine],
        stats: Stats = (),
        readout: Readout | None = None,
        place: int = 0,
    ) -> Scene:
        """The first well is the large one."""
        large = wells[0]
        views = (self.view_of(large, place), *[self.view_of(well, SMALL) for well in wells[1:]])
        return Scene(
            views, large.hold, large.hold_used, large.upcoming, stats, readout, has_hold=large.rules.has_hold
        )

    def show_again(self) -> None:
        self.cues.forget()
        for table in self._tables:
            table.show_again()

    def show(self, scene: Scene) -> None:
        out, slots = self._out, scene.previews or self.settings["previews"]
        if not out.changed("slots", slots) and scene == self.shown:
            return
        self.shown = scene
        self._tables[0].show(scene, slots)
        if scene.second:
            self._tables[1].show(scene.second, slots)
            out.show.company("facing" if scene.is_facing else "beside")
        else:
            out.show.company("rival" if scene.rivals_pieces else "small" if len(scene.wells) > 1 else "none")
