"""Saving where a download may save nothing: on an iOS home screen, and in apps. The sheet is a stand-in."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import SharedPage, click, download, focused, press, until
from tests.browser.fitting import MANY_SIZES, ZOOMED, misfits
from tests.support.site_server import SiteServer

HOME_SCREEN = """
window.resetSheet = () => {
  window.sheet = { refusal: null, asked: 0, saved: [], touchPoints: 5 };
  navigator.standalone = true;
  navigator.canShare = ({ files }) => files.length > 0;
};
resetSheet();
Object.defineProperty(navigator, "maxTouchPoints", { get: () => sheet.touchPoints });
navigator.share = async ({ files }) => {
  sheet.asked++;
  if (sheet.refusal) throw new DOMException("", sheet.refusal);
  sheet.saved.push(...files);
};
"""


@pytest.fixture(scope="module")
def shared(browser, site):
    with SharedPage(browser, site, HOME_SCREEN) as shared:
        yield shared


@pytest.fixture
def records(page):
    page.evaluate("resetSheet(), document.getElementById('unsaved-cancel').click()")
    click(page, "#records")
    return page


def use(page, selector, refusal=None):
    """Press it, and wait until the sheet has been asked to open."""
    page.evaluate("(refusal) => Object.assign(sheet, { refusal, asked: 0 })", refusal)
    click(page, selector)
    until(page, "sheet.asked")


def saved(page):
    return page.evaluate("Promise.all(sheet.saved.map(async (file) => [file.name, await file.text()]))")


@pytest.mark.parametrize(
    "change", ["navigator.standalone = false", "sheet.touchPoints = 0"], ids=["tab", "mac"]
)
def test_the_sheet_gets_what_is_downloaded_elsewhere(records, change):
    use(records, "#export-a-backup")
    expect(records.locator("#unsaved")).to_be_hidden()
    records.evaluate(change)
    file = download(records, "#export-a-backup")
    assert saved(records) == [[file.suggested_filename, file.path().read_text("utf-8")]]


def test_a_cancelled_sheet_is_no_error(records):
    use(records, "#export-a-backup", "AbortError")
    expect(records.locator("#unsaved")).to_be_hidden()
    expect(records.locator("#toast")).to_be_empty()


def test_a_file_that_took_too_long_to_make_waits_for_another_tap(records):
    use(records, "#export-a-backup", "NotAllowedError")
    expect(records.locator("#unsaved")).to_contain_text("block-drop-backup")
    assert focused(records) == "unsaved-save"
    assert misfits(records, *MANY_SIZES) == []

    use(records, "#unsaved-save", "DataError")
    expect(records.locator("#unsaved")).to_contain_text("Not saved")
    records.evaluate("sheet.refusal = null")
    records.keyboard.press("Enter")
    expect(records.locator("#unsaved")).to_be_hidden()
    assert len(saved(records)) == 1
    assert focused(records) == "export-a-backup"


def test_a_waiting_file_can_be_let_go(records):
    use(records, "#export-a-backup", "NotAllowedError")
    click(records, "#unsaved-cancel")
    expect(records.locator("#unsaved")).to_be_hidden()
    assert saved(records) == []


def test_with_no_sheet_as_over_plain_http_it_says_so(records):
    records.evaluate("navigator.canShare = undefined")
    click(records, "#export-a-backup")
    until(records, "document.getElementById('toast').textContent.includes('HTTPS')")


def test_after_a_download_the_same_file_can_be_sent_or_copied(records):
    records.evaluate("navigator.standalone = false")
    file = download(records, "#export-a-backup")
    text = file.path().read_text("utf-8")
    expect(records.locator("#unsaved")).to_contain_text("No file?")
    assert (focused(records), misfits(records, ZOOMED, (375, 667))) == ("export-a-backup", [])

    records.evaluate("navigator.clipboard.writeText = undefined")  # as in an Android app
    click(records, "#unsaved-copy")
    expect(records.locator("#toast")).to_have_text("Copied.")
    use(records, "#unsaved-save")
    assert saved(records) == [[file.suggested_filename, text]]
    expect(records.locator("#unsaved")).to_be_hidden()

    click(records, "#import")
    records.locator("textarea").press("ControlOrMeta+v")
    expect(records.locator("textarea")).to_have_value(text)


def test_the_offer_is_reached_by_the_arrows_and_goes_with_its_screen(records):
    records.evaluate("navigator.standalone = false, navigator.canShare = undefined")
    download(records, "#export-a-backup")
    expect(records.locator("#unsaved button:visible")).to_have_text(["Copy", "Done"])
    stops = []
    for _ in range(8):
        press(records, "ArrowDown")
        stops.append(focused(records))
    assert {"unsaved-copy", "back"} <= set(stops)
    press(records, "Escape")
    expect(records.locator("#unsaved")).to_be_hidden()


def test_the_game_itself_goes_the_same_way(open_game, site):
    with SiteServer(site) as server:
        page = open_game(url=server.url, init_script=HOME_SCREEN)
        use(page, "#download")
    file = page.evaluate("sheet.saved.map(({ name, type, size }) => [name, type, size])")
    assert file == [["block-drop.html", "text/html", (site / "index.html").stat().st_size]]
