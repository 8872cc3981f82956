"""The player's own mistakes: a deck that deals them back, and which kinds they are."""

from typing import TYPE_CHECKING, Any

from blockdrop.app.features import Feature
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Child, Node
from blockdrop.saves.documents import Document

if TYPE_CHECKING:
    from blockdrop.bot.review import Review


def take_in(app: App, review: "Review") -> bool:
    """Of a game of the player's own. Returns whether the deck is still to deal any of its moves."""
    from blockdrop.app.features.mistakes import deck, kinds

    kinds.count(app, review)
    return deck.Deck(app).add(review)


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
