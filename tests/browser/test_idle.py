"""While nothing changes, the page runs no frame, draws nothing and leaves Python alone."""

import pytest

from tests.browser.driving import run, start, top_out, until, wait_for
from tools.instruments import HELD_CLOCK, instruments

WATCHERS = instruments("python_probe", "activity", "fake_pad")
SETTLE_MS = 600  # for the last effect to fade
WATCH_MS = 1500
COUNTS = """({
  ...activity,
  python: Object.entries(probe.calls).reduce((sum, [kind, count]) => sum + (kind === "state" ? 0 : count), 0),
})"""


def activity(page, meanwhile=lambda: None):
    """What went up while the page was left alone."""
    page.wait_for_timeout(SETTLE_MS)
    before = page.evaluate(COUNTS)
    meanwhile()
    page.wait_for_timeout(WATCH_MS)
    return {name for name, count in page.evaluate(COUNTS).items() if count != before[name]}


def assert_idle(page):
    def wave_the_mouse():
        page.mouse.move(5, 5)
        page.mouse.move(60, 300, steps=5)

    assert activity(page, wave_the_mouse) == set()
    assert (
        page.evaluate("document.getAnimations().filter((each) => each.playState === 'running').length") == 0
    )


@pytest.fixture
def page(open_game):
    return open_game(init_script=WATCHERS)


def test_the_menu_the_pause_and_the_results_are_idle_and_a_game_is_not(page):
    assert_idle(page)
    page.keyboard.press("Enter")
    wait_for(page, "playing")
    assert activity(page) == {"frames", "drawings", "mutations", "python"}

    page.keyboard.press("Space")  # so that effects are running as it pauses
    page.keyboard.press("Escape")
    wait_for(page, "paused")
    assert_idle(page)

    page.keyboard.press("Escape")
    wait_for(page, "playing")
    top_out(page)
    assert_idle(page)


def test_the_bot_does_not_think_through_a_pause(page):
    page.evaluate("location.hash = 'mode=versus&strength=5'")
    wait_for(page, "playing")
    # On a busy machine, this news could otherwise come during the pause.
    until(page, "probe.ask('app.workers.helper.channel.state') === 'ready'")
    page.keyboard.press("Escape")
    wait_for(page, "paused")
    assert_idle(page)


def test_a_pad_at_rest_is_polled_and_no_more(page):
    page.evaluate("fakePad.plug(true)")
    assert activity(page, lambda: page.evaluate("fakePad.axes[0] = 0.04")) == {"frames"}
    page.evaluate("fakePad.plug(false)")
    assert_idle(page)


def test_between_two_changes_of_the_picture_a_game_asks_for_no_frame(open_game):
    page = open_game(init_script=HELD_CLOCK + instruments("activity"))
    start(page)
    before = page.evaluate("activity.frames")
    run(page, 2000, frame_ms=10)
    assert 2 <= page.evaluate("activity.frames") - before <= 6  # the piece falls twice


def test_a_crowded_frame_draws_the_well_and_leaves_the_previews_to_the_next(open_game):
    page = open_game(init_script=HELD_CLOCK)
    start(page)
    pictures = "['well-stack', 'next'].map((id) => document.getElementById(id).toDataURL())"
    before = page.evaluate(pictures)
    page.evaluate("clock.readingCostMs = 10")
    page.keyboard.press("Space")
    changed = []
    for _ in range(2):
        page.evaluate("clock.frame()")
        changed.append([now != then for now, then in zip(page.evaluate(pictures), before, strict=True)])
    assert changed == [[True, False], [True, True]]
