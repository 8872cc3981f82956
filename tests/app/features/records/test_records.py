"""Records opens on something, reaches every table, and gives a game one date."""

import re

from blockdrop.app.features.today.days import twist_choice
from tests.support.careers import TODAY, Career
from tests.support.visit import Visit, playing

HONOLULU = -10 * 60


def games_listed(visit):
    return sum(each.get("id", "").startswith("game-") for each in visit.attributes())


def test_it_opens_on_a_table_that_has_a_record():
    for career in (Career().game("modern", "ultra"), Career().daily(3), Career().twist(2)):
        assert games_listed(Visit(store=career.store).use("records")) == 1


def test_it_stays_on_the_menu_s_game_if_that_has_a_record():
    career = Career().game("guideline", "marathon", score=123).game("modern", "ultra", score=456)
    assert "123" in Visit(store=career.store).use("records").text()


def test_a_twist_s_best_is_among_the_custom_sets():
    career = Career().twist(3).game("guideline", "marathon")
    visit = Visit(store=career.store).use("records").use("mode", value="custom")
    found = [number for number in range(8) if games_listed(visit.use("kept", value=number))]
    assert len(found) == 1
    assert twist_choice(TODAY - 3).mode.given_name in visit.use("kept", value=found[0]).text()


def test_a_daily_has_its_own_date_on_the_evening_before_in_the_west():
    career = Career().daily(0)  # at about 09:00 UTC, which is 23:00 there
    visit = Visit(store=career.store, utc_offset_minutes=HONOLULU).use("mode", value="daily").use("records")
    assert games_listed(visit) == 1
    assert set(re.findall(r"\d{4}-\d\d-\d\d", visit.text())) == {"2027-01-15"}


def test_zen_is_not_counted_as_an_unfinished_game():
    store = playing("mode=zen").tap("Space", "Escape").store
    assert (
        "Unfinished games 0 0.0 KB" in Visit(store=store).use("records", "storage").wait_for("storage").text()
    )
