"""Each stop of the tour: accessible, fitting, visible in forced colours, and run on the cut library."""

import json
from pathlib import Path

import pytest

from tests.browser.driving import click, follow_link, press, screen_of, start
from tests.browser.fitting import MANY_SIZES, ZOOMED, misfits
from tests.browser.forced_colours import lost_in_forced_colours
from tests.browser.tour import tour
from tests.support.ways import PASSING_SCREENS, screens_in_the_source
from tools.instruments import STOP_FRAMES

ROOT = Path(__file__).parents[2]
AXE = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
RUN_AXE = """async () => {
    // Axe copies out every attribute, and the payloads are megabytes of them. The page can still read those.
    for (const chunk of document.querySelectorAll("body > data[value]:empty")) {
        const kept = chunk.cloneNode();
        chunk.getAttribute = (name) => kept.getAttribute(name);
        chunk.removeAttribute("value");
    }
    const values = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const options = { runOnly: { type: "tag", values }, preload: false, resultTypes: ["violations"] };
    const { violations } = await axe.run(options);
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}"""
IS_SEEN = """(each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return document.elementsFromPoint(x + width / 2, y + height / 2).includes(each);
}"""

PHONE = {"has_touch": True, "is_mobile": True}


@pytest.mark.parametrize(
    ("theme", "size", "device", "other_sizes"),
    [
        ("dark", (1280, 800), {}, [ZOOMED]),
        ("light", (320, 568), PHONE, [(568, 320)]),
        # Those two have both themes, both devices and every size. These pair them the other way.
        pytest.param("light", (1280, 800), {}, [], marks=pytest.mark.release),
        pytest.param("dark", (568, 320), PHONE, [ZOOMED], marks=pytest.mark.release),
    ],
    ids=["dark", "phone", "light", "phone-sideways"],
)
def test_every_screen_is_accessible_and_fits(open_game, theme, size, device, other_sizes):
    viewport = {"width": size[0], "height": size[1]}
    page = open_game(
        init_script=AXE, color_scheme=theme, reduced_motion="reduce", viewport=viewport, **device
    )
    problems, seen = [], set()
    for stop in tour(page, touch=bool(device)):
        seen.add(screen_of(page))
        found = page.evaluate(RUN_AXE) + misfits(page, tuple(page.viewport_size.values()), *other_sizes)
        if theme == "light":
            found += lost_in_forced_colours(page)
        problems += [f"{stop}: {each}" for each in found]
    assert problems == []
    assert screens_in_the_source() - PASSING_SCREENS <= seen


def test_the_menu_fits_with_an_unfinished_game(page):
    start(page)
    press(page, *["hard_drop"] * 3, "KeyP")
    page.reload()
    page.evaluate("async () => { await blockdrop.ready; }")
    page.wait_for_selector("#carry-on")
    problems = misfits(page, *MANY_SIZES) + lost_in_forced_colours(page)
    click(page, "#discard")
    assert problems + misfits(page, *MANY_SIZES) == []


def test_a_lesson_shows_its_title_on_any_phone(page):
    click(page, "#train", "#lessons", "#lesson-tuck")
    title = page.get_by_role("heading", name="Under the roof")
    page.evaluate("guide.style.pointerEvents = 'auto'")  # a hit test skips what lets touches through
    for width, height in [(320, 568), (390, 844), (568, 320), (844, 390), ZOOMED]:
        page.set_viewport_size({"width": width, "height": height})
        assert title.evaluate(IS_SEEN), f"{width}x{height}"


def test_trying_the_handling_fits_with_the_largest_buttons(open_game):
    page = open_game(reduced_motion="reduce", **PHONE)
    click(page, "#settings", "#touch", "#buttons-large", "#back", "#handling", "text=Try it")
    assert misfits(page, *MANY_SIZES, (568, 320)) == []
    page.set_viewport_size({"width": ZOOMED[0], "height": ZOOMED[1]})
    assert misfits(page) == []
    assert page.locator("#well").bounding_box()["width"] >= 60


@pytest.mark.parametrize("buttons", ["hidden", "medium", "large"])
def test_a_match_fits_every_phone_and_tablet_both_ways_up(open_game, buttons):
    settings = json.dumps({"version": 1, "data": {"buttons": buttons}})
    store = f"if (location.protocol === 'file:') localStorage['blockdrop:settings'] = '{settings}'"
    page = open_game("mode=versus&rules=modern", init_script=store, **PHONE)
    page.evaluate(STOP_FRAMES)
    phones = [(320, 568), (360, 640), (375, 667), (375, 740), (390, 844), (430, 932)]
    upright = [*phones, (600, 960), (820, 1180)]
    sizes = [*upright, *[size[::-1] for size in upright], ZOOMED]
    problems = misfits(page, *sizes)
    follow_link(page, "mode=battle&players=8&rules=modern")
    problems += [f"battle: {each}" for each in misfits(page, *sizes)]
    assert screen_of(page) in ("countdown", "playing")
    assert problems == []


def test_axe_would_notice(open_game):
    page = open_game(init_script=AXE)
    page.evaluate("document.getElementById('mute').removeAttribute('aria-label')")
    page.evaluate("document.getElementById('mute').removeAttribute('title')")
    assert [each.split(":")[0] for each in page.evaluate(RUN_AXE)] == ["button-name"]
