import pytest

from blockdrop.base.jobs import finish
from blockdrop.play.inputs import Input
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from blockdrop.saves import autosave
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.setups import setup_of
from tests.support.stacker import play


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(autosave, "PAGE_LENGTH", 100)


def saved_game(saves, pieces, mode="endless", played_at=0):
    return play(
        Recording(setup_of("modern", mode, 3), played_at=played_at), pieces, on_lock=saves.autosaves.save
    )


def carried_on(store):
    saves = Tab(store)
    return finish(saves.autosaves.carry_on(saves.autosaves.unfinished()[0]))


@pytest.mark.parametrize("mode", ["endless", "dig", "versus"])
def test_the_next_visit_carries_on_from_the_last_lock(mode):
    store = BrowserStorage()
    recording = saved_game(Tab(store), 25, mode)
    state, game = recording.contest.state(), Tab(store).autosaves.unfinished()[0]
    assert game.setup == setup_of("modern", mode, 3)
    assert (game.score, game.time_ms, game.wins) == (state["score"], state["time_ms"], recording.contest.wins)
    again = carried_on(store)
    assert again.contest.state() == state
    assert summarise(again) == summarise(recording)
    assert carried_on(store).replay() == again.replay()


def test_no_key_is_left_down():
    store, recording = BrowserStorage(), Recording(setup_of())
    recording.apply(0, Input(10, "press", "left"))
    recording.gestures = True
    Tab(store).autosaves.save(recording)
    again = carried_on(store)
    assert (again.contest.wells[0].keys_down, again.gestures) == (frozenset(), True)


def test_the_work_of_a_save_does_not_grow_with_the_game():
    store, written = BrowserStorage(), []
    saves, plain_set, store.keys = Tab(store), store.set, None
    store.set = lambda key, text: written.append(len(text)) or plain_set(key, text)
    saved_game(saves, 150)
    assert max(written) < 400
    assert 150 <= len(written) < 190


def test_a_tab_killed_at_any_write_leaves_a_whole_game():
    store, moments = BrowserStorage(), []
    plain_set = store.set
    store.set = lambda key, text: plain_set(key, text) or moments.append(dict(store.items))
    saved_game(Tab(store), 25)
    carried_on(store)
    pieces = []
    for items in moments:
        remains = BrowserStorage()
        remains.items = items
        pieces.append(carried_on(remains).tally.pieces)
    assert pieces == sorted(pieces)
    assert set(pieces) == set(range(1, 26))


def test_forgetting_leaves_nothing():
    store = BrowserStorage()
    saves = Tab(store)
    saves.autosaves.forget(saved_game(saves, 25))
    assert store.items == {}
    saved_game(saves, 25)
    saves.autosaves.forget(finish(saves.autosaves.carry_on(saves.autosaves.unfinished()[0])))
    assert store.items == {}
    assert saves.autosaves.unfinished() == []


def test_two_tabs_in_mid_game_keep_both():
    store = BrowserStorage()
    saved_game(Tab(store), 10)
    saved_game(Tab(store), 20, played_at=1)
    saves = Tab(store)
    for pieces in (20, 10):
        recording = finish(saves.autosaves.carry_on(saves.autosaves.unfinished()[0]))
        assert recording.tally.pieces == pieces
        saves.autosaves.forget(recording)


def test_a_game_carried_on_in_a_second_tab_forks():
    store = BrowserStorage()
    first, second = Tab(store), Tab(store)
    mine, offer = saved_game(first, 20), second.autosaves.unfinished()[0]
    theirs = finish(second.autosaves.carry_on(offer))
    with pytest.raises(ValueError, match="another tab"):
        finish(Tab(store).autosaves.carry_on(offer))
    play(mine, 15, seed=1, on_lock=first.autosaves.save)
    play(theirs, 5, seed=2, on_lock=second.autosaves.save)
    third = Tab(store)
    for expected in (mine, theirs):
        recording = finish(third.autosaves.carry_on(third.autosaves.unfinished()[0]))
        assert recording.contest.state() == expected.contest.state()
        third.autosaves.forget(recording)


@pytest.mark.parametrize("capacity", range(500, 800, 37))
def test_a_full_store_keeps_an_earlier_moment_and_memory_the_latest(capacity):
    store = BrowserStorage(capacity)
    saves = Tab(store)
    saved_game(saves, 50)
    assert len(saves.notices.take()) == 1
    earlier = carried_on(store).tally.pieces
    assert 0 < earlier < 50
    assert carried_on(store).tally.pieces == earlier
    assert finish(saves.autosaves.carry_on(saves.autosaves.unfinished()[0])).tally.pieces == 50


def test_a_damaged_journal_is_set_aside():
    store = BrowserStorage()
    saved_game(Tab(store), 25)
    store.set("blockdrop:save:0-3-0:1", "00")
    texts, saves = sorted(store.items.values()), Tab(store)
    with pytest.raises(ValueError, match="damaged"):
        finish(saves.autosaves.carry_on(saves.autosaves.unfinished()[0]))
    assert saves.autosaves.unfinished() == []
    assert sorted(store.items.values()) == texts
    assert len(saves.notices.take()) == 1


def test_a_game_that_has_been_played_further_elsewhere_is_offered_once():
    store = BrowserStorage()
    saved_game(Tab(store), 10)
    early = dict(store.items)
    saves = Tab(store)
    recording = finish(saves.autosaves.carry_on(saves.autosaves.unfinished()[0]))
    play(recording, 5, on_lock=saves.autosaves.save)
    store.items |= early
    assert [game.time_ms for game in Tab(store).autosaves.unfinished()] == [recording.contest.time]


def test_two_games_begun_in_one_second_are_both_offered():
    store = BrowserStorage()
    for seed in (1, 2):
        Tab(store).autosaves.save(Recording(setup_of(seed=seed)))
    assert len(Tab(store).autosaves.unfinished()) == 2
