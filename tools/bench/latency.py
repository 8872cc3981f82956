"""Input to picture: the share of key presses that are on the canvas by the end of the very next frame."""

import time
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from statistics import median

from playwright.sync_api import Browser, Page

from tools.bench import _playing as playing
from tools.bench._targets import require
from tools.instruments import instruments

LINK = "rules=modern&mode=ultra&seed=1"
LINK_FOR_TWO = "rules=modern&mode=versus&players=2&seed=1"
SECONDS = 60
LEAST_SHARE = 0.99


def main() -> None:
    with playing.chromium() as browser:
        shares = [
            _measure(browser, *game)
            for game in (("One player", LINK, _play_alone), ("Two players", LINK_FOR_TWO, _play_both))
        ]
    require(min(shares) >= LEAST_SHARE)


def _measure(browser: Browser, title: str, link: str, play: Callable[[Page], None]) -> float:
    with playing.our_game(browser, instruments("next_frame")) as page:
        playing.start(page, link)
        watched = page.evaluate_handle("watchPresses()")
        play(page)
        presses = watched.json_value()
    drawn, waits = sum(bool(press["drawn"]) for press in presses), [press["ms"] for press in presses]
    print(f"{title}: {drawn} of {len(presses)} drawn in the very next frame ({drawn / len(presses):.1%})")
    slow = playing.percentile(waits, 0.99)
    print(
        f"  From the key's timestamp to that frame: median {median(waits):.1f} ms, 99% within {slow:.1f} ms"
    )
    return drawn / len(presses)


def _play_alone(page: Page) -> None:
    playing.play_for(page, LINK, "modern", SECONDS, partial(playing.press_key, page))


def _play_both(page: Page) -> None:
    """At each beat, both press a key."""

    def press_together(keys: str) -> None:
        for key in keys.split():
            page.keyboard.press(key)

    deadline = time.monotonic() + SECONDS
    while time.monotonic() < deadline:
        seen = playing.state(page)
        if seen["screen"] == "paused":  # by a stall
            page.keyboard.press("Escape")
        elif seen["status"] != "playing":
            playing.start(page, LINK_FOR_TWO)
        elif seen["screen"] == "playing" and seen["piece"] and seen["opponent"]["piece"]:
            hands = [
                [keys[action] for action in playing.choose_taps(well, "modern")]
                for keys, well in zip(playing.KEYS_FOR_TWO, (seen, seen["opponent"]), strict=True)
            ]
            beats = [" ".join(keys) for keys in zip_longest(*hands, fillvalue="")]
            playing.tap_steadily(beats, press_together)
        else:
            page.wait_for_timeout(playing.TAP_MS)


if __name__ == "__main__":
    main()
