"""A TETR.IO replay in the app: its screens, whose it is, and how it is kept."""

import json
from pathlib import Path

from blockdrop import fumen
from blockdrop.app.features.mistakes.deck import Deck
from blockdrop.play.placements import placement_on
from tests.support.backups import backup_from, imported
from tests.support.imports import MATCH, dropped, ids, settled
from tests.support.players import KEYS
from tests.support.tetrio_files import match_of, match_text, rounds_of, solo_of, stacked
from tests.support.visit import Visit

ROUNDS = rounds_of(3)
FIXTURE = Path(__file__).parents[3] / "fixtures" / "backup-2-with-tetrio.txt"


def kept(store):
    return Visit(store=store).use("records", "tetrio-games")


def attachments(visit):
    return [key for key in visit.store.everything if key.startswith("attached:")]


def test_it_opens_on_its_results_from_the_player_s_side():
    visit = dropped(answer="")
    assert "Which name is yours? " in visit.text()
    text = visit.use("i-am-1").text()
    assert (visit.screen, "bo 1–2 ada" in text, "agrees with the file" in text) == (
        "imported_match",
        True,
        True,
    )
    assert "someone else's game" in text and "Garbage cancelled" in text


def test_the_name_is_asked_once_outlives_a_renaming_and_can_be_changed():
    visit = dropped(answer="i-am-1")
    assert (
        "bobby 1–1 ada" in dropped(match_text(2, names=("ada", "bobby")), Visit(store=visit.store), "").text()
    )
    assert "ada 2–1 bo" in visit.use("own", value=0).text()
    assert dropped(visit=visit.use("own", value=-1), answer="").screen == "question"


def test_each_round_is_watched_from_either_seat_and_leads_back():
    visit = settled(dropped().use("watch-round-2"))
    assert (visit.screen, "Round 2" in visit.text(), ids(visit, "race")) == ("replay", True, [])
    visit.use("position", value=500)
    assert visit.state["board"] == ROUNDS[1][0].board.picture()
    assert (visit.state["status"], visit.state["opponent"]["board"]) == ("lost", ROUNDS[1][1].board.picture())
    settled(visit.use("seat", value=1).use("share", "copy-as-a-fumen"))
    pages = fumen.decode(visit.sent("copy")[-1][0])
    assert [tuple(sorted(page.piece.cells)) for page in pages] == ROUNDS[1][1].places
    assert visit.use("back", "results").screen == "imported_match"


def play_as_then(visit, places):
    for cells in places:
        for action in placement_on(visit.app.screen.board.engine, cells, None).actions:
            visit.tap(KEYS[action])
    return visit


def test_trying_again_brings_the_garbage_that_came_through_undo_and_a_reload():
    visit = settled(dropped().use("watch-round-1")).use("review").reviewed()
    retry = ids(visit, "retry-")[0]
    rest = ROUNDS[0][0].places[int(retry.removeprefix("retry-")) - 1 :]
    play_as_then(settled(visit.use(retry)), rest[:6]).use("undo", "undo")
    again = Visit(store=visit.store).use("train", "practice")
    for each in (visit, again):
        assert play_as_then(each, rest[4:]).state["board"] == ROUNDS[0][0].board.picture()
    assert "Season 1" in visit.use("menu").text()
    assert "Season 1" in visit.use("rules", value="league").text()


def test_practise_brings_it_too():
    visit = settled(dropped().use("replay"))
    for _piece in range(30 + 4):
        visit.use("next-piece")
    settled(visit.use("practise-from-here"))
    assert visit.app.screen.board.engine.playfield.incoming.rows() > 0
    assert play_as_then(visit, ROUNDS[1][0].places[4:]).state["board"] == ROUNDS[1][0].board.picture()


def test_a_round_that_disagrees_or_is_refused_is_shown_so_and_not_reviewed():
    data = json.loads(MATCH)
    data["replay"]["rounds"][0][0]["replay"]["results"]["stats"]["piecesplaced"] = 31
    data["replay"]["rounds"][2][0]["replay"]["options"]["kickset"] = "<b>ARS"
    visit = dropped(data)
    for part in ("ada 2–1 bo", "2 rounds are left out", "ada: Pieces 30, not 31", "kickset = <b>ARS"):
        assert part in visit.text()
    assert ids(visit, "watch-round") == ["watch-round-2"]
    assert (
        "From 30 pieces"
        in Visit(store=visit.use("review").reviewed().store).use("my-progress").wait_for("progress").text()
    )


def test_a_round_under_other_rules_than_the_rest_says_so_and_is_watched_alone():
    data = json.loads(MATCH)
    for player in data["replay"]["rounds"][0]:
        player["replay"]["options"]["nextcount"] = 4
    visit = dropped(data)
    assert ("1 round is left out" in visit.text(), visit.text().count("Other rules")) == (True, 1)
    assert len(settled(visit.use("watch-round-1")).state["next"]) == 4


def test_where_only_their_pieces_have_room_nothing_is_judged_and_practice_starts_earlier():
    keys = stacked(13, 11, blunders=range(12))
    assert keys.board.height == 21
    keys.wait(20).down("moveLeft").wait(30).tap("hardDrop").figures["pieces"] += 1
    visit = dropped(match_of((keys, keys, 0))).use("review").reviewed()
    for retry in ids(visit, "retry-"):
        assert settled(visit.use(retry)).state["status"] == "playing"
        visit.use("menu", "leave")
    assert len(ids(visit, "retry-")) == len(Deck(visit.app).cards) > 0
    settled(visit.use("back", "replay"))
    for _piece in range(11):
        visit.use("next-piece")
    assert settled(visit.use("practise-from-here")).state["status"] == "playing"
    assert "where a new piece has room" in visit.sent("toast")[-1][0]


def test_with_no_round_that_agrees_there_is_nothing_to_review():
    data = solo_of(stacked(1, 5))
    data["replay"]["results"]["stats"]["lines"] = 9
    visit = dropped(data)
    assert ("Disagrees with the file" in visit.text(), ids(visit, "re")) == (True, [])


def test_a_refused_file_changes_nothing():
    visit = dropped(json.loads(MATCH) | {"gamemode": "zenith"})
    assert (visit.screen, "gamemode = zenith" in visit.text(), attachments(visit)) == ("menu", True, [])


def test_a_game_alone_is_watched_and_reviewed():
    keys = stacked(5, 12, blunders=(6,))
    del keys.figures["attack"], keys.figures["sent"]
    visit = dropped(solo_of(keys, "topout", "custom"))
    assert "Pieces 12" in visit.text()
    assert "You played" in visit.use("review").reviewed().text()
    assert "ada played" in visit.use("back").use("own", value=-1).use("review").reviewed().text()


def test_it_is_kept_once_apart_from_the_records_and_in_a_backup():
    visit = dropped(json.dumps(json.loads(MATCH), indent=1), dropped())
    assert not [key for key in visit.store.everything if key.startswith(("game:", "replay:"))]
    for each in (kept(visit.store), imported(backup_from(visit)).use("records", "tetrio-games")):
        assert (ids(each, "imported-"), len(attachments(each))) == (["imported-0"], 1)
        assert "ada 2–1 bo" in settled(each.use("imported-0")).text()
    assert "TETR.IO games 1" in settled(Visit(store=visit.store).use("records", "storage")).text()


def test_deleting_takes_the_file_too_and_an_old_backup_asks():
    backup = backup_from(visit := dropped())
    visit = settled(kept(visit.store).use("delete-0", "delete-it"))
    assert (ids(visit, "imported-"), attachments(visit)) == ([], [])
    assert attachments(imported(backup, visit, "go-without")) == []
    assert "ada 2–1 bo" in settled(imported(backup, visit, "keep-everything").use("imported-0")).text()
    everything = settled(Visit(store=visit.store).use("records", "storage")).use("delete-everything")
    assert "TETR.IO games go too" in everything.text()
    assert attachments(settled(everything.use("delete-it-all"))) == []


def test_with_no_room_it_opens_and_says_that_it_is_not_kept():
    visit = Visit()
    visit.store.database.capacity = 0
    assert dropped(visit=visit).screen == "imported_match"
    assert "won't be kept" in visit.sent("toast")[0][0]
    assert ids(kept(visit.store), "imported-") == []


def test_a_long_list_is_paged():
    visit = Visit()
    for seed in range(1, 22):
        dropped(match_of((stacked(seed, 1), stacked(seed, 1), 0)), visit)
    visit = kept(visit.store)
    assert (len(ids(visit, "imported-")), len(ids(visit.use("older"), "imported-"))) == (20, 1)


def test_what_a_release_stored_opens():
    visit = imported(FIXTURE.read_text())
    assert (
        "bo 1–2 ada" not in (text := settled(kept(visit.store).use("imported-0")).text())
        and "ada 2–1 bo" in text
    )
    assert visit.app.settings.handling("league", "keys")[-4:] == (20, True, True, "resume")
    deck = Visit(store=visit.store).use("train", "your-mistakes").text()
    assert "Later 1" in deck and "From 90 pieces" in deck
    assert (
        Visit(store=visit.store)
        .use("train", "practice")
        .app.screen.board.engine.playfield.trainer.script.attacks
    )
    assert not [key for key in visit.store.everything if key.startswith("aside:")]
