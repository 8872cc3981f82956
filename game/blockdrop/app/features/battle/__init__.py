"""The free-for-all with bots: its screen, skipping to its end, and everyone's places."""

from blockdrop.app.features import Feature, ResultsCard
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import el
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording


def _is_free_for_all(setup: Setup) -> bool:
    return setup.is_match and not (setup.mode.has_rounds or setup.is_online)


def _game_screen(app: App, recording: Recording) -> Screen | None:
    if not _is_free_for_all(recording.contest.setup):
        return None
    from blockdrop.app.features.battle.screen import BattleScreen

    return BattleScreen(app, recording)


def _results_card(app: App, setup: Setup, recording: Recording | None) -> ResultsCard | None:
    if not _is_free_for_all(setup):
        return None
    from blockdrop.app.live.places import places_card

    # While it waits, it keeps its room, so that no button moves.
    return lambda: places_card(recording, "places") if recording else el(".places")


FEATURE = Feature(game_screen=_game_screen, results_card=_results_card)
