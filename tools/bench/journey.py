"""The journey's curve: how each of our bots fares at each stage, at its own pace and with its own slips.

Our bots know nothing of shapes, and little of a given clear, so a puzzle is measured by its solution alone.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from blockdrop.base.jobs import Job
from blockdrop.bot import strengths as bot_strengths
from blockdrop.bot.hands import play_out
from blockdrop.bot.mind import Mind, Turn
from blockdrop.bot.pace import Pace
from blockdrop.bot.player import BotPlayer, bots_of
from blockdrop.bot.position import Move
from blockdrop.modes.stage import Stage
from blockdrop.play.seats import STRENGTHS
from blockdrop.replay.recording import Recording
from blockdrop.stages.journey import CHAPTERS
from blockdrop.stages.playing import Figures, figures_of, measured, setup_of, solved, stars_for

TRIES = 5
_MOST_PIECES = 600


def attempt(stage: Stage, strength: int, luck: int = 0, pace: Pace | None = None) -> Figures | None:
    """A bot in the player's seat. `luck` moves its slips, and leaves the pieces as they are."""
    game = Recording(setup_of(stage), origin="bot")
    player = BotPlayer(0, strength, luck * 7919, mind=_mind_for(stage, strength), pace=pace)
    play_out(game, [player, *bots_of(game.contest.setup)], max_pieces=_MOST_PIECES)
    return figures_of(game.contest)


def _mind_for(stage: Stage, strength: int) -> Mind:
    """Our bots would rather spin than make a Quad, unless they think that there are no spins."""
    mind = bot_strengths.STRENGTHS[strength].mind

    def with_no_spins(turn: Turn) -> Job[list[Move]]:
        turn.well.rules = turn.well.rules._replace(spins=None)  # the well is the bot's own copy
        return mind(turn)

    return with_no_spins if stage.goal == "quads" else mind


def _row(stage: Stage) -> str:
    name = f"{stage.id:<26}{stage.goal:<15}"
    if stage.solution:
        game = figures_of(solved(stage).contest)
        assert game, f"the solution of {stage.id} is none"
        return f"{name}puzzle of {game.pieces} pieces, whose solution takes {game.ms // 1000} s"
    cells = []
    for strength in STRENGTHS:
        tries = 1 if strength > 4 else TRIES  # the strongest make no slips
        won = [game for luck in range(tries) if (game := attempt(stage, strength, luck))]
        cell = f"{len(won)}/{tries}"
        if won:
            stars, seconds = max([stars_for(stage, each) for each in won]), median([each.ms for each in won])
            figure = median([measured(stage, each) for each in won])
            cell += f" {'*' * stars:<3} {seconds // 1000:.0f}s {figure:.0f}"
        cells.append(f"{cell:<19}")
    return name + "".join(cells)


def main() -> None:
    """Arguments, if any, are the starts of ids, such as "shore"."""
    wanted = sys.argv[1:]
    stages = [each for chapter in CHAPTERS for each in chapter.stages if each.id.startswith((*wanted,) or "")]
    print("For each strength: tries that cleared it, the most stars, the median time, the median for stars")
    with ProcessPoolExecutor() as pool:
        for row in pool.map(_row, stages):
            print(row, flush=True)


if __name__ == "__main__":
    main()
