"""Kept rules, Zen and the browser's own document open as a release stored them."""

import json
from pathlib import Path

import pytest

from blockdrop.modes.custom import Custom
from tests.support.browser_storage import BrowserStorage
from tests.support.visit import Visit, playing

RELEASED = json.loads((Path(__file__).parents[3] / "fixtures" / "own-rules-and-zen-1.json").read_text())
FOG = Custom(name="Zoë's fog", rows=7, invisible=True)


@pytest.fixture
def store():
    store = BrowserStorage()
    store.items = dict(RELEASED)
    yield store
    assert not [key for key in store.everything if key.startswith("aside:")]


def test_the_menu_has_the_options_that_were_set(store):
    assert Visit(store=store).app.choice.current.mode == FOG


def test_kept_rules_are_played(store):
    del store.items["blockdrop:menu"]
    visit = Visit(store=store).use("mode", value="custom").use("custom-set-up", "kept-0", "play")
    assert visit.app.screen.contest.setup.mode == FOG


def test_zen_goes_on_from_its_position(store):
    visit = playing("rules=modern&mode=zen", store=store)
    position = [visit.state[key] for key in ("board", "piece", "next", "hold")]
    assert position == [[".ZI.......", "ZZIJ..S..T"], "O", "LZJSO", "L"]
    assert visit.text("goal") == "All rows 4"


def test_the_latest_session_is_watched(store):
    visit = Visit(store=store).use("mode", value="zen").use("records", "latest-session").wait_for("results")
    visit.use("replay").wait_for("replay").use("position", value=500)
    assert (visit.state["pieces"], visit.state["score"]) == (12, 886)


def test_a_browser_that_refused_is_not_asked_again(store):
    assert playing(store=store).top_out().sent("persist") == []
