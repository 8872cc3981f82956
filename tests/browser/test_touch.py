"""Playing by touch, with real touch events, as an iPhone and as an Android phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    SharedPage,
    click,
    column,
    filled,
    press,
    run,
    screen_of,
    start,
    state,
    store_settings,
    until,
)
from tests.browser.fingers import Fingers

SIZES = [(320, 568), (568, 320), (390, 664), (844, 390), (820, 1180), (1180, 820)]
DEVICE = """
window.buzzes = [];
window.wakeLocks = new Set();
navigator.vibrate = (ms) => buzzes.push(ms);
const request = async () => {
  const lock = { release: async () => wakeLocks.delete(lock) };
  wakeLocks.add(lock);
  return lock;
};
Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""


@pytest.fixture(scope="module", params=["iPhone 13", "Pixel 7"])
def shared(browser, site, playwright, request):
    # Drawing at a phone's full density in software is slow, and no test here looks at pixels.
    device = playwright.devices[request.param] | {"device_scale_factor": 1}
    with SharedPage(browser, site, DEVICE, **device) as shared:
        yield shared


@pytest.fixture
def fingers(page):
    fingers = Fingers(page)
    yield fingers
    fingers.cancel()


def cell_px(page):
    return page.locator("#well").bounding_box()["width"] / 10


def height(game):
    return min(y for _, y in game["cells"])


def turn_to(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    until(page, f"innerWidth === {width} && innerHeight === {height}")
    page.evaluate("dispatchEvent(new Event('resize'))")


def assert_page_is_still(page):
    view = page.evaluate("[visualViewport.scale, visualViewport.pageTop, scrollY, `${getSelection()}`]")
    assert view == [1, 0, 0, ""]


def test_the_piece_follows_a_drag_turns_on_a_tap_and_is_held_by_a_flick_up(page, fingers):
    first = start(page)
    moved = fingers.swipe(3 * cell_px(page), 0, 300)
    assert column(moved) == column(first) + 3
    turned = fingers.tap()
    assert turned["cells"] != moved["cells"]
    assert press(page, "rotate_ccw")["cells"] == moved["cells"]
    assert fingers.swipe(0, -80, 60, start=(5, 8))["hold"] == first["piece"]


def test_a_drag_down_that_drifts_keeps_its_column(page, fingers):
    first = start(page)
    game = fingers.swipe(25, 200, 800, steps=12)
    assert (column(game), game["pieces"]) == (column(first), 0)


def test_a_swipe_drops_exactly_one_piece(page, fingers):
    first = start(page)
    assert filled(fingers.swipe(0, 80, 60)) == first["ghost"]
    assert run(page, 300)["pieces"] == 1


def test_a_slow_drag_only_soft_drops(page, fingers):
    first = start(page)
    game = fingers.swipe(0, 80, 600)
    assert game["pieces"] == 0
    assert height(first) - height(game) == pytest.approx(80 / cell_px(page), abs=1)


def test_a_flick_out_of_a_drag_drops_in_the_column_where_it_began(page, fingers):
    start(page)
    fingers.down()
    fingers.drag(-2 * cell_px(page), 0, 300)
    ghost = state(page)["ghost"]
    fingers.drag(-20, 100, 60)
    assert filled(fingers.up()) == ghost


def test_a_stroke_that_outlives_its_piece_does_not_drop_the_next(page, fingers):
    start(page, "rules=modern&mode=endless&seed=1&level=15")
    fingers.down()
    fingers.drag(0, 40, 300)
    assert run(page, 400)["pieces"] == 1
    fingers.drag(0, 100, 60)
    assert fingers.up()["pieces"] == 1


def test_a_long_swipe_from_the_top_neither_scrolls_nor_reloads(page, fingers):
    start(page)
    fingers.down_at((page.viewport_size["width"] / 2, 1))
    fingers.drag(0, 300, 200)
    assert fingers.up()["time_ms"] == pytest.approx(200, abs=1)
    assert_page_is_still(page)


def test_two_quick_taps_on_a_button_are_two_moves_and_no_zoom(page, fingers):
    first = start(page)
    fingers.tap("left")
    run(page, 100)
    assert column(fingers.tap("left")) == column(first) - 2
    assert_page_is_still(page)


def test_a_held_button_slides_at_160_and_40_until_it_is_cancelled(page, fingers):
    first = column(start(page))
    fingers.down("right")
    assert [column(run(page, ms)) - first for ms in (159, 1, 39, 1)] == [1, 2, 2, 3]
    run(page, 1800)
    long_press = (
        "(button) => button.dispatchEvent(new Event('contextmenu', {bubbles: true, cancelable: true}))"
    )
    assert not page.locator("[data-action=right]").evaluate(long_press)
    assert_page_is_still(page)
    fingers.cancel()
    expect(page.locator(".thumb.down")).to_have_count(0)
    assert column(fingers.tap("hard_drop")) == column(run(page, 500))


def test_two_thumbs_both_act(page, fingers):
    start(page)
    fingers.down("left")
    before = state(page)
    fingers.down("rotate_cw", finger=1)
    assert fingers.up(finger=1)["cells"] != before["cells"]
    assert column(run(page, 400)) == 0


def test_a_thumb_rolls_from_left_to_right_but_never_onto_a_drop(page, fingers):
    first = start(page)
    fingers.down("left")
    fingers.roll_to("right")
    assert column(state(page)) == column(first)
    assert max(x for x, _ in run(page, 400)["cells"]) == 9
    fingers.roll_to("hard_drop")
    assert fingers.up()["pieces"] == 0


def test_the_touch_settings_take_effect(page, fingers):
    def middle(action):
        return page.locator(f"[data-action={action}]").bounding_box()["x"]

    start(page, "rules=guideline")
    expect(page.locator("[data-action=rotate_180]")).to_have_count(0)
    assert middle("left") < middle("rotate_cw")
    with_buttons = cell_px(page)
    store_settings(page, hand="left", split_tap=True, sensitivity=200)
    first = start(page)
    assert middle("left") > middle("rotate_cw")
    fingers.tap((1, 10))
    assert press(page, "rotate_cw")["cells"] == first["cells"]
    assert column(fingers.swipe(cell_px(page), 0, 300)) == column(first) + 2
    store_settings(page, buttons="hidden")
    expect(page.locator(".thumb")).to_have_count(0)
    until(page, f"document.getElementById('well').offsetWidth > {10 * with_buttons}")


def test_the_screen_stays_awake_in_play_and_vibration_has_a_switch(page, fingers):
    start(page)
    assert page.evaluate("buzzes.length = 0; wakeLocks.size") == 1
    fingers.tap("hard_drop")
    buzzes = page.evaluate("buzzes.splice(0)")
    assert 0 < min(buzzes) <= max(buzzes) <= 60
    fingers.tap("pause")
    assert page.evaluate("wakeLocks.size") == 0
    for control in ("settings", "touch", "vibration", "back", "back", "resume"):
        page.tap(f"#{control}")
    page.evaluate("buzzes.length = 0")
    assert fingers.tap("hard_drop")["pieces"] == 2
    assert page.evaluate("[buzzes.length, wakeLocks.size]") == [0, 1]


def test_only_the_first_game_shows_the_gestures(page):
    start(page)
    expect(page.locator(".guide")).to_be_visible()
    run(page, 7000, 500)
    expect(page.locator(".guide")).to_have_count(0)
    start(page)
    expect(page.locator(".guide")).to_have_count(0)


def test_the_help_scrolls_under_a_finger(page, fingers):
    page.tap("#how-to-play")
    fingers.down_at((150, 450))
    fingers.drag(0, -300, 200)
    until(page, "document.getElementById('panel').scrollTop > 100")
    assert "user-scalable" not in page.get_attribute("meta[name=viewport]", "content")


def test_a_stroke_works_in_the_room_above_the_buttons_but_a_near_miss_turns_nothing(page, fingers):
    turn_to(page, 844, 390)
    first = start(page)
    fingers.down_at((760, 90))
    fingers.drag(-2 * cell_px(page), 0, 300)
    moved = fingers.up()
    assert column(moved) == column(first) - 2
    cluster = page.locator(".cluster").last.bounding_box()
    fingers.down_at((cluster["x"] + cluster["width"] / 2, cluster["y"] - 17))
    assert fingers.up()["cells"] == moved["cells"]


def test_play_zooms_out_and_gestures_work_even_where_it_cannot(page, fingers):
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1.3})
    until(page, "document.querySelector('.zoomed')")
    first = start(page)
    until(page, "visualViewport.scale === 1 && !document.querySelector('.zoomed')")
    press(page, "KeyP")
    assert "maximum-scale" not in page.get_attribute("meta[name=viewport]", "content")
    press(page, "KeyP")
    session.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1.3})
    try:
        until(page, "document.querySelector('.zoomed')")
        assert column(fingers.swipe(-2.6 * cell_px(page), 0, 300)) == column(first) - 2
    finally:
        session.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})
        until(page, "!document.querySelector('.zoomed')")


def test_coalesced_samples_need_no_id_or_time(page, fingers):
    first = start(page)
    page.evaluate(
        """() => {
            const real = PointerEvent.prototype.getCoalescedEvents;
            window.restore = () => (PointerEvent.prototype.getCoalescedEvents = real);
            PointerEvent.prototype.getCoalescedEvents = function () {
                const { clientX, clientY } = this;
                return [{ pointerId: 0, pointerType: "", timeStamp: 0, clientX, clientY }];
            };
        }"""
    )
    fingers.down()
    fingers.drag(2 * cell_px(page), 0, 300)
    page.evaluate("() => { restore(); }")
    assert column(state(page)) == column(first) + 2


def test_a_game_goes_on_through_a_rotation(page, fingers):
    first = start(page)
    size = page.viewport_size
    turn_to(page, size["height"], size["width"])
    assert state(page) == first
    assert column(fingers.swipe(-2 * cell_px(page), 0, 300)) == column(first) - 2
    assert fingers.tap("hard_drop")["pieces"] == 1


BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.offsetWidth > 1)
    .map((each) => ({ name: each.dataset.action ?? each.id, ...each.getBoundingClientRect().toJSON() }))"""


LOOSE_POINTS = """() => {
    const isHeld = (element) =>
      element && (getComputedStyle(element).touchAction === "none" || isHeld(element.parentElement));
    const loose = [];
    for (let x = 2; x < innerWidth; x += 40) {
      for (let y = 2; y < innerHeight; y += 40) {
        if (!isHeld(document.elementFromPoint(x, y))) loose.push([x, y]);
      }
    }
    return loose;
}"""


def misfits(page):
    """Whatever is off the screen, overlaps another part, or is too small for a finger."""
    width, height = page.viewport_size.values()
    parts = page.evaluate(BOXES, "#well, .small-view, #hold, #next, #stats, #goal, #app button")
    found = [
        f"{box['name']} is {box['width']:.0f}x{box['height']:.0f}"
        for box in page.evaluate(BOXES, "[data-action]")
        if min(box["width"], box["height"]) < 44
    ]
    for index, box in enumerate(parts):
        if min(box["left"], box["top"], width - box["right"], height - box["bottom"]) < 0:
            found.append(f"{box['name']} is off the screen")
        for other in parts[:index]:
            across = min(box["right"], other["right"]) - max(box["left"], other["left"])
            down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
            if min(across, down) > 1:
                found.append(f"{box['name']} overlaps {other['name']}")
    return [f"{width}x{height}: {each}" for each in found]


@pytest.mark.parametrize("way", ["sprint", "versus", "large", "practice", "lesson"])
def test_everything_fits_from_the_smallest_phone_to_a_tablet(page, way):
    store_settings(page, buttons="large" if way == "large" else "medium")
    if way in ("practice", "lesson"):
        click(page, "#train", *(["#practice"] if way == "practice" else ["#lessons", "#lesson-hold"]))
    else:
        start(page, f"rules=modern&mode={'versus' if way == 'versus' else 'sprint'}")
    found = []
    for size in SIZES:
        turn_to(page, *size)
        found += misfits(page)
    assert not found, "\n".join(found)


def test_play_stays_inside_the_safe_area(page):
    session = page.context.new_cdp_session(page)
    turn_to(page, 844, 390)
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47, "bottom": 21}})
    start(page)
    boxes = page.evaluate(BOXES, "#well, #hold, #next, #app button")
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
    assert min(box["left"] for box in boxes) >= 47
    assert max(box["right"] for box in boxes) <= 844 - 47
    assert max(box["bottom"] for box in boxes) <= 390 - 21


def test_no_part_of_the_screen_pans_or_zooms_in_play(page):
    start(page)
    for size in SIZES[:2]:
        turn_to(page, *size)
        assert page.evaluate(LOOSE_POINTS) == []


def test_the_tap_that_pauses_presses_nothing_on_the_pause_menu(page, fingers):
    page.evaluate("addEventListener('click', () => (window.clicked = true)); window.clicked = false")
    for size in SIZES[:2]:
        turn_to(page, *size)
        start(page)
        assert fingers.tap("pause")["screen"] == "paused"
        page.screenshot()  # by when a click would have followed
        assert (screen_of(page), page.evaluate("clicked")) == ("paused", False)


def test_a_finger_paints_the_practice_board(page, fingers):
    for control in ("train", "practice", "paint"):
        page.tap(f"#{control}")
    page.evaluate("dispatchEvent(new Event('resize'))")
    game = fingers.swipe(3 * cell_px(page), 0, 200, start=(2, 0))
    assert game["board"] == ["..XXXX...."]
    page.tap("#undo")
    assert state(page)["board"] == []


def test_a_sideways_swipe_on_the_menu_does_not_leave_the_page(open_game):
    page = open_game(has_touch=True)
    devtools = page.context.new_cdp_session(page)
    for x in range(20, 700, 30):
        phase = "touchStart" if x == 20 else "touchMove"
        devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": [{"x": x, "y": 70}]})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(1200)
    assert page.url.startswith("file:")
