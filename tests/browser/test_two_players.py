"""Two people at one page: two halves of a keyboard, two pads, and two thumbs."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    COUNTDOWN_MS,
    SharedPage,
    click,
    column,
    run,
    screen_of,
    see_results,
    start,
    state,
)
from tests.browser.fingers import Fingers
from tests.browser.fitting import misfits
from tools.instruments import instruments

FIGHT = "mode=versus&players=2&rules=modern&seed=4"
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
A, Y, START = 0, 3, 9

OTHER = "#view + .large-view"  # the second player's
PAINTED = """(selector) => {
  const canvas = document.querySelector(selector);
  const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
  return data.some((byte, at) => at % 4 === 3 && byte > 60);
}"""


@pytest.fixture(scope="module")
def shared(browser, site):
    with SharedPage(browser, site, instruments("fake_pad"), **TABLET) as shared:
        yield shared


def columns(page):
    game = state(page)
    return [column(game), column(game["opponent"])]


def pieces(page):
    game = state(page)
    return [game["pieces"], game["opponent"]["pieces"]]


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def from_the_menu(page, *controls):
    click(page, "#friends", "#two-players", "#rules-modern", *controls, "#play")
    page.wait_for_selector(".shield", state="hidden")
    return run(page, COUNTDOWN_MS, 500)


def press_pads(page, button, *pads):
    for pressed in (True, False):
        page.evaluate(
            "([pads, n, is]) => pads.forEach((at) => (fakePads[at].buttons[n].pressed = is))",
            [pads, button, pressed],
        )
        run(page, 16)
    return run(page, 600)


def lose_the_match(page, key):
    while state(page)["status"] == "playing":
        page.keyboard.press(key)
        run(page, 300)
    see_results(page)
    run(page, 1500, 500)


def test_both_halves_of_the_keyboard_play_at_once_through_to_a_rematch(page):
    start(page, FIGHT)
    page.keyboard.down("KeyA"), page.keyboard.down("ArrowRight"), page.keyboard.press("ShiftRight")
    game = run(page, 400)
    page.keyboard.up("KeyA"), page.keyboard.up("ArrowRight")
    assert (column(game), game["opponent"]["cells"][-1][0], game["hold"]) == (0, 9, None)
    assert [page.evaluate(PAINTED, each) for each in ("#hold", f"{OTHER} .hold")] == [False, True]
    page.keyboard.press("ArrowUp"), run(page, 16)
    assert [page.evaluate(PAINTED, each) for each in ("#well-stack", f"{OTHER} .stack")] == [False, True]
    assert (
        page.locator("#well").bounding_box()["width"]
        == page.locator(f"{OTHER} .well").bounding_box()["width"]
    )

    lose_the_match(page, "KeyW")
    expect(page.locator("#panel h1")).to_have_text("Player 2 wins")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#rematch-1")).to_have_text("Player 2 is ready")
    page.keyboard.press("Enter")
    assert (screen_of(page), state(page)["wins"]) == ("countdown", [0, 0])


def test_two_pads_join_play_and_come_back_after_one_is_lost(page):
    click(page, "#friends", "#two-players", "#rules-modern")
    page.evaluate("fakePads.forEach((pad) => pad.plug(true))")
    press_pads(page, A, 0), press_pads(page, A, 1)
    expect(page.locator(".joining")).to_have_text(["On pad 1", "On pad 2"])
    click(page, "#play"), run(page, COUNTDOWN_MS)
    press_pads(page, Y, 0, 1), press_pads(page, Y, 0, 1)
    assert pieces(page) == [2, 2]

    page.evaluate("fakePads[1].plug(false)")
    expect(page.locator(".kindly")).to_contain_text("Waiting for the pad of Player 2")
    page.evaluate("fakePads[1].plug(true)")
    press_pads(page, A, 1), press_pads(page, START, 0), run(page, COUNTDOWN_MS)
    press_pads(page, Y, 1)
    assert pieces(page) == [2, 3]

    lose_the_match(page, "KeyW")
    assert press_pads(page, A, 1)["screen"] == press_pads(page, A, 1)["screen"] == "results"
    assert press_pads(page, A, 0)["screen"] == "countdown"
    page.evaluate("fakePads.forEach((pad) => pad.plug(false))")


def test_two_thumbs_hold_their_own_buttons_and_accept_a_rematch_together(page):
    from_the_menu(page)
    fingers, before = Fingers(page), columns(page)
    fingers.down_at(centre(page, "#view [data-action=left]"), 0)
    fingers.down_at(centre(page, f"{OTHER} [data-action=left]"), 1)
    fingers.up(0), run(page, 600)
    expect(page.locator(f"{OTHER} .thumb.down")).to_have_count(1)
    expect(page.locator("#view .thumb.down")).to_have_count(0)
    fingers.up(1)
    assert columns(page) == [before[0] - 1, 0]

    lose_the_match(page, "KeyW")
    page.wait_for_selector(".shield", state="hidden")
    fingers.down_at(centre(page, "#rematch-0"), 0), fingers.down_at(centre(page, "#rematch-1"), 1)
    fingers.up(0)
    assert fingers.up(1)["screen"] == "countdown"


def test_when_one_taps_pause_the_other_s_next_tap_chooses_nothing(page):
    from_the_menu(page)
    fingers = Fingers(page)
    for selector in (f"{OTHER} .well", "#view [data-action=pause]", "#resume"):
        fingers.down_at(centre(page, selector))
        fingers.up()
    assert screen_of(page) == "paused"
    assert click(page, "#resume")["screen"] == "countdown"


@pytest.mark.parametrize(
    ("seats", "size", "way"),
    [("beside", (1024, 768), 1), ("facing", (1024, 768), -1), ("facing", (768, 1024), -1)],
)
def test_a_stroke_is_its_own_half_s_whichever_way_up_and_wherever_it_ends(page, seats, size, way):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    from_the_menu(page, f"#seats-{seats}")
    fingers, before = Fingers(page), columns(page)
    cell = page.locator("#well").bounding_box()["width"] / 10
    fingers.down_at(centre(page, "#well"), 1)
    fingers.down_at(centre(page, f"{OTHER} .well"), 0)
    fingers.drag(way * 2 * cell, 0, 300)
    assert columns(page) == [before[0], before[1] + 2]
    fingers.drag(-way * 18 * cell if seats == "beside" else -way * 8 * cell, 0, 600)
    fingers.up(0), fingers.up(1)
    assert columns(page) == [before[0], 0]
    fingers.down_at(centre(page, f"{OTHER} .well"))
    fingers.drag(0, way * 150, 60)
    fingers.up()
    assert pieces(page) == [0, 1]


@pytest.mark.parametrize("seats", ["beside", "facing"])
def test_a_match_fits_every_screen_that_it_is_offered_on(page, seats):
    click(page, "#friends", "#two-players")
    page.fill("#name-0", "W" * 30)
    click(page, "#back", "#back")
    from_the_menu(page, f"#seats-{seats}")
    sizes = [(600, 320), (667, 375), (844, 390), (600, 560), (600, 620), (600, 960), (820, 1180), (1280, 800)]
    assert (misfits(page, *sizes), screen_of(page)) == ([], "playing")


def test_turning_a_phone_upright_pauses_and_says_why(page):
    start(page, FIGHT)
    page.set_viewport_size({"width": 375, "height": 667})
    expect(page.locator(".kindly")).to_contain_text("on its side")
    assert (misfits(page), screen_of(page)) == ([], "paused")
