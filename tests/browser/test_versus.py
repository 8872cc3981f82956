"""Playing the bot, watching it, and having it review a game."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    COUNTDOWN_MS,
    NO_WORKERS,
    SharedPage,
    best_on_the_menu,
    click,
    press,
    run,
    see_results,
    skip,
    stack_up,
    start,
    state,
    until,
    wait_for,
)
from tests.browser.pixels import meter_as_drawn
from tools.instruments import HELD_CLOCK

MATCH = "rules=modern&mode=versus&strength=3&seed=4"


@pytest.fixture(scope="module")
def shared(browser, site):
    """A held clock would outrun a worker, which thinks in real time. test_workshop.py has the workers."""
    with SharedPage(browser, site, NO_WORKERS) as shared:
        yield shared


def test_a_match_is_played_paused_lost_and_replayed(page):
    first = start(page, MATCH)
    assert first["next"] == first["opponent"]["next"]
    expect(page.locator(".small-view")).to_be_visible()
    before = run(page, 3000)
    assert before["opponent"]["pieces"] > 0

    press(page, "KeyP")
    expect(page.locator(".small-view")).to_be_hidden()
    assert run(page, 3000, 500) == before | {"screen": "paused"}
    press(page, "KeyP")
    assert run(page, 3000)["opponent"]["pieces"] > before["opponent"]["pieces"]

    assert stack_up(page)["wins"] == [0, 1]
    expect(page.locator("#well-note")).to_contain_text("Round lost")
    assert run(page, 4000, 500)["board"] == []
    ending = stack_up(page)
    see_results(page)
    expect(page.locator("#panel h1")).to_have_text("Rivet wins")
    expect(page.locator(".headline")).to_have_text("0–2")
    click(page, "#replay")
    page.locator("#position").press("End")
    assert state(page) == ending | {"screen": "replay"}


def test_a_click_or_a_key_on_the_chart_opens_the_replay_there(page):
    start(page, MATCH + "&wins=1")
    run(page, 10_000, 500)
    length = stack_up(page)["time_ms"]
    see_results(page)
    box = page.locator(".lanes").bounding_box()
    page.mouse.click(box["x"] + 0.75 * box["width"], box["y"] + 50)
    assert wait_for(page, "replay")["time_ms"] == pytest.approx(0.75 * length - 1000, abs=100)
    press(page, "Escape")
    skip(page, 1000)
    for key in ("Home", *["ArrowRight"] * 25, "Enter"):
        page.press("#moment", key)
    assert wait_for(page, "replay")["time_ms"] == pytest.approx(0.5 * length - 1000, abs=100)


def test_the_bots_garbage_shows_on_the_meter_and_then_rises(page):
    start(page, "rules=modern&mode=versus&strength=4&seed=4")
    assert meter_as_drawn(page) == (0, 0)
    for _ in range(75):
        run(page, 400)
        if any(meter_as_drawn(page)):
            break
    sent, ready = meter_as_drawn(page)
    assert sent > 0 and ready == 0
    run(page, 500)
    assert meter_as_drawn(page) == (0, sent)
    board = press(page, "hard_drop")["board"]
    assert [row.count("X") for row in board if "X" in row] == [9] * sent
    assert "X" in board[-1]
    run(page, 100)
    assert meter_as_drawn(page) == (0, 0)


def test_a_match_is_carried_on_after_a_reload(open_game):
    page = open_game(MATCH, init_script=HELD_CLOCK + NO_WORKERS)
    run(page, COUNTDOWN_MS + 2000)
    before = press(page, "hard_drop")
    page.reload()
    click(page, "#carry-on")
    wait_for(page, "countdown")
    assert run(page, COUNTDOWN_MS) == before
    assert run(page, 3000)["opponent"]["pieces"] > before["opponent"]["pieces"]


def test_the_bot_is_watched_takes_no_keys_and_sets_no_best(page):
    press(page, "ArrowRight", "ArrowRight", "ArrowRight")
    click(page, "#train", "#watch-the-bot")
    expect(page.locator("#mode")).to_have_text("Dig")
    press(page, "Enter")
    first = run(page, COUNTDOWN_MS)
    assert press(page, "hard_drop") == first
    for _ in range(120):
        if run(page, 500)["screen"] == "results":
            break
    assert state(page)["status"] == "won"
    expect(page.locator(".outcome")).to_contain_text("Played by the bot")
    click(page, "#menu")
    expect(best_on_the_menu(page)).to_have_text("–")


def test_a_review_can_be_left_and_its_moments_tried_again(page):
    start(page)
    stack_up(page)
    see_results(page)
    page.evaluate("clock.readingCostMs = 20")
    assert click(page, "#review")["screen"] == "review"
    expect(page.locator("#panel progress")).to_be_visible()
    assert click(page, "#back")["screen"] == "results"
    page.evaluate("clock.readingCostMs = 1")
    click(page, "#review")
    until(page, "document.querySelector('.review .chart')")
    expect(page.get_by_role("img", name="health of the board")).to_be_visible()
    played = page.locator(".mistake").first.get_by_role("img", name="You played")
    label = played.get_attribute("aria-label")
    game = click(page, ".mistake button")
    assert game["screen"] == "practice"
    assert label.startswith(f"You played: {game['piece']} ")
    press(page, "Escape")
    assert click(page, "#leave")["screen"] == "review"
