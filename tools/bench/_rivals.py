"""The same pieces and keys for this build, the baseline release and tetr.js.

TETR_JS names a folder that holds a copy of simonlc/tetr.js. It is opened offline.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page

from blockdrop import Game
from blockdrop.saves.small_store import pack
from tools.bench import _playing as playing
from tools.instruments import instruments

SEED = 1
PIECES = 30
WARM_UP_PIECES = 6  # not measured: what is used for the first time is compiled

# A key is down for two frames, and on a busy machine that could be long enough to slide.
_SLOW_SLIDE = json.dumps(pack({"handling": {"modern": {"das": 1000}}}))
_OUR_SETTINGS = f"localStorage['blockdrop:settings'] = {_SLOW_SLIDE};"
_START_TETR_JS = """async (letters) => {
  const queue = [...letters].map((letter) => "IJLOSTZ".indexOf(letter));
  preview.gen = () => [0, 1, 2, 3, 4, 5, 6];
  init(0);
  preview.grabBag = [...queue, ...preview.gen(), ...preview.gen()];
  while (gameState !== 0) await new Promise((go) => setTimeout(go, 50));
}"""


class Script(NamedTuple):
    letters: str
    warm_up: list[str]  # actions
    measured: list[str]
    lines: int


def write_script(mode: str = "sprint") -> Script:
    game, letters, taps = Game("modern", mode, SEED), "", []
    for _ in range(WARM_UP_PIECES + PIECES):
        letters += game.state()["piece"]
        taps.append(playing.choose_taps(game.state(), "modern", mode=mode))
        playing.play_taps(game, taps[-1])
    warm_up, measured = [*chain(*taps[:WARM_UP_PIECES])], [*chain(*taps[WARM_UP_PIECES:])]
    return Script(letters, warm_up, measured, game.state()["lines"])


@contextmanager
def ours_ready(browser: Browser, file: Path, init_script: str = "", **options: Any) -> Iterator[Page]:
    with playing.opened(
        browser, file, instruments("typist") + _OUR_SETTINGS + init_script, **options
    ) as page:
        page.evaluate("blockdrop.ready")
        page.keyboard.press("KeyY")  # a real key, to start the sound
        yield page


def start(page: Page, link: str) -> None:
    playing.start(page, f"rules=modern&seed={SEED}&{link}")


@contextmanager
def ours_in_play(browser: Browser, file: Path, link: str, **options: Any) -> Iterator[Page]:
    with ours_ready(browser, file, **options) as page:
        start(page, link)
        playing.wait_for(page, "playing")
        yield page


@contextmanager
def tetr_js_in_play(browser: Browser, script: Script, **options: Any) -> Iterator[Page]:
    if not os.environ.get("TETR_JS"):
        raise SystemExit("set TETR_JS to a folder with a copy of simonlc/tetr.js")
    file = Path(os.environ["TETR_JS"]).resolve() / "index.html"
    with playing.opened(browser, file, instruments("typist"), **options) as page:
        page.evaluate(_START_TETR_JS, script.letters)
        yield page


def type_in(page: Page, actions: list[str], *keyboards: dict[str, str]) -> None:
    """Ten a second. Several players take turns, and each makes every move."""
    codes = [keys[action] for action in actions for keys in keyboards or [playing.KEYS]]
    page.evaluate("(codes) => typist.type(codes)", codes)
