"""What the benchmarks of the page share: opening it, and a plain player who clears rows."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise, product
from math import inf
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from blockdrop import Game
from tools.browser import launch_browser
from tools.paths import built_site

State = dict[str, Any]

DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 800}}
TAP_MS = 100  # ten keys a second
KEYS = {
    "left": "ArrowLeft",
    "right": "ArrowRight",
    "hard_drop": "Space",
    "rotate_cw": "KeyX",
    "rotate_ccw": "KeyZ",
}
KEYS_FOR_TWO = [
    dict(zip(KEYS, keys.split(), strict=True))
    for keys in ("KeyA KeyD KeyW KeyE KeyQ", "ArrowLeft ArrowRight ArrowUp Slash Period")
]

_TURNS: list[list[str]] = [[], ["rotate_cw"], ["rotate_ccw"], ["rotate_cw"] * 2]
_SHIFTS = [["left"] * -by + ["right"] * by for by in sorted(range(-5, 6), key=abs)]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch_browser(playwright)


@contextmanager
def opened(browser: Browser, file: Path, init_script: str = "", **options: Any) -> Iterator[Page]:
    """In a new profile, with nothing in reach but the file's own folder, unless `offline` is false."""
    options.setdefault("offline", True)
    with browser.new_context(**DESKTOP | options) as context:
        context.set_default_timeout(120_000)
        context.route(lambda url: not url.startswith(file.parent.as_uri()), lambda route: route.abort())
        if init_script:
            context.add_init_script(init_script)
        page = context.new_page()
        page.goto(file.as_uri())
        yield page


@contextmanager
def our_game(browser: Browser, init_script: str = "", **options: Any) -> Iterator[Page]:
    with opened(browser, built_site() / "index.html", init_script, **options) as page:
        page.evaluate("blockdrop.ready")
        yield page


def state(page: Page) -> State:
    found: State = page.evaluate("blockdrop.state()")
    if found["screen"] == "failed":
        raise SystemExit(f"the game stopped: {page.text_content('#failure-trace')}")
    return found


def wait_for(page: Page, *screens: str) -> State:
    deadline = time.monotonic() + 60
    while (found := state(page))["screen"] not in screens:
        if time.monotonic() > deadline:
            raise SystemExit(f"the game stayed on {found['screen']!r}, waiting for {screens}")
        page.wait_for_timeout(50)
    return found


def start(page: Page, link: str) -> None:
    page.evaluate("(link) => { history.replaceState(null, '', '#'); location.hash = link; }", link)
    wait_for(page, "countdown")


def metrics(devtools: CDPSession) -> dict[str, float]:
    return {each["name"]: each["value"] for each in devtools.send("Performance.getMetrics")["metrics"]}


def press_key(page: Page, action: str) -> None:
    page.keyboard.press(KEYS[action])


def tap_steadily(actions: list[str], tap: Callable[[str], object]) -> None:
    due = time.monotonic()
    for action in actions:
        tap(action)
        due = max(due + TAP_MS / 1000, time.monotonic())
        time.sleep(max(0, due - time.monotonic()))


def play_taps(game: Game, actions: list[str], tap_ms: int = TAP_MS) -> None:
    for action in actions:
        game.press(action)
        game.release(action)
        game.tick(tap_ms)


def choose_taps(seen: State, rules: str, tap_ms: int = TAP_MS, mode: str = "endless") -> list[str]:
    """Tries every turn and shift under the game's own gravity, for the one that leaves the best stack."""
    options = {"level": min(seen["level"], 15)} if mode == "endless" else {}

    def cost(actions: list[str]) -> float:
        game = Game(rules, mode, board=seen["board"], queue=seen["piece"], **options)
        play_taps(game, actions, tap_ms)
        after = game.state()
        return inf if after["status"] == "lost" else _untidiness(after["board"])

    return min(([*turn, *shift, "hard_drop"] for turn, shift in product(_TURNS, _SHIFTS)), key=cost)


def _untidiness(board: list[str]) -> float:
    columns = ["".join(row[x] for row in board).lstrip(".") for x in range(10)]
    holes = sum(column.count(".") for column in columns)
    steps = sum(abs(len(a) - len(b)) for a, b in pairwise(columns))
    return 7 * holes + steps + sum(len(column) ** 2 for column in columns) / 10


def play_for(page: Page, link: str, rules: str, seconds: float, tap: Callable[[str], object]) -> None:
    """Looks at the game before each piece, and starts another when one ends."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        seen = state(page)
        if seen["screen"] == "paused":  # by a stall
            page.keyboard.press("Escape")
        elif seen["status"] != "playing":
            start(page, link)
        elif seen["screen"] == "playing" and seen["piece"]:
            tap_steadily(choose_taps(seen, rules), tap)
        else:
            page.wait_for_timeout(TAP_MS)


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
