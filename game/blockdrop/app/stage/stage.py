"""Makes the view of a well, and keeps the page showing a scene. Only what has changed is sent."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from blockdrop.app.page.messages import Blocks, Mark, Mood, Part, Size
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.settings import Settings
from blockdrop.app.stage.atmosphere import DANGER_ROWS, JOURNEY, PLACES, Atmosphere, rows_at_stake
from blockdrop.app.stage.charge import charge_nodes, charge_of
from blockdrop.app.stage.cues import Cues
from blockdrop.app.stage.joints import Joints, Rows, with_gaps
from blockdrop.app.stage.scene import PieceView, Plate, Scene, Stats, View
from blockdrop.app.ui.nodes import Child, Node, el, flatten
from blockdrop.app.ui.pictures import whole_well
from blockdrop.core.pieces import SHAPES, Cell, Cells, Piece
from blockdrop.play.engine import Engine
from blockdrop.play.events import Event, Locked
from blockdrop.play.goals import Lead, Readout
from blockdrop.play.seats import MOST_SEATS
from blockdrop.text import Text, _, figures, ngettext, pgettext

TENTH_MS = 100
_DIMMING_STEPS = 10
_LEADS = {1: (".good", _("Ahead")), 0: ("", pgettext("in a race", "Even")), -1: (".bad", _("Behind"))}
_BLANK = View()


class _Clearing(NamedTuple):
    """A well as it is shown during the pause of a clear, with gaps where the rows were."""

    since: int
    rows: Rows
    marks: tuple[Mark, ...]


def still_for(well: Engine) -> int:
    """The ms until the piece of this well moves or dims by itself, or its rows fall after a clear."""
    now, falling, due = well.time, well.falling, well.next_due()
    if falling is None:
        rows_fall_at = well.spawns_at - well.rules.entry_delay_ms
        return (min(due, rows_fall_at) if rows_fall_at > now else due) - now
    if not falling.grounded:
        return due - now
    step = falling.lock_delay_ms // _DIMMING_STEPS
    return min(due - now, step - falling.lock_timer_ms(now) % step)


class Stage:
    """A view's `number` is its index in the scene."""

    def __init__(self, out: Outbox, settings: Settings) -> None:
        self._out = out
        self.settings = settings
        self.cues = Cues(out, settings)
        self._clearing: dict[int, _Clearing] = {}  # by view
        self._joints = Joints()
        self._layout: Sequence[object] = []
        self.views: list[ShownView] = []
        self._place = JOURNEY[0]
        self.resets = 0  # a view that was cached before the latest is out of date

    @property
    def shown(self) -> Scene:
        return tuple([each.view for each in self.views])

    def reset(self) -> None:
        """After a jump in time, or on another screen."""
        self.resets += 1
        self._clearing.clear()
        for view in self.views:
            view.stop_the_clock()
        self.cues.forget()
        self.cues.names = ()

    def react(
        self,
        events: list[Event],
        well: Engine,
        number: int = 0,
        size: Size = "large",
        *,
        quietly: bool = False,
    ) -> None:
        """Only a large view is heard. A medium one shows its clears, and a small one has no effects."""
        for event in events:
            if type(event) is Locked:
                self._note(event, well, number)
                if size == "medium" and event.full_rows and not quietly:
                    self.cues.crumble(number, event, well)
                    self.cues.show_surge(number, event)
        if size == "large" and not quietly:
            self.cues.play(number, events, well)

    def _note(self, lock: Locked, well: Engine, number: int) -> None:
        if lock.full_rows and well.rules.clear_pause_ms:
            rows = lock.board.painted(lock.piece.cells, lock.piece.letter).rows
            shown = (
                self.views[number].view.marks if well.playfield.marked and number < len(self.views) else ()
            )
            self._clearing[number] = _Clearing(lock.time, with_gaps(rows), _marks_after(lock, shown))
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

    def view_of(
        self,
        well: Engine,
        number: int = 0,
        size: Size = "large",
        stats: Stats = (),
        readout: Readout | None = None,
        caption: Child = None,
    ) -> View:
        playfield, now = well.playfield, well.time
        is_hidden = _is_hidden(well)
        rows, piece = () if is_hidden else playfield.board.rows, self.piece_of(well, size)
        marks = _marks_in(well) if playfield.marked else ()
        if not piece and number in self._clearing and well.status == "playing" and not is_hidden:
            since = self._clearing[number].since
            if since <= now < since + well.rules.clear_pause_ms:  # the rows above fall when the pause ends
                _since, rows, marks = self._clearing[number]
        incoming = playfield.incoming
        garbage = (incoming.rows(), incoming.rows(now)) if incoming.attacks else (0, 0)
        in_danger = rows_at_stake(well) >= DANGER_ROWS
        mood: Mood = well.status if well.status != "playing" else "danger" if in_danger else "calm"
        charge = charge_of(well)
        if size == "small":
            return View(size, False, rows, piece, mood, garbage, charge, caption=caption)
        pieces = (well.hold, well.hold_used, well.rules.has_hold, well.upcoming)
        return View(
            size, False, rows, piece, mood, garbage, charge, marks, None, *pieces, caption, stats, readout
        )

    def piece_of(self, well: Engine, size: Size) -> PieceView | None:
        if (falling := well.falling) is None:
            return None
        spent = falling.lock_timer_ms(well.time) if well.setup.auto_lock else 0
        has_ghost = size == "large" and self.settings["ghost"] and not _is_hidden(well)
        dimmed = spent * _DIMMING_STEPS // falling.lock_delay_ms
        return _piece_view(falling.piece, falling.ghost if has_ghost else None, dimmed)

    def show(self, scene: Scene) -> None:
        if (layout := [view[:2] for view in scene]) != self._layout:
            self._layout = layout
            self._lay_out(scene)
        previews = scene[0].previews or self.settings["previews"]
        for shown, view in zip(self.views, scene, strict=True):
            shown.show(view, previews)

    def _lay_out(self, scene: Scene) -> None:
        """The page keeps its first view as it is, and makes the others anew, blank."""
        self._out.send.views([(view.size, view.is_upside_down) for view in scene])
        del self.views[1:]
        self.views += [ShownView(self, self._out, n) for n in range(len(self.views), len(scene))]

    def show_again(self) -> None:
        """In another language."""
        scene, self._layout, self.views = self.shown, [], []
        self.cues.forget()
        if scene:
            self.show(scene)


class ShownView:
    """Remembers what one view on the page shows, and sends it the parts that differ.

    The piece and the figures change many times a second, so each can be shown by itself.
    """

    def __init__(self, stage: Stage, out: Outbox, number: int) -> None:
        self._stage, self._send, self._number = stage, out.send, number
        self._view = _BLANK
        self._piece: PieceView | None = None
        self._stats: Stats = ()
        self._promised: list[tuple[int, Stats]] = []  # the clock's ticks that were sent ahead, by `Cues.now`
        self._labels: tuple[Text, ...] = ()
        self._hold: object = None
        self._next: object = None

    @property
    def view(self) -> View:
        return self._view._replace(piece=self._piece, stats=self._stats_now())

    def _stats_now(self) -> Stats:
        return [self._stats, *[stats for at, stats in self._promised if at <= self._stage.cues.now]][-1]

    def show_piece(self, piece: PieceView | None) -> None:
        if piece != self._piece:
            self._piece = piece
            self._send.live(self._number, piece, self._view.marks)

    def show_stats(self, stats: Stats) -> None:
        if self._promised or stats != self._stats:
            self._stats, self._promised = stats, []
            labels, values = zip(*stats, strict=True) if stats else ((), ())
            if labels != self._labels:
                self._labels = labels
                self._fill("stats", *[el("div", el("dt.label", label), el("dd")) for label in labels])
            self._send.figures(self._number, values)

    def promise_ticks(self, ticks: range, coming: list[Stats]) -> None:
        """The stats after each of so many ms. They differ from the present ones only in the clock."""
        now = self._stage.cues.now
        self._promised = [(now + ms, stats) for ms, stats in zip(ticks, coming, strict=True)]
        self._send.clock_ahead(self._number, ticks.start, ticks.step, [stats[-1][1] for stats in coming])

    def stop_the_clock(self) -> None:
        self.show_stats(self._stats_now())

    def show(self, view: View, previews: int) -> None:
        before, self._view, send, number = self._view, view, self._send, self._number
        is_new = before is _BLANK
        if is_new or view.rows != before.rows:
            send.stack(number, view.rows, () if view.size == "small" else self._stage.joints_of(view.rows))
        if is_new or view.marks != before.marks:
            self._piece = view.piece
            send.live(number, view.piece, view.marks)
        self.show_piece(view.piece)
        if is_new or view.mood != before.mood or view.garbage != before.garbage:
            send.rim(number, view.mood, *view.garbage)
            if view.size == "large" and not is_new and (before.mood, view.mood) == ("calm", "danger"):
                self._stage.cues.warn(number)
        if view.charge != before.charge:
            self._fill("charge", *charge_nodes(view.charge))
        if view.note != before.note:
            self._fill("well-note", view.note)
        if view.caption != before.caption:
            self._fill("caption", view.caption)
        if view.size == "small":
            return
        if (hold := (view.hold, view.hold_used, view.has_hold)) != self._hold:
            self._hold = hold
            send.previews(number, "hold", _shapes(view.hold or ""), int(view.has_hold), view.hold_used, None)
        if (upcoming := (view.next, previews, view.bag_end)) != self._next:
            self._next = upcoming
            letters = view.next[:previews] if view.size == "large" else view.next
            bag_end = view.bag_end if (view.bag_end or 0) <= previews else None
            send.previews(number, "next", _shapes(letters), len(letters), False, bag_end)
        self.show_stats(view.stats)
        goal = (view.readout, view.limits, view.split_ms, view.lead, view.tally)
        if goal != (before.readout, before.limits, before.split_ms, before.lead, before.tally):
            limits = [part for each in view.limits for part in _goal(each, None)]
            self._fill("goal", *_goal(view.readout, view.split_ms), *limits, _lead(view.lead), view.tally)
        if view.control != before.control:
            self._fill("control", view.control)
        if view.guide != before.guide:
            send.slot("guide", flatten([view.guide], {}))
        if view.plate != before.plate:
            self._fill("plate", *_plate(view.plate))

    def _fill(self, part: Part, *nodes: Child) -> None:
        self._send.part(self._number, part, flatten(nodes, {}))


def _marks_in(well: Engine) -> tuple[Mark, ...]:
    marked = well.playfield.marked
    return (("gem" if well.playfield.board.is_filled(*marked[0]) else "outline", marked),)


def _marks_after(lock: Locked, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    def is_left(cell: Cell) -> bool:
        return cell[1] not in lock.full_rows and cell not in lock.piece.cells

    return tuple([(style, tuple(filter(is_left, cells))) for style, cells in marks[:1]])


def _is_hidden(well: Engine) -> bool:
    return well.playfield.mode.hides_stack and well.status == "playing"  # the end reveals the stack


@lru_cache(maxsize=2 * MOST_SEATS)  # most pieces are where they were at the last look
def _piece_view(piece: Piece, ghost: Piece | None, dimmed: int) -> PieceView:
    return PieceView(piece.letter, piece.cells, ghost.cells if ghost else (), dimmed / _DIMMING_STEPS)


def _shapes(letters: str) -> list[tuple[str, Cells]]:
    return [(letter, SHAPES[letter][0]) for letter in letters]


def _goal(readout: Readout | None, split: int | None) -> list[Child]:
    if readout is None:
        return []
    label, value, fraction = readout
    return [
        el(".label", label),
        el("strong", value),
        None if fraction is None else el("progress", max=1, value=fraction, aria_label=_("Toward the goal")),
        None
        if split is None
        else el("span.split.good" if split < 0 else "span.split.bad", figures.split(split)),
    ]


def _lead(lead: Lead | None) -> Child:
    if lead is None:
        return None
    kind, label = _LEADS[lead.sign]
    return el(f".lead{kind}", el(".label", label), el("strong", lead.figure))


def _plate(plate: Plate | None) -> list[Child]:
    if plate is None:
        return []
    name, wins, needed = plate
    return [el("strong", name), pips(wins, needed)]


def pips(wins: int, needed: int) -> Node:
    label = ngettext("{won} of {count} round won", "{won} of {count} rounds won", needed, won=wins)
    rounds = [el("i.won" if number < wins else "i") for number in range(needed)]
    return el("span.pips", *rounds, role="img", aria_label=label)
