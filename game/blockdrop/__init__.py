"""Block Drop's engine. docs/api.md names the public surface."""

from blockdrop.game import Game
from blockdrop.match import Match
from blockdrop.play.handling import Handling
from blockdrop.solving import solve

__all__ = ["Game", "Handling", "Match", "solve"]
__version__ = "1.0.0"
