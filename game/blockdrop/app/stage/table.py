"""One player's part of the stage: a well and what stands around it. Only what has changed is sent."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from blockdrop.app.page.messages import Slot
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.stage.cues import Cues
from blockdrop.app.stage.joints import Rows
from blockdrop.app.stage.scene import SMALL, Plate, Scene, WellView
from blockdrop.app.ui.nodes import Child, el, flatten
from blockdrop.core.pieces import SHAPES
from blockdrop.play.goals import Lead, Readout
from blockdrop.text import Text, _, figures, ngettext, pgettext

_LONG_FIGURE = 7  # characters; more are set smaller
_LEADS = {1: (".good", _("Ahead")), 0: ("", pgettext("in a race", "Even")), -1: (".bad", _("Behind"))}


class Table:
    def __init__(self, out: Outbox, cues: Cues, joints_of: Callable[[Rows], Rows], place: int) -> None:
        self._send, self._cues, self._joints_of, self._place = out.send, cues, joints_of, place
        self._send_slot = out.send.second_slot if place else out.send.slot
        self._stat = lru_cache(maxsize=16)(_stat)  # mostly it is the time alone that has changed
        self._shown = Scene(())
        self._slots = 0
        self._hold: object = None
        self._next: object = None

    def show_again(self) -> None:
        scene, self._shown, self._hold, self._next = self._shown, Scene(()), None, None
        self._stat.cache_clear()
        if scene.wells:
            self.show(scene, self._slots)

    def show(self, scene: Scene, slots: int) -> None:
        before, self._shown, self._slots = self._shown, scene, slots
        for index, well in enumerate(scene.wells):
            shown = before.wells[index] if index < len(before.wells) else None
            self._show_well(SMALL if index else self._place, well, shown)
        if (hold := (scene.hold, scene.hold_used, scene.has_hold)) != self._hold:
            self._hold = hold
            self._show_previews(self._place, "hold", scene.hold or "", int(scene.has_hold), scene.hold_used)
        if (upcoming := (scene.next, slots, scene.bag_end)) != self._next:
            self._next = upcoming
            bag_end = scene.bag_end if (scene.bag_end or 0) <= slots else None
            self._show_previews(
                self._place, "next", scene.next[:slots], min(slots, len(scene.next)), False, bag_end
            )
        if (theirs := scene.rivals_pieces) and theirs != before.rivals_pieces:
            self._show_previews(SMALL, "hold", theirs.hold or "", 1, theirs.hold_used)
            self._show_previews(SMALL, "next", theirs.next, len(theirs.next), False)
        if scene.stats != before.stats:
            self._send_slot("stats", [self._stat(*each) for each in scene.stats])
        if scene.readout != before.readout or scene.split_ms != before.split_ms or scene.lead != before.lead:
            self._fill("goal", *_goal(scene.readout, scene.split_ms), _lead(scene.lead))
        if scene.note != before.note:
            self._fill("well-note", scene.note)
        if scene.guide != before.guide:
            self._fill("guide", scene.guide)
        if scene.caption != before.caption:
            self._fill("caption", scene.caption)
        if scene.plate != before.plate:
            self._fill("plate", *_plate(scene.plate))

    def _show_well(self, place: int, well: WellView, before: WellView | None) -> None:
        if before is None or well.rows != before.rows:
            self._send.stack(place, well.rows, self._joints_of(well.rows))
        if before is None or (well.piece, well.marks) != (before.piece, before.marks):
            self._send.live(place, well.piece, well.marks)
        if before is None or (well.mood, well.garbage) != (before.mood, before.garbage):
            self._send.rim(place, well.mood, *well.garbage)
            if place != SMALL and before and (before.mood, well.mood) == ("calm", "danger"):
                self._cues.warn(place)

    def _show_previews(
        self,
        place: int,
        which: Literal["hold", "next"],
        letters: str,
        slots: int,
        dimmed: bool,
        bag_end: int | None = None,
    ) -> None:
        pieces = [(letter, SHAPES[letter][0]) for letter in letters]
        self._send.previews(place, which, pieces, slots, dimmed, bag_end)

    def _fill(self, slot: Slot, *nodes: Child) -> None:
        self._send_slot(slot, flatten(nodes, {}))


def _stat(label: Text, value: str) -> object:
    """Written flat, as the clock needs one ten times a second. The style sheet can't count characters."""
    size = {"class": "long", "--length": str(len(value))} if len(value) > _LONG_FIGURE else {}
    return ["div", {}, ["dt", {"class": "label"}, str(label)], ["dd", size, value]]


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
    label = ngettext("{won} of {count} round won", "{won} of {count} rounds won", needed, won=wins)
    pips = [el("i.won" if number < wins else "i") for number in range(needed)]
    return [el("strong", name), el("span.pips", *pips, role="img", aria_label=label)]
