"""Games and settings that are brought from TETR.IO."""

from typing import Any

from blockdrop.app.features import Feature
from blockdrop.app.screen import App
from blockdrop.app.ui.widgets import Action
from blockdrop.replay.replay import Replay
from blockdrop.saves.documents import Document


def show_games(app: App) -> None:
    from blockdrop.app.features.tetrio.game_list import GamesScreen

    app.push(GamesScreen(app))


def own_id(app: App) -> str:
    """Of the player there whom this one has said that they are, if any."""
    from blockdrop.app.features.tetrio.stored import own_player

    return player.id if (player := own_player(app.saves)) else ""


def _open_file(app: App, text: str, file_name: str) -> bool:
    from blockdrop.tetrio import kind_of

    if (kind := kind_of(text, file_name)) == "replay":
        from blockdrop.app.features.tetrio.importing import import_replay

        import_replay(app, text)
    elif kind == "settings":
        from blockdrop.app.features.tetrio.settings import import_settings

        import_settings(app, text)
    return kind is not None


def _show_results(app: App, replay: Replay, delete: Action | None) -> bool:
    """An imported game is only ever watched from its results."""
    if is_claimed := replay.setup.mode.is_imported:
        app.back_to("imported_match")
    return is_claimed


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.tetrio.stored import GAMES, OWN_NAME

    return [GAMES, OWN_NAME]


FEATURE = Feature(open_file=_open_file, show_results=_show_results, documents=_documents)
