"""On a phone, a screen is the same after any other as on a fresh page, and keeps what is being typed."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    FIXTURES,
    SharedPage,
    click,
    focused,
    follow_link,
    open_text,
    press,
    run,
    screen_of,
    start,
    wait_for,
)
from tests.support.challenges import link_of

UPRIGHT, SIDEWAYS = {"width": 375, "height": 667}, {"width": 667, "height": 375}
# Everything that is seen or read out: its place, its classes and its words.
APPEARANCE = """() => [...document.querySelectorAll("#app, #app *:not(.shield), #unsaved")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => each.getBoundingClientRect().height > 0)
    .map((each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        const words = [...each.childNodes].map((node) => node.nodeValue).join("");
        const place = [x, y, width, height].map(Math.round);
        return [each.localName, each.id, each.getAttribute("class"), each.ariaLabel, words, place].join(" ");
    })"""


@pytest.fixture(scope="module")
def shared(browser, site):
    phone = {"viewport": SIDEWAYS, "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
    with SharedPage(browser, site, **phone) as shared:
        yield shared


def use(page, *ids):
    """With no pointer, so no shield is raised."""
    page.evaluate("(ids) => ids.forEach((id) => document.getElementById(id).click())", ids)


def to_the_menu(page):
    follow_link(page, "seed=0")
    page.evaluate("dispatchEvent(new Event('blur'))")
    use(page, "quit-to-menu")


def resize(page, size):
    page.set_viewport_size(size)
    page.evaluate("dispatchEvent(new Event('resize'))")


def match_for_two(page):
    start(page, "mode=versus&players=2&seed=4")
    page.evaluate("dispatchEvent(new Event('blur'))")
    use(page, "quit-to-menu")


def versus(page):
    start(page, "mode=versus&seed=4")
    page.evaluate("dispatchEvent(new Event('blur'))")
    use(page, "quit-to-menu")


def race(page):
    open_text(page, link_of("Ann"))
    wait_for(page, "challenge")
    use(page, "accept")
    wait_for(page, "countdown")
    page.evaluate("dispatchEvent(new Event('blur'))")
    use(page, "quit-to-menu")


def replay_with_call_outs(page):
    open_text(page, next((FIXTURES / "replays").glob("*versus*")).read_text())
    wait_for(page, "replay")
    while not page.text_content("#announcer"):
        run(page, 2000, 500)
    use(page, "back")


def painting(page):
    use(page, "train", "practice", "paint", "paint", "menu", "leave", "back")


LOOKS = {
    "handling": lambda page: use(page, "settings", "handling"),
    "lesson": lambda page: use(page, "train", "lessons", "lesson-tuck"),
    "game": lambda page: follow_link(page, "mode=sprint&seed=1"),
}


def appearance(page, look, size):
    resize(page, size)
    page.evaluate("clock.draws = 0")  # for the same pieces
    LOOKS[look](page)
    page.evaluate("dispatchEvent(new Event('resize'))")
    run(page, 20, 20)
    seen = page.evaluate(APPEARANCE)
    to_the_menu(page)
    return seen


def test_a_screen_is_the_same_after_any_other(page):
    looks = [("handling", UPRIGHT), ("handling", SIDEWAYS), ("lesson", SIDEWAYS), ("game", UPRIGHT)]
    fresh = [appearance(page, *look) for look in looks]
    assert all(len(each) > 50 for each in fresh)
    differences = {}
    for before in (match_for_two, versus, race, replay_with_call_outs, painting):
        for look, expected in zip(looks, fresh, strict=True):
            resize(page, SIDEWAYS)
            before(page)
            if (seen := appearance(page, *look)) != expected:
                differences[before.__name__, str(look)] = sorted(set(seen) ^ set(expected))
    assert differences == {}


def test_a_screen_opens_at_its_title_and_comes_back_where_it_was_left(page):
    start(page)
    while screen_of(page) == "playing":
        press(page, "hard_drop")
        run(page, 200)
    run(page, 2000, 500)
    wait_for(page, "results")
    use(page, "picture")
    for part in ("#panel h1", "result-poster canvas", "#copy"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99, timeout=5000)
    use(page, "back", "menu", "settings", "language")
    use(page, "back")
    expect(page.locator("#language")).to_be_in_viewport(timeout=5000)


def test_the_keyboard_takes_no_name_away_and_the_match_still_starts(page):
    click(page, "#friends", "#two-players", "#name-0")
    page.keyboard.type("An")
    resize(page, SIDEWAYS | {"height": 170})
    page.keyboard.type("n")
    assert (focused(page), page.input_value("#name-0")) == ("name-0", "Ann")
    use(page, "play")
    expect(page.locator("#plate")).to_contain_text("Ann")


@pytest.mark.parametrize("marks", [{"isComposing": True}, {"keyCode": 229}], ids=["chrome", "safari"])
def test_an_input_method_keeps_its_own_keys(page, marks):
    click(page, "#friends", "#two-players", "#name-0")
    for key in ("Escape", "Enter", "ArrowDown", "ArrowUp"):
        is_left_alone = page.evaluate(
            "(init) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', init))",
            {"key": key, "code": key, "bubbles": True, "cancelable": True} | marks,
        )
        assert (is_left_alone, focused(page)) == (True, "name-0")
    assert press(page, "Escape")["screen"] == "friends"
