"""Every option of a mode that has too many for the menu; and keeping and sending them, if it takes a name."""

from functools import partial

from blockdrop.app import games
from blockdrop.app.dialogs import with_delete
from blockdrop.app.features.custom_rules.kept_rules import KeptRules
from blockdrop.app.links import link_to
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.option_rows import Undoable, option_row, rules_choices
from blockdrop.app.ui.widgets import button, entry, listing, section, setting
from blockdrop.app.words import RULES_LINES, RULES_TITLES
from blockdrop.text import Text, _, joined, pgettext


class OwnRulesScreen(Screen):
    name = "own_rules"
    first_focus = "play"

    def __init__(self, app: App, choice: GameChoice) -> None:
        super().__init__(app)
        self._kept = KeptRules(app.saves)
        self._choice = choice
        self._undoable = Undoable(lambda: self._choice, self._change)

    def _change(self, choice: GameChoice) -> None:
        self._choice = choice
        self.app.choice.choose(choice)

    def _set_option(self, name: str, value: object) -> None:
        self._change(self._choice.setting(name, value))

    def _set_rules(self, rules: str) -> None:
        self._change(self._choice._replace(wanted_rules=rules))

    def _play(self) -> None:
        self._change(self._choice)
        games.start(self.app, self._choice)

    def _copy(self) -> None:
        self.app.out.send.copy(link_to(self._choice, self.app.host.site_url))

    def _keep(self) -> None:
        if self._kept.has(self._choice) or self._kept.namesake(self._choice) is None:
            self._keep_now()
            return
        line = _(
            "Other rules are kept as “{name}”. To keep both, give these another name.",
            name=self._choice.mode.given_name,
        )
        answers = [
            Command("cancel", _("Cancel")),
            Command("replace", _("Replace them"), self._keep_now, "bad"),
        ]
        self.app.ask(_("Replace the kept rules?"), line, answers)

    def _keep_now(self) -> None:
        self._kept.keep(self._choice)
        self.app.out.send.announce(_("“{name}” is kept.", name=self._choice.mode.given_name))

    def _best(self, choice: GameChoice) -> Text:
        best = games.best_of(self.app, choice)
        return _("Best {result}", result=best) if best else _("No best yet")

    def view(self) -> Node:
        choice, mode = self._choice, self._choice.mode
        rows: list[Child] = [
            option_row(name, mode.options[name], value, partial(self._set_option, name))
            for name, value in mode.values.items()
        ]
        if not mode.has_fixed_rules:
            rules = rules_choices(choice.rules, self._set_rules)
            rows.append(setting(_("Rules"), RULES_LINES[choice.rules], rules))
        best = games.best_of(self.app, choice)
        standing = _("Your best is {result}.", result=best) if best else _("You have no best yet.")
        copy = _("Copy a link") if self.app.host.site_url else _("Copy a code")
        reset = partial(self._undoable.replace, choice._replace(mode=type(mode)()))
        return self.page(
            mode.title,
            el(
                ".row",
                button("play", _("Play"), self._play, "primary", "play"),
                self._keep_button() if mode.name_option() else None,
                button("copy-the-rules", copy, self._copy, "", "copy"),
            ),
            el("p.note", joined(" ", [mode.to_win().ranking.line, standing]), role="status"),
            el(".slot", self._kept_list()),
            listing(*rows),
            el(
                ".row",
                button("reset-to-the-defaults", _("Reset to the defaults"), reset),
                self._undoable.button("undo", _("Undo")),
            ),
            section(
                _("The link to these rules") if self.app.host.site_url else _("The code for these rules"),
                el("p.note.selectable", link_to(choice, self.app.host.site_url), translate="no"),
            ),
        )

    def _keep_button(self) -> Node:
        if self._kept.has(self._choice):  # it stays enabled, since a new name may have been typed
            return button("keep", _("Kept"), self._keep, "", "tick")
        return button("keep", pgettext("save", "Keep"), self._keep, "", "plus")

    def _kept_list(self) -> Child:
        rows = []
        for number, kept in enumerate(self._kept.of(self._choice.mode.key)):
            name, line = kept.mode.given_name, joined(" · ", [RULES_TITLES[kept.rules], self._best(kept)])
            is_shown = (kept.mode, kept.rules) == (self._choice.mode, self._choice.rules)
            show = entry(
                f"kept-{number}",
                name,
                line,
                partial(self._show, kept),
                icon("tick" if is_shown else "settings"),
            )
            loss = _("It leaves this list. Its games stay in your records.")
            rows.append(with_delete(self.app, show, number, name, partial(self._kept.delete, kept), loss))
        return section(_("Kept rules"), listing(*rows)) if rows else None

    def _show(self, kept: GameChoice) -> None:
        self._undoable.replace(kept)
        self.app.refocus()
