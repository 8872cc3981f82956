"""An ordinary game, its results and their picture. It gets every game that no other feature claims."""

from typing import TYPE_CHECKING

from blockdrop.app.features import Feature
from blockdrop.app.page.messages import Blocks
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.widgets import Action
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary, summarise
from blockdrop.saves.records import Placing

if TYPE_CHECKING:
    from blockdrop.app.live.results import Verdict
    from blockdrop.app.live.screen import LiveScreen


def game_screen(app: App, recording: Recording) -> Screen:
    from blockdrop.app.features.play.faults import SprintScreen, may_restart
    from blockdrop.app.features.play.game import GameScreen

    return (SprintScreen if may_restart(recording.contest.setup) else GameScreen)(app, recording)


def restart_on_fault_row(app: App, setup: Setup | None = None) -> Node | None:
    """Its switch. Given a game, only if the option is for games like that one."""
    from blockdrop.app.features.play.faults import may_restart, switch_row

    return switch_row(app) if setup is None or may_restart(setup) else None


def show_game_over(app: App, game: "LiveScreen", placing: Placing | None) -> None:
    """In place of every screen but the menu. A game that is not among the records has no placing."""
    from blockdrop.app.features.play.results import ResultsScreen

    summary = placing.entry.summary if placing else summarise(game.recording)
    app.home(ResultsScreen(app, summary, game.recording.replay(), placing, game))


def show_results(app: App, summary: Summary, replay: Replay | None, delete: Action | None) -> None:
    from blockdrop.app.features.play.results import ResultsScreen

    app.push(ResultsScreen(app, summary, replay, delete=delete))


def show_picture(app: App, verdict: "Verdict", board: Blocks | None) -> None:
    from blockdrop.app.features.play.picture import PictureScreen

    app.push(PictureScreen(app, verdict, board))


FEATURE = Feature()
