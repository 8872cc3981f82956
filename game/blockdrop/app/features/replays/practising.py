"""Playing on from a moment of a replay, on the practice board."""

from typing import TYPE_CHECKING

from blockdrop.app import words
from blockdrop.app.features import practice
from blockdrop.app.screen import App
from blockdrop.play.engine import Engine
from blockdrop.play.garbage_script import Script
from blockdrop.replay.later_garbage import garbage_from
from blockdrop.replay.replay import Replay

if TYPE_CHECKING:
    from blockdrop.bot.hint import Advice


def practise_from(
    app: App, replay: Replay, seat: int, time: int, well: Engine, advice: "Advice | None" = None
) -> None:
    """`well` is the seat's, as it was at that time. Its chain and the garbage to come go with it."""
    from blockdrop.train.practice import setup_at

    def show(script: Script) -> None:
        practice.show_board(app, setup_at(well), advice, chain=well.playfield.chain, script=script)

    app.run(words.OPENING, garbage_from(replay, seat, time, well), show)
