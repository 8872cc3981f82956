"""Medals, results and the progress page: all of it comes from the stored games."""

import json

import pytest

from blockdrop.app.features.progress import analysis
from blockdrop.app.features.progress.analysis import advice_from
from blockdrop.modes import DAILY_GAME
from blockdrop.replay.codec import encode
from blockdrop.replay.recording import Recording
from blockdrop.saves import statistics
from blockdrop.saves.game_rows import Listing
from blockdrop.saves.statistics import Census, Played
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.careers import DAY, Career
from tests.support.players import KEYS, tidy_steps
from tests.support.saved_games import add, as_the_first_release_kept, export
from tests.support.setups import setup_of
from tests.support.stacker import play, played
from tests.support.visit import NOON, Visit, playing


def medals_on(visit):
    return [each["aria-label"] for each in visit.attributes() if each.get("class") in ("medal", "medal new")]


def shown(visit):
    return json.loads(next(each["shows"] for each in visit.attributes() if "shows" in each))


def win_a_sprint(store=None):
    visit = playing("rules=modern&mode=sprint&rows=20", store=store)
    while visit.state["status"] == "playing":
        visit.tap(*[KEYS[each] for each in tidy_steps(visit.state)]).wait(1500, 250)
    return visit.wait_for("results")


def test_a_first_medal_is_news_once_and_the_next_goal_is_named():
    visit = win_a_sprint()
    assert "Bronze earned! Next: Silver Clear 20 rows within 1:05." in visit.text()
    assert ["medal"] in visit.sent("sound")
    assert "Bronze earned!" in visit.sent("announce")[-1][0]
    again = Visit(store=visit.store)
    again.now = 60_000
    assert medals_on(again) == ["Bronze"]


def test_a_medal_is_not_news_again_after_keep_going():
    visit = playing("rules=modern&mode=marathon&level=15")
    while visit.state["status"] == "playing":
        visit.tap(*[KEYS[each] for each in tidy_steps(visit.state)]).wait(20, 20)
    assert "Bronze earned!" in visit.wait_for("results").text()
    assert "earned!" not in visit.use("keep-going").wait_for("playing").top_out().text()


def test_a_tile_names_a_medal_that_other_rules_earned():
    store = Career().game("simple", "sprint", 3, {"rows": 100}, time_ms=300_000).store
    assert Visit(store=store).best("sprint") == "Silver"


@pytest.mark.parametrize(("days_ago", "goal"), [(0, "Beat your best, 1:10.000."), (3, "today's pieces")])
def test_only_today_s_daily_has_a_best_to_beat(days_ago, goal):
    visit = (
        Visit(store=Career().daily(days_ago, time_ms=70_000).store).use("records").use("list", value="recent")
    )
    visit.use(next(each["id"] for each in visit.attributes() if each.get("class") == "entry"))
    assert goal in visit.wait_for("results").text()


def test_the_picture_of_a_friend_s_replay_leaves_one_s_own_best_out():
    visit = Visit(store=Career().game("modern", "sprint", time_ms=20_000).store)
    visit.send("opened", encode(played(rules="modern", mode="sprint").replay()).decode())
    assert "Best 0:20.000" not in visit.wait_for("replay").use("results").wait(3000).text()
    assert shown(visit.use("picture"))["standing"] == "Played by a friend"


def test_a_medal_of_other_rules_or_options_counts_and_is_no_news():
    store = Career().game("simple", "sprint", 3, {"rows": 100}, time_ms=300_000).store
    visit = win_a_sprint(store)
    assert "earned!" not in visit.text()
    assert "Next: Gold Clear 20 rows within 0:38." in visit.text()


def test_after_gold_and_in_a_custom_game_the_goal_is_the_best():
    store = Career().game("modern", "sprint", 3, {"rows": 20}, time_ms=30_000).store
    assert "Beat your best, 0:30.000." in win_a_sprint(store).text()
    custom = playing("mode=custom").top_out()
    assert ("Beat your best" in custom.text(), medals_on(custom)) == (True, [])


def test_a_chosen_seed_and_a_bot_earn_nothing_and_are_set_no_goal():
    assert "Next" not in playing("mode=marathon&seed=3").top_out().text()
    store = Career().game("modern", "ultra", score=10**6, origin="bot").store
    visit = Visit(store=store)
    assert medals_on(visit) == []
    assert "Finish a game" in visit.use("my-progress").wait_for("progress").text()


def test_games_of_the_first_release_an_old_daily_and_a_backup_all_bring_their_medals():
    career, long_ago = Career(), NOON - 300 * DAY
    setup = setup_of("modern", "daily", DAILY_GAME().seed_at(long_ago))
    add(
        Tab(career.store), play(Recording(setup, played_at=long_ago), pace=1.4)
    )  # an import plays a best again
    for days_ago in range(250, 45, -1):  # more than the head of any list holds
        career.daily(days_ago, time_ms=400_000)
    career.store.items.update(as_the_first_release_kept((1, {"recording": played(pace=0.5)})))
    assert medals_on(Visit(store=career.store)) == ["Ruby", "Silver"]
    elsewhere = Visit()
    elsewhere.send("opened", export(Tab(career.store)))
    assert medals_on(elsewhere.wait_for("menu")) == ["Ruby", "Silver"]
    assert "Games 207" in elsewhere.use("my-progress").wait_for("progress").text()


def test_results_lead_with_the_final_board_and_keep_the_table_one_step_down():
    visit = playing("mode=marathon").top_out()
    assert shown(visit)["floor_up"] == visit.state["board"][::-1][:20]
    assert "Keys a piece" not in visit.text()
    assert "Keys a piece" in visit.use("all-the-figures").text()
    board = shown(visit)
    later = Visit(store=visit.store).use("records")
    later.use(next(each["id"] for each in later.attributes() if each.get("class") == "entry")).wait(2000)
    assert ("Keys a piece" in later.text(), shown(later), later.kept["working"]) == (True, board, False)


def test_a_picture_says_what_the_results_do():
    visit = win_a_sprint()
    results = visit.text()
    poster = shown(visit.use("picture"))
    assert all(poster[part] in results for part in ("game", "title", "headline", "standing"))
    assert (poster["medal"], poster["place"]) == ("bronze", "canyon")
    assert visit.use("save-as-a-file").sent("save_picture") == [["block-drop-sprint-2027-01-15.png"]]


def test_the_census_reads_each_game_once_and_passes_over_a_damaged_one():
    career = Career()
    for number in range(260):
        career.game("modern", "ultra", lines=number, clears={"Quad": 1, "T-spin Double": 2, "T-spin": 5})
    rows = career.store.database.rows
    key = min(each for each in rows if each.startswith("game:"))
    rows[key] = ('{"version": 2, "data": {"summary": 7}}', rows[key][1])
    tab = Tab(career.store, NOON)
    games = tab.run(Census(tab).reading()).games
    assert [game.rows for game in games] == list(range(1, 260))
    assert {(game.quads, game.spins) for game in games} == {(1, 2)}


def long_career(games):
    career = Career()
    for number in range(games):
        mode = "ultra" if number % 3 else "marathon"
        career.game(
            "modern", mode, lines=number % 50, score=number * 37 % 1000, clears={"Quad": number // 30}
        )
    return career


@pytest.mark.parametrize("games", [59, 60, 61, 100, 130])
def test_progress_is_the_same_whether_it_is_read_at_once_or_page_by_page(games, monkeypatch):
    store = long_career(games).store
    at_once = Visit(store=store).use("my-progress").wait_for("progress")
    assert f"Games {games} " in at_once.text()
    monkeypatch.setattr(statistics, "_FIRST_PAGE", 20)
    monkeypatch.setattr(statistics, "_LATER_PAGES", 40)
    paged = Visit(store=store).use("my-progress").wait_for("progress")
    advice = at_once.text().partition("One mode over time")[0]
    assert paged.text().startswith(advice + "Adding up your games…")
    assert "Best –" in paged.text() and "Games – Time –" in paged.text()
    paged.wait(1000)
    assert (paged.text(), paged.attributes()) == (at_once.text(), at_once.attributes())
    assert not paged.kept["working"]


def test_the_census_reads_on_until_it_has_enough_games_of_the_player_s(monkeypatch):
    monkeypatch.setattr(statistics, "_FIRST_PAGE", 5)
    monkeypatch.setattr(statistics, "_LATER_PAGES", 5)
    career = long_career(30)
    for _number in range(12):
        career.game("modern", "sprint", origin="bot")
    tab = Tab(career.store, NOON)
    games, setups, is_complete = tab.run(Census(tab).reading(enough=6))
    assert ([game.rows for game in games], is_complete) == (list(range(22, 30)), False)
    assert list(setups) == ["ultra/modern", "marathon/modern"]


def test_an_open_progress_takes_in_another_tab_s_game():
    career = long_career(3)
    visit = Visit(store=career.store).use("my-progress").wait_for("progress")
    career.game("modern", "sprint")
    visit.send("stored_elsewhere", "")
    assert "Games 4 " in visit.wait(500).text() and not visit.kept["working"]


def test_progress_opens_where_the_database_is_blocked():
    visit = playing("mode=marathon", store=BrowserStorage(database_capacity=0)).top_out().use("menu")
    assert "Games 1" in visit.use("my-progress").wait_for("progress").text()


def game(result=None, **figures):
    usual = Played(Listing("", "", "", 0, result), 60_000, 40, 100, 100, 10, 5, 5, 1, has_spins=True)
    return usual._replace(**figures)


def test_the_lines_of_the_charts():
    games = [game(result) for result in (None, 50, 70, 40, 45)]
    assert analysis.bests(games, lowest_first=True) == [(1, 50), (3, 40), (4, 40)]
    assert analysis.bests(games, lowest_first=False) == [(1, 50), (2, 70), (4, 70)]
    assert analysis.rows_in_all(games * 100)[-1] == (499, 20_000)
    short_and_long = [game(pace=400, pieces=10), game(pace=100, pieces=290, extra_presses=None)] * 30
    assert {pace for _number, pace in analysis.pace(short_and_long)} == {110}
    assert {extra for _number, extra in analysis.finesse(short_and_long)} == {100}


@pytest.mark.parametrize(
    ("claims", "topic", "screen"),
    [
        ({"lines": 5}, "The basics", "lessons"),
        ({"clears": {}}, "Quads", "countdown"),
        ({"clears": {"Quad": 9}, "extra_presses": 90}, "Finesse", "finesse"),
        ({"clears": {"Quad": 9}, "extra_presses": None}, "T-spin Doubles", "drill"),
        ({"clears": {"T-spin Double": 9}, "extra_presses": 0}, "Perfect clears", "drill"),
        ({"clears": {"T-spin Double": 9, "Perfect clear": 1}, "extra_presses": 0}, "Openers", "openers"),
    ],
)
def test_one_thing_to_practise_leads_to_its_drill(claims, topic, screen):
    visit = (
        Visit(store=Career().game("modern", "ultra", **claims).store).use("my-progress").wait_for("progress")
    )
    assert f"Practise next {topic}" in visit.text()
    assert visit.use("practise").wait_for(screen, 60_000).screen == screen


def test_rules_without_spins_are_not_faulted_for_having_none():
    store = Career().game("simple", "marathon", clears={"Quad": 9}, extra_presses=0).store
    assert (
        "Finesse Your stacking is sound." in Visit(store=store).use("my-progress").wait_for("progress").text()
    )
    assert advice_from([game(spins=0, has_spins=False)] * 19 + [game()]).topic == "openers"


def test_advice_forgets_old_habits():
    assert advice_from([game(quads=0, spins=0)] * 200 + [game()] * 20).topic == "openers"


def test_a_medal_s_row_starts_a_game_in_which_it_can_be_earned():
    store = Career().game("modern", "versus", options={"strength": 1}, wins=(2, 0)).store
    visit = Visit(store=store).use("my-progress").wait_for("progress")
    assert "Silver: Beat the Skilled bot." in visit.text()
    assert visit.use("medals-versus").text(("caption", 1)) == "Rivet"


def test_spins_of_other_pieces_are_counted_apart_from_t_spins():
    clears = {"T-spin Double": 3, "S-spin Double": 4, "J-spin": 9, "I-spin Quad": 1, "Quad": 1}
    visit = Visit(store=Career().game("league", "ultra", clears=clears, extra_presses=0).store)
    text = visit.use("my-progress").wait_for("progress").text()
    assert "Quads 2 T-spins 3 Perfect clears 0 Other spins 5" in text
    assert "In a fight, one sends 5 rows." in text
    visit.use("back", "records").use("list", value="recent")
    visit.use(next(each["id"] for each in visit.attributes() if each.get("class") == "entry"))
    assert "Spins 8" in visit.wait_for("results").text()


def test_a_match_that_has_been_set_up_keeps_its_row_of_medals():
    visit = Visit()
    visit.app.choice.choose_option("versus", "wins", 7)
    assert "Bronze: Beat the" in visit.use("my-progress").wait_for("progress").text()
    mode = visit.use("medals-versus").app.screen.contest.setup.mode
    assert mode == mode.standard()
