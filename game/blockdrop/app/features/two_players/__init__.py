"""Two people at one screen: setting up, the match, and its results."""

from typing import Any

from blockdrop.app import words
from blockdrop.app.features import Feature
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.widgets import Action
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.saves.documents import Document


def show_lobby(app: App, choice: GameChoice | None = None) -> None:
    """With no choice, on the game that they last played."""
    from blockdrop.app.features.two_players.lobby import LobbyScreen

    app.push_or_replace(LobbyScreen(app, choice))


def start(app: App, choice: GameChoice, seed: int | None) -> None:
    from blockdrop.app.features.two_players.lobby import start_match

    start_match(app, choice, seed)


def _game_screen(app: App, recording: Recording) -> Screen | None:
    if not recording.contest.setup.is_between_people:
        return None
    from blockdrop.app.features.two_players.match import MatchScreen

    return MatchScreen(app, recording)


def _show_results(app: App, replay: Replay, delete: Action | None) -> bool:
    if not replay.setup.is_between_people:
        return False
    from blockdrop.app.features.two_players.results import MatchResults
    from blockdrop.replay.playback import resume

    app.run(words.OPENING, resume(replay), lambda played: app.push(MatchResults(app, played, delete)))
    return True


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.two_players.pair import PAIR, RECENT_MATCHES

    return [PAIR, RECENT_MATCHES]


FEATURE = Feature(documents=_documents, game_screen=_game_screen, show_results=_show_results)
