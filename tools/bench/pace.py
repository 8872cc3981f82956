"""The bot's pace in the page, by the wall's clock, and how long the worker takes over each thought."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

from playwright.sync_api import Page

from tools.bench import _playing as playing
from tools.bench._targets import require

SECONDS = 60
LEAST_PER_SECOND = 2
MS_A_PIECE = 435  # at 2.3 a second

# From each request to its answer, as the page sees it.
TIME_THOUGHTS = """
window.thoughts = [];
window.Worker = class extends Worker {
  askedAt = {};
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data: [, text] }) => {
      if (/^done/.test(text)) thoughts.push(performance.now() - this.askedAt[text.split(" ")[1]]);
    });
  }
  postMessage(message, ...rest) {
    if (message.includes?.(" ")) this.askedAt[message.split(" ")[0]] = performance.now();
    super.postMessage(message, ...rest);
  }
};
"""


def as_opponent(link: str, page: Page) -> float:
    """Against a player who does nothing, over the first rounds of several matches."""
    pieces = seconds = seed = 0.0
    while seconds < SECONDS:
        seed += 1
        playing.start(page, f"mode=versus&{link}&seed={seed:.0f}")
        seen, began = playing.wait_for(page, "playing"), time.monotonic()
        while seen["wins"] == [0, 0] and seen["screen"] == "playing":
            page.wait_for_timeout(250)
            seen = playing.state(page)
        pieces, seconds = pieces + seen["opponent"]["pieces"], seconds + time.monotonic() - began
    return pieces / seconds


def watched(page: Page) -> float:
    for control in ("#mode-ultra", "#guideline-rules-modern", "#train", "#watch-the-bot", "#watch"):
        page.click(control)
    first, began = playing.wait_for(page, "playing"), time.monotonic()
    page.wait_for_timeout(SECONDS * 1000)
    pieces: int = playing.state(page)["pieces"] - first["pieces"]
    return pieces / (time.monotonic() - began)


def main() -> None:
    is_met = True
    measures: dict[str, Callable[[Page], float]] = {
        "Strength 5 as an opponent": partial(as_opponent, "rules=modern&strength=5"),
        "Strength 6 as an opponent": partial(as_opponent, "rules=modern&strength=6"),
        "Strength 6 under league": partial(as_opponent, "rules=league&strength=6"),
        "Strength 5, watched": watched,
    }
    with playing.chromium() as browser:
        for name, measure in measures.items():
            with playing.our_game(browser, TIME_THOUGHTS) as page:
                pace, thoughts = measure(page), page.evaluate("thoughts")
            longest = max(thoughts) / MS_A_PIECE
            print(
                f"{name}: {pace:.2f} pieces a second. Of a piece's time, {len(thoughts)} thoughts took "
                f"{median(thoughts) / MS_A_PIECE:.2f} at the median and at most {longest:.2f}",
                flush=True,
            )
            is_met &= pace >= LEAST_PER_SECOND and playing.percentile(thoughts, 0.99) < MS_A_PIECE
    require(is_met)


if __name__ == "__main__":
    main()
