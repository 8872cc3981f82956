"""Chromium, Firefox and WebKitGTK behind one small face, so that one test can run in all three.

Chromium is driven by Playwright, like the other tests. The other two are the system's own, through Selenium.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from tools.browser import FOR_WEBRTC

TIMEOUT_S = 300
WIDTH, HEIGHT = 1280, 800

_SELENIUM_KEYS = {
    "ArrowLeft": Keys.ARROW_LEFT,
    "ArrowUp": Keys.ARROW_UP,
    "Escape": Keys.ESCAPE,
    "Space": Keys.SPACE,
    "KeyC": "c",
}
# For each engine, the programs it needs, each by the names it may have.
_PROGRAMS = {
    "chromium": [],
    "firefox": [("firefox-esr", "firefox"), ("geckodriver",)],
    "webkit": [("WebKitWebDriver",), ("Xvfb",)],
}
ENGINES = list(_PROGRAMS)
# Selenium's own WebKitGTK driver still calls Selenium the old way.
WARNINGS = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
# Pyodide then calls C functions through JavaScript. A worker's script is a blob, and is disguised too.
AS_AN_IPHONE = """{
  const disguise = () => {
    const facts = { platform: "iPhone", userAgent: "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Safari/604.1" };
    for (const [name, value] of Object.entries(facts)) Object.defineProperty(navigator, name, { value });
  };
  disguise();
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "application/javascript" ? [`(${disguise})();`, ...parts] : parts, options);
    }
  };
}"""
# WebKitGTK 2.50 now and then crashes in Skia's cache of GPU textures, which this keeps it from using.
_WITHOUT_GPU = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
_FIREFOX_PREFERENCES = {
    "intl.accept_languages": "en-US",
    # It looks up no name, so it can't reach a public relay or STUN host.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # WebRTC offers the loopback address, and announces none by multicast.
    "permissions.default.microphone": 1,
    "media.peerconnection.ice.loopback": True,
    "media.peerconnection.ice.obfuscate_host_addresses": False,
}


def _find(names):
    return next(filter(None, map(shutil.which, names)), None)


def window_of(engine, request, *, as_shipped=False):
    """An engine that isn't installed is skipped by name. With CI=true it fails instead.

    Optimising the wasm is half of what opening the game costs WebKit, so it does that only if `as_shipped`.
    """
    if missing := [names[-1] for names in _PROGRAMS[engine] if not _find(names)]:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{engine} is not tested: install {' and '.join(missing)}")
    if engine == "chromium":
        return chromium(request.getfixturevalue("browser"))
    return firefox() if engine == "firefox" else webkit(as_shipped)


class PlaywrightWindow:
    def __init__(self, page):
        self.goto, self.reload, self.evaluate = page.goto, page.reload, page.evaluate
        self.click, self.press, self.go_back = page.click, page.keyboard.press, page.go_back


class SeleniumWindow:
    """The few methods of a Playwright page that the tests and `driving` use."""

    def __init__(self, driver):
        self.driver = driver
        self.goto, self.reload, self.go_back = driver.get, driver.refresh, driver.back
        driver.set_script_timeout(TIMEOUT_S)
        driver.set_window_size(WIDTH, HEIGHT)

    def evaluate(self, expression, argument=None):
        script = f"const it = ({expression}); return typeof it === 'function' ? it(arguments[0]) : it;"
        return self.driver.execute_script(script, argument)

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def press(self, code):
        webdriver.ActionChains(self.driver).send_keys(_SELENIUM_KEYS[code]).perform()

    @contextmanager
    def hidden(self):
        """Behind another tab. Playwright has no such thing, as it keeps every page visible."""
        own = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        yield
        self.driver.close()
        self.driver.switch_to.window(own)


@contextmanager
def chromium(browser):
    with browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}, permissions=FOR_WEBRTC) as context:
        context.set_default_timeout(TIMEOUT_S * 1000)
        yield PlaywrightWindow(context.new_page())


@contextmanager
def firefox():
    # With both paths given, Selenium downloads nothing.
    program, driver_program = map(_find, _PROGRAMS["firefox"])
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver_program)) as driver:
        yield SeleniumWindow(driver)


@contextmanager
def webkit(optimises):
    options = webdriver.WebKitGTKOptions()
    if program := next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None):
        options.binary_location = str(program)
        options.add_argument("--automation")
    with _virtual_display() as display:
        environment = (
            os.environ | _WITHOUT_GPU | {"DISPLAY": display, "GDK_BACKEND": "x11", "LC_ALL": "C.UTF-8"}
        )
        environment["JSC_useOMGJIT"] = str(optimises).lower()
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield SeleniumWindow(driver)


@contextmanager
def _virtual_display():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number once it is up."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
