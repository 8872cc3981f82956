"""What a screen says is true for this mode, this player and this device."""

import re

import pytest

from blockdrop.app import games
from blockdrop.base.jobs import finish
from blockdrop.modes import MODES
from blockdrop.replay.playback import resume
from blockdrop.replay.summary import summarise
from blockdrop.text.figures import SECONDS_A_DAY
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.saved_games import add_claim
from tests.support.stacker import played
from tests.support.visit import NOON, Visit, playing


def checked(visit, control):
    radios = [each for each in visit.attributes() if each.get("data-control") == control]
    return next(each["data-value"] for each in radios if each["aria-checked"] == "true")


def results_of(recording):
    visit = Visit()
    games.show_results(visit.app, summarise(recording), recording.replay())
    visit.send("touched")
    return visit.text()


@pytest.mark.parametrize("way", [("settings", "handling"), ("how-to-play",)])
def test_with_the_daily_chosen_its_own_rules_are_shown(way):
    assert checked(Visit().use("mode", value="daily").use(*way), "rules") == "modern"


def test_only_the_daily_is_called_the_daily():
    seed = MODES["daily"]().seed_at(NOON)
    assert "Daily" not in playing(f"rules=modern&mode=sprint&seed={seed}").top_out().text()
    assert "Daily" in playing("mode=daily").top_out().text()


def test_each_date_has_its_own_top_ten():
    tab = Tab(BrowserStorage())
    for days_ago, time_ms in enumerate((61_000, 52_000, 43_000)):
        setup = played().contest.setup._replace(mode=MODES["daily"]())
        setup = setup._replace(seed=setup.mode.seed_at(NOON - days_ago * SECONDS_A_DAY))
        add_claim(tab, days_ago, setup=setup, time_ms=time_ms)
    visit = Visit(store=tab.storage).use("mode", value="daily")
    assert visit.best("daily") == "1:01.000"
    tables = [visit.use("records").text(), *[visit.use("date", value=day).text() for day in (-1, -2)]]
    assert [re.findall(r"(\d:\d\d\.000) \S+ · ", each) for each in tables] == [
        ["1:01.000"],
        ["0:52.000"],
        ["0:43.000"],
    ]


def test_a_lost_dig_counts_only_the_rows_dug():
    recording = finish(resume(played(mode="dig", pieces=25).replay()))
    recording.contest.advance_to(10**7)
    recording.take_events()
    playfield = recording.contest.lead_well.playfield
    assert playfield.floor.dug < playfield.lines
    assert f"{playfield.floor.dug} of 10 dug" in results_of(recording)


def test_marathon_s_results_give_the_level_and_explain_effective_lines():
    with_them, without = (
        playing(f"rules={rules}&level=4").top_out().use("all-the-figures").text()
        for rules in ("guideline", "simple")
    )
    assert "Level reached 4" in with_them
    assert ["ffective rows" in each for each in (with_them, without)] == [True, False]
    assert "Level reached" not in playing("mode=sprint").top_out().use("all-the-figures").text()


def test_a_match_is_offered_by_its_rounds_and_timed_without_its_breaks():
    visit = playing("rules=modern&mode=versus")
    while visit.state["wins"] == [0, 0]:
        visit.tap("Space").wait(120)
    assert "0–1 in rounds" in Visit(store=visit.store).text()
    recording = visit.app.screen.recording
    visit.top_out()
    summary = summarise(recording)
    assert summary.pieces_per_second == pytest.approx(
        1000 * summary.pieces / (summary.time_ms - 3500), abs=0.001
    )


def test_nobody_is_you_in_a_match_between_bots():
    visit = (
        Visit().use("train", "watch-the-bot").use("mode", value="versus").use("option", value=1).use("watch")
    )
    text = visit.wait_for("results").text()
    assert "Vortex wins" in text
    said = [text, visit.text("well-note"), *[line for (line,) in visit.sent("announce")]]
    assert re.findall(r"\b[Yy]ou\b|Round won", " ".join(said)) == []


def test_a_key_that_is_bound_twice_is_listed_for_the_action_that_it_does():
    visit = Visit()
    settings = visit.app.settings
    settings.set_bindings("keys", settings.bindings["keys"].controls | {"hold": ["Space"]})
    assert "Hold Not set" in visit.use("how-to-play").text()
    assert "Hard drop Space Hold Not set" in visit.use("back", "play").text("guide")


def test_a_lesson_says_that_its_solution_is_playing_and_then_that_it_has_played():
    visit = Visit().use("train", "lessons", "lesson-move").tap("Escape").use("solution")
    assert "The solution is playing." in visit.text("guide")
    assert "Solution shown" in visit.wait(2500).text("well-note")
    assert "playing" not in visit.text("guide")
    assert "Solution shown" in visit.wait_for("stage_verdict").text()


def test_finesse_by_touch_says_that_it_needs_buttons_and_offers_them():
    visit = Visit(touch=True)
    visit.app.settings.set("buttons", "hidden")
    assert "needs keys or buttons" in visit.use("train", "finesse").text()
    assert visit.use("show-buttons").attributes("thumbs")


def test_a_phone_is_told_only_of_what_it_has():
    assert "Esc" in Visit().use("train", "practice").text()
    phone = Visit(touch=True, hosted=True, runs_saved_pages=False)
    assert ("Download" in phone.text(), "Download" in Visit(hosted=True).text()) == (False, True)
    texts = [phone.use("train", "practice").text(), phone.use("menu", "leave", "back").text()]
    texts.append(phone.use("settings", "handling", "try").text())
    assert re.findall(r"\b(?:Esc|Start)\b", " ".join(texts)) == []
    assert "Or use the buttons" in Visit(touch=True).use("how-to-play").text()


def test_a_saved_replay_is_named_by_the_player_s_date():
    visit = playing("mode=ultra", utc_offset_minutes=13 * 60).top_out().use("share").wait_for("share")
    assert visit.use("save-as-a-file").sent("save_file")[0][0] == "ultra-2027-01-16.blockdrop"
