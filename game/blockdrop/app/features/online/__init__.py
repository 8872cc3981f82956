"""Rooms over the network: the way in, the room, its match and the results."""

from typing import TYPE_CHECKING, Any

from blockdrop.app.features import LONGEST_MESSAGE, Feature
from blockdrop.app.screen import App
from blockdrop.saves.documents import Document

if TYPE_CHECKING:
    from blockdrop.online.game import OnlineGame
    from blockdrop.online.state import Options


def show_door(app: App) -> None:
    from blockdrop.app.features.online.door import DoorScreen

    app.push(DoorScreen(app))


def show_results(app: App, recording: "OnlineGame", options: "Options") -> None:
    """Of the match that has just ended, over the room's screen."""
    from blockdrop.app.features.online.results import RematchScreen

    app.push(RematchScreen(app, recording, options))


def _open(app: App, text: str) -> None:
    from blockdrop.app.features.online.door import open_invitation

    open_invitation(app, text)


def _open_link(app: App, fragment: str) -> bool:
    if is_claimed := fragment.startswith("room%") or "&room=" in f"&{fragment}":
        app.keep_link("online")
        _open(app, fragment)
    return is_claimed


def _open_file(app: App, text: str, file_name: str) -> bool:
    from blockdrop.online.invitation import holds_invitation

    if is_claimed := len(text) < LONGEST_MESSAGE and holds_invitation(text):
        _open(app, text)
    return is_claimed


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.online.servers import ONLINE

    return [ONLINE]


FEATURE = Feature(documents=_documents, open_link=_open_link, open_file=_open_file)
