"""Setting up a mode that has many options, and keeping such a set of rules under a name."""

from typing import Any

from blockdrop.app.features import Feature
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.screen import App
from blockdrop.saves.documents import Document


def show_rules(app: App, choice: GameChoice) -> None:
    from blockdrop.app.features.custom_rules.screen import OwnRulesScreen

    app.push(OwnRulesScreen(app, choice))


def kept(app: App, mode: str) -> list[GameChoice]:
    from blockdrop.app.features.custom_rules.kept_rules import KeptRules

    return KeptRules(app.saves).of(mode)


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.custom_rules.kept_rules import KEPT_RULES

    return [KEPT_RULES]


FEATURE = Feature(documents=_documents)
