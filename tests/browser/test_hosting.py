"""The built folder as a site under a sub-path: it installs, works offline and updates without harm."""

import contextlib
import shutil
import struct

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from tests.browser.driving import screen_of, until, wait_for
from tests.browser.fitting import MANY_SIZES, misfits
from tests.browser.starting import GAME, drop_a_piece
from tests.support.site_server import SUB_PATH, SiteServer
from tools.page import hosting

UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  }
  return worker.state;
}"""
COUNT_CACHED = """async () => {
  const [name] = await caches.keys();
  return name ? (await (await caches.open(name)).keys()).length : 0;
}"""
EVICT = """async (file) => {
  const [name] = await caches.keys();
  await (file === "everything" ? caches.delete(name) : (await caches.open(name)).delete(file));
}"""
# What earlier releases did: they stored the folder's address as it answered, and served that.
SERVES_THE_REDIRECT = """
const { scope } = registration;
const opening = caches.open(`blockdrop ${scope} old`);
oninstall = (event) => event.waitUntil(opening.then((cache) => cache.add(scope)));
onactivate = (event) => event.waitUntil(clients.claim());
onfetch = (event) => event.request.mode === "navigate" && event.respondWith(caches.match(scope));
"""


@pytest.fixture
def server(site, tmp_path):
    with SiteServer(shutil.copytree(site, tmp_path / "site")) as server:
        yield server


def visit(open_game, server, fragment=""):
    page = open_game(fragment, url=server.url)
    until(page, "navigator.serviceWorker.controller")
    return page


def visit_again(page, url):
    page.goto("about:blank")
    page.goto(url)
    page.evaluate("async () => { await blockdrop.ready; }")


def publish_new_version(server, folder):
    folder.mkdir()
    html = (server.folder / "index.html").read_bytes()
    (folder / "index.html").write_bytes(html.replace(b"<html ", b"<html data-newer ", 1))
    hosting.write_files(folder)
    server.folder = folder


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download for offline play").click()
    assert started.value.suggested_filename == "block-drop.html"
    return started.value.path().read_bytes()


def test_after_one_visit_it_plays_and_downloads_with_the_server_gone(open_game, server, site):
    page = visit(open_game, server)
    server.server_close()
    assert all(path.startswith(SUB_PATH) for path in server.requested)

    visit_again(page, server.url + "index.html?from=chat")
    assert download(page) == (site / "index.html").read_bytes()
    visit_again(page, f"{server.url}#{GAME}")
    drop_a_piece(page)


def test_a_visit_online_stores_again_what_the_browser_evicted(open_game, server):
    page = visit(open_game, server)
    kept = page.evaluate(COUNT_CACHED)
    for evicted in ("icon-192.png", "everything"):
        page.evaluate(EVICT, evicted)
        assert page.evaluate(COUNT_CACHED) < kept
        page.reload()
        until(page, f"await ({COUNT_CACHED})() === {kept}")
    server.server_close()
    visit_again(page, server.url)
    assert screen_of(page) == "menu"


def test_the_manifest_is_valid_and_its_icons_are_what_it_says(open_game, server):
    page = visit(open_game, server)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == server.url

    icons = [(icon["url"], icon["sizes"]) for icon in found["manifest"]["icons"]]
    icons.append((page.locator("link[rel=apple-touch-icon]").evaluate("(link) => link.href"), "180x180"))
    assert {"192x192", "512x512"} <= {size for _, size in icons}
    for url, size in icons:
        png = (server.folder / url.removeprefix(server.url)).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == size


def test_the_menu_fits_with_its_download_button(open_game, server):
    page = open_game(url=server.url, reduced_motion="reduce")
    page.wait_for_selector("#download")
    assert misfits(page, *MANY_SIZES) == []


def test_a_new_version_waits_for_the_next_visit_and_nothing_stored_is_lost(open_game, server, tmp_path):
    page = visit(open_game, server, GAME)
    drop_a_piece(page)
    page.keyboard.press("KeyP")  # Or a slow machine's stall would pause it at a moment of its own.
    board = wait_for(page, "paused")["board"]
    page.evaluate("async () => { window.sameVisit = true; await caches.open('another project'); }")
    page.evaluate("localStorage.setItem('kept', 'yes')")

    publish_new_version(server, tmp_path / "newer")
    assert page.evaluate(UPDATE) == "activated"
    assert page.evaluate("window.sameVisit")
    page.keyboard.press("KeyP")
    assert wait_for(page, "playing")["board"] == board
    drop_a_piece(page)

    server.server_close()
    visit_again(page, server.url)
    assert page.locator("html[data-newer]").count() == 1
    assert page.evaluate("localStorage.getItem('kept')") == "yes"
    caches = page.evaluate("caches.keys()")
    assert "another project" in caches
    assert len(caches) == 2


def test_a_new_version_that_arrives_cut_short_does_not_replace_the_old(open_game, server, tmp_path):
    page = visit(open_game, server)
    publish_new_version(server, tmp_path / "newer")
    cut = server.folder / "index.html"
    cut.write_bytes(cut.read_bytes()[:1_000_000])
    assert page.evaluate(UPDATE) == "redundant"

    visit_again(page, f"{server.url}#{GAME}")
    assert page.locator("html[data-newer]").count() == 0
    drop_a_piece(page)


def test_hosted_alone_under_another_name_it_still_plays_and_downloads(open_game, site, tmp_path):
    shutil.copy(site / "index.html", tmp_path / "game.html")
    with SiteServer(tmp_path) as server:
        page = open_game(url=server.url + "game.html")
        assert download(page) == (site / "index.html").read_bytes()
    page.get_by_role("button", name="Download for offline play").click()
    expect(page.locator("#toast")).to_contain_text("could not be downloaded")
    page.get_by_role("button", name="Play", exact=True).click()
    drop_a_piece(page)


@pytest.mark.parametrize(
    ("redirects", "opened"),
    [
        ({SUB_PATH: SUB_PATH + "index.html"}, ""),
        pytest.param({SUB_PATH + "index.html": SUB_PATH}, "index.html", marks=pytest.mark.release),
        ({SUB_PATH: None}, "index.html"),
    ],
    ids=["folder-to-file", "file-to-folder", "no-page-for-a-folder"],
)
def test_it_opens_again_and_offline_whichever_address_the_host_prefers(open_game, server, redirects, opened):
    server.redirects = redirects
    page = open_game(url=server.url + opened)
    until(page, "navigator.serviceWorker.controller")
    server.server_close()
    visit_again(page, server.url + opened)
    assert screen_of(page) == "menu"


def test_a_copy_that_is_stuck_on_a_redirected_page_recovers(open_game, server):
    server.redirects = {SUB_PATH: SUB_PATH + "index.html"}
    script = server.folder / "service-worker.js"
    mended = script.read_text("utf-8")
    script.write_text(SERVES_THE_REDIRECT, "utf-8")
    page = visit(open_game, server)
    with pytest.raises(PlaywrightError, match="ERR_FAILED"):
        visit_again(page, server.url)

    script.write_text(mended, "utf-8")
    for _attempt in range(30):  # a visit that fails still looks for a new worker, a moment later
        page.wait_for_timeout(1000)
        with contextlib.suppress(PlaywrightError):
            visit_again(page, server.url)
            break
    assert screen_of(page) == "menu"
