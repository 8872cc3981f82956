import json

import pytest

from blockdrop import Game
from blockdrop.app.first_paint import first_paint
from blockdrop.app.links import read_link, same_pieces
from blockdrop.modes import MODES
from tests.support.setups import setup_of
from tests.support.visit import NOON, Visit, playing


def started(visit):
    return visit.app.screen.contest.setup


def test_a_first_visit_offers_guideline_marathon():
    setup = started(Visit().use("play"))
    assert (setup.rules, setup.mode.key, setup.mode.level) == ("guideline", "marathon", 1)


def test_endless_is_simple_until_a_rule_set_is_chosen():
    assert started(Visit().use("mode", value="endless").use("play")).rules == "simple"
    assert (
        started(Visit().use("rules", value="modern").use("mode", value="endless").use("play")).rules
        == "modern"
    )


def test_the_choice_is_remembered():
    first = Visit().use("rules", value="simple").use("level", value=9)
    setup = started(Visit(store=first.store).use("play"))
    assert (setup.rules, setup.mode.key, setup.mode.level) == ("simple", "marathon", 9)


def test_the_daily_game_is_the_date_s_even_after_a_restart():
    visit, daily = Visit().use("mode", value="daily").use("play").tap("KeyR"), MODES["daily"]()
    assert started(visit)[:3] == ("modern", daily, daily.seed_at(NOON))


def test_the_first_paint_has_the_controls_of_the_live_menu():
    painted = Visit()
    painted.kept["screen"] = json.loads(first_paint())["screen"]
    assert painted.attributes() == Visit(store=playing().tap("Space").store).attributes()
    assert painted.best("marathon").isspace()


def test_a_link_starts_its_game():
    visit = playing("#rules=simple&mode=endless&seed=7&level=3")
    expected = Game("simple", "endless", seed=7, level=3).state()
    assert [visit.state[key] for key in ("piece", "next", "level")] == [
        expected[key] for key in ("piece", "next", "level")
    ]


def test_what_a_link_leaves_out_is_the_default_whatever_the_menu_has():
    store = Visit().use("rules", value="modern").use("mode", value="sprint").store
    assert started(Visit("#seed=1", store)) == setup_of("guideline", "marathon", 1, level=1)


@pytest.mark.parametrize(
    ("fragment", "named"),
    [
        ("rules=classic", "rules"),
        ("mode=", "mode"),
        ("seed=-1", "seed"),
        ("seed=4294967296", "seed"),
        ("seed=" + "9" * 5000, "seed"),
        ("seed=٣", "seed"),
        ("level=16", "level"),
        ("level=1.5", "level"),
        ("seed=1&seed=2", "seed is given twice"),
        ("speed=3", "'speed'"),
        ("mode=dig&dig_rows=11", "dig_rows"),
        ("mode=daily&seed=1", "daily"),
    ],
)
def test_a_bad_link_gets_the_menu_and_its_cause(fragment, named):
    visit = Visit("#" + fragment)
    assert visit.screen == "menu"
    assert named in str(visit.app.screen.problem)
    assert str(visit.app.screen.problem) in visit.text()


@pytest.mark.parametrize(
    "setup", [setup_of("simple", "endless", 9, level=4), setup_of("modern", "dig", 2**32 - 1, dig_rows=18)]
)
def test_a_challenge_opens_the_same_game_from_a_chat_message(setup):
    choice, seed = read_link(same_pieces(setup, "").removeprefix("#"))
    assert choice.setup(seed) == setup
    visit = Visit()
    visit.send("opened", f"beat this ({same_pieces(setup, 'https://example.org/game/')}).")
    assert started(visit) == setup
    assert visit.app.screen.recording.origin == "chosen_seed"
