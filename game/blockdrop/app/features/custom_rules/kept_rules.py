"""The sets of rules that the player has named and kept."""

from blockdrop.app.player.choice import GameChoice
from blockdrop.app.player.shelves import each_by_its_content
from blockdrop.base.checks import check_choice
from blockdrop.base.errors import PlayerError
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import mode_named
from blockdrop.saves.documents import Document
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves
from blockdrop.text import _


def _read(key: str, stored: Data) -> GameChoice:
    check_choice("rules", stored["rules"], RULE_SETS)
    return GameChoice(mode_named(stored["mode"], stored["options"]), stored["rules"])


KEPT_RULES = Document("kept-rules", _read, earlier=each_by_its_content, grows=True, title=_("kept rules"))


class KeptRules:
    def __init__(self, saves: Saves) -> None:
        self._documents = saves.documents

    def of(self, mode: str) -> list[GameChoice]:
        return [each for each in self._all() if each.mode.key == mode]

    def has(self, choice: GameChoice) -> bool:
        return GameChoice(choice.mode, choice.rules) in self._all()

    def namesake(self, choice: GameChoice) -> GameChoice | None:
        name = choice.mode.given_name
        return next((each for each in self.of(choice.mode.key) if each.mode.given_name == name), None)

    def keep(self, choice: GameChoice) -> None:
        """It replaces any kept rules of the same name."""
        if not choice.mode.given_name:
            raise PlayerError(_("Give these rules a name first."))
        new = {"mode": choice.mode.key, "rules": choice.rules, "options": choice.mode.changes}
        self._documents.write(
            KEPT_RULES, self._without(self.namesake(choice)) | each_by_its_content({"kept": [new]})
        )

    def delete(self, choice: GameChoice) -> None:
        self._documents.write(KEPT_RULES, self._without(choice))

    def _without(self, choice: GameChoice | None) -> Data:
        return {key: None for key, each in self._documents.read(KEPT_RULES).items() if each == choice}

    def _all(self) -> list[GameChoice]:
        return list(self._documents.read(KEPT_RULES).values())
