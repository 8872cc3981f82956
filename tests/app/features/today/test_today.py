"""The day's three games, the streak, and the text that shares them."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest

from blockdrop.app.features.today.screen import month_of
from blockdrop.app.features.training.drill_results import DrillResults
from tests.app.features.training.test_drills import solve
from tests.support.backups import backup_from, imported
from tests.support.careers import TODAY, Career
from tests.support.visit import Visit

DRILLS = json.loads((Path(__file__).parents[3] / "fixtures" / "looks-1.json").read_text())["drills"]["data"]
MIDNIGHT = 12 * 3_600_000  # on a visit's clock
SITE = "https://example.org/drop/"


def streak_of(store):
    words = Visit(store=store).text().split()
    return next((int(each.split("-")[0]) for each in words if each.endswith("-day")), 0)


def test_any_of_the_three_keeps_the_streak_and_today_is_not_yet_missed():
    career = Career().document("drills", DRILLS).daily(3, status="lost").twist(4).daily(6)
    assert streak_of(career.store) == 4
    assert streak_of(career.twist(0).store) == 5


def test_what_keeps_no_streak():
    assert streak_of(Career().daily(2).store) == 0
    assert streak_of(Career().twist(0, of_days_ago=1).game("modern", "sprint").store) == 0
    assert streak_of(Career().document("drills", DRILLS).store) == 2  # its third puzzle was solved late


def test_puzzles_of_an_earlier_release_count_and_two_copies_merge():
    earlier = {name: value for name, value in DRILLS.items() if name != "days_kept"}
    assert streak_of(Career().document("drills", earlier).store) == 3
    here, there = (
        Visit(store=Career().document("drills", each).store)
        for each in (DRILLS, DRILLS | {"days_kept": [20830]})
    )
    assert DrillResults(imported(backup_from(there), here).app.saves).read().days_kept == (
        20830,
        20831,
        20832,
    )


def test_a_long_streak_is_read_to_its_start():
    career = Career()
    for days_ago in (*range(130), *range(131, 140)):
        career.twist(days_ago)
    assert streak_of(career.store) == 130


def test_only_today_s_puzzle_counts_for_today():
    visit = Visit().use("todays-puzzle").wait_for("drill").wait(1000)
    solve(visit).use("onward").wait_for("drill").wait(1000)
    solve(visit)
    assert "1-day streak" in visit.use("back").text()
    assert "Puzzle Solved" in visit.text()


def test_a_puzzle_that_is_solved_past_midnight_keeps_the_day_that_it_was_opened():
    visit = Visit(store=Career().daily(1).daily(2).store)
    visit.now = MIDNIGHT - 60_000
    visit.use("todays-puzzle").wait_for("drill").wait(1000).now += 120_000
    assert "3-day streak" in solve(visit).use("back").text()


def test_the_card_turns_at_the_first_event_after_midnight():
    visit = Visit(store=Career().daily(0, time_ms=100_000).store)
    assert "Daily 1:40.000 Puzzle" in visit.text()
    visit.now = MIDNIGHT + 1000
    visit.send("pointing")
    assert "Daily 40 rows Puzzle" in visit.text()


def test_a_twist_with_no_score_offers_nothing_to_share():
    visit = Visit()
    visit.now += 2 * 86_400_000  # Sunday, when pieces hang in the air
    visit.use("todays-twist").wait_for("playing").wait(70_000, 200)
    assert (visit.screen, "streak" in visit.text()) == ("results", False)


def test_a_better_game_in_another_tab_is_not_shared_with_the_old_one_s_link():
    career = Career().daily(0, time_ms=200_000)
    visit = Visit(store=career.store).use("today").wait_for("today")
    career.daily(0, time_ms=70_000)
    visit.send("stored_elsewhere", "blockdrop:changed:")
    ((text,),) = visit.wait(100).use("copy").sent("copy")
    assert ("1:10.000" in text, "Race me" in text) == (True, False)


def test_the_twist_changes_through_the_week_and_a_top_out_keeps_the_day():
    visit, titles = Visit(), set()
    for days in range(1, 8):
        visit.use("todays-twist").wait_for("playing").top_out()
        titles.add(visit.text().split(" · ")[0])
        assert f"{days}-day streak" in visit.text()
        visit.use("menu").now += 86_400_000
    assert len(titles) == 7


@pytest.mark.parametrize("site", [SITE, ""])
def test_the_day_copies_as_a_few_lines_that_open_as_a_challenge(site):
    career = Career().daily(1).daily(0, time_ms=200_000).daily(0, time_ms=100_000).twist(0)
    visit = Visit(store=career.store, site_url=site).use("today").wait_for("today")
    ((text,),) = visit.use("copy").sent("copy")
    heading, daily, twist, streak, link = text.split("\n")
    assert (heading, daily, streak) == ("Block Drop, 2027-01-15", "Daily: 1:40.000 🥈", "2-day streak 🔥")
    assert (twist.startswith("Heavy: "), link.startswith(f"Race me: {site}"), len(text) <= 2000) == (
        True,
    ) * 3
    friend = Visit()
    friend.send("opened", text)
    assert "Sprint 40" in friend.wait_for("challenge").text()


def test_there_is_nothing_to_share_before_a_game_and_the_change_is_in_local_time():
    visit = Visit(utc_offset_minutes=-330).use("today").wait_for("today")
    assert ("Copy" in visit.text(), "18:30" in visit.text()) == (False, True)


def test_the_calendar_reaches_back_for_earlier_months():
    visit = Visit(store=Career().daily(70).twist(70).daily(71).store).use("today").wait_for("today")
    for days_ago in (20, 50):
        visit.use("month", value=month_of(TODAY - days_ago).start)
    marks = [each["aria-label"] for each in visit.attributes() if each.get("class") == "played"]
    assert ("November 2026" in visit.text(), marks) == (
        True,
        ["1 of the three played", "2 of the three played"],
    )


def test_months_are_the_calendar_s():
    for day in range(19_700, 20_500, 5):
        first, last = (
            date(1970, 1, 1) + timedelta(each) for each in (month_of(day).start, month_of(day).stop)
        )
        assert (first.day, last.day, day in month_of(day), len(month_of(day)) <= 31) == (1, 1, True, True)
