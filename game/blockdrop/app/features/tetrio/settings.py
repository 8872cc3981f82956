"""Taking over the handling and the keys of a TETR.IO settings file, once the player has seen what changes."""

from collections.abc import Iterator, Sequence

from blockdrop.app.features.tetrio.match_screen import NOT_OURS
from blockdrop.app.player.controls import ALL_RULES, ESCAPE, UNBINDABLE, Fields
from blockdrop.app.player.options import HANDLING, UNITS
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.timings import FACTOR, FRAMES, exact_soft_drop
from blockdrop.app.ui.widgets import button, keycaps, listing, section, table
from blockdrop.app.words import ACTION_NAMES
from blockdrop.base.errors import PlayerError
from blockdrop.base.options import Choice
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.handling import Handling
from blockdrop.tetrio.config import Config, read_config
from blockdrop.text import Text, _, joined, pgettext

Keys = dict[str, list[str]]

_SPARE_KEYS = [f"Key{letter}" for letter in "UIHVPMYONBGTQEJKLF"]  # for an action whose keys are all taken


def import_settings(app: App, text: str) -> None:
    try:
        app.push_or_replace(SettingsImportScreen(app, read_config(text)))
    except PlayerError as error:
        app.complain(error.text)


def merged_keys(mine: Keys, theirs: Keys) -> Keys:
    """An action that has no key there keeps those of its own that are still free, or else gets a spare."""
    usable = {action: [key for key in keys if _is_bindable(key)] for action, keys in theirs.items()}
    taken = {key for keys in usable.values() for key in keys}
    merged = {
        action: usable.get(action) or [key for key in keys if key not in taken]
        for action, keys in mine.items()
    }
    spares = (key for key in _SPARE_KEYS if not any(key in keys for keys in merged.values()))
    for action in [action for action in mine if mine[action] and not merged[action]]:
        merged[action] = [*filter(None, [next(spares, None)])]
    return merged


def _is_bindable(key: str) -> bool:
    return not key.startswith(UNBINDABLE) and key != ESCAPE["keys"]


class SettingsImportScreen(Screen):
    name = "imported_settings"

    def __init__(self, app: App, config: Config) -> None:
        super().__init__(app)
        self._config = config

    @property
    def _keys(self) -> Keys:
        return merged_keys(self.app.settings.bindings["keys"].controls, self._config.keys)

    def _accept(self) -> None:
        """Each rule set's own handling is kept, for when the player stops sharing one."""
        settings, handling = self.app.settings, self._config.handling
        settings.set_bindings("keys", self._keys)
        if handling:
            fields: Fields = {
                name: value
                for name, value in handling._asdict().items()
                if value != getattr(Handling(), name)
            }
            settings.set_handlings(settings.handlings | {ALL_RULES: fields})
            settings.set(UNITS.name, "frames")
        self.app.back()
        self.app.out.send.toast(_("Your TETR.IO settings are in use."))

    def view(self) -> Node:
        handling, keys, left_out = [*self._handling_changes()], [*self._key_changes()], self._left_out()
        head = (_("What"), pgettext("a setting's value", "Now"), _("From the file"))
        has_changes = bool(handling or keys)
        self.first_focus = "accept" if has_changes else "back"
        answers = el(
            ".row",
            button("accept", _("Accept"), self._accept, "primary", "tick"),
            button("cancel", _("Cancel"), self.escape),
        )
        return self.page(
            _("TETR.IO settings"),
            el(
                "p",
                _("These will change. The handling will hold under every rule set.")
                if has_changes
                else _("Nothing here would change."),
            ),
            answers if has_changes else None,
            section(_("Handling"), el(".changes", listing(table(head, handling)))) if handling else None,
            section(_("Keys"), el(".changes", listing(table(head, keys)))) if keys else None,
            section(_("Left out"), *[el("p.note", each) for each in left_out]),
            el("p.note", NOT_OURS),
        )

    def _handling_changes(self) -> Iterator[Sequence[Child]]:
        """Where the rule sets differ now, the present value shown is that of the first that would change."""
        if (theirs := self._config.handling) is None:
            return
        rule_sets = [RULE_SETS[name] for name in dict.fromkeys([self.app.choice.current.rules, *RULE_SETS])]
        mine = [self.app.settings.handling(rules.name, "keys").under(rules) for rules in rule_sets]
        for option in HANDLING.values():
            after = _written(theirs, option.name)
            if before := next((each for own in mine if (each := _written(own, option.name)) != after), None):
                yield option.label, before, el("strong", after)

    def _key_changes(self) -> Iterator[Sequence[Child]]:
        labels, after = self.app.devices.labels, self._keys
        for action, before in self.app.settings.bindings["keys"].controls.items():
            if set(before) != set(after[action]):
                yield (
                    ACTION_NAMES[action],
                    *[keycaps([labels[key] for key in keys]) for keys in (before, after[action])],
                )

    def _left_out(self) -> list[Text]:
        config = self._config
        keys = dict.fromkeys([key for each in config.keys.values() for key in each if not _is_bindable(key)])
        unusable, options = ", ".join([*keys, *config.unknown_keys]), ", ".join(config.left_out)
        return [
            *[_("Keys and buttons that can't be used here: {names}.", names=unusable)] * bool(unusable),
            *[_("Options that Block Drop lacks: {names}.", names=options)] * bool(options),
            _("Sound, video, and the keys for menus, chat and targets are not read."),
        ]


def _written(handling: Handling, name: str) -> Text | str:
    value, option = getattr(handling, name), next(each for each in HANDLING.values() if each.name == name)
    if isinstance(option, Choice):
        return option.choices[value]
    if isinstance(value, bool):
        return _("On") if value else _("Off")
    if name == "soft_drop":
        return joined(" ", [FACTOR.written(exact_soft_drop(handling)), FACTOR.sign])
    return joined(" ", [FRAMES.written(value), FRAMES.sign])
