"""The features, each a folder. docs/architecture.md has the recipe for adding one.

A feature's `__init__.py` is all that the rest of the app may import of it. It holds the feature's routes,
which are plain functions, and its `FEATURE`. It is loaded at start-up, so a route imports its screen late.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.widgets import Action
from blockdrop.play.setup import Setup
from blockdrop.replay.envelope import Kind, opens_as
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.saves.documents import Document
from blockdrop.text import Text

if TYPE_CHECKING:
    from blockdrop.app.player.import_questions import Copies, Question

# The menu's buttons come in this order, and so do claims: the first feature to claim a thing gets it.
NAMES = (
    "tetrio",  # first, as its files are long, and it knows them by their first character
    "workshop",  # before the rest, as a bot's code may quote a link or a fumen
    "stages",  # and so may a pack's words
    "storage",
    "replays",
    "training",
    "challenges",
    "practice",
    "online",  # after the others' texts, in which a code may be found by chance
    "progress",
    "records",
    "settings",
    "menu",
    "today",
    "custom_rules",
    "play",
    "zen",
    "two_players",
    "battle",
    "match_setup",
    "match_report",
    "mistakes",
)

LONGEST_MESSAGE = 2000  # characters of a pasted text, in which a link is looked for

ResultsCard = Callable[[], Node]  # gives its view


def is_sent_as(kind: Kind, text: str) -> bool:
    """As its code or its link, which may yet turn out to be damaged."""
    return opens_as(kind, text) or f"#{kind.name}=" in text[:LONGEST_MESSAGE]


class MenuButton(NamedTuple):
    id: str
    label: Text
    icon: str  # from ui/icons.py
    route: Callable[[App], object]


class Feature(NamedTuple):
    """What the app asks of every feature. Each gives only what it has."""

    menu_button: MenuButton | None = None
    # Backups, and upgrades from earlier releases, take these in.
    documents: Callable[[], Sequence[Document[Any]]] = tuple
    # What to ask the player before a backup is merged with one of those documents.
    import_question: "Callable[[Copies], Question | None]" = lambda copies: None

    # Claims. Each returns False or None for what is not this feature's.
    open_link: Callable[[App, str], bool] = lambda app, fragment: False
    open_file: Callable[[App, str, str], bool] = lambda app, text, file_name: False
    game_screen: Callable[[App, Recording], Screen | None] = lambda app, recording: None
    show_results: Callable[[App, Replay, Action | None], bool] = lambda app, replay, delete: False
    # For the ordinary results of a game, after its headline. While the game is being played back there is no
    # recording, and it is asked again once there is.
    results_card: Callable[[App, Setup, Recording | None], ResultsCard | None] = lambda app, setup, game: None


@cache
def declared() -> list[Feature]:
    return [import_module(f"{__name__}.{name}").FEATURE for name in NAMES]
