"""Opens the built game in Chromium, and fails any test during which the page misbehaves."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import LONG_AUDIO_BUFFER, NOTE_OFFSCREEN, SharedPage
from tests.support.servers import Relay
from tools.browser import FOR_WEBRTC, launch_browser_for_tests

TIMEOUT_MS = 60_000
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`));
"""

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    browser = launch_browser_for_tests(playwright)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def relay():
    """For any test that leaves it running. Rooms have random codes, so they don't meet."""
    pytest.importorskip("nostr_relay")
    with Relay() as relay:
        yield relay


@pytest.fixture(scope="module")
def shared(browser, site):
    with SharedPage(browser, site) as shared:
        yield shared


@pytest.fixture
def page(shared):
    """On its menu, with its clock held. This takes the place of opening the game for each test."""
    yield from shared.lend()


@pytest.fixture
def open_game(browser, site):
    """Opens the game in a fresh profile: from file:// and offline, unless `url` names a hosted copy.

    Other keyword arguments go to Playwright's `new_context`. Further tabs of `page.context` are watched too.
    """
    contexts = []
    problems = []

    def open_game(fragment="", *, wait=True, init_script=None, url=None, **context_options):
        url = url or (site / "index.html").as_uri()
        is_file = url.startswith("file:")
        allowed = ("blob:", "data:", url if is_file else url.rpartition("/")[0] + "/")
        defaults = {"viewport": {"width": 1280, "height": 800}, "offline": is_file, "permissions": FOR_WEBRTC}
        context_options.pop("default_browser_type", None)  # So that `**playwright.devices[name]` works.
        context = browser.new_context(**defaults | context_options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)

        def check_request(request):
            if not request.url.startswith(allowed):
                problems.append(f"request to {request.url}")

        def check_message(message):
            if message.text.startswith("CSP violation"):
                problems.append(message.text)

        context.on("request", check_request)
        context.on("console", check_message)
        context.on("weberror", lambda event: problems.append(f"uncaught {event.error.stack or event.error}"))
        context.add_init_script(REPORT_VIOLATIONS + NOTE_OFFSCREEN + LONG_AUDIO_BUFFER)
        if init_script:
            context.add_init_script(init_script)

        page = context.new_page()
        page.goto(
            url + (f"#{fragment.removeprefix('#')}" if fragment else ""),
            wait_until="load" if wait else "commit",
        )
        if wait:
            page.evaluate("async () => { await window.blockdrop.ready; }")
        return page

    yield open_game
    for context in contexts:
        context.close()
    assert not problems, "\n".join(problems)
