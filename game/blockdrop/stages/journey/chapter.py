"""One landscape's part of the journey."""

from typing import NamedTuple

from blockdrop.modes.stage import Stage
from blockdrop.play.mode import Place
from blockdrop.text import Text


class Chapter(NamedTuple):
    place: Place
    idea: Text  # that it brings
    stages: tuple[Stage, ...]  # the last is a match


def chapter(place: Place, idea: Text, **stages: dict[str, object]) -> Chapter:
    """A stage's id is the place and its keyword. Stars are kept under that, so it never changes."""
    made = [Stage(id=f"{place}-{key}", landscape=place, **fields) for key, fields in stages.items()]
    return Chapter(place, idea, tuple(made))


def starred(measure: str, two: int, three: int) -> dict[str, object]:
    return {"stars": measure, "two_stars": two, "three_stars": three}


# Nothing falls, and there are no pieces but the stage's own.
PUZZLE: dict[str, object] = {"gravity": 0, "deal": "nothing"}
