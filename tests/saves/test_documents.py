"""A document's entries, in one tab and in several, whatever the stores do."""

import json

import pytest

from blockdrop.saves import cleanup
from blockdrop.saves.documents import Document, read_text
from blockdrop.saves.storage import Saves
from tests.support.browser_storage import BrowserStorage, Tab, draw_id
from tests.support.saved_games import export, importing

SMALL = Document("small", read_text)
LARGE = Document("large", read_text, grows=True, keeps_both=True)
BOTH = pytest.mark.parametrize("document", [SMALL, LARGE], ids=["small", "large"])


def written(tab, document, **changes):
    tab.documents.write(document, changes)
    return tab.settle()


def stored(store, document):
    return Tab(store).documents.read(document)


def edits_in(keys):
    return [key for key in keys if "edit:" in key]


def test_making_the_saves_touches_no_store():
    assert Saves(None, None, None, draw_id, None, None).notices.take() == []


@BOTH
def test_only_the_latest_edit_of_an_entry_is_stored_and_only_what_grows_is_in_the_database(document):
    tab = Tab(BrowserStorage())
    for text in "abc":
        written(tab, document, one=text, two="2")
    written(tab, document, two=None)
    assert stored(tab.storage, document) == tab.documents.read(document) == {"one": "c"}
    small, large = edits_in(tab.storage.items), edits_in(tab.storage.database.rows)
    assert (len(small), len(large)) == ((0, 2) if document.grows else (2, 0))


def test_quick_edits_reach_the_database_in_few_writes_and_leave_one_row():
    tab = Tab(BrowserStorage())
    for number in range(50):
        tab.documents.write(LARGE, {"one": str(number)})
    assert sum(1 for _ in iter(tab.answer, False)) == 2
    assert (len(tab.storage.database.rows), stored(tab.storage, LARGE)) == (1, {"one": "49"})


@BOTH
def test_a_tab_that_is_killed_before_the_database_answers_loses_nothing(document):
    tab = written(Tab(BrowserStorage()), document, one="old")
    tab.documents.write(document, {"one": "new"})
    assert stored(tab.storage, document) == {"one": "new"}


@BOTH
def test_two_tabs_that_change_different_entries_keep_both(document):
    store = BrowserStorage()
    first, second = Tab(store), Tab(store)
    written(first, document, one="1")
    written(second, document, two="2")
    assert stored(store, document) == {"one": "1", "two": "2"}


def test_an_entry_that_two_tabs_change_at_once_becomes_two_and_each_can_go_on_with_its_own():
    first = written(Tab(BrowserStorage()), LARGE, one="start")
    second = Tab(first.storage, now=2 * 10**9)
    written(first, LARGE, one="first")
    written(second, LARGE, one="second")
    first.refresh()
    key = first.settle().documents.written_here(LARGE, "one")
    assert first.documents.read(LARGE) == {key: "first", "one": "second"}
    written(first, LARGE, **{key: "first again"})
    written(second, LARGE, one="second again")
    assert sorted(stored(first.storage, LARGE).values()) == ["first again", "second again"]


def test_an_edit_outlives_a_deletion_that_did_not_know_of_it():
    first = written(Tab(BrowserStorage()), LARGE, one="start")
    second = Tab(first.storage, now=2 * 10**9)
    written(first, LARGE, one="more")
    written(second, LARGE, one=None)
    assert stored(first.storage, LARGE) == {"one": "more"}


@BOTH
def test_a_clock_that_is_set_back_changes_nothing(document):
    store = written(Tab(BrowserStorage(), now=2 * 10**9), document, one="early").storage
    assert stored(written(Tab(store, now=5), document, one="late").storage, document) == {"one": "late"}


@BOTH
def test_what_this_release_cannot_read_is_passed_over_and_carried_on(document):
    tab = written(Tab(BrowserStorage()), document, known="yes", later=[1, 2])
    written(tab, Document("later", read_text), one="1")
    newer = f"edit:{document.name}:{7:015}:someone:new"
    tab.storage.set("blockdrop:" + newer, '{"version":2,"data":{}}')
    tab = written(Tab(tab.storage), document, known="still")
    assert (tab.documents.read(document), tab.notices.take()) == ({"known": "still"}, [])
    other = Tab(BrowserStorage())
    other.run(importing(other, export(tab)))
    assert stored(other.storage, Document(document.name, lambda key, value: value))["later"] == [1, 2]
    assert stored(other.storage, Document("later", read_text)) == {"one": "1"}
    assert newer in tab.storage.everything
    assert any(key.endswith(newer) for key in other.storage.everything)


@pytest.mark.parametrize(
    "text",
    [
        '{"version": 1, "data": {}}',
        '{"version": 1, "data": []}',
        '{"version": 1, "data": {"value": "x", "seen": {"a": 7}, "grows": false}}',
        '{"version": 1, "data": {"value": "x", "seen": {"b": "7"}, "grows": false}}',
        '{"version": 1, "data": {"value": NaN, "seen": {}, "grows": true}}',
        '{"version": 1, "da',
        "null",
        "",
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_a_damaged_edit_is_set_aside_and_reported_once(text):
    store = BrowserStorage()
    store.set(f"blockdrop:edit:small:{7:015}:a:one", text)
    saves = Tab(store)
    assert saves.documents.read(SMALL) == {}
    (notice,) = saves.notices.take()
    assert "damaged" in str(notice)
    next_visit = Tab(written(saves, SMALL, one="1").storage)
    assert text in store.everything.values()
    assert next_visit.documents.read(SMALL) == {"one": "1"}
    assert saves.notices.take() == next_visit.notices.take() == []


@BOTH
@pytest.mark.parametrize("capacity", [0, 1], ids=["blocked", "full"])
def test_what_the_small_store_refuses_is_kept_in_the_database(document, capacity):
    tab = written(Tab(BrowserStorage()), document, one="old")
    tab.storage.capacity = capacity
    written(tab, document, one="new")
    assert (tab.documents.is_unsaved(document), tab.notices.take()) == (False, [])
    assert stored(tab.storage, document) == {"one": "new"}
    tab.storage.capacity = None
    Tab(tab.storage)
    assert Tab(tab.storage, settled=False).documents.read(document) == (
        {} if document.grows else {"one": "new"}
    )


@BOTH
def test_what_the_database_refuses_waits_in_the_small_store(document):
    store = written(Tab(BrowserStorage(database_capacity=0)), document, one="1").storage
    assert stored(store, document) == {"one": "1"}
    store.database.capacity = None
    assert (stored(store, document), len(store.database.rows)) == ({"one": "1"}, int(document.grows))


@BOTH
def test_what_both_refuse_is_said_once_lasts_for_the_visit_and_is_saved_when_there_is_room(document):
    tab = Tab(BrowserStorage(0, 1))
    written(written(tab, document, one="1"), document, two="2")
    (notice,) = tab.notices.take()
    assert "is full. What you set or make will last only" in str(notice)
    assert (tab.documents.is_unsaved(document), tab.documents.read(document)) == (
        True,
        {"one": "1", "two": "2"},
    )
    tab.storage.database.capacity = None
    tab.refresh()
    assert not tab.settle().documents.is_unsaved(document)
    assert stored(tab.storage, document) == {"one": "1", "two": "2"}


@BOTH
def test_deleting_everything_reaches_a_tab_that_is_open(document):
    first = written(Tab(BrowserStorage()), document, one="1")
    second = Tab(first.storage)
    second.run(cleanup.delete_everything(second))
    first.refresh()
    written(first.settle(), document, two="2")
    assert first.documents.read(document) == second.documents.read(document) | {"two": "2"} == {"two": "2"}


def test_an_edit_is_plain_json_under_a_name_that_the_first_paint_can_read():
    tab = written(Tab(BrowserStorage()), SMALL, theme="dark")
    (key,) = edits_in(tab.storage.items)
    assert key.split(":")[:3] + key.split(":")[5:] == ["blockdrop", "edit", "small", "theme"]
    assert json.loads(tab.storage.items[key])["data"]["value"] == "dark"
