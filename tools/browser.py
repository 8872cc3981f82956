"""Finds a Chromium for the tests and benchmarks, or installs one."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

from tools.steps import BuildError, run, step

USUAL_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
# The same engine with no window around it, which opens a profile in a fraction of the time.
HEADLESS_SHELL = "chromium-headless-shell"
# By default V8 optimises CPython's main loop at each start, which takes longer than most tests do.
OPTIMISE_LATE = "--js-flags=--wasm-tiering-budget=1000000000"
ENGLISH = "--accept-lang=en-US"
# A name for this machine at which a page is not a secure context, as on a school's network.
LAN_HOST = "classroom.test"
LOOPBACK_ONLY = [
    # No other name or address resolves, so a stray press of Create can't reach a public relay or STUN host.
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--allow-loopback-in-peer-connection",
]
# Without this in its context, a page offers no loopback address, and announces its others by multicast.
FOR_WEBRTC = ["microphone"]


def installed_browser(*preferred: str) -> str | None:
    if chosen := os.environ.get("BLOCKDROP_BROWSER"):
        if path := shutil.which(chosen):
            return path
        raise BuildError(f"BLOCKDROP_BROWSER is {chosen!r}, which is not a program: point it at a Chromium")
    return next(filter(None, map(shutil.which, (*preferred, *USUAL_NAMES))), None)


def ensure_browser(*preferred: str) -> None:
    if installed_browser(*preferred):
        return
    if sys.platform == "linux" and shutil.which("apt-get") and os.geteuid() == 0:
        with step("Install Debian's chromium"):
            run("apt-get", "update")
            run("apt-get", "install", "--yes", "chromium", env={"DEBIAN_FRONTEND": "noninteractive"})
        return
    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return
    with step("Download Playwright's Chromium"):
        try:
            run(sys.executable, "-m", "playwright", "install", "chromium")
        except BuildError as error:
            raise BuildError(
                "the download failed: install Chromium or Chrome, or set BLOCKDROP_BROWSER"
            ) from error


def launch_browser(playwright: Playwright) -> Browser:
    """Headless. With none installed, Playwright uses its own download. It asks for English on any machine."""
    return playwright.chromium.launch(executable_path=installed_browser(), args=[ENGLISH, *LOOPBACK_ONLY])


def launch_browser_for_tests(playwright: Playwright) -> Browser:
    """Cheaper to start a page in than a player's browser is, so no benchmark uses it."""
    program = installed_browser(HEADLESS_SHELL)
    return playwright.chromium.launch(executable_path=program, args=[ENGLISH, OPTIMISE_LATE, *LOOPBACK_ONLY])
