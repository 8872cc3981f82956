"""How far a share of wins can be trusted."""

from math import sqrt
from statistics import NormalDist

CONFIDENCE = 0.95


def wilson_interval(won: float, played: int) -> tuple[float, float]:
    """Unlike the normal approximation, this holds for few games, and when one side wins them all."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = won + z * z / 2
    margin = z * sqrt(won * (played - won) / played + z * z / 4)
    return max(0.0, (middle - margin) / (played + z * z)), min(1.0, (middle + margin) / (played + z * z))


def share_in_words(won: float, played: int) -> str:
    low, high = wilson_interval(won, played)
    return f"{won / played:.0%} ({CONFIDENCE:.0%} confidence interval: {low:.0%} to {high:.0%})"
