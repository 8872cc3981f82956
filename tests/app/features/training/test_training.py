"""Lessons, the finesse trainer, and watching the bot."""

from blockdrop.app.features.training.progress import TrainingProgress
from blockdrop.bot.player import play
from blockdrop.train.lessons import LESSONS
from tests.support.saved_games import table
from tests.support.visit import Visit


def test_a_lesson_counts_when_solved_and_not_when_shown():
    visit = Visit().use("train", "lessons", f"lesson-{LESSONS[0].id}", "solution").wait(5000)
    assert visit.state["lines"] == 2
    assert TrainingProgress(visit.app.saves).solved == []
    visit.use("retry").tap("ArrowRight", "ArrowRight", "ArrowRight", "Space").wait(1000)
    assert TrainingProgress(Visit(store=visit.store).app.saves).solved == [LESSONS[0].id]
    assert str(LESSONS[1].task) in visit.use("onward").text()


def test_watching_the_bot_gives_the_game_that_the_command_would():
    visit = (
        Visit().use("train", "watch-the-bot").use("mode", value="dig").use("strength", value=3).use("watch")
    )
    setup = visit.app.screen.contest.setup
    assert setup.seats[0].strength == 3
    assert visit.tap("Space").wait_for("results").state == play(setup).contest.state() | {"screen": "results"}
    assert visit.app.saves.records.best(table("guideline", "dig")) is None


def test_the_pause_key_does_not_leave_the_finesse_trainer():
    assert Visit().use("train", "finesse").tap("KeyP").screen == "finesse"
