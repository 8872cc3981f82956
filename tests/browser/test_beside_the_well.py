"""The guide and the figures stand around the well, whole, and cover nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import SharedPage, click, run, start, store_settings, until
from tests.browser.fitting import MANY_SIZES, ZOOMED, misfits

UPRIGHT = [(280, 650), (320, 568), (390, 664), (390, 844), (820, 1180)]
SIDEWAYS = [(568, 320), (667, 375), (844, 390), (1180, 820), (1280, 800)]

# `pretend` has the guide or the figures to show in place of Python's. No game in a test lasts long enough to
# score nine digits.
PRETEND = """
window.pretend = {};
const { parse } = JSON;
JSON.parse = (...given) => {
  const parsed = parse(...given);
  if (!Array.isArray(parsed) || !parsed.some((message) => message?.[0] === "figures")) return parsed;
  const messageFor = ([name, content]) => (name === "guide" ? ["slot", name, content] : [name, 0, content]);
  return [...parsed, ...Object.entries(pretend).map(messageFor)];
};
"""
UNDER_THE_GUIDE = """() => {
    const guide = document.querySelector("#guide .gestures").getBoundingClientRect();
    const parts = ".well, #hold-box, #next-box, #stats > *, #goal, button, .thumb, .dock";
    const isMet = ({ left, right, top, bottom }) =>
        left < guide.right && guide.left < right && top < guide.bottom && guide.top < bottom;
    const met = [...document.querySelectorAll(parts)].filter((each) => isMet(each.getBoundingClientRect()));
    return met.map((each) => each.id || each.className);
}"""
SPILLING_FIGURES = """() => [...document.querySelectorAll("#stats dd")].filter((figure) => {
    const range = new Range();
    range.selectNodeContents(figure);
    const [text, room] = [range, document.getElementById("stats")].map((it) => it.getBoundingClientRect());
    return text.left < room.left - 0.5 || text.right > room.right + 0.5;
}).map((figure) => figure.textContent)"""


@pytest.fixture(scope="module", params=["keys", "touch"])
def shared(browser, site, request):
    by_touch = request.param == "touch"
    with SharedPage(browser, site, PRETEND, has_touch=by_touch, is_mobile=by_touch) as shared:
        yield shared


@pytest.fixture
def pretend(page):
    yield lambda **slots: page.evaluate("(slots) => { pretend = slots; }", slots)
    page.evaluate("pretend = {}")


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("dispatchEvent(new Event('resize'))")


def box_of(page, selector):
    return page.locator(selector).bounding_box()


def assert_the_guide_covers_nothing(page, sizes):
    for size in sizes:
        resize(page, size)
        expect(page.locator("#guide li").last).to_be_in_viewport(ratio=1)
        assert page.evaluate(UNDER_THE_GUIDE) + misfits(page) == [], size


@pytest.mark.parametrize("mode", ["marathon", "versus"])
def test_the_first_guide_covers_nothing_at_any_size(page, mode):
    start(page, f"rules=modern&mode={mode}&seed=1")
    assert_the_guide_covers_nothing(page, UPRIGHT + SIDEWAYS)


def test_the_guide_leaves_room_for_the_game_in_a_tiny_window(page):
    start(page)
    assert misfits(page, ZOOMED) == []


def test_a_guide_covers_nothing_of_a_tool(page, pretend):
    pretend(guide=[["ul", {"class": "gestures"}, *[["li", {}, "Drag to move"]] * 5]])
    click(page, "#train", "#finesse")
    assert_the_guide_covers_nothing(page, UPRIGHT + SIDEWAYS)


@pytest.mark.parametrize("size", SIDEWAYS[1:], ids=str)
def test_in_a_wide_window_the_guide_is_beside_the_well_and_costs_it_nothing(page, size):
    resize(page, (320, 568))
    start(page)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.wait_for_selector("#guide.beside-well")
    guide, well = box_of(page, "#guide .gestures"), box_of(page, "#well")
    assert guide["x"] + guide["width"] < well["x"]
    run(page, 7000, 500)
    resize(page, size)
    assert box_of(page, "#well") == well


def test_the_well_keeps_its_size_when_the_guide_goes_and_grows_after_a_pause(page):
    resize(page, (320, 568))
    start(page)
    well = box_of(page, "#well")
    run(page, 7000, 500)
    expect(page.locator("#guide")).to_be_empty()
    assert box_of(page, "#well") == well
    click(page, "[data-action=pause]", "#resume")
    until(page, f"document.getElementById('well').offsetHeight > {well['height']}")


def test_a_score_of_nine_digits_is_whole_at_every_size(page, pretend):
    store_settings(page, seen_keys=True, seen_gestures=True)
    pretend(figures=["900,000,000", "200", "2000", "2:00:00"])
    start(page)
    run(page, 1000)
    expect(page.locator("#stats")).to_contain_text("900,000,000")
    for size in sorted({*MANY_SIZES, *UPRIGHT, *SIDEWAYS}):
        resize(page, size)
        assert page.evaluate(SPILLING_FIGURES) + misfits(page) == [], size
