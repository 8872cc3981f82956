import copy
import itertools
import json
import random
from pathlib import Path

import pytest

from blockdrop.app.features.practice.saved_boards import BOARDS
from blockdrop.app.player.settings import SETTINGS
from blockdrop.base.jobs import finish
from blockdrop.replay.codec import encode, writing_code
from blockdrop.replay.envelope import BACKUP, opens_as, unwrap, wrap
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from blockdrop.saves import backup
from blockdrop.saves.backup import ImportReport
from blockdrop.saves.small_store import pack
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.manglings import MANGLINGS
from tests.support.saved_games import add, add_claim, backup_of, export, importing, marathon, table
from tests.support.setups import setup_of
from tests.support.stacker import play, played

FIXTURES = Path(__file__).parent.parent / "fixtures"
ENDLESS, SPRINT = table("modern", "endless"), table("modern", "sprint")


def filled(store):
    saves = Tab(store)
    add(saves, played(mode="endless", pieces=8))
    saves.documents.write(SETTINGS, {"name": "<b>é</b>"})
    saves.autosaves.save(play(Recording(setup_of()), 3))
    return saves


def take_in(saves, data):
    return saves.run(importing(saves, data))


def carried(store):
    """All but the browser's own id."""
    return {key: text for key, text in store.everything.items() if key != "device:"}


def imported(data):
    store = BrowserStorage()
    return store, take_in(Tab(store), data)


def replay_of(saves, entry):
    return saves.run(saves.history.replay_of(entry))


SOURCE = BrowserStorage()
SOURCE.set("blockdrop:aside:00000000:menu", "{broken")
TEXT = export(filled(SOURCE))


@pytest.mark.parametrize("mangling", MANGLINGS)
def test_everything_moves_whatever_befalls_the_file(mangling):
    data = MANGLINGS[mangling](TEXT)
    store, report = imported(data)
    assert opens_as(BACKUP, data)
    assert carried(store) == carried(SOURCE)
    assert report == ImportReport(games_added=1, games_known=0, unfinished=1, set_aside=1)


def test_records_merge_and_a_second_import_changes_nothing():
    store = BrowserStorage()
    saves = Tab(store)
    add(saves, played(mode="endless", seed=2, pieces=8))
    take_in(saves, TEXT)
    assert [entry.summary.setup.seed for entry in saves.records.recent().games] == [2, 1]
    before = store.everything
    assert take_in(saves, TEXT) == ImportReport(0, 1, 0, 0)
    assert store.everything == before


def test_a_blocked_visit_can_be_backed_up_and_other_pages_are_left_out():
    store = BrowserStorage(0, 0)
    store.items["another page's"] = "data"
    moved, _ = imported(export(filled(store)))
    assert sorted(carried(moved).values()) == sorted(
        text for key, text in carried(SOURCE).items() if "aside" not in key
    )


def test_a_result_is_recomputed_from_its_replay():
    saves = Tab(BrowserStorage())
    add_claim(saves, 1, time_ms=1)
    store, _ = imported(export(saves))
    assert Tab(store).records.best(SPRINT).summary == summarise(played())


def test_only_so_much_is_played_again_and_every_best_comes_first(monkeypatch):
    monkeypatch.setattr(backup, "_MOST_REPLAYED", 2500)
    saves = Tab(BrowserStorage())
    for number in range(3):
        add_claim(saves, number, time_ms=1 + number)
    add_claim(saves, 3, played(mode="endless", pieces=8), score=10**6)
    records = Tab(imported(export(saves))[0]).records
    assert [entry.result for entry in records.top(SPRINT)] == [2, 3, played().contest.time]
    assert records.best(ENDLESS).result == played(mode="endless", pieces=8).tally.score


def test_a_marathon_s_record_stands_beside_the_replay_of_its_win_alone():
    (_, win), later = marathon()
    saves = Tab(BrowserStorage())
    entry = saves.run(saves.history.add(*later, bool)).entry
    whole = export(saves)
    outdated = backup_of({entry.key: entry.packed(), f"replay:{entry.id}": finish(writing_code(win))})
    saves = Tab(imported(outdated)[0])
    assert (saves.records.recent().games, replay_of(saves, entry)) == ([entry], win)
    for data in (whole, outdated):
        take_in(saves, data)
        assert (saves.records.recent().games, replay_of(saves, entry)) == ([entry], later[1])


def test_an_earlier_backup_never_lowers_a_marathon_and_a_later_one_raises_it():
    backups, saves = [], Tab(BrowserStorage())
    for telling in marathon():
        saves.run(saves.history.add(*telling, bool))
        backups.append(export(saves))
    for first, second in (backups, backups[::-1]):
        store, _ = imported(first)
        take_in(Tab(store), second)
        assert store.everything == saves.storage.everything


@pytest.mark.parametrize(("which", "cause"), [("small", "full"), ("large", "full"), ("large", "blocking")])
def test_an_import_that_cannot_fit_says_so_and_changes_nothing(which, cause):
    store = BrowserStorage()
    saves = Tab(store)
    add(saves, played(seed=2))
    saves.autosaves.save(play(Recording(setup_of(seed=9)), 3))
    limited = store if which == "small" else store.database
    limited.capacity, before = (limited.used + 100) * (cause == "full"), store.everything
    with pytest.raises(ValueError, match=f"{cause}.*Nothing has been changed"):
        take_in(saves, TEXT)
    assert store.everything == before


def test_junk_removes_nothing_and_leaves_the_small_store_its_room():
    store = BrowserStorage(40_000)
    saves = filled(store)
    before, sound = store.everything, '{"version":1,"data":{}}'
    kinds = ("", "game:", "replay:", "save:", "save:0:", "aside:", "deleted:")
    junk = {f"{kind}{number}": sound for kind in kinds for number in range(1500)}
    take_in(saves, backup_of(junk))
    assert store.everything.items() >= before.items()
    assert len(store.everything) == len(before) + len(junk)
    assert saves.notices.take() == []


def test_a_tab_killed_during_an_import_has_all_of_it_or_none():
    source, outcomes = filled(BrowserStorage()), []
    source.documents.write(BOARDS, {"one": {"cells": ""}})
    for number in range(3):
        add_claim(source, number, played(mode="endless", pieces=3))
    saves = Tab(BrowserStorage())
    for _ in importing(saves, export(source)):
        while saves.requests:  # killed when the database has carried each out, and before the tab has heard
            outcomes.append(carried(Tab(after(saves.requests[0], saves.storage)).storage))
            saves.answer()
    assert outcomes[0] == {}
    assert outcomes[-1] == carried(source.storage)
    assert all(each in (outcomes[0], outcomes[-1]) for each in outcomes)


def after(request, store):
    store = copy.deepcopy(store)
    store.database.carry_out(*json.loads(request))
    return store


def test_a_game_is_there_once_in_whatever_order_its_backups_come():
    saves, backups = Tab(BrowserStorage()), []
    recording = Recording(setup_of("modern", "endless", 4), played_at=7)
    for _ in range(2):
        play(recording, 6, on_lock=saves.autosaves.save)
        backups.append(export(saves))
    saved_at = recording.contest.time
    add(saves, play(recording, 6, on_lock=saves.autosaves.save))
    for order in itertools.permutations(backups):
        other = Tab(BrowserStorage())
        for data in order:
            take_in(other, data)
        assert [game.time_ms for game in other.autosaves.unfinished()] == [saved_at]
    for order in itertools.permutations([*backups, export(saves)]):
        other = Tab(BrowserStorage())
        for data in order:
            take_in(other, data)
        assert other.storage.everything == saves.storage.everything
    assert take_in(saves, backups[0]).unfinished == 0


def test_a_game_that_went_another_way_from_its_backup_keeps_both_ways():
    tabs = [Tab(BrowserStorage()), Tab(BrowserStorage())]
    for seed, saves in enumerate(tabs):
        play(play(Recording(setup_of()), 3), 3, seed=seed + 1, on_lock=saves.autosaves.save)
    assert take_in(tabs[0], export(tabs[1])).unfinished == 1
    assert len(tabs[0].autosaves.unfinished()) == 2


def test_a_backup_made_while_the_database_is_blocked_says_what_it_lacks():
    saves = Tab(BrowserStorage(database_capacity=0))
    export(saves)
    assert "not in this backup" in saves.notices.take()[-1].english


def test_a_result_without_its_replay_moves_and_can_get_it_back():
    items = finish(backup.unpacking(TEXT))
    store, _ = imported(backup_of({key: text for key, text in items.items() if key.startswith("game:")}))
    saves = Tab(store)
    assert replay_of(saves, saves.records.best(ENDLESS)) is None
    take_in(saves, TEXT)
    assert replay_of(saves, saves.records.best(ENDLESS)) == played(mode="endless", pieces=8).replay()


def test_unreadable_entries_in_a_backup_are_set_aside_and_replace_nothing():
    store = BrowserStorage()
    saves = filled(store)
    before = store.everything
    items = {"training": '{"version":1,"data":{}}', "menu": '{"version":2}', "game:x": "?", "new:kind": "!"}
    assert take_in(saves, backup_of(items)).set_aside == 4
    assert {key: text for key, text in store.everything.items() if "aside" not in key} == before


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (TEXT[:-30], "cut short"),
        (TEXT[:100] + TEXT[100:].swapcase(), "altered"),
        (wrap(BACKUP._replace(version=BACKUP.version + 1), "anything"), "newer version"),
        (wrap(BACKUP, finish(unwrap(BACKUP, TEXT))[:-30]), "altered"),
        (backup_of({"settings": "{}", "menu": 3}), "altered"),
        (encode(played(pieces=3).replay()), "replay, not a backup"),
        ('{"records": []}', "not a Block Drop backup"),
        (bytes(BACKUP.most_bytes + 1), "limit is 250 MB"),
    ],
    ids=range(8),
)
def test_a_bad_backup_names_the_cause_and_changes_nothing(data, message):
    store = BrowserStorage()
    with pytest.raises(ValueError, match=message):
        take_in(Tab(store), data)
    assert store.everything == {}


@pytest.mark.parametrize(("limit", "value"), [("MAX_UNPACKED", 1_000_000), ("MAX_KEYS", 2)])
def test_unpacking_stops_at_the_limits(monkeypatch, limit, value):
    data = backup_of({"a": "", "b": "", "c": "", "d": "0" * 20_000_000})
    monkeypatch.setattr(backup, limit, value)
    slices = []
    with pytest.raises(ValueError, match="too large"):
        slices.extend(backup.unpacking(data))
    assert len(slices) < 20  # of more than 300


def test_a_backup_of_many_slices_comes_back_whole():
    chance = random.Random(2)
    items = {f"key {number}": chance.randbytes(999).hex() + "0" * 9999 for number in range(300)}
    assert finish(backup.unpacking(backup_of(items))) == items


def test_fuzzed_entries_never_break_the_saves():
    chance, sound, set_aside = random.Random(3), finish(backup.unpacking(TEXT)), 0
    for _ in range(400):
        items = dict(sound)
        key = chance.choice(list(items))
        text, at = items.pop(key), chance.randrange(len(sound[key]))
        junk = chance.choice(["", "-", "9", "null", "[]", '"', "1e999", ":", "\ud800"])
        if chance.random() < 0.2:
            items[key[: at % len(key)] + junk] = text
        else:
            items[key] = text[:at] + junk + text[at + chance.randint(0, 3) :]
        store = BrowserStorage()
        saves = Tab(store)
        take_in(saves, backup_of(items))
        for entry in saves.records.recent().games:
            assert replay_of(saves, entry) or f"replay:{entry.id}" not in store.everything
        try:
            for game in saves.autosaves.unfinished():
                assert finish(saves.autosaves.carry_on(game)).tally.pieces == 3
        except ValueError as error:
            assert str(error).startswith("This ")
        assert opens_as(BACKUP, export(saves))
        set_aside += sum("aside" in key for key in store.everything) > 1
    assert set_aside > 100


@pytest.mark.parametrize("name", ["storage-1.json", "backup-1.txt"])
def test_what_version_1_stored_opens_whole(name):
    if name.startswith("backup"):
        store, _ = imported((FIXTURES / name).read_bytes())
    else:
        store = BrowserStorage()
        store.items = json.loads((FIXTURES / name).read_text())
    saves = Tab(store)
    assert pack({"volume": 3}) in [text for key, text in store.everything.items() if key.endswith("example")]
    assert [
        (entry.table.name, entry.result, bool(replay_of(saves, entry)))
        for entry in saves.records.recent().games
    ] == [
        ("dig/modern/10", 55_121, False),
        ("sprint/modern", 76_739, True),
    ]
    assert replay_of(saves, saves.records.best(SPRINT)).end_time == 76_739
    assert finish(saves.autosaves.carry_on(saves.autosaves.unfinished()[0])).tally.pieces == 200
    assert "{broken" in [text for key, text in store.everything.items() if key.startswith("aside:")]
    assert saves.notices.take() == []
