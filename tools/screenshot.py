"""Takes the README's picture from the built page: the bot sets up a big clear, and a key press lands it."""

import json
from base64 import b64encode
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from blockdrop.app.player.settings import SETTINGS
from blockdrop.bot.player import play
from blockdrop.modes import MODES
from blockdrop.play.events import Locked
from blockdrop.play.seats import bot
from blockdrop.play.setup import Setup
from blockdrop.replay.drivers import Recorded
from blockdrop.replay.recording import Recording
from blockdrop.saves.storage import Saves
from blockdrop.saves.store import MemoryStore
from tools.browser import launch_browser
from tools.instruments import SIMULATED_CLOCK, instruments
from tools.paths import ROOT, built_site

PICTURE = ROOT / "docs" / "screenshot.png"
MOST_PIECES = 200
FRAMES = 18  # from the drop to the picture

HOLD_ANIMATIONS = """for (const each of document.getAnimations()) {
    each.pause();
    each.currentTime = each.effect.target.closest("#scenery") ? 5000 : 300;
}"""


def saved_before(setup: Setup, clear: str) -> dict[str, str]:
    """Storage that holds a game stopped just before the bot lands that clear on a well-filled board."""
    recording = Recording(setup.seated())
    logs = play(setup.seated(bot(5)), max_pieces=MOST_PIECES).logs
    recording.seat(Recorded(0, ()), *[Recorded(seat, tuple(log)) for seat, log in enumerate(logs) if seat])
    for given in logs[0]:
        recording.advance_to(given.time)
        recording.take_events()
        trial = recording.contest.copy()
        trial.apply(0, given)
        for event in trial.take_events()[0]:
            if isinstance(event, Locked) and event.clear.name == clear and event.board.height >= 7:
                store = MemoryStore()
                saves = Saves(store, lambda *_: None, float, str, list, bool)
                saves.autosaves.save(recording)
                saves.documents.write(SETTINGS, {"seen_keys": True, "seen_gestures": True})
                return store.items
        recording.apply(0, given)
    raise SystemExit(f"The bot made no {clear} on this seed: choose another.")


def shoot(browser: Browser, stored: dict[str, str], **device: Any) -> str:
    page = browser.new_context(device_scale_factor=2, **device).new_page()
    page.add_init_script(instruments("held_effects") + f"holdEffects({FRAMES * 1000 / 60});")
    page.add_init_script(SIMULATED_CLOCK + f"Object.assign(localStorage, {json.dumps(stored)});")
    page.goto((built_site() / "index.html").as_uri())
    page.evaluate("blockdrop.ready")
    page.evaluate("document.getElementById('carry-on').click()")
    while page.evaluate("clock.frames(1).then(() => blockdrop.state().screen)") != "playing":
        pass
    page.wait_for_timeout(500)  # for the landscape
    page.keyboard.press("Space")
    page.evaluate(f"clock.frames({FRAMES})")
    page.evaluate(HOLD_ANIMATIONS)
    page.wait_for_timeout(600)  # for the worker's effects
    return "data:image/png;base64," + b64encode(page.screenshot()).decode()


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        desktop = shoot(
            browser,
            saved_before(Setup("modern", MODES["marathon"](level=5), seed=3), "T-spin Double"),
            viewport={"width": 900, "height": 740},
            color_scheme="dark",
        )
        phone = shoot(
            browser,
            saved_before(Setup("league", MODES["versus"](strength=5), seed=3), "Quad"),
            viewport={"width": 375, "height": 740},
            color_scheme="light",
            has_touch=True,
            is_mobile=True,
        )
        page = browser.new_page(viewport={"width": 1291, "height": 740})
        images = "".join(
            f'<img src="{each}" height="740" style="border-radius:20px">' for each in (desktop, phone)
        )
        page.set_content(f'<body style="margin:0;display:flex;gap:16px">{images}</body>')
        page.screenshot(path=PICTURE, omit_background=True)
    print(f"Wrote {PICTURE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
