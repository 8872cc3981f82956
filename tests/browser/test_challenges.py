"""A challenge goes from one browser to another, and back."""

from playwright.sync_api import expect

from tests.browser.driving import (
    COUNTDOWN_MS,
    click,
    download,
    follow_link,
    open_text,
    paste,
    play_tidily,
    run,
    screen_of,
    see_results,
    stack_up,
    start,
    state,
    wait_for,
)
from tests.browser.fitting import ZOOMED, misfits
from tests.support.challenges import link_of
from tools.instruments import HELD_CLOCK

NAME = "<img src=x> 小明"
SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text; };"
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def sprint(page, piece_ms):
    while state(page)["status"] == "playing":
        run(page, piece_ms, piece_ms)
        play_tidily(page, 1)
    return see_results(page)


def test_it_is_raced_on_a_phone_and_sent_back_by_the_share_sheet(page, open_game):
    start(page, "mode=sprint&rules=modern&rows=20")
    sprint(page, 400)
    click(page, "#challenge")
    page.fill("#your-name", NAME)
    page.keyboard.press("Enter")

    phone = open_game(
        f"challenge={page.input_value('#challenge-link')}", init_script=HELD_CLOCK + SHARE_SHEET, **PHONE
    )
    wait_for(phone, "challenge")
    expect(phone.locator("#panel h1")).to_have_text(f"{NAME} challenges you")
    phone.tap("#accept")
    run(phone, COUNTDOWN_MS + 300)
    theirs, mine = (phone.locator(each).bounding_box() for each in (".small-view", "#well"))
    assert theirs["width"] < mine["width"] / 3
    assert misfits(phone, (320, 568), (375, 667), (568, 320), (844, 390), ZOOMED) == []
    sprint(phone, 200)
    expect(phone.locator("#panel h1")).to_have_text("You win")
    phone.tap("#send-it-back")
    phone.fill("#your-name", "Sam")
    phone.tap("#send")

    page.focus("#copy")
    paste(page, phone.evaluate("shared"))
    wait_for(page, "challenge")
    expect(page.locator("#panel")).to_contain_text("Sam is ahead")


def test_its_file_opens_as_its_link_does(page):
    start(page)
    stack_up(page)
    see_results(page)
    click(page, "#challenge")
    open_text(page, download(page, "#save-as-a-file").path().read_text())
    wait_for(page, "challenge")
    expect(page.locator("#panel")).to_contain_text("Verified")


def test_a_share_sheet_that_will_not_open_is_reported(open_game):
    refusing = "navigator.share = () => Promise.reject(new DOMException('', 'NotAllowedError'));"
    page = open_game("mode=endless&rules=modern", init_script=HELD_CLOCK + refusing)
    run(page, COUNTDOWN_MS)
    stack_up(page)
    see_results(page)
    click(page, "#challenge", "#send")
    expect(page.locator("#toast")).to_contain_text("Copy it instead")


def test_the_address_holds_the_link_until_the_challenge_is_left(page):
    follow_link(page, f"challenge={link_of()}")
    wait_for(page, "challenge")
    assert "#challenge=" in page.evaluate("location.href")
    click(page, "#accept")
    assert (page.evaluate("location.hash"), screen_of(page)) == ("", "countdown")
