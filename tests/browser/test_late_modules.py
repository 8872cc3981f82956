"""The game plays while the end of its file is held back. tests/app/test_late_modules.py has the ways in."""

import pytest
from playwright.sync_api import expect

from blockdrop.saves.small_store import pack
from tests.browser.driving import screen_of, top_out, until, wait_for
from tests.browser.starting import GAME, drop_a_piece
from tests.browser.visits import until_moved
from tests.support.site_server import SiteServer

READY = "async () => { await blockdrop.ready; }"
IS_READY = "performance.getEntriesByName('blockdrop:ready').length > 0"


@pytest.fixture
def html(site):
    return (site / "index.html").read_bytes()


@pytest.fixture
def held(open_game, site, html):
    """Opens the game with all but its late modules, and returns it with what sends those."""
    with SiteServer(site, paced=True) as server:

        def held(fragment="", **options):
            server.send_up_to(html.index(b'id="modules-1"'))
            page = open_game(fragment, url=server.url, wait=False, service_workers="block", **options)
            page.wait_for_selector("#modules-0", state="attached")
            return page, lambda: server.send_up_to(None)

        yield held


def test_a_game_is_played_and_kept_before_the_end_of_the_file_and_a_screen_waits_for_it(held):
    page, send_the_rest = held(locale="de")
    page.evaluate(READY)
    page.click("#play")
    assert screen_of(page) == "countdown"
    drop_a_piece(page)
    page.keyboard.press("Escape")
    page.click("#resume")
    wait_for(page, "playing")
    top_out(page)
    until_moved(page)

    page.evaluate("document.getElementById('replay').click()")
    expect(page.get_by_role("progressbar", name="Wird geöffnet")).to_be_visible()
    send_the_rest()
    wait_for(page, "replay")


def test_ready_waits_for_the_game_that_a_link_asks_for(held):
    page, send_the_rest = held("mode=versus")
    wait_for(page, "working")
    assert not page.evaluate(IS_READY)
    send_the_rest()
    assert page.evaluate("blockdrop.ready.then(() => blockdrop.state().screen)") == "countdown"


def test_old_saves_are_upgraded_before_the_game_starts(held):
    store_old_menu = f"localStorage.setItem('blockdrop:menu', '{pack({'mode': 'sprint'})}')"
    page, send_the_rest = held(init_script=f"if (location.host) {store_old_menu}")
    page.click("#play")
    until(page, "document.getElementById('progress').value === 1")
    assert not page.evaluate(IS_READY)
    send_the_rest()
    wait_for(page, "playing")
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_contain_text("Sprint")


def test_a_copy_that_is_cut_short_stops_no_game_and_loses_none(open_game, html, tmp_path):
    file = tmp_path / "index.html"
    file.write_bytes(html[: html.index(b'id="modules-1"')])
    page = open_game(GAME, url=file.as_uri())
    drop_a_piece(page)
    page.keyboard.press("Escape")
    page.click("#help")
    expect(page.locator("#failure")).to_contain_text("cut short")
    assert screen_of(page) == "failed"

    file.write_bytes(html)
    page.click("#failure-reload")
    page.click("#carry-on")
    assert wait_for(page, "playing")["pieces"] == 1
