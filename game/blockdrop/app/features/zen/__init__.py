"""A mode that keeps its position, as Zen does: one game that the player leaves and comes back to."""

from typing import TYPE_CHECKING

from blockdrop.app.features import Feature
from blockdrop.app.features.zen.positions import MODE_POSITIONS, Positions
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Child
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.saves.journals import is_lifelong

if TYPE_CHECKING:
    from blockdrop.app.player.import_questions import Copies, Question


def with_saved_position(app: App, setup: Setup) -> Setup:
    return Positions(app.saves).of(setup.mode.key).put_in(setup)


def lifetime_rows(app: App, mode: str) -> int:
    return Positions(app.saves).of(mode).lifetime_rows


def in_the_records(app: App, mode: str) -> list[Child]:
    """What stands in place of a top ten."""
    from blockdrop.app.features.zen.screens import totals

    return totals(app, mode)


def _game_screen(app: App, recording: Recording) -> Screen | None:
    if not is_lifelong(recording):
        return None
    from blockdrop.app.features.zen.screens import ZenScreen

    return ZenScreen(app, recording)


def _import_question(copies: "Copies") -> "Question | None":
    from blockdrop.app.features.zen.screens import which_well

    return which_well(copies)


FEATURE = Feature(
    documents=lambda: list(MODE_POSITIONS.values()),
    import_question=_import_question,
    game_screen=_game_screen,
)
