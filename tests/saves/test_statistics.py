from blockdrop.saves.statistics import games_on_seed
from tests.support.browser_storage import Tab
from tests.support.careers import Career
from tests.support.setups import setup_of


def test_a_seed_s_games_are_found_and_no_others():
    career = Career()
    for seed in (7, 77, 17, 7, 70):
        career.add(setup_of("modern", "ultra", seed), score=7)
    career.add(setup_of("modern", "marathon", 7))
    tab = Tab(career.store)
    found = tab.run(games_on_seed(tab, "ultra/modern", 7))
    assert [(game.summary.setup.mode.key, game.summary.setup.seed) for game in found] == [("ultra", 7)] * 2


def test_where_the_database_is_blocked_the_small_store_is_searched():
    career = Career()
    career.store.database.capacity = 0
    career.add(setup_of("modern", "ultra", 7)).add(setup_of("modern", "ultra", 77))
    tab = Tab(career.store)
    assert [game.summary.setup.seed for game in tab.run(games_on_seed(tab, "ultra/modern", 7))] == [7]
