"""The editor's second screen: all of a stage but its board."""

from functools import partial
from typing import Any

from blockdrop.app import words
from blockdrop.app.dialogs import ask_to_delete
from blockdrop.app.features.stages.draft import Draft
from blockdrop.app.features.stages.pictures import star_tasks
from blockdrop.app.features.stages.stored import KeptPack, Stars, kept_packs
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.stage.atmosphere import PLACES
from blockdrop.app.ui.faces import bot_stepper
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.option_rows import option_row, rules_choices
from blockdrop.app.ui.pictures import emblem
from blockdrop.app.ui.widgets import Action, button, field, listing, section, setting, slider, stepper
from blockdrop.base.options import Whole
from blockdrop.core.pieces import LETTERS, picture_of_piece
from blockdrop.modes.stage import RULE_OPTIONS, Stage
from blockdrop.solver.patterns import read_queue
from blockdrop.stages.playing import Figures, measured, wants_more
from blockdrop.text import Text, _, arranged

# A slider must be short enough to set by hand. A file may hold more, and the slider then reaches that.
_MOST = {"score": 50_000, "survive": 600, "seconds": 600, "pieces": 200, "seed": 999, "": 100}
_FIRST_COUNTS = {"score": 1000, "survive": 60}
_TYPICAL = Figures(pieces=20, ms=60_000, score=2000)
_MOST_PACKS_OFFERED = 6


class StageSettingsScreen(Screen):
    name = "stage_settings"
    first_focus = "goal"

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self._draft, self._shows_rules = draft, False

    def _set(self, name: str, value: Any) -> None:
        stage, changes = self._draft.stage, {name: value}
        if name == "queue":
            read_queue(value)
        elif name == "goal" and {value, stage.goal} & _FIRST_COUNTS.keys():
            changes["count"] = _FIRST_COUNTS.get(value, 2)  # points and seconds are no counts of rows
        elif name == "stars":
            changes |= self._first_marks(stage.setting(name, value))
        self._draft.change(Stage(**stage.changes | changes))

    def _first_marks(self, stage: Stage) -> dict[str, int]:
        """The third star is for matching the maker's own game, if there has been one."""
        if stage.stars == "nothing":
            return {"two_stars": 0, "three_stars": 0}
        three = min(max(1, measured(stage, Stars(self.app).best(stage) or _TYPICAL)), _MOST["score"])
        return {
            "two_stars": max(1, three * 2 // 3) if wants_more(stage) else three * 3 // 2,
            "three_stars": three,
        }

    def _row(self, name: str) -> Node:
        stage, option, on = self._draft.stage, Stage.options[name], partial(self._set, name)
        value, id = getattr(stage, name), name.replace("_", "-")
        scale = {"count": stage.goal, "two_stars": stage.stars, "three_stars": stage.stars}.get(name, name)
        if name in ("count", "two_stars", "three_stars", "pieces", "seconds", "seed"):
            assert isinstance(option, Whole)
            span = option.span[0], max(value, _MOST.get(scale, _MOST[""]))
            unit = _("s") if scale in ("seconds", "survive") else ""
            return setting(option.label, option.line, slider(id, option.label, span, value, unit, on))
        return option_row(id, option, value, on)

    def _goal_rows(self) -> list[Node]:
        stage = self._draft.stage
        if stage.goal == "beat":
            label = Stage.opponent.label
            rival = setting(
                label, None, bot_stepper("opponent", label, stage.opponent, partial(self._set, "opponent"))
            )
            return [self._row("goal"), rival, self._row("pps"), self._row("burden")]
        count = [] if stage.goal in ("rescue", "shape") else ["count"]
        return list(map(self._row, ["goal", *count, "pieces", *["seconds"] * (stage.goal != "survive")]))

    def _piece_rows(self) -> list[Node]:
        line = _("Letters out of IJLOSTZ, the piece in play first, or a pattern such as T,*p4.")
        queue = field("queue", _("Queue"), self._draft.stage.queue, partial(self._set, "queue"))
        pieces = [
            el(
                "button.button.square",
                emblem(picture_of_piece(letter)),
                on=partial(self._add_piece, letter),
                type="button",
                id=f"add-{letter}",
                aria_label=_("Add {name}", name=letter),
            )
            for letter in LETTERS
        ]
        remove = button("remove-a-piece", _("Remove"), self._remove_piece, "square", "back")
        return [
            el("div", setting(_("Queue"), line, queue), el(".pieces-to-add", *pieces, remove)),
            self._row("deal"),
        ]

    def _add_piece(self, letter: str, value: str) -> None:
        self._set("queue", self._draft.stage.queue + letter)

    def _remove_piece(self) -> None:
        self._set("queue", self._draft.stage.queue[:-1])

    def _leaving(self, act: Action) -> None:
        """The stage is no longer in this pack, and the pack may have gone too."""
        act()
        self.app.back_to("pack")
        if not self._draft.kept.pack.stages:
            self.app.back()

    def _ask_where_to(self, others: list[KeptPack]) -> None:
        answers = [
            Command(
                f"to-pack-{number}",
                arranged("{name}", name=other.pack.heading),
                partial(self._leaving, partial(self._draft.move_to, other)),
            )
            for number, other in enumerate(others[:_MOST_PACKS_OFFERED])
        ]
        stage = arranged("{name}", name=self._draft.stage.heading)
        self.app.ask(_("Move to another pack"), stage, [Command("cancel", _("Cancel")), *answers])

    def _arranging(self) -> Node:
        draft = self._draft
        others = [each for each in kept_packs(self.app) if each.key != draft.kept.key]
        title, delete = _("Delete “{name}”?", name=draft.stage.heading), partial(self._leaving, draft.delete)
        ask = partial(ask_to_delete, self.app, title, _("This can't be undone."), delete)
        return section(
            _(
                "{some} of {all}",
                some=draft.number + 1,
                all=max(draft.number + 1, len(draft.kept.pack.stages)),
            ),
            el(
                ".row",
                button("earlier", _("Move up"), draft.move_earlier, enabled=draft.number > 0),
                button(
                    "move",
                    _("Move to another pack"),
                    partial(self._ask_where_to, others),
                    enabled=bool(others),
                ),
                button("delete", _("Delete"), ask, "", "bin"),
            ),
        )

    def view(self) -> Node:
        stage = self._draft.stage
        places: dict[str, Text] = {place: each.title for place, each in PLACES.items()}
        scenery = stepper("landscape", _("Scenery"), places, stage.landscape, partial(self._set, "landscape"))
        rules = setting(
            _("Rules"),
            words.RULES_LINES[stage.rules],
            rules_choices(stage.rules, partial(self._set, "rules")),
        )
        unfold = partial(setattr, self, "_shows_rules", not self._shows_rules)
        marks = ["two_stars", "three_stars"] * (stage.stars != "nothing")
        try_it = button("try", _("Try it"), partial(self._draft.try_out, self.name), "primary", "play")
        return self.page(
            _("Set up"),
            el(".card.stacked", star_tasks(stage, 0), el(".row", try_it)),
            listing(*self._goal_rows()),
            listing(*map(self._row, ["stars", *marks])),
            section(_("Pieces"), listing(*self._piece_rows())),
            section(
                _("Look"),
                listing(
                    *map(self._row, ("name", "words", "hint", "teaches")),
                    setting(_("Scenery"), None, scenery),
                ),
            ),
            button("more", _("Rules"), unfold, "fold", "soft_drop", aria_expanded=self._shows_rules),
            el(
                ".slot",
                listing(rules, *map(self._row, (*RULE_OPTIONS, "held", "seed")))
                if self._shows_rules
                else None,
            ),
            self._arranging(),
        )
