"""Finds the way from the menu to a screen by trying buttons, so that a new screen needs no line in a test.

A screen that only a link or a file opens is found from its feature's samples: the lists `LINKS` and `FILES`
in tests/app/features/NAME/samples.py. Its `WALKS` take the tour to a screen that has been filled in.
"""

import re
from collections import deque
from functools import cache
from pathlib import Path
from runpy import run_path
from typing import NamedTuple

from tests.support.visit import Visit

ROOT = Path(__file__).parents[2]
PASSING_SCREENS = {"ending", "closed"}


class Step(NamedTuple):
    kind: str  # "button", "link" or "file"
    value: str  # the button's id, the link's fragment or the file's text
    screen: str = ""  # that it leads to


class _Place(NamedTuple):
    screen: str
    buttons: tuple[str, ...]
    connects: bool


def screens_in_the_source():
    sources = (ROOT / "game" / "blockdrop" / "app").rglob("*.py")
    return {name for path in sources for name in re.findall(r'\bname = "(\w+)"', path.read_text("utf-8"))}


def ways_to(screens, most_places=150):
    """By screen, its steps. One whose buttons have changed is tried again, once no new screen is left."""
    ways, seen = {"menu": []}, set()
    new, changed = deque([[]]), deque()
    for _place in range(most_places):
        if screens <= ways.keys() or not (new or changed):
            break
        way = (new or changed).popleft()
        steps = [Step("button", id) for id in _place_after(*way).buttons]
        for step in steps if way else steps + _samples():
            place = _place_after(*way, step)
            if place.connects:  # so would a browser that took this way, perhaps to a public relay
                continue
            longer = [*way, step._replace(screen=place.screen)]
            if place not in seen:
                seen.add(place)
                (changed if place.screen in ways else new).append(longer)
                ways.setdefault(place.screen, longer)
    if missing := screens - ways.keys():
        raise LookupError(f"no button or sample leads to {sorted(missing)}: see tests/support/ways.py")
    return {screen: ways[screen] for screen in sorted(screens)}


def samples(name):
    """That list, of every feature."""
    paths = sorted((ROOT / "tests" / "app" / "features").glob("*/samples.py"))
    return [each for path in paths for each in run_path(path).get(name, ())]


def _samples():
    return [Step("link", each) for each in samples("LINKS")] + [
        Step("file", each) for each in samples("FILES")
    ]


def _buttons(visit):
    controls = [each for each in visit.attributes() if "data-control" in each and "id" in each]
    return {each["id"]: each for each in controls if each.get("type") == "button"}


@cache
def _place_after(*way):
    """Every search of a run tries the same ways first."""
    visit = _following(way)
    return _Place(visit.screen, tuple(_buttons(visit)), bool(visit.sent("room_open")))


def _following(way):
    visit = Visit()
    for kind, value, _screen in way:
        if kind == "button":
            button = _buttons(visit)[value]
            visit.use(button["data-control"], value=button.get("data-value", ""))
        else:
            visit.send("link" if kind == "link" else "opened", value)
        while visit.screen == "working":
            visit.wait(16)
    return visit
