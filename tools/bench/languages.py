"""What the languages cost, against the same page built with no catalog: its bytes, and its time to ready."""

import tempfile
from pathlib import Path
from random import Random
from statistics import mean

from playwright.sync_api import sync_playwright

from tools.bench._targets import require
from tools.bench.startup import time_to_ready
from tools.browser import launch_browser
from tools.build_site import build_site
from tools.paths import built_site

ROUNDS = 60
TAGS = ("en", "de", "ja")
MOST_BYTES = 200_000
MOST_RATIO = 1.03


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build_site(Path(scratch), "", None, locales=Path(scratch))
        bare, ours = Path(scratch, "index.html"), built_site() / "index.html"
        added = ours.stat().st_size - bare.stat().st_size
        starts = {"bare": (bare, "en"), "bare again": (bare, "en")} | {tag: (ours, tag) for tag in TAGS}
        times: dict[str, list[float]] = {name: [] for name in starts}
        browser, dice = launch_browser(playwright), Random(1)
        for _ in range(ROUNDS):
            for name in dice.sample(list(starts), len(starts)):
                times[name].append(time_to_ready(browser, *starts[name]))
    print(f"The catalogs add {added:,} bytes")
    yardstick = quicker_half(times.pop("bare"))
    ratios = {name: quicker_half(each) / yardstick for name, each in times.items()}
    for name, ratio in ratios.items():  # "bare again" shows the noise
        print(f"Time to ready, {name}: {ratio:.3f} of {yardstick:,.0f} ms")
    require(added <= MOST_BYTES and max(ratios[tag] for tag in TAGS) <= MOST_RATIO)


def quicker_half(times: list[float]) -> float:
    """Their mean. Other work on the machine only ever adds time, and far more than is to be measured."""
    return mean(sorted(times)[: len(times) // 2])


if __name__ == "__main__":
    main()
