"""How hard the medals are: the one that our bot's middle game earns, at strengths that stand in for people.

Strength 1 places a piece in 2.2 s, never holds, and errs on one piece in three: a newcomer. Strength 4 plays
1.5 pieces a second, and hardly errs. The bot is not hurried by gravity as a person is, so where the level
rises it says nothing about gold.
"""

from statistics import median_high

from blockdrop.app.medals import earned_by
from blockdrop.bot.player import play
from blockdrop.modes import MODES
from blockdrop.play.medals import BRONZE, GOLD
from blockdrop.play.mode import Mode
from blockdrop.play.seats import bot
from blockdrop.play.setup import Setup
from blockdrop.replay.summary import summarise
from tools.bench._targets import require

SEEDS = range(1, 6)
MOST_PIECES = 700
NAMES = ("none", "bronze", "silver", "gold")


def medals_of(mode: Mode, strength: int) -> list[int]:
    rules, ranking = mode.suggested_rules, mode.to_win().ranking
    games = [play(Setup(rules, mode, seed).seated(bot(strength)), max_pieces=MOST_PIECES) for seed in SEEDS]
    return [min(GOLD, earned_by(mode, rules, ranking.result(summarise(game).outcome))) for game in games]


def main() -> None:
    is_met = True
    for mode in [kind() for kind in MODES.values()]:
        if not mode.medal_targets(mode.suggested_rules) or mode.rivals or mode.is_dated:
            continue
        earned = {
            strength: medals_of(mode, strength) for strength in ((1,) if mode.levels_rise else (1, 2, 3, 4))
        }
        figures = [f"strength {strength}: {NAMES[median_high(each)]}" for strength, each in earned.items()]
        bronzes = sum(each >= BRONZE for each in earned[1])
        print(
            f"{mode.key}: {', '.join(figures)}; a medal for strength 1 in {bronzes} of {len(SEEDS)}",
            flush=True,
        )
        is_met &= bronzes > 0 and GOLD not in earned[1]
        if not mode.levels_rise:
            is_met &= median_high(earned[3]) < GOLD == median_high(earned[4])
    require(is_met)


if __name__ == "__main__":
    main()
