"""A slow phone: how many frames are late, with the processor slowed four times, at ten keys a second.

A frame is late if it begins more than 25 ms after the one before. The games take turns.
On a quick machine no build may have a late frame: then set SLOWDOWN to more than four.
"""

import os
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

from tools.bench import _playing as playing
from tools.bench import _rivals as rivals
from tools.bench._targets import require
from tools.paths import built_site
from tools.releases import BASELINE, baseline

PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 1,  # with no GPU, painting more pixels halves the frame rate
    "is_mobile": True,
    "has_touch": True,
}
SLOWDOWN = int(os.environ.get("SLOWDOWN", "4"))
ROUNDS = 3
LATE_MS = 25
MOST_POINTS_MORE = 0.5  # than tetr.js
WATCH_FRAMES = """() => {
  const times = [];
  requestAnimationFrame(function note(time) {
    times.push(time);
    requestAnimationFrame(note);
  });
  return times;
}"""
ON_ITS_SIDE = PHONE | {"viewport": {"width": 844, "height": 390}}
VERSUS = "mode=versus&strength=5"


def frame_gaps(page: Page, script: rivals.Script, *keyboards: dict[str, str]) -> list[float]:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    rivals.type_in(page, script.warm_up, *keyboards)
    times = page.evaluate_handle(WATCH_FRAMES)
    rivals.type_in(page, script.measured, *keyboards)
    return [after - before for before, after in pairwise(times.json_value())]


def ours(file: Path, link: str, script: rivals.Script, browser: Browser) -> list[float]:
    phone, keyboards = (ON_ITS_SIDE, playing.KEYS_FOR_TWO) if "players=2" in link else (PHONE, [])
    with rivals.ours_in_play(browser, file, link, **phone) as page:
        gaps = frame_gaps(page, script, *keyboards)
        if (screen := playing.state(page)["screen"]) != "playing":
            raise SystemExit(f"the game of {link} went to {screen!r} before its keys had ended")
        return gaps


def theirs(script: rivals.Script, browser: Browser) -> list[float]:
    with rivals.tetr_js_in_play(browser, script, **PHONE) as page:
        return frame_gaps(page, script)


def late_points(name: str, rounds: list[dict[str, list[float]]]) -> float:
    """Prints and returns the percentage of a game's frames that were late."""
    gaps = [gap for each in rounds for gap in each[name]]
    late = 100 * sum(gap > LATE_MS for gap in gaps) / len(gaps)
    print(f"{name}: {late:.1f}% of {len(gaps):,} frames late; the longest took {max(gaps):.0f} ms")
    return late


def main() -> None:
    built, script = built_site() / "index.html", rivals.write_script()
    others: dict[str, Callable[[Browser], list[float]]] = {
        "tetr.js": partial(theirs, script),
        f"{BASELINE}, Sprint": partial(ours, baseline(), "mode=sprint", script),
        f"{BASELINE}, Versus": partial(ours, baseline(), VERSUS, script),
    }
    games: dict[str, Callable[[Browser], list[float]]] = {
        "Sprint": partial(ours, built, "mode=sprint", script),
        "Master": partial(ours, built, "mode=master", rivals.write_script("master")),
        "Versus": partial(ours, built, VERSUS, script),
        "Two players": partial(ours, built, "mode=versus&players=2", script),
        "A free-for-all of eight": partial(ours, built, "mode=battle&players=8", script),
    }
    with playing.chromium() as browser:
        rounds = [{name: play(browser) for name, play in (others | games).items()} for _ in range(ROUNDS)]
    late = {name: late_points(name, rounds) for name in others | games}
    require(max(late[name] for name in games) <= late["tetr.js"] + MOST_POINTS_MORE)


if __name__ == "__main__":
    main()
