"""The journey: eight landscapes of eight stages, and how stars open the way.

`tools/bench/journey.py` measures its curve, and the tests prove that every star can be had.
"""

from collections.abc import Sequence

from blockdrop.stages.journey import canyon, cavern, city, forest, garden, orbit, peaks, shore
from blockdrop.stages.packs import Pack
from blockdrop.text import _

CHAPTERS = tuple([each.CHAPTER for each in (shore, forest, garden, canyon, peaks, cavern, city, orbit)])
JOURNEY = Pack(_("Journey").english, tuple([stage for each in CHAPTERS for stage in each.stages]), "journey")

# The stars that open each landscape. One for each stage and a few more are enough, even with one left out.
GATES = (0, 9, 20, 32, 45, 58, 72, 86)
_OPEN_AT_ONCE = 2  # stages that have yet to be cleared, so that one can be skipped


def open_stages(stars: Sequence[int]) -> list[bool]:
    """Given the stars of each stage, whether each can be played. What has been cleared stays open."""
    opened: list[bool] = []
    is_reached = True
    for chapter, gate in zip(CHAPTERS, GATES, strict=True):
        own = stars[len(opened) :][: len(chapter.stages)]
        is_reached = is_reached and sum(stars) >= gate
        for number, earned in enumerate(own):
            opened.append(bool(earned) or (is_reached and own[:number].count(0) < _OPEN_AT_ONCE))
        is_reached = is_reached and own.count(0) < _OPEN_AT_ONCE
    return opened
