"""What needs the end of the file waits for it, and nothing else does."""

import json
import os
import subprocess
import sys

import pytest

from blockdrop.app import late_modules
from blockdrop.saves.small_store import pack
from tests.support.challenges import link_of
from tests.support.visit import Visit, playing
from tools.paths import ROOT


class Line:
    share = 0.5

    def __call__(self):
        return self.share

    def finish(self, visit):
        self.share = 1
        return visit.wait(100)


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setattr(late_modules, "_load", line := Line())
    return line


def test_every_game_alone_is_played_paused_lost_and_kept_with_no_late_module():
    done = subprocess.run(
        [sys.executable, "-m", "tests.app.first_games"],
        env=os.environ | {"PYTHONPATH": str(ROOT / "game")},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    assert set(done.stdout.split()) == {"versus", "battle"}


def test_a_screen_waits_with_a_sign_and_then_opens_once(line):
    visit = Visit().use("settings").wait(20_000)
    assert "Opening…" in visit.text()
    assert line.finish(visit).screen == "settings"
    assert visit.tap("Escape").screen == "menu"


@pytest.mark.parametrize(
    "leave", [lambda visit: visit.use("cancel"), lambda visit: visit.tap("Escape"), lambda v: v.send("back")]
)
def test_backing_out_leaves_the_paused_game_as_it_was(line, leave):
    visit = playing().tap("Space", "Escape")
    before = visit.state
    leave(visit.use("help").wait(20_000))
    assert line.finish(visit).state == before


def test_a_link_stays_in_the_address_until_the_player_backs_out(line):
    visit = Visit("replay=x").wait(1000)
    assert (visit.screen, visit.sent("forget_link")) == ("working", [])
    assert (visit.tap("Escape").screen, visit.sent("forget_link")) == ("menu", [[]])


def test_a_game_s_link_that_waited_stays_in_the_address_until_the_game_is_saved(line):
    visit = line.finish(Visit("mode=versus&seed=7")).wait_for("playing")
    assert visit.sent("forget_link") == []
    assert visit.tap("Space").wait(100).sent("forget_link") == [[]]


def test_a_challenge_waits_even_if_it_comes_after_a_game_s_link(line):
    visit = Visit("mode=sprint&seed=7" + link_of("Sam"))
    assert visit.wait(1000).screen == "working"
    assert line.finish(visit).wait_for("challenge", 5000)


def test_a_file_pauses_the_game_and_a_link_takes_its_turn(line):
    visit = playing().tap("Space")
    visit.send("opened", "#mode=sprint")
    visit.send("link", "mode=versus")
    assert [screen.name for screen in visit.app.screens[2:]] == ["paused", "working"]
    assert line.finish(visit).app.screen.mode_in_play == "versus"


def test_a_game_that_waited_is_there_on_the_next_visit(line):
    store = playing().tap("Space").store
    visit = Visit(store=store).use("carry-on")
    assert visit.screen == "working"
    again = Visit(store=store).use("carry-on")
    assert line.finish(again).state["pieces"] == 1


def test_an_old_document_is_not_upgraded_by_halves(line):
    visit = Visit()
    visit.store.set("blockdrop:settings", pack({"theme": "dark"}))
    visit.send("stored_elsewhere", "blockdrop:settings")
    assert visit.store.keys() == ["blockdrop:settings"]
    assert late_modules.are_needed_to_start(json.dumps(visit.store.keys()))
    line.share = 1
    assert Visit(store=visit.store).app.settings["theme"] == "dark"


def test_what_this_release_stores_doesn_t_hold_up_the_start():
    store = playing().top_out().use("menu", "mute").store
    assert not late_modules.are_needed_to_start(json.dumps([*store.keys(), "another page's"]))
