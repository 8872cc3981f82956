"""Strength 6 under `league`, against itself with the weights for `modern`."""

from collections.abc import Iterator

from blockdrop.bot.strengths import STRENGTHS, Beam
from blockdrop.bot.weights import weights_for
from blockdrop.core.rules import RULE_SETS
from tools.bench._rounds import STRENGTH, Round, play_round, play_rounds
from tools.bench._targets import require

TARGET = 0.65


def against_itself(seed: int) -> Iterator[Round]:
    weights = weights_for("attack", RULE_SETS["modern"], is_expert=True)
    yield play_round("league", Beam(STRENGTHS[STRENGTH].mind.budget, weights=weights), seed)


def main() -> None:
    won, played = play_rounds(__doc__, against_itself, 60)
    require(won >= TARGET * played)


if __name__ == "__main__":
    main()
