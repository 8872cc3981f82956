"""The player's handling, beside a live well to try it in."""

from functools import partial
from typing import Any

from blockdrop.app.features import play
from blockdrop.app.input.seating import Seating
from blockdrop.app.live.tool import ToolScreen
from blockdrop.app.player.controls import ALL_RULES, BORROWS_FROM, TOUCH_SLIDE, Controls, Fields
from blockdrop.app.player.options import COMPETITIVE, HANDLING, UNITS
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.option_rows import Undoable, option_row, rules_choices
from blockdrop.app.ui.timings import (
    FACTOR,
    FRAMES,
    exact_soft_drop,
    soft_drop_fields,
    timing_row,
)
from blockdrop.app.ui.widgets import back_button, button, listing, setting, switch
from blockdrop.base.options import Option, Value, Whole
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.setup import Setup
from blockdrop.text import _
from blockdrop.train.practice import Practice

_GAPS = ("XX.XXXX..X", "XX.XXXX..X")
_SHARED = _("The same under every rule set")
_SHARED_LINE = _("What you have not set follows each one's default.")
_TRYING = _("Your controls are playing the well now. Esc or Start gives them back.")
_TRYING_BY_TOUCH = _("Your controls are playing the well now. “Stop trying” ends that.")


class HandlingScreen(ToolScreen[Practice]):
    name = "handling"
    layout = "form"
    plays = False
    animates = False

    def __init__(self, app: App, rules: str, controls: Controls, seating: Seating | None) -> None:
        setup = Setup(rules, seed=app.host.draw_seed(), board=_GAPS, gravity=False)
        super().__init__(app, Practice(setup), controls)
        self._undoable = Undoable(lambda: controls.handlings, controls.set_handlings)
        self._is_pointed_at = False
        self.seating = seating

    @property
    def _rules(self) -> str:
        return self.board.engine.rules.name

    def _try(self, trying: bool) -> None:
        self.leave()
        self.plays = self.animates = trying
        self.app.redraw()

    def escape(self) -> None:
        if self.plays:
            self._try(False)
        else:
            self.app.back()

    def point(self, phase: str, x: int, y: int) -> bool:
        if phase == "up" and self._is_pointed_at and not self.plays:
            self._try(True)
        if phase != "move":
            self._is_pointed_at = phase == "down"
        return False

    def locked(self) -> None:
        if self.board.topped_out or self.board.engine.playfield.board.height > 14:
            self.board.load(_GAPS)

    def _set(self, name: str, value: Value) -> None:
        self._controls.set_handling(self._rules, self._controls.own_handling(self._rules) | {name: value})

    def _set_time(self, name: str, ms: float) -> None:
        others = self._controls.own_handling(self._rules)
        if name == "soft_drop":
            others.pop("soft_drop_factor", None)
        changed = soft_drop_fields(ms) if name == "soft_drop" else {name: round(ms)}
        self._controls.set_handling(self._rules, others | changed)

    def _replace(self, fields: Fields) -> None:
        self._undoable.replace(self._controls.with_handling(self._rules, fields))

    def _share(self, shares: bool) -> None:
        """The handling on show stays. On unsharing, each rule set gets its own back, or else a copy."""
        fields, handlings = self._controls.own_handling(self._rules), self._controls.handlings
        parted = {rules: {} if shares else fields for rules in RULE_SETS if rules not in BORROWS_FROM}
        parted |= {rules: handlings[rules] for rules in RULE_SETS if rules in handlings} | {
            self._rules: fields
        }
        self._undoable.replace(parted | {ALL_RULES: fields} if shares else parted)

    def _values_shown(self) -> Fields:
        rules = RULE_SETS[self._rules]
        handling = self._controls.handling(rules.name, "thumb" if self._devices.is_by_touch else "keys")
        return handling.under(rules)._asdict() | {"soft_drop": exact_soft_drop(handling)}

    def _row(self, id: str, option: Option[Any], value: Any) -> Node:
        if not isinstance(option, Whole):
            return option_row(id, option, value, partial(self._set, option.name))
        other, on = FACTOR if option.name == "soft_drop" else FRAMES, partial(self._set_time, option.name)
        return timing_row(id, option, value, other, self.app.settings[UNITS.name] == "frames", on)

    def view(self) -> Node:
        values, shares = self._values_shown(), self._controls.shares_handling
        try_label = _("Stop trying") if self.plays else _("Try it")
        trying = _TRYING_BY_TOUCH if self._devices.is_by_touch else _TRYING
        touch_line = _("Touch buttons slide at {das} and {arr} ms until you set your own.", **TOUCH_SLIDE)
        header = el(
            "header",
            back_button(self.app.back),
            el("h1", _("Handling")),
            button("try", try_label, partial(self._try, not self.plays), "primary"),
        )
        owner = self._controls.owner
        whose = _("This is for {name}, in games for two.", name=owner) if owner else None
        reset = partial(self._replace, {})
        rows = [self._row(id, option, values[option.name]) for id, option in HANDLING.items()]
        settings = self.app.settings
        units = option_row("units", UNITS, settings[UNITS.name], partial(settings.set, UNITS.name))
        return el(
            ".page.form",
            header,
            # The slot is there even when empty, so that the page keeps the fields that follow it.
            el(".slot", el("p.note", trying) if self.plays else None),
            el(".slot", el("p.note", whose) if whose else None),
            rules_choices(self._rules, self.board.set_rules),
            el(
                ".row",
                button("competitive-preset", _("Competitive preset"), partial(self._replace, COMPETITIVE)),
                button("reset-to-the-defaults", _("Reset"), reset, aria_label=_("Reset to the defaults")),
                self._undoable.button("undo", _("Undo")),
            ),
            listing(
                setting(_SHARED, _SHARED_LINE, switch("shared", _SHARED, shares, self._share)), *rows, units
            ),
            el("p.note", touch_line) if self._devices.has_touch else None,
            None if owner or self.seating else listing(play.restart_on_fault_row(self.app)),
        )
