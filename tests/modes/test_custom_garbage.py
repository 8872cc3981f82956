"""Garbage training in Custom: its records, links and replays."""

import pytest

from blockdrop.app.features import custom_rules
from blockdrop.app.links import link_in, link_to, read_link
from blockdrop.cli import main
from blockdrop.modes.custom import Custom
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from tests.support import stacker
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.saved_games import add
from tests.support.visit import playing
from tests.support.whole_games import golden_ending, verified


@pytest.mark.parametrize(
    ("options", "result"),
    [
        ({"apm": 20}, lambda well: well.playfield.attack),
        ({"backfire": 50, "cheese": 2}, lambda well: well.playfield.attack),
        ({"cheese": 2, "messiness": 0}, lambda well: well.playfield.floor.dug),
        ({"apm": 20, "garbage": 5}, lambda well: well.time),
        ({"apm": 20, "seconds": 10}, lambda well: well.playfield.score),
    ],
)
def test_with_no_goal_it_ranks_by_what_stalling_cannot_earn(options, result):
    recording = stacker.play(Recording(Setup("league", Custom(**options), 1), played_at=1), 60)
    assert add(Tab(BrowserStorage()), recording).entry.result == result(recording.contest.lead_well) > 0


def test_messiness_splits_a_table_only_if_there_is_garbage():
    assert Custom(messiness=50).table("league") == "custom/league"
    assert Custom(messiness=50, cheese=4).table("league") == "custom/league/cheese=4/messiness=50"


def test_a_link_carries_it():
    choice, _ = read_link("mode=custom&rules=league&backfire=50&cheese=4&apm=30&messiness=0")
    assert choice.mode == Custom(backfire=50, cheese=4, apm=30, messiness=0)
    assert read_link(link_in(f"try {link_to(choice, 'https://example.org/')} now"))[0] == choice


@pytest.mark.parametrize(
    "flags", [["--cheese", "6"], ["--backfire", "100", "--apm", "20", "--messiness", "30"]]
)
def test_the_bot_lasts_and_its_replay_plays_the_same(flags, tmp_path, capsys):
    file = str(tmp_path / "game.blockdrop")
    command = ["bot", "--mode", "custom", "--rules", "league", "--seed", "1", "--seconds", "30", *flags]
    assert main([*command, "--out", file]) == 0
    capsys.readouterr()
    state = verified(file, capsys)[1]["state"]
    assert state["status"] == "won" and state["lines"] * 10 > state["pieces"] * 4


def test_its_golden_replay_ends_as_it_did(capsys):
    assert golden_ending("garbage-training", capsys) == ("playing", 35600, 20110, 60, 80)


def test_it_is_played_kept_and_reviewed_in_the_page():
    visit = playing("mode=custom&rules=league&name=Rain&cheese=3&apm=60")
    assert "APM" in visit.text("stats") and "Attack" in visit.text("goal")
    assert visit.wait(8000).app.stage.shown[0].garbage[0] > 0
    assert "Attack 0" in visit.top_out().wait(1000).text()
    visit.use("keep-these-rules", "keep", "back")
    assert [each.mode for each in custom_rules.kept(visit.app, "custom")] == [
        Custom(name="Rain", cheese=3, apm=60)
    ]
    assert visit.use("review").reviewed().screen == "review"
