"""The main thread's work in a frame of play: desktop size, effects and sound on, ten keys a second.

Times are DevTools' metrics in thread time. The games take turns.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from tools.bench import _playing as playing
from tools.bench import _rivals as rivals
from tools.bench._targets import report, require
from tools.paths import built_site
from tools.releases import BASELINE, baseline

ROUNDS = 5
FRAMES_A_SECOND = 60  # of the screen, whether or not a game asks for each
METRICS = ("TaskDuration", "ScriptDuration", "RecalcStyleDuration", "LayoutDuration")
MOST_SHARES = (0.8, 1.2)  # of tetr.js's, for the first two


def measure(page: Page, script: rivals.Script, lines: Callable[[], int]) -> list[float]:
    """Milliseconds a frame, for each of METRICS."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    readings = []
    for actions in (script.warm_up, script.measured):
        rivals.type_in(page, actions)
        readings.append(playing.metrics(devtools))
    if lines() != script.lines:
        raise SystemExit(f"a game cleared {lines()} rows, not {script.lines}: is the machine busy?")
    before, after = readings
    frames = FRAMES_A_SECOND * (after["Timestamp"] - before["Timestamp"])
    return [1000 * (after[name] - before[name]) / frames for name in METRICS]


def ours(file: Path, browser: Browser, script: rivals.Script) -> list[float]:
    with rivals.ours_in_play(browser, file, "mode=sprint") as page:
        return measure(page, script, lambda: playing.state(page)["lines"])


def theirs(browser: Browser, script: rivals.Script) -> list[float]:
    with rivals.tetr_js_in_play(browser, script) as page:
        return measure(page, script, lambda: page.evaluate("lines"))


def main() -> None:
    script = rivals.write_script()
    games: dict[str, Callable[[Browser, rivals.Script], list[float]]] = {
        "tetr.js": theirs,
        BASELINE: partial(ours, baseline()),
        "This build": partial(ours, built_site() / "index.html"),
    }
    with playing.chromium() as browser:
        rounds = [{name: play(browser, script) for name, play in games.items()} for _ in range(ROUNDS)]
    for name in games:
        task, code, style, layout = map(median, zip(*(each[name] for each in rounds), strict=True))
        print(f"{name}: {task:.2f} ms a frame ({code:.2f} script, {style:.2f} style, {layout:.2f} layout)")
    for name in (BASELINE, "This build"):
        shares = [
            report(
                f"{name}, {what}", [each[name][index] / each["tetr.js"][index] for each in rounds], "tetr.js"
            )
            for index, what in enumerate(("main thread", "script"))
        ]
    require(all(share <= most for share, most in zip(shares, MOST_SHARES, strict=True)))


if __name__ == "__main__":
    main()
