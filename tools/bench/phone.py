"""A slow phone: our own work in each frame, with the processor slowed four times, on the touch buttons.

Our own work is all the script on the page's thread, Python included, from the start of one frame to the start
of the next: input, the frame itself, messages and timers. It is read from a trace, in thread time.
"""

import json
from bisect import bisect
from functools import partial
from statistics import median
from typing import Any

from playwright.sync_api import Browser, CDPSession, Page

from tools.bench import _playing as playing
from tools.bench._targets import require

PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 1,  # with no GPU, painting more pixels halves the frame rate
    "is_mobile": True,
    "has_touch": True,
}
SLOWDOWN = 4
WARM_UP_SECONDS = 5
SECONDS = 45
MOST_MS = 8
GAMES = {
    "Level 15": "rules=modern&mode=endless&seed=1&level=15",
    "Versus": "rules=modern&mode=versus&seed=1&strength=5",
}
BUTTON_CENTRES = """Object.fromEntries([...document.querySelectorAll(".thumb")].map((button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  return [button.dataset.action, { x: x + width / 2, y: y + height / 2 }];
}))"""

Event = dict[str, Any]


def touch(devtools: CDPSession, centres: dict[str, object], action: str) -> None:
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [centres[action]]})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def trace_of_play(browser: Browser, page: Page, link: str) -> list[Event]:
    devtools = page.context.new_cdp_session(page)
    playing.start(page, link)
    tap = partial(touch, devtools, page.evaluate(BUTTON_CENTRES))
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    playing.play_for(page, link, "modern", WARM_UP_SECONDS, tap)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    playing.play_for(page, link, "modern", SECONDS, tap)
    events: list[Event] = json.loads(browser.stop_tracing())["traceEvents"]
    return events


def work_by_frame(events: list[Event]) -> list[float]:
    page_thread = next(event["tid"] for event in events if event["name"] == "FireAnimationFrame")
    events = [event for event in events if event["tid"] == page_thread]
    starts = sorted(event["ts"] for event in events if event["name"] == "FireAnimationFrame")
    frames = [0.0] * (len(starts) + 1)
    counted_to = 0
    for call in sorted(filter(_is_ours, events), key=lambda call: call["ts"]):
        if call["ts"] >= counted_to:  # otherwise it is inside the last one
            counted_to = call["ts"] + call["dur"]
            frames[bisect(starts, call["ts"])] += call["tdur"] / 1000
    return frames[1:-1]


def _is_ours(event: Event) -> bool:
    is_call = event["name"] == "FunctionCall" and "tdur" in event
    return is_call and event["args"]["data"].get("url", "").startswith(("file:", "blob:"))


def main() -> None:
    met = True
    with playing.chromium() as browser:
        for name, link in GAMES.items():
            with playing.our_game(browser, **PHONE) as page:
                frames = work_by_frame(trace_of_play(browser, page, link))
            slow = playing.percentile(frames, 0.99)
            within = sum(ms < MOST_MS for ms in frames) / len(frames)
            print(
                f"{name}: under {MOST_MS} ms in {within:.1%} of {len(frames):,} frames; "
                f"median {median(frames):.1f} ms, 99% within {slow:.1f}, at most {max(frames):.1f}",
                flush=True,
            )
            met &= slow < MOST_MS
    require(met)


if __name__ == "__main__":
    main()
