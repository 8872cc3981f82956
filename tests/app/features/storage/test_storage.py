"""Backups, unfinished games and deleting, as the player meets them."""

import json

import pytest

from blockdrop import fumen
from blockdrop.app.features.training.progress import TRAINING, TrainingProgress
from blockdrop.replay.envelope import BACKUP
from blockdrop.saves.small_store import pack
from tests.support.backups import backup_from, imported
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.saved_games import add_claim, as_the_first_release_kept, backup_of, table
from tests.support.stacker import played
from tests.support.visit import Visit, playing

MARATHON = table("guideline", "marathon")
SHORT = played("guideline", "marathon", pieces=3)
MANY = {
    key.removeprefix("blockdrop:"): text
    for key, text in as_the_first_release_kept(*[(each, {"recording": SHORT}) for each in range(300)]).items()
}


def with_games(count):
    tab = Tab(BrowserStorage())
    for number in range(count):
        add_claim(tab, number, SHORT, score=1000 + number)
    return Visit(store=tab.storage)


def game_ids(visit):
    return [each["id"] for each in visit.attributes() if each.get("id", "").startswith("game-")]


def test_a_backup_carries_records_and_settings_to_a_new_copy():
    old = playing("mode=marathon").top_out().tap("KeyM").use("menu", "records", "export-a-backup")
    new = imported("".join(text for _, text in old.wait_for("records").sent("file_part")))
    assert old.kept["save_parts"] == "block-drop-backup-2027-01-15.txt"
    assert new.app.saves.records.best(MARATHON) == old.app.saves.records.best(MARATHON) is not None
    assert new.kept["volumes"]["muted"] is True


@pytest.mark.parametrize(
    ("answer", "theme", "mode", "games"),
    [
        ("keep-my-settings", "dark", "dig", 1),
        ("use-its-settings", "light", "ultra", 1),
        ("cancel", "dark", "dig", 0),
    ],
)
def test_a_friend_s_settings_are_only_taken_after_asking(answer, theme, mode, games):
    friend, me = with_games(1).use("mode", value="ultra"), Visit().use("mode", value="dig")
    friend.app.settings.set("theme", "light")
    me.app.settings.set("theme", "dark")
    before = me.store.everything
    imported(backup_from(friend), me)
    assert (me.screen, me.store.everything) == ("question", before)
    app = Visit(store=me.use(answer).wait_for("menu").store).app
    assert (app.settings["theme"], app.choice.current.mode.key, len(app.saves.records.top(MARATHON))) == (
        theme,
        mode,
        games,
    )
    assert me.kept["look"]["theme"] == theme


def test_settings_that_come_to_the_same_need_no_question():
    there, here = Visit(), Visit()
    there.app.settings.set("seen_keys", True)
    here.app.settings.set("theme", "system")
    assert imported(backup_from(there), here).screen == "menu"


def test_a_backup_adds_to_the_lessons_solved_and_the_targets_missed():
    there, here = Visit(), Visit()
    there.app.saves.documents.write(TRAINING, {"solved/theirs": True})
    here.app.saves.documents.write(TRAINING, {"solved/mine": True})
    here.use("train", "finesse").tap(*["ArrowLeft", "ArrowRight"] * 4, "Space").use("back")
    misses = dict(TrainingProgress(here.app.saves).misses)
    imported(backup_from(there), here)
    progress = TrainingProgress(Visit(store=here.store).app.saves)
    assert (set(progress.solved), progress.misses) == ({"theirs", "mine"}, misses)
    assert misses


def test_an_import_that_is_cancelled_changes_nothing_and_one_that_has_written_cannot_be():
    text, outcomes = backup_of(MANY), set()
    for frames in range(0, 40, 3):
        visit = Visit()
        visit.send("opened", text)
        visit.wait(16 * frames).tap("Escape").wait_for("menu")
        outcomes.add((len(visit.store.everything), "toast" in visit.kept))
    assert outcomes == {(0, False), (len(MANY), True)}


@pytest.mark.parametrize("kind", ["link", "opened"])
@pytest.mark.parametrize("arrives_on", ["question", "working"])
def test_a_link_waits_for_an_import_and_its_question(kind, arrives_on):
    visit, text = Visit().tap("KeyM"), "#mode=sprint"
    visit.send("opened", backup_of(MANY | {"settings": pack({"grid": False})}))
    if arrives_on == "question":
        visit.wait_for("question").send(kind, text)
    visit.wait_for("question").use("keep-my-settings")
    if arrives_on == "working":
        assert visit.screen == "working"
        visit.send(kind, text)
    visit.wait_for("countdown")
    assert {key: text for key, text in visit.store.database.texts.items() if "edit:" not in key} == MANY
    assert "300 new" in visit.kept["toast"]


def test_a_refused_import_is_not_hidden_by_the_link_that_waited():
    visit = Visit(store=BrowserStorage(database_capacity=1000))
    visit.send("opened", backup_of(MANY))
    visit.send("link", "#mode=sprint")
    assert "can't be imported" in visit.wait_for("countdown").kept["toast"]


@pytest.mark.parametrize(
    ("start", "size", "refusal"),
    [("\0\0\0 ftypisom", 10**8, "too large to be a replay"), (BACKUP.opening, 10**9, "limit is 250 MB")],
)
def test_a_large_file_is_only_read_if_it_may_be_a_backup(start, size, refusal):
    visit = Visit()
    visit.send("large_file", start, size)
    assert (refusal in visit.text(), visit.sent("read_large_file")) == (True, [])
    visit.send("large_file", BACKUP.opening, 10**8)
    assert visit.sent("read_large_file") == [[]]


def test_every_unfinished_game_can_be_reached():
    visit = playing("mode=dig").tap("Space")
    first = visit.state
    visit.send("link", "#mode=ultra")
    visit.wait_for("playing").tap("Space")
    later = Visit(store=visit.store)
    assert "Ultra" in later.text()
    assert "1 more unfinished game" in later.text()
    newer, older = later.use("more-unfinished").app.saves.autosaves.unfinished()
    later.use(f"discard-{newer.id}", "give-up").wait_for("unfinished")
    assert "Ultra" not in later.text()
    assert later.use(f"carry-on-{older.id}").wait_for("countdown").state["board"] == first["board"]


def test_older_games_are_reached_page_by_page():
    visit = with_games(45).use("records").use("list", value="recent")
    pages = [game_ids(visit.use(turn).wait_for("records")) for turn in ("newer", "older", "older", "newer")]
    assert [len(page) for page in pages] == [20, 20, 5, 20]
    assert (len({*pages[0], *pages[1], *pages[2]}), pages[3]) == (45, pages[1])


def test_one_game_is_deleted_only_after_asking_and_the_next_takes_its_rank():
    visit = with_games(12).use("records")
    best, *others = game_ids(visit)
    visit.use(best).wait_for("results").use("delete")
    assert (visit.screen, visit.kept["screen"]["focus"]) == ("question", "keep-it")
    assert game_ids(visit.use("keep-it", "back"))[0] == best
    visit.use(best).wait_for("results").use("delete", "delete-it").wait_for("records")
    assert game_ids(visit)[:9] == others
    assert (len(game_ids(visit)), Visit(store=visit.store).best("marathon")) == (10, "1,010")


def test_everything_is_deleted_only_after_asking():
    visit = with_games(3).tap("KeyM").use("records", "storage").wait_for("storage")
    assert "Results 3 1.9 KB Replays 3 0.7 KB Unfinished games 0 0.0 KB" in visit.text()
    before = visit.store.everything
    assert visit.use("delete-everything").tap("Escape").store.everything == before
    visit.use("delete-everything", "delete-it-all").wait_for("storage")
    assert "In all 0.0 KB" in visit.text()
    assert visit.kept["volumes"]["muted"] is False
    assert visit.use("back", "back").best("marathon") == "–"


@pytest.mark.parametrize(
    ("facts", "advice"), [({}, "export a backup"), ({"hosted": True, "touch": True}, "home screen")]
)
def test_the_browser_is_asked_to_keep_the_saves_and_a_no_gets_advice_once(facts, advice):
    visit = playing(**facts)
    assert visit.sent("persist") == []
    visit.top_out().send("persisted", False)
    assert advice in visit.text()
    assert "erase" not in visit.use("play-again").wait_for("playing").top_out().text()
    later = playing(store=visit.store, **facts).top_out()
    assert (visit.sent("persist"), later.sent("persist"), "erase" in later.text()) == ([[True]], [], False)
    assert not [key for key in imported(backup_from(visit)).store.everything if "browser" in key]


def test_a_browser_that_agrees_gets_no_advice():
    visit = playing().top_out()
    visit.send("persisted", True)
    assert "erase" not in visit.text()
    assert "has agreed" in visit.use("menu", "records", "storage").wait_for("storage").text()


def test_a_sprint_opened_by_link_has_its_best_to_race():
    tab = Tab(BrowserStorage())
    add_claim(tab, 0)
    visit = playing("rules=modern&mode=sprint", store=tab.storage)
    assert json.dumps(visit.app.screen._splits._best_pace) == json.dumps(played().tally.pace)


def test_asking_the_browser_by_the_button_gets_an_answer():
    visit = Visit().use("records", "storage").wait_for("storage")
    visit.send("persisted", False)
    assert visit.sent("toast") == []
    visit.use("ask-the-browser-to-keep-them").send("persisted", False)
    assert "did not agree" in visit.kept["toast"]


def test_a_backup_adds_its_practice_board_behind_the_one_here():
    there, here = (
        Visit().use("train", "practice").tap(*[key] * 4, "Space") for key in ("ArrowLeft", "ArrowRight")
    )
    theirs, mine = there.state["board"], here.state["board"]
    later = imported(backup_from(there), Visit(store=here.store)).use("train", "practice")
    boards = [later.state["board"], *[later.tap("KeyU").state["board"] for _ in range(3)]]
    assert (boards[0], theirs in boards) == (mine, True)


def test_another_tab_s_deletion_shows_here():
    there = with_games(2)
    here, written, put = Visit(store=there.store), [], there.store.set
    there.store.set = lambda key, text: written.append(key) or put(key, text)
    there.use("records").use(game_ids(there)[0]).wait_for("results").use("delete", "delete-it").wait_for(
        "records"
    )
    assert here.best("marathon") == "1,001"
    for key in written:
        here.send("stored_elsewhere", key)
    assert here.best("marathon") == "1,000"


def test_the_room_used_follows_an_import_made_on_top_of_it():
    visit = Visit().use("records", "storage").wait_for("storage")
    imported(backup_from(with_games(3)), visit).wait(500)
    assert ("Results 3" in visit.text(), visit.kept["working"]) == (True, False)
    assert "3 finished games" in visit.use("delete-everything").text()


def test_a_database_that_fails_during_the_question_stops_the_deleting():
    visit = with_games(3).tap("KeyM").use("records", "storage").wait_for("storage").use("delete-everything")
    before, visit.store.database.capacity = visit.store.everything, 0
    visit.use("delete-it-all").wait_for("storage")
    assert ("Nothing has been changed" in visit.text(), visit.store.everything) == (True, before)


def test_without_a_database_the_rest_can_be_deleted_and_the_question_says_so():
    visit = playing(store=BrowserStorage(database_capacity=0)).top_out().use("menu", "records", "storage")
    assert "in the database will stay" in visit.wait_for("storage").use("delete-everything").text()
    assert visit.use("delete-it-all").wait_for("storage").store.everything == {}


def test_a_game_that_the_database_won_t_give_is_not_said_to_lack_a_replay():
    visit = with_games(1).use("records")
    visit.store.database.capacity = 0
    assert "can't be opened just now" in visit.use(*game_ids(visit)).wait_for("records").text()


@pytest.mark.parametrize("database_capacity", [None, 0])
def test_a_game_finished_with_the_small_store_full_is_not_offered_again(database_capacity):
    store = playing(store=BrowserStorage(database_capacity=database_capacity)).tap("Space").store
    store.capacity = 1
    visit = Visit(store=store).use("carry-on").wait_for("playing").top_out().use("menu")
    assert "Carry on" not in visit.text()
    assert any(key.startswith("save:") for key in store.everything) == (database_capacity == 0)


def test_a_player_who_has_only_practised_is_asked_about_a_friend_s_settings():
    me = Visit().use("train", "practice").tap("Space")
    me = imported(backup_from(Visit().tap("KeyM")), Visit(store=me.store)).use("keep-my-settings")
    assert me.wait_for("menu").kept["volumes"]["muted"] is False


def test_training_in_one_tab_does_not_bring_back_what_another_has_deleted():
    store = Visit().use("train", "practice").tap("ArrowLeft", "Space").store
    for piece in "IO":
        imported(fumen.encode([fumen.Page(board=[piece + "." * 9])]), Visit(store=store)).use(
            "play-from-here"
        )
    store.set("blockdrop:training", pack({"solved": [], "misses": {"TR0": 3, "IR9": 2}}))
    practising, drilling = (
        Visit(store=store).use("train", "practice"),
        Visit(store=store).use("train", "finesse"),
    )
    assert sum(text.count('"cells"') for text in store.everything.values()) > 2
    Visit(store=store).use("records", "storage").wait_for("storage").use("delete-everything", "delete-it-all")
    for visit in (practising, drilling):
        visit.send("stored_elsewhere", "")
        visit.tap(*["ArrowLeft", "ArrowRight"] * 4, "Space")
    boards = sum(text.count('"cells"') for text in store.everything.values())
    assert (boards, len(TrainingProgress(Visit(store=store).app.saves).misses)) == (2, 1)
