"""The replay viewer's keys work wherever a click has left the focus, and its scrubber can be held."""

import pytest

from tests.browser.driving import FIXTURES, focused, open_text, press, run, state, wait_for


@pytest.fixture(autouse=True)
def paused_replay(page):
    open_text(page, (FIXTURES / "replays" / "simple-marathon.blockdrop").read_text("utf-8"))
    wait_for(page, "replay")
    press(page, "Space")


@pytest.mark.parametrize("control", ["position", "next-piece"])
def test_every_key_works_after_a_click(page, control):
    page.click(f"#{control}")
    assert focused(page) == control
    pieces = state(page)["pieces"]
    assert press(page, "ArrowRight", "ArrowRight")["pieces"] == pieces + 2
    stepped = press(page, "ArrowLeft")
    assert stepped["pieces"] == pieces + 1
    press(page, "ArrowDown", "Space")
    assert run(page, 200)["time_ms"] == stepped["time_ms"] + 100
    press(page, "ArrowUp", "ArrowUp")
    assert run(page, 100)["time_ms"] == stepped["time_ms"] + 300
    press(page, "Space")
    assert run(page, 100)["time_ms"] == stepped["time_ms"] + 300


def test_it_stands_still_while_the_scrubber_is_held(page):
    press(page, "Space")
    page.hover("#position")
    page.mouse.down()
    held_at = state(page)["time_ms"]
    assert run(page, 500)["time_ms"] == held_at
    page.mouse.move(5, 5)
    page.mouse.up()
    let_go_at = state(page)["time_ms"]
    assert run(page, 500)["time_ms"] > let_go_at


def test_a_control_reached_by_tab_keeps_its_own_keys(page):
    page.click("#position")
    place = int(page.input_value("#position"))
    press(page, "Tab", "Shift+Tab", "ArrowRight")
    assert int(page.input_value("#position")) == place + 1
    pieces = press(page, *["Tab"] * 4)["pieces"]
    assert focused(page) == "next-piece"
    assert press(page, "Space")["pieces"] == pieces + 1
