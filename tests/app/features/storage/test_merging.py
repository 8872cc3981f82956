"""What imports, other tabs and older copies of the page do to what the player has made."""

import json
from pathlib import Path

import pytest

from blockdrop.app.features.challenges.stored import Challenges
from blockdrop.app.features.practice.saved_boards import POSITIONS, KeptPosition
from blockdrop.app.features.training.drill_results import DrillResults
from blockdrop.app.features.workshop.programs import BOTS
from blockdrop.app.features.zen.positions import Positions
from blockdrop.app.shell import every_document
from blockdrop.play.engine import Engine
from blockdrop.play.setup import Setup
from blockdrop.saves import cleanup
from blockdrop.saves.edits import Edit
from blockdrop.saves.small_store import aside_key, pack
from tests.support.backups import backup_from, imported
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.careers import Career
from tests.support.saved_games import backup_of
from tests.support.visit import Visit, playing

FIXTURES = Path(__file__).parents[3] / "fixtures"


def with_rows(rows, visit=None, board=()):
    visit = visit or Visit()
    Positions(visit.app.saves).save("zen", Engine(Setup(board=board)), rows)
    return visit


def zen(visit):
    return Positions(Visit(store=visit.store).app.saves).of("zen")


def with_position(name, visit=None):
    visit = visit or Visit()
    POSITIONS.keep(visit.app.saves, KeptPosition(name, (), "T", None))
    visit.send("pointing")
    return visit


def positions(visit):
    return [each.name for each in POSITIONS.all(Visit(store=visit.store).app.saves)]


def test_rows_of_two_devices_add_up_however_often_the_backups_go_back_and_forth():
    here, there = with_rows(7), with_rows(10)
    for _ in range(3):
        imported(backup_from(there), here, "keep-my-well")
        imported(backup_from(here), there, "keep-my-well")
    assert zen(here).lifetime_rows == zen(there).lifetime_rows == 17


@pytest.mark.parametrize(("answer", "cell"), [("keep-my-well", "I"), ("use-its-well", "T")])
def test_a_well_is_replaced_only_after_asking_and_one_answer_is_enough(answer, cell):
    here, there = with_rows(7, board=("I.........",)), with_rows(10, board=("T.........",))
    backup = backup_from(there)
    assert "another well in Zen" in imported(backup, here).text()
    here.use(answer).wait_for("menu")
    assert imported(backup, here).screen == "menu"
    assert (zen(here).board[-1][0], zen(here).lifetime_rows) == (cell, 17)


def test_rows_cleared_after_deleting_everything_add_to_those_of_the_backup():
    visit = with_rows(7)
    backup = backup_from(visit)
    visit.use("records", "storage").wait_for("storage").use("delete-everything", "delete-it-all")
    visit.wait_for("storage")
    assert zen(imported(backup, with_rows(3, visit), "keep-my-well")).lifetime_rows == 10


def test_both_histories_of_a_drill_count_in_the_order_that_they_were_played():
    here, there = Visit(), Visit()
    there.now = 60_000
    for visit, cases in ((here, [True] * 10), (there, [False] * 11)):
        for seed, has_passed in enumerate(cases):
            DrillResults(visit.app.saves).count("tki", seed, has_passed)
    results = DrillResults(imported(backup_from(there), here).app.saves)
    here.now = 120_000
    results.count("tki", 3, True)
    result = results.read().of("tki")
    assert (result.tried, result.recent, result.streak) == (22, "1" * 8 + "0" * 11 + "1", 1)
    assert set(result.missed) == set(range(11)) - {3}


def test_two_tabs_each_name_a_seat():
    first = Visit().use("friends", "two-players")
    second = Visit(store=first.store).use("friends", "two-players")
    first.type("name-0", "Ann")
    second.type("name-1", "Bob")
    fields = Visit(store=first.store).use("friends", "two-players").attributes()
    assert [each["value"] for each in fields if each.get("id") in ("name-0", "name-1")] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("answer", "games", "kept"), [("keep-everything", 2, ["Old"]), ("go-without", 1, [])]
)
def test_an_older_backup_asks_before_it_brings_back_what_was_deleted(answer, games, kept):
    visit = with_position("Old", Visit(store=Career().game("modern", "ultra").game("modern", "dig").store))
    backup, tab = backup_from(visit), Tab(visit.store)
    tab.run(cleanup.delete_game(tab, tab.records.recent().games[0]))
    POSITIONS.delete(tab, *POSITIONS.all(tab))
    visit = imported(backup, Visit(store=visit.store))
    assert "has 2 things that were deleted here" in visit.text()
    visit.use(answer).wait_for("menu")
    assert (len(visit.app.saves.records.recent().games), positions(visit)) == (games, kept)
    assert imported(backup, visit).screen == ("menu" if kept else "question")


@pytest.mark.parametrize(("answer", "kept"), [("keep-everything", ["Shared"]), ("go-without", [])])
def test_an_import_asks_before_it_deletes_what_was_deleted_elsewhere(answer, kept):
    there = with_position("Shared")
    here = imported(backup_from(there))
    POSITIONS.delete(there.app.saves, *POSITIONS.all(there.app.saves))
    assert "1 thing here was deleted where" in imported(backup_from(there), here).text()
    assert positions(here.use(answer).wait_for("menu")) == kept
    assert positions(imported(backup_from(here), there, "keep-everything")) == kept


def test_any_number_of_positions_are_kept_and_none_in_the_small_store():
    visit = Visit()
    for number in range(120):
        with_position(str(number), visit)
    assert (len(positions(visit)), visit.store.used < 200) == (120, True)


def test_a_count_is_not_wiped_by_a_visit_that_could_not_see_it():
    visit = with_rows(1)
    visit.store.capacity = visit.store.used
    with_rows(100, visit).send("pointing")
    visit.store.items = {key: text for key, text in visit.store.items.items() if "rows@" not in key}
    visit.store.capacity, visit.store.database.capacity = None, 0
    later = with_rows(1, Visit(store=visit.store))
    later.store.database.capacity = None
    later.send("stored_elsewhere", "")
    assert zen(with_rows(1, later)).lifetime_rows >= 102


def test_a_read_that_stalls_is_reported_and_tried_again_and_no_import_goes_without_it():
    store = with_position("Kept").store
    carry_out, is_stalled = store.database.carry_out, True

    def stalling(number, operation, argument):
        is_of_edits = is_stalled and operation == "read" and argument[0][1] == "edit:"
        return ("refused", "stalled") if is_of_edits else carry_out(number, operation, argument)

    store.database.carry_out = stalling
    visit = Visit(store=store)
    assert "not answering" in visit.kept["toast"]
    assert "can't be imported" in imported(backup_from(with_rows(1)), visit).text()
    is_stalled = False
    visit.use("records", "storage").wait_for("storage")
    assert [each.name for each in POSITIONS.all(visit.app.saves)] == ["Kept"]


def test_the_name_that_challenges_are_signed_with_stays_unless_the_backup_s_settings_are_taken():
    ann, bob = Visit(), Visit()
    bob.now = 5000
    Challenges(ann.app.saves).rename("Ann")
    Challenges(bob.app.saves).rename("Bob")
    assert Challenges(imported(backup_from(bob), ann).app.saves).name == "Ann"


@pytest.mark.parametrize(
    "edit",
    [
        Edit(10**15 - 1, "a", "menu", "mode", "dig", {}, False),
        Edit(5, "a", "menu", "mode", "dig", {"b": 10**15 - 1}, False),
        Edit(5, "a", "two-players", "pads", {}, {}, False),
        Edit(5, "a", "settings", "a/" * 1500, 1, {}, False),
    ],
    ids=["stamp", "seen", "pads", "deep"],
)
def test_a_damaged_edit_in_a_sound_backup_spoils_nothing(edit):
    visit = imported(backup_of({edit.name: edit.packed()})).use("mode", value="ultra").tap("KeyM")
    visit.use("friends", "two-players")
    app = Visit(store=visit.store).app
    assert (app.choice.current.mode.key, app.settings["muted"]) == ("ultra", True)


@pytest.mark.parametrize(("answer", "kept"), [("only-the-latest", ["x"]), ("add-the-older", ["# good", "x"])])
def test_a_backup_offers_the_bot_that_has_since_been_spoiled(answer, kept):
    visit = Visit()
    documents = visit.app.saves.documents
    documents.write(BOTS, {"one": {"name": "Mine", "source": "# good"}})
    backup = backup_from(visit)
    documents.write(BOTS, {"one": {"name": "Renamed", "source": "# good"}})
    assert imported(backup, visit).screen == "menu"
    documents.write(BOTS, {"one": {"name": "Mine", "source": "x"}})
    assert "an older version of 1 of your bots" in imported(backup, visit).text()
    visit.use(answer).wait_for("menu")
    assert sorted(bot["source"] for bot in documents.read(BOTS).values()) == kept
    assert imported(backup, visit).screen == ("menu" if len(kept) == 2 else "question")


def test_a_backup_offers_the_well_that_restart_has_emptied():
    visit = with_rows(7, board=("I.........",))
    backup = backup_from(visit)
    Positions(visit.app.saves).empty_the_well("zen")
    assert zen(imported(backup, visit, "use-its-well")).board == ("I.........",)


@pytest.mark.parametrize("brought_by", ["tab", "backup"])
def test_a_paused_zen_game_goes_on_from_a_newer_well(brought_by):
    paused = playing("mode=zen").tap("Space", "Escape")
    other = playing("mode=zen", store=paused.store if brought_by == "tab" else None)
    for _ in range(3):
        other.tap("ArrowLeft", "ArrowLeft", "Space").wait(300)
    board = other.tap("Escape").state["board"]
    if brought_by == "backup":
        imported(backup_from(other), paused, "use-its-well")
    paused.send("interrupt")
    assert paused.use("resume").wait_for("playing").state["board"] == board
    assert list(zen(paused.tap("Space").wait(300)).board) == paused.state["board"] != board


# What earlier releases stored


def old_zen(rows):
    return pack({"board": [], "queue": "", "hold": None, "rows_for_life": rows})


def old_copy(rows, career=None):
    store = (career or Career()).store
    store.set("blockdrop:position-zen", old_zen(rows))
    return store


def old_backup(store):
    return backup_of(store.everything)


@pytest.mark.parametrize("has_games", [False, True])
def test_an_old_backup_of_this_device_is_not_counted_again(has_games):
    store = old_copy(7, Career().game("modern", "ultra", days_ago=3) if has_games else None)
    backup = old_backup(store)
    store.set("blockdrop:position-zen", old_zen(9))
    visit = with_rows(1, Visit(store=store))
    assert zen(imported(backup, visit, "keep-my-well", "made-here")).lifetime_rows == 10


def test_an_old_backup_with_no_game_is_added_once_if_the_player_says_it_is_another_device_s():
    here, backup = Visit(store=old_copy(7)), old_backup(old_copy(10))
    assert "Was this backup made here?" in imported(backup, here).text()
    here.use("made-elsewhere").wait_for("menu")
    assert (imported(backup, here).screen, zen(here).lifetime_rows) == ("menu", 17)


def test_an_old_backup_is_known_as_this_device_s_after_its_oldest_game_is_deleted():
    store = old_copy(7, Career().game("modern", "ultra", days_ago=3))
    backup, count = old_backup(store), store.items.pop("blockdrop:position-zen")
    tab = Tab(store)
    tab.run(cleanup.delete_game(tab, tab.records.recent().games[0]))
    store.items["blockdrop:position-zen"] = count
    assert zen(imported(backup, Visit(store=store), "go-without")).lifetime_rows == 7


def test_a_backup_that_an_old_tab_makes_after_the_update_is_not_counted_again():
    visit = Visit(store=old_copy(7))
    games = Career().game("modern", "ultra").store.everything
    backup = backup_of(visit.store.everything | games | {"position-zen": old_zen(9)})
    assert zen(imported(backup, visit)).lifetime_rows == 9


@pytest.mark.parametrize(("theirs", "rows"), [(7, 7), (10, 17)])
def test_updated_devices_with_no_games_had_shared_a_backup_if_their_counts_are_the_same(theirs, rows):
    here, there = Visit(store=old_copy(7)), Visit(store=old_copy(theirs))
    assert zen(imported(backup_from(there), here)).lifetime_rows == rows


@pytest.mark.parametrize("deleted", ["# laptop", "# phone"])
def test_an_import_asks_before_it_deletes_one_of_two_bots_that_had_one_name(deleted):
    def with_old_bot(source):
        return Visit(
            store=Career().document("own-bots", {"kept": [{"name": "My bot", "source": source}]}).store
        )

    def sources(visit):
        return sorted(
            bot["source"] for bot in Visit(store=visit.store).app.saves.documents.read(BOTS).values()
        )

    laptop, phone = with_old_bot("# laptop"), with_old_bot("# phone")
    documents = imported(backup_from(phone), laptop).app.saves.documents
    imported(backup_from(laptop), phone)
    documents.write(
        BOTS, {key: None for key, bot in documents.read(BOTS).items() if bot["source"] == deleted}
    )
    documents.write(BOTS, {key: bot | {"name": "Left"} for key, bot in documents.read(BOTS).items()})
    assert "1 thing here was deleted" in imported(backup_from(laptop), phone).text()
    assert sources(phone.use("keep-everything").wait_for("menu")) == ["# laptop", "# phone"]
    assert sources(imported(backup_from(phone), laptop)) == ["# laptop", "# phone"]


@pytest.mark.parametrize("is_updated", [False, True])
@pytest.mark.parametrize(("days_ago", "rows"), [(3, 10), (4, 17)], ids=["shared backups", "apart"])
def test_old_counts_add_up_unless_the_devices_had_shared_backups(days_ago, rows, is_updated):
    here = Visit(store=old_copy(7, Career().game("modern", "ultra", days_ago=3)))
    there = old_copy(10, Career().game("modern", "ultra", days_ago=days_ago))
    backup = backup_from(Visit(store=there)) if is_updated else old_backup(there)
    for _ in range(2):
        assert zen(imported(backup, here, "keep-my-well")).lifetime_rows == rows


def test_an_old_count_is_taken_once_when_the_small_store_is_full():
    store = old_copy(7)
    store.capacity = store.used
    assert [zen(Visit(store=store)).lifetime_rows for _ in range(2)] == [7, 7]
    store.capacity = None
    assert zen(with_rows(1, Visit(store=store))).lifetime_rows == 8


def change_in_old_tab(visit, name, data):
    visit.store.set(f"blockdrop:{name}", pack(data))
    visit.send("stored_elsewhere", f"blockdrop:{name}")


def test_what_an_old_tab_changes_is_taken_in_and_it_undoes_nothing():
    store = old_copy(7)
    store.set("blockdrop:settings", pack({"theme": "dark", "previews": 2}))
    visit = with_rows(3, Visit(store=store), board=("I.........",))
    visit.app.settings.set("palette", "original")
    visit.app.settings.set("previews", 4)
    assert json.loads(store.get("blockdrop:settings"))["data"] == {"theme": "dark", "previews": 2}
    visit.now += 1000
    change_in_old_tab(visit, "settings", {"theme": "light", "previews": 2})
    change_in_old_tab(visit, "position-zen", json.loads(old_zen(8))["data"] | {"board": ["T........."]})
    change_in_old_tab(visit, "settings", {"grid": False})  # as it does after setting the rest aside
    for settings in (visit.app.settings, Visit(store=store).app.settings):
        assert [settings[name] for name in ("theme", "previews", "palette", "grid")] == [
            "light",
            4,
            "original",
            False,
        ]
    assert (zen(visit).board, zen(visit).lifetime_rows) == (("I.........",), 11)


def test_what_is_deleted_here_does_not_come_back_from_an_old_tab():
    def kept(*names):
        return {"kept": [KeptPosition(name, (), "T", None)._asdict() for name in names]}

    visit = Visit()
    change_in_old_tab(visit, "kept-positions", kept("One", "Two"))
    POSITIONS.delete(visit.app.saves, POSITIONS.all(visit.app.saves)[0])
    change_in_old_tab(visit, "kept-positions", kept("One", "Three"))
    assert positions(visit) == ["Two", "Three"]


@pytest.mark.parametrize("where", ["small store", "database", "backup"])
def test_settings_that_an_old_tab_set_aside_come_back_under_what_was_set_since(where):
    text, store = pack({"theme": "dark", "palette": "original", "previews": 2}), BrowserStorage()
    items = {aside_key("settings", text): text, "settings": pack({"previews": 4})}
    if where == "backup":
        imported(backup_of(items), Visit(store=store))
    else:
        store.items = {f"blockdrop:{key}": text for key, text in items.items()}
    if where == "database":
        store.database.rows = {aside_key("settings", text): (store.items.pop(next(iter(store.items))), [])}
    visit = Visit(store=store)
    assert [visit.app.settings[name] for name in ("theme", "palette", "previews")] == ["dark", "original", 4]
    assert visit.kept["look"]["theme"] == "dark"
    assert not [key for key in store.everything if key.startswith("aside:")]


@pytest.mark.parametrize("text", ["{broken", pack({"solved": 3}), '{"version":2,"data":{}}'])
def test_an_old_document_that_cannot_be_read_is_set_aside_and_reported_once(text):
    store = BrowserStorage()
    store.set("blockdrop:training", text)
    assert "“training” entry can't be read" in Visit(store=store).kept["toast"]
    assert (Visit(store=store).sent("toast"), text in store.everything.values()) == ([], True)


DOCUMENTS_IN_THE_FIXTURES = (
    "settings", "menu", "own-bots", "training", "drills", "own-openers", "challenges", "own-bests",
    "own-name", "sent-challenges", "races", "practice", "boards", "kept-positions", "kept-rules",
    "position-zen", "two-players", "evening", "own-ids", "browser", "lineages",
)  # fmt: skip


@pytest.mark.parametrize("fixture", ["edits-1.json", "backup-2.txt"])
def test_edits_open_whole_from_the_stores_and_from_a_backup(fixture):
    text, store = (FIXTURES / fixture).read_text(), BrowserStorage()
    if fixture.startswith("backup"):
        imported(text, Visit(store=store))
    else:
        store.items, rows = json.loads(text).values()
        store.database.rows = {key: (row, []) for key, row in rows.items()}
    visit = Visit(store=store)
    app, documents = visit.app, visit.app.saves.documents
    assert (app.settings["theme"], app.settings.handling("simple", "keys").das) == ("dark", 90)
    assert (app.choice.current.mode.key, positions(visit)) == ("sprint", ["小明", "New"])
    assert (zen(visit).board, zen(visit).lifetime_rows) == (("TTT.......",), 7)
    assert DrillResults(app.saves).read().of("four-wide") == (3, "010", (7, 9), 14)
    assert [bot["name"] for bot in documents.read(BOTS).values()] == ["Renamed"]
    declared = {each.name: each for each in every_document()}
    for document in map(declared.__getitem__, DOCUMENTS_IN_THE_FIXTURES):
        alive = {edit.key for edit in documents.edits(document) if edit.value is not None}
        assert documents.read(document).keys() == alive
        assert alive or (document.name, fixture) == ("browser", "backup-2.txt")
    assert visit.sent("toast") == []
