"""The finesse trainer, and watching the bot."""

from blockdrop.bot.player import play
from tests.support.saved_games import table
from tests.support.visit import Visit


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
