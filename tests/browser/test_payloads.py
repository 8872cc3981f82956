"""The payloads' digits, control characters among them, come through each engine's parser and serializer."""

import pytest

from tests.browser import engines
from tests.browser.driving import screen_of

pytestmark = [engines.WARNINGS, pytest.mark.release]

WRITE_OUT = "(html) => new DOMParser().parseFromString(html, 'text/html').documentElement.outerHTML"


@pytest.mark.parametrize("engine", engines.ENGINES)
def test_a_copy_that_a_browser_read_and_wrote_out_again_starts(engine, request, site, tmp_path):
    copy = tmp_path / "copy.html"
    with engines.window_of(engine, request) as window:
        window.goto("about:blank")
        written = window.evaluate(WRITE_OUT, (site / "index.html").read_text("utf-8"))
        copy.write_bytes(f"<!doctype html>{written}".encode())
        window.goto(copy.as_uri())
        window.evaluate("blockdrop.ready")
        assert screen_of(window) == "menu"
