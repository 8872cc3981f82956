"""A room's game once it has ended: its words, its results, and how it is stored and sent."""

import json
from functools import cache
from pathlib import Path

import pytest

from blockdrop import cli
from blockdrop.app import games, medals, words
from blockdrop.app.features import challenges
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.modes.versus import Versus
from blockdrop.play.handicaps import Handicap
from blockdrop.play.seats import PERSON, bot
from blockdrop.replay import challenge, challenge_codec
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.pieces import log_pieces
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import read_statistics, statistics, summarise
from blockdrop.saves.statistics import Census
from tests.support import matches, rooms
from tests.support.backups import backup_from, imported
from tests.support.browser_storage import Tab
from tests.support.visit import Visit

# These were played over a simulated network that was slow and lost packets.
GOLDEN = Path(__file__).parents[1] / "fixtures" / "rooms-3"
ENDINGS = json.loads((GOLDEN / "endings.json").read_text())


def kept(*recordings):
    visit = Visit()
    for recording in recordings:
        games.keep(visit.app, recording, bool)
        visit.send("pointing")
        visit.wait_for("menu")
    return visit


def recent(visit):
    return visit.use("records").use("list", value="recent")


def listed(visit):
    return [each["id"] for each in visit.attributes() if each.get("id", "").startswith("game-")]


def results_of(recording):
    visit = recent(kept(recording))
    return visit.use(*listed(visit)).wait_for("results")


def career(visit):
    tab = Tab(visit.store)
    return tab.run(Census(tab).reading())


@cache
def golden(name):
    return finish(resume(decode((GOLDEN / name).read_bytes())))


def race():
    return golden("race.blockdrop")


@pytest.mark.parametrize("name", ENDINGS)
def test_a_golden_one_ends_as_it_did_and_is_written_the_same(name):
    recording, ending = golden(name), ENDINGS[name]
    contest = recording.contest
    assert [[*contest.places], [*contest.standings.wins]] == [ending["places"], ending["wins"]]
    assert [well.playfield.score for well in contest.wells] == ending["scores"]
    assert matches.as_released(statistics(summarise(recording)), ending["statistics"]) == ending["statistics"]
    assert encode(recording.replay()) == (GOLDEN / name).read_bytes()


def test_only_your_own_finesse_is_counted_as_another_may_have_used_gestures():
    logs = [finish(log_pieces(race().replay(), seat)) for seat in (0, 1)]
    assert [any(each.extra for each in log.pieces) for log in logs] == [False, True]


def names(setup):
    return [str(words.seat_name(setup, seat)) for seat in range(len(setup.seats))]


def test_no_two_seats_have_one_name():
    setup = rooms.room_setup("battle", ("Ann", "", "ann", "You", "Blip", "Me"), own=5, bots=(1, 2))
    assert names(setup) == ["Ann 1", "Player 2", "ann 3", "You 4", "Blip 5", "You", "Blip", "Gizmo"]
    assert names(rooms.room_setup("versus", ("", "Bo"), own=None)) == ["Player 1", "Bo"]


@pytest.mark.parametrize(
    ("game", "seats", "own", "row"),
    [
        ("versus", 2, 1, "Fight · Online · Modern · 0–2"),
        ("versus", 2, 0, "Fight · Online · Modern · 2–0"),
        ("versus", 8, 5, "Fight · Online · Modern · Place 2 of 8"),
        ("battle", 2, 1, "Free-for-all · Online · Modern · Place 2 of 2"),
        ("battle", 4, 0, "Free-for-all · Online · Modern · Place 1 of 4"),
        ("battle", 4, None, "Free-for-all · Online · Modern · Watched"),
        ("sprint", 2, None, "Race 20 · Online · Modern · Watched"),
        ("sprint", 3, 2, "Race 20 · Online · Modern · Place 2 of 3"),
    ],
)
def test_it_is_among_the_recent_games_and_all_that_leads_from_there_works(game, seats, own, row):
    visit, ending = recent(kept(rooms.won_by(0, game, seats, own=own))), "You win" if own == 0 else "Ann wins"
    assert row in visit.text() and ending in visit.text()
    visit.use(*listed(visit)).wait_for("results")
    assert ending in visit.text() and ("You" in visit.text()) == (own is not None)
    assert visit.tap("KeyR").screen == "results"
    assert "The same pieces" not in visit.use("share").wait_for("share").text()
    visit.use("back", "review").reviewed()
    assert visit.app.screen._seat == (own or 0)
    visit.use("back", "replay").wait_for("replay")
    assert "race" not in [each.get("id") for each in visit.attributes()]
    for seat in range(seats):
        visit.use("seat", value=seat).use("position", value=250).wait(200).use("position", value=500)
        assert visit.text("well-note")
    assert visit.use("practise-from-here").screen == "practice"


def test_a_crowd_s_results_have_everyone_and_a_rival_of_your_choice():
    recording = rooms.room_game("versus", 3, own=1, bots=(1,))
    rooms.give_the_round_to(recording, 1)
    rooms.leave(recording, 0)
    rooms.give_the_round_to(rooms.give_the_round_to(recording, 2), 2)
    visit = results_of(recording)
    assert "Cy wins Place 2 of 4" in visit.text()
    rows = visit.text().split("#")[1:]
    assert [row.split()[:3] for row in rows] == [
        ["1", "Cy", "2"],
        ["2", "You", "1"],
        ["3", "Blip", "0"],
        ["3", "Ann", "Left"],
    ]
    assert "You 1–2 Cy" in visit.text() and "You 1–0 Ann" in visit.use("rival", value=0).text()
    top_outs = [each for each in visit.attributes() if each.get("class") == "cross" and "--at" in each]
    assert len(top_outs) == 2 + 1  # to leave is not to top out


def test_a_race_s_results_have_each_round_s_time():
    visit = results_of(race())
    assert "#1 You 2 0:33.1 1.54" in visit.text() and "Garbage" not in visit.text()
    assert "3 0:33.210 0:33.338 4 0:33.800 0:33.800 5 0:33.170 19 of 20 rows" in visit.text()
    assert "Round You Dee" in visit.use("rival", value=3).text()


def test_a_walkover_and_the_handicaps_are_explained():
    recording = Recording(rooms.room_setup(own=1).with_seat(0, handicap=Handicap(3, speed=50)))
    rooms.leave(recording, 0)
    recording.take_events()
    text = results_of(recording).text()
    assert "You win Walkover · Ann forfeited" in text
    assert "Rounds to win · You: 2 · Ann: 3 Speed · You: 1× · Ann: 0.5×" in text


@pytest.mark.parametrize("game", rooms.GAMES)
def test_a_copy_that_was_left_early_names_no_winner(game):
    recording = rooms.room_game(game, 3, own=2)
    matches.wait(recording, 3000)
    rooms.leave(recording, 2)
    assert "You forfeited" in recent(kept(recording)).text()
    text = results_of(recording).text()
    assert "You forfeited" in text and " wins" not in text and "Walkover" not in text


def test_a_win_over_a_bot_in_a_room_sets_no_record():
    setup = rooms.room_setup()._replace(seats=(PERSON, bot(Versus().strength)))
    recording = rooms.give_the_round_to(rooms.give_the_round_to(Recording(setup), 0), 0)
    records = kept(recording).app.saves.records
    assert [(game.summary.status, game.result) for game in records.recent().games] == [("won", None)]
    assert medals.held(records, Versus) == 0


def test_without_its_replay_it_still_has_true_results():
    visit, summary = Visit(), summarise(rooms.won_by(1, "sprint", 3, own=1))
    games.show_results(visit.app, summary, None)
    visit.send("pointing")
    assert "You win Place 1 of 3" in visit.text()
    assert "medal" not in str(visit.attributes())


def test_it_is_neither_raced_nor_a_challenge():
    with pytest.raises(PlayerError):
        challenges.race_replay(Visit().app, race().replay())
    file = finish(challenge_codec.writing_file(finish(challenge.of_replay(race().replay()))))
    with pytest.raises(PlayerError):
        finish(challenge_codec.reading(file))


def test_each_device_s_copy_survives_in_one_backup_and_a_watcher_s_counts_for_nothing():
    visit = Visit()
    for own in (0, 1, None):
        visit = imported(backup_from(kept(rooms.won_by(0, own=own))), visit)
    visit = recent(Visit(store=imported(backup_from(visit)).store))
    assert len(listed(visit)) == 3
    assert all(result in visit.text() for result in ("2–0", "0–2", "Watched"))
    assert len(career(visit).games) == 2
    for game in listed(visit):
        assert "Replay" in visit.use(game).wait_for("results").text()
        visit.use("back")
    assert "Fight · Online" in Visit(store=visit.store).use("my-progress").wait_for("progress").text()


@pytest.mark.parametrize(
    ("own", "at_home", "away"),
    [(1, "You 0–2 Ann", "Bo 0–2 Ann Played by Bo"), (None, "Ann 2–0 Bo", "Ann 2–0 Bo")],
)
def test_sent_to_a_friend_it_is_the_sender_s_game(own, at_home, away):
    sender = results_of(rooms.won_by(0, own=own)).use("share").wait_for("share").use("copy")
    code = sender.sent("copy")[-1][0]
    for visit, score in ((Visit(store=sender.store), at_home), (Visit(), away)):
        visit.send("opened", code)
        assert score in visit.wait_for("replay").use("results").wait_for("results").text()
    assert "You" not in visit.text()


@pytest.mark.parametrize("own", [2, None])
def test_its_statistics_are_read_back_whole_and_verify_prints_them(own, tmp_path, capsys):
    recording = rooms.room_game("versus", 3, own=own, bots=(4,), wins=1)
    rooms.leave(recording, 0)
    summary = summarise(rooms.give_the_round_to(recording, 1))
    stored = json.loads(json.dumps(statistics(summary)))
    assert read_statistics(stored) == summary
    with pytest.raises(ValueError, match="seat"):
        read_statistics(stored | {"winner": 4})
    (file := tmp_path / "room.blockdrop").write_bytes(encode(recording.replay()))
    cli.main(["verify", str(file)])
    assert "0 Ann (left), 1 Bo, 2 Cy, 3 bot of strength 4" in capsys.readouterr().out
    cli.main(["verify", "--json", str(file)])
    assert json.loads(capsys.readouterr().out)["statistics"] == stored
