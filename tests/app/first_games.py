"""Plays every mode while the late modules are missing, and prints those that wait for them.

It fails if any module is imported that the page would not have yet. So it needs a new Python.
"""

import sys
from importlib import import_module

from blockdrop.app import late_modules
from blockdrop.modes import MODES

for name in ("blockdrop.app.bridge", *late_modules.FIRST_GAME):
    import_module(name)
EARLY = set(sys.modules)


def play(visit, mode):
    visit.wait_for("playing").tap("KeyC", "ArrowLeft", "Space").wait(1000)
    visit.tap("Escape").use("mute", "resume").wait_for("playing")
    if not mode.keeps_position:
        visit.top_out().use("all-the-figures", "play-again").wait_for("playing").wait(1000)
        visit.tap("Escape")
        while visit.screen == "paused":  # it may ask
            visit.use("restart")
        visit.wait_for("playing")
    visit.wait(1000).tap("Escape").use("quit-to-menu").wait(1000)
    if visit.screen == "results":
        visit.use("menu")
    assert visit.screen == "menu"


def main():
    new_visit = import_module("tests.support.visit").Visit
    late_modules.expect(lambda: 0.5)
    for key, kind in MODES.items():
        link = f"mode={key}" if kind().is_dated else f"mode={key}&seed=7"
        for visit in (new_visit(touch=True).use("mode", value=key).use("play"), new_visit(link)):
            if visit.screen == "working":
                print(key)
            else:
                play(visit, kind)
    assert not (late := [name for name in sys.modules.keys() - EARLY if name.startswith("blockdrop")]), late


if __name__ == "__main__":
    main()
