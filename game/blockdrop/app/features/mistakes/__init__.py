"""The player's own mistakes: a deck that deals them back, and which kinds they are.

What comes from an imported game has an *owner*: the player there whom this one claimed to be. It shows only
while they still do, so correcting a wrong claim takes the opponent's mistakes away.
"""

from typing import TYPE_CHECKING, Any

from blockdrop.app.features import Feature, tetrio
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Child, Node
from blockdrop.modes.stage import Stage
from blockdrop.saves.documents import Document

if TYPE_CHECKING:
    from blockdrop.bot.review import Review


def take_in(app: App, review: "Review") -> bool:
    """Of a game of the player's own. Returns whether the deck is still to deal any of its moves."""
    from blockdrop.app.features.mistakes import deck, kinds

    if review.replay.setup.script or isinstance(review.replay.setup.mode, Stage):
        return False  # the coach doesn't know what such a game asks for
    owner = tetrio.own_id(app) if review.replay.setup.mode.is_imported else ""
    kinds.count(app, review, owner)
    return deck.Deck(app).add(review, owner)


def train_entry(app: App) -> Node:
    from blockdrop.app.features.mistakes.screens import deck_entry

    return deck_entry(app)


def progress_section(app: App) -> Child:
    from blockdrop.app.features.mistakes.kinds import kinds_section

    return kinds_section(app)


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.mistakes import deck, kinds

    return [deck.CARDS, deck.TRIES, kinds.COUNTS]


FEATURE = Feature(documents=_documents)
