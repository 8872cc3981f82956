"""The saves know a mode only by what it declares."""

import json
from pathlib import Path

import pytest

from blockdrop.base.jobs import finish
from blockdrop.modes import MODES
from blockdrop.play.seats import Seat
from blockdrop.replay.recording import Recording
from blockdrop.saves.game_rows import places_of
from blockdrop.saves.tables import Table, usual_tables
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.saved_games import add, add_claim, backup_of, export, importing, key_with, table
from tests.support.setups import setup_of
from tests.support.stacker import PLAYED_AT, play
from tests.support.toy_modes import registered_toys  # noqa: F401

FIXTURES = Path(__file__).parents[1] / "fixtures"


def game(mode, pieces, played_at=PLAYED_AT, **options):
    return play(Recording(setup_of("modern", mode, **options), played_at=played_at), pieces, pace=0.1)


def test_each_value_of_a_ranked_option_has_a_table_under_each_rule_set():
    assert {each for each in usual_tables(PLAYED_AT) if each.name.startswith("race/")} == {
        Table(f"race/{rules}/{laps}", lowest_first=True)
        for rules in ("simple", "guideline", "modern", "league")
        for laps in (2, 3)
    }


@pytest.mark.parametrize(("mode", "order"), [("race", [100, 200, 300]), ("flood", [300, 200, 100])])
def test_a_table_is_in_the_order_of_its_modes_ranking(mode, order):
    store, recording = BrowserStorage(), game(mode, 30)
    for number, time_ms in enumerate((200, 300, 100)):
        add_claim(Tab(store), number, recording, time_ms=time_ms)
    assert [entry.result for entry in Tab(store).records.top(table("modern", mode))] == order


def test_a_match_between_two_people_sets_no_record():
    setup = setup_of("modern", "versus")._replace(seats=(Seat(name="Ann"), Seat(name="Bo")))
    store = BrowserStorage()
    add(Tab(store), play(Recording(setup), 3))
    (entry,) = Tab(store).records.recent().games
    assert (entry.counts, entry.summary.setup.seats) == (False, setup.seats)


def test_only_the_latest_session_is_kept_and_it_is_not_offered_as_unfinished():
    store, sessions = BrowserStorage(), [game("mercy", 2, PLAYED_AT + day) for day in range(2)]
    for session in sessions:
        Tab(store).autosaves.save(session)
    autosaves = Tab(store).autosaves
    (latest,) = autosaves.sessions("mercy")
    assert (finish(autosaves.replay_of(latest)), autosaves.unfinished()) == (sessions[1].replay(), [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"mode":"race"', '"mode":"relay"', "newer version"),
        ('"fog":false', '"wind":3', "newer version"),
        ('"laps":2', '"laps":50', "newer version"),
        ('"kind":"person"', '"kind":"ghost"', "newer version"),
        ('"kind":"person"', '"team":"red"', "newer version"),
        ('"status":"won"', '"status":"odd"', "damaged"),
    ],
)
def test_a_result_that_a_later_release_stored_is_called_newer_and_kept(old, new, cause):
    store = BrowserStorage(database_capacity=0)
    add(Tab(store), game("race", 30))
    key = "blockdrop:" + key_with(store, "game:")
    text = store.items[key] = store.items[key].replace(old, new)
    store.database.capacity = None
    (notice,) = Tab(store).notices.take()
    assert cause in str(notice)
    assert store.everything[key_with(store, "aside:")] == text


def test_games_of_an_unknown_mode_wait_for_a_release_that_knows_it(monkeypatch):
    later, store = Tab(BrowserStorage()), BrowserStorage()
    best = add(later, game("race", 30)).entry
    later.autosaves.save(game("race", 1, PLAYED_AT + 1))
    store.items = dict(later.storage.items)
    backup = backup_of(later.storage.database.texts)
    with monkeypatch.context() as earlier:
        earlier.delitem(MODES, "race")
        tab = Tab(store)
        assert tab.run(importing(tab, backup)).set_aside == 1
        (notice,) = tab.notices.take()
        assert "An unfinished game can't be read. It is from a newer version" in str(notice)
    tab = Tab(store)
    assert tab.records.best(best.table) == best
    assert tab.run(tab.history.replay_of(best)).end_time == best.result


@pytest.mark.parametrize("by_backup", [False, True])
def test_what_version_2_stored_opens_whole(by_backup):
    store = BrowserStorage()
    store.items = json.loads((FIXTURES / "storage-2.json").read_text())
    tab = Tab(store)
    if by_backup:
        backup, tab = export(tab), Tab(BrowserStorage())
        tab.run(importing(tab, backup))
    entries = tab.records.recent().games
    assert [(each.table.name, each.result) for each in entries] == [
        ("versus/modern/2", None),
        ("daily", 82383),
    ]
    assert [tab.run(tab.history.replay_of(each)).end_time for each in entries] == [
        each.summary.time_ms for each in entries
    ]
    assert [seat.name for seat in entries[0].summary.setup.seats] == ["Zoë", "小明"]
    (unfinished,) = tab.autosaves.unfinished()
    assert finish(tab.autosaves.carry_on(unfinished)).tally.pieces == 20
    assert tab.notices.take() == []


def test_the_rows_of_the_database_s_version_1_open_whole():
    rows = json.loads((FIXTURES / "database-1.json").read_text())
    store = BrowserStorage()
    store.database.rows = {row["key"]: (row["text"], row["places"]) for row in rows}
    # An old copy of the page still has the Dig that was deleted.
    old = json.loads((FIXTURES / "storage-1.json").read_text())
    store.items = {key: text for key, text in old.items() if ":game:dig/" in key}
    tab = Tab(store)
    entries = tab.records.recent().games
    assert [(each.table.name, each.result) for each in entries] == [
        ("sprint/modern", 76_739),
        ("versus/modern/2", None),
        ("daily", 82_383),
    ]
    for entry in entries:
        assert tab.run(tab.history.replay_of(entry)).end_time == entry.summary.time_ms
        assert places_of(entry) == store.database.rows[entry.key][1]
    assert (store.everything, tab.notices.take()) == ({row["key"]: row["text"] for row in rows}, [])
