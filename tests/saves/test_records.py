import json

import pytest

from blockdrop.app.player.settings import SETTINGS
from blockdrop.modes.daily import Daily
from blockdrop.replay import replay as limits
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from blockdrop.saves import records
from blockdrop.saves.tables import Table, table_of, usual_tables
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.saved_games import add, add_claim, as_the_first_release_kept, key_with, marathon, table
from tests.support.setups import setup_of
from tests.support.stacker import PLAYED_AT, play, played

ENDLESS, SPRINT = table("modern", "endless"), table("modern", "sprint")


@pytest.fixture
def store():
    return BrowserStorage()


@pytest.fixture
def saves(store):
    return Tab(store)


def results(entries):
    return [entry.result for entry in entries]


def daily(day):
    return setup_of("modern", "daily", Daily().seed_at(PLAYED_AT + day * 86_400))


def test_tables():
    tables = {
        table("modern", "sprint", dig_rows=18): Table("sprint/modern", lowest_first=True),
        table("modern", "marathon", level=9): Table("marathon/modern", lowest_first=False),
        table("simple", "dig", dig_rows=18): Table("dig/simple/18", lowest_first=True),
        table("guideline", "versus", strength=2): Table("versus/guideline/2", lowest_first=True),
        table_of(daily(0)): Table("daily", lowest_first=True, seed=daily(0).seed),
    }
    assert list(tables) == list(tables.values())
    assert set(tables) < usual_tables(PLAYED_AT)


def test_a_game_is_there_on_the_next_visit(store, saves):
    entry = add(saves, played()).entry
    next_visit = Tab(store)
    assert next_visit.records.best(SPRINT) == entry
    assert entry.summary == summarise(played())
    assert store.items == {}, "it has left the small store"
    assert next_visit.run(next_visit.history.replay_of(entry)) == played().replay()


def test_timed_modes_rank_wins_by_time(saves):
    first = add_claim(saves, 0, time_ms=500)
    assert (first.is_best, first.previous_best) == (True, None)
    assert add_claim(saves, 1, time_ms=100, status="lost").rank is None
    tie = add_claim(saves, 2, time_ms=500)
    assert (tie.rank, tie.is_best) == (2, False)
    best = add_claim(saves, 3, time_ms=400)
    assert (best.is_best, best.previous_best) == (True, first.entry)
    assert results(saves.records.top(SPRINT)) == [400, 500, 500]
    assert saves.records.progress(SPRINT) == [(PLAYED_AT, 500), (PLAYED_AT + 2, 500), (PLAYED_AT + 3, 400)]
    assert results(saves.records.recent().games) == [400, 500, None, 500]


def test_other_modes_keep_the_ten_highest_scores(saves):
    game = played(mode="endless", pieces=5)
    ranks = [add_claim(saves, number, game, score=100 - number).rank for number in range(12)]
    assert ranks == [*range(1, 11), None, None]
    assert results(saves.records.top(ENDLESS)) == list(range(100, 90, -1))


def test_bot_chosen_and_arranged_games_set_no_best(saves):
    placings = [
        add_claim(saves, 8, origin="bot"),
        add_claim(saves, 9, origin="chosen_seed"),
        add(saves, played(mode="endless", pieces=5, queue="IIII")),
    ]
    assert [placing.rank for placing in placings] == [None] * 3
    assert saves.records.best(SPRINT) is saves.records.best(ENDLESS) is None
    assert len(saves.records.recent().games) == 3


def test_the_daily_has_its_own_table_and_a_best_for_each_date(store):
    saves = Tab(store, now=PLAYED_AT + 86_400)
    for number, (day, time) in enumerate([(0, 300), (0, 200), (1, 400)]):
        add_claim(saves, day * 86_400 + number, setup=daily(day), time_ms=time)
    for visit in (saves, Tab(store, now=PLAYED_AT + 86_400)):
        assert [results(visit.records.top(table_of(daily(day)))) for day in (-1, 0, 1)] == [
            [],
            [200, 300],
            [400],
        ]
        assert visit.records.best(SPRINT) is None


@pytest.mark.parametrize("database_capacity", [None, 0])
def test_a_marathon_that_keeps_going_is_one_won_game(database_capacity):
    store = BrowserStorage(database_capacity=database_capacity)
    saves, (win, later) = Tab(store), marathon()
    won = saves.run(saves.history.add(*win, bool)).entry
    placing = saves.run(saves.history.add(*later, bool))
    assert (placing.is_best, placing.previous_best) == (True, None)
    saves.run(saves.history.add(*win, bool))  # as from an autosave of its last piece
    (entry,) = Tab(store).records.recent().games
    assert (entry.id, entry.summary.status, entry.summary.kept_going) == (won.id, "won", True)
    assert entry.result > won.result
    assert saves.run(saves.history.replay_of(entry)) == later[1]
    store.database.capacity = None
    assert Tab(store).records.recent().games == [entry]
    assert len(store.everything) == 2


def test_a_game_with_two_endings_ranks_once_by_the_better(saves):
    for pieces in (5, 9, 7):
        add(saves, played(mode="endless", pieces=pieces))
    assert [entry.summary.pieces for entry in saves.records.top(ENDLESS)] == [9]
    assert [result for _, result in saves.records.progress(ENDLESS)] == results(saves.records.top(ENDLESS))


def test_two_tabs_keep_each_other_s_records(store):
    one, other = Tab(store), Tab(store)
    assert one.records.top(SPRINT) == other.records.top(SPRINT) == []
    add_claim(one, 0, time_ms=200)
    other.history.refresh()
    assert add_claim(other.settle(), 1, time_ms=300).rank == 2
    one.history.refresh()
    assert results(one.settle().records.top(SPRINT)) == [200, 300]


def test_many_games_are_all_kept_and_a_visit_reads_only_the_heads_of_the_lists(monkeypatch):
    monkeypatch.setattr(records, "MOST_CHARTED", 5)
    store, game = BrowserStorage(capacity=5000), played(mode="endless", pieces=5)
    saves, read = Tab(store), []
    for count in (50, 100):
        for number in range(count - 50, count):
            add_claim(saves, number, game, score=5000 - (number - 9) ** 2 // 2)
        store.database.rows_read = 0
        assert Tab(store).records.best(ENDLESS).result == 5000
        read.append(store.database.rows_read)
    assert read[0] == read[1] < 50
    assert saves.notices.take() == []

    games, has_older = saves.records.recent()
    while has_older:
        saves.run(saves.history.look_back(games[-1].id))
        older, has_older = saves.records.recent(games[-1].id)
        games += older
    assert [entry.summary.played_at - PLAYED_AT for entry in games] == list(range(99, -1, -1))
    assert all(saves.run(saves.history.replay_of(entry)).logs == game.replay().logs for entry in games)


@pytest.mark.parametrize("cause", ["blocking", "full"])
def test_what_the_database_refuses_waits_in_the_small_store(store, saves, cause):
    add_claim(saves, 0, time_ms=300)
    store.database.capacity, before = store.database.used * (cause == "full"), store.database.texts
    placings = [add_claim(saves, number, time_ms=300 - number) for number in (1, 2)]
    assert all(placing.is_best for placing in placings)
    assert store.database.texts == before
    (notice,) = saves.notices.take()
    assert cause in str(notice)
    assert "reserve" in str(notice)
    later = Tab(store)
    assert results(later.records.top(SPRINT))[:2] == [298, 299]
    assert later.run(later.history.replay_of(placings[0].entry)).logs == played().replay().logs
    store.database.capacity = None
    assert results(Tab(store).records.top(SPRINT)) == [298, 299, 300]
    assert store.items == {}


def test_with_both_stores_full_it_says_so_once_and_removes_nothing(store, saves):
    add_claim(saves, 0, time_ms=300)
    saves.documents.write(SETTINGS, {"grid": False})
    store.capacity, store.database.capacity, before = store.used, store.database.used, store.everything
    placings = [add_claim(saves, number, time_ms=300 - number) for number in (1, 2)]
    assert all(placing.is_best for placing in placings)
    assert saves.run(saves.history.replay_of(placings[0].entry)).logs == played().replay().logs
    assert store.everything == before
    (notice,) = saves.notices.take()
    assert "full. New results and replays will last only" in str(notice)


def test_with_only_the_small_store_full_a_game_is_kept_and_nothing_is_said(store, saves):
    recording = play(Recording(setup_of("modern", "endless")), 8, on_lock=saves.autosaves.save)
    store.capacity = store.used
    entry = add(saves, recording).entry
    assert (Tab(store).records.recent().games, store.items, saves.notices.take()) == ([entry], {}, [])


@pytest.mark.parametrize(
    "damage",
    [
        {"score": "12"},
        {"mode": "golf"},
        {"time_ms": 1},
        {"pace": [[1]]},
        {"clears": 3},
        {"keys_per_piece": 1e999},
    ],
    ids=str,
)
def test_a_damaged_record_is_set_aside_and_the_rest_loads(store, damage):
    store.items = as_the_first_release_kept((0, {"time_ms": 100}))
    key = "blockdrop:" + key_with(store, "game:")
    store.items |= as_the_first_release_kept((1, {"time_ms": 200}))
    entry = json.loads(store.get(key))
    entry["data"]["summary"] |= damage
    store.set(key, json.dumps(entry))
    next_visit = Tab(store)
    assert results(next_visit.records.top(SPRINT)) == results(next_visit.records.recent().games) == [200]
    assert store.everything[key_with(store, "aside:")] == json.dumps(entry)
    assert len(next_visit.notices.take()) == 1


def test_a_newer_release_s_game_is_set_aside_whatever_its_key(store):
    store.set("blockdrop:game:something else", '{"version": 3}')
    saves = Tab(store)
    assert saves.records.recent().games == []
    assert "newer version" in str(saves.notices.take()[0])
    assert store.everything[key_with(store, "aside:")] == '{"version": 3}'


def test_a_damaged_replay_leaves_its_record(store, saves):
    entry = add(saves, played()).entry
    key = key_with(store, "replay:")
    store.database.rows[key] = store.everything[key][:-9], []
    assert saves.run(saves.history.replay_of(entry)) is None
    assert "replay can't be read. It is damaged" in str(saves.notices.take()[0])
    assert saves.records.best(SPRINT) == entry
    assert key_with(store, "aside:").endswith(entry.id)


def test_a_game_too_long_for_a_replay_keeps_its_result(saves, monkeypatch):
    monkeypatch.setattr(limits, "MAX_INPUTS", 10)
    placing = add(saves, played())
    assert (placing.is_best, saves.run(saves.history.replay_of(placing.entry))) == (True, None)


def test_with_both_stores_blocked_no_reserve_is_promised():
    (notice,) = Tab(BrowserStorage(0, 0)).notices.take()
    assert "New results and replays will last only" in str(notice)
