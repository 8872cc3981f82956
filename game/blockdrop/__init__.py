"""Block Drop's engine. docs/api.md names the public surface."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Game", "Handling", "Match", "solve"]
__version__ = "1.0.0"

if TYPE_CHECKING:
    from blockdrop.game import Game
    from blockdrop.match import Match
    from blockdrop.play.handling import Handling
    from blockdrop.solving import solve
else:
    # The page imports this package too, and would wait for modules that it doesn't use.
    _HOMES = {"Game": "game", "Handling": "play.handling", "Match": "match", "solve": "solving"}

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'blockdrop' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"blockdrop.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
