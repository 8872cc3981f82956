"""The work in a frame of play: desktop size, effects and sound on, ten keys a second.

The main thread's times are DevTools' metrics in thread time. Beside them is the processor time of all the
browser's processes, so that moving work elsewhere doesn't pass for saving it. The games take turns.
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
MOST_OF_THE_MAIN_THREAD = 0.5  # of tetr.js's
MOST_OF_THE_PROCESSOR = 1.0  # of the baseline's


def processor_seconds(browser: Browser) -> dict[int, float]:
    """By process."""
    devtools = browser.new_browser_cdp_session()
    processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
    devtools.detach()
    return {each["id"]: each["cpuTime"] for each in processes}


def measure(browser: Browser, page: Page, script: rivals.Script, lines: Callable[[], int]) -> list[float]:
    """Milliseconds a frame, for each of METRICS and then for all the processes."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    readings = []
    for actions in (script.warm_up, script.measured):
        rivals.type_in(page, actions)
        readings.append((playing.metrics(devtools), processor_seconds(browser)))
    if lines() != script.lines:
        raise SystemExit(f"a game cleared {lines()} rows, not {script.lines}: is the machine busy?")
    (before, used_before), (after, used) = readings
    frames = FRAMES_A_SECOND * (after["Timestamp"] - before["Timestamp"])
    in_all = sum(seconds - used_before.get(process, 0) for process, seconds in used.items())
    return [
        1000 * seconds / frames for seconds in (*(after[name] - before[name] for name in METRICS), in_all)
    ]


def ours(file: Path, browser: Browser, script: rivals.Script) -> list[float]:
    with rivals.ours_in_play(browser, file, "mode=sprint") as page:
        return measure(browser, page, script, lambda: playing.state(page)["lines"])


def theirs(browser: Browser, script: rivals.Script) -> list[float]:
    with rivals.tetr_js_in_play(browser, script) as page:
        return measure(browser, page, script, lambda: page.evaluate("lines"))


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
        task, code, style, layout, in_all = map(median, zip(*(each[name] for each in rounds), strict=True))
        parts = f"{code:.2f} script, {style:.2f} style, {layout:.2f} layout"
        print(f"{name}: {task:.2f} ms a frame ({parts}); {in_all:.2f} ms in all the processes")

    def share(title: str, name: str, index: int, yardstick: str) -> float:
        ratios = [each[name][index] / each[yardstick][index] for each in rounds]
        return report(f"{name}, {title}", ratios, yardstick)

    share("main thread", BASELINE, 0, "tetr.js")
    main_thread = share("main thread", "This build", 0, "tetr.js")
    share("script", "This build", 1, "tetr.js")
    share("all the processes", "This build", -1, "tetr.js")
    processor = share("all the processes", "This build", -1, BASELINE)
    require(main_thread <= MOST_OF_THE_MAIN_THREAD and processor <= MOST_OF_THE_PROCESSOR)


if __name__ == "__main__":
    main()
