"""The way in to all training, drills, the finesse trainer, and watching the bot."""

from typing import Any, Literal

from blockdrop.app.features import Feature, MenuButton
from blockdrop.app.features.training.drill_results import DRILLS, DrillResults
from blockdrop.app.screen import App
from blockdrop.saves.documents import Document
from blockdrop.text import _

Topic = Literal["basics", "quads", "finesse", "spins", "perfect_clears", "openers"]


def show_training(app: App) -> None:
    from blockdrop.app.features.training.hub import TrainScreen

    app.push(TrainScreen(app))


def show_topic(app: App, topic: Topic) -> None:
    from blockdrop.app.features.training.hub import open_topic

    open_topic(app, topic)


def start_todays_puzzle(app: App) -> None:
    from blockdrop.app.features.training.drill import Drills
    from blockdrop.train.drills.perfect_clears import DAILY

    Drills(app).start(DAILY)


def lessons_solved_earlier(app: App) -> set[str]:
    """By their ids, in releases whose lessons were not stages."""
    from blockdrop.app.features.training.progress import TrainingProgress

    return set(TrainingProgress(app.saves).solved)


def puzzle_days(app: App) -> tuple[int, ...]:
    """The days whose puzzle was solved on the day itself."""
    return DrillResults(app.saves).read().days_kept


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.training.progress import OPENERS, TRAINING

    return [TRAINING, DRILLS, OPENERS]


FEATURE = Feature(menu_button=MenuButton("train", _("Train"), "target", show_training), documents=_documents)
