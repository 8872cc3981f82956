"""The game that the menu has chosen, remembered between visits."""

from typing import Any, NamedTuple

from blockdrop.app.player.preferences import Preferences
from blockdrop.base.checks import check_choice
from blockdrop.base.options import Value
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import DEFAULT_MODE, MODES, TAKEN_BY_ALL
from blockdrop.play.mode import Mode
from blockdrop.play.setup import Setup
from blockdrop.saves.storage import Saves
from blockdrop.saves.tables import Table, table_of


class GameChoice(NamedTuple):
    mode: Mode
    wanted_rules: str | None = None  # None until the player has picked a rule set
    players: int = 1  # at this screen

    @property
    def rules(self) -> str:
        mode = self.mode
        return mode.suggested_rules if mode.has_fixed_rules else self.wanted_rules or mode.suggested_rules

    def setup(self, seed: int = 0) -> Setup:
        return Setup(self.rules, self.mode, seed).seated()

    def table_at(self, unix_seconds: float) -> Table:
        return table_of(Setup(self.rules, self.mode, self.mode.seed_at(unix_seconds) or 0))

    def setting(self, name: str, value: object) -> "GameChoice":
        return self._replace(mode=self.mode.setting(name, value))


def choice_of(setup: Setup) -> GameChoice:
    return GameChoice(setup.mode, setup.rules, max(1, len(setup.people)))


def key_of(mode: str, option: str) -> str:
    """An option's key in the document, and its control's name. A shared option has one for all modes."""
    return option if option in TAKEN_BY_ALL else f"{mode}-{option}"


def rules_key_of(mode: type[Mode] | Mode) -> str:
    """A mode with named custom rules has its own choice of rule set. All other modes share one."""
    return f"{mode.key}-rules" if mode.name_option() else "rules"


def _check(stored: dict[str, Any]) -> None:
    check_choice("mode", stored.get("mode", DEFAULT_MODE), MODES)
    for key, kind in MODES.items():
        check_choice("rules", stored.get(rules_key_of(kind)), (None, *RULE_SETS))
        for name, option in kind.options.items():
            if key_of(key, name) in stored:
                option.check(stored[key_of(key, name)])


def parse(stored: dict[str, Any]) -> dict[str, GameChoice]:
    """Each mode as it was last set."""
    choices = {}
    for key, kind in MODES.items():
        values = {name: stored[key_of(key, name)] for name in kind.options if key_of(key, name) in stored}
        choices[key] = GameChoice(kind(**values), stored.get(rules_key_of(kind), stored.get("rules")))
    return choices


MENU = Preferences("menu", _check)


class SavedChoice:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._take(MENU.load(saves.documents))

    def load(self) -> None:
        if (stored := MENU.load(self._saves.documents)) != self._stored:
            self._take(stored)

    def choose_mode(self, key: str) -> None:
        self._store(self._stored | {"mode": key})

    def choose_rules(self, rules: str) -> None:
        self._store(self._stored | {rules_key_of(self.current.mode): rules})

    def choose_option(self, mode: str, name: str, value: Value) -> None:
        self._store(self._stored | {key_of(mode, name): value})

    def choose(self, choice: GameChoice) -> None:
        mode = choice.mode
        own = {key_of(mode.key, name) for name in mode.options}
        others = {key: value for key, value in self._stored.items() if key not in own}
        changes = {key_of(mode.key, name): value for name, value in mode.changes.items()}
        self._store(others | changes | {"mode": mode.key, rules_key_of(mode): choice.wanted_rules})

    def _store(self, stored: dict[str, Any]) -> None:
        self._take(MENU.change(self._saves.documents, self._stored, stored))

    def _take(self, stored: dict[str, Any]) -> None:
        self.by_mode = parse(stored)
        self.current = self.by_mode[stored.get("mode", DEFAULT_MODE)]
        self._stored = stored
