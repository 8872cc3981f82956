"""Games under the first release's keys move to the database, whenever they turn up."""

import pytest

from blockdrop.app.player.settings import SETTINGS
from blockdrop.replay.recording import Recording
from blockdrop.saves import autosave, cleanup, history
from blockdrop.saves.database import Row
from blockdrop.saves.small_store import aside_key
from blockdrop.text import _
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.saved_games import add_claim, as_the_first_release_kept, export, importing, marathon, table
from tests.support.setups import setup_of
from tests.support.stacker import play, played

SPRINT = table("modern", "sprint")
OLD = as_the_first_release_kept(*[(number, {"time_ms": 900 - number}) for number in range(7)])
WHOLE = {key.removeprefix("blockdrop:"): text for key, text in OLD.items()}


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setattr(history, "_GAMES_A_MOVE", 2)
    store = BrowserStorage()
    store.items = dict(OLD)
    return store


def times(tab):
    return [entry.result for entry in tab.records.top(SPRINT)]


def test_every_game_is_on_show_at_every_step_of_the_move(store):
    tab, steps = Tab(store, settled=False), 0
    while tab.answer():
        steps += 1
        tab.records.look_again()
        assert times(tab) == list(range(894, 901))
    assert steps > 8
    assert (store.database.texts, store.items, tab.notices.take()) == (WHOLE, {}, [])


def test_a_tab_killed_at_any_change_of_either_store_loses_nothing(store):
    moments, remove = [], store.remove

    def note():
        moments.append((dict(store.items), dict(store.database.rows)))

    store.remove = lambda key: note() or remove(key)
    tab = Tab(store, settled=False)
    while tab.answer():
        note()
    assert len({len(items) for items, _ in moments}) == len(OLD) + 1
    for items, rows in moments:
        remains = BrowserStorage()
        remains.items, remains.database.rows = items, rows
        Tab(remains)
        assert (remains.database.texts, remains.items) == (WHOLE, {})


def test_two_tabs_can_move_them_at_once(store):
    tabs = [Tab(store, settled=False), Tab(store, settled=False)]
    while any([tab.answer() for tab in tabs]):  # noqa: C419 - each must have its turn
        pass
    assert (store.database.texts, store.items) == (WHOLE, {})
    assert times(tabs[0]) == times(tabs[1]) == list(range(894, 901))


def test_an_old_tab_s_result_and_replay_may_arrive_apart():
    for order in (sorted(OLD), sorted(OLD, reverse=True)):
        store = BrowserStorage()
        tab = Tab(store)
        for key in order:
            store.set(key, OLD[key])
            tab.history.refresh()
            tab.settle()
        assert store.database.texts == WHOLE


def test_an_old_tab_can_keep_a_marathon_going_while_its_win_is_being_moved():
    store = BrowserStorage(database_capacity=0)
    old_tab, (win, later) = Tab(store), marathon()
    old_tab.run(old_tab.history.add(*win, bool))
    won = dict(store.items)
    entry = old_tab.run(old_tab.history.add(*later, bool)).entry
    kept_going, store.items, store.database.capacity = dict(store.items), won, None
    tab = Tab(store, settled=False)
    tab.answer()
    store.items |= kept_going
    tab.history.refresh()
    assert tab.settle().records.recent().games == [entry]
    assert (tab.run(tab.history.replay_of(entry)), store.items) == (later[1], {})


def test_a_deleted_game_stays_deleted_until_a_backup_brings_it_back(store):
    tab = Tab(store)
    backup = export(tab)
    tab.run(cleanup.delete_game(tab, tab.records.best(SPRINT)))
    assert times(tab) == list(range(895, 901))
    store.items |= OLD
    assert times(Tab(store)) == list(range(895, 901))
    assert sum(key.startswith(("game:", "replay:")) for key in store.everything) == len(WHOLE) - 2
    assert tab.run(importing(tab, backup)).games_added == 1


def test_after_deleting_everything_only_an_old_copy_s_new_games_turn_up(store):
    store.set("another page's", "data")
    tab = Tab(store)
    tab.documents.write(SETTINGS, {"grid": False})
    tab.run(cleanup.delete_everything(tab))
    assert (store.items, times(tab)) == ({"another page's": "data"}, [])
    assert not any(store.database.texts.values())
    store.items |= OLD | as_the_first_release_kept((-5, {"time_ms": 5}))
    assert times(Tab(store)) == [5]


@pytest.mark.parametrize("trouble", ["blocked", "full"])
def test_a_game_can_be_deleted_when_the_database_takes_nothing(store, trouble):
    if trouble == "full":
        Tab(store)
    store.database.capacity = int(trouble == "full")
    tab = Tab(store)
    tab.run(cleanup.delete_game(tab, tab.records.best(SPRINT)))
    assert times(Tab(store)) == list(range(895, 901))
    assert len(store.everything) == len(WHOLE) - 2


def test_the_room_used_counts_both_stores(store):
    tab = Tab(store)
    store.database.capacity = store.database.used
    add_claim(tab, 50)
    tab.documents.write(SETTINGS, {"grid": False})
    store.set("blockdrop:aside:0:menu", "{")
    *sizes, refusal = tab.run(cleanup.measure(tab))
    assert ([size.rows for size in sizes], refusal) == ([8, 8, 0, 1, 0, 2], None)
    assert sum(size.characters for size in sizes) == sum(
        map(len, [*store.everything, *store.everything.values()])
    )
    before = store.everything
    tab.run(cleanup.delete_set_aside(tab))
    assert before.keys() - store.everything.keys() == {"aside:0:menu"}


def test_a_marathon_that_goes_on_after_its_win_was_deleted_is_kept():
    tab, (win, later) = Tab(BrowserStorage()), marathon()
    tab.run(cleanup.delete_game(tab, tab.run(tab.history.add(*win, bool)).entry))
    entry = tab.run(tab.history.add(*later, bool)).entry
    assert Tab(tab.storage).records.recent().games == [entry]


def test_an_unfinished_game_that_an_old_copy_set_aside_is_offered_again(monkeypatch):
    monkeypatch.setattr(autosave, "PAGE_LENGTH", 20)
    store = BrowserStorage()
    Tab(store).autosaves.save(played(pieces=12))
    before, old_copy = store.everything, Tab(store)
    for key in before:
        old_copy.small_store.set_aside(key, _("An unfinished game"), ValueError())
    assert (len(before), old_copy.autosaves.unfinished()) == (2, [])
    assert (len(Tab(store).autosaves.unfinished()), store.everything) == (1, before)


@pytest.mark.parametrize("has_moved", [False, True])
def test_so_is_the_latest_of_its_heads_when_only_they_were_set_aside(monkeypatch, has_moved):
    monkeypatch.setattr(autosave, "PAGE_LENGTH", 20)
    store, recording = BrowserStorage(), Recording(setup_of())
    tab = Tab(store)
    for _save in range(3):
        tab.autosaves.save(play(recording, 4))
        before = {key: text for key, text in store.everything.items() if key.startswith("save:")}
        text = store.items.pop("blockdrop:save:0-0-0")
        if has_moved:
            tab.run(tab.database.write([Row(aside_key("save:0-0-0", text), text)]))
        else:
            store.items["blockdrop:" + aside_key("save:0-0-0", text)] = text
    assert (len(Tab(store).autosaves.unfinished()), store.everything) == (1, before)


def test_it_stays_aside_while_there_is_no_room_to_put_it_back():
    store = BrowserStorage(database_capacity=0)
    Tab(store).autosaves.save(play(Recording(setup_of()), 4))
    text = store.items["blockdrop:save:0-0-0"]
    store.items = {"blockdrop:" + aside_key("save:0-0-0", text): text}
    store.capacity = len(text) + 100
    tab = Tab(store)
    tab.history.refresh()
    assert (len(tab.settle().autosaves.unfinished()), list(store.items.values())) == (1, [text])


def test_a_finished_game_that_an_old_copy_set_aside_ranks_again():
    store, damaged = BrowserStorage(), {"aside:0:game:sprint/modern:1-a:5": "{"}
    for key, text in WHOLE.items():
        store.database.rows[aside_key(key, text) if key.startswith("game:") else key] = text, []
    store.database.rows |= {key: (text, []) for key, text in damaged.items()}
    tab = Tab(store)
    assert times(tab) == list(range(894, 901))
    assert (store.everything, tab.notices.take()) == (WHOLE | damaged, [])
