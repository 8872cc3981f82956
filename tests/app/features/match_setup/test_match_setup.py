"""Setting up a match from the menu, by link and for two people."""

import pytest

from blockdrop.app.links import link_in
from blockdrop.modes import MODES
from blockdrop.modes.versus import Versus
from blockdrop.play.seats import BOT_NAMES, STRENGTHS
from tests.support.matches import top_out
from tests.support.pairs import fighting, lobby, lose_the_match
from tests.support.visit import Visit, playing


def setting_up(mode="versus", **facts):
    return Visit(**facts).use("mode", value=mode).use(f"{mode}-set-up")


def controls(visit):
    return {each.get("data-control") for each in visit.attributes()}


def won(visit):
    visit.wait_for("playing")
    while visit.state["status"] == "playing":
        top_out(visit.app.screen.recording, 1)
        visit.wait(500)
    return visit.wait_for("results")


def test_ranked_play_is_one_press_is_remembered_and_is_said_on_the_menu():
    assert "Gizmo" in (text := Visit().use("mode", value="versus").text()) and "First to two" in text
    visit = Visit(store=setting_up().type("pps-exact", "2,3").use("ranked").store)
    assert "First to 7 · 2.3 pieces a second" in visit.text()
    assert "First to two" not in visit.text() and "Bronze" not in visit.text()
    setup = visit.use("play").app.screen.contest.setup
    assert (setup.rules, setup.mode) == ("league", Versus(wins=7, pps=2.3))


def test_it_offers_only_what_makes_a_difference():
    visit = setting_up()
    assert "ramps" not in controls(visit) and "ramps" in controls(visit.use("rules", value="league"))
    assert controls(setting_up("battle")) & {"players", "pps", "wins", "ranked"} == {"players", "pps"}


def test_the_pace_goes_back_to_auto_and_a_reset_keeps_the_opponent():
    visit = setting_up().use("strength", value=5)
    assert [visit.use("pps", value=at).app.choice.current.mode.pps for at in (5, 4, 50)] == [0.5, 0, 5]
    assert "Pace takes a number from 0.5 to 5." in visit.type("pps-exact", "9").text()
    assert "earns no medals" in visit.text()
    assert visit.use("reset-to-the-defaults").app.choice.current.mode == Versus(strength=5)
    assert visit.use("undo").type("pps-exact", "").app.choice.current.mode == Versus(strength=5)


def test_a_slowed_legend_earns_no_medal_and_sets_a_record_only_of_its_own():
    visit = won(
        setting_up().use("rules", value="modern").use("strength", value=6).use("pps", value=5).use("play")
    )
    assert "Versus Legend · Modern · 0.5 pieces a second" in visit.text()
    assert "earned" not in visit.text() and visit.use("menu").best("versus") != "–"
    visit.use("versus-set-up", "reset-to-the-defaults", "back")
    assert visit.best("versus") == "–"
    assert "No record here" not in visit.use("records").text()
    assert "No record here" in visit.use("set-up", value="versus/modern/6").text()
    assert "Gold earned" in won(visit.use("back", "play")).text()


def test_a_game_is_carried_on_and_played_again_as_it_was_set_up():
    mode = Versus(strength=1, wins=1, pps=4, messiness=30, ramps=0)
    visit = playing("rules=league&mode=versus&strength=1&wins=1&pps=4&messiness=30&ramps=0")
    later = Visit(store=visit.tap("Space").wait(600).tap("Escape").store).use("carry-on").wait_for("playing")
    before = later.state["opponent"]["pieces"]
    assert later.wait(3000).state["opponent"]["pieces"] - before == pytest.approx(12, abs=1)
    assert later.top_out().state["wins"] == [0, 1]
    assert later.wait(1500).use("play-again").app.screen.contest.setup.mode == mode


def test_a_pasted_link_keeps_a_pace_s_decimal_and_takes_no_other_number_for_one():
    assert link_in("Try #mode=versus&pps=2.3. Good luck") == "mode=versus&pps=2.3"
    assert link_in("Try #mode=versus&seed=2. 3 of us lost") == "mode=versus&seed=2"


def test_two_people_set_the_rounds_for_both_and_then_a_handicap():
    visit = lobby().use("wins-1", value=1).use("match-wins", value=7).use("wins-0", value=2)
    assert not controls(visit) & {"match-pps", "match-ramps"}
    again = Visit(store=visit.store).use("mode", value="versus").use("two-players", "play")
    setup = again.app.screen.contest.setup
    assert [setup.wins_needed(seat) for seat in (0, 1)] == [2, 7]


def test_new_rounds_by_link_or_from_the_menu_end_a_seat_s_own_number():
    def needed(visit):
        return [visit.app.screen.contest.setup.wins_needed(seat) for seat in (0, 1)]

    def uneven():
        return lobby().use("wins-0", value=3).store

    assert needed(fighting(store=uneven())) == [3, 2]
    assert needed(fighting("#mode=versus&players=2&wins=7", store=uneven())) == [7, 7]
    assert needed(setting_up(store=uneven()).use("ranked", "back", "two-players", "play")) == [7, 7]


def test_a_link_for_two_sets_the_rounds_and_no_bot_s_pace():
    text = lose_the_match(fighting("#mode=versus&players=2&wins=1&pps=3"), 0).text()
    assert "Fight · Guideline · 0:" in text and "0–1" in text


def test_no_bot_is_named_after_a_mode():
    names = [str(each) for each in (*BOT_NAMES.values(), *STRENGTHS.values())]
    assert len({*names} - {str(mode.title) for mode in MODES.values()}) == 2 * len(STRENGTHS)
