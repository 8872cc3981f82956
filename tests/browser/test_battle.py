"""The free-for-all: how large the wells are, and aiming with a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import NO_WORKERS, SharedPage, run, start, state, store_settings
from tests.browser.fingers import Fingers

WIDTHS = "(views) => views.map((view) => view.getBoundingClientRect().width)"


@pytest.fixture(scope="module")
def shared(browser, site):
    with SharedPage(browser, site, NO_WORKERS, has_touch=True) as shared:
        yield shared


def own_width(page, link):
    start(page, link)
    return page.locator("#well").bounding_box()["width"]


def test_the_others_are_readable_on_a_desktop_and_take_nothing_from_a_phone(page):
    store_settings(page, seen_gestures=True, buttons="hidden")
    for players in range(3, 9):
        start(page, f"mode=battle&players={players}")
        widths = page.locator(".small-view").evaluate_all(WIDTHS)
        assert (len(widths), min(widths) >= 110) == (players - 1, True)
    store_settings(page, seen_gestures=True)
    for width, height in [(375, 667), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        assert own_width(page, "mode=battle&players=8") == own_width(page, "mode=versus")


def test_a_finger_aims_while_another_is_down_and_so_does_the_mouse(page):
    start(page, "mode=battle&players=4&rules=modern&seed=5")
    fingers = Fingers(page)
    fingers.down("left")
    fingers.down("aim", finger=1)
    assert fingers.up(1)["aim"] == "attackers"
    assert min(x for x, _y in run(page, 500)["cells"]) == 0
    fingers.up()
    page.click(".aim-button")
    game = state(page)
    assert game["aim"] == "top"
    expect(page.locator(".small-view .target .name")).to_have_text(f"Gizmo {game['target'] + 1}")
