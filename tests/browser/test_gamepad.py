"""Playing and moving through every screen with a gamepad alone."""

import pytest
from playwright.sync_api import expect

from blockdrop.app.input.carry_over import DOUBLE_MS
from tests.browser.driving import (
    COUNTDOWN_MS,
    SharedPage,
    chosen_mode,
    column,
    press,
    run,
    screen_of,
    see_results,
    skip,
    stack_up,
    start,
    state,
    wait_for,
)

A, B, X, Y, LB, LT, SELECT, START, UP, DOWN, LEFT, RIGHT = 0, 1, 2, 3, 4, 6, 8, 9, 12, 13, 14, 15

PAD = """
window.pad = window.other = null;
navigator.getGamepads = () => [other, pad];
window.plug = (isIn) => {
  other = null;
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
  pad = isIn ? { index: 1, mapping: "standard", buttons, axes: [0, 0, 0, 0] } : null;
  dispatchEvent(new Event(isIn ? "gamepadconnected" : "gamepaddisconnected"));
  clock.frame();
};
window.tap = (button) => {
  for (const pressed of [true, false]) {
    pad.buttons[button].pressed = pressed;
    clock.frame();
  }
};
"""

# Tries the D-pad's directions from each control that it has reached, until it stands on the one wanted.
STEER = """(wanted) => {
  const panel = document.getElementById("panel");
  const reached = new Set([document.activeElement]);
  for (const control of reached) {
    const takesSideways = control.matches("[role=spinbutton], [role=radio], [type=range]");
    for (const direction of takesSideways ? [12, 13] : [12, 13, 14, 15]) {
      control.focus();
      if (control.id === wanted) return true;
      for (let top = -1; top !== panel.scrollTop && document.activeElement === control; tap(direction)) {
        top = panel.scrollTop;
      }
      if (document.activeElement.id === wanted) return true;
      reached.add(document.activeElement);
    }
  }
  const stops = [...panel.querySelectorAll("*")].filter((each) => each.tabIndex === 0);
  return stops.filter((stop) => stop.offsetWidth && !reached.has(stop)).map((stop) => stop.id);
}"""


@pytest.fixture(scope="module")
def shared(browser, site):
    with SharedPage(browser, site, PAD) as shared:
        yield shared


@pytest.fixture
def page(shared):
    for page in shared.lend():
        page.evaluate("plug(false); plug(true)")
        yield page


def tap(page, *buttons):
    page.evaluate("(buttons) => buttons.forEach(tap)", buttons)
    return state(page)


def lean(page, x, y=0):
    page.evaluate("(axes) => { pad.axes = axes; clock.frame(); }", [x, y, 0, 0])
    return state(page)


def choose(page, *controls):
    for control in controls:
        assert page.evaluate(STEER, control) is True, f"no way to {control} on {screen_of(page)}"
        skip(page, DOUBLE_MS)
        tap(page, A)
    return screen_of(page)


def test_the_buttons_play_as_the_keys_do(page):
    keys = {LEFT: "left", RIGHT: "right", DOWN: "soft_drop", B: "rotate_cw", LB: "hold", A: "rotate_ccw"}
    keys |= {UP: "hard_drop", X: "rotate_180", Y: "hard_drop"}
    start(page)
    by_keys = [press(page, action) for action in keys.values()]
    start(page)
    assert [tap(page, button) for button in keys] == by_keys


def test_the_stick_slides_has_a_dead_zone_and_never_hard_drops(page):
    first = start(page)
    assert lean(page, 0.3, -1) == first
    for wobble in (-0.7, -0.5, -0.7):
        assert column(lean(page, wobble)) == column(first) - 1
    assert column(run(page, 300)) == 0
    assert column(lean(page, 1)) == 1


def test_unplugging_pauses_and_leaves_nothing_held(page):
    start(page)
    before = lean(page, -1)
    page.evaluate("plug(false)")
    assert screen_of(page) == "paused"
    page.evaluate("plug(true)")
    assert tap(page, A) == before, "the A that resumes turns nothing"
    assert column(run(page, 400)) == column(before)


def test_a_pad_that_is_listed_twice_pauses_once(page):
    start(page)
    page.evaluate("other = { ...pad, index: 0 }")
    assert [tap(page, START)["screen"] for _ in range(3)] == ["paused", "playing", "paused"]


def test_a_raw_pad_plays_by_its_hat(page):
    first = start(page)
    page.evaluate("other = { index: 0, mapping: '', buttons: [], axes: [0, 0, -1, 0, 0, -1, 0, 0, 0, 0] }")
    for value in (9 / 7, 5 / 7, 1, 9 / 7):
        page.evaluate("(value) => { other.axes[9] = Math.fround(value); clock.frame(); }", value)
    game = run(page, 400)
    assert (column(game), game["pieces"]) == (column(first) - 1, 0)


def test_left_and_right_change_the_mode_as_the_arrows_do(page):
    tap(page, RIGHT)
    expect(chosen_mode(page)).to_have_text("Sprint")
    assert tap(page, A)["screen"] == "countdown"


def test_a_held_direction_repeats_in_a_menu(page):
    assert page.evaluate(STEER, "marathon-level") is True
    lean(page, 1)
    run(page, 2000, 60)
    expect(page.locator("#marathon-level")).to_have_text("15")


def test_a_match_s_chart_is_stepped_along_and_opened_by_pad(page):
    start(page, "rules=modern&mode=versus&strength=1&wins=1")
    run(page, 5000, 500)
    length = stack_up(page)["time_ms"]
    see_results(page)
    skip(page, 2000)
    assert page.evaluate(STEER, "moment") is True
    tap(page, *[RIGHT] * 25, A)
    assert wait_for(page, "replay")["time_ms"] == pytest.approx(length / 2 - 1000, abs=100)


def test_a_button_is_rebound_by_pad_alone(page):
    choose(page, "settings", "controls")
    expect(page.locator("#device-pad")).to_be_checked()
    choose(page, "add-hold")
    tap(page, 10)
    expect(page.locator("#hold-button10")).to_have_text("L3")
    first = start(page)
    assert tap(page, 10)["hold"] == first["piece"]


def test_practice_is_painted_and_undone_by_pad(page):
    choose(page, "train", "practice")
    tap(page, START)
    choose(page, "paint", "cursor")
    assert tap(page, A, LEFT, A)["board"] == ["....XX...."]
    assert tap(page, B, B, LT)["board"] == [".....X...."]


def test_a_drill_is_missed_retried_shown_and_left_by_pad(page):
    choose(page, "train", "spins", "drill-tucks")
    board = wait_for(page, "drill")["board"]
    run(page, 1000)
    tap(page, Y)  # no tuck is a plain drop
    run(page, 2000)  # until the pad has rested, a press is taken for more steering
    assert (page.text_content("#well-note"), page.evaluate(STEER, "nothing")) == ("Not quite", [])
    choose(page, "retry")
    assert (page.text_content("#well-note"), run(page, 1000)["board"]) == ("", board)
    tap(page, START)
    choose(page, "solution")
    assert run(page, 12_000)["pieces"] == 1
    assert tap(page, B)["screen"] == "drills"


@pytest.mark.parametrize("size", [(1280, 800), (390, 664)], ids=["desktop", "phone"])
def test_every_control_of_every_screen_can_be_reached(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    unreached = {}

    def survey():
        unreached[screen_of(page)] = page.evaluate(STEER, "nothing")

    def visit(*controls):
        for control in controls:
            origin = screen_of(page)
            assert choose(page, control) != origin
            survey()
            assert tap(page, B)["screen"] == origin

    survey()
    visit("journey", "today", "how-to-play", "records", "settings", "train")
    choose(page, "settings")
    visit("handling", "controls", "touch", "look", "figures", "sound", "language")
    choose(page, "back", "train")
    visit("lessons", "openers", "spins", "open-a-fumen", "watch-the-bot")
    choose(page, "workshop")
    page.wait_for_selector("#code")
    survey()
    visit("bots")
    choose(page, "run")
    wait_for(page, "bot_run")
    survey()
    choose(page, "stop")
    assert page.evaluate(STEER, "kind-bot") is True
    skip(page, DOUBLE_MS)
    assert tap(page, RIGHT)["screen"] == "mode_workshop"
    survey()
    visit("modes")
    assert page.evaluate(STEER, "kind-mode") is True
    skip(page, DOUBLE_MS)
    assert tap(page, LEFT)["screen"] == "workshop"  # the page is shared, and reopens on the last kind
    choose(page, "back", "own-stages")
    for control in ("make-a-stage", "set-up", "more"):
        survey()
        choose(page, control)
    survey()
    choose(page, "back", "back")
    visit("share")
    assert choose(page, "back", "back", "openers") == "openers"
    visit("add-an-opener")
    choose(page, "back", "practice")
    tap(page, START)
    visit("kept-positions")
    choose(page, "leave")
    assert choose(page, "finesse") == "finesse"
    tap(page, START)
    for way_in, way_out in (
        (["practice"], ["leave"]),
        (["lessons", "lesson-move"], ["quit-to-menu", "back"]),
    ):
        choose(page, *way_in)
        tap(page, START)
        survey()
        assert choose(page, *way_out) == "train"
    choose(page, "back", "play")
    tap(page, START)
    survey()
    tap(page, START)
    run(page, COUNTDOWN_MS)
    stack_up(page)
    see_results(page)
    survey()
    visit("replay", "review", "share", "picture")
    choose(page, "all-the-figures")
    survey()
    choose(page, "menu", "my-progress")
    wait_for(page, "progress")
    survey()
    choose(page, "back")
    page.evaluate("document.getElementById('mode-versus').click()")
    choose(page, "versus-set-up", "ranked")
    survey()
    assert {screen: controls for screen, controls in unreached.items() if controls} == {}
